#include <gtest/gtest.h>

#include <numbers>

#include "core/random.h"
#include "geo/repair.h"
#include "import/samples.h"
#include "mesh/build_scene.h"

namespace sunfield::test {
namespace {

Scene house(Polygon plan, const Roof& roof, double top_m = 10) {
    Footprint footprint{std::move(plan)};
    repair(footprint);
    Site site;
    site.buildings.push_back({.footprint = std::move(footprint), .top_m = top_m, .roof = roof});
    return build_scene(site);
}

/// Where a line passes through the triangles: how far along it, and 1 going in or -1 going out.
std::vector<std::pair<double, int>> crossings(const Tile& tile, glm::dvec3 from, glm::dvec3 along) {
    std::vector<std::pair<double, int>> found;
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        const glm::dvec3 a = tile.position(i) - from;
        const glm::dvec3 b = tile.position(i + 1) - from;
        const glm::dvec3 c = tile.position(i + 2) - from;
        const glm::dvec3 sides(glm::dot(along, glm::cross(b, c)), glm::dot(along, glm::cross(c, a)),
                               glm::dot(along, glm::cross(a, b)));
        if (sides.x * sides.y > 0 && sides.x * sides.z > 0) {
            const glm::dvec3 point =
                (sides.x * a + sides.y * b + sides.z * c) / (sides.x + sides.y + sides.z);
            found.emplace_back(glm::dot(point, along), sides.x < 0 ? 1 : -1);
        }
    }
    std::ranges::sort(found);
    return found;
}

double roof_z(const Scene& scene, glm::dvec2 place) {
    return 100 - crossings(scene.tiles.at(0), {place + glm::dvec2(1e-4, 3e-4), 100}, {0, 0, -1}).at(0).first;
}

// 20 x 10 m, with eaves at 6 m and a roof of 4 m.
TEST(Roofs, HaveTheVolumeOfTheirSolid) {
    const std::vector<std::pair<RoofShape, double>> volumes{
        {RoofShape::gabled, 200 * 4 / 2.0},
        {RoofShape::skillion, 200 * 4 / 2.0},
        {RoofShape::pyramidal, 200 * 4 / 3.0},
        {RoofShape::hipped, 100 * 4 * (1 / 2.0 + 1 / 3.0)},
        {RoofShape::dome, 200 * 4 * 2 / 3.0}};
    for (const auto& [shape, volume] : volumes) {
        const Scene scene = house({rectangle(0, 0, 20, 10)}, {.shape = shape, .height_m = 4});
        EXPECT_NEAR(measure(scene).volume_m3 - 200 * 6, volume,
                    volume * (shape == RoofShape::dome ? 0.015 : 1e-4));
        EXPECT_NEAR(scene.bounds.max.z, 10, 1e-4);
    }
}

TEST(Roofs, FollowTheirOrientationDirectionAndPitch) {
    const Polygon plan{rectangle(0, 0, 20, 10)};
    EXPECT_NEAR(roof_z(house(plan, {.shape = RoofShape::gabled, .height_m = 4}), {1, 5}), 10, 0.01);
    EXPECT_NEAR(
        roof_z(house(plan, {.shape = RoofShape::gabled, .ridge_across = true, .height_m = 4}), {1, 5}), 6.4,
        0.01);
    EXPECT_NEAR(roof_z(house(plan, {.shape = RoofShape::gabled, .pitch_deg = 30}), {10, 2}),
                10 - 3 * std::tan(std::numbers::pi / 6), 0.01);
    for (const double bearing : {0, 90, 180, 270}) {
        const Scene scene =
            house(plan, {.shape = RoofShape::skillion, .height_m = 4, .direction_deg = bearing});
        const glm::dvec2 downhill = glm::dvec2(direction_at(bearing, 0)) * glm::dvec2(5, 2.5);
        EXPECT_NEAR(roof_z(scene, glm::dvec2(10, 5) + downhill), 7, 0.01) << bearing;
    }
}

Polygon random_plan(Random& random) {
    Polygon plan(1);
    const int corners = random.whole(5, 16);
    const double least_m = random.between(8, 19);
    for (int i = 0; i < corners; ++i) {
        plan[0].emplace_back(direction_at(360.0 * i / corners, 0) * random.between(least_m, 20));
    }
    if (random.chance(0.3)) {
        plan.push_back(rectangle(-3, -2, 5, 4));
    }
    return plan;
}

// Any line must go in and out of a closed solid by turns.
TEST(Roofs, OnRandomPlansAreClosedAndWithinTheHeight) {
    std::size_t flattened = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Roof roof{.shape = static_cast<RoofShape>(1 + seed % 5),
                        .height_m = static_cast<float>(random.chance(0.5) ? random.between(1, 15) : 0),
                        .pitch_deg = 35};
        const Scene scene = house(random_plan(random), roof);
        flattened += scene.flattened_roofs;
        EXPECT_NEAR(scene.bounds.max.z, 10, 1e-3);
        for (int line = 0; line < 100; ++line) {
            int inside = 0;
            for (const auto& [distance, step] :
                 crossings(scene.tiles.at(0),
                           {random.between(-15, 15), random.between(-15, 15), random.between(0, 10)},
                           direction_at(random.between(0, 360), random.between(-90, 90)))) {
                inside += step;
                ASSERT_TRUE(inside == 0 || inside == 1);
            }
            ASSERT_EQ(inside, 0);
        }
    }
    EXPECT_EQ(flattened, 0U);
}

TEST(Roofs, ComeFromTagsOrFieldsInAnySpelling) {
    for (const char* fields :
         {R"("roof:shape": "gabled", "roof:height": "4 m")", R"("ROOF_SHAPE": "Gable", "Roof Height": "4,0")",
          R"("roof": {"shape": "gabled", "height": 4})"}) {
        const Summary summary = summary_of_features({feature(std::string(R"("height": 10, )") + fields)});
        EXPECT_THAT(summary.buildings.volume_m3, about(100 * 6 + 100 * 4 / 2.0)) << fields;
        EXPECT_EQ(summary.buildings.shaped_roofs, 1U);
    }
    const Summary unknown = summary_of_features({feature(R"("height": 10, "roof:shape": "pagoda")")});
    EXPECT_THAT(unknown.buildings.volume_m3, about(1000));
    EXPECT_THAT(unknown.warnings, mentions("pagoda"));
}

}  // namespace
}  // namespace sunfield::test
