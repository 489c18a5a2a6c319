#include "study/groups.h"

#include <algorithm>

#include "import/fields.h"

namespace sunfield {

std::vector<std::string> building_names(const Commission& job) {
    const Site& site = job.model.site;
    std::vector<std::string> fields = id_fields(site, job.settings.style.id_field);
    fields.insert(fields.begin(), "name");
    fields.emplace_back("index");
    return ids_of(site, fields);
}

std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_building(const Site& site,
                                                                      const Sensors& sensors, bool by_whole) {
    std::vector<std::vector<std::uint32_t>> lists(site.buildings.size());
    for (std::uint32_t i = 0; i < sensors.size(); ++i) {
        if (const std::uint32_t building = sensors[i].building; building != no_building) {
            lists[by_whole ? site.buildings[building].whole : building].push_back(i);
        }
    }
    std::map<std::size_t, std::vector<std::uint32_t>> found;
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (!lists[i].empty()) {
            found.emplace_hint(found.end(), i, std::move(lists[i]));
        }
    }
    return found;
}

std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_space(const Site& site,
                                                                   const Findings& findings) {
    const Region& region = findings.region;
    const Sensors& sensors = findings.sensors;
    const auto plan_end =
        std::ranges::partition_point(sensors, [](const Sensor& one) { return one.surface <= Surface::roof; });
    std::map<std::size_t, std::vector<std::uint32_t>> found;
    for (std::size_t space = 0; space < site.survey.spaces.size(); ++space) {
        const Footprint& area = site.survey.spaces[space].area;
        const Box2 box = bounds(area).overlap(region.box());
        const glm::ivec2 low = (box.min - region.corner) / region.cell_m;
        const glm::ivec2 high =
            glm::min(glm::ivec2((box.max - region.corner) / region.cell_m), region.size - 1);
        for (int y = low.y; !box.empty() && y <= high.y; ++y) {
            const auto row = static_cast<std::uint32_t>(y * region.size.x);
            for (auto one =
                     std::ranges::lower_bound(sensors.begin(), plan_end, row + low.x, {}, &Sensor::index);
                 one != plan_end && one->index <= row + high.x; ++one) {
                if (one->surface == Surface::ground && contains(area, one->place)) {
                    found[space].push_back(one - sensors.begin());
                }
            }
        }
    }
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
