// At an equinox the sun keeps to one plane, so the shadows of long walls have plain formulas.
#include <fmt/format.h>

#include <numbers>

#include "import/rasters.h"
#include "study/sunlight/days.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

constexpr float minute = 1.F / 60;

/// Before noon, when the sun clears an edge that runs north and south, as high as it is far to the east.
double hours_before_noon() {
    return glm::degrees(std::atan(std::cos(glm::radians(stockholm.lat)))) / 15;
}

std::vector<float> hours_of(Trial& trial, const char* name = "sun_hours") {
    return column(study_sun_hours(trial.context()).columns, name).numbers;
}

std::string east_wall() {
    return block(rectangle(20, -1000, 5, 2000), 21);
}

TEST(SunHours, AWallToTheEastTakesTheMorning) {
    Trial trial;
    trial.draw("buildings", {east_wall()})
        .measure_at({{{0, 0, 1}}, {{25.05, 0, 5}, {1, 0, 0}}, {{22, 0, 21}}});
    const StudyResult found = study_sun_hours(trial.context());
    EXPECT_THAT(column(found.columns, "sun_hours").numbers,
                ElementsAre(FloatNear(6 + hours_before_noon(), minute), FloatNear(6, 2 * minute),
                            FloatNear(12, 2 * minute)));
    EXPECT_EQ(column(found.columns, "sunlit").at(0), "10:12-18:00");
}

TEST(SunHours, ClockTimeMovesTheSpellsAndNotTheSum) {
    Trial trial("sun.zone=Europe/Stockholm");
    const StudyResult found =
        study_sun_hours(trial.draw("buildings", {east_wall()}).measure_at({{{0, 0, 1}}}).context());
    // Noon is 12.3 minutes early by the longitude, and 7.5 late by the equation of time.
    EXPECT_EQ(column(found.columns, "sunlit").at(0), "10:07-17:55");
    EXPECT_NEAR(column(found.columns, "sun_hours").numbers[0], 6 + hours_before_noon(), minute);
}

TEST(SunHours, AWindowALeastAltitudeAndALeastSpellLimitWhatCounts) {
    Trial trial;
    trial.draw("buildings", {east_wall()}).measure_at({{{0, 0, 1}}});
    EXPECT_NEAR(hours_of(trial.set("study.window=08:00-11:00"))[0], hours_before_noon() - 1, minute);
    EXPECT_EQ(hours_of(trial.set("study.min_spell=50"))[0], 0);
    const double until_low =
        glm::degrees(std::acos(std::sin(glm::radians(10.0)) / std::cos(glm::radians(stockholm.lat)))) / 15;
    EXPECT_NEAR(hours_of(trial.set("study.window= study.min_altitude=10"))[0],
                hours_before_noon() + until_low, minute);
}

TEST(SunHours, AYearHasTheSunUpHalfOfTheTime) {
    Trial trial("study.dates=2026 study.step=10");
    // The northern summer is 7.5 days the longer, which adds about 38 hours at this latitude.
    EXPECT_NEAR(hours_of(trial.measure_at({{{0, 0, 1}}}))[0], 8760.0 / 2 + 38, 8);
}

TEST(SunHours, ADayStandsOnlyForItsNeighbours) {
    Trial trial("study.dates=2026-06-18..2026-06-24,2026-12-21 study.step=10 study.every=14");
    // The solstices' days add up to 24 hours, and at this latitude the long one has 18.27.
    EXPECT_NEAR(hours_of(trial.measure_at({{{0, 0, 1}}}))[0], 24 + 6 * 18.27, 0.5);
}

TEST(SunHours, PolarNightHasNoneAndMidnightSunAll) {
    Trial trial("site.origin=67.856,20.225 sun.refraction=true");
    trial.add("points", trial.scratch.write("kiruna.csv", "lon,lat\n20.225,67.856\n"));
    EXPECT_EQ(hours_of(trial.set("study.dates=12-18"))[0], 0);
    EXPECT_NEAR(hours_of(trial.set("study.dates=06-21"))[0], 24, 0.005);  // That solar day is 13 s longer.
}

TEST(SunHours, AFarMountainCastsShadeAtAnyElevation) {
    for (const double base_m : {0.0, 2500.0}) {
        Trial trial;
        trial.add("terrain", write_raster(trial.scratch / "dem.tif", {{{-500, -6000}, {3000, 3000}}, 10},
                                          [&](glm::dvec2 place) {
                                              return base_m + std::clamp(2 * (place.x - 752.5), 0.0, 1505.0);
                                          }));
        EXPECT_NEAR(hours_of(trial.measure_at({{{0, 0, 1}}}))[0], 6 + hours_before_noon(), 3 * minute)
            << base_m;
    }
}

TEST(SunHours, ACrownPassesItsShareInLeafAndBare) {
    Trial trial("study.window=11:00-13:00");
    trial
        .draw("trees", {feature_at(R"("height": 12, "crown": 10)",
                                   R"({"type": "Point", "coordinates": [18.07, 59.33]})")})
        .measure_at({{{0, 0, 8}}, {{0, -20, 1}}});
    EXPECT_THAT(hours_of(trial.set("study.dates=06-21")),
                ElementsAre(FloatNear(0.4, 1e-3), FloatNear(2, 1e-3)));
    EXPECT_NEAR(hours_of(trial.set("study.dates=01-21"))[0], 1.4, 1e-3);
    EXPECT_NEAR(hours_of(trial.set("study.leaf_off=never"))[0], 0.4, 1e-3);
    EXPECT_NEAR(hours_of(trial.set("study.trees=false"))[0], 2, 1e-3);
}

TEST(SkyView, MatchesTheViewFactorsOfALongWall) {
    Trial trial("study.sky=true");
    trial.draw("buildings", {east_wall()})
        .measure_at({{{0, 0, 1}}, {{25.05, 0, 5}, {1, 0, 0}}, {{22, 0, 21}}});
    EXPECT_THAT(hours_of(trial, "sky_view_factor"),
                ElementsAre(FloatNear((1 + std::numbers::sqrt2 / 2) / 2, 0.004), FloatNear(0.5, 0.002),
                            FloatNear(1, 0.001)));
    EXPECT_NEAR(hours_of(trial, "vertical_sky_component_pct")[1], 39.6, 0.15);
}

TEST(ProbableSun, IsTheShareOfTheWeathersSunshine) {
    Trial trial;
    // One hour of sun before noon and one after, which never reach the wall that faces the other way.
    trial.add("weather", trial.scratch.write("a.epw", epw_text([](int, int hour) {
                                                 return hour == 12 || hour == 13 ? "300,500,100"
                                                        : hour == 11             ? "100,100,90"
                                                                                 : "0,0,0";
                                             })));
    trial.measure_at({{{0, 0, 1}}, {{0, 0, 1}, {1, 0, 0}}, {{0, 0, 1}, {0, 1, 0}}});
    EXPECT_THAT(hours_of(trial, "apsh_pct"), ElementsAre(FloatNear(100, 0.01), FloatNear(50, 0.01), 0));
    EXPECT_NEAR(hours_of(trial, "apsh_winter_pct")[0], 100.0 * 181 / 365, 0.5);
}

double area_m2(const StudyResult& found, Surface surface) {
    double sum = 0;
    for (const Sensor& sensor : found.sensors) {
        sum += sensor.surface == surface ? sensor.area_m2 : 0;
    }
    return sum;
}

TEST(Sensors, CoverWhatIsOutdoorsOnce) {
    Trial trial("study.surfaces=ground,roofs,facades study.grid=0.5 study.area=-10,-10,40,20 study.step=60");
    // Two that share a wall, a copy of the first, and one that stands wholly inside the second.
    trial.draw("buildings", {block(rectangle(0, 0), 10), block(rectangle(10, 0, 20), 20),
                             block(rectangle(0, 0), 10), block(rectangle(15, 2, 5, 5), 8)});
    const StudyResult found = study_sun_hours(trial.context());
    EXPECT_THAT(area_m2(found, Surface::roof), about(300));
    EXPECT_THAT(area_m2(found, Surface::ground), about(50 * 30 - 300));
    EXPECT_THAT(area_m2(found, Surface::facade), about(3 * 10 * 10 + 60 * 20 - 10 * 10));
}

TEST(Sensors, CoverASlantedWallAndAPitchedRoof) {
    Trial trial("study.surfaces=roofs,facades study.grid=0.1 study.step=60");
    trial.draw("buildings", {feature(R"("height": 9, "roof:shape": "gabled", "roof:height": 3)",
                                     {{{0, 0}, {16, 12}, {11.2, 18.4}, {-4.8, 6.4}}})});
    const StudyResult found = study_sun_hours(trial.set("study.area=-10,-10,30,30").context());
    EXPECT_NEAR(area_m2(found, Surface::roof), 2 * 20 * 5, 2);
    EXPECT_NEAR(area_m2(found, Surface::facade), 56 * 6 + 8 * 3, 4);
}

TEST(Sensors, InAnAreaAreShadedFromOutsideIt) {
    Trial trial("study.grid=2 study.height=1");
    trial.draw("buildings", {east_wall()}).draw("area", {feature("", {rectangle(-1.5, -1.5, 1, 1)})});
    const double expected =
        6 + glm::degrees(std::atan(21.0 / 20 * std::cos(glm::radians(stockholm.lat)))) / 15;
    EXPECT_THAT(hours_of(trial), ElementsAre(FloatNear(expected, minute)));
}

TEST(Sensors, InsideABuildingAreNamedAndGetNoValue) {
    Trial trial;
    trial.draw("buildings", {east_wall()}).measure_at({{{0, 0, 1}}, {{22, 0, 3}}});
    EXPECT_EQ(hours_of(trial).size(), 1);
    EXPECT_THAT(trial.warnings, mentions("number 2 of the points"));
}

TEST(Sensors, TooFineAGridIsRefusedWithOneThatWouldDo) {
    Trial trial("study.grid=0.01 study.area=0,0,1000,1000");
    trial.draw("buildings", {east_wall()});
    EXPECT_THAT(refusal([&] { hours_of(trial); }),
                testing::AllOf(HasSubstr("10,000,000,000 sensors"), HasSubstr("--grid 0.3")));
}

TEST(Dates, AreReadAsPeopleWriteThemOrRefused) {
    const auto texts = [](std::string_view text) {
        std::vector<std::string> all;
        std::ranges::transform(parse_dates(text, 2026, "--date"), std::back_inserter(all), &Date::text);
        return all;
    };
    EXPECT_THAT(texts("3-21; 2025/06/21, 03-21"), ElementsAre("2026-03-21", "2025-06-21"));
    EXPECT_THAT(texts("12-31..01-01"), ElementsAre("2026-12-31", "2027-01-01"));
    EXPECT_EQ(texts("2024").size(), 366);
    for (const char* text : {"03/04", "21-03", "02-29", "21.03.2026", "", "2026-06-01..2026-05-01"}) {
        EXPECT_THAT(refusal([&] { texts(text); }), HasSubstr("--date has")) << text;
    }
    EXPECT_EQ(parse_hour("3 PM", ""), 900);
    EXPECT_THAT(refusal([] { static_cast<void>(parse_hour("9.30", "--hours")); }),
                HasSubstr("no time of day"));
}

}  // namespace
}  // namespace sunfield::test
