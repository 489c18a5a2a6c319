#include "study/heat_trial.h"

#include <fmt/format.h>

namespace sunfield::test {

std::string weather_text(const std::string& columns, const std::function<std::string(int)>& cells) {
    std::string text = "start,end," + columns + "\n";
    for (int hour = 0; hour < 24; ++hour) {
        text += fmt::format("2026-06-21T{:02}:00+01:00,2026-06-21T{:02}:00+01:00,{}\n", hour, hour + 1,
                            cells(hour));
    }
    return text;
}

std::string hot_day() {
    return weather_text("air_c,rh_pct,wind_m_s,wind_from_deg,ghi_w_m2", [](int hour) {
        const double sine = std::max(0.342 + 0.468 * std::cos(glm::radians(15 * (hour - 11.3))), 0.0);
        return fmt::format("{:.1f},45,2,270,{:.0f}", 26 + 6 * std::cos(glm::radians(15.0 * (hour - 15))),
                           1000 * std::pow(sine, 1.15));
    });
}

float reading(const StudyResult& result, std::string_view name, std::size_t hour, std::size_t point) {
    return result.table(SubjectKind::reading).column(name).numbers.at(24 * point + hour);
}

StudyResult heat_under(const std::string& weather, Trial& trial) {
    const std::filesystem::path path = trial.scratch / "weather.csv";
    const bool is_new = !std::filesystem::exists(path);
    trial.scratch.write("weather.csv", weather);
    return study_heat((is_new ? trial.add("weather", path) : trial).context());
}

}  // namespace sunfield::test
