#include "import/buildings/roof_tags.h"

#include <algorithm>
#include <cmath>

#include "core/edges.h"
#include "core/text.h"
#include "import/buildings/height_text.h"
#include "import/vector/field_names.h"
#include "site/roof_plan.h"

namespace sunfield {
namespace {

using enum BuildingTag;

/// Returns the number in text such as "45", "22,5", "45°" or "45 deg".
std::optional<double> degrees_in(std::string_view text) {
    return parse_decimal(blanked(lower(text), {"°", "º", "degrees", "deg"}));
}

std::optional<double> bearing_named(std::string_view text) {
    static const std::vector<std::string_view> points =
        split("n nne ne ene e ese se sse s ssw sw wsw w wnw nw nnw", " ");
    std::string initials = letters_of(text);
    for (const std::string_view word : {"north", "east", "south", "west"}) {
        for (std::size_t at = 0; (at = initials.find(word)) != std::string::npos;) {
            initials.erase(at + 1, word.size() - 1);
        }
    }
    const auto point = std::ranges::find(points, initials);
    return point == points.end() ? degrees_in(text) : 22.5 * static_cast<double>(point - points.begin());
}

std::optional<double> stated_pitch_deg(const BuildingTags& tags) {
    const double angle_deg = degrees_in(tags[roof_angle]).value_or(0);
    return angle_deg > 0 && angle_deg < 89 ? std::optional(angle_deg) : std::nullopt;
}

/// Returns the width of the rectangle with the same area and perimeter. That is also the width of the wings
/// of a plan such as an L, a U or a ring, if they are all alike.
double wing_width_m(const Polygon& polygon) {
    const double perimeter_m = perimeter(polygon);
    return (perimeter_m - std::sqrt(std::max(0.0, perimeter_m * perimeter_m - 16 * area({polygon})))) / 4;
}

/// Returns the level distance from the eaves to the highest point.
double run_m(const Polygon& polygon, const Roof& roof) {
    if (polygon[0].size() > most_roof_corners) {
        return 0;
    }
    const TurnedBox box = ridge_box(polygon[0], roof);
    if (roof.shape == RoofShape::skillion) {
        return 2 * box.half.y;
    }
    if (!is_boxy(polygon, box)) {
        return wing_width_m(polygon) / 2;
    }
    return roof.shape == RoofShape::gabled ? box.half.y : std::min(box.half.x, box.half.y);
}

}  // namespace

std::optional<RoofShape> roof_shape_of(const BuildingTags& tags) {
    constexpr auto names = std::to_array<std::pair<RoofShape, std::string_view>>(
        {{RoofShape::flat, "flat"},
         {RoofShape::gabled, "gabled gable pitched saltbox gambrel round"},
         {RoofShape::hipped, "hipped hip halfhipped sidehipped mansard"},
         {RoofShape::pyramidal, "pyramidal pyramid cone conical spire"},
         {RoofShape::skillion, "skillion leanto shed monopitch"},
         {RoofShape::dome, "dome onion spherical"}});
    const auto* const found =
        std::ranges::find_if(names, [&](const auto& row) { return tags.is(roof_shape, row.second); });
    return found == names.end() ? std::nullopt : std::optional(found->first);
}

bool has_raised_roof(const BuildingTags& tags) {
    return tags.has(roof_height) || is_affirmative(tags[roof_levels]) ||
           roof_shape_of(tags).value_or(RoofShape::flat) != RoofShape::flat;
}

Roof roof_of(const BuildingTags& tags, const Settings& settings) {
    const auto metres = [&](BuildingTag tag, HeightUnit unit) {
        return parse_height(tags[tag], unit, settings.import.storey_height_m).value_or(Height()).metres;
    };
    const double stated_m = metres(roof_height, HeightUnit::metres);
    return {.shape = roof_shape_of(tags).value_or(RoofShape::flat),
            .ridge_across = tags.is(roof_orientation, "across"),
            .height_m = static_cast<float>(stated_m > 0 ? stated_m : metres(roof_levels, HeightUnit::levels)),
            .pitch_deg = static_cast<float>(stated_pitch_deg(tags).value_or(settings.roofs.pitch_deg)),
            .direction_deg = bearing_named(tags[roof_direction])};
}

double rise_by_pitch(const BuildingTags& tags, const Footprint& footprint, const Settings& settings,
                     double most_guessed_m) {
    if (roof_shape_of(tags).value_or(RoofShape::flat) == RoofShape::flat) {
        return 0;
    }
    const Roof roof = roof_of(tags, settings);
    const Polygon& largest =
        *std::ranges::max_element(footprint, {}, [](const Polygon& one) { return signed_area(one[0]); });
    const bool is_dome = roof.shape == RoofShape::dome;
    const double rise_m = run_m(largest, roof) * (is_dome ? 1 : std::tan(glm::radians(roof.pitch_deg)));
    return stated_pitch_deg(tags) && !is_dome ? rise_m : std::min(rise_m, most_guessed_m);
}

}  // namespace sunfield
