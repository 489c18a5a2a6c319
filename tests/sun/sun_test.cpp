#include <map>

#include "api/place_sun.h"
#include "core/text.h"
#include "geo/time_zone.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Optional;
using testing::StartsWith;

using Row = std::map<std::string, std::string, std::less<>>;

std::vector<Row> reference_rows(const std::string& name) {
    const std::string text = read_file(project_file("tests/reference/" + name));
    const std::vector<std::string_view> lines = split(trim(text), "\n");
    const std::vector<std::string_view> names = split(lines[0], ",");
    std::vector<Row> rows(lines.size() - 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::vector<std::string_view> cells = split(lines[row + 1], ",");
        for (std::size_t column = 0; column < names.size(); ++column) {
            rows[row].emplace(names[column], cells.at(column));
        }
    }
    return rows;
}

double number(const Row& row, const std::string& name) {
    return parse_number(row.at(name)).value();
}

double unix_s(const std::string& time, const std::string& zone = "") {
    return parse_moment(time, zone, {}).instant.unix_s;
}

double degrees_between(glm::dvec3 a, glm::dvec3 b) {
    return glm::degrees(std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

std::string time_refusal(const std::string& time, const std::string& zone = "") {
    return refusal([&] { unix_s(time, zone); });
}

TEST(SunPosition, MatchesTheWorkedExampleOfRedaAndAndreas) {
    const SunReport sun = locate_sun("39.742476,-105.1786", "2003-10-17T12:30:30-07:00");
    EXPECT_NEAR(sun.azimuth_deg, 194.34024, 0.001);
    EXPECT_NEAR(sun.altitude_deg, 39.87205, 0.001);
    EXPECT_THAT(sun.solar_noon, StartsWith("2003-10-17T11:46:0"));
    EXPECT_THAT(sun.sunrise, Optional(StartsWith("2003-10-17T06:12:4")));
}

TEST(SunPosition, IsWithinAThousandthOfADegreeOfEveryReferenceRow) {
    const std::vector<Row> rows = reference_rows("sun_positions.csv");
    ASSERT_EQ(rows.size(), 300);
    double worst = 0;
    double worst_apparent = 0;
    for (const Row& row : rows) {
        const SunReport sun = locate_sun(row.at("lat") + "," + row.at("lon"), row.at("utc"));
        const auto error = [&](double altitude, const char* column) {
            return degrees_between(direction_at(sun.azimuth_deg, altitude),
                                   direction_at(number(row, "azimuth_deg"), number(row, column)));
        };
        worst = std::max(worst, error(sun.altitude_deg, "true_elevation_deg"));
        if (number(row, "pressure_hpa") == 1013.25) {
            worst_apparent =
                std::max(worst_apparent, error(sun.apparent_altitude_deg, "apparent_elevation_deg"));
        }
    }
    EXPECT_LT(worst, 0.001);
    EXPECT_LT(worst_apparent, 0.001);
    RecordProperty("largest_error_deg", std::to_string(worst));
    RecordProperty("largest_apparent_error_deg", std::to_string(worst_apparent));
}

TEST(SunPosition, TrueSolarTimeFollowsTheReferenceEquationOfTime) {
    for (const Row& row : reference_rows("sun_positions.csv")) {
        const Instant instant{unix_s(row.at("utc"))};
        const double lon = number(row, "lon");
        const double solar_s = true_solar_time(instant, lon);
        EXPECT_NEAR(solar_s - instant.unix_s - 240 * lon, 60 * number(row, "equation_of_time_min"), 1);
        EXPECT_NEAR(from_true_solar_time(solar_s, lon).unix_s, instant.unix_s, 1e-4);
    }
}

TEST(SunPosition, IsDueNorthOfCapeTownAtNoonInMidwinter) {
    const SunReport sun = locate_sun("-33.93,18.42", "2026-06-21T12:00");
    EXPECT_TRUE(sun.is_solar_time);
    EXPECT_NEAR(std::remainder(sun.azimuth_deg, 360), 0, 0.001);
    EXPECT_NEAR(sun.altitude_deg, 90 - 33.93 - 23.44, 0.01);
}

TEST(SunPosition, IsWellUpInTheWestByDefaultAtEveryLatitude) {
    for (int lat = -90; lat <= 90; lat += 5) {
        const LatLon place{static_cast<double>(lat), 2.0 * lat};
        const SunPosition sun = sun_position(parse_moment("", "", place).instant, place);
        EXPECT_GT(sun.altitude_deg, 20) << lat;
        EXPECT_LT(sun.altitude_deg, 45) << lat;
        EXPECT_GT(sun.azimuth_deg, 180) << lat;
    }
}

TEST(SunDay, IsWithinASecondOfEveryReferenceRow) {
    const std::vector<Row> rows = reference_rows("sunrise_sunset.csv");
    ASSERT_EQ(rows.size(), 52);
    double worst_s = 0;
    for (const Row& row : rows) {
        const std::string offset = row.at("utc_offset_h");
        const SunReport sun = locate_sun(row.at("lat") + "," + row.at("lon"), row.at("local_date"),
                                         offset.starts_with('-') ? offset : "+" + offset);
        for (const auto& [time, column] : {std::pair(sun.sunrise, "sunrise_utc"),
                                           {sun.solar_noon, "solar_noon_utc"},
                                           {sun.sunset, "sunset_utc"}}) {
            ASSERT_EQ(time.has_value(), !row.at(column).empty()) << row.at("place") << row.at("local_date");
            worst_s = std::max(worst_s, time ? std::abs(unix_s(*time) - unix_s(row.at(column))) : 0);
        }
    }
    EXPECT_LE(worst_s, 1);
    RecordProperty("largest_error_s", std::to_string(worst_s));
}

TEST(SunDay, HasNoRiseOrSetInPolarNightAndDay) {
    const SunReport night = locate_sun("67.856,20.225", "2026-12-18T12:00");
    EXPECT_FALSE(night.sunrise || night.sunset);
    EXPECT_LT(night.apparent_altitude_deg, 0);
    const SunReport day = locate_sun("67.856,20.225", "2026-06-21T00:00");
    EXPECT_FALSE(day.sunrise || day.sunset);
    EXPECT_NEAR(day.altitude_deg, 67.856 + 23.44 - 90, 0.01);
}

TEST(SunDay, AtThePoleTheSunRisesOnceInMarchAndNeverSets) {
    for (const char* pole : {"90,0", "90,180"}) {
        int rises = 0;
        for (int day = 10; day < 28; ++day) {
            const SunReport sun = locate_sun(pole, "2026-03-" + std::to_string(day));
            rises += sun.sunrise ? 1 : 0;
            EXPECT_FALSE(sun.sunset) << day;
        }
        EXPECT_EQ(rises, 1);
    }
}

TEST(SunDay, ReykjaviksMidsummerSunsetIsOnTheNextDate) {
    for (const char* time : {"2026-06-21T00:01", "2026-06-21", "2026-06-21T23:59"}) {
        EXPECT_THAT(locate_sun("64.147,-21.94", time, "Atlantic/Reykjavik").sunset,
                    Optional(StartsWith("2026-06-22T00:0")));
    }
}

TEST(SunDay, SydneysNoonMovesWithDaylightSaving) {
    const auto noon = [](const char* date) {
        return locate_sun("-33.8688,151.2093", date, "Australia/Sydney").solar_noon;
    };
    EXPECT_THAT(noon("2026-01-15"), EndsWith("+11:00"));
    EXPECT_NEAR(unix_s(noon("2026-01-15")), unix_s("2026-01-15T13:04+11:00"), 60);
    EXPECT_NEAR(unix_s(noon("2026-07-15")), unix_s("2026-07-15T12:01+10:00"), 60);
}

TEST(SunDay, SolarMidnightBelongsToTheDayThatItStarts) {
    for (int lon = -180; lon <= 180; lon += 7) {
        EXPECT_EQ(locate_sun("10," + std::to_string(lon), "2026-11-03T00:00").solar_noon,
                  "2026-11-03T12:00:00");
    }
}

TEST(Clock, ReadsEverySpellingOfOneMoment) {
    constexpr double billennium = 1e9;
    for (const char* time : {"2001-09-09T01:46:40Z", "2001-09-09 03:46:40+02:00", "2001-9-8t21:46:40-0400",
                             "2001/09/09 01:46:40 UTC", "20010909T014640Z", " 2001-09-09T07:31:40+05:45 "}) {
        EXPECT_EQ(unix_s(time), billennium) << time;
    }
    for (const char* zone : {"Europe/Zurich", "europe/zurich", "+02:00", "+2", "UTC+2"}) {
        EXPECT_EQ(unix_s("2001-09-09T03:46:40", zone), billennium) << zone;
    }
    EXPECT_EQ(unix_s("2001-09-09T01:46:40,25Z"), billennium + 0.25);
    EXPECT_EQ(unix_s("1969-12-31T24:00Z"), 0);
}

TEST(Clock, AnOffsetFixesTheMomentAndAZoneShowsIt) {
    const SunReport sun = locate_sun("47.37,8.54", "2026-06-21T12:00Z", "Europe/Zurich");
    EXPECT_EQ(sun.time, "2026-06-21T14:00:00+02:00");
    EXPECT_EQ(sun.utc, "2026-06-21T12:00:00Z");
}

TEST(Clock, RefusesWhatItWouldHaveToGuess) {
    for (const char* time : {"01/02/2026 15:00", "2026-06-21 3pm", "15:00", "2026-06-21T15.30", "noon"}) {
        EXPECT_THAT(time_refusal(time), HasSubstr("not ISO 8601")) << time;
    }
    for (const char* time : {"2026-02-29", "2026-21-06", "2026-06-21T24:01", "2026-06-21T12:60"}) {
        EXPECT_THAT(time_refusal(time), HasSubstr("does not exist")) << time;
    }
    EXPECT_THAT(time_refusal("0026-06-21"), HasSubstr("1600 to 2400"));
}

TEST(Clock, NamesDaylightSavingWhenItSkipsOrRepeatsATime) {
    EXPECT_THAT(time_refusal("2026-03-29T02:30", "Europe/Zurich"), HasSubstr("daylight saving starts"));
    EXPECT_THAT(
        time_refusal("2026-10-25T02:30", "Europe/Zurich"),
        AllOf(HasSubstr("daylight saving ends"), HasSubstr("02:30:00+02:00"), HasSubstr("02:30:00+01:00")));
}

TEST(Clock, SuggestsAZoneAndNeverTakesTheMachines) {
    EXPECT_THAT(time_refusal("2026-06-21", "Zurich"), HasSubstr("Europe/Zurich?"));
    EXPECT_THAT(time_refusal("2026-06-21", "New York"), HasSubstr("America/New_York?"));
    EXPECT_THAT(time_refusal("2026-06-21", "localtime"), HasSubstr("no time zone"));
}

TEST(PlaceSun, UsesTheApparentSunUnlessToldOtherwise) {
    Observer silence;
    const auto altitude = [&](const char* refraction) {
        const Settings settings = resolve({{"sun.time", "2026-03-20T18:00"}, {"sun.refraction", refraction}});
        return glm::degrees(std::asin(place_sun(settings, {0, 0}, silence).to_sun.z));
    };
    // On the equator the sun is on the horizon at 18:00 solar time, and air lifts it by 29 minutes of arc.
    EXPECT_NEAR(altitude("off"), 0, 0.01);
    EXPECT_NEAR(altitude("on"), 29.0 / 60, 0.01);
}

TEST(PlaceSun, WarnsOfASunPlacedBelowTheHorizon) {
    struct Listener : Observer {
        void warning(std::string_view text) override { heard += text; }
        std::string heard;
    } listener;
    const Settings settings = resolve({{"sun.azimuth", "90"}, {"sun.altitude", "-30"}});
    EXPECT_LT(
        glm::distance(place_sun(settings, stockholm, listener).to_sun, glm::dvec3(std::sqrt(0.75), 0, -0.5)),
        1e-12);
    EXPECT_THAT(listener.heard, HasSubstr("below the horizon"));
}

}  // namespace
}  // namespace sunfield::test
