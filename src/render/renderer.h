#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/image.h"
#include "render/draw_counts.h"
#include "render/selection.h"
#include "scene/presentation.h"
#include "scene/scene_in_time.h"
#include "settings/settings.h"
#include "sun/position.h"
#include "view/camera.h"

namespace sunfield {

/// The inputs that change from one picture of a scene to the next.
struct Shot {
    Camera camera;
    glm::dvec3 to_sun{0, 0, 1};
    double solar_hour = 21;  ///< The solar time, which decides how many windows are lit.
    /// A viewer always sets this, even with nothing selected, so that a click does not compile a new shader.
    std::optional<Selection> selection{};
    /// True if another picture follows at once, so that far shadows may be a few frames old.
    bool is_draft = false;
    /// The moment, if it is to decide whether trees are in leaf. Without it they are.
    std::optional<Instant> season{};
    /// The moment of a film of the years. Without it, `history.moment` is shown, or else the last year.
    std::optional<YearShown> year{};
};

/// The milliseconds spent in each named pass, in the order in which the passes first ran.
using PassTimes = std::vector<std::pair<std::string, double>>;
void add_time(PassTimes& times, const std::string& name, double ms);

struct RenderStats : DrawCounts {
    PassTimes passes_ms;      ///< Wall-clock times. Empty unless the passes were timed.
    PassTimes gpu_passes_ms;  ///< GPU times. Also empty if the driver has no timer queries.
};

/// What one call of `Renderer::refine` has completed. After each sample there is a new picture to show.
enum class Refined { pass, sample, picture };

/// Turns a scene, settings and a shot into pixels. An OpenGL context must be current throughout its use.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// Sets the scene to draw, and how it is presented. Both must stay alive and unchanged for as long as
    /// they are drawn.
    void load(const Scene& scene, const Presentation& presentation);

    /// Replaces the presentation by one with the same appearances of buildings, which is quicker than `load`.
    void recolour(const Presentation& presentation);

    /// Sets a scene that is drawn as it is.
    void load(const Scene& scene);

    /// Draws a picture and reads it back. `progress` is called with the fraction that is done.
    [[nodiscard]] Image render(const Settings& settings, const Shot& shot, Encoding encoding,
                               const std::function<void(double)>& progress = {});

    /// Draws a picture and waits for it, but does not read it back. Timing stalls the GPU after each pass.
    RenderStats draw(const Settings& settings, const Shot& shot, bool time_passes = false);

    /// Begins a picture that `refine` draws a pass at a time, in one tile. `render` and `draw` abandon it.
    void start(const Settings& settings, const Shot& shot);

    /// Draws the next pass, without waiting for it.
    Refined refine();

    /// Draws the last picture's streaks of wind at another moment, and nothing else anew. Returns false, and
    /// does nothing, unless that picture has streaks, is finished, and is in one tile.
    bool move_streaks(double elapsed_s);

    /// Stretches the picture that is being refined, as it stands, over the window.
    void show(glm::ivec2 window_px) const;
    /// Reads back the picture that is being refined.
    [[nodiscard]] Image fetch() const;

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace sunfield
