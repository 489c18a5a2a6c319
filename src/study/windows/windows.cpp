#include "study/windows/windows.h"

#include <set>

#include "core/text.h"
#include "site/building_names.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

/// Returns a point's value in the first of the columns that has one. Letter case, spaces and punctuation in
/// a column's name do not matter.
std::string value_in(const AttributeTable& table, std::size_t row,
                     std::initializer_list<std::string_view> columns) {
    for (const std::string_view wanted : columns) {
        for (const AttributeTable::Entry& entry : table.row(row)) {
            std::string name = lower(table.names()[entry.name]);
            std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
            if (name.starts_with(wanted) &&
                std::ranges::count(std::array{"", "id", "no", "name", "ref", "number"},
                                   name.substr(wanted.size())) > 0) {
                return std::string(trim(table.value(entry)));
            }
        }
    }
    return "";
}

/// Warns of dwellings on several floors, which may be flats that have the same name on each.
void warn_of_maisonettes(const Windows& all, Observer& observer) {
    std::map<std::size_t, std::set<std::string>> floors;
    for (const BuildingWindow& window : all.windows) {
        floors[all.rooms[window.room].parent].insert(lower(window.floor));
    }
    std::vector<std::string> names;
    for (const auto& [dwelling, own] : floors) {
        const WindowGroup& property = all.properties[all.dwellings[dwelling].parent];
        if (own.size() > 1) {
            names.push_back(property.name + ", " + all.dwellings[dwelling].name);
        }
    }
    if (!names.empty()) {
        observer.warning(
            fmt::format("the windows of {} lie on several floors, and are judged as one home: {}. Give flats "
                        "on different floors different names.",
                        counted(names.size(), "dwelling"), list_some(names, 8)));
    }
}

}  // namespace

void Windows::add(BuildingWindow window, const std::string& property, const std::string& dwelling,
                  const std::string& room) {
    // Returns the index of a group, and adds it to its parent if it is new.
    const auto find = [&](int level, std::vector<WindowGroup>& groups, const std::string& name,
                          WindowGroup* parent, std::size_t parent_index) {
        const auto [entry, is_new] = indices_.try_emplace({level, parent_index, lower(name)}, groups.size());
        if (is_new) {
            groups.push_back({name, {}, parent_index, window.building});
            if (parent != nullptr) {
                parent->members.push_back(entry->second);
            }
        }
        groups[entry->second].building =
            groups[entry->second].building ? groups[entry->second].building : window.building;
        return entry->second;
    };
    const std::size_t own_property = find(0, properties, property, nullptr, 0);
    const std::size_t own_dwelling = find(1, dwellings, dwelling, &properties[own_property], own_property);
    window.room = find(2, rooms, room, &dwellings[own_dwelling], own_dwelling);
    rooms[window.room].members.push_back(windows.size());
    windows.push_back(std::move(window));
}

Windows given_windows(const StudyContext& context, const TraceScene& casters, const Sensors& sensors) {
    constexpr float near_wall_m = 1.5F;
    const StudyInputs& study_inputs = context.loaded.site.study_inputs;
    const Subjects subjects(context);
    const std::vector<std::size_t> mains = main_features(context.loaded.site);
    const std::vector<std::string> names = distinct_point_names(study_inputs);
    std::vector<std::string> floating;
    Windows all;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const Sensor& sensor = sensors[i];
        const auto value = [&](std::initializer_list<std::string_view> columns) {
            return value_in(study_inputs.point_attributes, study_inputs.points[sensor.index].row, columns);
        };
        BuildingWindow window{.sensor = i,
                              .name = point_name(study_inputs, sensor.index),
                              .number = sensor.index + 1,
                              .floor = value({"floor", "storey", "level"})};
        const std::optional<TriangleHit> wall =
            casters.hit(sensor.is_on_proposal ? Scenario::after : Scenario::before, sensor.place,
                        -sensor.normal, near_wall_m);
        if (wall && wall->building != no_building) {
            window.building = mains[wall->building];
        } else {
            floating.push_back(names[sensor.index]);
        }
        std::string property = value({"property", "address"});
        if (property.empty()) {
            property =
                window.building ? subjects.building(*window.building).name : "Window " + names[sensor.index];
        }
        const std::string on_floor = window.floor.empty() ? "" : "floor " + window.floor;
        const std::string dwelling = value({"dwelling", "flat", "apartment", "unit"});
        // Rooms on two floors of one dwelling often have the same name.
        std::string room = value({"room"});
        if (room.empty()) {
            room = fmt::format("room of window {}", window.number);
        } else if (!on_floor.empty() && !dwelling.empty()) {
            room = fmt::format("{}, {}", room, on_floor);
        }
        all.add(std::move(window), property, dwelling.empty() ? on_floor : dwelling, room);
    }
    if (!floating.empty()) {
        context.observer.warning(
            fmt::format("there is no wall within {:g} m behind {}, measured in the open air: {}. Check that "
                        "z is metres above the ground; a survey's levels go in a column z_absolute.",
                        near_wall_m, counted(floating.size(), "window"), list_some(floating, 8)));
    }
    warn_of_maisonettes(all, context.observer);
    return all;
}

}  // namespace sunfield
