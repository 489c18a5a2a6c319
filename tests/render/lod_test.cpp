// What makes a large city fast must not show, and must go on saving what it does.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "cli/command_line.h"
#include "mesh/build_scene.h"
#include "render/passes/cascades.h"
#include "render/stage.h"
#include "scene/coarsen.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

/// The same town, with round buildings of 24 corners.
Site round_town(int blocks) {
    Site site = site_of(grid_town(blocks));
    for (Building& building : site.buildings) {
        const Box2 box = bounds(building.footprint);
        Ring& ring = building.footprint[0][0] = {};
        for (int bearing = 360; bearing > 0; bearing -= 15) {
            ring.push_back(box.centre() + glm::dvec2(direction_at(bearing, 0)) * box.size() / 2.0);
        }
    }
    return site;
}

/// The mean over windows of 8 by 8 pixels, of Wang and others (2004), in the green of a picture in bytes.
double ssim(const std::vector<float>& a, const std::vector<float>& b, glm::ivec2 size) {
    const glm::ivec2 windows = size / 4 - 1;
    double sum = 0;
    for (int window = 0; window < windows.x * windows.y; ++window) {
        glm::dvec2 mean(0);
        glm::dvec3 products(0);
        for (int i = 0; i < 64; ++i) {
            const std::size_t at =
                3 * ((window / windows.x * 4 + i / 8) * size.x + window % windows.x * 4 + i % 8) + 1;
            mean += glm::dvec2(a.at(at), b.at(at)) / 64.0;
            products += glm::dvec3(a[at] * a[at], b[at] * b[at], a[at] * b[at]) / 64.0;
        }
        sum += (2 * mean.x * mean.y + 6.5) * (2 * (products.z - mean.x * mean.y) + 58.5) /
               ((glm::dot(mean, mean) + 6.5) * (products.x + products.y - glm::dot(mean, mean) + 58.5));
    }
    return sum / (windows.x * windows.y);
}

TEST(LevelOfDetail, ACoarseTileStaysClosedAndKeepsEveryBuildingAndHeight) {
    Scene scene = build_scene(round_town(10));
    const Tile full = scene.tiles.at(0);
    const Measures before = measure(scene);
    const auto tops = [](const Tile& tile) {
        std::map<std::uint32_t, float> all;
        for (const BuildingVertex& vertex : tile.vertices) {
            all[vertex.index_tint] = std::max(all[vertex.index_tint], vertex.position.z);
        }
        return all;
    };
    scene.tiles = {coarsened(full, 4)};
    EXPECT_LT(scene.tiles[0].indices.size(), full.indices.size() * 0.6);
    EXPECT_NEAR(measure(scene).volume_m3 / before.volume_m3, 1, 0.05);
    glm::dvec3 outward(0);
    for (std::size_t i = 0; i < scene.tiles[0].indices.size(); i += 3) {
        const Tile& tile = scene.tiles[0];
        outward +=
            glm::cross(tile.position(i + 1) - tile.position(i), tile.position(i + 2) - tile.position(i));
    }
    EXPECT_LT(glm::length(outward), 1e-3);
    EXPECT_EQ(tops(coarsened(full, 1000)), tops(full));
}

TEST(LevelOfDetail, CullingChangesNoPixel) {
    Site site = round_town(50);
    site.buildings.at(1275).base_m = 3;
    Stage stage(site);
    for (const std::string view :
         {"camera.zoom=1", "camera.framing=top", "camera.position=0,-100,2 camera.target=300,200,30",
          "camera.position=3,7,14 camera.target=-900,20,0", "camera.distance=400 render.tile=128"}) {
        const std::string settings = "quality=fast shadows.map_size=1024 " + view;
        EXPECT_EQ(share_changed(stage.take(settings + " render.cull=true"),
                                stage.take(settings + " render.cull=false"), 0),
                  0)
            << view;
    }
}

TEST(LevelOfDetail, ACityKeepsWithinItsBudgets) {
    constexpr std::size_t buildings = 10'000;
    constexpr std::size_t triangles = buildings * (2 * 24 + 22);
    constexpr std::size_t bytes = buildings * 48 * sizeof(BuildingVertex);
    Stage stage(round_town(100));
    const std::string district =
        "quality=fast picture.size=640x360 camera.distance=600 camera.pitch=55 camera.target=0,0,0";
    const RenderStats near = stage.stats(district + " render.cull=true");
    EXPECT_LT(near.mesh_bytes, bytes / 2);
    EXPECT_LT(near.triangles, triangles / 12);
    EXPECT_LT(near.draw_calls, 36);
    const RenderStats again = stage.stats(district + " render.cull=true");
    EXPECT_EQ(again.mesh_bytes, 0);
    EXPECT_LT(again.triangles, near.triangles * 0.6);  // No shadow map is drawn.
    const std::string overview = "quality=fast picture.size=640x360 camera.distance=7000 camera.pitch=55";
    EXPECT_LT(stage.stats(overview + " render.cull=true").triangles, triangles / 5);
    const std::size_t coarse = stage.stats(overview + " render.cull=false sun.azimuth=1").triangles;
    EXPECT_LT(coarse, 2 * triangles * 0.6);
    EXPECT_LT(stage.stats(overview + " render.cull=false sun.azimuth=2 render.edge_loss=1").triangles,
              coarse);
}

TEST(LevelOfDetail, AStreetsWallsHideMostOfACity) {
    std::vector<Box3> boxes = grid_town(100);
    boxes.push_back({{-100, 4, 0}, {100, 6, 20}});
    Stage stage(boxes);
    // Without windows, each tile is one draw call.
    const std::string street =
        "quality=fast facades.windows=false shadows.enabled=false camera.position=0,-30,2 "
        "camera.target=0,100,20 camera.fov=50";
    EXPECT_LT(2 * stage.stats(street + " render.cull=true").draw_calls,
              stage.stats(street + " render.cull=false").draw_calls + 2);
}

TEST(LevelOfDetail, ASoftwareRasteriserIsSparedWhatItIsSlowAt) {
    std::optional<Stage> stage(std::in_place, round_town(60));
    const std::string view =
        "quality=fast picture.size=640x360 render.cull=true camera.pitch=55 camera.distance=900";
    const RenderStats stats = stage->stats(view);
    // Seen from above, a good part of the triangles are roofs.
    EXPECT_GT(stats.roof_triangles, 5000);
    EXPECT_EQ(stats.occluder_triangles, 0);
    // These are the lighting and FXAA. Bare ground has no pass of its own.
    EXPECT_EQ(stats.whole_target_passes, 2);
    const RenderStats all = stage->stats(view + " render.cull=false camera.distance=4000 buildings.error=0");
    EXPECT_GT(all.triangles, 200'000);
    EXPECT_LT(all.most_queued_triangles, 60'000);

    // The first picture clears all of its shadow maps. This view reads a small part of one of the three, and
    // the next
    // picture clears only that part of it.
    stage.emplace(round_town(60));
    const std::string low =
        "quality=fast picture.size=640x360 camera.position=0,-300,40 camera.target=0,0,0 "
        "sun.altitude=20 sun.azimuth=";
    const std::size_t whole_maps = stage->stats(low + "120").cleared_texels;
    EXPECT_THAT(stage->stats(low + "121").cleared_texels,
                testing::AllOf(testing::Gt(0), testing::Lt(whole_maps * 5 / 6)));
}

TEST(LevelOfDetail, OpenGroundIsLitCoarselyAndLosesNoShadowOrHorizon) {
    std::vector<Box3> boxes = grid_town(4);
    boxes.push_back({{-2, -2, 0}, {2, 2, 300}});
    Stage stage(boxes);
    for (const auto& [view, is_open] :
         {std::pair("camera.pitch=55 camera.distance=1500 sun.altitude=25 sun.azimuth=100", true),
          {"camera.position=0,-1500,200 camera.target=0,0,100 sun.altitude=30 sun.azimuth=300", true},
          {"camera.framing=top camera.zoom=0.3 sun.altitude=50 sun.azimuth=200", true},
          {"camera.pitch=55 camera.distance=1500 sun.altitude=-5", true},
          {"camera.position=0,-60,2 camera.target=0,0,20", false}}) {
        const std::string settings =
            fmt::format("quality=fast picture.size=642x362 sky.haze=0 {} render.shortcuts=", view);
        EXPECT_EQ(stage.stats(settings + "true").whole_target_passes <
                      stage.stats(settings + "false").whole_target_passes,
                  is_open)
            << view;
        // The dither differs, and the fading edge of the streets moves by two pixels. A shadow is ten times
        // this.
        EXPECT_EQ(share_changed(stage.take(settings + "true", Encoding::display),
                                stage.take(settings + "false", Encoding::display), 5),
                  0)
            << view;
    }
}

TEST(LevelOfDetail, ADecoratedStreetIsShadedOnlyWhereItShows) {
    Site site = flat_site(1200);
    site.buildings = site_of(grid_town(10)).buildings;
    Scene scene = build_scene(site);
    scene.is_decorated = true;
    scene.base = {ring_around({{-600, -600}, {600, 600}}), 10};
    Ribbon& bridge = scene.ribbons.emplace_back(Ribbon{.width_m = 8, .support = Support::deck});
    for (int metre = -500; metre <= 500; ++metre) {
        bridge.points.emplace_back(metre, 300 + 20 * std::sin(metre / 10.0), 8);
    }
    Stage stage(std::move(scene));
    const std::string view =
        "quality=fast picture.size=320x180 shadows.enabled=false grass.enabled=false "
        "camera.position=0,-270,60 "
        "camera.target=0,0,0";
    const RenderStats culled = stage.stats(view + " render.cull=true");
    EXPECT_GT(culled.occluder_triangles, 0);
    // The stencil confines the ground to the base, and the floor to what lies around it.
    EXPECT_EQ(culled.whole_target_passes, 2);
    // Each metre of the bridge has triangles, and at this distance a pixel is about 2 m wide.
    EXPECT_LT(2 * culled.triangles, stage.stats(view + " render.cull=false").triangles);
    EXPECT_EQ(
        share_changed(stage.take(view + " render.cull=true"), stage.take(view + " render.cull=false"), 0), 0);
}

TEST(LevelOfDetail, ShadowMapsShrinkWithThePicture) {
    const Scene scene = build_scene(site_of(grid_town(30)));
    const auto side = [&](glm::ivec2 size, double density) {
        return fit_cascades(View{{{0, -2000, 1500}, 0, 55, 37}, size}.whole(), scene,
                            {direction_at(230, 30), 4096, 3, 0, density})
            .map_size;
    };
    EXPECT_EQ(side({1280, 720}, 0), 4096);
    EXPECT_LE(side({1280, 720}, 1), 1280);
    EXPECT_NEAR(side({2560, 1440}, 1), 2 * side({1280, 720}, 1), 256);
}

TEST(LevelOfDetail, InDraftsFarShadowsAreDrawnSeldomAndStayInPlace) {
    Stage stage(round_town(60));
    const auto view = [](int step) {
        return fmt::format("quality=fast render.cull=false camera.position={0},-900,60 camera.target={0},0,0",
                           3 * step);
    };
    const auto triangles = [&](const std::string& more) {
        std::size_t sum = 0;
        for (int step = 0; step < 16; ++step) {
            sum += stage.stats(view(step) + more).triangles;
        }
        return sum;
    };
    const std::size_t unshadowed = triangles(" shadows.enabled=false");
    const std::size_t exact = triangles("");
    stage.is_draft = true;
    EXPECT_LT(triangles("") - unshadowed, (exact - unshadowed) / 2);
    for (const std::string& next : {view(16), view(200), view(200) + " sun.azimuth=100"}) {
        stage.is_draft = true;
        const Take draft = stage.take(next, Encoding::display);
        stage.is_draft = false;
        EXPECT_LT(share_changed(draft, stage.take(next, Encoding::display), 8), 0.002) << next;
    }
}

TEST(LevelOfDetail, FastLooksLikeFullDetailAllTheWayIn) {
    Stage stage(round_town(40));
    const auto error_at = [&](int distance_m) {
        const std::string view =
            "quality=fast picture.size=480x270 camera.pitch=70 camera.distance=" + std::to_string(distance_m);
        const Take full = stage.take(view + " buildings.error=0 buildings.plain_beyond=0 shadows.density=0",
                                     Encoding::display);
        return 1 - ssim(stage.take(view, Encoding::display).image.floats, full.image.floats, full.image.size);
    };
    double worst = 0;
    for (int distance_m = 6000; distance_m > 1000; distance_m = distance_m * 4 / 5) {
        worst = std::max(worst, error_at(distance_m));
    }
    EXPECT_GT(worst, 0);
    EXPECT_LT(worst, 0.05);
}

// At a switch, a tile goes from one error to its double, and a map grows by a step. Here all do so at once.
TEST(LevelOfDetail, ASwitchShowsLessThanOneFrameOfAnOrbit) {
    Stage stage(round_town(40));
    const auto take = [&](const std::string& more) {
        return stage.take(
            "quality=fast picture.size=640x360 camera.pitch=75 camera.distance=2500 camera.bearing=20 " +
                more,
            Encoding::display);
    };
    const Take now = take("");
    const double by_switch = share_changed(now, take("buildings.error=0.3 shadows.density=1.3"), 24);
    EXPECT_GT(by_switch, 0);
    EXPECT_LT(by_switch, share_changed(now, take("camera.bearing=20.2"), 24) / 2);
}

TEST_F(CommandLine, APreparedSceneIsTimedWithNoneOfTheImportersLibraries) {
    const std::string program =
        (std::filesystem::path(SUNFIELD_PROGRAM).parent_path().parent_path() / "scene_bench_kit/scene_bench")
            .string();
    const std::string flags = " house.geojson --quality fast --size 96x64 ";
    ASSERT_EQ(shell("sunfield export" + flags + "-o a.scene && sunfield bench" + flags +
                    "--view overview --frames 1 -o b.png >/dev/null && '" + program +
                    "' a.scene overview a.ppm && ldd '" + program + "'"),
              0)
        << err;
    EXPECT_THAT(out, testing::AllOf(testing::ContainsRegex("lighting +[0-9]"),
                                    testing::Not(testing::ContainsRegex("gdal|tbb|embree"))));
    EXPECT_LT(share_differing(Raster(scratch / "a.ppm").values, Raster(scratch / "b.png").values, 5), 0.01);
}

}  // namespace
}  // namespace sunfield::test
