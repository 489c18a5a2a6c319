#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "material/building_material.h"
#include "mesh/build_scene.h"
#include "render/stage.h"

namespace sunfield::test {
namespace {

/// Under white ambient light alone, a matt surface shows its own colour.
std::string flat_light(std::string_view more) {
    return plain("shading.model=phong shading.specular=0 sky.ambient=#ffffff sun.intensity=0 ") +
           std::string(more);
}

const std::string from_south = " camera.position=0,-60,15 camera.target=0,0,15 ";
const Box3 slab{{-15, 0, 0}, {15, 10, 32}};

void expect_color(glm::vec3 found, glm::vec3 expected) {
    EXPECT_LT(glm::distance(found, expected), 0.015) << fmt::format(
        "{} {} {} for {} {} {}", found.r, found.g, found.b, expected.r, expected.g, expected.b);
}

/// `texel` takes a place in the image, from 0 to 1.
Site slab_with_image(const std::function<glm::u8vec4(glm::dvec2)>& texel) {
    Site site = site_of({slab});
    for (int y = 0; y < LayerImages::side; ++y) {
        for (int x = 0; x < LayerImages::side; ++x) {
            site.images.facade.push_back(texel(glm::dvec2(x, y) / double{LayerImages::side}));
        }
    }
    return site;
}

/// How often the green along a line falls below the middle of its range.
int dark_stretches(const Take& take, glm::dvec3 from, glm::dvec3 to) {
    std::vector<float> values;
    for (int step = 0; step <= 1000; ++step) {
        values.push_back(take.color_at(glm::mix(from, to, step / 1000.0)).g);
    }
    const auto [least, most] = std::ranges::minmax(values);
    int count = 0;
    for (std::size_t i = 1; i < values.size(); ++i) {
        count += static_cast<int>(values[i] < (least + most) / 2 && values[i - 1] >= (least + most) / 2);
    }
    return count;
}

TEST(Materials, EachBuildingIsDrawnInTheColoursThatTheCpuGivesIt) {
    std::vector<Box3> row;
    for (int i = 0; i < 8; ++i) {
        row.push_back({{10 * i - 40, 0, 0}, {10 * i - 32, 8, 8}});
    }
    const std::string settings = flat_light(
        "buildings.variation=1 buildings.color=#b0a090 buildings.roof_color=#7080a0 render.seed=5 "
        "camera.position=0,-90,90 camera.target=0,0,0");
    const Take take = Stage(row).take(settings);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const BuildingMaterial material =
            building_material({}, tint_of(i), 8, MaterialSettings(settings_of(settings)));
        expect_color(take.color_at({row[i].min.x + 4, 0, 4}), material.wall_albedo);
        expect_color(take.color_at({row[i].min.x + 4, 4, 8}), material.flat_roof_albedo);
    }
}

TEST(FacadeImage, EachModeCombinesColourAndOpacityAsDefined) {
    Stage stage(slab_with_image([](glm::dvec2) { return glm::u8vec4(200, 120, 40, 64); }));
    const glm::vec3 image = Srgb{0xc87828}.linear();
    const glm::vec3 base = Srgb{0x4477aa}.linear();
    const std::string settings = flat_light("buildings.color=#4477aa" + from_south);
    const glm::vec3 behind = stage.take(settings + "buildings.opacity=0").centre();
    const auto seen = [&](const std::string& mode) {
        return stage.take(settings + "buildings.opacity=0.7 facades.mode=" + mode).centre();
    };
    expect_color(seen("solid"), glm::mix(behind, base, 0.7));
    expect_color(seen("texture"), glm::mix(behind, image, 64.0 / 255));
    expect_color(seen("texture-opacity"), glm::mix(behind, image, 0.7));
    expect_color(seen("auto"), glm::mix(behind, image, 0.7));
    expect_color(seen("mix"), glm::mix(behind, 0.45F * base + 0.55F * image, 0.7));
}

TEST(FacadeImage, IsMappedInMetres) {
    Stage stage(slab_with_image([](glm::dvec2 place) {
        return glm::u8vec4(255, std::max(place.x, place.y) < 0.5 ? 0 : 255, 255, 255);
    }));
    const Take take = stage.take(flat_light("picture.size=500x500 facades.tile=5,8" + from_south));
    EXPECT_EQ(dark_stretches(take, {14.9, 0, 2}, {-14.9, 0, 2}), 30 / 5);
    EXPECT_EQ(dark_stretches(take, {-14, 0, 31.9}, {-14, 0, 0.1}), 32 / 8);
}

TEST(Opacity, BlendsBuildingsFromBackToFrontWhateverTheirOrder) {
    const Box3 farther{{-15, 30, 0}, {15, 40, 50}};
    for (const bool near_first : {true, false}) {
        Site site = site_of({near_first ? slab : farther, near_first ? farther : slab});
        site.buildings[near_first ? 0 : 1].appearance.wall = Srgb{0xff0000};
        site.buildings[near_first ? 1 : 0].appearance.wall = Srgb{0x00ff00};
        Stage stage(site);
        const glm::vec3 behind = stage.take(flat_light(from_south + "buildings.opacity=0")).centre();
        expect_color(stage.take(flat_light(from_south + "buildings.opacity=0.6")).centre(),
                     glm::vec3(0.6, 0.4 * 0.6, 0) + 0.4F * 0.4F * behind);
    }
}

TEST(Transparency, ClearsTheSkyOrTheGroundTooButKeepsItsShadow) {
    Stage stage({slab});
    const std::string settings = plain(
        "picture.size=200x200 camera.position=0,-120,40 camera.target=0,0,20 sun.azimuth=270 "
        "picture.transparent=");
    const auto alphas = [&](const std::string& what) {
        const Take take = stage.take(settings + what, Encoding::display);
        return glm::vec4(take.at({5, 5}, 3), take.at(take.pixel_of({0, 0, 20}), 3),
                         take.at(take.pixel_of({-30, -20, 0}), 3), take.at(take.pixel_of({30, 5, 0}), 3));
    };
    EXPECT_EQ(alphas("sky"), glm::vec4(0, 255, 255, 255));
    EXPECT_EQ(glm::vec3(alphas("ground")), glm::vec3(0, 255, 0));
    EXPECT_NEAR(alphas("ground").w, 128, 40);
}

TEST(Windows, AreTrueToSizeOrFollowTheStatedStoreys) {
    Site site = site_of({slab});
    const std::string settings = flat_light(
        "picture.size=300x300 facades.windows=true facades.style=masonry facades.bay=3 facades.storey=3.2" +
        from_south);
    const Take take = Stage(site).take(settings);
    EXPECT_EQ(dark_stretches(take, {-14.7, 0, 14.5}, {14.7, 0, 14.5}), 30 / 3);
    EXPECT_EQ(dark_stretches(take, {1.2, 0, 31.7}, {1.2, 0, 1}), 10);
    site.buildings[0].appearance.storeys = 7;
    EXPECT_EQ(dark_stretches(Stage(site).take(settings), {1.2, 0, 31.7}, {1.2, 0, 1}), 7);
}

// Windows about a pixel apart are the ones that would beat against the pixels.
TEST(Windows, MakeNoMoireInTheDistance) {
    Stage stage({{{-300, 0, 0}, {300, 10, 45}}});
    for (const char* style : {"masonry", "concrete", "glass"}) {
        for (const double pixels_a_bay : {0.48, 0.93, 1.07}) {
            const double distance_m = 3 / pixels_a_bay * 32 / std::tan(glm::radians(2.0));
            const Take take = stage.take(flat_light(
                fmt::format("picture.size=64x64 facades.windows=true facades.style={} camera.fov=4 "
                            "camera.position=0,-{},20 camera.target=0,0,20",
                            style, distance_m)));
            // Over three bays, so that the piers which are meant to show count out.
            std::vector<float> means;
            for (int x = 0; x < 60; ++x) {
                means.push_back((take.at({x, 32}, 1) + take.at({x + 1, 32}, 1) + take.at({x + 2, 32}, 1)) /
                                3);
            }
            const auto [least, most] = std::ranges::minmax(means);
            EXPECT_LT(most / least, 1.03) << style << " " << pixels_a_bay;
        }
    }
}

// The red neighbour is in the picture in the first case, and behind the camera in the second.
TEST(Glass, MirrorsItsNeighbours) {
    const std::vector<std::pair<Box3, std::string>> cases{
        {{{20, -30, 0}, {60, -10, 40}}, "camera.position=-60,-30,20"},
        {{{-60, -70, 0}, {60, -60, 60}}, "camera.position=0,-40,20"}};
    for (const auto& [neighbour, camera] : cases) {
        Site site = site_of({{{-40, 0, 0}, {40, 10, 60}}, neighbour});
        site.buildings[0].appearance.material = WallMaterial::glass;
        site.buildings[1].appearance = {.wall = Srgb{0xff0000}, .material = WallMaterial::blank};
        Stage stage(site);
        const std::string settings = plain(
            "picture.size=240x240 camera.fov=70 facades.windows=true sun.azimuth=300 camera.target=1,0,20 " +
            camera);
        const auto redness = [&](const std::string& more) {
            const glm::vec3 color = stage.take(settings + more).centre();
            return color.r / color.b;
        };
        EXPECT_GT(redness(" facades.reflections=1"), 2 * redness("")) << camera;
    }
}

}  // namespace
}  // namespace sunfield::test
