#pragma once

#include <memory>
#include <string>
#include <vector>

#include "site/weather.h"

namespace sunfield {

/// Gathers the rows of a weather file into the hours of a year, and fills in what they lack.
class HourlyYear {
public:
    static constexpr std::size_t leap_hours = 8784;
    static constexpr std::size_t first_leap_hour = std::size_t{24} * 59;

    HourlyYear();
    HourlyYear(const HourlyYear&) = delete;
    HourlyYear& operator=(const HourlyYear&) = delete;
    ~HourlyYear();

    /// Adds a row to the mean of an hour of a leap year. A value out of its range counts as missing.
    void add(std::size_t hour, const WeatherReading& reading, double weight);

    /// Returns `station` with its hours. It has a leap day only if that had any row. Missing hours are filled
    /// from the nearest day, and a missing component of radiation is derived from the other two. Both add to
    /// `warnings`. Throws InputError for a year that cannot be used.
    [[nodiscard]] Weather finish(Weather station, std::vector<std::string>& warnings);

private:
    class Hours;
    std::unique_ptr<Hours> hours_;
};

}  // namespace sunfield
