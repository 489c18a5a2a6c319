#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "mesh/build_scene.h"
#include "render/gl/objects.h"
#include "render/stage.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

/// Red blades on black ground, under light that shows their colour as it is. The sky is blue.
std::string red_grass(std::string_view more) {
    return "grass.color=#ff0000 layers.grass.color=#000000 sky.ambient=#ffffff sun.intensity=0 sky.haze=0 "
           "shading.model=phong shading.specular=0 "
           "render.samples=1 occlusion.method=off " +
           std::string(more);
}

bool is_blade(const Take& take, glm::ivec2 pixel) {
    return take.at(pixel, 0) > 0.02 && take.at(pixel, 2) < 1e-3;
}

double blade_share(const Take& take) {
    double count = 0;
    for (int i = 0; i < take.image.size.x * take.image.size.y; ++i) {
        count += is_blade(take, {i % take.image.size.x, i / take.image.size.x}) ? 1 : 0;
    }
    return count / (take.image.size.x * take.image.size.y);
}

/// One upright blade at the origin, seen from the south from so far that the picture is an elevation drawing.
class OneBlade {
public:
    OneBlade(Stage& stage, std::string_view more, double ground_z = 0)
        : take_(stage.take(red_grass(fmt::format(
              "grass.model=simple render.seed=2 grass.field=0.1 grass.count=1 grass.budget=100000000 "
              "grass.width=0.3 "
              "grass.width_variation=0 grass.lean=0 grass.meadow_height=4,4 wind.strength=0 "
              "picture.size=600x600 camera.fov=2 camera.position=0,-171.87,{0} camera.target=0,0,{0} {1}",
              ground_z + 2.5, more)))) {}

    /// The middle and the width of the blade at a height above its root, and its colour.
    [[nodiscard]] glm::dvec3 at(double height_m) const {
        const int y = static_cast<int>((5.5 - height_m) * 100);
        glm::dvec3 sum(0);
        for (int x = 0; x < 600; ++x) {
            sum += is_blade(take_, {x, y}) ? glm::dvec3((x + 0.5 - 300) / 100, 1, take_.at({x, y}))
                                           : glm::dvec3(0);
        }
        return sum.y == 0 ? sum : glm::dvec3(sum.x / sum.y, sum.y / 100, sum.z / sum.y);
    }

private:
    Take take_;
};

TEST(SimpleGrass, BladeHasTheMeadowsShapeAndAGradientOverItsOwnLength) {
    Stage stage(flat_site());
    const OneBlade tall(stage, "");
    ASSERT_GT(tall.at(0.05).y, 0.1);
    EXPECT_NEAR(tall.at(2).y / tall.at(0.05).y, 2.0 / 3, 0.06);
    EXPECT_NEAR(tall.at(3).y / tall.at(0.05).y, 1.0 / 3, 0.06);
    EXPECT_EQ(tall.at(4.05).y, 0);
    const OneBlade small(stage, "grass.meadow_height=2,2");
    for (const double share : {0.1, 0.5, 0.8}) {
        EXPECT_NEAR(tall.at(4 * share).z, 0.5 + 0.5 * share, 0.015);
        EXPECT_NEAR(small.at(2 * share).z, 0.5 + 0.5 * share, 0.015);
    }
}

TEST(SimpleGrass, SwaysByTheSquareOfTheHeightAboveItsRootAlsoOnAHill) {
    for (const double ground_z : {0, 300}) {
        Stage stage(ground_z == 0 ? flat_site()
                                  : terrain_site(400, 10, [&](glm::dvec2) { return ground_z; }));
        const double still = OneBlade(stage, "", ground_z).at(2).x;
        for (const double seconds : {0.3, 0.8, 2.0}) {
            const OneBlade blade(stage, fmt::format("wind.strength=1 elapsed={}", seconds), ground_z);
            const double eastward = 0.8 / std::hypot(0.8, 0.4);
            EXPECT_NEAR(blade.at(2).x - still, eastward * 0.07 * 4 * std::sin(2 * seconds), 0.02);
            EXPECT_NEAR(blade.at(3).x - still, eastward * 0.07 * (4 + 16) / 2 * std::sin(2 * seconds), 0.02);
            EXPECT_NEAR(blade.at(0.02).x, still, 0.02);
        }
    }
}

// Turning the sun about a blade traces out the normal of the face in view: |cos| on one side and 0 on the
// other.
TEST(SimpleGrass, IsLitOnWhicheverFaceIsTowardTheSunWhereverTheCameraIs) {
    Stage stage(flat_site());
    const auto lit = [&](int sun_azimuth, const char* camera) {
        return OneBlade(stage, fmt::format("grass.root_shade=1 sun.intensity=1 sky.ambient=#404040 "
                                           "sun.altitude=45 sun.azimuth={} {}",
                                           sun_azimuth, camera))
                   .at(1)
                   .z -
               Srgb{0x404040}.linear().r;
    };
    const glm::dvec2 normal(lit(90, "") - lit(270, ""), lit(0, "") - lit(180, ""));
    EXPECT_NEAR(glm::length(normal), std::cos(glm::radians(45.0)), 0.02);
    EXPECT_LT(normal.y, 0);
    EXPECT_NEAR(lit(0, "camera.position=0,171.87,2.5"), lit(180, ""), 0.01);
    EXPECT_NEAR(lit(180, "camera.position=30,-169.23,2.5"), lit(180, ""), 0.01);
}

TEST(SimpleGrass, ThinningKeepsTheShareOfPixelsThatShowGrassWithinTwoPoints) {
    Stage stage(flat_site());
    for (const int count : {20'000, 200'000, 1'000'000}) {
        const std::string field = red_grass(
            fmt::format("quality=fast grass.model=simple grass.field=100 grass.count={} grass.width=0.3 "
                        "grass.width_variation=0 grass.meadow_height=2,5 "
                        "picture.size=1280x720 camera.position=0,-57,9 camera.target=0,0,0 camera.fov=75 ",
                        count));
        const std::string whole = field + "grass.budget=100000000";
        EXPECT_NEAR(blade_share(stage.take(field)), blade_share(stage.take(whole)), 0.02) << count;
        EXPECT_LT(stage.stats(field).triangles, 400'000);
        EXPECT_LT(stage.stats(field).draw_calls, 30);
        EXPECT_GT(stage.stats(whole).triangles, 2 * count);
    }
}

TEST(Grass, GrowsOnlyWhereTheGrassLayerIs) {
    Site site = flat_site();
    site.cover.shapes = {{CoverKind::lawn, rectangle({-20, -20}, {20, 20})},
                         {CoverKind::road, rectangle({-3, -9}, {-1.5, 9})},
                         {CoverKind::water, rectangle({-0.5, -9}, {1, 9})},
                         {CoverKind::building, rectangle({2, -9}, {3.5, 9})}};
    const Take take = Stage(site).take(
        red_grass("camera.framing=top camera.target=0,0,0 camera.width=8 picture.size=1600x100"));
    const auto share = [&](double from, double to) {
        double count = 0;
        for (int x = static_cast<int>(200 * (from + 4)); x < 200 * (to + 4); ++x) {
            for (int y = 0; y < 100; ++y) {
                count += is_blade(take, {x, y}) ? 1 : 0;
            }
        }
        return count / (20'000 * (to - from));
    };
    // Tips may hang over an edge by their own length.
    for (const double start : {-3.0, -0.5, 2.0}) {
        EXPECT_EQ(share(start + 0.12, start + 1.38), 0) << start;
        EXPECT_GT(share(start - 0.2, start - 0.05), 0.15) << start;
    }
}

TEST(Grass, CostsNothingInADenseTownWithNoLawn) {
    Site site = flat_site();
    site.buildings = site_of({{{-500, -500, 0}, {-6, 500, 9}}, {{6, -500, 0}, {500, 500, 9}}}).buildings;
    site.cover.shapes = {{CoverKind::road, rectangle({-3, -500}, {3, 500})}};
    const std::string street =
        "quality=fast picture.size=640x360 camera.position=0,0,1.6 camera.target=3,8,0 grass.enabled=";
    const auto blade_triangles = [&] {
        Stage stage(site);
        const std::size_t all = stage.stats(street + "true shadows.enabled=false").triangles;
        return all - stage.stats(street + "false shadows.enabled=false").triangles;
    };
    EXPECT_EQ(blade_triangles(), 0);
    site.cover.shapes.push_back({CoverKind::lawn, rectangle({3.2, 8}, {3.6, 8.4})});
    EXPECT_GT(blade_triangles(), 0);
}

TEST(Grass, GrowsOnlyOnTheGreenOfAPhoto) {
    const auto blades = [](glm::u8vec4 color) {
        Site site = flat_site();
        site.images.photo = {Box2{{-20, -20}, {20, 20}}, 1, color};
        const Take take = Stage(site).take(
            red_grass("camera.framing=top camera.target=0,0,0 camera.width=1 picture.size=100x100"));
        int count = 0;
        for (int i = 0; i < 10'000; ++i) {
            count += is_blade(take, {i % 100, i / 100}) ? 1 : 0;
        }
        return count;
    };
    EXPECT_GT(blades({80, 110, 50, 255}), 1500);
    EXPECT_EQ(blades({100, 100, 100, 255}), 0);
}

TEST(Grass, ThinsOutAsRockBegins) {
    Stage stage(terrain_site(20, 0.1, [](glm::dvec2 place) { return 0.1 * place.x; }));
    const auto share = [&](double x) {
        return blade_share(stage.take(
            red_grass(fmt::format("blend.ragged=0 layers.rock.height=-0.5,0.5 grass.meadow_height=0.08,0.1 "
                                  "grass.density=1500 camera.framing=top "
                                  "camera.target={},0,0 camera.width=1 picture.size=300x300",
                                  x))));
    };
    EXPECT_NEAR(share(0) / share(-7), 0.5, 0.12);
    EXPECT_EQ(share(7), 0);
}

TEST(Grass, KeepsItsLengthAsItBends) {
    Stage stage(flat_site());
    for (const int strength : {0, 1, 3}) {
        const Take take = stage.take(red_grass(fmt::format(
            "grass.field=0.1 grass.count=400 grass.budget=100000000 grass.meadow_height=4,4 grass.width=0.02 "
            "wind.strength={} wind.bearing=90 "
            "picture.size=300x300 camera.fov=4 camera.position=0,-143.18,1 camera.target=0,0,1",
            strength)));
        double farthest = 0;
        for (int i = 0; i < 300 * 300; ++i) {
            farthest = std::max(farthest,
                                is_blade(take, {i % 300, i / 300})
                                    ? glm::distance(glm::dvec2(glm::ivec2(i % 300, i / 300)), {150, 180}) / 30
                                    : 0);
        }
        EXPECT_LT(farthest, 4.15) << strength;
        EXPECT_GT(farthest, 3.3) << strength;
    }
}

Site lawn_site() {
    Site site = flat_site(4000);
    site.cover.shapes = {{CoverKind::lawn, rectangle({-1900, -1900}, {1900, 1900})}};
    return site;
}

glm::dvec3 mean_of_rows(const Take& take, int from, int to) {
    glm::dvec3 sum(0);
    for (int i = from * take.image.size.x; i < to * take.image.size.x; ++i) {
        sum += take.color({i % take.image.size.x, i / take.image.size.x});
    }
    return sum / static_cast<double>((to - from) * take.image.size.x);
}

TEST(Grass, EndsWithNoRingAndCostsOnlyWhatIsInView) {
    Stage stage(lawn_site());
    const std::string view =
        "picture.size=800x450 sky.haze=0 ground.variation=0 camera.position=0,0,1.7 camera.bearing=0 "
        "camera.pitch=88 camera.fov=30 ";
    const Take blades = stage.take(view);
    const Take bare = stage.take(view + "grass.enabled=false");
    EXPECT_GT(share_differing(blades.image.floats, bare.image.floats, 0.02), 0.2);
    // Upright blades face a low sun, and so are rightly brighter than level ground. Only under a high sun
    // must the two be equally bright.
    const Take blades_at_noon = stage.take(view + "sun.altitude=70");
    const Take bare_at_noon = stage.take(view + "sun.altitude=70 grass.enabled=false");
    for (int y = 200; y < 440; y += 6) {
        EXPECT_NEAR(mean_of_rows(blades_at_noon, y, y + 6).g / mean_of_rows(bare_at_noon, y, y + 6).g, 1,
                    0.12)
            << y;
        EXPECT_NEAR(mean_of_rows(blades, y, y + 6).g / mean_of_rows(blades, y + 6, y + 10).g, 1, 0.06) << y;
    }
    // The lawn holds 58,000 million blades.
    EXPECT_LT(stage.stats(view + "render.samples=1").triangles, 2'500'000);
}

TEST(Grass, DoesNotPopAsTheCameraCreeps) {
    Stage stage(lawn_site());
    const auto at = [&](double zoom) {
        return stage.take(red_grass(fmt::format(
            "camera.position=0,0,0.5 camera.bearing=0 camera.pitch=75 render.samples=16 grass.budget={}",
            std::lround(300'000 * zoom))));
    };
    // A step toward a blade acts on it as a larger budget does, but with no motion to hide a change.
    EXPECT_LT(share_differing(at(1).image.floats, at(1.01).image.floats, 0.25), 0.001);
    EXPECT_GT(share_differing(at(1).image.floats, at(2).image.floats, 0.25), 0.01);
}

TEST(Grass, GlowsAgainstTheSunButNotInShadow) {
    Site site = lawn_site();
    site.buildings = site_of({{{100, 10, 0}, {200, 20, 30}}}).buildings;
    Stage stage(site);
    const auto green = [&](int x, double translucency, double sky) {
        const Take take = stage.take(
            fmt::format("sun.azimuth=0 sun.altitude=10 occlusion.method=off camera.position={},0,0.5 "
                        "camera.bearing=0 camera.pitch=75 grass.translucency={} sky.intensity={}",
                        x, translucency, sky));
        return mean_of_rows(take, 100, 200).g;
    };
    EXPECT_GT(green(0, 0.5, 0), 1.5 * green(0, 0, 0));
    EXPECT_DOUBLE_EQ(green(150, 0.5, 0), green(150, 0, 0));
    // The sky's light passes through blades in shadow too, but is the weaker.
    const double in_shadow = green(150, 0.5, 1) - green(150, 0, 1);
    EXPECT_GT(in_shadow, 0);
    EXPECT_LT(in_shadow, (green(0, 0.5, 1) - green(0, 0, 1)) / 2);
}

Site one_tree(TreeKind kind) {
    Site site = flat_site();
    site.trees = {{{0, 0}, 16, 10, kind}};
    return site;
}

/// The pixels higher than half a metre, and the box around them.
std::pair<int, Box2> standing(const Take& take) {
    std::pair<int, Box2> found;
    for (int i = 0; i < take.image.size.x * take.image.size.y; ++i) {
        if (const glm::ivec2 pixel(i % take.image.size.x, i / take.image.size.x); take.at(pixel) > 0.5) {
            ++found.first;
            found.second.add(glm::dvec2(pixel));
        }
    }
    return found;
}

TEST(Trees, HaveTheirStatedSizeAndKeepTheirOutlineAtEveryLevelOfDetail) {
    for (const TreeKind kind : {TreeKind::broadleaf, TreeKind::conifer}) {
        Stage stage(one_tree(kind));
        const std::string view =
            "pass=height picture.size=400x400 camera.fov=4 camera.position=0,-286.4,8 camera.target=0,0,8 ";
        const auto [fine, box] = standing(stage.take(view + "trees.detail=4"));
        EXPECT_NEAR(box.size().x / 20, 10, 1.5);
        EXPECT_NEAR((360 - box.min.y) / 20, 16, 1);
        EXPECT_NEAR(standing(stage.take(view + "trees.detail=0.05")).first, fine, 0.25 * fine);
        EXPECT_LT(stage.stats(view + "trees.detail=0.05").triangles,
                  stage.stats(view + "trees.detail=4").triangles / 5);
    }
}

TEST(Trees, CastADappledShadowOfTheRightLengthAndSway) {
    Stage stage(one_tree(TreeKind::broadleaf));
    const std::string view =
        "pass=shadow sun.azimuth=180 sun.altitude=30 camera.framing=top camera.target=0,20,0 camera.width=20 "
        "picture.size=200x280 ";
    const Take take = stage.take(view);
    const auto first = std::ranges::find(take.image.floats, 0) - take.image.floats.begin();
    EXPECT_NEAR(34 - static_cast<double>(first) / 2000, 16 / std::tan(glm::radians(30.0)), 2);
    double sunny = 0;
    for (int i = 0; i < 60 * 100; ++i) {
        sunny += take.at({70 + i % 60, 120 + i / 60}) / 6000;
    }
    EXPECT_GT(sunny, 0.005);
    EXPECT_LT(sunny, 0.4);
    EXPECT_GT(share_differing(take.image.floats, stage.take(view + "elapsed=1").image.floats, 0), 0.005);
}

TEST(Trees, AForestTakesFewCalls) {
    Site site = flat_site(2000);
    for (int i = 0; i < 200 * 200; ++i) {
        site.trees.push_back({glm::dvec2(glm::ivec2(i % 200, i / 200)) * 8.0 - 800.0, 14, 8,
                              i % 3 == 0 ? TreeKind::conifer : TreeKind::broadleaf});
    }
    const RenderStats stats = Stage(site).stats("quality=fast picture.size=1280x720");
    EXPECT_LT(stats.draw_calls, 200);
    EXPECT_GT(stats.triangles, 200'000);
    EXPECT_LT(stats.triangles, 2'500'000);
}

/// Names that OpenGL still knows, of any kind that the renderer makes.
int live_objects() {
    int count = 0;
    for (GLuint name = 1; name < 5000; ++name) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                 glIsProgram(name) + glIsShader(name);
    }
    return count;
}

TEST(Renderer, LeaksNoObjectWhenScenesComeAndGo) {
    Site site = terrain_site(200, 4, [](glm::dvec2 place) { return std::max(0.0, 0.1 * place.y); });
    site.cover = {{{CoverKind::lawn, rectangle({-50, -50}, {50, 50})},
                   {CoverKind::water, rectangle({-50, -9}, {50, 0})}},
                  site.terrain.known};
    site.trees = one_tree(TreeKind::conifer).trees;
    site.buildings = site_of({{{10, 10, 0}, {20, 20, 9}}}).buildings;
    const Scene scene = build_scene(site);
    const Settings settings =
        settings_of("picture.size=200x200 render.samples=1 shadows.map_size=256 shadows.cascades=1");
    const gl::Context context(Device::automatic);
    const gl::Context::Current current(context);
    {
        Renderer renderer;
        int after_first = 0;
        for (int round = 0; round < 5; ++round) {
            renderer.load(scene);
            renderer.draw(settings, {{{0, -12, 1}, 0, 80}});
            after_first = round == 0 ? live_objects() : after_first;
        }
        EXPECT_GT(after_first, 30);
        EXPECT_EQ(live_objects(), after_first);
    }
    glUseProgram(0);
    EXPECT_EQ(live_objects(), 0);
}

}  // namespace
}  // namespace sunfield::test
