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
constexpr Srgb guess_fill{0xe4dcf2};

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

void paint_map(const ResultMap& map, const Site& site, const Box2& ground, const Box2& frame,
               Srgb proposal_color, Canvas& canvas) {
    PlanPainter painter(site, ground, frame, canvas);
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
    for (const auto& [place, text] : map.labels) {
        painter.label(place, text, 2, ink, true);
    }
    painter.label_places();
    painter.finish();
}

struct Panel {
    std::string title;
    const ResultMap* map;
    const LoadedScene* loaded;
    Box2 ground;
};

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
                    canvas.write({panel.title, 2.8 * mm, true, fit.size_mm.x * mm, 1}, {corner.x, 0}, ink);
                    paint_map(*panel.map, panel.loaded->site, panel.ground,
                              {corner, corner + fit.size_mm * mm}, proposal_color, canvas);
                    corner.x += (fit.size_mm.x + gap_mm) * mm;
                }
                draw_foot(key, fit, panels.front().loaded->scene, corner.y + fit.size_mm.y * mm, canvas);
            },
            caption};
}

/// Adds larger plans around the labels of a map that is too small to read them, in the order of the labels.
void add_details(const ResultMap& map, const LoadedScene& loaded, Srgb proposal_color,
                 std::vector<DrawingBlock>& drawings) {
    // A few buildings that lie far apart get a small plan each, and a town gets whole pages.
    const bool is_sparse = map.labels.size() <= 60;
    const std::size_t across = is_sparse ? 3 : 1;
    const std::size_t most = is_sparse ? 60 : 12;
    PlanFit fit{is_sparse ? 1500 : 2500,
                is_sparse ? dvec2((report_width_mm - 2 * gap_mm) / 3) : dvec2(report_width_mm, 200),
                {}};
    const dvec2 size_m = fit.size_mm * (fit.scale / 1000.0);
    std::vector<Panel> panels;
    for (const auto& [place, text] : map.labels) {
        const auto shows = [place = place](const Panel& panel) { return panel.ground.distance(place) == 0; };
        if (panels.size() < most && std::ranges::none_of(panels, shows)) {
            const dvec2 corner = is_sparse
                                     ? place - size_m / 2.0
                                     : map.box.min + glm::floor((place - map.box.min) / size_m) * size_m;
            panels.push_back({"Around " + text, &map, &loaded, {corner, corner + size_m}});
        }
    }
    for (std::size_t first = 0; first < panels.size(); first += across) {
        const std::span<const Panel> row =
            std::span(panels).subspan(first, std::min(across, panels.size() - first));
        fit.ground = row.front().ground;
        drawings.push_back(row_of_plans({row.begin(), row.end()}, fit, proposal_color, ""));
    }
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
    Box2 box;
    std::vector<const LoadedScene*> sites;
    std::vector<ResultClass> key{{"guessed height", guess_fill}, {"open space", space_fill}};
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
    key.insert(key.end(), {{"fails", harm_red}, {"could fail with other heights", doubt_amber}});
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
                painter.fill(own, colors[i], 0.45);
                painter.outline(own, 0.4, colors[i]);
            }
        }
        for (const KeyPlace& place : places) {
            painter.marker(place.outline.empty() ? fit.ground.centre() : interior_point(place.outline),
                           std::to_string(place.number), place.is_harmed ? harm_red : doubt_amber);
        }
        painter.label_places();
        painter.label_heights(Phase::lasting);
        painter.finish();
        draw_foot(key, fit, loaded->scene, fit.size_mm.y * mm, canvas);
    };
    return {fit.size_mm + dvec2(0, foot_mm), paint,
            "The numbers are those of the tables. Heights are above each building's own ground, and ~ marks "
            "a guess."};
}

std::vector<DrawingBlock> map_drawings(std::span<const StudyRun> runs, Srgb proposal_color) {
    constexpr double half_mm = (report_width_mm - gap_mm) / 2;
    constexpr int smallest_legible_scale = 3000;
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
                                         is_pair || runs.size() > 1 ? 96 : 190);
            std::vector<Panel> panels{{run.option.empty() && is_pair ? "Proposed" : run.option, &map,
                                       run.loaded.get(), fit.ground}};
            if (is_pair) {
                panels.insert(panels.begin(),
                              {"Existing", &maps.at(index - 1), run.loaded.get(), fit.ground});
            }
            drawings.push_back(row_of_plans(panels, fit, proposal_color, map.title + "."));
            if (!map.labels.empty() && fit.scale > smallest_legible_scale && &run == &runs.back()) {
                add_details(map, *run.loaded, proposal_color, drawings);
            }
        }
    }
    return drawings;
}

DrawingBlock elevation_drawing(const Elevation& elevation) {
    const dvec2 least =
        1000.0 * elevation.wall.size() / dvec2(report_width_mm, tallest_drawing_mm - title_mm);
    const int scale = usual_scale(std::max({least.x, least.y, 400.0}));
    const double gain = 1000.0 / scale * mm;
    const auto paint = [&elevation, scale, gain](Canvas& canvas) {
        const Box2& wall = elevation.wall;
        const auto on_canvas = [&](const Box2& box) {
            const dvec2 corner(0.1 * mm, title_mm * mm);
            return Box2{corner + dvec2(box.min.x - wall.min.x, wall.max.y - box.max.y) * gain,
                        corner + dvec2(box.max.x - wall.min.x, wall.max.y - box.min.y) * gain};
        };
        canvas.write({fmt::format("{}, 1:{}", elevation.title, grouped(scale)), 2.7 * mm, true,
                      report_width_mm * mm, 1},
                     {0, 0}, ink);
        canvas.fill(on_canvas(wall), 0, {0xf3f1ec});
        canvas.stroke(ring_around(on_canvas(wall)), true, 0.15 * mm, soft_ink);
        for (const Elevation::Pane& pane : elevation.panes) {
            Box2 box = on_canvas(pane.box);
            const Canvas::Text number{pane.number, std::min(2 * mm, 0.55 * box.size().y), true};
            const dvec2 size = canvas.measure(number);
            // A long number widens its window a little.
            box.add(Box2{box.centre() - size / 2.0 - 2.0, box.centre() + size / 2.0 + 2.0});
            canvas.fill(box, 0, pane.color);
            canvas.write(number, box.centre() - size / 2.0,
                         luminance(pane.color.linear()) < 0.25F ? paper_white : ink);
        }
    };
    return {{report_width_mm, title_mm + elevation.wall.size().y * gain / mm + 0.2}, paint, ""};
}

DrawingBlock key_drawing(const std::vector<ResultClass>& classes) {
    return {{report_width_mm, 3.2},
            [=](Canvas& canvas) {
                draw_key(classes, {0.1 * mm, 0}, report_width_mm, canvas);
            },
            ""};
}

}  // namespace sunfield
