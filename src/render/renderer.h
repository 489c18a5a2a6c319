#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/image.h"
#include "render/draw_counts.h"
#include "render/selection.h"
#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

/// What changes from one picture of a scene to the next.
struct Shot {
    Camera camera;
    glm::dvec3 to_sun{0, 0, 1};
    double solar_hour = 21;                ///< Decides how many windows are lit.
    std::optional<Selection> selection{};  ///< A viewer always has them, so that a click compiles no shader.
    bool is_draft = false;  ///< Another follows at once, so its far shadows may be a few frames old.
};

/// Milliseconds by name, in the order of first use.
using PassTimes = std::vector<std::pair<std::string, double>>;
void add_time(PassTimes& times, const std::string& name, double ms);

struct RenderStats : DrawCounts {
    PassTimes passes_ms;      ///< Only if asked for.
    PassTimes gpu_passes_ms;  ///< Likewise, if the driver has a clock of its own.
};

/// What a step of refinement has completed. A sample makes a new picture to show.
enum class Refined { pass, sample, picture };

/// Turns a scene, settings and a shot into pixels. An OpenGL context must be current throughout its use.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// The scene must stay as it is for as long as it is drawn.
    void load(const Scene& scene);

    /// `progress` hears the share that is done.
    [[nodiscard]] Image render(const Settings& settings, const Shot& shot, Encoding encoding,
                               const std::function<void(double)>& progress = {});

    /// Draws a picture and waits for it, but does not fetch it. Timing the passes stalls after each.
    RenderStats draw(const Settings& settings, const Shot& shot, bool time_passes = false);

    /// Begins a picture that `refine` draws a pass at a time, in one tile. `render` and `draw` abandon it.
    void start(const Settings& settings, const Shot& shot);

    /// Draws the next pass, without waiting for it.
    Refined refine();

    /// Stretches that picture, as it stands, over the window.
    void show(glm::ivec2 window_px) const;
    [[nodiscard]] Image fetch() const;

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace sunfield
