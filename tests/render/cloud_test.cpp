#include <fmt/format.h>
#include <gtest/gtest.h>

#include "render/stage.h"

namespace sunfield::test {
namespace {

const Box3 hut{{-5, -5, 0}, {5, 5, 5}};

/// Clouds are 900 m up, so this camera is under them.
const std::string map_of_ground = plain(
    "picture.size=128x128 sun.altitude=90 sky.intensity=0 camera.position=0,0,800 camera.bearing=0 "
    "camera.pitch=0 camera.fov=140 clouds.thickness=200 ");

TEST(Clouds, ShadeAboutTheShareOfGroundThatIsAskedFor) {
    Stage stage({hut});
    const Take clear = stage.take(map_of_ground);
    for (const double coverage : {0.2, 0.5, 0.8}) {
        const Take take = stage.take(map_of_ground + fmt::format("clouds.coverage={}", coverage));
        double shaded = 0;
        for (std::size_t i = 0; i < take.image.floats.size(); ++i) {
            shaded += static_cast<int>(take.image.floats[i] < 0.6 * clear.image.floats[i]);
        }
        EXPECT_NEAR(shaded / static_cast<double>(take.image.floats.size()), coverage, 0.12);
    }
}

TEST(Clouds, DriftWithTheWind) {
    Stage stage({hut});
    const std::string settings = map_of_ground + "clouds.coverage=0.4 clouds.speed=10 wind.bearing=90 ";
    const Take before = stage.take(settings);
    EXPECT_GT(share_changed(stage.take(settings + "elapsed=30"), before, 0.05), 0.1);
    EXPECT_LT(share_changed(stage.take(settings + "elapsed=30 camera.position=300,0,800"), before, 0.05),
              0.005);
}

TEST(Clouds, ShadeTheGroundWhereTheyHideTheSun) {
    Stage stage({hut});
    int agreeing = 0;
    int shaded = 0;
    constexpr int places = 40;
    for (int place = 0; place < places; ++place) {
        const std::string settings =
            plain(fmt::format("picture.size=33x33 sun.azimuth=200 sun.altitude=40 sky.intensity=0 "
                              "camera.position={},50,2 camera.bearing=200 camera.fov=2 ",
                              370 * place));
        const auto is_dimmed = [&](const std::string& view, int channel) {
            const std::string cloudy = " clouds.coverage=0.4 clouds.resolution=1";
            return stage.take(settings + view + cloudy).at({16, 16}, channel) <
                   0.5 * stage.take(settings + view).at({16, 16}, channel);
        };
        const bool in_shade = is_dimmed("camera.pitch=0", 1);
        shaded += static_cast<int>(in_shade);
        agreeing += static_cast<int>(in_shade == is_dimmed("camera.pitch=130 picture.transparent=none", 1));
    }
    EXPECT_GE(agreeing, places * 85 / 100);
    EXPECT_NEAR(shaded, places / 2.0, places / 3.0);
}

}  // namespace
}  // namespace sunfield::test
