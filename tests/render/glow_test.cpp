#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "render/stage.h"

namespace sunfield::test {
namespace {

const Box3 tower{{-10, -10, 0}, {10, 10, 60}};

/// The light that `effect` adds to the tower's south wall, at a height in metres.
glm::vec3 added(Stage& stage, double z, const std::string& effect, const std::string& more = "") {
    const std::string settings =
        plain(fmt::format("camera.position=0,-30,{0} camera.target=0,0,{0} {1} ", z, more));
    return stage.take(settings + effect).centre() - stage.take(settings).centre();
}

void expect_light(glm::vec3 found, Srgb color, double strength) {
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(found[channel], color.linear()[channel] * strength, 0.006) << strength;
    }
}

TEST(Glow, FadesFromTheTopAndFromTheFootByItsPowerOfTheHeight) {
    Stage stage({tower});
    for (const double h : {0.02, 0.1, 0.5, 0.9, 0.98}) {
        expect_light(added(stage, 60 * h, "top_glow.enabled=true"), {0xffffaa}, std::pow(h, 5 * 2.5));
        expect_light(added(stage, 60 * h, "bottom_glow.enabled=true"), {0x4466aa}, std::pow(1 - h, 5 * 1.8));
    }
}

TEST(Glow, CanMeasureAllBuildingsAgainstOneHeight) {
    Stage stage({tower});
    const std::string fixed = "top_glow.enabled=true top_glow.fading=0.4 glow.reference=fixed";
    expect_light(added(stage, 50, fixed), {0xffffaa}, 0.5 * 0.5);
    expect_light(added(stage, 50, fixed + " glow.reference_height=40"), {0xffffaa}, 1);
}

TEST(Glow, RunsOverTheWholeBuildingAndNotOverEachPart) {
    Site site = site_of({{{-10, -10, 0}, {10, 10, 30}}, {{-5, -5, 30}, {5, 5, 60}}});
    site.buildings[1].group_id = 0;
    Stage stage(site);
    expect_light(added(stage, 27, "top_glow.enabled=true top_glow.fading=0.2"), {0xffffaa}, 27.0 / 60);
}

TEST(Glow, RoofsGetOnlyTheirShareAndNoBand) {
    Stage stage({tower});
    const std::string above = "camera.position=0,-1,100 camera.target=0,0,60";
    expect_light(added(stage, 0, "top_glow.enabled=true band.enabled=true", above), {0xffffaa}, 0.1);
}

TEST(Glow, IsNotDimmedByShadow) {
    Stage stage({tower, {{-60, -50, 0}, {60, -40, 200}}});
    const std::string shaded = "sun.azimuth=180 sun.altitude=20";
    const std::string wall = plain("camera.position=0,-30,54 camera.target=0,0,54 " + shaded);
    ASSERT_LT(stage.take(wall).centre().g, 0.5 * stage.take(wall + " shadows.enabled=false").centre().g);
    expect_light(added(stage, 54, "top_glow.enabled=true", shaded + " occlusion.method=horizon"), {0xffffaa},
                 std::pow(0.9, 12.5));
}

TEST(Band, TravelsDownAndUpWithTimeAndFadesByEitherFalloff) {
    Stage stage({tower});
    for (const auto& [time_s, speed] : {std::pair(0.3, 1.0), {1.0, 1.0}, {2.2, 1.0}, {1.9, 2.0}}) {
        const double centre = 2 * std::abs(glm::fract(0.35 * speed * time_s) - 0.5);
        const std::string band = fmt::format("band.enabled=true band.speed={} elapsed={}", speed, time_s);
        for (const double d : {-1.2, -0.5, 0.0, 0.7}) {
            const double z = 60 * (centre + 0.05 * d);
            expect_light(added(stage, z, band), {0x44aaff}, std::max(1 - std::abs(d), 0.0));
            expect_light(added(stage, z, band + " band.falloff=quadratic"), {0x44aaff},
                         std::max(1 - d * d, 0.0));
        }
    }
}

TEST(Band, PassesLowBuildingsBy) {
    for (const double height_m : {24, 26}) {
        Stage stage({{{-10, -10, 0}, {10, 10, height_m}}});
        expect_light(added(stage, 0.3 * height_m, "band.enabled=true elapsed=1"), {0x44aaff},
                     height_m > 25 ? 1 : 0);
    }
}

TEST(Bloom, SpreadsFromWhatIsBrightAndFadesWithDistance) {
    Stage stage({tower});
    const std::string settings = plain(
        "picture.size=320x200 sun.altitude=-20 camera.position=0,-200,50 camera.target=0,0,50 "
        "top_glow.enabled=true top_glow.strength=8 top_glow.fading=0.5");
    const Take sharp = stage.take(settings);
    const Take soft = stage.take(settings + " bloom.strength=1");
    const auto halo = [&](double x) { return (soft.color_at({x, 0, 55}) - sharp.color_at({x, 0, 55})).g; };
    EXPECT_GT(halo(13), 0.02);
    EXPECT_GT(halo(13), 2 * halo(35));
    EXPECT_GT(halo(35), halo(90));
    const Take picky = stage.take(settings + " bloom.strength=1 bloom.threshold=100");
    EXPECT_LT((picky.color_at({13, 0, 55}) - sharp.color_at({13, 0, 55})).g, 0.05 * halo(13));
}

TEST(Lights, ComeOnByThemselvesAtDusk) {
    Stage stage(grid_town(3));
    const auto lit_share = [&](double altitude) {
        const std::string settings = fmt::format("quality=fast sun.altitude={}", altitude);
        return share_changed(stage.take(settings), stage.take(settings + " lights.mode=off"), 0.02);
    };
    EXPECT_EQ(lit_share(10), 0);
    EXPECT_GT(lit_share(-6), 0.05);
}

TEST(Lights, TheShareOfLitWindowsIsTheOneAskedFor) {
    Stage stage({{{-45, -10, 0}, {45, 10, 90}}});
    const std::string settings = plain(
        "picture.size=400x400 camera.position=0,-120,48 camera.target=0,0,48 camera.fov=36 sun.altitude=-20 "
        "facades.windows=true facades.style=masonry lights.streets=0 lights.lit_share=");
    const Take dark = stage.take(settings + "0");
    const double all = share_changed(stage.take(settings + "1"), dark, 0.01);
    EXPECT_GT(all, 0.1);
    EXPECT_NEAR(share_changed(stage.take(settings + "0.4"), dark, 0.01) / all, 0.4, 0.1);
}

TEST(Lights, FollowTheRoads) {
    Site site = flat_site();
    site.cover.shapes.push_back({.kind = CoverKind::road, .line = {{-150, 0}, {150, 0}}, .width_m = 8});
    Stage stage(site);
    for (const char* look : {"look=night", "look=neon"}) {
        const std::string settings =
            plain("picture.size=200x200 camera.framing=top camera.target=0,0,0 camera.width=200 ") + look;
        const Take lit = stage.take(settings);
        const Take dark = stage.take(settings + " lights.streets=0 lights.roads=0");
        const auto along = [&](double y) {
            double sum = 0;
            for (int x = -90; x < 90; ++x) {
                sum += (lit.color_at({x, y, 0}) - dark.color_at({x, y, 0})).r / 180;
            }
            return sum;
        };
        EXPECT_GT(along(0.2), 0.02) << look;
        EXPECT_LT(along(70), along(0.2) / 20) << look;
    }
}

}  // namespace
}  // namespace sunfield::test
