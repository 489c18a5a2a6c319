#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "study/heat_trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

std::string changed(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

class HeatWeather : public testing::Test {
protected:
    void SetUp() override { trial.set("study.grid=10").measure_at({{{0, 0, 1.1}}}); }

    std::vector<float> felt_under(const std::string& weather) {
        return heat_under(weather, trial).table(SubjectKind::reading).column("utci_c").numbers;
    }
    std::string refusal_under(const std::string& weather) {
        return refusal([&] { felt_under(weather); });
    }

    Trial trial;
};

TEST_F(HeatWeather, ATableMayBeSavedInOtherWays) {
    const std::string clean = hot_day();
    const std::vector<float> wanted = felt_under(clean);
    EXPECT_EQ(felt_under("\xEF\xBB\xBFWeather at the mast\r\n\r\n" +
                         changed(changed(changed(clean, ",", ";"), "\\.", ","), "\n", "\r\n")),
              wanted);
    EXPECT_EQ(felt_under(changed(changed(clean, "air_c", "Air (°C)"), "ghi_w_m2", "GHI")), wanted);
    EXPECT_EQ(felt_under(changed(changed(clean, "start,end", "start"), ",2026-06-21T[^,]*", "")), wanted);
    const std::string local = changed(changed(clean, "\\+01:00", ""), "1T", "1 ");
    EXPECT_THAT(refusal_under(local), HasSubstr("--tz"));
    trial.set("sun.zone=+01:00");
    EXPECT_EQ(felt_under(local), wanted);
}

TEST_F(HeatWeather, WhatIsLackingIsNamed) {
    const std::string clean = hot_day();
    EXPECT_THAT(refusal_under(changed(clean, "rh_pct", "note")), HasSubstr("no humidity (rh_pct"));
    EXPECT_THAT(refusal_under(changed(clean, "ghi_w_m2", "sun")),
                HasSubstr("no global radiation (ghi_w_m2)"));
    EXPECT_THAT(refusal_under(changed(clean, "air_c", "air_f")), HasSubstr("no air temperature (air_c)"));
    EXPECT_THAT(refusal_under(changed(clean, "\n2026-06-21T1[34][^\n]*", "")),
                HasSubstr("on 2026-06-21 from 13:00 to 15:00"));
    EXPECT_THAT(refusal_under(changed(clean, "(T10:00\\+01:00,[0-9.]+),45", "$1,-999")),
                HasSubstr("humidity (rh_pct or dew_point_c) on 2026-06-21 from 09:00 to 10:00"));
    EXPECT_THAT(refusal_under(changed(clean, ",45,", ",0.45,")), HasSubstr("fraction"));
    EXPECT_THAT(refusal_under(changed(clean, ",32.0,", ",89.6,")),
                HasSubstr("air_c is \"89.6\" at 2026-06-21T15:00"));
    EXPECT_THAT(refusal_under(clean + changed(clean, "^[^\n]*\n", "")),
                HasSubstr("two rows cover 2026-06-21T00:00"));
    trial.set("study.dates=06-22");
    EXPECT_THAT(refusal_under(clean), HasSubstr("no rows for 2026-06-22"));
}

TEST_F(HeatWeather, ValuesThatNoWeatherHasAreNotBelieved) {
    const std::string clean = hot_day();
    const auto with_columns = [&](const std::string& names, const std::string& cells) {
        const std::size_t rows = clean.find('\n');
        return clean.substr(0, rows) + names +
               changed(clean.substr(rows), "([0-9])\n", ("$1" + cells + "\n").c_str());
    };
    EXPECT_THAT(refusal_under(changed(clean, ",32.0,", ",0,")),
                HasSubstr("jumps to 0 °C and back on 2026-06-21"));
    EXPECT_THAT(refusal_under(with_columns(",sky_long_w_m2", ",80")), HasSubstr("not the net loss"));
    EXPECT_NEAR(felt_under(with_columns(",dni_w_m2,dhi_w_m2", ",0,0")).at(13), felt_under(clean).at(13), 0.1);
    EXPECT_THAT(trial.warnings, testing::Not(mentions("Check the offset")));
    felt_under(changed(clean, "\\+01:00", "+00:00"));
    EXPECT_THAT(trial.warnings, mentions("Check the offset"));
}

TEST_F(HeatWeather, WhatIsAssumedIsInTheReport) {
    const StudyResult result = heat_under(changed(hot_day(), "wind_m_s", "wind_km_h"), trial);
    EXPECT_THAT(trial.context().loaded.summary.warnings, mentions("not used: \"wind_km_h\""));
    EXPECT_THAT(result.report.caveats,
                testing::AllOf(mentions("2 m/s was assumed"), mentions("split into direct and diffuse"),
                               mentions("long-wave radiation was estimated"), mentions("No airflow"),
                               mentions("stone-paving")));
    EXPECT_THAT(heat_under(changed(hot_day(), ",45,2,", ",45,0,"), trial).report.caveats,
                mentions("clamped"));
    felt_under(changed(hot_day(), "\\+01:00", "+05:00"));
    EXPECT_THAT(trial.warnings, mentions("sunlight while the site is dark"));
}

TEST_F(HeatWeather, RowsOfSingleTimesAreAveragedOverEachHour) {
    std::string text = "time,air_c,rh_pct,ghi_w_m2\n";
    for (int half = 0; half < 48; ++half) {
        text +=
            fmt::format("2026-06-21T{:02}:{:02}+01:00,{},50,0\n", half / 2, half % 2 * 30, 10 + 0.25 * half);
    }
    const StudyResult result = heat_under(text, trial);
    EXPECT_NEAR(reading(result, "air_c", 8), 10 + 0.5 * 8.5, 1e-4);
    EXPECT_EQ(result.table(SubjectKind::reading).column("end").at(23), "2026-06-22T00:00+01:00");
}

TEST_F(HeatWeather, AYearGivesItsHottestDayAndItsGapsAreNotFilled) {
    const std::string year =
        epw_text([](int, int hour) { return hour > 7 && hour < 17 ? "300,0,300" : "0,0,0"; });
    trial.add("weather",
              trial.scratch.write("year.epw", changed(changed(year, "(2025,8,3,15,0,\\?),10.5", "$1,19.5"),
                                                      "(2025,7,4,6,0,\\?),10.5", "$1,99.9")));
    trial.set("sun.zone=Europe/Stockholm heat.station=urban");
    const StudyResult result = study_heat(trial.context());
    const ResultTable& readings = result.table(SubjectKind::reading);
    // The file's clock is 72 minutes ahead of UTC, so its hour from 14:00 starts at 14:48 in summer time.
    EXPECT_EQ(readings.column("start").at(15), "2026-08-03T15:00+02:00");
    EXPECT_NEAR(reading(result, "air_c", 15), 10.5 + 9 * 47.7 / 60, 0.05);
    EXPECT_THAT(refusal([&] { static_cast<void>(study_heat(trial.set("study.dates=07-04").context())); }),
                HasSubstr("no air temperature (air_c) on 2026-07-04 from 06:00"));
}

TEST_F(HeatWeather, ATableIsNotTakenForAYearOfSunlight) {
    felt_under(hot_day());
    EXPECT_THAT(refusal([&] { static_cast<void>(study_solar(trial.context())); }),
                HasSubstr("needs a whole year"));
}

}  // namespace
}  // namespace sunfield::test
