// What scripts rely on from `sunfield info`, `sun` and `init`.
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <cstdio>

#include "import/samples.h"

namespace sunfield::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Reports : public testing::Test {
protected:
    /// Runs the program in the scratch folder, and returns its exit status.
    int run(const std::string& arguments, const std::string& environment = "") {
        const std::string command = fmt::format("cd '{}' && {} '{}' {} >out 2>err", (scratch / "").string(),
                                                environment, SUNFIELD_PROGRAM, arguments);
        const int status = pclose(popen(command.c_str(), "r"));
        out = read_file(scratch / "out");
        err = read_file(scratch / "err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    Scratch scratch;
    std::filesystem::path houses =
        scratch.write("a.geojson", collection({feature(R"("height": 12.5, "name": "Hall")"),
                                               feature("", {rectangle(20, 0)}), feature_at("", "null")}));
    std::string out;
    std::string err;
};

TEST_F(Reports, InfoJsonHoldsTheContractedFigures) {
    ASSERT_EQ(run("info a.geojson --json"), 0);
    const Json info = Json::parse(out);
    EXPECT_NEAR(info.at("origin").at("lat"), stockholm.lat, 1e-3);
    EXPECT_NEAR(info.at("origin").at("lon"), stockholm.lon, 1e-3);
    const Json& buildings = info.at("buildings");
    EXPECT_EQ(buildings.at("count"), 2);
    EXPECT_NEAR(buildings.at("footprint_area_m2"), 200, 0.1);
    EXPECT_NEAR(buildings.at("volume_m3"), 2250, 1);
    EXPECT_EQ(buildings.at("max_height_m"), 12.5);
    EXPECT_EQ(buildings.at("height_field"), "height");
    EXPECT_EQ(buildings.at("guessed_heights"), 1);
    EXPECT_EQ(buildings.at("repaired"), 0);
    EXPECT_EQ(buildings.at("skipped"), 1);
    EXPECT_TRUE(info.at("terrain").is_null());
    EXPECT_EQ(info.at("warnings").size(), 1);
    EXPECT_THAT(err, HasSubstr(R"("height" (m) for 1, 1 guessed)"));
}

TEST_F(Reports, InfoGivesTheAttributesOfOneBuilding) {
    ASSERT_EQ(run("info buildings=a.geojson --building 0 --json"), 0);
    EXPECT_EQ(Json::parse(out).at("name"), "Hall");
    EXPECT_EQ(run("info a.geojson --building 2"), 2);
    EXPECT_THAT(err, HasSubstr("from 0 to 1"));
}

TEST_F(Reports, InfoJsonIsValidWhenTheInputIsNotUtf8) {
    scratch.write("a.csv", "WKT;Stra\xDF\n" + polygon_wkt(rectangle(0, 0)) + ";1\n");
    ASSERT_EQ(run("info a.csv --encoding utf-8 --json"), 0);
    EXPECT_THAT(err, HasSubstr("not in its stated encoding"));
    EXPECT_TRUE(Json::accept(out));
}

TEST_F(Reports, BadInputExitsWith2AndPrintsNoResult) {
    EXPECT_EQ(run("info a.geojson --json --height-field roof"), 2);
    EXPECT_EQ(out, "");
    EXPECT_EQ(run("sun --at 120,30 --time 2026-06-21"), 2);
    EXPECT_THAT(err, HasSubstr("latitude first"));
}

TEST_F(Reports, SunJsonHasNullsInPolarNightAndSaysItIsSolarTime) {
    ASSERT_EQ(run("sun --at -80,-20 --time 2026-06-21T12:00 --json"), 0);
    const Json sun = Json::parse(out);
    EXPECT_NEAR(sun.at("altitude_deg"), 10 - 23.44, 0.01);
    EXPECT_EQ(sun.at("apparent_altitude_deg"), sun.at("altitude_deg"));
    EXPECT_NEAR(std::remainder(sun.at("azimuth_deg").get<double>(), 360), 0, 0.01);
    EXPECT_TRUE(sun.at("sunrise").is_null());
    EXPECT_TRUE(sun.at("sunset").is_null());
    EXPECT_THAT(err, testing::AllOf(HasSubstr("true solar time"), HasSubstr("--tz")));
}

TEST_F(Reports, DoNotDependOnTheMachinesZoneOrLocale) {
    for (const char* arguments :
         {"sun --at 47.37,8.54 --time 2026-06-21T15:00",
          "sun --at 47.37,8.54 --time 2026-06-21T15:00 --tz -05:00", "info a.geojson"}) {
        ASSERT_EQ(run(arguments, "TZ=UTC LC_ALL=C"), 0);
        const std::string plain = out;
        ASSERT_EQ(run(arguments, "TZ=Pacific/Chatham LC_ALL=de_DE.UTF-8"), 0);
        EXPECT_EQ(out, plain);
    }
}

TEST_F(Reports, InitKeepsItsFlagsAndReplacesAFileOnlyWhenForced) {
    ASSERT_EQ(run("init a.geojson --height-unit levels"), 0);
    EXPECT_EQ(summary_of(scratch / "site.toml").buildings.max_height_m, 37.5);
    EXPECT_EQ(run("init a.geojson"), 2);
    EXPECT_THAT(err, HasSubstr("--force"));
    EXPECT_EQ(run("init a.geojson --force"), 0);
    EXPECT_EQ(summary_of(scratch / "site.toml").buildings.max_height_m, 12.5);
    EXPECT_EQ(run("init a.geojson --force -o a.geojson"), 2);
}

}  // namespace
}  // namespace sunfield::test
