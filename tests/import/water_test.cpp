#include "import/land/water.h"

#include <cmath>

#include "core/cells.h"
#include "import/samples.h"
#include "site/cover_index.h"

namespace sunfield::test {
namespace {

/// Two levels, 2 and 8 km square, of ground that is given by a formula.
Site site_of(double (*ground)(glm::dvec2), double data_cell_m = 10) {
    Site site;
    for (const double half_m : {1000.0, 4000.0}) {
        Grid<float> elevation(Box2{{0, 0}, {0, 0}}.grown(half_m), half_m / 200, 0);
        for_each_cell(elevation, [&](glm::ivec2 cell) {
            elevation[cell] = static_cast<float>(ground(elevation.centre_of(cell)));
        });
        site.terrain.known = elevation.box();
        site.terrain.levels.push_back({elevation, {}});
    }
    site.terrain.has_relief = true;
    site.terrain.data_cell_m = data_cell_m;
    return site;
}

double depth(const Site& site, glm::dvec2 place) {
    return site.terrain.level_at(place).water_depth.at(place);
}

/// Where the sea starts, going east along a line.
double shore_x(const Site& site, double y) {
    int x = -900;
    while (x < 900 && depth(site, {x, y}) <= 0) {
        ++x;
    }
    return x;
}

double coast_at_zero(glm::dvec2 place) {
    return std::max(0.0, -0.2 * place.x);
}

TEST(Water, AWideFlatAtSeaLevelIsSeaAndAPolderIsNot) {
    Site site = site_of([](glm::dvec2 place) {
        return glm::distance(place, {-600, 0}) < 200 ? -3 : coast_at_zero(place);
    });
    Land land;
    EXPECT_TRUE(add_water(land, site, {}));
    EXPECT_NEAR(depth(site, {120, 0}), 15, 1);
    EXPECT_EQ(depth(site, {3000, 0}), 30);
    EXPECT_LT(depth(site, {-600, 0}), 0);
    EXPECT_EQ(site.terrain.elevation({-600, 0}), -3);
}

TEST(Water, GroundBelowSeaLevelIsDryUnlessAskedAndThenItIsTheBed) {
    const auto slope = [](glm::dvec2 place) { return -0.02 * place.x; };
    Land land;
    Site site = site_of(slope);
    EXPECT_FALSE(add_water(land, site, {}));
    site = site_of(slope);
    EXPECT_TRUE(add_water(land, site, resolve({{"water.sea", "always"}, {"water.sea_level", "2"}})));
    EXPECT_NEAR(shore_x(site, 0), -100, 5);
    EXPECT_NEAR(depth(site, {400, 0}), 10, 0.01);
    EXPECT_EQ(site.terrain.elevation({400, 0}), 2);
}

TEST(Water, TheShoreOfCoarseDataHasNoSteps) {
    Site site = site_of(
        [](glm::dvec2 place) { return std::floor(place.x / 90) < std::floor(place.y / 90) ? 20.0 : 0.0; },
        90);
    Land land;
    add_water(land, site, {});
    const double offset = shore_x(site, 0);
    for (int y = -400; y <= 400; y += 10) {
        ASSERT_NEAR(shore_x(site, y) - y, offset, 5);
    }
}

TEST(Water, AMappedCoastOverrulesTheTerrainAndGivesWayToItWithoutAJump) {
    Site site = site_of(coast_at_zero, 90);
    Land land{{{{CoverKind::water, {rectangle(-100, -300, 400, 600)}}, Stratum::water, Flow::sea}},
              {},
              {{-300, -300}, {300, 300}},
              true};
    add_water(land, site, {});
    EXPECT_NEAR(shore_x(site, 0), -100, 1);
    EXPECT_EQ(site.terrain.elevation({-101, 0}), 0);
    EXPECT_NEAR(shore_x(site, 1500), 0, 15);
    for (int y = 0; y < 1500; y += 5) {
        ASSERT_NEAR(shore_x(site, y), shore_x(site, y + 5), 8) << y;
    }
    for (int x = -400; x < 0; ++x) {
        ASSERT_NEAR(site.terrain.elevation({x, 0}), site.terrain.elevation({x + 1, 0}), 1) << x;
    }
}

TEST(Water, TheTerrainsSeaJoinsAMapThatHasNoCoast) {
    Site site = site_of(coast_at_zero);
    Land land{{{{CoverKind::lawn, {rectangle(-300, -300, 100, 100)}}}}, {}, {{-300, -300}, {300, 300}}};
    add_water(land, site, {});
    ASSERT_EQ(land.patches.size(), 2);
    EXPECT_NEAR(area(land.patches[1].shape), 300 * 600, 8 * 600);
}

TEST(Water, ALakeLiesLevelWithItsLowShoreAndARiverFollowsTheGround) {
    Site site = site_of([](glm::dvec2 place) { return 500 + 0.05 * place.x; });
    Land land{{{{CoverKind::water, {rectangle(0, 0, 200, 200)}}, Stratum::water, Flow::still},
               {{CoverKind::water, {rectangle(0, -400, 600, 40)}}, Stratum::water, Flow::running}},
              {},
              {{0, -400}, {600, 200}}};
    add_water(land, site, {});
    for (const glm::dvec2 place : {glm::dvec2(0, 0), {100, 100}, {200, 100}}) {
        EXPECT_NEAR(site.terrain.elevation(place), 500, 0.01);
    }
    EXPECT_NEAR(site.terrain.elevation({300, 100}), 515, 0.01);
    EXPECT_NEAR(depth(site, {40, 100}), 5, 0.1);
    EXPECT_NEAR(site.terrain.elevation({400, -380}), 520, 0.01);
    EXPECT_GT(depth(site, {400, -380}), 2);
}

}  // namespace
}  // namespace sunfield::test
