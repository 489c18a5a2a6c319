#pragma once

#include "render/renderer.h"
#include "scene/obstructions.h"
#include "scene/scene_bundle.h"
#include "view/sun_in_sky.h"
#include "viewer/navigator.h"

namespace sunfield {

/// How the picture has changed since it was last drawn.
enum class Change {
    none,
    step,    ///< A single change, with no more expected.
    motion,  ///< Part of a continuous change, with more likely to follow.
};

enum class Play { paused, day, year };

/// A point that was clicked in a study's results, with its value and what blocks its sky.
struct Probe {
    glm::dvec3 point{0};
    std::optional<double> value;
    Obstructions obstructions;
    std::optional<std::size_t> building;
};

/// One user's view of a scene bundle: the camera, the time, and the settings that they have changed. It uses
/// no OpenGL. The "author" is whoever made the site file or the page.
class ViewerState {
public:
    /// `window` is the size in pointer pixels. Throws InputError if the author's camera is impossible.
    ViewerState(SceneBundle bundle, glm::ivec2 window);

    /// Takes over the state of a view of an earlier version of the site, except for what the author has
    /// changed since.
    void carry_on_from(const ViewerState& earlier);

    [[nodiscard]] const SceneBundle& bundle() const { return bundle_; }
    [[nodiscard]] const Presentation& presentation() const { return *bundle_.presentation; }
    [[nodiscard]] const Scene& scene() const { return *bundle_.scene; }

    /// Changes a setting, which must be one that needs no new import or mesh. If it throws InputError,
    /// nothing is changed.
    void set(const Assignment& assignment, Change change = Change::step);

    /// Restores a setting to the author's value.
    void reset(std::string_view key);

    /// Returns whether the author or the user has set this setting explicitly.
    [[nodiscard]] bool has_chosen(std::string_view key) const;

    [[nodiscard]] const Assignments& changes() const { return changes_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// Returns the same settings with the fast quality applied.
    [[nodiscard]] const Settings& fast_settings() const { return fast_settings_; }

    /// Sets the date and time, and cancels any placing of the sun by hand.
    void set_time(LocalTime time);
    [[nodiscard]] LocalTime time() const { return time_; }
    [[nodiscard]] bool has_own_time() const { return has_own_time_; }
    [[nodiscard]] Instant instant() const;
    [[nodiscard]] SunInSky sun() const { return sun_in_sky(instant(), settings_.sun, scene().origin); }

    [[nodiscard]] Navigator& navigator() { return navigator_; }
    [[nodiscard]] const Navigator& navigator() const { return navigator_; }
    void resize(glm::ivec2 window);

    /// Returns whether the user has moved the camera. Until then it is the author's, which is framed again
    /// when the window changes shape.
    [[nodiscard]] bool has_own_camera() const { return has_own_camera_; }
    void place_camera(const Camera& camera, std::optional<double> eye_height_m);

    /// Flies the camera to an automatic view of the whole site.
    void frame(Framing framing);
    void face_north();
    void set_walking(bool wanted);

    /// Selects or deselects the building at `pixel`, or makes ripples on water. In a study it probes that
    /// point instead.
    void click(glm::dvec2 pixel);
    void select(std::optional<std::size_t> building);
    [[nodiscard]] std::optional<std::size_t> selected() const { return selection_.building; }

    /// Returns the point that was last probed. It is null unless the scene shows a study.
    [[nodiscard]] const Probe* probe() const { return probe_.get(); }

    /// Advances everything that moves by `seconds`, and returns how the picture has changed since the last
    /// call.
    Change advance(double seconds);

    /// Returns whether to show the legend. It is not shown while night hides the colours that it explains.
    [[nodiscard]] bool shows_legend() const;

    [[nodiscard]] Shot shot() const;

    /// Returns the settings to add to the author's so that `render` draws this view.
    [[nodiscard]] Assignments as_settings() const;

    Play play = Play::paused;
    bool animates = false;  ///< Whether the wind, the waves, the clouds and the light band move.
    bool shows_sun_path = false;

private:
    void adopt(Assignments changes);
    void note(Change change) { change_ = std::max(change_, change); }
    void run_clock(double seconds);
    [[nodiscard]] Navigator framed(const CameraSettings& chosen, glm::ivec2 window) const;

    SceneBundle bundle_;
    Assignments changes_;
    Settings settings_;
    Settings fast_settings_;
    LocalTime time_;
    bool has_own_time_ = false;
    double part_of_day_ = 0;  ///< The fraction of a day carried over between frames while the year plays.
    Navigator navigator_;
    Camera last_seen_;
    bool has_own_camera_ = false;
    Selection selection_;
    std::shared_ptr<const Probe> probe_;
    Change change_ = Change::motion;
};

/// Returns whether a viewer can apply a setting by itself, without the input files or a time zone database.
[[nodiscard]] bool applies_at_once(const Setting& setting);

}  // namespace sunfield
