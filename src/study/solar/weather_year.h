#pragma once

#include "site/weather.h"
#include "study/sunlight/days.h"
#include "sunfield/observer.h"

namespace sunfield {

/// A part of an hour in which there is daylight.
struct Daytime {
    Date date;
    int month = 0;
    glm::dvec3 to_sun{0, 0, 1};
    WeatherHour weather;
    float hours = 1;

    [[nodiscard]] bool is_sunny() const { return weather.direct_normal > 0; }
};

struct WeatherYear {
    /// The steps with daylight, the sunny ones first. They are ordered by time of day and then by date, so
    /// that the sun moves little from one to the next.
    std::vector<Daytime> times;
};

/// A site's weather. With no weather file, the sky is always clear.
class Climate {
public:
    /// Warns if the weather's clock does not fit its radiation, or if its station is far from `place`. The
    /// weather must outlive this object.
    Climate(const std::optional<Weather>& weather, LatLon place, const Settings& settings,
            Observer& observer);

    /// Returns the year with the sun of one part of the site. Each hour keeps the solar time that it has at
    /// the station.
    [[nodiscard]] WeatherYear year_in(const LocalFrame& frame) const;

    /// Returns the minutes that are added to the weather's clock.
    [[nodiscard]] double shift_min() const { return shift_min_; }

    /// Says for a report where the weather came from.
    [[nodiscard]] std::string source() const;

private:
    const std::optional<Weather>& weather_;
    double shift_min_;
    int parts_;  ///< Each hour is traced in this many steps.
    bool refraction_;
};

/// Returns the minutes to add to the weather's clock so that its direct and diffuse light best add up to its
/// global light.
[[nodiscard]] int best_shift_min(const Weather& weather);

}  // namespace sunfield
