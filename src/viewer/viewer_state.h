#pragma once

#include "render/renderer.h"
#include "scene/obstructions.h"
#include "scene/scene_bundle.h"
#include "view/sun_in_sky.h"
#include "viewer/navigator.h"

namespace sunfield {

/// What has happened to the picture.
enum class Change {
    none,
    step,    ///< It is different, and likely to stay so.
    motion,  ///< More is likely to follow.
};

enum class Play { paused, day, year };

/// A place that was clicked in a study.
struct Probe {
    glm::dvec3 point{0};
    std::optional<double> value;
    Obstructions obstructions;
    std::optional<std::size_t> building;
};

/// One person's look at an exhibit: where they stand, when, and what they have changed. It uses no OpenGL.
class ViewerState {
public:
    /// `window` is in the pixels that pointers count in. Throws InputError if the author's camera is
    /// impossible.
    ViewerState(SceneBundle bundle, glm::ivec2 window);

    /// Takes over from a visit to an earlier version of the site, but for what the author has changed since.
    void carry_on_from(const ViewerState& earlier);

    [[nodiscard]] const SceneBundle& bundle() const { return bundle_; }
    [[nodiscard]] const Scene& scene() const { return *bundle_.scene; }

    /// Only for settings that need no new import or mesh. Throws InputError, and then changes nothing.
    void set(const Assignment& assignment, Change change = Change::step);

    /// Back to what the author chose.
    void reset(std::string_view key);

    /// Whether the author or the visitor has.
    [[nodiscard]] bool has_chosen(std::string_view key) const;

    [[nodiscard]] const Assignments& changes() const { return changes_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }

    /// The same, by the methods of the fast quality.
    [[nodiscard]] const Settings& fast_settings() const { return fast_settings_; }

    /// It takes the sun out of the person's hand.
    void set_time(LocalTime time);
    [[nodiscard]] LocalTime time() const { return time_; }
    [[nodiscard]] bool has_own_time() const { return has_own_time_; }
    [[nodiscard]] Instant instant() const;
    [[nodiscard]] SunInSky sun() const { return sun_in_sky(instant(), settings_.sun, scene().origin); }

    [[nodiscard]] Navigator& navigator() { return navigator_; }
    [[nodiscard]] const Navigator& navigator() const { return navigator_; }
    void resize(glm::ivec2 window);

    /// False while the camera is the author's, which is framed anew for a window of another shape.
    [[nodiscard]] bool has_own_camera() const { return has_own_camera_; }
    void place_camera(const Camera& camera, std::optional<double> eye_height_m);

    /// Flies to an automatic view of everything.
    void frame(Framing framing);
    void face_north();
    void set_walking(bool wanted);

    /// Selects a building, or lets go of it, and ripples water. In a study it probes that place instead.
    void click(glm::dvec2 pixel);
    void select(std::optional<std::size_t> building);
    [[nodiscard]] std::optional<std::size_t> selected() const { return selection_.building; }

    /// Null unless the scene shows a study.
    [[nodiscard]] const Probe* probe() const { return probe_.get(); }

    /// Moves on whatever is moving, and tells what has happened since the last call.
    Change advance(double seconds);

    /// Not while the night hides the colours that it explains.
    [[nodiscard]] bool shows_legend() const;

    [[nodiscard]] Shot shot() const;

    /// What the author's settings need added, for `render` to draw this view.
    [[nodiscard]] Assignments as_settings() const;

    Play play = Play::paused;
    bool animates = false;  ///< The wind, the waves, the clouds and the light band.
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
    double part_of_day_ = 0;  ///< Left over while the year plays.
    Navigator navigator_;
    Camera last_seen_;
    bool has_own_camera_ = false;
    Selection selection_;
    std::shared_ptr<const Probe> probe_;
    Change change_ = Change::motion;
};

/// Whether a viewer can apply a setting by itself, with no files and no database of zones.
[[nodiscard]] bool applies_at_once(const Setting& setting);

}  // namespace sunfield
