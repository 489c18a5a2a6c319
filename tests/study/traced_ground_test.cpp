#include <gmock/gmock.h>

#include <map>

#include "render/stage.h"
#include "trace/terrain_triangles.h"

namespace sunfield::test {
namespace {

TEST(TracedGround, HasNoCrackWhereSmallSquaresMeetLargeOnes) {
    // The hills are sharper toward the east, so the squares are of many sizes.
    const Terrain terrain =
        terrain_site(2000, 25, [](glm::dvec2 place) {
            return 30 * std::sin(std::pow((place.x + 1100) / 400, 2)) * std::cos(place.y / 200);
        }).terrain;
    constexpr double tolerance_m = 0.1;
    const std::vector<glm::vec3> corners =
        terrain_triangles(terrain, {{-900, -900}, {900, 900}}, tolerance_m);
    std::map<std::pair<float, float>, float> heights;
    for (const glm::vec3 corner : corners) {
        if (std::max(std::abs(corner.x), std::abs(corner.y)) < 900) {
            ASSERT_EQ(heights.try_emplace({corner.x, corner.y}, corner.z).first->second, corner.z);
            ASSERT_NEAR(corner.z, terrain.z(corner), 2.5 * tolerance_m);
        }
    }
    int junctions = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 middle = (corners[i] + corners[i / 3 * 3 + (i + 1) % 3]) / 2.F;
        if (const auto other = heights.find({middle.x, middle.y}); other != heights.end()) {
            ASSERT_NEAR(other->second, middle.z, 1e-4);
            ++junctions;
        }
    }
    EXPECT_GT(junctions, 500);
}

}  // namespace
}  // namespace sunfield::test
