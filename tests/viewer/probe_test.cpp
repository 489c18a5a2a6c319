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

TEST(Probe, TheClockChoosesTheHourOfASeries) {
    SceneBundle bundle = bundle_of(two_buildings(), "camera.framing=top");
    BundledRun& run = bundle.runs.emplace_back();
    run.layout.values = run.layout.heights = {{{-50, -50}, {50, 50}}, 1, 0};
    for (int n = 0; n < 48; ++n) {
        BundledColumn& column = run.columns.emplace_back();
        column.series = n < 24 ? "Surface" : "Air";
        column.name = column.colours.title = column.series + std::to_string(n % 24);
        column.colours.ramp = {{0x000000}, {0xffffff}};
        column.hour_start_s = bundle.calendar.instant({171, 60.0 * (n % 24)}).unix_s;
        column.values = {static_cast<float>(n)};
    }
    run.first_column = "Air15";
    ViewerState viewer_state(bundle, window);
    const auto shown = [&] { return viewer_state.presentation().overlay.values.values.front(); };
    EXPECT_EQ(shown(), 24 + 15);
    operate(viewer_state, "time", "03:59");
    EXPECT_EQ(shown(), 24 + 3);
    press_shortcut(viewer_state, "k");
    EXPECT_EQ(viewer_state.chosen().columns.size(), 2);
    EXPECT_EQ(shown(), 3);
    // Another date shows the same hour of the day that was studied.
    operate(viewer_state, "time", "20:30");
    operate(viewer_state, "date", "06-25");
    EXPECT_EQ(shown(), 20);
    viewer_state.click(pixel_of(viewer_state, {0, 0, 0}));
    EXPECT_THAT(facts_of_selection(viewer_state),
                testing::IsSupersetOf(Assignments{{"Surface20", "20.00"}, {"Air20", "44.00"}}));
}

}  // namespace
}  // namespace sunfield::test
