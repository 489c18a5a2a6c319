#include "export/results/sheet_drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double mm = sheet_units;
constexpr Srgb ink{0x1e242c};
constexpr Srgb soft_ink{0x5b6470};
constexpr Srgb paper{0xffffff};
constexpr Srgb shadow{0x39424f};
constexpr double shadow_opacity = 0.4;
constexpr Srgb new_shadow{0xf07c14};
constexpr double new_shadow_opacity = 0.75;
constexpr Srgb boundary_red{0xd61f26};
constexpr Srgb space_green{0x3f8a4a};
constexpr Srgb space_fill{0xdcebd3};

Box2 in_units(const Box2& box) {
    return {box.min * mm, box.max * mm};
}

/// Paints one shadow plan in its frame.
class PlanPainter {
public:
    PlanPainter(const SheetSource& source, const Box2& frame, Canvas& canvas)
        : source_(source),
          site_(source.loaded.site),
          ground_(source.shadows.layout.ground),
          frame_(frame),
          canvas_(canvas) {}

    void paint(const ShadowPlan& plan) {
        canvas_.keep_within(frame_);
        canvas_.fill(frame_, 0, {0xf5f4f0});
        paint_land();
        paint_buildings(Phase::lasting, paper);
        fill(plan.existing, shadow, shadow_opacity);
        fill(plan.added, new_shadow, new_shadow_opacity);
        if (plan.altitude_deg <= 0) {
            canvas_.fill(frame_, 0, shadow, shadow_opacity);
        }
        for (const OpenSpace& space : site_.study_inputs.spaces) {
            outline(space.area, 0.2, space_green);
        }
        for (const Building& building : site_.buildings) {
            outline(building.phase == Phase::replaced ? building.footprint : Footprint(), 0.15, ink, 0.7);
        }
        paint_buildings(Phase::proposed, source_.settings.proposal.color);
        outline(site_.study_inputs.boundary, 0.45, boundary_red, 2);
        canvas_.keep_within({});
        canvas_.stroke(ring_around(frame_), true, 0.2 * mm, ink);
    }

private:
    [[nodiscard]] double gain() const { return frame_.size().x / ground_.size().x; }
    [[nodiscard]] dvec2 on_canvas(dvec2 place) const {
        return frame_.min + dvec2(place.x - ground_.min.x, ground_.max.y - place.y) * gain();
    }
    [[nodiscard]] bool shows(const Footprint& shapes) const {
        return !bounds(shapes).overlap(ground_.grown(30)).empty();
    }

    [[nodiscard]] Ring on_canvas(Ring line) const {
        std::ranges::transform(line, line.begin(), [&](dvec2 place) { return on_canvas(place); });
        return line;
    }

    void fill(const Footprint& shapes, Srgb color, double opacity = 1) {
        if (shows(shapes)) {
            canvas_.fill(
                shapes, [&](dvec2 place) { return on_canvas(place); }, color, opacity);
        }
    }

    void outline(const Footprint& shapes, double width_mm, Srgb color, double dash_mm = 0) {
        for (const Polygon& polygon : std::span(shapes).first(shows(shapes) ? shapes.size() : 0)) {
            std::ranges::for_each(polygon, [&](const Ring& ring) {
                canvas_.stroke(on_canvas(ring), true, width_mm * mm, color, dash_mm * mm);
            });
        }
    }

    void paint_land() {
        constexpr std::array<Srgb, cover_kinds> colors{
            {{0xcfe3f2}, {0xe3e2df}, {0xedebe6}, {0xf5f4f0}, {0xe6efdd}, {0xe9efdc}, {0xd9e6d0}, {0xf3eddc}}};
        for (const CoverShape& shape : site_.cover.shapes) {
            const Srgb color = colors.at(static_cast<std::size_t>(shape.kind));
            if (shape.area.empty() && shows({{shape.line}})) {
                canvas_.stroke(on_canvas(shape.line), false, shape.width_m * gain(), color);
            } else if (!shape.area.empty() && shape.kind != CoverKind::building) {
                fill({shape.area}, color);
            }
        }
        for (const OpenSpace& space : site_.study_inputs.spaces) {
            fill(space.area, space_fill);
        }
        for (const Tree& tree :
             std::span(site_.trees).first(source_.shadows.has_trees ? site_.trees.size() : 0)) {
            if (const double radius = tree.crown_m / 2 * gain();
                ground_.distance(tree.place) < tree.crown_m) {
                canvas_.fill(Box2{on_canvas(tree.place), on_canvas(tree.place)}.grown(radius), radius,
                             {0x8db380}, 0.55);
            }
        }
    }

    /// Paints the buildings of one phase from the lowest up, so that taller ones hide lower ones.
    void paint_buildings(Phase phase, Srgb color) {
        std::vector<const Building*> shown;
        for (const Building& building : site_.buildings) {
            if (building.phase == phase && shows(building.footprint)) {
                shown.push_back(&building);
            }
        }
        std::ranges::stable_sort(shown, {}, &Building::top_m);
        for (const Building* building : shown) {
            fill(building->footprint, color);
            outline(building->footprint, phase == Phase::proposed ? 0.2 : 0.1,
                    phase == Phase::proposed ? ink : soft_ink);
        }
    }

    const SheetSource& source_;
    const Site& site_;
    Box2 ground_;
    Box2 frame_;
    Canvas& canvas_;
};

void write_caption(const ShadowPlan& plan, bool compares, const Box2& frame, Canvas& canvas) {
    const double width = frame.size().x;
    const dvec2 corner(frame.min.x, frame.max.y + 0.7 * mm);
    const double size = std::clamp(width / 130, mm, 1.2 * mm);
    canvas.write(
        {plan.day_name + ", " + plan.time + (plan.is_cropped ? " (the new shadow runs off this plan)" : ""),
         2.9 * size, true, width, 1},
        corner, ink);
    std::string facts = plan.altitude_deg <= 0
                            ? "The sun is down."
                            : fmt::format("Sun {:.0f}° up, at {:.0f}°.", plan.altitude_deg, plan.azimuth_deg);
    if (compares && plan.altitude_deg > 0) {
        facts = fmt::format("New shadow {}{} m², {} on the ground. {}", plan.runs_off ? "≥ " : "",
                            grouped(std::lround(plan.added_m2)),
                            grouped(std::lround(plan.added_on_ground_m2)), facts);
    }
    canvas.write({facts, 2.4 * size, false, width, 1}, corner + dvec2(0, 3.6 * size), soft_ink);
}

void draw_key(const SheetSource& source, dvec2 corner, Canvas& canvas) {
    int row = 0;
    const auto entry = [&](const char* text) {
        const dvec2 place = corner + dvec2(row / 3 * 36, row % 3 * 5.5) * mm;
        ++row;
        canvas.write({text, 2.6 * mm}, place + dvec2(8, 0.1) * mm, ink);
        return Box2{place, place + dvec2(6, 3.4) * mm};
    };
    const LoadedScene& loaded = source.loaded;
    canvas.fill(entry("Existing shadow"), 0, shadow, shadow_opacity);
    if (loaded.summary.buildings.proposed > 0) {
        canvas.fill(entry("New shadow"), 0, new_shadow, new_shadow_opacity);
        canvas.fill(entry("Proposal"), 0, source.settings.proposal.color);
    }
    if (loaded.summary.buildings.replaced > 0) {
        canvas.stroke(ring_around(entry("Replaced")), true, 0.15 * mm, ink, 0.7 * mm);
    }
    if (!loaded.site.study_inputs.boundary.empty()) {
        canvas.stroke(ring_around(entry("Site boundary")), true, 0.45 * mm, boundary_red, 2 * mm);
    }
    if (!loaded.site.study_inputs.spaces.empty()) {
        const Box2 box = entry("Open space");
        canvas.fill(box, 0, space_fill);
        canvas.stroke(ring_around(box), true, 0.25 * mm, space_green);
    }
}

/// Draws the scale bar and the north arrow, with their top right at `corner`.
void draw_scale_and_north(const SheetSource& source, dvec2 corner, Canvas& canvas) {
    constexpr std::array papers{"A4", "A3", "A2", "A1", "A0", "Letter", "Tabloid"};
    const int scale = source.shadows.layout.scale;
    const dvec2 tip = corner + dvec2(-5, 4.5) * mm;
    // Far from the origin, true north is not quite up. The paper's y runs down.
    const dvec2 up = source.shadows.north * dvec2(1, -1);
    const auto on_arrow = [&](double right, double down) {
        return tip + (right * dvec2(-up.y, up.x) - down * up) * mm;
    };
    canvas.fill({tip, on_arrow(-3.2, 11), on_arrow(0, 8.4)}, ink);
    canvas.stroke({tip, on_arrow(-3.2, 11), on_arrow(0, 8.4), on_arrow(3.2, 11)}, true, 0.2 * mm, ink);
    const double turn_deg = azimuth_of(source.shadows.north);
    const std::string bearing = std::abs(turn_deg) < 0.1 ? "up"
                                                         : fmt::format("{:.1f}° {} of up", std::abs(turn_deg),
                                                                       turn_deg > 0 ? "right" : "left");
    const Canvas::Text north{"N", 3.4 * mm, true};
    canvas.write(north, tip - dvec2(canvas.measure(north).x / 2, 4.6 * mm), ink);

    const double power = std::pow(10, std::floor(std::log10(0.05 * scale)));
    const double times = 0.05 * scale / power;
    const double length_m = power * (times >= 5 ? 5 : times >= 2 ? 2 : 1);
    const double length = length_m * 1000 / scale * mm;
    const dvec2 start = corner + dvec2(-68, 5) * mm;
    for (int part = 0; part < 4; ++part) {
        canvas.fill(
            Box2{start + dvec2(part * length / 4, 0), start + dvec2((part + 1) * length / 4, 1.5 * mm)}, 0,
            part % 2 == 0 ? ink : paper);
    }
    canvas.stroke(ring_around({start, start + dvec2(length, 1.5 * mm)}), true, 0.15 * mm, ink);
    for (const double share : {0.0, 0.5, 1.0}) {
        const Canvas::Text text{fmt::format("{:g}{}", share * length_m, share == 1 ? " m" : ""), 2.4 * mm};
        canvas.write(text, start + dvec2(share * length - canvas.measure(text).x / 2, -3.6 * mm), ink);
    }
    canvas.write({fmt::format("1:{} at {}. True north is {}.", grouped(scale),
                              papers.at(static_cast<std::size_t>(source.settings.sheet.paper)), bearing),
                  2.6 * mm},
                 start + dvec2(0, 3.5 * mm), ink);
}

void draw_foot(const SheetSource& source, std::size_t page, Canvas& canvas) {
    const SheetLayout& layout = source.shadows.layout;
    const Summary& summary = source.loaded.summary;
    const Box2 foot =
        in_units({{SheetLayout::margin, layout.paper.y - SheetLayout::margin - SheetLayout::foot + 2},
                  layout.paper - SheetLayout::margin});
    canvas.stroke({foot.min, {foot.max.x, foot.min.y}}, false, 0.3 * mm, ink);
    const dvec2 corner = foot.min + dvec2(0, 2.5 * mm);
    const double width = foot.size().x - 152 * mm;
    const CaptionSettings& caption = source.settings.caption;
    canvas.write({caption.title.empty() ? source.report.title : caption.title, 5 * mm, true, width, 1},
                 corner, ink);
    std::vector<std::string> notes{
        fmt::format("Times are {}. Latitude {:.4f}, longitude {:.4f}.", source.shadows.clock_name,
                    source.shadows.place.lat, source.shadows.place.lon),
        fmt::format("Heights guessed: {} of {}.", grouped(summary.buildings.guessed_heights),
                    grouped(summary.buildings.count)),
        source.settings.site.around ? fmt::format("Only buildings within {:g} m of one point were read.",
                                                  source.settings.site.around->radius_m)
                                    : "",
        summary.terrain ? "Shadows fall on the terrain and on roofs." : "The ground is taken as level.",
        source.shadows.has_trees ? "Trees cast shadow where they pass under half the light."
                                 : "No trees are included.",
        source.pages() > 1 ? fmt::format("Sheet {} of {}.", page + 1, source.pages()) : "",
        credit_line(summary.credits, caption.credit)};
    std::erase(notes, "");
    canvas.write({join(notes, " "), 2.5 * mm, false, width, 4}, corner + dvec2(0, 7.2 * mm), soft_ink);
    draw_key(source, {foot.max.x - 144 * mm, corner.y + mm}, canvas);
    draw_scale_and_north(source, {foot.max.x, corner.y}, canvas);
}

}  // namespace

void draw_sheet(const SheetSource& source, std::size_t page, Canvas& canvas) {
    const SheetLayout& layout = source.shadows.layout;
    canvas.fill(in_units({{0, 0}, layout.paper + glm::dvec2(1, 0)}), 0, paper);
    for (std::size_t i = page * layout.per_page;
         i < std::min((page + 1) * layout.per_page, source.shadows.plans.size()); ++i) {
        const Box2 frame = in_units(layout.frame(i % layout.per_page));
        PlanPainter(source, frame, canvas).paint(source.shadows.plans[i]);
        write_caption(source.shadows.plans[i], source.loaded.summary.buildings.proposed > 0, frame, canvas);
    }
    draw_foot(source, page, canvas);
}

}  // namespace sunfield
