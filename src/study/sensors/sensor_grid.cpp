#include "study/sensors/sensor_grid.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "core/text.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

/// Rounds up to 1, 1.5, 2, 3 or 5 times a power of ten.
double round_up(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1.0, 1.5, 2.0, 3.0, 5.0}) {
        if (factor * power >= value * (1 - 1e-9)) {
            return factor * power;
        }
    }
    return 10 * power;
}

}  // namespace

Footprint Scope::measured_ground() const {
    if (!ground.empty()) {
        return ground;
    }
    return outline.empty() ? Footprint{{ring_around(box)}} : outline;
}

WallCell Region::wall_cell(glm::dvec3 on_wall, glm::dvec3 normal) const {
    const int side = side_of(normal);
    const glm::dvec2 place = glm::dvec2(on_wall) - corner;
    return {side, glm::floor(glm::dvec2(place[1 - side / 2], on_wall.z) / cell_m),
            static_cast<float>(place[side / 2])};
}

Footprint area_of(const Circle& circle, LatLon origin) {
    Footprint centre{{{{circle.centre.lon, circle.centre.lat}}}};
    Projection(origin).to_metres(centre);
    Ring ring;
    for (int bearing = 360; bearing > 0; bearing -= 5) {
        ring.push_back(centre[0][0][0] + glm::dvec2(direction_at(bearing, 0)) * circle.radius_m);
    }
    return {{ring}};
}

std::vector<double> parse_area(std::string_view text) {
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ",")) {
        numbers.push_back(parse_number(piece).value_or(1e9));
    }
    const bool is_box = numbers.size() == 4 && numbers[0] < numbers[2] && numbers[1] < numbers[3];
    const bool is_circle =
        numbers.size() == 3 && std::abs(numbers[0]) <= 90 && std::abs(numbers[1]) <= 180 && numbers[2] > 0;
    if ((!is_box && !is_circle) ||
        std::ranges::any_of(numbers, [](double number) { return std::abs(number) > 5e5; })) {
        refuse(
            "study.area is {}, but must be WEST,SOUTH,EAST,NORTH in metres from the origin, or "
            "LAT,LON,METRES. For polygons, write area=FILE.",
            in_quotes(text));
    }
    return numbers;
}

Footprint named_area(const Site& site, const StudySettings& settings) {
    if (settings.area.empty()) {
        return site.study_inputs.area;
    }
    const std::vector<double> numbers = parse_area(settings.area);
    if (numbers.size() == 4) {
        return {{ring_around({{numbers[0], numbers[1]}, {numbers[2], numbers[3]}})}};
    }
    Footprint area = area_of({{numbers[0], numbers[1]}, numbers[2]}, site.origin);
    if (!(glm::length(bounds(area).centre()) < 2e5)) {
        refuse("study.area lies far from the site, which is at {:.4f},{:.4f}. Latitude comes first.",
               site.origin.lat, site.origin.lon);
    }
    return area;
}

Region cut_region(Scope scope, double surface_m2, std::optional<double> cell_m, const Budget& budget) {
    const double cell = cell_m.value_or(round_up(
        std::max(std::sqrt(surface_m2 / std::min(budget.usual, budget.most)), budget.least_usual_m)));
    if (const double count = std::round(surface_m2 / (cell * cell)); cell_m && count > budget.most) {
        refuse(
            "a grid of {:g} m over {} m² of surface has {} sensors, and this study can take {}. Use --grid "
            "{:g}, or choose a smaller --area.",
            cell, grouped(std::llround(surface_m2)), grouped(static_cast<std::size_t>(count)),
            grouped(static_cast<std::size_t>(budget.most)),
            round_up(1.02 * cell * std::sqrt(count / budget.most)));
    }
    const glm::dvec2 first = glm::floor(scope.box.min / cell + 1e-9);
    const glm::dvec2 size = glm::max(glm::ceil(scope.box.max / cell - 1e-9) - first, 1.0);
    return {first * cell, cell, size, std::move(scope)};
}

}  // namespace sunfield
