#include "api/camera_checks.h"

#include <fmt/format.h>

#include "geo/projection.h"

namespace sunfield {
namespace {

/// Returns the longitude and latitude that a point seems to give, in either order. Whole numbers are taken
/// for metres, since as degrees they would be too coarse to place a camera.
std::optional<glm::dvec2> as_lon_lat(glm::dvec2 point, LatLon origin) {
    constexpr double near_deg = 0.5;
    for (const glm::dvec2 place : {glm::dvec2(point.y, point.x), point}) {
        if (glm::round(place) != place && glm::distance(place, {origin.lon, origin.lat}) < near_deg) {
            return place;
        }
    }
    return std::nullopt;
}

}  // namespace

void warn_of_camera_in_degrees(const CameraSettings& camera, std::span<const Keyframe> keyframes,
                               LatLon origin, Observer& observer) {
    const auto check = [&](const std::string& name, const std::optional<glm::dvec3>& point) {
        const std::optional<glm::dvec2> place = point ? as_lon_lat(*point, origin) : std::nullopt;
        if (!point || !place) {
            return;
        }
        Footprint metres{{{*place}}};
        Projection(origin).to_metres(metres);
        observer.warning(fmt::format(
            "{} starts with {},{}, which looks like a latitude and longitude, but was read as "
            "metres east and north of the site's origin. For that place, write {:.1f},{:.1f},{:g}.",
            name, point->x, point->y, metres[0][0][0].x, metres[0][0][0].y, point->z));
    };
    check("camera.position", camera.position);
    check("camera.target", camera.target);
    for (const Keyframe& keyframe : keyframes) {
        check(fmt::format("the position of the keyframe at {:g} s", keyframe.time_s), keyframe.position);
        check(fmt::format("the target of the keyframe at {:g} s", keyframe.time_s), keyframe.target);
    }
}

}  // namespace sunfield
