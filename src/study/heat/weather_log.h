#pragma once

#include "study/context.h"
#include "study/sunlight/days.h"

namespace sunfield {

/// A day of the site's calendar, counted from 1970-01-01.
using DayNumber = int;

[[nodiscard]] DayNumber number_of(Date date);
[[nodiscard]] Date date_numbered(DayNumber day);

/// The weather of a site on the site's own clock, whether it comes from a typical year or from a table.
class WeatherLog {
public:
    /// The context's site must outlive this object. Throws InputError if the site has no weather, or if its
    /// times have no zone.
    WeatherLog(const StudyContext& context, LatLon place);

    [[nodiscard]] const std::string& file() const { return file_; }

    /// Says for a report where the weather came from, and how its times were read.
    [[nodiscard]] const std::string& description() const { return description_; }
    [[nodiscard]] bool is_of_instants() const { return table_ != nullptr && table_->is_of_instants; }

    /// Returns the seconds by which the site's clock is ahead of UTC on a day.
    [[nodiscard]] int utc_offset_s(DayNumber day) const;

    /// Returns the records that overlap a span of time, in order.
    [[nodiscard]] std::vector<WeatherRecord> records_in(double from_s, double to_s) const;

    /// Returns the first day that has records, and the last. A typical year is laid over the year of
    /// `sun.time`.
    [[nodiscard]] std::pair<DayNumber, DayNumber> span() const;

private:
    void take_year(const StudyContext& context);
    void take_table();

    LatLon place_;
    const Weather* year_;
    const WeatherTable* table_;
    std::string file_;
    std::string description_;
    std::string zone_;
    int usual_year_ = 0;
    int year_offset_s_ = 0;  ///< The offset of the site's clock, if the weather is a typical year.
    double shift_s_ = 0;     ///< What is added to the times of a typical year.
    std::vector<WeatherRecord> records_;
};

}  // namespace sunfield
