#include "study/sensors.h"

#include <tbb/parallel_for.h>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

std::optional<Sensor> top_of(const Casters& casters, const Region& region, glm::ivec2 cell, float top_z,
                             const Placing& placing) {
    const glm::dvec2 place = region.centre_of(cell);
    const glm::vec3 from(place, top_z);
    constexpr glm::vec3 down(0, 0, -1);
    const std::optional<FacetHit> hit =
        region.holds(place) ? casters.hit(World::after, from, down) : std::nullopt;
    const bool is_roof = hit && hit->building != no_building;
    if (!hit || !(is_roof ? placing.roofs : placing.ground) ||
        (is_roof && hit->normal.z < least_roof_normal_z)) {
        return std::nullopt;
    }
    const auto covers = [&](World world) {
        return casters.only_in(world).hit(from, down, hit->range_m + 0.01F).has_value();
    };
    if (placing.in_both_worlds && (covers(World::before) || covers(World::after))) {
        return std::nullopt;
    }
    const auto lift_m = static_cast<float>(is_roof ? standoff_m : placing.height_m);
    const auto cell_m2 = static_cast<float>(region.cell_m * region.cell_m);
    return Sensor{{place, top_z - hit->range_m + lift_m},
                  hit->normal,
                  is_roof ? cell_m2 / hit->normal.z : cell_m2,
                  hit->building,
                  static_cast<std::uint32_t>(cell.y * region.size.x + cell.x),
                  is_roof ? Surface::roof : Surface::ground};
}

}  // namespace

void choose_surfaces(std::string_view list, Placing& placing) {
    const std::string words = lower(trim(list));
    if (words == "auto") {
        return;
    }
    placing.ground = placing.roofs = placing.facades = false;
    for (const std::string_view word : split(words, ",;+")) {
        const bool is_all = word == "all";
        const bool is_ground = is_all || word == "ground";
        const bool is_roofs = is_all || word == "roofs" || word == "roof";
        const bool is_facades = is_all || word == "facades" || word == "facade" || word == "walls";
        if (!is_ground && !is_roofs && !is_facades) {
            refuse("study.surfaces names {}, but takes ground, roofs and facades.", in_quotes(word));
        }
        placing.ground = placing.ground || is_ground;
        placing.roofs = placing.roofs || is_roofs;
        placing.facades = placing.facades || is_facades;
    }
}

bool is_indoors(const Casters& casters, glm::vec3 point, const Placing& placing) {
    return casters.holder_of(World::after, point) ||
           (placing.in_both_worlds && casters.only_in(World::before).holder_of(point));
}

Sensors place_sensors(const Casters& casters, const Region& region, const Placing& placing, const Box2& box) {
    const Scene& scene = casters.scene();
    double top_z = std::max({scene.standing.max.z, scene.land.highest_m, 0.0});
    for (const Tile& tile : scene.replaced_tiles) {
        top_z = std::max(top_z, tile.bounds.max.z);
    }
    const glm::ivec2 low = glm::max(glm::ivec2((box.min - region.corner) / region.cell_m), 0);
    const glm::ivec2 size =
        glm::min(glm::ivec2((box.max - region.corner) / region.cell_m) + 1, region.size) - low;
    Sensors sensors(placing.ground || placing.roofs ? static_cast<std::size_t>(size.x) * size.y : 0,
                    Sensor{.area_m2 = 0});
    tbb::parallel_for(0, sensors.empty() ? 0 : size.y, [&](int y) {
        for (int x = 0; x < size.x; ++x) {
            if (const std::optional<Sensor> sensor =
                    top_of(casters, region, low + glm::ivec2(x, y), static_cast<float>(top_z + 1), placing)) {
                sensors[static_cast<std::size_t>(y) * size.x + x] = *sensor;
            }
        }
    });
    std::erase_if(sensors, [](const Sensor& sensor) { return sensor.area_m2 == 0; });
    if (placing.facades) {
        const Sensors walls = place_on_facades(casters, region, placing, box);
        sensors.insert(sensors.end(), walls.begin(), walls.end());
    }
    return sensors;
}

Sensors place_points(const Casters& casters, const Survey& survey, const Placing& placing,
                     Observer& observer) {
    Sensors sensors;
    std::vector<std::size_t> indoors;
    for (std::size_t i = 0; i < survey.points.size(); ++i) {
        const SurveyPoint& point = survey.points[i];
        const glm::vec3 normal = point.normal;
        glm::vec3 place(point.place, casters.ground_z(point.place) +
                                         std::max(point.height_m.value_or(placing.height_m), 0.01));
        // One that was drawn on a wall or a roof is as likely to have fallen just inside it.
        if (is_indoors(casters, place - 0.005F * normal, placing)) {
            place += 2 * standoff_m * normal;
        }
        if (is_indoors(casters, place, placing)) {
            indoors.push_back(i);
        } else {
            sensors.push_back({place, normal, 1, no_building, static_cast<std::uint32_t>(i), Surface::point});
        }
    }
    if (!indoors.empty()) {
        const std::string_view name =
            survey.point_attributes.find(survey.points[indoors.front()].row, "name");
        observer.warning(fmt::format(
            "{} inside a building, and left without a value. The first is number {} of the points{}.",
            counted(indoors.size(), "point"), indoors.front() + 1,
            name.empty() ? "" : ", " + in_quotes(name)));
    }
    return sensors;
}

}  // namespace sunfield
