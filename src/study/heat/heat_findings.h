#pragma once

#include "study/heat/heat_spells.h"
#include "study/heat/site_materials.h"
#include "study/heat/utci.h"

namespace sunfield {

namespace units {
inline constexpr Unit celsius{"degC", "°C"};
inline constexpr Unit kelvin{"K", "K"};
inline constexpr Unit watts_a_square_metre{"W/m2", "W/m²"};
inline constexpr Unit daily_energy{"kWh/m2", "kWh/m² a day"};
}  // namespace units

/// The temperatures that a heat study keeps apart.
enum class Temperature : std::uint8_t { surface, air, radiant, felt };

/// What one of those is called.
struct TemperatureWords {
    Temperature kind;
    const char* name;  ///< The stem of its columns' names.
    const char* label;
    const char* brief;  ///< Its label in a narrow column.
};

inline constexpr auto temperatures =
    std::to_array<TemperatureWords>({{Temperature::surface, "surface", "Surface temperature", "Ground"},
                                     {Temperature::air, "air", "Air temperature", "Air"},
                                     {Temperature::radiant, "tmrt", "Mean radiant temperature", "Radiant"},
                                     {Temperature::felt, "utci", "Felt temperature, UTCI", "Felt"}});

/// A value for each hour and sensor. It is NaN at a sensor that has none.
using HourlyValues = std::vector<std::vector<float>>;

using SensorList = std::vector<std::uint32_t>;

/// What a heat study has found at its sensors.
struct HeatFindings {
    ThermalMaterials materials;
    std::vector<HeatHour> hours{};
    Sensors sensors{};
    std::array<HourlyValues, temperatures.size()> values{};
    std::vector<Makeup> makeups{};
    std::vector<float> sunlight_kwh_m2{};  ///< What arrives at each sensor's surface in a mean day.
    std::vector<float> wind_ratios{};      ///< The wind at each sensor's person, over the station's.
    /// What turns such a ratio into the wind at 10 m that the UTCI takes, or nothing if that takes the
    /// station's.
    std::optional<float> to_ten_metres{};

    SensorList people{};                   ///< The sensors where a person can stand.
    std::array<SensorList, 3> elements{};  ///< The sensors on each Element, without water.
    std::size_t main_hour = 0;             ///< The hour in which the existing site feels hottest.
    std::vector<std::size_t> daytime{};    ///< The hours in the study's window.
    std::string daytime_text{};
    float bearable_c = 32;
    bool has_island = false;

    std::vector<float>
        sensible_w_m2{};  ///< For each hour, the heat that the air gains from each square metre of the plan.
    std::vector<double> given_w{};  ///< For each hour, the heat in the solved flow, if there is one.
    std::vector<double> carried_out_w{};

    [[nodiscard]] const HourlyValues& of(Temperature kind) const {
        return values.at(static_cast<std::size_t>(kind));
    }
    [[nodiscard]] HourlyValues& of(Temperature kind) { return values.at(static_cast<std::size_t>(kind)); }
    [[nodiscard]] const SensorList& on(Element element) const {
        return elements.at(static_cast<std::size_t>(element));
    }

    /// Returns the last hour of the main hour's day.
    [[nodiscard]] std::size_t night_hour() const { return main_hour / 24 * 24 + 23; }
    [[nodiscard]] float days() const { return static_cast<float>(hours.size()) / 24; }

    [[nodiscard]] float wind_for_utci(std::size_t hour, std::size_t sensor) const {
        return hours[hour].weather.wind_m_s * (to_ten_metres ? *to_ten_metres * wind_ratios[sensor] : 1);
    }

    /// Returns an hour for a heading or a sentence, with its date if there are several days.
    [[nodiscard]] std::string when(std::size_t hour) const;

    /// Returns the mean of the values that are not NaN, weighted by area, or NaN if there are none.
    [[nodiscard]] float mean(std::span<const float> at_sensors, std::span<const std::uint32_t> some) const;
    [[nodiscard]] float mean(Temperature kind, std::size_t hour, std::span<const std::uint32_t> some) const {
        return mean(of(kind)[hour], some);
    }

    /// Returns the percentage of the area with a value whose value `holds` accepts.
    [[nodiscard]] float percent(std::span<const float> at_sensors, std::span<const std::uint32_t> some,
                                const std::function<bool(float)>& holds) const;

    /// Returns, for each person, the hours of a mean day that are in the classes of stress from `least` to
    /// `most`.
    [[nodiscard]] std::vector<float> hours_in(Stress least, Stress most) const;

    /// Returns, for each person, the percentage of some hours that are bearable.
    [[nodiscard]] std::vector<float> bearable_pct(std::span<const std::size_t> some_hours) const;
};

/// The findings for a design option, beside those for the existing site.
class HeatComparison {
public:
    /// Both findings must outlive this object.
    HeatComparison(const HeatFindings& existing, const HeatFindings& option);

    /// Returns the existing site's values at the option's sensors, with NaN where it has none.
    [[nodiscard]] std::vector<float> before(std::span<const float> existing_values) const;

    /// Returns how much warmer each of the option's sensors is in an hour.
    [[nodiscard]] std::vector<float> change(Temperature kind, std::size_t hour) const;

    /// Returns the sensors whose material the option changes.
    [[nodiscard]] SensorList recovered() const;

    const HeatFindings& existing;
    const HeatFindings& option;

private:
    std::vector<std::optional<std::uint32_t>> twins_;
};

}  // namespace sunfield
