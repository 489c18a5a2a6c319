#pragma once

#include "render/renderer.h"
#include "sunfield/bench.h"

namespace sunfield {

/// Returns whether a benchmark view orbits the project's own camera.
[[nodiscard]] inline bool is_own_view(const std::string& view) {
    return view.empty() || view == "field";
}

/// Gives the camera and sun of each benchmark frame. The named views follow the same path as the renderers
/// that Sunfield is compared with.
class BenchPath {
public:
    /// `own` is the shot to orbit, and is used only if `is_own_view(view)`.
    BenchPath(const Scene& scene, std::string view, Shot own);

    [[nodiscard]] Shot shot(int frame) const;

private:
    Box2 plan_;
    double ground_z_;
    double lat_;
    std::string view_;
    Shot own_;
};

/// Throws InputError for invalid benchmark options.
void check_options(const BenchOptions& options);

/// Times frames 1 to `frames`. The renderer must not have drawn this scene yet.
[[nodiscard]] BenchResult run_benchmark(Renderer& renderer, const Settings& settings,
                                        const BenchPath& bench_path, int frames);

}  // namespace sunfield
