#pragma once

#include "render/renderer.h"
#include "scene/obstructions.h"
#include "scene/scene_bundle.h"
#include "view/sun_in_sky.h"
#include "view/sun_path.h"
#include "viewer/navigator.h"
#include "viewer/study_choice.h"

namespace sunfield {

/// How the picture has changed since it was last drawn.
enum class Change {
    none,
    step,    ///< A single change, with no more expected.
    motion,  ///< Part of a continuous change, with more likely to follow.
};

enum class Play { paused, day, year };

/// What a click in the picture does.
enum class Tool {
    select,
    measure,  ///< Clicks mark the two ends of a distance.
    outline,  ///< Clicks mark the corners of an outline, which the front end takes.
};

/// A point that was clicked in a study's results, with what blocks its sky.
struct Probe {
    glm::dvec3 point{0};
    glm::dvec3 normal{0, 0, 1};
    Obstructions obstructions;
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

    [[nodiscard]] const SceneBundle& bundle() const { return *bundle_; }
    [[nodiscard]] const BundledSite& site() const { return *chosen_.site; }
    [[nodiscard]] const Presentation& presentation() const { return *presentation_; }
    [[nodiscard]] const std::shared_ptr<const Presentation>& shared_presentation() const {
        return presentation_;
    }
    [[nodiscard]] const Scene& scene() const { return *site().scene; }

    /// Shows another option, rule or column. The camera, the time and the card stay. In a study, a change of
    /// the option or turning the colours off brings the shadows on, unless the user has chosen about those.
    void choose(StudyChoice choice);
    [[nodiscard]] const StudyChoice& choice() const { return choice_; }
    [[nodiscard]] const ChosenResult& chosen() const { return chosen_; }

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

    [[nodiscard]] SunPathDay sun_day() const;

    [[nodiscard]] Navigator& navigator() { return navigator_; }
    [[nodiscard]] const Navigator& navigator() const { return navigator_; }
    void resize(glm::ivec2 window);

    /// Returns whether the user has moved the camera. Until then it is the author's, which is framed again
    /// when the window changes shape.
    [[nodiscard]] bool has_own_camera() const { return has_own_camera_; }
    void place_camera(const Camera& camera, std::optional<double> eye_height_m);

    /// Flies the camera to an automatic view of the whole site.
    void frame(Framing framing);
    /// Flies the camera to a named view.
    void show_view(const BundledView& view);
    /// Flies the camera to a box. If `facing` is not zero, it looks at the side that faces that way.
    void fly_to(const Box3& box, glm::dvec2 facing);
    void face_north();
    void set_walking(bool wanted);

    /// Selects or deselects the building at `pixel`, or makes ripples on water. In a study it probes that
    /// point too. With another tool, it marks the point.
    void click(glm::dvec2 pixel);
    void select(std::optional<std::size_t> building);
    [[nodiscard]] std::optional<std::size_t> selected() const { return selection_.building; }

    /// Returns the box around the building that was last selected in a study.
    [[nodiscard]] const Box3& selected_bounds() const { return selected_bounds_; }

    /// Probes a point on the selected building, or else on the ground.
    void probe_at(glm::dvec3 point, glm::dvec3 normal);
    /// Returns the point that was last probed. It is null unless the scene shows a study.
    [[nodiscard]] const Probe* probe() const { return probe_.get(); }

    void use(Tool tool);
    [[nodiscard]] Tool tool() const { return tool_; }

    /// Advances everything that moves by `seconds`, and returns how the picture has changed since the last
    /// call.
    Change advance(double seconds);

    /// Returns whether to show the legend. It is not shown while night hides the colours that it explains.
    [[nodiscard]] bool shows_legend() const;

    [[nodiscard]] Shot shot() const;

    /// Returns the settings to add to the author's so that `render` draws this view.
    [[nodiscard]] Assignments as_settings() const;

    /// Tells whether a study's particles are on the move. The rest of the picture then stands still.
    [[nodiscard]] bool moves_streaks() const { return animates && presentation().streaks != nullptr; }

    Play play = Play::paused;
    bool animates = false;  ///< Whether the wind, the waves, the clouds and the light band move.
    bool shows_sun_path = false;
    std::vector<glm::dvec3> marks;  ///< The points that the tool has marked.

private:
    void adopt(Assignments changes);
    void note(Change change) { change_ = std::max(change_, change); }
    void run_clock(double seconds);
    void follow_clock();
    void bring_shadows_on();
    void carry_camera_from(const ViewerState& earlier);
    [[nodiscard]] Navigator framed(const CameraSettings& chosen, glm::ivec2 window) const;

    std::shared_ptr<const SceneBundle> bundle_;
    StudyChoice choice_;
    ChosenResult chosen_;
    std::shared_ptr<const Presentation> presentation_;
    Tool tool_ = Tool::select;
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
    Box3 selected_bounds_;
    std::shared_ptr<const Probe> probe_;
    Change change_ = Change::motion;
};

/// Returns whether a viewer can apply a setting by itself, without the input files or a time zone database.
[[nodiscard]] bool applies_at_once(const Setting& setting);

}  // namespace sunfield
