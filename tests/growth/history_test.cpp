// Buildings with dates: how those are read, and what each year shows.
#include "scene/scene_in_time.h"
#include "study/trial.h"
#include "viewer/bundles.h"
#include "viewer/controls.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// Returns three buildings of 100 m². The one of 1950 gives way to a higher one in 1990.
std::vector<std::string> dated_street() {
    return {feature(R"("height": 6, "year_built": 1950, "year_removed": 1990)", {rectangle(0, 0)}),
            feature(R"("height": 20, "Year Built": "1990-05-01")", {rectangle(0, 0)}),
            feature(R"("height": 10, "start_date": "1970s")", {rectangle(30, 0)})};
}

TEST(Years, AreReadAsRegistersWriteThem) {
    for (const char* text : {"1965", " 1965.0", "1,965", "1965-03-01", "1965/03/01 00:00:00+1000", "1.3.1965",
                             "03/01/1965", "19650301", "01031965", "c. 1965", "~1965", "1965..1970"}) {
        EXPECT_EQ(parse_year(text), 1965) << text;
    }
    EXPECT_EQ(parse_year("late C19"), 1850);
    EXPECT_EQ(parse_year("19th century"), 1850);
    for (const char* text : {"", "65", "old", "23802", "-1200", "1200 BC", "3000", "1/3/65"}) {
        EXPECT_EQ(parse_year(text), std::nullopt) << text;
    }
}

TEST(Years, ASpanRunsForward) {
    for (const char* text : {"1950..2014", "1950-2014", "1950, 2014", "1950 \u2013 2014"}) {
        EXPECT_EQ(parse_years(text), (Years{1950, 2014})) << text;
    }
    for (const char* text : {"2014..1950", "1950", "50..14", "soon..later"}) {
        EXPECT_THAT(refusal([&] { static_cast<void>(parse_years(text)); }), HasSubstr("1950..2014")) << text;
    }
}

TEST(History, EachYearHasWhatStoodThen) {
    for (const auto& [year, volume_m3] :
         {std::pair("1969", 600), {"1970", 1600}, {"1989", 1600}, {"1990", 3000}, {"auto", 3000}}) {
        EXPECT_THAT(summary_of_features(dated_street(), {{"history.year", year}}).buildings.volume_m3,
                    about(volume_m3))
            << year;
    }
}

TEST(History, AYearThatCannotBeShownIsRefused) {
    const auto refusal_with = [](const std::vector<std::string>& features, const Assignment& setting) {
        return refusal([&] { static_cast<void>(summary_of_features(features, {setting})); });
    };
    const std::string undated = feature(R"("height": 6, "erected": "long ago")");
    EXPECT_THAT(refusal_with(dated_street(), {"history.year", "1900"}), HasSubstr("The first is of 1950"));
    EXPECT_THAT(refusal_with({undated}, {"history.year", "1970"}), HasSubstr("--year-field"));
    EXPECT_THAT(refusal_with({undated}, {"import.year_field", "erected"}), HasSubstr("is a year"));
    EXPECT_THAT(refusal_with({undated}, {"import.year_field", "erectd"}), HasSubstr("Did you mean"));
}

TEST(History, BuildingsRiseSmoothlyAndAreCompleteInTheirYear) {
    Trial trial;
    SceneInTime in_time(trial.draw("buildings", dated_street()).context().loaded.scene);
    const auto volume_in = [&](double year, double rise) {
        in_time.show({year, rise, 1950});
        return measure(in_time.scene()).volume_m3;
    };
    for (const auto& [year, volume_m3] : {std::pair(1990, 3000), {1969, 600}, {1989, 1600}, {1970, 1600}}) {
        EXPECT_THAT(volume_in(year, 1), about(volume_m3)) << year;
    }
    double before_m3 = volume_in(1965, 4);
    EXPECT_THAT(before_m3, about(600));
    for (int tenth = 1; tenth <= 50; ++tenth) {
        const double now_m3 = volume_in(1965 + 0.1 * tenth, 4);
        EXPECT_THAT(now_m3 - before_m3, testing::AllOf(testing::Ge(-0.01), testing::Lt(80)));
        before_m3 = now_m3;
    }
    EXPECT_THAT(before_m3, about(1600));
}

TEST(History, TheSlidersYearCastsTheShadowsOfThatYear) {
    const Scratch scratch;
    Project project =
        project_of({scratch.write("a.geojson", collection(dated_street()))}, {{"picture.size", "200x200"},
                                                                              {"pass", "shadow"},
                                                                              {"camera.framing", "top"},
                                                                              {"camera.target", "0,0,0"},
                                                                              {"camera.width", "100"},
                                                                              {"sun.azimuth", "180"},
                                                                              {"sun.altitude", "45"}});
    // Under this sun, a building 10 m wide shades 10 m² for each metre of its height. A pixel is 0.25 m².
    for (const auto& [year, shade_m2] :
         {std::pair("1960", 60), {"2000", 300}, {"1975", 160}, {"auto", 300}}) {
        project.set("history.moment", year);
        const Picture picture = project.picture();
        EXPECT_NEAR(0.25 * static_cast<double>(std::ranges::count(picture.bytes, 0)) / picture.channels,
                    shade_m2, 12)
            << year;
    }
}

TEST(History, OnlyADatedSiteHasASliderForTheYear) {
    Site site = two_buildings();
    EXPECT_THAT(main_controls(ViewerState(bundle_of(site), window)).back().controls, testing::IsEmpty());
    site.buildings[0].years = Years::since(1950);
    site.buildings[1].years = Years::since(2000);
    ViewerState viewer_state(bundle_of(site), window);
    EXPECT_EQ(main_controls(viewer_state).back().controls.at(0).steps, 50);
    operate(viewer_state, "years_on", slider_value("years_on", 20));
    EXPECT_EQ(main_controls(viewer_state).back().controls.at(0).value, "1970");
    EXPECT_THAT(bookmark(viewer_state), testing::Contains(Assignment{"history.moment", "1970"}));
}

}  // namespace
}  // namespace sunfield::test
