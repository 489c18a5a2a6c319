// Columns, times and zones mean the same as people type them, or get advice that is right.
#include <gmock/gmock.h>

#include "core/text.h"
#include "site/building_names.h"
#include "study/sunlight/days.h"
#include "study/trial.h"
#include "sunfield/sun.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Points, TakeTheirHeightAndNormalFromColumnsInAnySpelling) {
    for (const auto& [header, z] : {std::pair{"z,normal_east,normal_north,normal_up", "3.048"},
                                    {"Z (m),Normal East,Normal North,Normal Up", "3.048"},
                                    {"Height [ft],NormalX,NormalY,NormalZ", "10"},
                                    {"height_cm,normal-east,normal.north,NORMAL (UP)", "304.8"},
                                    {"Height above ground (m),normal_eas,normal_nor,normal_up", "3.048"},
                                    {"z,dir_x,dir_y,dir_z", "3.048"},
                                    {"z,N_X,N_Y,N_Z", "3.048"}}) {
        Trial trial;
        trial.add("points", trial.scratch.write(
                                "a.csv", fmt::format("lon,lat,{}\n18.07,59.33,{},2,-2,1\n", header, z)));
        const SensorPoint point = trial.context().loaded.site.study_inputs.points.at(0);
        EXPECT_NEAR(point.height_m.value_or(0), 3.048, 1e-9) << header;
        EXPECT_LT(glm::distance(point.normal, glm::dvec3(2, -2, 1) / 3.0), 1e-9) << header;
        EXPECT_THAT(trial.warnings, testing::IsEmpty());
    }
}

TEST(Points, WarnOfADirectionThatIsNotReadAndOfAMissingHeight) {
    for (const auto& [table, words] :
         {std::pair{"lon,lat,z,Azimuth\n18.07,59.33,1,180\n", "not read from \"Azimuth\""},
          {"lon,lat,z,normal_eest,normal_north\n18.07,59.33,1,1,1\n", "not read from \"normal_eest\""},
          {"lon,lat,z\n18.07,59.33,1\n18.07,59.33,\n", "1 point with no z"}}) {
        Trial trial;
        static_cast<void>(trial.add("points", trial.scratch.write("a.csv", table)).context());
        EXPECT_THAT(trial.warnings, mentions(words));
    }
}

TEST(Names, AreNeverTheSameForTwoBuildingsAndKeepOutWhatIsNotShown) {
    Trial trial;
    trial.draw("buildings", {feature(R"("id": 0, "fid": 0, "height": 5)", {rectangle(0, 0)}),
                             feature(R"("id": 0, "fid": 0, "height": 5)", {rectangle(20, 0)}),
                             feature(R"("id": 7, "height": 5)", {rectangle(40, 0)}),
                             block(rectangle(60, 0), 5, "Kiosk"), block(rectangle(80, 0), 5, "Kiosk"),
                             feature(R"("building:part": "yes", "height": 20)", {rectangle(100, 0)}),
                             block(rectangle(100, 0, 30), 9, "Minster")});
    const Site& site =
        trial.draw("proposal", {feature(R"("id": 7, "fid": 0, "height": 5)", {rectangle(0, 50)})})
            .context()
            .loaded.site;
    EXPECT_THAT(building_names(site, ""),
                ElementsAre("Building 0", "Building 1", "7", "Kiosk (#3)", "Kiosk (#4)", "Minster, part 1",
                            "Minster", "Building 7"));
    EXPECT_THAT(building_names(site, "", std::vector<bool>(site.attributes.names().size())),
                testing::Each(testing::StartsWith("Building ")));
}

TEST(Times, TakeTheDashesOfAWordProcessor) {
    for (const char* text :
         {"08:00\u201316:00", "8 \u2014 4 pm", "08:00 to 16:00", "8..16", "8\u00a0\u2212\u00a016"}) {
        EXPECT_EQ(parse_window(text, "--window"), glm::dvec2(480, 960)) << text;
    }
    for (const char* text : {"03-21\u201303-23", "03\u201321..03\u201323", "03-21 to 03-23"}) {
        EXPECT_EQ(parse_dates(text, 2026, "--dates").size(), 3) << text;
    }
}

TEST(Times, ADayThatTheYearLacksIsToldAsSuch) {
    const auto refused = [](const char* text) {
        return refusal([&] { static_cast<void>(parse_dates(text, 2026, "--dates")); });
    };
    EXPECT_THAT(refused("02-29"),
                AllOf(HasSubstr("2026 is not a leap year"), Not(HasSubstr("month before"))));
    EXPECT_THAT(refused("04-31"), HasSubstr("only 30 days"));
    EXPECT_EQ(parse_dates("12-01..02-29", 2026, "").back().text(), "2027-02-28");
    EXPECT_EQ(parse_dates("12-01..02-29", 2027, "").back().text(), "2028-02-29");
}

TEST(Times, AZoneIsSuggestedOnlyIfItIsTheOneThatWasMeant) {
    const auto refused = [](const char* zone) {
        return refusal([&] { static_cast<void>(locate_sun("47,8", "2026-06-21", zone)); });
    };
    for (const auto& [typed, meant] : {std::pair{"PST", "America/Los_Angeles"},
                                       {"Asia/Beijing", "Asia/Shanghai"},
                                       {"cest", "Europe/Berlin"},
                                       {"New York", "America/New_York"},
                                       {"Europe/Zurch", "Europe/Zurich"},
                                       {"CST", "America/Chicago or Asia/Shanghai"}}) {
        EXPECT_THAT(refused(typed), HasSubstr(fmt::format("Did you mean {}?", meant)));
    }
    for (const char* typed : {"Asia/Xian", "Europe/Lyon", "XYZ"}) {
        EXPECT_THAT(refused(typed), AllOf(HasSubstr("largest city"), Not(HasSubstr("Did you mean"))));
    }
}

TEST(Times, PolarDayIsToldFromPolarNight) {
    const auto polar = [](const char* place, const char* day) {
        const SunReport sun = locate_sun(place, day);
        return std::pair(sun.is_polar_day, sun.is_polar_night);
    };
    EXPECT_EQ(polar("78,15", "2026-06-21T00:00"), std::pair(true, false));
    EXPECT_EQ(polar("78,15", "2026-12-21"), std::pair(false, true));
    EXPECT_EQ(polar("-78,15", "2026-12-21"), std::pair(true, false));
    EXPECT_EQ(polar("47,8", "2026-12-21"), std::pair(false, false));
}

}  // namespace
}  // namespace sunfield::test
