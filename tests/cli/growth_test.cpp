// Inputs on which a plain method takes time and memory with the square of their size. Each runs under limits
// that such growth would pass many times over, and that linear growth stays far below.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <numbers>

#include "cli/command_line.h"
#include "core/random.h"
#include "import/buildings/building_groups.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

class Growth : public CommandLine {
protected:
    /// Returns the member `buildings` of what `info --json` says of these features.
    nlohmann::json buildings_of(const std::vector<std::string>& features) {
#ifdef __SANITIZE_ADDRESS__
        // The address sanitizer reserves terabytes, and is slow.
        const std::string limits = "ulimit -t 400";
#else
        const std::string limits = "ulimit -t 20 && ulimit -d 1500000";
#endif
        scratch.write("a.geojson", collection(features));
        EXPECT_EQ(shell(limits + " && sunfield info a.geojson --json"), 0) << err;
        return nlohmann::json::parse(out).at("buildings");
    }
};

TEST_F(Growth, AHeapOfFootprintsThatAllOverlap) {
    constexpr int count = 60'000;
    std::vector<std::string> features;
    for (int i = 0; i < count; ++i) {
        // Half of them share one centre, so that they all have to be told apart from duplicates.
        const int column = i / 2 % 200;
        const int row = i / 400;
        const glm::dvec2 size = i % 2 == 0 ? glm::dvec2(20 + 0.1 * column, 20 + 0.1 * row) : glm::dvec2(30);
        const glm::dvec2 corner =
            i % 2 == 0 ? -size / 2.0 : glm::dvec2(-20 + 0.05 * column, -25 + 0.05 * row);
        features.push_back(feature(R"("height": 10)", {rectangle(corner.x, corner.y, size.x, size.y)}));
    }
    const nlohmann::json buildings = buildings_of(features);
    EXPECT_EQ(buildings.at("count"), count);
    EXPECT_THAT(buildings.at("footprint_area_m2").get<double>(), about(count / 2.0 * (900 + 29.95 * 27.45)));
}

TEST_F(Growth, AHeapOfPartsAndOutlines) {
    Random random(1);
    std::vector<std::string> features;
    for (int i = 0; i < 6000; ++i) {
        const Ring plan = rectangle(random.between(0, 10), random.between(0, 10), 30, 30);
        features.push_back(
            feature(i % 2 == 0 ? R"("height": 10)" : R"("height": 20, "building:part": "yes")", {plan}));
    }
    EXPECT_EQ(buildings_of(features).at("max_height_m"), 20);
}

TEST_F(Growth, AStarOf190000Points) {
    constexpr int count = 190'000;
    Ring star;
    for (int i = 0; i < count; ++i) {
        star.emplace_back(direction_at(360.0 * i / count, 0) * (i % 2 == 0 ? 500.0 : 750.0));
    }
    // Each edge makes a triangle with the centre.
    EXPECT_THAT(buildings_of({feature(R"("height": 10)", {star})}).at("footprint_area_m2").get<double>(),
                about(count * 500.0 * 750 * std::sin(2 * std::numbers::pi / count) / 2));
}

TEST(Wholes, AreWhatComparingEveryPairGives) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        std::vector<Building> buildings(400);
        std::vector<std::size_t> expected;
        for (Building& building : buildings) {
            const double side = random.between(2, 10.0 + 2.0 * static_cast<double>(seed));
            building.footprint = {{rectangle(random.between(0, 200), random.between(0, 200), side, side)}};
            expected.push_back(expected.size());
        }
        for (std::size_t a = 0; a < buildings.size(); ++a) {
            for (std::size_t b = 0; b < buildings.size(); ++b) {
                if (contains(buildings[a].footprint, interior_point(buildings[b].footprint))) {
                    const auto [low, high] = std::minmax({expected[a], expected[b]});
                    std::ranges::replace(expected, high, low);
                }
            }
        }
        find_groups(buildings);
        for (std::size_t i = 0; i < buildings.size(); ++i) {
            ASSERT_EQ(buildings[i].group_id, expected[i]) << seed;
        }
    }
}

}  // namespace
}  // namespace sunfield::test
