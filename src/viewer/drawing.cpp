#include "viewer/drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sunfield {

namespace {

using Kind = Shape::Kind;

/// Returns a polar projection of the sky, with the zenith at `centre`, the horizon at `radius`, and
/// `bearing_deg` at the top.
SkyProjection sky_plan(glm::dvec2 centre, double radius, double bearing_deg) {
    return [=](glm::dvec3 direction) {
        const glm::dvec2 out = direction_at(azimuth_of(direction) - bearing_deg, 0);
        return centre + glm::dvec2(out.x, -out.y) * radius * std::acos(std::min(direction.z, 1.0)) /
                            glm::radians(90.0);
    };
}

/// Adds the obstructed parts of the sky. Each patch overlaps the next a little, so that no seam shows.
void add_mask(const Obstructions::Mask& mask, const SkyProjection& project, std::uint32_t rgba,
              Shapes& shapes) {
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
void add_chart(const ViewerState& viewer_state, const Probe& probe, const SunPathDay& sun, Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const bool is_narrow = view.size.x < 1000;
    const double radius = is_narrow ? 62 : 96;
    glm::dvec2 centre(view.size.x - radius - (view.size.x < 700 ? 30 : 336),
                      radius + (view.size.x < 700 ? 146 : 30));
    if (const std::optional<glm::dvec2> pixel = view.place_in_picture(probe.point)) {
        shapes.push_back({Kind::disc, {*pixel}, ink::slate, 7});
        shapes.push_back({Kind::disc, {*pixel}, ink::white, 4});
        // The diagram must not cover the spot that it is about.
        centre.y += glm::distance(*pixel, centre) < radius + 40 ? 2 * radius + 80 : 0;
    }
    if (const BundledRun* run = viewer_state.chosen().run; run != nullptr && !run->depends_on_sun) {
        return;
    }
    const SkyProjection project = sky_plan(centre, radius, 0);
    shapes.push_back({Kind::disc, {centre}, ink::slate, radius + 18});
    shapes.push_back({Kind::disc, {centre}, 0x8fbce6ff, radius});
    add_mask(probe.obstructions.trees, project, 0x5d8a55ff, shapes);
    add_mask(probe.obstructions.proposed, project, 0xc9563cff, shapes);
    add_mask(probe.obstructions.solid, project, 0x3a434fff, shapes);
    add_paths(sun, project, 3, shapes);
    add_cardinal_points(sky_plan(centre, radius + 9, 0), 12, shapes);
    add_sun(sun, project, 5, shapes);
}

void add_compass(const ViewerState& viewer_state, const SunPathDay& sun, Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const double radius = compass_px / 2;
    const glm::dvec2 centre(view.size.x - margin_px - radius, margin_px + radius);
    const auto at = [&](double reach) { return sky_plan(centre, reach, view.camera.bearing_deg); };
    const auto rim = [&](double azimuth_deg, double reach) {
        return at(reach)(direction_at(azimuth_deg, 0)).value();
    };
    shapes.push_back({Kind::disc, {centre}, ink::slate, radius});
    shapes.push_back({Kind::disc, {centre}, 0xffffff18, 0.64 * radius});
    shapes.push_back({Kind::area, {rim(0, 0.5 * radius), rim(90, 4), rim(270, 4)}, 0xff8570ff});
    shapes.push_back({Kind::area, {rim(180, 0.5 * radius), rim(270, 4), rim(90, 4)}, ink::faint});
    add_cardinal_points(at(0.82 * radius), 12, shapes);
    add_curve(sun_path(sun, sun.day), at(0.64 * radius), ink::amber, 1.5, shapes);
    add_sun(sun, at(0.64 * radius), 4, shapes);
}

/// Adds a label on a stem, unless it is out of view or would overlap one of those `taken`.
void add_label(const View& view, glm::dvec3 place, const std::string& text, std::vector<Box2>& taken,
               Shapes& shapes) {
    const std::optional<glm::dvec2> pixel = view.place_in_picture(place);
    if (!pixel || Box2{{0, 0}, view.size}.distance(*pixel) > 0) {
        return;
    }
    const double half_width = 8 + std::min(3.8 * static_cast<double>(text.size()), widest_label_px / 2);
    const Box2 box{*pixel - glm::dvec2(half_width, 44), *pixel + glm::dvec2(half_width, -18)};
    if (std::ranges::all_of(taken, [&](const Box2& other) { return other.overlap(box).empty(); })) {
        taken.push_back(box);
        shapes.push_back({Kind::line, {*pixel, *pixel - glm::dvec2(0, 20)}, ink::white, 1.5});
        shapes.push_back({Kind::disc, {*pixel}, ink::white, 2.5});
        shapes.push_back({Kind::label, {*pixel - glm::dvec2(0, 20)}, ink::slate, 13, text});
    }
}

void add_labels(const ViewerState& viewer_state, Shapes& shapes) {
    constexpr std::size_t most = 60;
    const View view = viewer_state.navigator().view();
    std::vector<Box2> taken;
    // A study's colours leave no room for a highlight, so the selected building is marked by its name.
    if (const std::optional<std::size_t> index = viewer_state.selected();
        index && viewer_state.presentation().overlay.exists()) {
        const Box3& box = viewer_state.selected_bounds();
        add_label(view, {plan(box).centre(), box.max.z}, viewer_state.site().names.at(*index), taken, shapes);
        if (!taken.empty()) {
            shapes.back().rgba = 0x6d3fc0f0;
        }
    }
    for (const PlacedLabel& label : viewer_state.presentation().labels) {
        if (taken.size() < most) {
            add_label(view, label.place, label.text, taken, shapes);
        }
    }
}

void add_marks(const ViewerState& viewer_state, Shapes& shapes) {
    const View view = viewer_state.navigator().view();
    const std::vector<glm::dvec3>& marks = viewer_state.marks;
    const auto write = [&](glm::dvec3 place, const std::string& text) {
        if (const std::optional<glm::dvec2> pixel = view.place_in_picture(place)) {
            shapes.push_back({Kind::label, {*pixel - glm::dvec2(0, 10)}, ink::slate, 13, text});
        }
    };
    add_line(view, marks, ink::amber, 2.5, shapes);
    for (const glm::dvec3 mark : marks) {
        if (const std::optional<glm::dvec2> pixel = view.place_in_picture(mark)) {
            shapes.push_back({Kind::disc, {*pixel}, ink::slate, 6});
            shapes.push_back({Kind::disc, {*pixel}, ink::amber, 4});
        }
    }
    if (viewer_state.tool() != Tool::measure) {
        return;
    }
    for (const glm::dvec3 mark : marks) {
        if (const double ground_z = viewer_state.scene().land.terrain.z(mark); mark.z > ground_z + 0.05) {
            add_line(view, {mark, {mark.x, mark.y, ground_z}}, ink::faint, 1, shapes);
            write(mark, fmt::format("{:.1f} m high", mark.z - ground_z));
        }
    }
    if (marks.size() == 2) {
        write((marks[0] + marks[1]) / 2.0, fmt::format("{:.1f} m", glm::distance(marks[0], marks[1])));
    }
}

}  // namespace

void add_line(const View& view, const std::vector<glm::dvec3>& points, std::uint32_t rgba, double width,
              Shapes& shapes) {
    constexpr double nearest_m = 0.5;
    std::vector<glm::dvec2> pixels;
    const auto end_line = [&] {
        if (pixels.size() > 1) {
            shapes.push_back({Kind::line, pixels, ink::shade, width + 1.5});
            shapes.push_back({Kind::line, pixels, rgba, width});
        }
        pixels.clear();
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const double depth = view.depth_of(points[i]) - nearest_m;
        // A segment that passes behind the camera is cut off in front of it.
        if (const double earlier = i > 0 ? view.depth_of(points[i - 1]) - nearest_m : depth;
            earlier * depth < 0) {
            pixels.push_back(
                view.place_in_picture(glm::mix(points[i - 1], points[i], earlier / (earlier - depth)))
                    .value_or(glm::dvec2(0)));
        }
        if (const std::optional<glm::dvec2> pixel =
                depth >= 0 ? view.place_in_picture(points[i]) : std::nullopt) {
            pixels.push_back(*pixel);
        } else {
            end_line();
        }
    }
    end_line();
}

Shapes drawing_of(const ViewerState& viewer_state) {
    Shapes shapes;
    const View view = viewer_state.navigator().view();
    const SunPathDay sun = viewer_state.sun_day();
    for (std::vector<glm::dvec3> outline : viewer_state.presentation().outlines) {
        outline.push_back(outline.at(0));
        add_line(view, outline, 0xb8f0c0c8, 1, shapes);
    }
    add_labels(viewer_state, shapes);
    if (viewer_state.shows_sun_path) {
        add_dome(sun, view, viewer_state.scene().land.terrain, shapes);
    }
    add_marks(viewer_state, shapes);
    if (const Probe* probe = viewer_state.probe()) {
        add_chart(viewer_state, *probe, sun, shapes);
    }
    add_compass(viewer_state, sun, shapes);
    return shapes;
}

}  // namespace sunfield
