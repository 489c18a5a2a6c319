// Heights that the data lacks, and how they are told apart from those that it states.
#include <fmt/format.h>

#include "core/random.h"
#include "import/buildings/estimate_heights.h"
#include "import/samples.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

/// Returns a row of houses that are 7 m high, and a row of blocks that are 24 m high.
std::vector<std::string> houses_and_blocks(int of_each) {
    std::vector<std::string> features;
    for (int i = 0; i < of_each; ++i) {
        features.push_back(feature(R"("height": 7)", {rectangle(40.0 * i, 0, 10, 9)}));
        features.push_back(feature(R"("height": 24)", {rectangle(40.0 * i, 40, 32, 20)}));
    }
    return features;
}

Building last_of(std::vector<std::string> features, const std::string& last, std::string_view settings = "") {
    features.push_back(last);
    Trial trial(settings);
    return trial.draw("buildings", features).context().loaded.site.buildings.back();
}

TEST(EstimatedHeights, ComeFromTheNeighboursOfTheSameSize) {
    const Building house = last_of(houses_and_blocks(10), feature("", {rectangle(100, 80, 11, 9)}));
    const Building block = last_of(houses_and_blocks(10), feature("", {rectangle(100, -40, 30, 20)}));
    EXPECT_EQ(house.top_m, 7);
    EXPECT_EQ(block.top_m, 24);
    EXPECT_EQ(height_source(block), "neighbours");
    EXPECT_TRUE(block.height_is_guess);
}

TEST(EstimatedHeights, NeedTwentyKnownOnes) {
    const Building block = last_of(houses_and_blocks(9), feature("", {rectangle(100, -40, 30, 20)}));
    EXPECT_EQ(block.top_m, 10);
    EXPECT_EQ(height_source(block), "default");
}

TEST(EstimatedHeights, KeepAGarageToOneStoreyAmongTallerNeighbours) {
    const Building garage =
        last_of(houses_and_blocks(10), feature(R"("building": "garage")", {rectangle(100, 20, 6, 3)}));
    EXPECT_EQ(garage.top_m, 3);
    EXPECT_EQ(height_source(garage), "type");
}

TEST(EstimatedHeights, GiveWayToTheUsersDefault) {
    const std::string garage = feature(R"("building": "garage")", {rectangle(100, 20, 6, 3)});
    EXPECT_EQ(last_of(houses_and_blocks(10), garage, "import.default_height=10").top_m, 10);
}

/// Hides half of the known heights, and returns the mean error of their estimates over that of a flat 10 m.
double error_over_flat(const std::string& file) {
    Trial trial("site.origin=auto");
    Site site = trial.add("buildings", shared_file(file)).context().loaded.site;
    std::vector<std::pair<const Building*, double>> hidden;
    Random random(1);
    for (Building& building : site.buildings) {
        if (!building.height_is_guess && !building.footprint.empty() && random.chance(0.5)) {
            hidden.emplace_back(&building, std::exchange(building.top_m, 10));
            building.height_is_guess = true;
            building.height_basis = HeightBasis::usual;
        }
    }
    estimate_heights(site, {});
    glm::dvec2 errors(0);
    for (const auto& [building, true_m] : hidden) {
        errors += glm::abs(glm::dvec2(building->top_m, 10) - true_m);
    }
    return errors.x / errors.y;
}

TEST(EstimatedHeights, BeatAFlatGuessInRealCities) {
    SKIP_WITHOUT_SHARED();
    constexpr std::array cities{"osm/helsinki.osm.pbf", "osm/neuss_railway.osm.pbf",
                                "buildings/suzhou.geojson", "buildings/lower_manhattan.geojson",
                                "buildings/midtown_feet.shp.zip"};
    double sum = 0;
    for (const char* city : cities) {
        const double ratio = error_over_flat(fmt::format("data/{}", city));
        EXPECT_LT(ratio, 1) << city;
        sum += ratio;
    }
    EXPECT_LE(sum / cities.size(), 0.6);
}

}  // namespace
}  // namespace sunfield::test
