#include "study/windows/assumed_windows.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/fail.h"
#include "core/text.h"
#include "site/building_names.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

using Slot = AssumedWindows::Slot;

constexpr double most_windows = 2e6;

/// The middle of one bay of a wall, in plan.
struct Bay {
    glm::dvec2 place;
    glm::dvec2 outward;
    double width_m;
    double facade_m;  ///< The length of the facade that it is a part of.
};

/// Divides a chain of edges into bays of about `bay_m`.
void add_bays(const Ring& chain, double bay_m, std::vector<Bay>& bays) {
    double length_m = 0;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        length_m += glm::distance(chain[i - 1], chain[i]);
    }
    const int count = static_cast<int>(length_m / bay_m + 0.35);
    double passed_m = 0;
    std::size_t edge = 1;
    for (int bay = 0; bay < count; ++bay) {
        const double along_m = (bay + 0.5) * length_m / count;
        for (; edge + 1 < chain.size() && passed_m + glm::distance(chain[edge - 1], chain[edge]) < along_m;
             ++edge) {
            passed_m += glm::distance(chain[edge - 1], chain[edge]);
        }
        const glm::dvec2 along = glm::normalize(chain[edge] - chain[edge - 1]);
        bays.push_back({chain[edge - 1] + along * (along_m - passed_m),
                        {along.y, -along.x},
                        length_m / count,
                        length_m});
    }
}

/// Returns the bays of a polygon's walls. Edges that turn by little, as those of a curve do, make one facade.
std::vector<Bay> bays_of(const Polygon& polygon, double bay_m) {
    constexpr double same_facade = 0.9;  // This is the cosine of 26 degrees.
    std::vector<Bay> bays;
    for (const Ring& ring : polygon) {
        Ring chain{ring.front()};
        for (std::size_t i = 1; i <= ring.size(); ++i) {
            const glm::dvec2 next = ring[i % ring.size()];
            if (chain.size() > 1 && glm::dot(glm::normalize(chain[1] - chain[0]),
                                             glm::normalize(next - chain.back())) < same_facade) {
                add_bays(chain, bay_m, bays);
                chain = {chain.back()};
            }
            chain.push_back(next);
        }
        add_bays(chain, bay_m, bays);
    }
    return bays;
}

bool may_have_windows(const Building& building) {
    return building.phase != Phase::replaced && !building.is_canopy &&
           building.appearance.material != WallMaterial::blank;
}

/// Places the windows of whole buildings.
struct Placer {
    const StudyContext& context;
    const TraceScene& casters;
    const Region& region;
    double height_m;

    /// Returns the sensor of a window, or nothing where there is no open wall: on a party wall, in a slot
    /// under 2 m wide, on a sloping roof or under the ground.
    [[nodiscard]] std::optional<Sensor> sensor_at(std::size_t feature, const Bay& bay, double z) const {
        const std::vector<Building>& buildings = context.loaded.site.buildings;
        const Building& building = buildings[feature];
        const bool is_proposed = building.phase == Phase::proposed;
        const Scenario scenario = is_proposed ? Scenario::after : Scenario::before;
        // A model's wall may lie well inside the outline of its roof.
        constexpr float clearance_m = 0.6F;
        constexpr float least_outlook_m = 2;
        const float depth_m = building.shell ? 3 : 0.1F;
        const glm::vec3 outward(bay.outward, 0);
        const glm::vec3 outside = glm::vec3(bay.place, z) + clearance_m * outward;
        if (!region.holds(outside) || z < casters.ground_z(outside) + 0.5 ||
            casters.holder_of(scenario, outside) ||
            casters.hit(scenario, outside, outward, least_outlook_m - clearance_m)) {
            return std::nullopt;
        }
        const std::optional<TriangleHit> hit =
            casters.hit(scenario, outside, -outward, clearance_m + depth_m);
        if (!hit || hit->building == no_building || buildings[hit->building].group_id != building.group_id ||
            std::abs(hit->normal.z) > least_roof_normal_z ||
            (!building.shell && hit->range_m < clearance_m - 0.1F)) {
            return std::nullopt;
        }
        const glm::vec3 place = outside - hit->range_m * outward + standoff_m * hit->normal;
        return Sensor{.place = place,
                      .normal = hit->normal,
                      .building = static_cast<std::uint32_t>(feature),
                      .surface = Surface::facade,
                      .is_built_over = !is_proposed && casters.only_in(Scenario::after).holder_of(place),
                      .is_window = true,
                      .is_on_proposal = is_proposed};
    }

    /// Returns the windows of one floor of one whole building, with their bays.
    [[nodiscard]] std::vector<std::pair<Slot, Bay>> floor_of(std::span<const std::size_t> features, int floor,
                                                             double storey_m, std::uint32_t& number) const {
        std::vector<std::pair<Slot, Bay>> found;
        const double up_m = floor * storey_m + std::min(height_m, 0.8 * storey_m);
        for (const std::size_t feature : features) {
            const Building& building = context.loaded.site.buildings[feature];
            for (std::size_t polygon = 0; polygon < building.footprint.size(); ++polygon) {
                const GroundContact contact = building.contact(polygon);
                if ((floor + 0.75) * storey_m > contact.top_m ||
                    (floor + 0.25) * storey_m < building.base_m) {
                    continue;
                }
                for (const Bay& bay : bays_of(building.footprint[polygon], context.settings.windows.bay_m)) {
                    ++number;
                    if (std::optional<Sensor> sensor =
                            sensor_at(feature, bay, contact.ground_m - contact.drop_m + up_m)) {
                        sensor->area_m2 = static_cast<float>(bay.width_m * storey_m);
                        found.emplace_back(Slot{*sensor, number, floor, 0, static_cast<float>(bay.width_m)},
                                           bay);
                    }
                }
            }
        }
        return found;
    }

    /// Divides a floor into flats. Each starts on the longest facade that is left, and goes through the
    /// building to any wall that is near enough behind.
    void divide_into_flats(std::vector<std::pair<Slot, Bay>>& floor) const {
        constexpr double deepest_flat_m = 16;
        std::vector<std::size_t> order(floor.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(),
                                 [&](std::size_t i) { return std::round(floor[i].second.facade_m); });
        int flats = 0;
        for (const std::size_t first : order) {
            if (floor[first].first.flat != 0) {
                continue;
            }
            const Bay& start = floor[first].second;
            // The flats along a facade are made equally wide, so that none is a leftover at its end.
            const double width_m =
                start.facade_m /
                std::max(1.0, std::round(start.facade_m / context.settings.windows.dwelling_width_m));
            ++flats;
            for (auto& [slot, bay] : floor) {
                const double along_m = cross(start.outward, bay.place - start.place) + start.width_m / 2;
                const double behind_m = glm::dot(start.outward, start.place - bay.place);
                if (slot.flat == 0 && along_m > -0.3 && along_m < width_m + 0.3 && behind_m > -1 &&
                    behind_m < deepest_flat_m) {
                    slot.flat = flats;
                }
            }
        }
    }

    [[nodiscard]] std::vector<Slot> windows_of(std::span<const std::size_t> features) const {
        constexpr double largest_house_m2 = 150;
        constexpr int most_house_floors = 3;
        const std::vector<Building>& buildings = context.loaded.site.buildings;
        const Building& tallest =
            buildings[std::ranges::max(features, {}, [&](std::size_t i) { return buildings[i].top_m; })];
        const int stated = tallest.appearance.storeys;
        const double storey_m = stated > 0 && !tallest.height_is_storeys
                                    ? std::clamp((tallest.top_m - tallest.roof.height_m) / stated, 2.4, 7.0)
                                    : context.settings.import.storey_height_m;
        double top_m = tallest.top_m;
        std::ranges::for_each(tallest.contacts,
                              [&](const GroundContact& contact) { top_m = std::max(top_m, contact.top_m); });
        const int floors = static_cast<int>(top_m / storey_m + 0.25);
        const bool is_house = floors <= most_house_floors && features.size() == 1 &&
                              area(tallest.footprint) <= largest_house_m2;
        std::vector<Slot> slots;
        std::uint32_t number = 0;
        for (int floor = 0; floor < floors; ++floor) {
            std::vector<std::pair<Slot, Bay>> found = floor_of(features, floor, storey_m, number);
            if (!is_house) {
                divide_into_flats(found);
            }
            std::ranges::transform(found, std::back_inserter(slots), &std::pair<Slot, Bay>::first);
        }
        return slots;
    }
};

}  // namespace

Sensors AssumedWindows::place(const StudyContext& context, const TraceScene& casters, const Region& region,
                              double height_m) {
    const Site& site = context.loaded.site;
    if (const double expected = facade_area_m2(context.loaded.scene, region.scope, 1e9) /
                                (context.settings.windows.bay_m * context.settings.import.storey_height_m);
        expected > most_windows) {
        refuse(
            "these walls would have about {} assumed windows, and there may be {}. Choose a smaller --area, "
            "or a wider windows.bay.",
            grouped(std::lround(expected)), grouped(std::lround(most_windows)));
    }
    std::map<std::size_t, std::vector<std::size_t>> by_group;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        const Building& building = site.buildings[i];
        if (may_have_windows(building) && region.scope.has_building(i) &&
            !bounds(building.footprint).overlap(region.box()).empty()) {
            by_group[building.group_id].push_back(i);
        }
    }
    const std::vector<std::pair<std::size_t, std::vector<std::size_t>>> groups(by_group.begin(),
                                                                               by_group.end());
    std::vector<std::vector<Slot>> found(groups.size());
    const Placer placer{context, casters, region, height_m};
    tbb::parallel_for(std::size_t{0}, groups.size(),
                      [&](std::size_t i) { found[i] = placer.windows_of(groups[i].second); });
    Sensors sensors;
    slots_.clear();
    for (const std::vector<Slot>& some : found) {
        for (const Slot& slot : some) {
            sensors.emplace_back(slot.sensor).index = slots_.size();
            slots_.push_back(slot);
        }
    }
    return sensors;
}

Windows AssumedWindows::windows(const StudyContext& context, const Sensors& sensors) const {
    std::map<std::uint64_t, std::size_t> sensor_of_slot;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        if (sensors[i].is_window) {
            sensor_of_slot.emplace(sensors[i].index, i);
        }
    }
    const Subjects subjects(context);
    const std::vector<std::size_t> mains = main_features(context.loaded.site);
    Windows all;
    all.are_assumed = true;
    for (const auto& [index, sensor] : sensor_of_slot) {
        const Slot& slot = slots_.at(index);
        const std::size_t building = mains[slot.sensor.building];
        const std::string property = subjects.building(building).name;
        all.add({sensor, fmt::format("{}, W{}", property, slot.number), slot.number,
                 std::to_string(slot.floor), building, 0, 0.62 * slot.bay_m},
                property, slot.flat == 0 ? "house" : fmt::format("flat {}.{}", slot.floor, slot.flat),
                fmt::format("R{}", slot.number));
    }
    return all;
}

}  // namespace sunfield
