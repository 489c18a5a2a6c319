#pragma once

#include <optional>

#include "api/place_sun.h"
#include "scene/scene_in_time.h"
#include "view/camera_moves.h"

namespace sunfield {

/// Gives the date and time of the sun over the course of a film.
class Timeline {
public:
    /// Throws InputError for times that cannot be read, or that run backward.
    Timeline(const Settings& settings, LatLon place);

    /// Returns the sun at a point in the film. `fraction` runs from 0 at the first frame to 1 at the last.
    [[nodiscard]] PlacedSun sun(double fraction) const;

    [[nodiscard]] bool moves() const { return span_s_ > 0; }

    /// Returns a description of the film's times, for the user.
    [[nodiscard]] std::string description() const;

private:
    [[nodiscard]] Moment days_later(double days) const;

    Settings settings_;
    LatLon place_;
    Moment start_;
    double span_s_ = 0;
    bool by_day_ = false;
};

/// Everything that changes from one frame of a film to the next.
class FilmPlan {
public:
    struct Still {
        Settings settings;
        Camera camera;
        PlacedSun sun;
        /// The weight of a cross-fade. Waves and clouds never repeat, so the end of a loop fades into the
        /// same view one whole film earlier.
        double fade = 0;
        std::optional<YearShown> year{};
    };

    /// The scene must outlive the plan.
    FilmPlan(const Scene& scene, const Settings& settings, std::vector<Keyframe> keyframes);

    [[nodiscard]] int frames() const { return frames_; }
    [[nodiscard]] double duration_s() const { return static_cast<double>(frames_) / settings_.film.fps; }
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] bool has_fixed_camera() const { return !orbit_ && keyframes_.empty(); }

    /// Returns the frame with this index, counted from 0.
    [[nodiscard]] Still frame(int index) const;

private:
    const Scene& scene_;
    Settings settings_;
    std::vector<Keyframe> keyframes_;
    Timeline timeline_;
    int frames_ = 1;
    std::optional<Orbit> orbit_;
    Camera fixed_;
    bool fades_ = false;
    Years years_;  ///< The years through which the film runs, if any.
};

}  // namespace sunfield
