#include "export/report/report_drawings.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "export/report/plan_painter.h"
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
    painter.paint_buildings(is_existing ? Phase::replaced : Phase::proposed,
                            is_existing ? paper_white : proposal_color);
    if (map.is_on_roofs) {
        paint_layers(map, painter);
        for (const Building& building : site.buildings) {
            painter.outline(building.phase == Phase::proposed ? building.footprint : Footprint(), 0.6,
                            proposal_color);
        }
    }
    painter.outline_spaces();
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

/// An elevation, with the scale and the room on the paper that it gets.
struct PlacedElevation {
    static constexpr double floors_mm = 4;  ///< The room for the floors' numbers, on the left.
    static constexpr double titles_mm = 7;

    const Elevation* elevation;
    int scale = 400;
    double left_mm = 0;

    [[nodiscard]] dvec2 size_mm() const {
        constexpr double narrowest_mm = 40;
        const dvec2 size = elevation->box.size() * (1000.0 / scale) + dvec2(floors_mm, titles_mm);
        return {std::max(size.x, narrowest_mm), size.y};
    }

    [[nodiscard]] Box2 on_canvas(const Box2& box) const {
        const dvec2 corner = dvec2(left_mm + floors_mm, titles_mm) * mm;
        const Box2& whole = elevation->box;
        const double gain = 1000.0 / scale * mm;
        return {corner + dvec2(box.min.x - whole.min.x, whole.max.y - box.max.y) * gain,
                corner + dvec2(box.max.x - whole.min.x, whole.max.y - box.min.y) * gain};
    }

    void paint(Canvas& canvas) const {
        const double room = size_mm().x * mm;
        canvas.write({elevation->property, 2.5 * mm, true, room, 1}, {left_mm * mm, 0}, ink);
        canvas.write({fmt::format("{}, 1:{}", elevation->title, grouped(scale)), 2.3 * mm, false, room, 1},
                     {left_mm * mm, 3.1 * mm}, soft_ink);
        // The fills cover the inner lines, which leaves one outline around the whole wall.
        std::ranges::for_each(elevation->walls, [&](const Box2& wall) {
            canvas.stroke(ring_around(on_canvas(wall)), true, 0.5 * mm, soft_ink);
        });
        std::ranges::for_each(elevation->walls, [&](const Box2& wall) {
            canvas.fill(on_canvas(wall).grown(0.05 * mm), 0, {0xf6f4ef});
        });
        std::set<std::string_view> floors;
        for (const Elevation::Pane& pane : elevation->panes) {
            Box2 box = on_canvas(pane.box);
            const Canvas::Text number{pane.number, std::min(2 * mm, 0.55 * box.size().y), true};
            const dvec2 size = canvas.measure(number);
            if (floors.insert(pane.floor).second) {
                canvas.write({pane.floor, number.size_px, false, (floors_mm - 0.5) * mm, 1},
                             {left_mm * mm, box.centre().y - size.y / 2}, soft_ink);
            }
            // A long number widens its window a little.
            box.add(Box2{box.centre() - size / 2.0 - 2.0, box.centre() + size / 2.0 + 2.0});
            canvas.fill(box, 0, pane.color);
            canvas.write(number, box.centre() - size / 2.0,
                         luminance(pane.color.linear()) < 0.25F ? paper_white : ink);
        }
    }
};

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
    Box2 box;
    std::vector<const LoadedScene*> sites;
    std::vector<ResultClass> key;
    if (runs.front().loaded->summary.buildings.guessed_heights > 0) {
        key.push_back({"guessed height", guess_fill});
    }
    if (!runs.front().loaded->site.study_inputs.spaces.empty()) {
        key.push_back({"open space", space_fill});
    }
    constexpr auto option_colors = std::to_array<Srgb>({{0x7a3fb8}, {0x0e8f86}, {0xd2691e}, {0x1e242c}});
    std::vector<Srgb> colors;
    for (const StudyRun& run : runs) {
        box.add(run.loaded->has_proposal() ? plan(proposal_bounds(run.loaded->scene)).grown(110)
                                           : run.result->focus);
        if (std::ranges::count(sites, run.loaded.get()) == 0 && run.loaded->summary.buildings.proposed > 0) {
            colors.push_back(sites.empty() ? proposal_color
                                           : option_colors.at((sites.size() - 1) % option_colors.size()));
            sites.push_back(run.loaded.get());
            key.push_back({run.option.empty() ? "proposal" : run.option, colors.back()});
        }
    }
    std::ranges::for_each(places, [&](const KeyPlace& place) { box.add(bounds(place.outline).grown(15)); });
    for (const bool is_harmed : {true, false}) {
        if (std::ranges::count(places, is_harmed, &KeyPlace::is_harmed) > 0) {
            key.push_back(is_harmed ? ResultClass{"fails", harm_red}
                                    : ResultClass{"could fail with other heights", doubt_amber});
        }
    }
    const PlanFit fit = fit_plan(box, report_width_mm, tallest_drawing_mm - foot_mm);
    const LoadedScene* loaded = runs.front().loaded.get();
    const auto paint = [=, places = std::move(places)](Canvas& canvas) {
        PlanPainter painter(loaded->site, fit.ground, {{0, 0}, fit.size_mm * mm}, canvas);
        painter.paint_buildings(Phase::lasting, paper_white);
        for (const Building& building : loaded->site.buildings) {
            if (building.phase == Phase::lasting && building.height_is_guess) {
                painter.fill(building.footprint, guess_fill);
                painter.outline(building.footprint, 0.1, soft_ink);
            }
        }
        painter.outline_spaces();
        for (const KeyPlace& place : places) {
            painter.outline(place.outline, place.is_harmed ? 0.4 : 0.25,
                            place.is_harmed ? harm_red : doubt_amber);
        }
        for (std::size_t i = 0; i < sites.size(); ++i) {
            for (const Building& building : sites[i]->site.buildings) {
                const Footprint& own = building.phase == Phase::proposed ? building.footprint : Footprint();
                // Later options are only outlined, in dashes, so that those under them still show.
                painter.fill(i == 0 ? own : Footprint(), colors[i], 0.5);
                painter.outline(own, 0.5, colors[i], i == 0 ? 0 : 0.6 + 0.6 * static_cast<double>(i));
            }
        }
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
            const std::string option = run.option.empty() && is_pair ? "Proposed" : run.option;
            std::vector<Panel> panels{{option.empty() ? map.title : option + ": " + map.title, &map,
                                       run.loaded.get(), fit.ground, failing_places(run, numbers)}};
            if (is_pair) {
                panels.insert(panels.begin(),
                              {"Existing: " + map.title, &maps.at(index - 1), run.loaded.get(), fit.ground});
            }
            drawings.push_back(row_of_plans(panels, fit, proposal_color, ""));
            if (&run == &runs.back() && map.labels.size() <= most_with_own_plan) {
                add_plan_of_each(map, *run.loaded, proposal_color, drawings);
            } else if (&run == &runs.back() && fit.scale > smallest_legible_scale) {
                add_pages_of(map, *run.loaded, proposal_color, drawings);
            }
        }
    }
    return drawings;
}

std::vector<DrawingBlock> elevation_drawings(std::span<const Elevation> elevations) {
    const dvec2 room(report_width_mm - PlacedElevation::floors_mm - 0.5,
                     tallest_drawing_mm - PlacedElevation::titles_mm);
    std::vector<std::vector<PlacedElevation>> rows;
    for (const Elevation& elevation : elevations) {
        const dvec2 least = 1000.0 * elevation.box.size() / room;
        PlacedElevation placed{&elevation, usual_scale(std::max({least.x, least.y, 400.0}))};
        placed.left_mm = rows.empty() ? report_width_mm
                                      : rows.back().back().left_mm + rows.back().back().size_mm().x + gap_mm;
        if (placed.left_mm + placed.size_mm().x > report_width_mm) {
            placed.left_mm = 0;
            rows.emplace_back();
        }
        rows.back().push_back(placed);
    }
    std::vector<DrawingBlock> drawings;
    for (const std::vector<PlacedElevation>& row : rows) {
        const double height_mm =
            std::ranges::max(row, {}, [](const PlacedElevation& one) { return one.size_mm().y; }).size_mm().y;
        drawings.push_back({{report_width_mm, height_mm + 0.3},
                            [row](Canvas& canvas) {
                                std::ranges::for_each(row,
                                                      [&](const PlacedElevation& one) { one.paint(canvas); });
                            },
                            ""});
    }
    return drawings;
}

DrawingBlock key_drawing(const std::vector<ResultClass>& classes) {
    return {{report_width_mm, 3.2},
            [=](Canvas& canvas) {
                draw_key(classes, {0.1 * mm, 0}, report_width_mm, canvas);
            },
            ""};
}

}  // namespace sunfield
