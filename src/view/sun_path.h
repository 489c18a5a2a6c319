#pragma once

#include <functional>
#include <optional>

#include "scene/landscape.h"
#include "sun/calendar.h"
#include "view/camera.h"
#include "view/shapes.h"

namespace sunfield {

/// The day whose sun path is drawn, and the sun of the moment.
struct SunPathDay {
    Calendar calendar;
    int day = 0;
    LatLon place;
    bool refraction = true;
    glm::dvec3 to_sun{0, 0, 1};
};

/// Maps a direction in the sky to a pixel, or to nothing if it is not shown.
using SkyProjection = std::function<std::optional<glm::dvec2>(glm::dvec3)>;

/// Returns the direction of the sun every 15 minutes of a day, from midnight to midnight.
[[nodiscard]] std::vector<glm::dvec3> sun_path(const SunPathDay& sun, int day);

/// Adds the parts of a curve in the sky that lie above the horizon.
void add_curve(const std::vector<glm::dvec3>& directions, const SkyProjection& project, std::uint32_t rgba,
               double width, Shapes& shapes);

void add_sun(const SunPathDay& sun, const SkyProjection& project, double radius, Shapes& shapes);
void add_cardinal_points(const SkyProjection& project, double size, Shapes& shapes);

/// Adds the sun paths of the solstices and of the day. The day's has a mark at each hour, and a number every
/// `numbered` hours.
void add_paths(const SunPathDay& sun, const SkyProjection& project, std::size_t numbered, Shapes& shapes);

/// Adds the sun paths on a dome over the middle of the picture or, for a camera at eye height, on the sky
/// itself.
void add_dome(const SunPathDay& sun, const View& view, const Terrain& terrain, Shapes& shapes);

}  // namespace sunfield
