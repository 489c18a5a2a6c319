// The awkward inputs and the real files in ../shared, against the figures that come with them.
#include <nlohmann/json.hpp>

#include <map>

#include "import/load_site.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

using Json = nlohmann::json;

void expect_case(const Json& expected) {
    const std::filesystem::path file = shared_file("inputs/" + expected["inputs"][0].get<std::string>());
    if (expected.contains("refused")) {
        EXPECT_THAT(refusal_of(file), testing::HasSubstr(expected["refused"].get<std::string>()));
        return;
    }
    std::vector<std::filesystem::path> files;
    for (const Json& name : expected["inputs"]) {
        files.push_back(shared_file("inputs/" + name.get<std::string>()));
    }
    const Summary summary = project_of(files).summary();
    const BuildingSummary& got = summary.buildings;
    const TerrainSummary terrain = summary.terrain.value_or(TerrainSummary());
    const std::map<std::string, double> figures{{"count", got.count},
                                                {"footprint_area_m2", got.footprint_area_m2},
                                                {"volume_m3", got.volume_m3},
                                                {"max_height_m", got.max_height_m},
                                                {"guessed_heights", got.guessed_heights},
                                                {"repaired", got.repaired},
                                                {"skipped", got.skipped},
                                                {"terrain_min_m", terrain.min_m},
                                                {"terrain_max_m", terrain.max_m}};
    for (const auto& item : expected.items()) {
        if (item.value().is_number()) {
            EXPECT_THAT(figures.at(item.key()), about(item.value().get<double>())) << item.key();
        }
    }
}

TEST(AwkwardInputs, GiveTheirListedResults) {
    SKIP_WITHOUT_SHARED();
    const Json cases = Json::parse(read_file(shared_file("inputs/expected.json")));
    ASSERT_FALSE(cases.empty());
    for (const auto& item : cases.items()) {
        SCOPED_TRACE(item.key());
        expect_case(item.value());
    }
}

TEST(AwkwardInputs, AreTurnedFromGridNorthToTrueNorth) {
    SKIP_WITHOUT_SHARED();
    // Left on Krovak's grid, this square of 10 m would span 11.3 m.
    EXPECT_NEAR(summary_of(shared_file("inputs/krovak.geojson")).width_m, 10, 0.02);
}

TEST(RealData, ReadsWithNoFlags) {
    SKIP_WITHOUT_SHARED();
    struct Facts {
        std::string file;
        std::size_t count;
        std::size_t without_height;
        double tallest_m;
        LatLon centre;
    };
    const std::vector<Facts> files{
        {"buildings/lower_manhattan.geojson", 2839, 0, 541, {40.7100, -74.0085}},
        {"buildings/new_york.geojson.zip", 115'444, 115'444 - 111'251, 541, {40.7449, -73.9821}},
        {"buildings/midtown_feet.shp.zip", 7186, 7186 - 6845, 443.2, {40.755, -73.981}},
        {"buildings/suzhou.geojson", 3076, 0, 28 * 3, {31.3003, 120.6072}},
        {"buildings/cape_town_salt_river_utm34s.geojson", 1463, 1463 - 1388, 11 * 3, {-33.9292, 18.4656}},
        {"sites/alexandria/buildings.geojson", 84, 2, 17.53, {38.8106, -77.0525}},
        // Less the railway station, which is underground.
        {"sites/monaco/monaco.osm.pbf", 1227 - 1, 761 - 1, 170, {43.7375, 7.4242}}};
    for (const Facts& facts : files) {
        SCOPED_TRACE(facts.file);
        const Summary summary = summary_of(shared_file("data/" + facts.file));
        EXPECT_EQ(summary.buildings.count, facts.count);
        EXPECT_EQ(summary.buildings.guessed_heights, facts.without_height);
        EXPECT_THAT(summary.buildings.max_height_m, about(facts.tallest_m));
        EXPECT_NEAR(summary.origin_lat, facts.centre.lat, 2e-4);
        EXPECT_NEAR(summary.origin_lon, facts.centre.lon, 2e-4);
    }
}

TEST(RealData, ManhattanRepeats121Footprints) {
    SKIP_WITHOUT_SHARED();
    EXPECT_EQ(summary_of(shared_file("data/buildings/lower_manhattan.geojson")).buildings.duplicates, 121);
}

TEST(RealData, MidtownInFeetCoincidesWithNewYork) {
    SKIP_WITHOUT_SHARED();
    const auto drawn_in = [](const std::string& file) {
        const std::array inputs{Input{.path = shared_file("data/buildings/" + file)}};
        const Settings settings =
            resolve({{"site.origin", "40.755,-73.981"}, {"site.around", "40.755,-73.981,700"}});
        Observer silence;
        std::vector<Building> buildings = load_site(inputs, settings, {}, silence).site.buildings;
        std::erase_if(buildings, [](const Building& building) { return building.footprint.empty(); });
        return buildings;
    };
    const std::vector<Building> midtown = drawn_in("midtown_feet.shp.zip");
    const std::vector<Building> city = drawn_in("new_york.geojson.zip");
    ASSERT_GT(midtown.size(), 3000);
    ASSERT_EQ(midtown.size(), city.size());
    double worst_plan_m = 0;
    double worst_height_m = 0;
    for (std::size_t i = 0; i < city.size(); ++i) {
        const Box2 a = bounds(midtown[i].footprint);
        const Box2 b = bounds(city[i].footprint);
        worst_plan_m = std::max({worst_plan_m, glm::distance(a.min, b.min), glm::distance(a.max, b.max)});
        worst_height_m = std::max({worst_height_m, std::abs(midtown[i].top_m - city[i].top_m),
                                   std::abs(midtown[i].base_m - city[i].base_m)});
    }
    EXPECT_LT(worst_plan_m, 0.05);
    EXPECT_LT(worst_height_m, 0.016);  // The file rounds to a tenth of a foot.
    RecordProperty("largest_plan_difference_m", std::to_string(worst_plan_m));
    RecordProperty("largest_height_difference_m", std::to_string(worst_height_m));
}

}  // namespace
}  // namespace sunfield::test
