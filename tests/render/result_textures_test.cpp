#include <gtest/gtest.h>

#include "mesh/build_scene.h"
#include "render/stage.h"

namespace sunfield::test {
namespace {

/// Counts the red pixels of 100 m of open ground, when 40,000 red sensors, 5 cm apart in rows of `columns`,
/// start `east_m` east of its centre. The sensors are all in the hash table.
int red_pixels(int east_m, int columns) {
    Scene scene = build_scene(site_of(std::vector<Box3>{{{900, 0, 0}, {910, 10, 3}}}));
    const Box2 corner{{0, 0}, {0.05, 0.05}};
    Presentation presentation;
    presentation.overlay = {"Sun",  {corner, 0.05, 1.0F},    {corner, 0.05, 500.0F}, {},
                            {0, 1}, {{0xff0000}, {0xff0000}}};
    for (int i = 0; i < 40000; ++i) {
        presentation.overlay.walls.push_back({plan_side, {20 * east_m + i % columns, i / columns}, 0, 1});
    }
    const Take take = Stage(std::move(scene), std::move(presentation))
                          .take(plain("picture.size=1000x1000 camera.framing=top camera.target=0,0,0 "
                                      "camera.width=100 sun.azimuth=180 sun.altitude=60"),
                                Encoding::display);
    int count = 0;
    for (int i = 0; i < 1000 * 1000; ++i) {
        const glm::vec3 color = take.color({i % 1000, i / 1000});
        count += color.r > color.g + 80 ? 1 : 0;
    }
    return count;
}

TEST(ResultTextures, ClassesAreNotBlendedThroughTheClassBetweenThem) {
    // Red and blue cells alternate, and green lies between them in the list of classes.
    const Box2 box{{-40, -40}, {40, 40}};
    Presentation presentation;
    presentation.overlay = {"Kind",
                            {box, 10, 0.F},
                            {box, 10, 0.F},
                            {},
                            {0, ResultOverlay::ramp_stops - 1},
                            {{0xff0000}, {0x00ff00}, {0x0000ff}},
                            {"red", "green", "blue"}};
    for (std::size_t i = 0; i < presentation.overlay.values.values.size(); i += 2) {
        presentation.overlay.values.values[i] = 2;
    }
    const Take take = Stage(build_scene(site_of({{{900, 0, 0}, {910, 10, 3}}})), presentation)
                          .take(plain("picture.size=100x100 camera.framing=top camera.target=0,0,0 "
                                      "camera.width=60 sun.azimuth=180 sun.altitude=60"));
    std::array<int, 3> counts{};
    for (int i = 0; i < 100 * 100; ++i) {
        const glm::vec3 color = take.color({i % 100, i / 100});
        ++counts.at(color.g > 0.2 * std::max(color.r, color.b) ? 1 : color.r > color.b ? 0 : 2);
    }
    EXPECT_EQ(counts[1], 0);
    EXPECT_NEAR(counts[0], counts[2], 1000);
}

TEST(ResultTextures, GroundThatHasNoSensorShowsNoSpecksOfOtherSensors) {
    // The patch is 10 m square, at 10 pixels to the metre.
    EXPECT_NEAR(red_pixels(0, 200), 100 * 100, 300);
    // A hash cannot rule out every false match. Each picture looks up four million cells and probes about 0.4
    // of a slot for each, so 22 bits give 0.4 specks on average. If the slot and those bits come from one
    // hash, the farthest patch gives a streak of 21.
    for (const int east_m : {600, 3000, 7000}) {
        EXPECT_LE(red_pixels(east_m, 4000), 3) << east_m;
    }
}

}  // namespace
}  // namespace sunfield::test
