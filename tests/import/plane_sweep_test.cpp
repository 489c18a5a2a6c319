#include "geo/plane_sweep.h"

#include <gtest/gtest.h>

#include "core/random.h"
#include "geo/repair.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

/// Checks that the triangles cover each place inside the polygon once, and no place outside it.
void expect_tiling(const Polygon& polygon, Random& random) {
    const std::optional<SweptPolygon> swept = sweep(polygon);
    ASSERT_TRUE(swept);
    const std::vector<std::uint32_t> indices = swept.value_or(SweptPolygon()).triangles;
    Ring points;
    for (const Ring& ring : polygon) {
        points.insert(points.end(), ring.begin(), ring.end());
    }
    std::vector<Footprint> triangles;
    double sum = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        triangles.push_back(
            {{{points.at(indices[i]), points.at(indices[i + 1]), points.at(indices[i + 2])}}});
        EXPECT_GE(area(triangles.back()), -1e-9);
        sum += area(triangles.back());
    }
    EXPECT_NEAR(sum, area({polygon}), 1e-6);
    const Box2 box = bounds({polygon});
    for (int trial = 0; trial < 100; ++trial) {
        const glm::dvec2 place(random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y));
        ASSERT_EQ(
            std::ranges::count_if(triangles, [&](const Footprint& one) { return contains(one, place); }),
            contains({polygon}, place) ? 1 : 0);
    }
}

TEST(PlaneSweep, TilesWhatIsLeftOfRandomScribbles) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Ring scribble(random.whole(4, 24));
        for (glm::dvec2& point : scribble) {
            point = {random.between(0, 50), random.between(0, 50)};
        }
        Footprint footprint{{rectangle(-1, -1, 52, 52), scribble}};
        repair(footprint);
        for (const Polygon& polygon : footprint) {
            expect_tiling(polygon, random);
        }
    }
}

// Squares of a grid give upright edges, points in line and holes that touch at their corners.
TEST(PlaneSweep, TilesRandomPixels) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Footprint footprint;
        for (int y = 0; y < 12; ++y) {
            for (int x = 0; x < 12; ++x) {
                if (random.chance(0.75)) {
                    footprint.push_back({rectangle(x, y, 1, 1)});
                }
            }
        }
        repair(footprint);
        for (const Polygon& polygon : footprint) {
            expect_tiling(polygon, random);
        }
    }
}

TEST(PlaneSweep, CallsSimpleOnlyWhatIsValidWithoutRepair) {
    const auto is_simple = [](const Polygon& polygon) {
        const std::optional<SweptPolygon> swept = sweep(polygon);
        return swept && swept->is_simple;
    };
    const Ring plot = rectangle(0, 0, 50, 50);
    EXPECT_TRUE(is_simple({plot, rectangle(10, 10), rectangle(30, 10)}));
    EXPECT_FALSE(is_simple({{{0, 0}, {20, 20}, {20, 0}, {0, 20}}}));
    EXPECT_FALSE(is_simple({plot, rectangle(45, 10)}));
    EXPECT_FALSE(is_simple({plot, rectangle(60, 10)}));
    EXPECT_FALSE(is_simple({rectangle(10, 10), plot}));
    EXPECT_FALSE(is_simple({plot, rectangle(10, 10, 30, 30), rectangle(20, 20)}));
    EXPECT_FALSE(is_simple({plot, {{25, 0}, {30, 10}, {20, 10}}}));
    EXPECT_FALSE(is_simple({plot, plot}));
    // Small polygons are judged by GEOS, which is the reference here.
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        Random random(seed);
        Ring ring(random.whole(4, 7));
        for (glm::dvec2& point : ring) {
            point = {random.between(0, 50), random.between(0, 50)};
        }
        Footprint footprint{{ring}};
        EXPECT_EQ(is_simple({ring}), repair(footprint) == Repair::not_needed) << seed;
    }
}

}  // namespace
}  // namespace sunfield::test
