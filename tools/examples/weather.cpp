// An invented year: spells of cloud that are commoner in winter, over a clear sky. The wind is
// mostly from the south-west, and sometimes from the north-east. A still heat wave peaks on 21 July.
#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <numbers>

#include "core/output_file.h"
#include "core/random.h"
#include "examples/examples.h"
#include "sun/position.h"

namespace sunfield::examples {

void write_weather(const std::filesystem::path& path) {
    namespace chrono = std::chrono;
    constexpr chrono::sys_days new_year = chrono::year(2025) / 1 / 1;
    std::string text = fmt::format(
        "LOCATION,Example town (invented weather),-,-,Sunfield,000000,{},{},1,420\n"
        "DESIGN CONDITIONS,0\nTYPICAL/EXTREME PERIODS,0\nGROUND TEMPERATURES,0\n"
        "HOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0\nCOMMENTS 1,Not measured: for trying Sunfield only\nCOMMENTS 2,\n"
        "DATA PERIODS,1,1,Data,Wednesday,1/1,12/31\n",
        origin.lat, origin.lon);
    Random random(5);
    for (int hour = 0; hour < 8760; ++hour) {
        const chrono::year_month_day date(new_year + chrono::days(hour / 24));
        const double middle_s =
            chrono::duration<double>(new_year.time_since_epoch()).count() + 3600 * (hour - 0.5);
        const double up =
            std::max(std::sin(glm::radians(sun_position({middle_s}, origin).apparent_altitude_deg)), 0.0);
        const double summer = -std::cos(2 * std::numbers::pi * hour / 8760);
        const double heat_wave = std::exp(-std::pow((hour / 24.0 - 201.6) / 2.5, 2));
        const double clear =
            glm::smoothstep(-0.3, 0.3, billows({hour / 40.0, 0.5}, 3) - 0.1 + 0.12 * summer + heat_wave);
        const double direct = up > 0 ? clear * 1353 * std::pow(0.7, std::pow(up, -0.678)) : 0;
        const double diffuse = std::pow(up, 0.9) * glm::mix(290, 130, clear);
        const bool is_westerly = random.chance(0.72);
        const double from_deg = (is_westerly ? 240 : 50) + random.between(-50, 50) + random.between(-50, 50);
        const double wind_m_s = ((is_westerly ? 7.6 : 5.5) - 0.8 * summer) * (1 - 0.6 * heat_wave) *
                                std::sqrt(-std::log(random.between(1e-6, 1)));
        text += fmt::format(
            "2025,{},{},{},0,?,{:.1f},{:.1f},999,999999,9999,9999,9999,{:.0f},{:.0f},{:.0f},999999,999999,"
            "999999,9999,"
            "{:.0f},{:.1f},99,99,9999,99999,9,999999999,999,0.999,999,99,999,999,99\n",
            static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), hour % 24 + 1,
            8 + 9 * summer + 8 * up * clear +
                heat_wave * (5 + 4 * std::cos(glm::radians(15.0 * (hour % 24 - 16)))),
            5 + 8 * summer, direct * up + diffuse, direct, diffuse, std::fmod(from_deg + 360, 360), wind_m_s);
    }
    write_bytes(path, text);
}

}  // namespace sunfield::examples
