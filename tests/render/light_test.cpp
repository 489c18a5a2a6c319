#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/stage.h"
#include "view/daylight.h"

namespace sunfield::test {
namespace {

const Box3 cube{{-10, -10, 0}, {10, 10, 20}};
constexpr std::string_view on_roof = " camera.position=0,0,60 camera.bearing=0 camera.pitch=0";

Daylight daylight(double altitude_deg, std::string_view settings = "") {
    return find_daylight(Atmosphere(1), nullptr, direction_at(180, altitude_deg), settings_of(settings));
}

TEST(Shading, AWhiteMattRoofFollowsLambertsLaw) {
    Stage stage({cube});
    for (const double altitude : {15, 40, 70}) {
        const double lambert = daylight(altitude).sun.g * std::sin(glm::radians(altitude)) / std::numbers::pi;
        const std::string settings =
            plain(fmt::format("sun.altitude={} sky.intensity=0 buildings.roughness=1 {}", altitude, on_roof));
        EXPECT_NEAR(stage.take(settings + " shading.model=phong shading.specular=0").centre().g / lambert, 1,
                    0.005);
        EXPECT_NEAR(stage.take(settings).centre().g / lambert, 0.98, 0.02);
    }
}

TEST(Shading, PhongsHighlightIsAPowerOfTheCosineFromTheMirrorDirection) {
    const Take take =
        Stage({cube}).take(plain("sun.altitude=70 sky.intensity=0 buildings.roof_color=#000000 "
                                 "shading.model=phong shading.specular=0.5 shading.shininess=12" +
                                 std::string(on_roof)));
    const double expected =
        daylight(70).sun.g * 0.5 * std::pow(std::cos(glm::radians(20.0)), 12) / std::numbers::pi;
    EXPECT_NEAR(take.centre().g / expected, 1, 0.005);
}

// Head on, GGX is 1 / (pi alpha^2), Smith's term is 1, and a white metal's Fresnel term is 1.
TEST(Shading, AMetalsHighlightPeaksAsGgxSays) {
    const Take take =
        Stage({cube}).take(plain("sun.altitude=90 sky.intensity=0 ground.street_color=#000000 "
                                 "buildings.metalness=1 buildings.roughness=0.4" +
                                 std::string(on_roof)));
    EXPECT_NEAR(take.centre().g / (daylight(90).sun.g / (4 * std::numbers::pi * std::pow(0.4, 4))), 1, 0.005);
}

TEST(Shading, AWhiteRoofReturnsNoMoreLightThanItGets) {
    Stage stage({cube});
    for (const char* material : {"buildings.roughness=1", "buildings.roughness=0.5",
                                 "buildings.roughness=0.6 buildings.metalness=1"}) {
        // Under an overhead sun, rings of equal projected area sum to the exitance.
        constexpr int rings = 40;
        double exitance = 0;
        for (int ring = 0; ring < rings; ++ring) {
            const double pitch = glm::degrees(std::asin(std::sqrt((ring + 0.5) / rings)));
            exitance +=
                std::numbers::pi / rings *
                stage
                    .take(plain(fmt::format(
                        "sun.altitude=90 sky.intensity=0 ground.street_color=#000000 shadows.enabled=false "
                        "camera.target=0,0,20 camera.distance=30 camera.pitch={} {}",
                        pitch, material)))
                    .centre()
                    .g;
        }
        EXPECT_LT(exitance / daylight(90).sun.g, 1.005) << material;
        EXPECT_GT(exitance / daylight(90).sun.g, 0.75) << material;
    }
}

TEST(Shading, EdgeEmphasisMixesByTheAngleOfView) {
    Stage stage({cube});
    const std::string settings = plain("camera.target=0,0,20 camera.distance=50 camera.pitch=60");
    const float emphasised = stage.take(settings + " edges.strength=0.6 edges.sharpness=2").centre().g;
    EXPECT_NEAR(emphasised / stage.take(settings).centre().g, 1 - 0.6 * (1 - 0.5 * 0.5), 0.002);
}

TEST(Shading, OutlinesFollowCreasesAndSilhouettesOnly) {
    Stage stage({cube});
    const std::string settings = plain("picture.size=200x200 camera.position=50,-60,50 camera.target=0,0,10");
    const Take bare = stage.take(settings);
    const Take lined = stage.take(settings + " outlines.strength=1 outlines.color=#000000 outlines.width=4");
    for (const glm::dvec3 on_edge : {glm::dvec3(10, -10, 10), {0, -10, 20}, {0, 10, 20}, {0, -10, 0}}) {
        EXPECT_LT(lined.at(lined.pixel_of(on_edge)), 1e-3);
    }
    for (const glm::dvec3 on_face : {glm::dvec3(0, 0, 20), {0, -10, 10}, {10, 0, 10}, {0, -16, 0}}) {
        EXPECT_FLOAT_EQ(lined.at(lined.pixel_of(on_face)), bare.at(bare.pixel_of(on_face)));
    }
}

TEST(Occlusion, TheCheapTierFollowsItsFormula) {
    Stage stage({cube});
    for (const double rise : {0.02, 0.075, 0.6}) {
        const std::string settings = plain(fmt::format(
            "shading.model=phong shading.specular=0 camera.position=0,-40,{0} camera.target=0,0,{0}",
            20 * rise));
        const double expected = (1 - 0.5) * (1 - 0.4 * (1 - glm::smoothstep(0.0, 0.15, rise)));
        EXPECT_NEAR(
            stage.take(settings + " occlusion.method=cheap").centre().g / stage.take(settings).centre().g,
            expected, 0.01);
    }
}

/// The share of the open sky's light that reaches the ground at the origin, among black buildings.
double sky_share(const Site& site) {
    Stage stage(site);
    const std::string settings = plain(
        "render.samples=16 sun.intensity=0 buildings.color=#000000 shading.model=phong "
        "camera.position=0,0,5 camera.bearing=0 camera.pitch=0");
    return stage.take(settings + " occlusion.method=horizon").centre().g / stage.take(settings).centre().g;
}

Ring circle(double radius_m) {
    Ring ring;
    for (int degrees = 360; degrees > 0; degrees -= 5) {
        ring.emplace_back(direction_at(degrees, 0) * radius_m);
    }
    return ring;
}

// The view factor from a point to a disc above it is r^2 / (r^2 + h^2).
TEST(Occlusion, ARoundCourtyardSeesTheSkyThatItsViewFactorAllows) {
    for (const double radius_m : {8, 20, 60}) {
        Ring yard = circle(radius_m);
        std::ranges::reverse(yard);
        Site site;
        site.buildings.push_back({.footprint = {{circle(200), yard}}, .top_m = 20});
        EXPECT_NEAR(sky_share(site), radius_m * radius_m / (radius_m * radius_m + 20 * 20), 0.05) << radius_m;
    }
}

TEST(Occlusion, SkyLightComesInUnderACanopy) {
    Site site;
    site.buildings.push_back({.footprint = {{circle(15)}}, .base_m = 20, .top_m = 21});
    EXPECT_NEAR(sky_share(site), 1 - 15.0 * 15 / (15 * 15 + 20 * 20), 0.05);
}

TEST(Sky, SunlightReddensAndShadeStaysBlueTowardSunset) {
    double last_warmth = 0;
    for (const double altitude : {80, 40, 15, 5, 1}) {
        const Daylight light = daylight(altitude);
        EXPECT_GT(light.sun.r / light.sun.b, last_warmth) << altitude;
        EXPECT_GT(light.sky_on_level_ground().b / light.sky_on_level_ground().r, altitude > 10 ? 1.3 : 0.9)
            << altitude;
        last_warmth = light.sun.r / light.sun.b;
    }
    EXPECT_GT(last_warmth, 5);
    EXPECT_EQ(daylight(-1).sun, glm::vec3(0));
}

// On a clear day with a high sun, a tenth to a fifth of the light on level ground is diffuse. Pictures get
// half as much again.
TEST(Sky, GivesAClearDaysShareOfDiffuseLight) {
    const Daylight light = daylight(60, "sky.intensity=0.6667");
    const double diffuse = luminance(light.sky_on_level_ground());
    EXPECT_NEAR(diffuse / (diffuse + luminance(light.sun) * light.to_sun.z), 0.14, 0.06);
}

TEST(Sky, FadesFromNoonToNightWithNoJumpAndNoBadPixel) {
    Stage stage(grid_town(3));
    std::vector<double> means;
    for (int step = 40; step >= -24; --step) {
        const Take take = stage.take(fmt::format(
            "quality=fast shadows.map_size=256 picture.size=64x40 camera.pitch=80 sun.altitude={}",
            step / 2.0));
        ASSERT_TRUE(std::ranges::all_of(take.image.floats, [](float value) {
            return value >= 0 && value < 100;
        })) << step;
        double sum = 0;
        for (const float value : take.image.floats) {
            sum += value;
        }
        EXPECT_NEAR(std::log2(sum / (means.empty() ? sum : means.back())), 0, 0.6) << step;
        means.push_back(sum);
    }
    EXPECT_LT(means.back(), means.front() / 4);
    EXPECT_GT(means.back(), means.front() / 100);
}

TEST(Sky, MeetsTheGroundWithNoEdge) {
    const Take take = Stage({cube}).take(
        "picture.size=16x600 camera.position=0,50,300 camera.bearing=0 camera.pitch=90", Encoding::display);
    for (int y = 1; y < 600; ++y) {
        EXPECT_NEAR(take.at({8, y}, 1), take.at({8, y - 1}, 1), 6) << y;
    }
    EXPECT_GT(take.at({8, 0}, 2), take.at({8, 0}, 0) + 30);
}

}  // namespace
}  // namespace sunfield::test
