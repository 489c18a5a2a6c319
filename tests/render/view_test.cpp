#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "import/buildings/ground_buildings.h"
#include "render/stage.h"
#include "sunfield/error.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

/// What the buildings cover of an id pass, in shares of its width and height.
Box2 covered(const Take& take) {
    Box2 box;
    for (int y = 0; y < take.image.size.y; ++y) {
        for (int x = 0; x < take.image.size.x; ++x) {
            if (take.at({x, y}) >= 0) {
                box.add((glm::dvec2(x, y) + 0.5) / glm::dvec2(take.image.size));
            }
        }
    }
    return box;
}

TEST(Framing, ZoomsTowardTheSiteAndNeverIntoTheGround) {
    std::vector<Box3> boxes = grid_town(30);
    std::erase_if(boxes, [](const Box3& box) { return std::abs(box.min.x) > 300; });
    Stage stage(boxes);
    const double whole_z = stage.take("pass=id picture.size=64x36").view.camera.eye.z;
    const double near_z = stage.take("pass=id picture.size=64x36 camera.zoom=20").view.camera.eye.z;
    EXPECT_NEAR(near_z, whole_z / 20, 20);
}

TEST(Framing, ShowsTheLargestGroupOfScatteredBuildings) {
    Stage stage({{{0, 0, 0}, {10, 10, 8}},
                 {{5000, 100, 0}, {5030, 120, 20}},
                 {{5050, 100, 0}, {5070, 120, 9}},
                 {{2000, 6000, 0}, {2010, 6010, 8}}});
    const Take take = stage.take("pass=id picture.size=160x90");
    EXPECT_GT(covered(take).size().x, 0.4);
    EXPECT_EQ(take.at(take.pixel_of({5015, 110, 20})), 1);
}

TEST(Framing, FillsThePictureAndCutsNothingOff) {
    const std::vector<std::vector<Box3>> sites{
        {{{0, 0, 0}, {4, 3, 2.5}}}, {{{0, 0, 0}, {900, 20, 12}}}, grid_town(4), grid_town(40)};
    for (const std::vector<Box3>& boxes : sites) {
        Stage stage(boxes);
        for (const char* size : {"320x180", "180x320"}) {
            const Box2 box = covered(stage.take(fmt::format("pass=id picture.size={}", size)));
            EXPECT_GT(std::max(box.size().x, box.size().y), boxes.size() > 1 ? 0.7 : 0.4)
                << boxes.size() << ' ' << size;
            EXPECT_GT(std::min({box.min.x, box.min.y, 1 - box.max.x, 1 - box.max.y}), 0.01)
                << boxes.size() << ' ' << size;
        }
    }
}

TEST(Framing, IsNotPulledAwayByOneOutlyingBarn) {
    std::vector<Box3> boxes = grid_town(20);
    boxes.push_back({{4000, 0, 0}, {4020, 10, 6}});
    EXPECT_GT(covered(Stage(boxes).take("pass=id")).size().x, 0.7);

    Site plateau = site_of(boxes);
    plateau.terrain = terrain_site(9000, 100, [](glm::dvec2) { return 400; }).terrain;
    Summary unused;
    ground_buildings(plateau, 3, unused);
    EXPECT_GT(covered(Stage(plateau).take("pass=id")).size().x, 0.7);
}

TEST(Framing, TheStreetViewStandsOutdoorsAtEyeHeightAndSeesBuildings) {
    const std::vector<Box3> boxes = grid_town(8);
    const Take take = Stage(boxes).take("pass=id camera.framing=street");
    EXPECT_NEAR(take.view.camera.eye.z, 1.7, 0.01);
    EXPECT_TRUE(
        std::ranges::all_of(boxes, [&](const Box3& box) { return box.distance(take.view.camera.eye) > 2; }));
    EXPECT_GT(covered(take).size().x, 0.8);
}

TEST(Camera, BearingPitchAndDistanceMeanTheSameAsAPosition) {
    Stage stage(grid_town(4));
    // Facing east, 30 degrees below the horizon, from 400 m.
    const Take orbit = stage.take(
        "pass=id camera.target=0,0,10 camera.bearing=90 camera.pitch=60 camera.distance=400 camera.fov=35");
    const Take placed =
        stage.take("pass=id camera.target=0,0,10 camera.position=-346.41016,0,210 camera.fov=35");
    EXPECT_LT(share_differing(orbit.image.floats, placed.image.floats, 0), 1e-4);
    EXPECT_GT(covered(orbit).size().x, 0.4);
}

TEST(Camera, RefusesToStandUnderground) {
    EXPECT_THROW(static_cast<void>(Stage(grid_town(2)).take("camera.target=0,0,0 camera.pitch=120")),
                 InputError);
}

TEST(Passes, HoldHeightNormalIndexAndLayerWeights) {
    Stage stage({Box3{{-30, -10, 0}, {-10, 10, 12}}, Box3{{10, -10, 0}, {30, 10, 31.5}}});
    const auto take = [&](const char* pass) {
        return stage.take(fmt::format("pass={} camera.position=0,-120,50 camera.target=0,0,20", pass));
    };
    const Take id = take("id");
    const glm::ivec2 low_roof = id.pixel_of({-20, 0, 12});
    const glm::ivec2 high_wall = id.pixel_of({20, -10, 15});
    const glm::ivec2 ground = id.pixel_of({0, 0, 0});
    const glm::ivec2 sky(160, 0);
    EXPECT_EQ(id.at(low_roof), 0);
    EXPECT_EQ(id.at(high_wall), 1);
    EXPECT_EQ(id.at(ground), -1);
    const Take height = take("height");
    EXPECT_NEAR(height.at(low_roof), 12, 0.01);
    EXPECT_NEAR(height.at(high_wall), 15, 0.3);
    EXPECT_EQ(height.at(ground), 0);
    EXPECT_TRUE(std::isnan(height.at(sky)));
    const Take normal = take("normal");
    EXPECT_LT(glm::distance(normal.color(high_wall), {0, -1, 0}), 1e-3);
    EXPECT_LT(glm::distance(normal.color(low_roof), {0, 0, 1}), 1e-3);
    const Take layers = take("layers");
    EXPECT_NEAR(layers.at(ground, 0) + layers.at(ground, 1), 1, 1e-3);
    EXPECT_EQ(layers.at(low_roof, 0) + layers.at(low_roof, 1), 0);
}

// Down a slanted edge, the bright pixels of each row should add up to a straight line; bare stair steps
// stray from it by 0.29 pixels.
TEST(AntiAliasing, SmoothsASlantedEdgeAtEveryQuality) {
    Stage stage({Box3{{-500, -500, 0}, {0, 500, 1}}});
    for (const auto& [quality, most] : {std::pair{"fast", 0.17}, {"balanced", 0.12}, {"best", 0.08}}) {
        const Take take =
            stage.take(fmt::format("quality={} picture.size=64x96 camera.framing=top camera.target=0,0,0 "
                                   "camera.width=64 camera.bearing=7 shadows.enabled=false "
                                   "occlusion.method=off outlines.strength=0 ground.color=#808080 "
                                   "ground.street_color=#808080 ground.variation=0",
                                   quality),
                       Encoding::display);
        std::vector<double> strays;
        for (int y = 16; y < 80; ++y) {
            double roof = 0;
            for (int x = 0; x < 64; ++x) {
                roof += (take.at({x, y}, 1) - take.at({63, 48}, 1)) /
                        (take.at({0, 48}, 1) - take.at({63, 48}, 1));
            }
            strays.push_back(roof - (y + 0.5 - 48) * std::tan(glm::radians(7.0)) - 32);
        }
        double mean = 0;
        double mean_square = 0;
        for (const double stray : strays) {
            mean += stray / 64;
            mean_square += stray * stray / 64;
        }
        EXPECT_LT(std::sqrt(mean_square - mean * mean), most) << quality;
    }
}

TEST(Poster, TilesMeetWithoutASeam) {
    Stage stage(grid_town(8));
    for (const char* settings :
         {"quality=fast", "quality=balanced", "camera.framing=top", "camera.framing=street"}) {
        const std::string common = fmt::format("picture.size=480x320 {}", settings);
        const Take whole = stage.take(common, Encoding::display);
        const Take tiled = stage.take(common + " render.tile=160", Encoding::display);
        EXPECT_LT(share_differing(whole.image.floats, tiled.image.floats, 12), 0.01) << settings;

        // A seam is a step between two rows or columns that the whole picture lacks.
        const auto step = [&](glm::ivec2 start, glm::ivec2 along) {
            const glm::ivec2 across(along.y, along.x);
            const int length = along.x * 480 + along.y * 320;
            double sum = 0;
            for (glm::ivec2 pixel = start; pixel != start + along * length; pixel += along) {
                sum += tiled.at(pixel, 1) - whole.at(pixel, 1) - tiled.at(pixel - across, 1) +
                       whole.at(pixel - across, 1);
            }
            return sum / length;
        };
        EXPECT_NEAR(step({160, 0}, {0, 1}), 0, 0.4) << settings;
        EXPECT_NEAR(step({320, 0}, {0, 1}), 0, 0.4) << settings;
        EXPECT_NEAR(step({0, 160}, {1, 0}), 0, 0.4) << settings;
    }
}

TEST(Culling, ADistrictCostsASmallShareOfItsCityInFewCalls) {
    constexpr std::size_t buildings = std::size_t{160} * 160;
    Stage stage(grid_town(160));
    const RenderStats city = stage.stats("quality=fast render.cull=false");
    const RenderStats district =
        stage.stats("quality=fast render.cull=false camera.target=0,0,0 camera.pitch=45 camera.distance=400");
    EXPECT_GE(city.triangles, buildings * 2 * 10);
    EXPECT_LT(city.draw_calls, buildings / 100);
    EXPECT_LT(district.triangles, city.triangles / 5);
}

}  // namespace
}  // namespace sunfield::test
