#include "export/report/report_drawings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "export/report/plan_painter.h"
#include "geo/polygon_areas.h"
#include "study/sensors/local_frame.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double gap_mm = 4;
constexpr double title_mm = 4.5;
constexpr double foot_mm = 13;
constexpr Srgb harm_red{0xb5182b};
constexpr Srgb doubt_amber{0xb87400};
constexpr Srgb guess_fill{0xf8ecc9};

/// The size on the paper of a plan, and the ground that it shows.
struct PlanFit {
    int scale = 1000;
    dvec2 size_mm{0};
    Box2 ground;
};

/// Fits a box into the width at a usual scale. The plan is only as high as the box needs.
PlanFit fit_plan(const Box2& box, double width_mm, double tallest_mm) {
    const dvec2 least = 1000.0 * box.size() / dvec2(width_mm, tallest_mm);
    PlanFit fit{usual_scale(std::max({least.x, least.y, 200.0})), {}, {}};
    fit.size_mm = {width_mm, std::clamp(1000 * box.size().y / fit.scale,
                                        std::min(0.55 * width_mm, tallest_mm), tallest_mm)};
    const dvec2 half = fit.size_mm * (fit.scale / 2000.0);
    fit.ground = {box.centre() - half, box.centre() + half};
    return fit;
}

void draw_key(const std::vector<ResultClass>& classes, dvec2 corner, double width_mm, Canvas& canvas) {
    dvec2 place = corner;
    for (const ResultClass& one : classes) {
        const Canvas::Text text{one.name, 2.3 * mm};
        const double width = canvas.measure(text).x + 8 * mm;
        place =
            place.x + width - 3 * mm > corner.x + width_mm * mm ? dvec2(corner.x, place.y + 3.8 * mm) : place;
        const Box2 swatch{place + dvec2(0, 0.2 * mm), place + dvec2(4, 2.8) * mm};
        canvas.fill(swatch, 0, one.color);
        canvas.stroke(ring_around(swatch), true, 0.1 * mm, soft_ink);
        canvas.write(text, place + dvec2(5 * mm, 0), ink);
        place.x += width;
    }
}

/// Draws the key, the scale bar and the north arrow under a row of plans that ends at `y`.
void draw_foot(const std::vector<ResultClass>& classes, const PlanFit& fit, const Scene& scene, double y,
               Canvas& canvas) {
    draw_key(classes, {0, y + 1.8 * mm}, report_width_mm - 52, canvas);
    const dvec2 start((report_width_mm - 46) * mm, y + 5.2 * mm);
    draw_scale_bar(fit.scale, 32, start, canvas);
    canvas.write({fmt::format("1:{} at A4", grouped(fit.scale)), 2.3 * mm}, start + dvec2(0, 2.2 * mm), ink);
    draw_north_arrow(LocalFrames(scene).at(fit.ground.centre()).north, 6,
                     {(report_width_mm - 3) * mm, y + 4.6 * mm}, canvas);
}

void paint_layers(const ResultMap& map, PlanPainter& painter) {
    for (const MapLayer& layer : map.layers) {
        painter.fill(layer.areas, layer.color);
        if (layer.is_outline || map.is_on_roofs) {
            painter.outline(layer.areas, 0.08, {0x454b55});
        }
        std::ranges::for_each(layer.dots, [&](dvec2 place) { painter.dot(place, 0.35, layer.color); });
    }
}

/// One plan in a row of them.
struct Panel {
    std::string title;
    const ResultMap* map;
    const LoadedScene* loaded;
    Box2 ground;
    std::vector<KeyPlace> places{};     ///< The places that get their numbers.
    const MapLabel* subject = nullptr;  ///< The one thing that the plan is of, whose parts are then labelled.
};

void mark(const KeyPlace& place, PlanPainter& painter) {
    if (!place.outline.empty()) {
        painter.marker(interior_point(place.outline), std::to_string(place.number),
                       place.is_harmed ? harm_red : doubt_amber);
    }
}

void paint_map(const Panel& panel, const Box2& frame, Srgb proposal_color, Canvas& canvas) {
    const ResultMap& map = *panel.map;
    const Site& site = panel.loaded->site;
    PlanPainter painter(site, panel.ground, frame, canvas);
    const bool is_existing = map.scenario == "before";
    if (!map.is_on_roofs) {
        paint_layers(map, painter);
    }
    painter.paint_buildings(Phase::lasting, paper_white);
    painter.outline_spaces();
    // What a canopy does lies under it, so it is only outlined.
    const bool is_open = std::ranges::all_of(
        site.buildings, [](const Building& one) { return one.phase != Phase::proposed || one.is_canopy; });
    if (is_existing || !is_open) {
        painter.paint_buildings(is_existing ? Phase::replaced : Phase::proposed,
                                is_existing ? paper_white : proposal_color);
    }
    if (map.is_on_roofs) {
        paint_layers(map, painter);
    }
    // On a plan of the existing site, the outline explains the ground that is not measured under the
    // proposal.
    for (const Building& building : site.buildings) {
        if (building.phase == Phase::proposed && (map.is_on_roofs || is_existing || is_open)) {
            painter.outline(building.footprint, is_existing ? 0.3 : 0.6, proposal_color, is_existing ? 1 : 0);
        }
    }
    if (map.layers.empty()) {
        painter.outline_replaced();
        painter.label_heights(Phase::proposed);
    }
    std::ranges::for_each(panel.places, [&](const KeyPlace& place) { mark(place, painter); });
    if (panel.subject != nullptr) {
        std::ranges::for_each(panel.subject->parts, [&](const auto& part) {
            painter.label(part.first, part.second, 2, ink, true);
        });
    } else {
        std::ranges::for_each(
            map.labels, [&](const MapLabel& label) { painter.label(label.place, label.text, 2, ink, true); });
    }
    painter.label_places();
    painter.finish();
}

/// Returns plans side by side, with one key.
DrawingBlock row_of_plans(const std::vector<Panel>& panels, const PlanFit& fit, Srgb proposal_color,
                          const std::string& caption) {
    std::vector<ResultClass> key;
    for (const Panel& panel : panels) {
        for (const MapLayer& layer : panel.map->layers) {
            if (std::ranges::count(key, layer.name, &ResultClass::name) == 0) {
                key.push_back({layer.name, layer.color});
            }
        }
    }
    if (panels.back().loaded->summary.buildings.proposed > 0) {
        key.push_back({"proposal", proposal_color});
    }
    const double top_mm = panels.front().title.empty() ? 0.2 : title_mm;
    return {{report_width_mm, top_mm + fit.size_mm.y + foot_mm},
            [=](Canvas& canvas) {
                dvec2 corner(0, top_mm * mm);
                for (const Panel& panel : panels) {
                    canvas.write(
                        {panel.title, (panels.size() > 2 || panel.subject != nullptr ? 2.2 : 2.7) * mm, true,
                         fit.size_mm.x * mm, 1},
                        {corner.x, 0}, ink);
                    paint_map(panel, {corner, corner + fit.size_mm * mm}, proposal_color, canvas);
                    corner.x += (fit.size_mm.x + gap_mm) * mm;
                }
                draw_foot(key, fit, panels.front().loaded->scene, corner.y + fit.size_mm.y * mm, canvas);
            },
            caption};
}

/// Adds a plan of each thing that the map labels, three in a row, at the scale that the largest in the row
/// needs.
void add_plan_of_each(const ResultMap& map, const LoadedScene& loaded, Srgb proposal_color,
                      std::vector<DrawingBlock>& drawings) {
    constexpr std::size_t across = 3;
    const dvec2 size_mm((report_width_mm - (across - 1) * gap_mm) / across, 43);
    for (std::size_t first = 0; first < map.labels.size(); first += across) {
        const auto row = std::span(map.labels).subspan(first, std::min(across, map.labels.size() - first));
        PlanFit fit{500, size_mm, row.front().extent};
        for (const MapLabel& label : row) {
            const dvec2 least = 1050.0 * label.extent.size() / size_mm;
            fit.scale = std::max(fit.scale, usual_scale(std::max(least.x, least.y)));
        }
        const dvec2 half = size_mm * (fit.scale / 2000.0);
        std::vector<Panel> panels;
        for (const MapLabel& label : row) {
            panels.push_back({label.text + ". " + label.name,
                              &map,
                              &loaded,
                              {label.extent.centre() - half, label.extent.centre() + half},
                              {},
                              &label});
        }
        drawings.push_back(row_of_plans(
            panels, fit, proposal_color,
            first == 0 ? "Each building in the order of its rank, with the numbers of its roof planes."
                       : ""));
    }
}

/// Cuts a map whose labels are too small to read into pages, starting with those that hold its first labels.
void add_pages_of(const ResultMap& map, const LoadedScene& loaded, Srgb proposal_color,
                  std::vector<DrawingBlock>& drawings) {
    constexpr std::size_t most_pages = 24;
    PlanFit fit{2500, {report_width_mm, 200}, {}};
    const dvec2 size_m = fit.size_mm * (fit.scale / 1000.0);
    std::set<std::pair<int, int>> tiles;
    for (const MapLabel& label : map.labels) {
        const glm::ivec2 tile =
            glm::floor(dvec2(label.place.x - map.box.min.x, map.box.max.y - label.place.y) / size_m);
        if (tiles.size() < most_pages) {
            tiles.emplace(tile.y, tile.x);
        }
    }
    for (const auto& [row, column] : tiles) {
        const dvec2 corner(map.box.min.x + column * size_m.x, map.box.max.y - (row + 1) * size_m.y);
        fit.ground = {corner, corner + size_m};
        drawings.push_back(
            row_of_plans({{fmt::format("Row {} from the north, column {} from the west", row + 1, column + 1),
                           &map, &loaded, fit.ground}},
                         fit, proposal_color, ""));
    }
}

/// Returns the places that fail in one run, with their numbers.
std::vector<KeyPlace> failing_places(const StudyRun& run, const PlaceNumbers& numbers) {
    const ResultTable& table = run.result->table(SubjectKind::place);
    std::map<std::size_t, KeyPlace> found;
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (table.rows[i].is_urgent) {
            const std::size_t number = numbers.at(table.rows[i].name);
            found.try_emplace(number, KeyPlace{number, table.outlines[i], true});
        }
    }
    std::vector<KeyPlace> places;
    std::ranges::transform(found, std::back_inserter(places), [](const auto& one) { return one.second; });
    return places;
}

/// Returns the box of the proposals with their neighbours, and of the places that matter.
Box2 key_plan_box(const StudyRuns& runs, const std::vector<KeyPlace>& places) {
    Box2 box;
    for (const StudyRun& run : runs) {
        box.add(run.loaded->has_proposal() ? plan(proposal_bounds(run.loaded->scene)).grown(110) : Box2());
        // A rule with no pass mark has no places, and its maps show what matters to it.
        if (const ReportText& report = run.result->report;
            !report.rule.empty() && report.pass_mark.empty() && !run.result->maps.empty()) {
            box.add(run.result->maps.front().box);
        }
    }
    std::ranges::for_each(places, [&](const KeyPlace& place) { box.add(bounds(place.outline).grown(15)); });
    return box.empty() ? runs.front().result->focus : box;
}

/// Returns the ground that any of the options builds on.
Footprint ground_built_on(const StudyRuns& runs) {
    Footprint plots;
    for (const StudyRun& run : runs) {
        for (const Building& building : run.loaded->site.buildings) {
            if (building.phase == Phase::proposed && run.rule == runs.front().rule) {
                plots.insert(plots.end(), building.footprint.begin(), building.footprint.end());
            }
        }
    }
    return plots.empty() ? plots : united(plots);
}

/// Paints the existing buildings and open spaces, and tints each building whose height is a guess.
void paint_existing_site(const Site& site, PlanPainter& painter) {
    painter.paint_buildings(Phase::lasting, paper_white);
    painter.paint_buildings(Phase::replaced, paper_white);
    for (const Building& building : site.buildings) {
        if (building.phase != Phase::proposed && building.height_is_guess) {
            painter.fill(building.footprint, guess_fill);
            painter.outline(building.footprint, 0.1, soft_ink);
        }
    }
    painter.outline_spaces();
}

/// Returns a run's map as a plan, after that of the existing site if it is one of a pair.
std::vector<Panel> panels_of(const StudyRun& run, std::size_t index, const PlaceNumbers& numbers,
                             const Box2& ground) {
    const ResultMap& map = run.result->maps[index];
    const bool is_pair = map.scenario == "after";
    const std::string option = run.option.empty() && is_pair ? "Proposed" : run.option;
    std::vector<Panel> panels{{option.empty() ? map.title : option + ": " + map.title, &map, run.loaded.get(),
                               ground, failing_places(run, numbers)}};
    if (is_pair) {
        panels.insert(panels.begin(),
                      {"Existing: " + map.title, &run.result->maps.at(index - 1), run.loaded.get(), ground});
    }
    return panels;
}

/// Returns the box of the maps with that index in all the runs.
Box2 common_box(std::span<const StudyRun> runs, std::size_t index) {
    Box2 box;
    for (const StudyRun& run : runs) {
        box.add(index < run.result->maps.size() ? run.result->maps[index].box : Box2());
    }
    return box;
}

}  // namespace

DrawingBlock key_plan(const StudyRuns& runs, std::vector<KeyPlace> places, Srgb proposal_color) {
    const PlanFit fit = fit_plan(key_plan_box(runs, places), report_width_mm, 150);
    const Footprint plots = ground_built_on(runs);
    const LoadedScene* loaded = runs.front().loaded.get();
    std::vector<ResultClass> key;
    const auto add_to_key = [&](bool is_shown, const char* name, Srgb color) {
        if (is_shown) {
            key.push_back({name, color});
        }
    };
    add_to_key(loaded->summary.buildings.guessed_heights > 0, "guessed height", guess_fill);
    add_to_key(!loaded->site.study_inputs.spaces.empty(), "open space", space_fill);
    add_to_key(!plots.empty(),
               runs.front().option == runs.back().option ? "proposal" : "built on by an option",
               proposal_color);
    add_to_key(std::ranges::any_of(places, &KeyPlace::is_harmed), "fails", harm_red);
    add_to_key(!std::ranges::all_of(places, &KeyPlace::is_harmed), "could fail with other heights",
               doubt_amber);
    const auto paint = [=, places = std::move(places)](Canvas& canvas) {
        PlanPainter painter(loaded->site, fit.ground, {{0, 0}, fit.size_mm * mm}, canvas);
        paint_existing_site(loaded->site, painter);
        for (const KeyPlace& place : places) {
            painter.outline(place.outline, place.is_harmed ? 0.4 : 0.25,
                            place.is_harmed ? harm_red : doubt_amber);
        }
        painter.fill(plots, proposal_color);
        painter.outline(plots, 0.2, ink);
        std::ranges::for_each(places, [&](const KeyPlace& place) { mark(place, painter); });
        painter.label_places();
        painter.label_heights(Phase::lasting);
        painter.finish();
        draw_foot(key, fit, loaded->scene, fit.size_mm.y * mm, canvas);
    };
    return {fit.size_mm + dvec2(0, foot_mm), paint,
            "The numbers are those of the tables. Heights are above each building's own ground, and ~ marks "
            "a guess."};
}

std::vector<DrawingBlock> option_plans(std::span<const StudyRun> runs, Srgb proposal_color) {
    static const ResultMap no_results;
    Box2 box;
    std::vector<Panel> panels;
    for (const StudyRun& run : runs) {
        if (run.loaded->has_proposal()) {
            box.add(plan(proposal_bounds(run.loaded->scene)).grown(12));
            std::ranges::for_each(run.loaded->scene.replaced_tiles,
                                  [&](const Tile& tile) { box.add(plan(tile.bounds)); });
            panels.push_back(
                {run.option.empty() ? "Proposal" : run.option, &no_results, run.loaded.get(), {}});
        }
    }
    const std::size_t across = panels.size() > 2 ? 3 : 2;
    std::vector<DrawingBlock> drawings;
    for (std::size_t first = 0; first < panels.size(); first += across) {
        const PlanFit fit =
            fit_plan(box, (report_width_mm + gap_mm) / static_cast<double>(across) - gap_mm, 58);
        const std::span<Panel> row =
            std::span(panels).subspan(first, std::min(across, panels.size() - first));
        std::ranges::for_each(row, [&](Panel& panel) { panel.ground = fit.ground; });
        drawings.push_back(row_of_plans(
            {row.begin(), row.end()}, fit, proposal_color,
            first == 0 ? "What is proposed, with its heights. What it replaces is dashed." : ""));
    }
    return drawings;
}

std::vector<DrawingBlock> map_drawings(std::span<const StudyRun> runs, const PlaceNumbers& numbers,
                                       Srgb proposal_color) {
    constexpr double half_mm = (report_width_mm - gap_mm) / 2;
    constexpr int smallest_legible_scale = 3000;
    constexpr std::size_t most_with_own_plan = 60;
    std::vector<DrawingBlock> drawings;
    std::size_t count = 0;
    std::ranges::for_each(runs,
                          [&](const StudyRun& run) { count = std::max(count, run.result->maps.size()); });
    for (std::size_t index = 0; index < count; ++index) {
        for (const StudyRun& run : runs) {
            const std::vector<ResultMap>& maps = run.result->maps;
            if (index >= maps.size() || maps[index].scenario == "before") {
                continue;
            }
            const ResultMap& map = maps[index];
            const bool is_pair = map.scenario == "after";
            const PlanFit fit = fit_plan(common_box(runs, index), is_pair ? half_mm : report_width_mm,
                                         is_pair || runs.size() > 1 ? 105 : 190);
            drawings.push_back(row_of_plans(panels_of(run, index, numbers, fit.ground), fit,
                                            map.proposal_color.value_or(proposal_color), ""));
            if (&run == &runs.back() && map.labels.size() <= most_with_own_plan) {
                add_plan_of_each(map, *run.loaded, proposal_color, drawings);
            } else if (&run == &runs.back() && fit.scale > smallest_legible_scale) {
                add_pages_of(map, *run.loaded, proposal_color, drawings);
            }
        }
    }
    return drawings;
}

DrawingBlock figure_drawing(const ResultFigure& figure, const std::string& prefix) {
    const double key_mm = figure.key.empty() ? 0 : 5.5;
    const auto paint = [&figure, prefix](Canvas& canvas) {
        const auto on_canvas = [](dvec2 place) { return (place + dvec2(0, title_mm)) * mm; };
        canvas.write({prefix + figure.title, 2.7 * mm, true}, {0, 0}, ink);
        for (const ResultFigure::Area& area : figure.areas) {
            canvas.fill(area.shapes, on_canvas, area.color);
        }
        for (const ResultFigure::Line& line : figure.lines) {
            Ring points(line.points.size());
            std::ranges::transform(line.points, points.begin(), on_canvas);
            canvas.stroke(points, false, line.width_mm * mm, line.color);
        }
        for (const ResultFigure::Text& text : figure.texts) {
            canvas.write_on_plan({text.words, text.size_mm * mm, text.is_bold}, on_canvas(text.centre), 0,
                                 ink);
        }
        draw_key(figure.key, on_canvas({0.1, figure.size_mm.y + 1.8}), report_width_mm, canvas);
    };
    return {{report_width_mm, title_mm + figure.size_mm.y + key_mm}, paint, figure.caption};
}

DrawingBlock key_drawing(const std::vector<ResultClass>& classes) {
    return {{report_width_mm, 3.2},
            [=](Canvas& canvas) {
                draw_key(classes, {0.1 * mm, 0}, report_width_mm, canvas);
            },
            ""};
}

}  // namespace sunfield
