#pragma once

#include "study/heat/day_weather.h"
#include "study/result.h"

namespace sunfield {

/// Days in a row that are studied, after those that warm the site up. The latter have the first studied day's
/// sun.
struct HeatSpell {
    std::vector<HeatDay> warm_up;
    std::vector<HeatDay> days;
    /// The temperature below the ground's slab, which follows the air of the last weeks and not that of one
    /// hot day.
    float deep_ground_c = 0;
    bool has_island =
        false;  ///< Whether the station is taken as rural, so that the town's heat island is added.
};

/// The weather in one studied hour.
struct HeatHour {
    std::string start;  ///< In ISO 8601, with an offset.
    std::string end;
    double start_s = 0;
    Date date;
    int of_day = 0;       ///< From 0 to 23.
    std::string clock;    ///< The name of the clock, such as "UTC+2".
    WeatherStep weather;  ///< The means over the hour. Its sun is that of its middle.
    float global_w_m2 = 0;

    /// Returns the hour for a sentence, such as "15:00–16:00".
    [[nodiscard]] std::string span() const;
};

/// Returns the days of `study.dates`, or else the weather's hottest, and tells the report what was assumed
/// about them. Throws InputError, which names the gap, if a day lacks what a study needs.
[[nodiscard]] std::vector<HeatSpell> plan_spells(const StudyContext& context, ReportText& report);

[[nodiscard]] std::vector<HeatHour> hours_of(std::span<const HeatSpell> spells);

}  // namespace sunfield
