#include <gmock/gmock.h>

#include "geo/time_zone.h"
#include "sunfield/error.h"
#include "viewer/bundles.h"
#include "viewer/drawing.h"
#include "viewer/facts.h"
#include "viewer/setting_controls.h"

namespace sunfield::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> ids_of(const std::vector<ControlGroup>& groups) {
    std::vector<std::string> ids;
    for (const ControlGroup& group : groups) {
        for (const Control& control : group.controls) {
            ids.push_back(control.id);
        }
    }
    return ids;
}

TEST(Calendar, AgreesWithTheZoneDatabaseOnEveryDay) {
    for (const char* zone : {"", "Europe/Zurich", "Australia/Lord_Howe", "America/St_Johns", "+05:45"}) {
        const Calendar calendar = parse_moment("2028-05-01", zone, {47, 8}).calendar();
        ASSERT_EQ(calendar.days(), 366);
        for (int day = 0; day < 366; ++day) {
            for (const double minute : {10.0, 245.0, 1439.0}) {
                const Instant instant = calendar.instant({day, minute});
                const std::string text = calendar.iso(instant);
                ASSERT_EQ(text.substr(11, 5), time_text(minute));
                ASSERT_EQ(calendar.local(instant).day, day);
                ASSERT_NEAR(parse_moment(text, zone, {47, 8}).instant.unix_s, instant.unix_s, 0.01) << text;
                ASSERT_NEAR(parse_moment(text.substr(0, 19), zone, {47, 8}).instant.unix_s, instant.unix_s,
                            0.01)
                    << text;
            }
        }
    }
}

TEST(Calendar, SpellsATimeThatTheClocksSkipOrRepeatSoThatItCanBeRead) {
    const Calendar calendar = parse_moment("2026-05-01", "Europe/Zurich", {}).calendar();
    EXPECT_EQ(calendar.iso(calendar.instant({87, 150})), "2026-03-29T03:30:00+02:00");
    EXPECT_EQ(calendar.iso(calendar.instant({297, 150})), "2026-10-25T02:30:00+01:00");
    EXPECT_EQ(calendar.date_text(297), "25 October 2026");
    EXPECT_EQ(calendar.clock_name(calendar.instant({180, 0})), "UTC+2");
}

TEST(Controls, TheSlidersPutTheSunWhereGeometryDoes) {
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    operate(viewer_state, "minute", slider_value("minute", 144));
    operate(viewer_state, "day", slider_value("day", 354));
    EXPECT_NEAR(viewer_state.sun().azimuth_deg, 180, 0.01);
    EXPECT_NEAR(viewer_state.sun().altitude_deg, 90 - 47 - 23.44, 0.06);
    EXPECT_EQ(main_controls(viewer_state).front().controls.back().value, "21 December 2026");
}

TEST(Controls, PlayingADayKeepsTheDateAndPlayingAYearKeepsTheHour) {
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    for (const char* key : {" ", "y"}) {
        const LocalTime before = viewer_state.time();
        press_shortcut(viewer_state, key);
        for (int frame = 0; frame < 60; ++frame) {
            ASSERT_EQ(viewer_state.advance(1.0 / 60), Change::motion);
        }
        EXPECT_NEAR(viewer_state.time().minute - before.minute, *key == ' ' ? 50 : 0, 1e-6);
        EXPECT_NEAR(viewer_state.time().day - before.day, *key == ' ' ? 0 : 24, 1);
    }
    press_shortcut(viewer_state, "y");
    EXPECT_EQ(viewer_state.advance(1), Change::none);
}

TEST(Controls, TheSunStaysWhereTheHandPutsItUntilTheTimeMoves) {
    for (const char* authors : {"", "sun.azimuth=10 sun.altitude=20"}) {
        ViewerState viewer_state(bundle_of(two_buildings(), authors), window);
        operate(viewer_state, "by_hand", "true");
        EXPECT_THAT(ids_of(main_controls(viewer_state)), Contains("sun.azimuth"));
        operate(viewer_state, "sun.azimuth", slider_value("sun.azimuth", 90));
        operate(viewer_state, "sun.altitude", "0");
        EXPECT_LT(glm::distance(viewer_state.shot().to_sun, {1, 0, 0}), 1e-9);
        operate(viewer_state, "minute", "720");
        EXPECT_NEAR(viewer_state.sun().azimuth_deg, 180, 0.01);
        EXPECT_NEAR(viewer_state.sun().altitude_deg, 90 - 47 + 23.44, 0.03);
    }
}

TEST(Controls, AClickTellsOfTheBuildingUnderIt) {
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    viewer_state.click(pixel_of(viewer_state, {25, 0, 10}));
    EXPECT_EQ(facts_of_selection(viewer_state), (Assignments{{"", "House 1"}, {"Height", "10 m, a guess"}}));
    viewer_state.click(pixel_of(viewer_state, {-20, 0, 30}));
    EXPECT_EQ(facts_of_selection(viewer_state).at(1).value, "30 m");
    viewer_state.click({1, 199});
    EXPECT_THAT(facts_of_selection(viewer_state), IsEmpty());
}

TEST(Controls, OnlyWaterRipplesAndNotForEver) {
    ViewerState viewer_state(bundle_of(lake_site(), "camera.framing=top"), window);
    viewer_state.click(pixel_of(viewer_state, {70, 0, 0}));
    EXPECT_THAT(viewer_state.shot().selection.value().ripples, IsEmpty());
    viewer_state.click(pixel_of(viewer_state, {50, 20, 0}));
    EXPECT_LT(glm::distance(viewer_state.shot().selection.value().ripples.at(0).place, {50, 20}), 0.01);
    settle(viewer_state);
    EXPECT_THAT(viewer_state.shot().selection.value().ripples, IsEmpty());
}

TEST(Controls, APageOffersOnlyWhatNeedsNoFiles) {
    ViewerState viewer_state(bundle_of(lake_site()), window);
    const std::vector<std::string> offered = ids_of(setting_controls(viewer_state, false, ""));
    EXPECT_THAT(offered, testing::IsSupersetOf({"blend.view", "water.waves", "layers.rock.color", "pass"}));
    EXPECT_THAT(offered, Not(Contains("terrain.exaggeration")));
    EXPECT_THAT(ids_of(setting_controls(viewer_state, true, "EXAGGER")), Contains("terrain.exaggeration"));
    EXPECT_THAT(ids_of(setting_controls(viewer_state, true, "EXAGGER")), Not(Contains("pass")));
    EXPECT_THROW(operate(viewer_state, "terrain.exaggeration", "2"), InputError);
    EXPECT_THROW(operate(viewer_state, "water.waves", "high"), InputError);
    EXPECT_THROW(operate(viewer_state, "layers.rock.mask", find_setting("layers.rock.mask").choices.back()),
                 InputError);
    EXPECT_THAT(viewer_state.changes(), IsEmpty());
}

TEST(Controls, EveryControlGivesValuesThatItsSettingTakes) {
    const ViewerState viewer_state(bundle_of(two_buildings(), R"(caption.title=a"b\c)"), window);
    for (const Setting& setting : setting_table()) {
        const Control control = control_of(setting, viewer_state);
        Settings settings;
        assign(settings, {setting.name, control.value});
        EXPECT_EQ(setting.toml(settings), setting.toml(viewer_state.settings())) << setting.name;
        double last = setting.range.min;
        for (int position = 0; position <= control.steps && control.steps > 0; ++position) {
            assign(settings, {setting.name, value_at(setting, position)});
            const double value = parse_number(setting.toml(settings)).value();
            ASSERT_GE(value, std::exchange(last, value)) << setting.name;
        }
        EXPECT_EQ(last, control.steps > 0 ? setting.range.max : last) << setting.name;
    }
}

TEST(Controls, ABookmarkBringsBackTheView) {
    const SceneBundle bundle = bundle_of(two_buildings());
    ViewerState viewer_state(bundle, window);
    EXPECT_THAT(bookmark(viewer_state), IsEmpty());
    viewer_state.click(pixel_of(viewer_state, {25, 0, 10}));
    for (const char* key : {"g", "4", ".", "]", "u"}) {
        press_shortcut(viewer_state, key);
    }
    operate(viewer_state, "by_hand", "true");
    settle(viewer_state);
    ViewerState other(bundle, window);
    for (const Assignment& one : bookmark(viewer_state)) {
        operate(other, one.key, one.value);
    }
    EXPECT_EQ(bookmark(other), bookmark(viewer_state));
    EXPECT_EQ(other.settings().look, Look::clay);
    EXPECT_TRUE(other.navigator().is_walking());
    EXPECT_EQ(other.shot().to_sun, viewer_state.shot().to_sun);
    for (const char* camera : {"", "1,2", "nan,0,0,0,0,30,0,0,0", "0,0,9,0,90,30,50,0,0"}) {
        EXPECT_THROW(operate(other, "camera", camera), InputError) << camera;
    }
    EXPECT_THROW(operate(other, "building", "2"), InputError);
}

TEST(Drawing, TheCompassTurnsAndTheArcRunsThroughTheSun) {
    ViewerState viewer_state(
        bundle_of(two_buildings(), "camera.position=-200,0,200 camera.bearing=90 camera.pitch=45"),
        {900, 600});
    viewer_state.shows_sun_path = true;
    const std::vector<Shape> shapes = drawing_of(viewer_state);
    const auto last_text = [&](const char* text) {
        return std::find_if(shapes.rbegin(), shapes.rend(),
                            [&](const Shape& shape) { return shape.text == text; })
            ->points.front();
    };
    EXPECT_LT(last_text("N").x, last_text("S").x - 50);
    EXPECT_LT(last_text("E").y, last_text("W").y - 50);

    const auto sun = std::ranges::find(shapes, 9.0, &Shape::size);
    ASSERT_NE(sun, shapes.end());
    EXPECT_LT(glm::distance(sun->points.front(), last_text("15") + glm::dvec2(0, 15)), 0.5);
    EXPECT_GT(last_text("12").x, 500);  // Facing east, the south is to the right.
}

}  // namespace
}  // namespace sunfield::test
