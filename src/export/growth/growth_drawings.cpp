#include "export/growth/growth_drawings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/cells.h"
#include "core/text.h"
#include "export/report/plan_painter.h"
#include "export/report/report_drawings.h"
#include "geo/polygonize.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr auto line_colors = std::to_array<Srgb>({{0x30363f},
                                                  {0xe07b20},
                                                  {0x2f7fc1},
                                                  {0x3f9a55},
                                                  {0xc23f4f},
                                                  {0x8a5fbd},
                                                  {0x2fa8b0},
                                                  {0xb89a1f},
                                                  {0xd878b0},
                                                  {0x8a5f3a},
                                                  {0x86b84a},
                                                  {0x1f3a78},
                                                  {0x8a8f96}});
constexpr std::array<Srgb, 4> period_colors{{{0xf2b84b}, {0xe8772e}, {0xc23a4a}, {0x6e2379}}};
constexpr std::array<Srgb, 5> chance_colors{{{0xd3e6f3}, {0x9ac4e3}, {0x5b9bcd}, {0x2c6db0}, {0x143f7c}}};
constexpr std::array<float, 5> chance_bounds{0.03F, 0.1F, 0.25F, 0.5F, 0.75F};
constexpr Srgb standing_grey{0xa9adb3};
constexpr Srgb zone_brown{0x8a5a1f};
constexpr double plan_height_mm = 96;
constexpr double heading_mm = 6;

/// Returns the least of 1, 2 and 5 times a power of ten that is at least the value.
double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

struct Chart {
    const char* title;
    double GrowthYear::*value;
    double scale;
};

void paint_chart(std::span<const GrowthScenario> scenarios, const Chart& chart, const Box2& frame,
                 Canvas& canvas) {
    Box2 range;
    for (const GrowthScenario& scenario : scenarios) {
        for (const GrowthYear& year : scenario.figures.years) {
            range.add(dvec2(year.year, year.*chart.value * chart.scale));
        }
    }
    const double step = round_step(std::max(range.size().y / 5, 0.005));
    const int low = static_cast<int>(std::floor(range.min.y / step));
    const int high = std::max(static_cast<int>(std::ceil(range.max.y / step - 1e-3)), low + 1);
    const auto at = [&](double year, double value) {
        return dvec2(glm::mix(frame.min.x, frame.max.x, (year - range.min.x) / range.size().x),
                     glm::mix(frame.max.y, frame.min.y, (value / step - low) / (high - low)));
    };
    const auto write = [&](const std::string& words, dvec2 place, dvec2 side) {
        const Canvas::Text text{words, 2.2 * mm};
        canvas.write(text, place - side * canvas.measure(text), soft_ink);
    };
    canvas.write({chart.title, 2.6 * mm, true}, {frame.min.x - 9 * mm, 0}, ink);
    for (int tick = low; tick <= high; ++tick) {
        canvas.stroke({at(range.min.x, tick * step), at(range.max.x, tick * step)}, false, 0.1 * mm,
                      {0xd4d8dd});
        write(step < 1 ? fmt::format("{:g}", tick * step) : grouped(std::lround(tick * step)),
              at(range.min.x, tick * step) - dvec2(mm, 0), {1, 0.5});
    }
    for (const double year : {range.min.x, std::round(range.centre().x), range.max.x}) {
        write(fmt::format("{}", year), dvec2(at(year, 0).x, frame.max.y + mm), {0.5, 0});
    }
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        Ring line;
        for (const GrowthYear& year : scenarios[i].figures.years) {
            line.push_back(at(year.year, year.*chart.value * chart.scale));
        }
        // Scenarios with the same demand lie on one line, so the later ones are thinner.
        canvas.stroke(line, false, (i == 0 ? 0.8 : 0.4) * mm, line_colors.at(i % line_colors.size()));
    }
}

/// A scenario's two plans lie side by side if the town is tall, and else one above the other.
struct PlanLayout {
    Box2 ground;
    dvec2 size_mm;
    dvec2 step_mm;  ///< The offset from the first plan to the second.
};

PlanLayout layout_of(std::span<const GrowthScenario> scenarios) {
    Box2 box = bounds(scenarios.front().start->buildings);
    for (const GrowthScenario& scenario : scenarios) {
        std::ranges::for_each(scenario.buildings,
                              [&](const NewBuilding& one) { box.add(bounds(one.footprint)); });
    }
    box = box.empty() ? scenarios.front().chances.cells.box() : box.grown(0.03 * longer_side(box) + 20);
    const bool is_tall = box.size().y > 1.15 * box.size().x;
    const dvec2 size_mm =
        is_tall ? dvec2(report_width_mm / 2 - 2, 2 * plan_height_mm) : dvec2(report_width_mm, plan_height_mm);
    const dvec2 half = size_mm * std::max(box.size().x / size_mm.x, box.size().y / size_mm.y) / 2.0;
    return {{box.centre() - half, box.centre() + half},
            size_mm,
            is_tall ? dvec2(size_mm.x + 4, 0) : dvec2(0, heading_mm + size_mm.y + 3)};
}

/// Paints one plan. `under` and `over` paint what lies under and over the standing buildings.
void paint_plan(const Site& site, const PlanLayout& layout, dvec2 corner_mm, const std::string& title,
                const std::function<void(PlanPainter&)>& under, const std::function<void(PlanPainter&)>& over,
                Canvas& canvas) {
    const dvec2 low = (corner_mm + dvec2(0, heading_mm)) * mm;
    const Box2 frame = Box2{low, low + layout.size_mm * mm}.grown(-0.1 * mm);
    canvas.write({title, 2.7 * mm, true}, corner_mm * mm, ink);
    PlanPainter plan(site, layout.ground, frame, canvas);
    under(plan);
    for (const Building& building : site.buildings) {
        plan.fill(building.footprint, standing_grey);
    }
    over(plan);
    plan.outline(site.study_inputs.growth.protected_land, 0.35, space_green, 1.2);
    for (const Zone& zone : site.study_inputs.growth.zones) {
        plan.outline(zone.area, 0.3, zone_brown, 1.2);
    }
    plan.outline(site.study_inputs.boundary, 0.45, boundary_red, 2);
    plan.finish();
    constexpr double longest_bar_mm = 30;
    const auto scale = static_cast<int>(1000 * layout.ground.size().x / layout.size_mm.x);
    draw_scale_bar(scale, longest_bar_mm, {frame.min.x + 4 * mm, frame.max.y - 4 * mm}, canvas);
    draw_north_arrow({0, 1}, 6, {frame.max.x - 6 * mm, frame.min.y + 6 * mm}, canvas);
}

std::size_t period_of(int year, const ScenarioFigures& figures) {
    return (year - figures.years.front().year - 1) * period_colors.size() / (figures.years.size() - 1);
}

void paint_inventions(const GrowthScenario& scenario, PlanPainter& plan) {
    for (const NewPlot& plot : scenario.plots) {
        plan.fill({{plot.outline}}, period_colors.at(period_of(plot.year, scenario.figures)), 0.25);
    }
    for (const NewStreet& street : scenario.streets) {
        plan.line(street.line, street.width_m,
                  street.origin == NewStreet::Origin::assumed ? Srgb{0xd9d8d4} : soft_ink);
    }
}

std::vector<ResultClass> key_of_periods(const ScenarioFigures& figures) {
    std::vector<ResultClass> key{{"Standing", standing_grey}};
    for (std::size_t period = 0; period < period_colors.size(); ++period) {
        Box<glm::dvec1> years;
        for (const GrowthYear& year : std::span(figures.years).subspan(1)) {
            if (period_of(year.year, figures) == period) {
                years.add(glm::dvec1(year.year));
            }
        }
        if (!years.empty()) {
            key.push_back(
                {fmt::format("Invented, {} to {}", years.min.x, years.max.x), period_colors.at(period)});
        }
    }
    return key;
}

void paint_chances(const GrowthScenario& scenario, PlanPainter& plan) {
    const Grid<float>& cells = scenario.chances.cells;
    const auto built = static_cast<std::uint8_t>(chance_colors.size() + 1);
    const Grid<std::uint8_t> classes = mapped(cells, [&](float chance) {
        return is_gap(chance) ? built
                              : static_cast<std::uint8_t>(std::ranges::upper_bound(chance_bounds, chance) -
                                                          chance_bounds.begin());
    });
    for (const auto& [value, polygon] : regions_of(classes)) {
        if (value != built || !scenario.figures.has_buildings) {
            plan.fill({polygon}, value == built ? standing_grey : chance_colors.at(value - 1), 0.9);
        }
    }
}

std::vector<ResultClass> key_of_chances() {
    std::vector<ResultClass> key{{"Standing", standing_grey}};
    for (std::size_t i = 0; i < chance_bounds.size(); ++i) {
        key.push_back({fmt::format("Chance {:.0f} to {:.0f}%", 100 * chance_bounds.at(i),
                                   i + 1 < chance_bounds.size() ? 100 * chance_bounds.at(i + 1) : 100),
                       chance_colors.at(i)});
    }
    return key;
}

}  // namespace

std::vector<DrawingBlock> growth_charts(std::span<const GrowthScenario> scenarios) {
    static constexpr std::array<Chart, 3> charts{
        {{"Land taken (ha)", &GrowthYear::land_ha, 1},
         {"Floor added (1,000 m²)", &GrowthYear::floor_area_m2, 1e-3},
         {"Density (m² of floor per m²)", &GrowthYear::density, 1}}};
    const auto paint = [scenarios](Canvas& canvas) {
        for (std::size_t i = 0; i < (scenarios.front().figures.has_buildings ? charts.size() : 1); ++i) {
            const double left_mm = report_width_mm / 3 * static_cast<double>(i);
            paint_chart(scenarios, charts.at(i), {dvec2(left_mm + 9, 7) * mm, dvec2(left_mm + 55, 47) * mm},
                        canvas);
        }
    };
    std::vector<ResultClass> key;
    for (const GrowthScenario& scenario : scenarios) {
        key.push_back({scenario.figures.name, line_colors.at(key.size() % line_colors.size())});
    }
    return {{{report_width_mm, 53}, paint, ""}, key_drawing(key)};
}

std::vector<DrawingBlock> growth_plans(std::span<const GrowthScenario> scenarios,
                                       const GrowthScenario& scenario) {
    const PlanLayout layout = layout_of(scenarios);
    const bool has_buildings = scenario.figures.has_buildings;
    const dvec2 step_mm = has_buildings ? layout.step_mm : dvec2(0);
    const auto paint = [&scenario, layout, step_mm, has_buildings](Canvas& canvas) {
        const auto paint_buildings = [&](PlanPainter& plan) {
            for (const NewBuilding& building : scenario.buildings) {
                plan.fill(building.footprint, period_colors.at(period_of(building.year, scenario.figures)));
            }
        };
        if (has_buildings) {
            paint_plan(
                *scenario.start, layout, {0, 0}, "One invented future",
                [&](PlanPainter& plan) { paint_inventions(scenario, plan); }, paint_buildings, canvas);
        }
        paint_plan(
            *scenario.start, layout, step_mm,
            fmt::format("The chance of building by {}, over {} futures", scenario.figures.years.back().year,
                        scenario.settings.runs),
            [&](PlanPainter& plan) { paint_chances(scenario, plan); }, [](PlanPainter&) {}, canvas);
    };
    std::vector<DrawingBlock> blocks{
        {{report_width_mm, step_mm.y + heading_mm + layout.size_mm.y}, paint, ""}};
    if (has_buildings) {
        blocks.push_back(key_drawing(key_of_periods(scenario.figures)));
    }
    blocks.push_back(key_drawing(key_of_chances()));
    const StudyInputs& inputs = scenario.start->study_inputs;
    std::vector<ResultClass> lines;
    for (const auto& [is_absent, line] :
         {std::pair(inputs.growth.protected_land.empty(), ResultClass{"Edge of protected land", space_green}),
          {inputs.growth.zones.empty(), {"Edge of a zone", zone_brown}},
          {inputs.boundary.empty(), {"Boundary", boundary_red}}}) {
        lines.insert(lines.end(), is_absent ? 0 : 1, line);
    }
    if (!lines.empty()) {
        blocks.push_back(key_drawing(lines));
    }
    return blocks;
}

}  // namespace sunfield
