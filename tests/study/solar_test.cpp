#include <fmt/format.h>

#include <numeric>

#include "import/weather/epw.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

std::string varied_year(int year = 2025) {
    return epw_text([](int day, int hour) { return fmt::format("{},{},{}", day + hour, 2 * hour, day); },
                    year);
}

std::vector<float> light_of(const std::string& text, std::vector<std::string>* warnings = nullptr) {
    const Scratch scratch;
    std::vector<std::string> unused;
    std::vector<float> values;
    for (const WeatherHour& hour :
         read_epw(scratch.write("a.epw", text), warnings != nullptr ? *warnings : unused).hours) {
        values.insert(values.end(), {hour.global_horizontal, hour.direct_normal, hour.diffuse_horizontal,
                                     hour.air_c, hour.wind});
    }
    return values;
}

std::string with(std::string text, std::string_view from, std::string_view to) {
    std::string changed;
    std::size_t start = 0;
    for (std::size_t at = 0; (at = text.find(from, start)) != std::string::npos; start = at + from.size()) {
        changed.append(text, start, at - start).append(to);
    }
    return changed + text.erase(0, start);
}

TEST(Weather, IsTheSameHoweverItWasSaved) {
    const std::string clean = varied_year();
    const std::vector<float> expected = light_of(clean);
    ASSERT_EQ(expected.size(), 5 * 8760);
    EXPECT_THAT(std::span(expected).subspan(std::size_t{5} * 25, 5),
                testing::ElementsAre(3, 4, 1, 10.5, 2.5));
    int number = 0;
    for (const std::string& text :
         {"\xEF\xBB\xBF" + clean, with(clean, "\n", "\r\n"), with(clean, "\n", "\r"),
          with(clean, "\n", "\n\n"), with(clean, "COMMENTS 1,", "COMMENTS 1,Z\xFCrich 8\xB0"),
          with(clean, "2025,3,", "1987,03,"), with(with(clean, ",", ";"), ".", ","), with(clean, ",", "\t"),
          with(clean, "LOCATION", "location"), with(clean, "Sample", "\"Sample, North\""),
          "My weather\n" + clean, with(clean, "\n", ",,\n")}) {
        EXPECT_TRUE(light_of(text) == expected) << ++number;
    }
    EXPECT_EQ(light_of(varied_year(2024)).size(), 5 * 8784);
}

TEST(Weather, MissingHoursAreCountedAndFilled) {
    std::vector<std::string> warnings;
    const auto light = [](int day, int hour) {
        return day == 40 && hour > 21 ? "9999,9999,9999" : "30,20,10";
    };
    EXPECT_EQ(light_of(epw_text(light), &warnings).at(std::size_t{5} * (24 * 40 + 23)), 30);
    EXPECT_THAT(warnings, mentions("missing for 3 hours"));
}

TEST(Weather, WhatCannotBeAYearIsRefused) {
    const std::string clean = varied_year();
    const auto refused = [](const std::string& text) { return refusal([&] { light_of(text); }); };
    EXPECT_THAT(refused(clean.substr(0, clean.find("2025,7,1,"))), HasSubstr("cut short"));
    EXPECT_THAT(refused(clean + clean), HasSubstr("has come before"));
    EXPECT_THAT(refused(with(clean, "10.5", "10,5")), HasSubstr("decimal commas"));
    EXPECT_THAT(refused(with(clean, "2025,1,1,1,", "2025,1,1,0,")), HasSubstr("a.epw:9"));
    EXPECT_THAT(refused("Sunny\n"), HasSubstr("LOCATION"));
}

TEST(Solar, ARowIsTheHourThatEndsAtItsNumber) {
    Trial trial("study.albedo=0");
    trial
        .add("weather", trial.scratch.write("a.epw", epw_text([](int, int hour) {
                                                return hour == 12 ? "200,500,0" : "0,0,0";
                                            })))
        .measure_at({{{0, 0, 1}, {1, 0, 0}}, {{0, 0, 1}, {-1, 0, 0}}});
    EXPECT_THAT(column(study_solar(trial.context()).columns, "beam_kwh_m2").numbers,
                testing::ElementsAre(testing::Gt(15), 0));
}

/// The example's weather, with a sensor at its station.
class ExampleYear : public testing::Test {
protected:
    void SetUp() override {
        std::vector<std::string> unused;
        for (const WeatherHour& hour : read_epw(path, unused).hours) {
            global_kwh += hour.global_horizontal / 1000;
        }
        trial.add("weather", path);
    }

    void add_roof() {
        trial.draw("buildings", {feature_at(R"("height": 9)", R"({"type": "Polygon", "coordinates":
            [[[8.3, 47.2], [8.3004, 47.2], [8.3004, 47.2002], [8.3, 47.2002], [8.3, 47.2]]]})")});
    }

    double roof(const char* name) {
        return column(study_solar(trial.context()).table(SubjectKind::building).columns, name).numbers.at(0);
    }

    std::filesystem::path path = project_file("examples/town-weather.epw");
    Trial trial{"site.origin=47.2,8.3 sun.refraction=true"};
    double global_kwh = 0;
};

TEST_F(ExampleYear, ALevelSensorGetsTheGlobalSumAndOneThatFacesDownTheAlbedosShare) {
    trial.add("points", trial.scratch.write("a.csv", "lon,lat,z,normal_up\n8.3,47.2,1,1\n8.3,47.2,1,-1\n"));
    const StudyResult found = study_solar(trial.context());
    EXPECT_THAT(column(found.columns, "total_kwh_m2").numbers[0], about(global_kwh));
    EXPECT_THAT(column(found.columns, "total_kwh_m2").numbers[1], about(0.2 * global_kwh));
    const std::vector<float>& months = column(found.table(SubjectKind::site).columns, "mean_kwh_m2").numbers;
    EXPECT_THAT(std::reduce(months.begin(), months.end()), about(0.6 * global_kwh));
    EXPECT_THAT(trial.warnings, testing::IsEmpty());
}

TEST_F(ExampleYear, ARoofsPlantFollowsFromItsArea) {
    add_roof();
    const double area_m2 = 0.0004 * 75'780 * 0.0002 * 111'175;
    EXPECT_NEAR(roof("roof_area_m2"), area_m2, 0.03 * area_m2);
    EXPECT_THAT(roof("power_kwp"), about(0.7 * 0.2 * roof("roof_area_m2")));
    // On an open rack, such plants deliver about four fifths of their rating.
    trial.set("solar.mount=open");
    EXPECT_NEAR(roof("yield_kwh_kwp") / global_kwh, 0.8, 0.03);
    trial.set("solar.threshold=2000");
    EXPECT_EQ(roof("annual_kwh"), 0);
}

TEST_F(ExampleYear, RacksYieldMoreForEachPanelAndLessForTheRoof) {
    add_roof();
    const double flush_yield = roof("yield_kwh_kwp");
    const double flush_kwh = roof("annual_kwh");
    trial.set("solar.tilt=30");
    EXPECT_GT(roof("yield_kwh_kwp"), 1.05 * flush_yield);
    EXPECT_LT(roof("annual_kwh"), 0.6 * flush_kwh);
    trial.set("solar.row_cover=1");
    EXPECT_LT(roof("mean_kwh_m2"), 1.01 * global_kwh);
}

TEST_F(ExampleYear, PanelsThatLieOnARoofRunHotterThanThoseInRacks) {
    add_roof();
    const auto yield_with = [&](const char* settings) {
        trial.set(settings);
        return roof("yield_kwh_kwp");
    };
    const double flush = yield_with("solar.mount=auto");
    EXPECT_EQ(flush, yield_with("solar.mount=close"));
    // At a typical 500 W/m2 and 2.5 m/s, Sandia's constants make the cells 10 K warmer, which costs 0.37% a
    // kelvin.
    EXPECT_NEAR(flush / yield_with("solar.mount=open"), 1 - 0.037, 0.01);
    const double racked = yield_with("solar.tilt=30");
    EXPECT_EQ(racked, yield_with("solar.mount=auto"));
}

TEST_F(ExampleYear, AWrongClockAndAFarStationAreToldWithTheirSize) {
    Trial other("site.origin=auto");
    other.add("weather", other.scratch.write("a.epw", with(read_file(path), "47.2,8.3,1,", "47.2,8.3,2,")))
        .add("points", other.scratch.write("a.csv", "lon,lat,z\n8.3,48.2,1\n"));
    static_cast<void>(study_solar(other.context()));
    EXPECT_THAT(other.warnings, testing::AllOf(mentions("solar.shift=60"), mentions("111 km")));
    static_cast<void>(study_solar(other.set("solar.shift=60").context()));
    EXPECT_THAT(other.warnings, testing::Not(mentions("solar.shift")));
}

TEST(Solar, WithNoWeatherEverythingSaysThatTheSkyIsClear) {
    Trial trial;
    const StudyResult found = study_solar(trial.draw("buildings", {block(rectangle(0, 0), 9)}).context());
    EXPECT_THAT(found.report.headlines.front(),
                testing::AllOf(HasSubstr("clear sky"), testing::Not(HasSubstr("upper bound"))));
    EXPECT_THAT(column(found.columns, found.shown).heading(), HasSubstr("clear sky"));
    EXPECT_EQ(column(found.table(SubjectKind::building).columns, "sky_model").at(0), "clear sky");
}

}  // namespace
}  // namespace sunfield::test
