#pragma once

#include "study/result.h"

namespace sunfield {

/// One window, which is measured by one sensor.
struct BuildingWindow {
    std::size_t sensor = 0;
    std::string name{};
    std::size_t number = 0;  ///< Its number in the schedule and in its facade's elevation, from 1.
    std::string floor{};
    std::optional<std::size_t> building{};  ///< The main feature of the building whose wall it is in.
    std::size_t room = 0;                   ///< Its index in `Windows::rooms`.
    double width_m = 1.2;
};

/// A room, a dwelling or a property.
struct WindowGroup {
    std::string name;
    std::vector<std::size_t> members{};  ///< The indices of its windows, rooms or dwellings.
    std::size_t parent = 0;              ///< The index of a room's dwelling, or of a dwelling's property.
    std::optional<std::size_t> building{};
};

/// The windows of a study, and the rooms, dwellings and properties that they belong to.
class Windows {
public:
    bool are_assumed = false;
    std::vector<BuildingWindow> windows;
    std::vector<WindowGroup> rooms;
    std::vector<WindowGroup> dwellings;
    std::vector<WindowGroup> properties;

    /// Adds a window, and its room, dwelling and property if there is none of that name yet.
    void add(BuildingWindow window, const std::string& property, const std::string& dwelling,
             const std::string& room);

    [[nodiscard]] const WindowGroup& dwelling_of(const BuildingWindow& window) const {
        return dwellings[rooms[window.room].parent];
    }
    [[nodiscard]] std::size_t property_of(const BuildingWindow& window) const {
        return dwelling_of(window).parent;
    }

private:
    /// The index of each group, by its level, its parent and its name.
    std::map<std::tuple<int, std::size_t, std::string>, std::size_t> indices_;
};

/// Makes a window of each of the user's points, from its columns `property`, `floor`, `dwelling` and `room`
/// or their usual synonyms. Without a dwelling, each floor of a property is one; without a room, each window.
[[nodiscard]] Windows given_windows(const StudyContext& context, const TraceScene& casters,
                                    const Sensors& sensors);

}  // namespace sunfield
