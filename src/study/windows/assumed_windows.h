#pragma once

#include "study/windows/windows.h"

namespace sunfield {

/// Windows on every floor and in every bay of the walls in a region, for buildings whose real ones are not
/// known. Each is a room, and neighbouring ones on a floor make a flat.
class AssumedWindows {
public:
    /// Places the windows on the buildings that last and on the proposal, and returns a sensor for each.
    /// `height_m` is that of a sensor above its floor. Throws InputError if there would be too many.
    [[nodiscard]] Sensors place(const StudyContext& context, const TraceScene& casters, const Region& region,
                                double height_m);

    /// Returns the windows of those of the sensors that came from `place`, with their names and groups.
    [[nodiscard]] Windows windows(const StudyContext& context, const Sensors& sensors) const;

    /// What is known of one window besides its sensor.
    struct Slot {
        Sensor sensor;
        std::uint32_t number =
            0;  ///< It counts every bay of the building, so it is the same under every rule.
        int floor = 0;
        int flat = 0;  ///< The number of its flat on its floor, from 1, or 0 in a house.
        float bay_m = 0;
    };

private:
    std::vector<Slot> slots_;
};

}  // namespace sunfield
