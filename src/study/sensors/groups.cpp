#include "study/sensors/groups.h"

#include <algorithm>

#include "site/building_names.h"

namespace sunfield {

SensorGroups sensors_by_building(const Site& site, const StudyResult& result, bool by_group) {
    const std::vector<std::size_t> mains = by_group ? main_features(site) : std::vector<std::size_t>();
    const SensorOptions& sensor_options = result.sensor_options;
    const Region& region = result.region;
    std::vector<std::vector<std::uint32_t>> lists(site.buildings.size());
    for (std::uint32_t i = 0; i < result.sensors.size(); ++i) {
        if (const std::uint32_t building = result.sensors[i].building; building != no_building) {
            lists[building].push_back(i);
        }
    }
    SensorGroups groups;
    for (std::size_t i = 0;
         i < lists.size() && !result.is_of_points && (sensor_options.roofs || sensor_options.facades); ++i) {
        const Building& building = site.buildings[i];
        const bool is_studied = !building.footprint.empty() && region.scope.has_building(i) &&
                                !(sensor_options.in_both_scenarios && building.phase == Phase::proposed);
        if (!lists[i].empty() || (is_studied && region.holds(interior_point(building.footprint)))) {
            std::vector<std::uint32_t>& group = groups[by_group ? mains[i] : i];
            group.insert(group.end(), lists[i].begin(), lists[i].end());
        }
    }
    return groups;
}

SensorGroups sensors_by_space(const Site& site, const StudyResult& result) {
    const Region& region = result.region;
    const Sensors& sensors = result.sensors;
    const auto plan_end =
        std::ranges::partition_point(sensors, [](const Sensor& one) { return one.surface <= Surface::roof; });
    SensorGroups groups;
    for (std::size_t space = 0;
         space < site.study_inputs.spaces.size() && !result.is_of_points && result.sensor_options.ground;
         ++space) {
        const Footprint& shape = site.study_inputs.spaces[space].area;
        const Box2 box = bounds(shape).overlap(region.box());
        if (box.empty() || !region.scope.has_space(space)) {
            continue;
        }
        std::vector<std::uint32_t> found;
        const glm::ivec2 low = region.cell_at(box.min);
        const glm::ivec2 high = region.cell_at(box.max);
        for (int y = low.y; y <= high.y; ++y) {
            for (auto one = std::ranges::lower_bound(sensors.begin(), plan_end, region.index_of({low.x, y}),
                                                     {}, &Sensor::index);
                 one != plan_end && one->index <= region.index_of({high.x, y}); ++one) {
                if (one->surface == Surface::ground && contains(shape, one->place)) {
                    found.push_back(one - sensors.begin());
                }
            }
        }
        if (!found.empty() || region.holds(interior_point(shape))) {
            groups.emplace(space, std::move(found));
        }
    }
    return groups;
}

std::vector<std::uint32_t> those_on(Surface surface, const Sensors& sensors,
                                    std::span<const std::uint32_t> some) {
    std::vector<std::uint32_t> found;
    std::ranges::copy_if(some, std::back_inserter(found),
                         [&](std::uint32_t i) { return sensors[i].surface == surface; });
    return found;
}

double area_of(const Sensors& sensors, std::span<const std::uint32_t> some) {
    double sum = 0;
    for (const std::uint32_t i : some) {
        sum += sensors[i].area_m2;
    }
    return sum;
}

double mean_over(const Sensors& sensors, std::span<const std::uint32_t> some,
                 const std::function<double(std::size_t)>& value) {
    double sum = 0;
    for (const std::uint32_t i : some) {
        sum += sensors[i].area_m2 * value(i);
    }
    return sum / area_of(sensors, some);
}

}  // namespace sunfield
