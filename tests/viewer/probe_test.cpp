#include <gmock/gmock.h>

#include "viewer/bundles.h"
#include "viewer/controls.h"
#include "viewer/drawing.h"
#include "viewer/facts.h"

namespace sunfield::test {
namespace {

TEST(Probe, AClickInAStudyTellsTheValueAndWhatHidesTheSky) {
    SceneBundle bundle = bundle_of(two_buildings(), "camera.framing=top");
    const Box2 box{{-50, -50}, {50, 50}};
    BundledRun& run = bundle.runs.emplace_back();
    run.layout.values = {box, 1, 0};
    run.layout.heights = {box, 1, 0};
    BundledColumn& column = run.columns.emplace_back();
    column.colours.title = "Sun (hours)";
    column.colours.ramp = {{0x000000}, {0xffffff}};
    column.values = {3.25F};
    ViewerState viewer_state(bundle, window);
    const std::size_t shapes = drawing_of(viewer_state).size();
    viewer_state.click(pixel_of(viewer_state, {0, 0, 0}));
    ASSERT_NE(viewer_state.probe(), nullptr);
    EXPECT_EQ(facts_of_selection(viewer_state),
              (Assignments{{"", "Ground"}, {"", "At this spot"}, {"Sun (hours)", "3.25"}}));
    // Walls 10 m away: 10 m high to the east, and 30 m to the west.
    const Obstructions::Mask& solid = viewer_state.probe()->obstructions.solid;
    EXPECT_EQ(solid[90].count(), 45);
    EXPECT_NEAR(static_cast<double>(solid[270].count()), glm::degrees(std::atan(3.0)), 1);
    EXPECT_EQ(solid[180].count(), 0);
    EXPECT_GT(drawing_of(viewer_state).size(), shapes);
    viewer_state.click(pixel_of(viewer_state, {20, 0, 10}));
    EXPECT_EQ(facts_of_selection(viewer_state).at(2).value, "not measured here");
}

}  // namespace
}  // namespace sunfield::test
