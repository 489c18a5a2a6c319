#include "viewer/drawing.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace sunfield {
namespace {

using Kind = Shape::Kind;
using Shapes = std::vector<Shape>;

constexpr std::uint32_t slate = 0x141a22d8;
constexpr std::uint32_t shade = 0x141a2250;
constexpr std::uint32_t white = 0xffffffff;
constexpr std::uint32_t faint = 0xffffffb0;
constexpr std::uint32_t amber = 0xffc23dff;

/// Maps a direction in the sky to a pixel, or to nothing if it is not shown.
using Projection = std::function<std::optional<glm::dvec2>(glm::dvec3)>;

void add_curve(const std::vector<glm::dvec3>& directions, const Projection& project, std::uint32_t rgba,
               double width, Shapes& shapes) {
    Shape line{Kind::line, {}, rgba, width};
    const auto end_line = [&] {
        if (line.points.size() > 1) {
            shapes.push_back({Kind::line, line.points, shade, width + 2});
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

/// Returns the direction of the sun every 15 minutes, from midnight to midnight.
std::vector<glm::dvec3> sun_path(const ViewerState& viewer_state, int day) {
    const Calendar& calendar = viewer_state.bundle().calendar;
    SunSettings unplaced;
    unplaced.refraction = viewer_state.settings().sun.refraction;
    const double noon_s = calendar.instant({day, 720}).unix_s;
    std::vector<glm::dvec3> directions;
    for (int quarter = -48; quarter <= 48; ++quarter) {
        directions.push_back(
            sun_in_sky({noon_s + 900.0 * quarter}, unplaced, viewer_state.scene().origin).to_sun());
    }
    return directions;
}

void add_sun(const ViewerState& viewer_state, const Projection& project, double radius, Shapes& shapes) {
    const glm::dvec3 to_sun = viewer_state.sun().to_sun();
    if (const std::optional<glm::dvec2> pixel = to_sun.z > 0 ? project(to_sun) : std::nullopt) {
        shapes.push_back({Kind::disc, {*pixel}, 0xffc23d50, 1.8 * radius});
        shapes.push_back({Kind::disc, {*pixel}, 0xffe9a8ff, radius});
    }
}

void add_cardinal_points(const Projection& project, double size, Shapes& shapes) {
    for (int point = 0; point < 4; ++point) {
        if (const std::optional<glm::dvec2> pixel = project(direction_at(90 * point, 0))) {
            shapes.push_back(
                {Kind::text, {*pixel}, point == 0 ? 0xff8570ff : white, size, std::string(1, "NESW"[point])});
        }
    }
}

/// Adds the sun paths of the solstices and of today. Today's has a mark at each hour, and a number every
/// `numbered` hours.
void add_paths(const ViewerState& viewer_state, const std::vector<glm::dvec3>& today,
               const Projection& project, std::size_t numbered, Shapes& shapes) {
    for (const auto& [day, name] : {std::pair(171, "June"), std::pair(354, "December")}) {
        const std::vector<glm::dvec3> path = sun_path(viewer_state, day);
        add_curve(path, project, 0xffe2a0d0, 1.2, shapes);
        const glm::dvec3 top = std::ranges::max(path, {}, [](glm::dvec3 direction) { return direction.z; });
        if (const std::optional<glm::dvec2> pixel =
                numbered == 1 && top.z > 0 && std::abs(day - viewer_state.time().day) > 20 ? project(top)
                                                                                           : std::nullopt) {
            shapes.push_back({Kind::text, {*pixel - glm::dvec2(0, 10)}, 0xffe2a0ff, 11, name});
        }
    }
    add_curve(today, project, amber, 2.5, shapes);
    for (std::size_t hour = 0; hour < 24; ++hour) {
        if (const std::optional<glm::dvec2> pixel =
                today[4 * hour].z > 0 ? project(today[4 * hour]) : std::nullopt) {
            shapes.push_back({Kind::disc, {*pixel}, amber, 3.5});
            if (hour % numbered == 0) {
                shapes.push_back({Kind::text, {*pixel - glm::dvec2(0, 15)}, white, 13, std::to_string(hour)});
            }
        }
    }
}

/// Adds the sun paths on a dome over the middle of the picture or, when walking, on the sky itself.
void add_dome(const ViewerState& viewer_state, const std::vector<glm::dvec3>& today, Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const bool is_sky = viewer_state.navigator().is_walking();
    const glm::dvec3 centre =
        is_sky ? view.camera.eye : view.point(glm::dvec2(view.size) * glm::dvec2(0.5, 0.46), 1e6);
    const double radius = is_sky ? 1 : 0.38 * std::min(view.size.x, view.size.y) * view.metres_per_pixel(1e6);
    const Projection project = [&](glm::dvec3 direction) {
        const std::optional<glm::dvec2> pixel = view.place_in_picture(centre + radius * direction);
        return pixel && glm::length(*pixel) < 2e4 ? pixel : std::nullopt;
    };
    std::vector<glm::dvec3> horizon;
    for (int azimuth = 0; azimuth <= 360; azimuth += 4) {
        horizon.push_back(direction_at(azimuth, 0));
    }
    add_curve(horizon, project, faint, 1, shapes);
    add_paths(viewer_state, today, project, 1, shapes);
    add_cardinal_points([&](glm::dvec3 direction) { return project(1.07 * direction); }, 17, shapes);
    if (!is_sky) {
        add_curve({{0, 0, 0}, viewer_state.sun().to_sun()}, project, 0xffc23da0, 1, shapes);
    }
    add_sun(viewer_state, project, 9, shapes);
}

/// Returns a polar projection of the sky, with the zenith at `centre`, the horizon at `radius`, and
/// `bearing_deg` at the top.
Projection sky_plan(glm::dvec2 centre, double radius, double bearing_deg) {
    return [=](glm::dvec3 direction) {
        const glm::dvec2 out = direction_at(azimuth_of(direction) - bearing_deg, 0);
        return centre + glm::dvec2(out.x, -out.y) * radius * std::acos(std::min(direction.z, 1.0)) /
                            glm::radians(90.0);
    };
}

/// Adds the obstructed parts of the sky. Each patch overlaps the next a little, so that no seam shows.
void add_mask(const Obstructions::Mask& mask, const Projection& project, std::uint32_t rgba, Shapes& shapes) {
    for (int azimuth = 0; azimuth < 360; ++azimuth) {
        const auto at = [&](double aside, int altitude) {
            return project(direction_at(azimuth + aside, std::min<double>(altitude, 89.9))).value();
        };
        for (int low = 0, high = 0; low < 90; low = high + 1) {
            for (high = low; high < 90 && mask.at(azimuth)[high];) {
                ++high;
            }
            if (high > low) {
                shapes.push_back(
                    {Kind::area, {at(-0.6, low), at(1.6, low), at(1.6, high), at(-0.6, high)}, rgba});
            }
        }
    }
}

/// Adds a sun path diagram for a probed point, with north up, which shows what obstructs its sky.
void add_chart(const ViewerState& viewer_state, const Probe& probe, const std::vector<glm::dvec3>& today,
               Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const bool is_narrow = view.size.x < 700;
    const double radius = is_narrow ? 72 : 104;
    const glm::dvec2 centre(view.size.x - radius - (is_narrow ? 30 : 322), radius + (is_narrow ? 146 : 30));
    if (const std::optional<glm::dvec2> pixel = view.place_in_picture(probe.point)) {
        shapes.push_back({Kind::disc, {*pixel}, slate, 7});
        shapes.push_back({Kind::disc, {*pixel}, white, 4});
    }
    const Projection project = sky_plan(centre, radius, 0);
    shapes.push_back({Kind::disc, {centre}, slate, radius + 18});
    shapes.push_back({Kind::disc, {centre}, 0x8fbce6ff, radius});
    add_mask(probe.obstructions.trees, project, 0x5d8a55ff, shapes);
    add_mask(probe.obstructions.proposed, project, 0xc9563cff, shapes);
    add_mask(probe.obstructions.solid, project, 0x3a434fff, shapes);
    add_paths(viewer_state, today, project, 3, shapes);
    add_cardinal_points(sky_plan(centre, radius + 9, 0), 12, shapes);
    add_sun(viewer_state, project, 5, shapes);
}

void add_compass(const ViewerState& viewer_state, const std::vector<glm::dvec3>& today, Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const double radius = compass_px / 2;
    const glm::dvec2 centre(view.size.x - margin_px - radius, margin_px + radius);
    const auto at = [&](double reach) { return sky_plan(centre, reach, view.camera.bearing_deg); };
    const auto rim = [&](double azimuth_deg, double reach) {
        return at(reach)(direction_at(azimuth_deg, 0)).value();
    };
    shapes.push_back({Kind::disc, {centre}, slate, radius});
    shapes.push_back({Kind::disc, {centre}, 0xffffff18, 0.64 * radius});
    shapes.push_back({Kind::area, {rim(0, 0.5 * radius), rim(90, 4), rim(270, 4)}, 0xff8570ff});
    shapes.push_back({Kind::area, {rim(180, 0.5 * radius), rim(270, 4), rim(90, 4)}, faint});
    add_cardinal_points(at(0.82 * radius), 12, shapes);
    add_curve(today, at(0.64 * radius), amber, 1.5, shapes);
    add_sun(viewer_state, at(0.64 * radius), 4, shapes);
}

void add_labels(const ViewerState& viewer_state, Shapes& shapes) {
    constexpr std::size_t most = 60;
    const View view = viewer_state.navigator().view();
    std::vector<Box2> taken;
    for (const PlacedLabel& label : viewer_state.presentation().labels) {
        const std::optional<glm::dvec2> pixel = view.place_in_picture(label.place);
        if (taken.size() == most || !pixel || Box2{{0, 0}, view.size}.distance(*pixel) > 0) {
            continue;
        }
        const double half_width = std::min(8 + 3.6 * static_cast<double>(label.text.size()), 128.0);
        const Box2 box{*pixel - glm::dvec2(half_width, 44), *pixel + glm::dvec2(half_width, -18)};
        if (std::ranges::all_of(taken, [&](const Box2& other) { return other.overlap(box).empty(); })) {
            taken.push_back(box);
            shapes.push_back({Kind::line, {*pixel, *pixel - glm::dvec2(0, 20)}, white, 1.5});
            shapes.push_back({Kind::disc, {*pixel}, white, 2.5});
            shapes.push_back({Kind::label, {*pixel - glm::dvec2(0, 20)}, slate, 13, label.text});
        }
    }
}

}  // namespace

std::vector<Shape> drawing_of(const ViewerState& viewer_state) {
    Shapes shapes;
    const std::vector<glm::dvec3> today = sun_path(viewer_state, viewer_state.time().day);
    add_labels(viewer_state, shapes);
    if (viewer_state.shows_sun_path) {
        add_dome(viewer_state, today, shapes);
    }
    if (const Probe* probe = viewer_state.probe()) {
        add_chart(viewer_state, *probe, today, shapes);
    }
    add_compass(viewer_state, today, shapes);
    return shapes;
}

}  // namespace sunfield
