#include "export/report/elevation_drawings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "geo/polygon_areas.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double gap_mm = 4;

/// An elevation, with the scale and the room on the paper that it gets.
struct PlacedElevation {
    static constexpr double titles_mm = 7;

    const Elevation* elevation;
    std::string heading;
    double floors_mm = 4;  ///< The room for the names of the floors, on the left.
    int scale = 400;
    double left_mm = 0;

    [[nodiscard]] dvec2 size_mm() const {
        constexpr double narrowest_mm = 42;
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
        canvas.write({heading, 2.5 * mm, true, room, 1}, {left_mm * mm, 0}, ink);
        canvas.write({fmt::format("{}, 1:{}", elevation->title, grouped(scale)), 2.3 * mm, false, room, 1},
                     {left_mm * mm, 3.1 * mm}, soft_ink);
        Footprint pieces;
        std::ranges::transform(elevation->walls, std::back_inserter(pieces),
                               [&](const Box2& wall) { return Polygon{ring_around(on_canvas(wall))}; });
        for (const Polygon& wall : united(pieces)) {
            canvas.fill(wall.front(), {0xf6f4ef});
            canvas.stroke(wall.front(), true, 0.15 * mm, soft_ink);
        }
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

PlacedElevation fit_to_page(const Elevation& elevation, const PlaceNumbers& numbers) {
    const auto number = numbers.find(elevation.property);
    PlacedElevation placed{&elevation, (number == numbers.end() ? "" : fmt::format("[{}] ", number->second)) +
                                           elevation.property + (elevation.is_proposed ? " (proposed)" : "")};
    for (const Elevation::Pane& pane : elevation.panes) {
        placed.floors_mm =
            std::clamp(1.3 * static_cast<double>(pane.floor.size()) + 1, placed.floors_mm, 20.0);
    }
    const dvec2 least =
        1000.0 * elevation.box.size() /
        dvec2(report_width_mm - placed.floors_mm - 0.5, tallest_drawing_mm - PlacedElevation::titles_mm);
    placed.scale = usual_scale(std::max({least.x, least.y, 400.0}));
    return placed;
}

}  // namespace

std::vector<DrawingBlock> elevation_drawings(std::span<const Elevation> elevations,
                                             const PlaceNumbers& numbers) {
    std::vector<std::vector<PlacedElevation>> rows;
    for (const Elevation& elevation : elevations) {
        PlacedElevation placed = fit_to_page(elevation, numbers);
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

}  // namespace sunfield
