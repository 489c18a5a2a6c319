#include <gtest/gtest.h>

#include "core/random.h"
#include "view/framing.h"
#include "viewer/bundles.h"
#include "viewer/controls.h"

namespace sunfield::test {
namespace {

using Pointer = PointerEvent::Kind;

constexpr glm::dvec3 roof(-20, 0, 30);
constexpr auto cameras =
    std::to_array({"", "camera.framing=top",
                   "camera.position=0,-150,120 camera.bearing=0 camera.pitch=50 camera.shift=0.3"});

Site valley() {
    return terrain_site(2000, 10, [](glm::dvec2 place) {
        return 300 + 120 * std::sin(place.x / 130) * std::cos(place.y / 170);
    });
}

double height_of(const ViewerState& viewer_state) {
    const glm::dvec3 eye = viewer_state.navigator().camera().eye;
    return eye.z - viewer_state.scene().land.terrain.z(eye);
}

TEST(Navigation, ADraggedRoofStaysUnderThePointer) {
    for (const char* camera : cameras) {
        ViewerState viewer_state(bundle_of(two_buildings(), camera), window);
        const glm::dvec2 from = pixel_of(viewer_state, roof);
        drag(viewer_state, from, from + glm::dvec2(50, 30));
        EXPECT_LT(glm::distance(pixel_of(viewer_state, roof), from + glm::dvec2(50, 30)), 0.01) << camera;
    }
}

TEST(Navigation, TheWheelZoomsTowardThePointer) {
    for (const char* camera : cameras) {
        ViewerState viewer_state(bundle_of(two_buildings(), camera), window);
        const glm::dvec2 pixel = pixel_of(viewer_state, roof);
        const auto metre_px = [&] {
            return glm::distance(
                pixel_of(viewer_state, roof + 0.01 * viewer_state.navigator().camera().axes()[0]), pixel);
        };
        const double before = metre_px();
        Gestures::wheel(pixel, 1 / 0.35, viewer_state);
        settle(viewer_state);
        EXPECT_LT(glm::distance(pixel_of(viewer_state, roof), pixel), 0.01) << camera;
        EXPECT_NEAR(metre_px() / before, 2, 0.01) << camera;
    }
}

TEST(Navigation, TurningKeepsTheGrabbedPointInPlace) {
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    const Camera before = viewer_state.navigator().camera();
    const glm::dvec2 pixel = pixel_of(viewer_state, roof);
    drag(viewer_state, pixel, pixel + glm::dvec2(100, 40), true);
    const Camera after = viewer_state.navigator().camera();
    EXPECT_NEAR(std::remainder(after.bearing_deg - before.bearing_deg, 360), 30, 1e-6);
    EXPECT_NEAR(after.pitch_deg - before.pitch_deg, -12, 1e-6);
    EXPECT_NEAR(glm::distance(after.eye, roof), glm::distance(before.eye, roof), 1e-4);
    EXPECT_LT(glm::distance(pixel_of(viewer_state, roof), pixel), 0.01);
}

TEST(Navigation, AThrowGlidesOnAndSlowsAtAnyFrameRate) {
    std::vector<glm::dvec3> ends;
    for (const double frame_s : {1.0 / 120, 1.0 / 7}) {
        ViewerState viewer_state(bundle_of(two_buildings(), "camera.framing=top"), window);
        Gestures gestures;
        for (int step = 0; step <= 21; ++step) {
            const Pointer kind = step == 0 ? Pointer::down : step == 21 ? Pointer::up : Pointer::move;
            gestures.pointer({kind, 0, {20 + 8 * std::min(step, 20), 100}, false, 0.01 * std::min(step, 20)},
                             viewer_state);
        }
        const glm::dvec2 released = pixel_of(viewer_state, roof);
        double last_step_px = 800 * frame_s;
        for (double x = released.x; viewer_state.advance(frame_s) != Change::none; x += last_step_px) {
            EXPECT_LT(pixel_of(viewer_state, roof).x - x, last_step_px);
            last_step_px = pixel_of(viewer_state, roof).x - x;
        }
        EXPECT_NEAR(pixel_of(viewer_state, roof).x - released.x, 800 * Navigator::easing_s / 3, 8);
        ends.push_back(viewer_state.navigator().camera().eye);
    }
    EXPECT_LT(glm::distance(ends[0], ends[1]), 1e-6);
}

TEST(Navigation, TwoFingersZoomAndTurn) {
    ViewerState viewer_state(bundle_of(two_buildings(), "camera.framing=top"), window);
    const Camera before = viewer_state.navigator().camera();
    Gestures gestures;
    for (int step = 0; step <= 50; ++step) {
        const glm::dvec2 arm =
            glm::dvec2(direction_at(90 + 0.6 * step, 0)) * glm::dvec2(1, -1) * (30.0 + 0.6 * step);
        for (const int finger : {1, -1}) {
            gestures.pointer({step == 0 ? Pointer::down : Pointer::move, finger,
                              glm::dvec2(160, 100) + 1.0 * finger * arm},
                             viewer_state);
        }
    }
    EXPECT_NEAR(before.width_m / viewer_state.navigator().camera().width_m, 2, 1e-6);
    EXPECT_NEAR(viewer_state.navigator().camera().bearing_deg, -30,
                1e-6);  // The map has turned clockwise with the fingers.
}

TEST(Navigation, NothingTakesTheCameraUnderground) {
    ViewerState viewer_state(bundle_of(valley()), window);
    Random random(5);
    const auto anywhere = [&] {
        return glm::dvec2(random.between(0, window.x), random.between(0, window.y));
    };
    double lowest_m = 1e9;
    for (int round = 0; round < 300; ++round) {
        if (random.chance(0.08)) {
            press_shortcut(viewer_state, std::array{"f", "g", "m"}.at(round % 3));
        } else if (random.chance(0.4)) {
            Gestures::wheel(anywhere(), random.between(-3, 8), viewer_state);
        } else {
            const glm::dvec2 from = anywhere();
            drag(viewer_state, from, from + (anywhere() - glm::dvec2(160, 140)), random.chance(0.5));
        }
        for (bool moves = true; moves; moves = viewer_state.advance(0.05) != Change::none) {
            ASSERT_GE(height_of(viewer_state), 1.499) << round;
            lowest_m = std::min(lowest_m, height_of(viewer_state));
        }
    }
    EXPECT_LT(lowest_m, 1.6);  // It did get pressed against the ground.
}

TEST(Navigation, AWalkerKeepsToEyeHeightOverHills) {
    ViewerState viewer_state(bundle_of(valley()), window);
    viewer_state.set_walking(true);
    settle(viewer_state);
    const glm::dvec3 start = viewer_state.navigator().camera().eye;
    Gestures gestures;
    gestures.key("w", true, viewer_state);
    for (int frame = 0; frame < 200; ++frame) {
        gestures.advance(0.1, viewer_state);
        viewer_state.advance(0.1);
        ASSERT_NEAR(height_of(viewer_state), 1.7, 1e-9);
    }
    EXPECT_NEAR(glm::length(glm::dvec2(viewer_state.navigator().camera().eye - start)), 6 * 20.15, 0.01);
}

TEST(Navigation, AWalkerSlidesAlongAWallAndStartsOutside) {
    ViewerState viewer_state(bundle_of(two_buildings(), "camera.target=25,0,10"), window);
    viewer_state.set_walking(true);
    settle(viewer_state);
    EXPECT_GT((Box2{{10, -10}, {40, 10}}.distance(viewer_state.navigator().camera().eye)), 0.5);

    viewer_state.place_camera({{15, -20, 1.7}, 0, 90}, 1.7);
    viewer_state.navigator().move({{10, 30}});
    EXPECT_LT(glm::distance(viewer_state.navigator().camera().eye, {25, -10.5, 1.7}), 1e-6);
}

TEST(Navigation, OneKeyFramesEverything) {
    ViewerState viewer_state(
        bundle_of(two_buildings(), "camera.position=500,500,5 camera.bearing=45 camera.pitch=90"), window);
    EXPECT_TRUE(press_shortcut(viewer_state, "f"));
    settle(viewer_state);
    Box2 seen;
    for (const glm::dvec3 corner : {glm::dvec3(-30, -10, 0), {-30, 10, 30}, {40, -10, 0}, {40, 10, 10}}) {
        seen.add(pixel_of(viewer_state, corner));
    }
    EXPECT_EQ(seen.overlap({{0, 0}, window}).size(), seen.size());
    EXPECT_GT(seen.size().x, window.x / 4);
}

TEST(Navigation, TheSavedSettingsFrameTheSamePicture) {
    for (const char* camera :
         {"camera.target=0,0,0 camera.distance=200", cameras[1], cameras[2], "camera.framing=street"}) {
        ViewerState viewer_state(bundle_of(two_buildings(), camera), window);
        drag(viewer_state, {100, 120}, {130, 100}, true);
        drag(viewer_state, {100, 120}, {90, 130});
        Settings saved = resolve(viewer_state.bundle().settings + viewer_state.as_settings());
        saved.picture.size = window;
        const View again =
            View{frame_scene(viewer_state.scene(), saved, viewer_state.sun().to_sun()), window}.whole();
        const glm::dvec3 point = viewer_state.navigator().view().point({40, 170}, 150);
        EXPECT_LT(glm::distance(again.place_in_picture(point).value(), {40, 30}), 0.05) << camera;
    }
}

}  // namespace
}  // namespace sunfield::test
