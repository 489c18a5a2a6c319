#pragma once

#include "render/renderer.h"
#include "sunfield/bench.h"

namespace sunfield {

/// True for the views that orbit the project's own camera.
[[nodiscard]] inline bool is_own_view(const std::string& view) {
    return view.empty() || view == "field";
}

/// The camera and sun of each frame. The named views fly the path that the peer renderers fly.
class BenchPath {
public:
    /// `own` is the shot to orbit, if the view is of that kind.
    BenchPath(const Scene& scene, std::string view, Shot own);

    [[nodiscard]] Shot shot(int frame) const;

private:
    Box2 plan_;
    double ground_z_;
    double lat_;
    std::string view_;
    Shot own_;
};

/// Refuses options that cannot be met.
void check_options(const BenchOptions& options);

/// Times frames 1 to `frames`. The renderer must not have drawn this scene yet.
[[nodiscard]] BenchResult run_benchmark(Renderer& renderer, const Settings& settings,
                                        const BenchPath& bench_path, int frames);

}  // namespace sunfield
