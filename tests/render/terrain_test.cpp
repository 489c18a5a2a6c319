#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "render/stage.h"
#include "scene/terrain_shade.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

double waves(glm::dvec2 place) {
    const double fade = 1 - glm::smoothstep(1400.0, 1950.0, std::max(std::abs(place.x), std::abs(place.y)));
    return fade * (150 + 110 * std::sin(place.x / 170) * std::cos(place.y / 230) +
                   25 * std::sin((place.x + 2 * place.y) / 90));
}

TEST(TerrainMesh, HasNoCracksAndNoEdge) {
    Stage stage(terrain_site(4000, 8, waves));
    for (const char* camera :
         {"camera.position=13,-700,330 camera.pitch=60", "camera.position=-267,5,45 camera.pitch=50",
          "camera.position=900,2500,3000 camera.pitch=62"}) {
        for (const int bearing : {0, 37, 200}) {
            const Take take = stage.take(
                fmt::format("pass=height picture.size=640x400 {} camera.bearing={}", camera, bearing));
            EXPECT_EQ(std::ranges::count_if(take.image.floats, [](float z) { return std::isnan(z); }), 0)
                << camera;
        }
    }
}

// A popping level of detail would move the skyline between two nearby cameras.
TEST(TerrainMesh, SkylineMovesSmoothlyAsTheCameraApproaches) {
    Stage stage(terrain_site(4000, 8, waves));
    std::vector<int> before;
    for (int step = 0; step < 150; ++step) {
        const Take take = stage.take(fmt::format(
            "pass=height terrain.triangle=40 camera.position=0,{},180 camera.bearing=0 camera.pitch=90",
            -3400 + 6 * step));
        std::vector<int> horizon_culler(320);
        for (int x = 0; x < 320; ++x) {
            while (std::isnan(take.at({x, horizon_culler[x]}))) {
                ++horizon_culler[x];
            }
            ASSERT_LE(before.empty() ? 0 : std::abs(horizon_culler[x] - before[x]), 1) << step;
        }
        before = horizon_culler;
    }
    EXPECT_GT(std::ranges::max(before) - std::ranges::min(before), 8);
}

TEST(TerrainMesh, DropsAwayWithTheEarthButReportsTrueElevations) {
    const Take take = Stage(terrain_site(1000, 50, [](glm::dvec2) { return 7; }))
                          .take(
                              "pass=height picture.size=16x400 camera.fov=4 camera.position=0,0,1007 "
                              "camera.bearing=0 camera.pitch=90");
    int horizon = 0;
    while (std::isnan(take.at({8, horizon}))) {
        ++horizon;
    }
    const double dip_deg = glm::degrees(std::sqrt(2 * 1000 / earth_radius_m));
    EXPECT_NEAR((horizon - 200) / 100.0, dip_deg, 0.015);
    EXPECT_NEAR(take.at({8, horizon + 5}), 7, 0.01);
}

TEST(TerrainShade, A10MetreStepCasts10MetresUnderA45DegreeSun) {
    const Take take = Stage(terrain_site(200, 0.25, [](glm::dvec2 place) { return place.y < 0 ? 10 : 0; }))
                          .take(
                              "pass=shadow sun.azimuth=180 sun.altitude=45 camera.framing=top "
                              "camera.target=0,5,0 camera.width=1 picture.size=16x400");
    EXPECT_NEAR(static_cast<double>(std::ranges::count(take.image.floats, 0)) / 16 / 16, 10, 0.3);
}

TEST(TerrainShade, AgreesWithRaysForAnySun) {
    const Terrain terrain = terrain_site(4000, 8, waves).terrain;
    for (const double azimuth : {0, 63, 135, 200, 291}) {
        const glm::dvec3 to_sun = direction_at(azimuth, 12);
        std::vector<Grid<float>> depths;
        shade_terrain(terrain, to_sun, depths);
        int wrong = 0;
        int shaded = 0;
        for (int i = 0; i < 2500; ++i) {
            const glm::dvec2 place = glm::dvec2(glm::ivec2(i % 50, i / 50)) * 61.0 - 1500.0;
            bool hidden = false;
            for (int step = 1; step < 400; ++step) {
                const glm::dvec3 point = glm::dvec3(place, terrain.z(place)) + to_sun * (4.0 * step);
                hidden = hidden || point.z < terrain.z(point);
            }
            shaded += hidden ? 1 : 0;
            wrong += hidden == (depths[0].at(place) > 0) ? 0 : 1;
        }
        EXPECT_GT(shaded, 600) << azimuth;
        EXPECT_LT(wrong, 2500 / 50) << azimuth;
    }
}

TEST(TerrainShade, ARidgeFarOutOfViewShadesATowerUpToTheHeightOfItsRay) {
    const auto ridge = [](glm::dvec2 place) { return std::max(0.0, 1000 - std::abs(place.y + 5050)); };
    Site site = terrain_site(400, 4, ridge);
    site.terrain.levels.push_back(terrain_site(16000, 100, ridge).terrain.levels.front());
    site.buildings = site_of({{{-10, 0, 0}, {10, 20, 200}}}).buildings;
    const Take take = Stage(site).take(
        "pass=shadow sun.azimuth=180 sun.altitude=10 picture.size=400x400 camera.position=0,-320,100 "
        "camera.target=0,0,100");
    const double ray_m = 1000 - curvature_drop({0, 5050}) - 5050 * std::tan(glm::radians(10.0));
    EXPECT_EQ(take.color_at({0, 0, ray_m - 3}).r, 0);
    EXPECT_EQ(take.color_at({0, 0, ray_m + 3}).r, 1);
}

/// The rules of examples/hill.toml.
std::string hill(std::string_view more) {
    return "picture.size=200x200 camera.framing=top camera.target=0,0,0 camera.width=8 blend.ragged=0 "
           "ground.variation=0 grass.enabled=false "
           "layers.soil.enabled=false layers.snow.enabled=false layers.rock.height=0.9,1.5 "
           "layers.rock.slope=18.194872,45.572996 " +
           std::string(more);
}

double mound(glm::dvec2 place) {
    return 2 * std::exp(-glm::dot(place, place) / 3);
}

Site mound_site() {
    return terrain_site(12, 0.04, mound);
}

/// The two weights of the rock at a place on the mound.
glm::dvec2 by_height_and_slope(glm::dvec2 place) {
    const double level = 1 / std::hypot(1, mound(place) * 2 * glm::length(place) / 3);
    return {glm::smoothstep(0.9, 1.5, mound(place)), 1 - glm::smoothstep(0.7, 0.95, level)};
}

TEST(Layers, FollowTheHillsFormulasAndSumToOne) {
    Stage stage(mound_site());
    const Take any = stage.take(hill("pass=layers"));
    const Take all = stage.take(hill("pass=layers layers.rock.rule=all"));
    const Take height = stage.take(hill("pass=layers blend.view=height"));
    const Take slope = stage.take(hill("pass=layers blend.view=slope"));
    ASSERT_EQ(any.image.bands,
              (std::vector<std::string>{"grass", "rock", "sand", "paving", "road", "water"}));
    for (int x = 100; x < 200; ++x) {
        const glm::dvec2 expected = by_height_and_slope({(x + 0.5 - 100) / 25, -0.02});
        EXPECT_NEAR(any.at({x, 100}, 1), std::max(expected.x, expected.y), 0.03) << x;
        EXPECT_NEAR(all.at({x, 100}, 1), expected.x * expected.y, 0.03) << x;
        EXPECT_NEAR(height.at({x, 100}, 1), expected.x, 0.03) << x;
        EXPECT_NEAR(slope.at({x, 100}, 1), expected.y, 0.03) << x;
    }
    const Take many = stage.take(
        hill("pass=layers layers.soil.enabled=true layers.snow.enabled=true layers.snow.height=0.5,1.8 "
             "layers.snow.rule=height "
             "layers.extra3.enabled=true layers.extra3.rule=slope layers.extra3.slope=10,60 blend.ragged=1"));
    for (int x = 0; x < 200; ++x) {
        float sum = 0;
        for (int band = 0; band < many.image.channels; ++band) {
            sum += many.at({x, 100}, band);
        }
        EXPECT_NEAR(sum, 1, 1e-5);
    }
}

TEST(Layers, BoundariesStayPutForAnyRepeatOrCameraButFollowATilt) {
    Stage stage(mound_site());
    const Take top = stage.take(hill("pass=layers"));
    EXPECT_EQ(top.image.floats,
              stage.take(hill("pass=layers layers.rock.tile=1.3,1.3 layers.grass.tile=8,8")).image.floats);
    const Take oblique =
        stage.take(hill("pass=layers picture.size=900x900 camera.framing=aerial camera.position=7,-2,6"));
    for (const double x : {1.8, 2.3, 2.8}) {
        const glm::dvec3 point(x, 0, mound({x, 0}));
        EXPECT_NEAR(oblique.at(oblique.pixel_of(point), 1), top.at(top.pixel_of(point), 1), 0.05);
    }
    // Slope is against the world's up, so a plane at 35 degrees is partly rock all over.
    const Take tilted = Stage(terrain_site(12, 0.1, [](glm::dvec2 place) {
                            return 0.7 * place.x - 10;
                        })).take(hill("pass=layers"));
    EXPECT_NEAR(tilted.at({100, 100}, 1), 1 - glm::smoothstep(0.7, 0.95, 1 / std::hypot(1, 0.7)), 0.02);
}

/// Light that shows a surface's colour as it is.
constexpr std::string_view unlit =
    " sky.ambient=#ffffff sun.intensity=0 sky.haze=0 shading.model=phong shading.specular=0 "
    "render.samples=1 ";

LayerImages even_images(glm::u8vec4 color, glm::u8vec4 normal, std::uint8_t roughness) {
    constexpr std::size_t count = std::size_t{LayerImages::side} * LayerImages::side;
    return {std::vector(count, color), std::vector(count, normal),
            std::vector(count, glm::u8vec4(roughness))};
}

TEST(Layers, BlendColourAndNormalByTheSameWeightsInLinearLight) {
    Site site = flat_site(8);
    site.images.layers[0] = even_images({188, 0, 0, 255}, {128, 128, 255, 255}, 255);
    site.images.layers[2] = even_images({0, 128, 0, 255}, {204, 128, 230, 255}, 128);
    site.images.mask = {site.terrain.known, 1, {255, 64, 0, 255}};
    Stage stage(site);
    const std::string settings = hill("layers.rock.rule=none layers.rock.mask=green") + std::string(unlit);
    const float rock = 64.F / 255;
    const glm::vec3 color = stage.take(settings).centre();
    EXPECT_NEAR(color.r, (1 - rock) * 0.5029, 0.006);
    EXPECT_NEAR(color.g, rock * 0.2159, 0.003);
    EXPECT_NEAR(stage.take(settings + "pass=normal").centre().x, rock * 0.6, 0.01);
    EXPECT_NEAR(stage.take(settings + "blend.only=rock").centre().g, 0.2159, 0.004);
}

TEST(Layers, ARoughnessMapIsLinearAndBelongsToItsLayer) {
    Site site = flat_site(8);
    site.images.layers[2] = even_images({0, 0, 0, 255}, {128, 128, 255, 255}, 102);
    const std::string light = hill("blend.only=rock sun.altitude=90 sky.intensity=0 render.samples=1 ");
    const float mapped = Stage(site).take(light).centre().g;
    Stage plain(flat_site(8));
    const auto with = [&](double roughness) {
        return plain
            .take(light +
                  fmt::format("layers.rock.pattern=plain layers.rock.color=#000000 layers.rock.roughness={}",
                              roughness))
            .centre()
            .g;
    };
    EXPECT_NEAR(mapped / with(0.4), 1, 0.02);
    EXPECT_GT(mapped / with(0.6), 3);
}

TEST(Layers, APhotoTintsOrReplacesButNeverBoth) {
    Site site = flat_site(8);
    site.images.photo = {site.terrain.known, 1, {188, 188, 188, 255}};
    Stage stage(site);
    const std::string settings =
        hill("layers.grass.pattern=plain layers.grass.color=#808080") + std::string(unlit);
    EXPECT_NEAR(stage.take(settings + "blend.photo=replace").centre().g, 0.5029 / 2, 0.003);
    EXPECT_NEAR(stage.take(settings + "blend.photo_brightness=1").centre().g, 0.5029, 0.006);
    EXPECT_NEAR(stage.take(settings + "blend.photo=tint").centre().g, 0.5029 * 0.2159, 0.003);
}

// Seen from above alone, a texture on an 80 degree cliff would be stretched almost six times.
TEST(Layers, KeepTheirScaleOnACliff) {
    Stage stage(
        terrain_site(40, 0.05, [](glm::dvec2 place) { return 5.67 * std::clamp(place.y, -3.0, 3.0); }));
    const Take take =
        stage.take(hill("blend.only=rock blend.view=checker layers.rock.tile=4,4 camera.framing=aerial "
                        "camera.position=0.5,-12,0 camera.target=0.5,0,0 camera.fov=45") +
                   std::string(unlit));
    for (int z = -4; z < 3; ++z) {
        const auto at = [&](double height) { return take.color_at({0.5, height / 5.67, height}).g; };
        EXPECT_GT(std::abs(std::log(at(z + 0.5) / at(z + 1.5))), 0.5) << z;
    }
}

TEST(Layers, ShowNoRepeatUnlessAskedTo) {
    Stage stage(flat_site());
    const auto repeats = [&](const char* broken) {
        const Take take =
            stage.take(hill(fmt::format("blend.only=rock layers.rock.tile=10,10 camera.width=100 "
                                        "picture.size=400x400 blend.break_tiling={}",
                                        broken)) +
                       std::string(unlit));
        const std::vector<float>& all = take.image.floats;
        constexpr std::ptrdiff_t one_tile = std::ptrdiff_t{3} * 400 * 40;
        return 1 - share_differing({all.begin(), all.end() - one_tile}, {all.begin() + one_tile, all.end()},
                                   0.012);
    };
    EXPECT_GT(repeats("false"), 0.8);
    EXPECT_LT(repeats("true"), 0.55);
}

TEST(Cover, HasACrispEdgeAtStreetLevelOnALargeSite) {
    Site site = flat_site(20'000);
    site.cover.shapes.push_back({.kind = CoverKind::road, .line = {{3000, -500}, {3100, 500}}, .width_m = 7});
    const Take take = Stage(site).take(
        "pass=layers picture.size=600x600 camera.position=3050,-6,1.7 camera.target=3050,0,0 camera.fov=80");
    const int road = static_cast<int>(std::ranges::find(take.image.bands, "road") - take.image.bands.begin());
    const double half_width = 3.5 * std::hypot(1, 0.1);
    EXPECT_GT(take.at(take.pixel_of({3050 + half_width - 0.06, 0, 0}), road), 0.95);
    EXPECT_LT(take.at(take.pixel_of({3050 + half_width + 0.06, 0, 0}), road), 0.05);
}

Site lake_site(float depth_m) {
    Site site = flat_site();
    std::ranges::fill(site.terrain.levels[0].water_depth.values, depth_m);
    return site;
}

constexpr std::string_view calm =
    "facades.windows=false water.waves=0 sky.haze=0 ground.variation=0 render.samples=1 outlines.strength=0 "
    "edges.strength=0 ";

TEST(Water, MirrorsABuildingWhereGeometrySaysAndMoreAtAGlancingAngle) {
    Site site = lake_site(20);
    site.buildings = site_of({{{-10, 0, 0}, {10, 20, 30}}}).buildings;
    Stage stage(site);
    const Take take =
        stage.take(std::string(calm) +
                   "water.color=#000000 buildings.color=#ff0000 buildings.variation=0 sun.azimuth=180 "
                   "picture.size=400x400 camera.position=0,-100,4 camera.target=0,0,0 camera.fov=50");
    const auto redness = [&](double x, double z) {
        return take.color_at({x, 0, -z}).r - take.color_at({x, 0, -z}).b;
    };
    EXPECT_LT(redness(0, 32), 0);
    EXPECT_LT(redness(11.5, 15), 0);
    for (const double z : {3, 15, 28}) {
        const double cosine = std::sin(std::atan((z + 4) / 100));
        const double fresnel = 0.03 + 0.97 * std::pow(1 - cosine, 5);
        EXPECT_NEAR(take.color_at({8.5, 0, -z}).r / take.color_at({8.5, 0, z}).r, fresnel, 0.08) << z;
    }
}

TEST(Water, MirrorsTheSameWhenOnlyItsPartOfThePictureIsDrawnAgain) {
    Site site = lake_site(20);
    site.buildings = site_of({{{-10, 0, 0}, {10, 20, 30}}}).buildings;
    Stage stage(site);
    const Take take =
        stage.take(std::string(calm) +
                   "quality=fast water.reflections=1 water.color=#000000 buildings.color=#ff0000 "
                   "buildings.variation=0 sun.azimuth=180 picture.size=400x400 camera.position=0,-100,4 "
                   "camera.target=0,0,10 camera.fov=50");
    const auto redness = [&](double x, double z) {
        return take.color_at({x, 0, -z}).r - take.color_at({x, 0, -z}).b;
    };
    EXPECT_GT(redness(9, 29), 0);
    EXPECT_LT(redness(9, 31), 0);
    EXPECT_LT(redness(11, 29), 0);
}

TEST(Water, HidesItsBedWithDepthAndRedFirst) {
    const auto seen = [](float depth_m) {
        return Stage(lake_site(depth_m))
            .take(hill("water.waves=0 water.color=#000000 water.reflections=0 water.clarity=2 "
                       "layers.sand.color=#ffffff layers.sand.pattern=plain") +
                  std::string(unlit))
            .centre();
    };
    const glm::vec3 kept = seen(1) / seen(0.5F);
    EXPECT_NEAR(seen(1.5F).g / seen(1).g, kept.g, 0.02);
    EXPECT_LT(kept.g, 0.8);
    EXPECT_LT(kept.r, kept.g - 0.1);
}

TEST(Water, BendsTheViewOfItsBedBySnellsLaw) {
    Stage stage(lake_site(2));
    const Take take =
        stage.take(hill("water.waves=0 water.reflections=0 water.clarity=100 layers.sand.pattern=checker "
                        "layers.sand.tile=16,16 picture.size=400x400 "
                        "camera.framing=aerial camera.position=2,-10,10 camera.target=2,0,0") +
                   std::string(unlit));
    // The checkers change at y = 0 on the bed, which shows where a refracted ray from the eye reaches it.
    double y = 0;
    for (int i = 0; i < 20; ++i) {
        y = -2 * std::tan(std::asin(std::sin(std::atan((y + 10) / 10)) / 1.33));
    }
    EXPECT_GT(std::abs(std::log(take.color_at({2, y - 0.15, 0}).g / take.color_at({2, y + 0.15, 0}).g)), 0.4);
}

TEST(Water, GlintsTowardTheSunAndMovesWithTime) {
    Stage stage(lake_site(20));
    const std::string view =
        "sun.azimuth=0 sun.altitude=20 render.samples=1 camera.position=0,-30,10 camera.pitch=70 ";
    const Take toward = stage.take(view + "camera.bearing=0");
    EXPECT_GT(std::ranges::max(toward.image.floats),
              5 * std::ranges::max(stage.take(view + "camera.bearing=180").image.floats));
    EXPECT_GT(share_differing(toward.image.floats,
                              stage.take(view + "camera.bearing=0 elapsed=0.7").image.floats, 0.01),
              0.2);
}

TEST(Panorama, IsTheBackgroundAndTheLight) {
    // Red to the east of north and blue to the west, with a sun in the south.
    Site site = site_of({{{-5, -5, 0}, {5, 5, 10}}});
    Panorama& sky = site.images.sky = {{72, 36}, {}};
    for (int i = 0; i < 72 * 36; ++i) {
        sky.pixels.push_back(i % 72 >= 36 ? glm::vec3(2, 0.2, 0.2) : glm::vec3(0.2, 0.2, 2));
    }
    sky.pixels[std::size_t{9} * 72] = glm::vec3(2000);
    Stage stage(site);
    const std::string settings =
        "sky.rotation=0 sun.intensity=0 occlusion.method=off buildings.variation=0 buildings.color=#808080 "
        "camera.target=0,0,5 ";
    const Take east = stage.take(settings + "camera.position=-30,0,5");
    EXPECT_NEAR(east.color({5, 5}).r / east.color({5, 5}).b, 10, 0.1);
    EXPECT_GT(east.centre().b, 2 * east.centre().r);
    const Take west = stage.take(settings + "camera.position=30,0,5");
    EXPECT_GT(west.centre().r, 2 * west.centre().b);
    // Turned by itself, its sun stands where the site's does.
    const Take turned = stage.take(
        "sun.azimuth=90 sun.altitude=42.5 camera.position=20,0,2 camera.bearing=90 camera.pitch=132.5");
    EXPECT_GT(turned.centre().g, 100 * turned.color({5, 5}).g);
}

}  // namespace
}  // namespace sunfield::test
