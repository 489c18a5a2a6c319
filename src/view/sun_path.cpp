#include "view/sun_path.h"

#include <algorithm>
#include <cmath>

#include "view/sun_in_sky.h"

namespace sunfield {

void add_curve(const std::vector<glm::dvec3>& directions, const SkyProjection& project, std::uint32_t rgba,
               double width, Shapes& shapes) {
    Shape line{Shape::Kind::line, {}, rgba, width};
    const auto end_line = [&] {
        if (line.points.size() > 1) {
            shapes.push_back({Shape::Kind::line, line.points, ink::shade, width + 2});
            shapes.push_back(line);
        }
        line.points.clear();
    };
    for (std::size_t i = 0; i < directions.size(); ++i) {
        glm::dvec3 direction = directions[i];
        // A segment that crosses the horizon is cut off there.
        for (const std::size_t other : {i - 1, i + 1}) {
            if (direction.z < 0 && other < directions.size() && directions[other].z > 0) {
                direction = {glm::dvec2(glm::mix(direction, directions[other],
                                                 direction.z / (direction.z - directions[other].z))),
                             0};
            }
        }
        if (const std::optional<glm::dvec2> pixel = direction.z >= 0 ? project(direction) : std::nullopt) {
            line.points.push_back(*pixel);
        } else {
            end_line();
        }
    }
    end_line();
}

std::vector<glm::dvec3> sun_path(const SunPathDay& sun, int day) {
    SunSettings unplaced;
    unplaced.refraction = sun.refraction;
    const double noon_s = sun.calendar.instant({day, 720}).unix_s;
    std::vector<glm::dvec3> directions;
    for (int quarter = -48; quarter <= 48; ++quarter) {
        directions.push_back(sun_in_sky({noon_s + 900.0 * quarter}, unplaced, sun.place).to_sun());
    }
    return directions;
}

void add_sun(const SunPathDay& sun, const SkyProjection& project, double radius, Shapes& shapes) {
    const glm::dvec3 to_sun = sun.to_sun;
    if (const std::optional<glm::dvec2> pixel = to_sun.z > 0 ? project(to_sun) : std::nullopt) {
        shapes.push_back({Shape::Kind::disc, {*pixel}, 0xffc23d50, 1.8 * radius});
        shapes.push_back({Shape::Kind::disc, {*pixel}, 0xffe9a8ff, radius});
    }
}

void add_cardinal_points(const SkyProjection& project, double size, Shapes& shapes) {
    for (int point = 0; point < 4; ++point) {
        if (const std::optional<glm::dvec2> pixel = project(direction_at(90 * point, 0))) {
            shapes.push_back({Shape::Kind::text,
                              {*pixel},
                              point == 0 ? 0xff8570ff : ink::white,
                              size,
                              std::string(1, "NESW"[point])});
        }
    }
}

void add_paths(const SunPathDay& sun, const SkyProjection& project, std::size_t numbered, Shapes& shapes) {
    const std::vector<glm::dvec3> today = sun_path(sun, sun.day);
    for (const auto& [day, name] : {std::pair(171, "June"), std::pair(354, "December")}) {
        const std::vector<glm::dvec3> path = sun_path(sun, day);
        add_curve(path, project, 0xffe2a0d0, 1.2, shapes);
        const glm::dvec3 top = std::ranges::max(path, {}, [](glm::dvec3 direction) { return direction.z; });
        if (const std::optional<glm::dvec2> pixel =
                numbered == 1 && top.z > 0 && std::abs(day - sun.day) > 20 ? project(top) : std::nullopt) {
            shapes.push_back({Shape::Kind::text, {*pixel - glm::dvec2(0, 10)}, 0xffe2a0ff, 11, name});
        }
    }
    add_curve(today, project, ink::amber, 2.5, shapes);
    for (std::size_t hour = 0; hour < 24; ++hour) {
        if (const std::optional<glm::dvec2> pixel =
                today[4 * hour].z > 0 ? project(today[4 * hour]) : std::nullopt) {
            shapes.push_back({Shape::Kind::disc, {*pixel}, ink::amber, 3.5});
            if (hour % numbered == 0) {
                shapes.push_back(
                    {Shape::Kind::text, {*pixel - glm::dvec2(0, 15)}, ink::white, 13, std::to_string(hour)});
            }
        }
    }
}

void add_dome(const SunPathDay& sun, const View& view, const Terrain& terrain, Shapes& shapes) {
    constexpr double highest_walker_m = 3;
    const bool is_sky =
        !view.camera.orthographic() && view.camera.eye.z - terrain.z(view.camera.eye) < highest_walker_m;
    const glm::dvec3 centre =
        is_sky ? view.camera.eye : view.point(glm::dvec2(view.size) * glm::dvec2(0.5, 0.46), 1e6);
    const double radius = is_sky ? 1 : 0.38 * std::min(view.size.x, view.size.y) * view.metres_per_pixel(1e6);
    const SkyProjection project = [&](glm::dvec3 direction) {
        const std::optional<glm::dvec2> pixel = view.place_in_picture(centre + radius * direction);
        return pixel && glm::length(*pixel) < 2e4 ? pixel : std::nullopt;
    };
    std::vector<glm::dvec3> horizon;
    for (int azimuth = 0; azimuth <= 360; azimuth += 4) {
        horizon.push_back(direction_at(azimuth, 0));
    }
    add_curve(horizon, project, ink::faint, 1, shapes);
    add_paths(sun, project, 1, shapes);
    add_cardinal_points([&](glm::dvec3 direction) { return project(1.07 * direction); }, 17, shapes);
    if (!is_sky) {
        add_curve({{0, 0, 0}, sun.to_sun}, project, 0xffc23da0, 1, shapes);
    }
    add_sun(sun, project, 9, shapes);
}

}  // namespace sunfield
