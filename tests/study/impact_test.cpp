#include <fmt/format.h>

#include "core/text.h"
#include "study/impact/rule.h"
#include "study/sunlight/shadow_plans.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Of a shadow at an equinox, to the north, for each metre of height.
double shadow_depth() {
    return std::tan(glm::radians(stockholm.lat));
}

TEST(Impact, TellsBeforeAfterAndWhenTheShadowLeaves) {
    Trial trial;
    trial.draw("buildings", {block(rectangle(-900, 900), 3)})
        .draw("proposal", {block(rectangle(20, -1000, 5, 2000), 21)})
        .measure_at({{{0, 0, 1}}});
    const StudyResult found = study_impact(trial.context());
    EXPECT_NEAR(column(found.columns, "sun_hours_before").numbers[0], 12, 0.03);
    EXPECT_NEAR(column(found.columns, "sun_hours_after").numbers[0], 7.8, 0.02);
    EXPECT_NEAR(column(found.columns, "sun_hours_loss").numbers[0], 4.2, 0.02);
    EXPECT_THAT(column(found.columns, "new_shadow").at(0), testing::MatchesRegex("06:0[01]-10:12"));
}

TEST(Impact, AProposalReplacesWhatIsUnderItAndNotANeighbour) {
    Trial trial("study.window=11:00-13:00");
    trial
        .draw("buildings",
              {block(rectangle(-50, 0, 100), 30, "Old"), block(rectangle(49.8, 0), 5, "Neighbour")})
        .draw("proposal", {block(rectangle(-50, 0, 100), 5)})
        .measure_at({{{0, 30, 1}}});
    const StudyContext context = trial.context();
    EXPECT_EQ(context.loaded.summary.buildings.replaced, 1);
    EXPECT_THAT(trial.warnings, mentions("overlaps 1 building"));
    EXPECT_NEAR(column(study_impact(context).columns, "sun_hours_loss").numbers[0], -2, 1e-3);
}

TEST(Impact, AStoreyOnTheRoofKeepsTheHouseUnderIt) {
    Trial trial;
    trial.draw("buildings", {block(rectangle(0, 0), 10)})
        .draw("proposal", {feature(R"("min_height": 10, "height": 16)")});
    const StudyContext context = trial.context();
    EXPECT_EQ(context.loaded.summary.buildings.proposed, 1);
    EXPECT_EQ(context.loaded.summary.buildings.replaced, 0);
}

TEST(Impact, OpenSpaceThatIsBuiltOnIsNamed) {
    Trial trial("study.grid=2");
    trial.draw("buildings", {block(rectangle(0, 40), 10)})
        .draw("proposal", {block(rectangle(0, 0), 10)})
        .draw("spaces", {space("Half", rectangle(0, 0, 20, 10))});
    static_cast<void>(study_impact(trial.context()));
    EXPECT_THAT(trial.warnings, mentions("Half (50% lost)"));
}

TEST(Impact, WindowsNeedADirectionAndTakeOtherNamesForTheirColumns) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(-900, 900), 3)})
        .add("points", trial.scratch.write("a.csv", "lon,lat,Z (m),NX\n18.07,59.33,4,1\n"));
    const StudyResult found = study_impact(trial.context());
    EXPECT_EQ(found.sensors.at(0).place.z, 4);
    EXPECT_NEAR(column(found.columns, "vertical_sky_component_pct").numbers[0], 39.6, 0.15);
    trial.scratch.write("a.csv", "lon,lat,elevation\n18.07,59.33,4\n");
    EXPECT_THAT(refusal([&] { static_cast<void>(study_impact(trial.context())); }),
                HasSubstr("every point faces up"));
    EXPECT_THAT(trial.warnings, mentions("no point has a z"));
}

TEST(Impact, AProposalNeverMovesTheOrigin) {
    Trial trial("site.origin=auto");
    const double lon = trial.draw("buildings", {block(rectangle(0, 0), 9)}).context().loaded.site.origin.lon;
    EXPECT_EQ(trial.draw("proposal", {block(rectangle(300, 0), 9)}).context().loaded.site.origin.lon, lon);
}

TEST(Impact, TheRuleForGardensPassesFailsAndNewlyFails) {
    Trial trial(
        "study.rule=bre-open-space study.dates=2026-03-20 study.grid=0.25 study.area=-20,0,20,130 "
        "study.surfaces=ground");
    trial.draw("buildings", {block(rectangle(-1000, 95, 2000, 5), 9)})
        .draw("proposal", {block(rectangle(-1000, -5, 2000, 5), 8)})
        .draw("spaces", {space("Near", rectangle(-20, 0, 10, 20)), space("Deep", rectangle(0, 0, 10, 40)),
                         space("Dark", rectangle(0, 100, 10, 20))});
    const ResultTable spaces = study_impact(trial.context()).table(SubjectKind::space);
    EXPECT_EQ(cell(spaces, "Near", "verdict"), "newly fails");
    EXPECT_EQ(cell(spaces, "Deep", "verdict"), "passes");
    EXPECT_EQ(cell(spaces, "Dark", "verdict"), "below, within ratio");
    EXPECT_EQ(cell(spaces, "Near", "meeting_before_pct"), "100.0");
    EXPECT_NEAR(std::stod(cell(spaces, "Near", "meeting_after_pct")), 100 * (1 - 7.95 * shadow_depth() / 20),
                1);
    EXPECT_EQ(cell(spaces, "Dark", "new_shadow"), "");
}

TEST(Impact, ANeighboursWindowsAreJudged) {
    Trial trial("study.rule=gb50180-2h study.surfaces=facades study.grid=1");
    // At 10 degrees, that day's noon sun leaves shadows nearly six heights long.
    trial.draw("buildings", {block(rectangle(-5, 30), 3, "Near"), block(rectangle(-5, 90), 3, "Far")})
        .draw("proposal", {block(rectangle(-300, -5, 600, 5), 10)})
        .set("study.area=-20,20,20,110");
    const ResultTable buildings = study_impact(trial.context()).table(SubjectKind::building);
    EXPECT_EQ(cell(buildings, "Near", "verdict"), "newly fails");
    EXPECT_EQ(cell(buildings, "Far", "verdict"), "passes");
}

TEST(Impact, TheSkyComponentKeepsItsRatioOrFails) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(-900, 900), 3)})
        .draw("proposal", {block(rectangle(-1000, -5, 2000, 5), 21)})
        .measure_at({{{0, 20 / std::tan(glm::radians(24.0)), 1}, {0, -1, 0}}, {{0, 20, 1}, {0, -1, 0}}});
    const StudyResult found = study_impact(trial.context());
    // The rule's 27% is what an endless obstruction of 25 degrees leaves.
    EXPECT_NEAR(column(found.columns, "vertical_sky_component_after_pct").numbers[0], 27.5, 0.6);
    EXPECT_EQ(column(found.columns, "verdict").at(0), "passes");
    EXPECT_EQ(column(found.columns, "verdict").at(1), "newly fails");
}

TEST(Rules, EachThatShipsRunsAsItsPrintedFileDoes) {
    const std::string list = describe_rules("");
    ASSERT_EQ(split(trim(list), "\n").size(), 12);
    Trial trial("sun.zone=Europe/Stockholm study.grid=4 study.step=10");
    trial.draw("buildings", {block(rectangle(0, 30), 9)})
        .draw("proposal", {block(rectangle(0, 0), 30)})
        .draw("spaces", {space("Yard", rectangle(0, 12))})
        .add("weather", trial.scratch.write("a.epw", epw_text([](int, int hour) {
                                                return hour == 12 ? "300,500,100" : "0,0,0";
                                            })));
    for (const std::string_view line : split(trim(list), "\n")) {
        const std::string name(split(line, " ").front());
        const std::vector<std::string> shipped =
            study_impact(trial.set("study.rule_file= study.rule=" + name).context()).report.headlines;
        trial.set("study.rule= study.rule_file=" +
                  trial.scratch.write("own.toml", describe_rules(name)).string());
        EXPECT_EQ(study_impact(trial.context()).report.headlines, shipped) << name;
        EXPECT_GE(shipped.size(), 2) << name;
    }
}

TEST(Rules, AMistakeIsNamedWithItsLine) {
    const Scratch scratch;
    const auto refusal_for = [&](std::string_view text) {
        StudySettings settings;
        settings.rule_file.path = scratch.write("own.toml", text).string();
        return refusal([&] { static_cast<void>(chosen_rule(settings)); });
    };
    EXPECT_EQ(refusal_for("\xEF\xBB\xBF"
                          "format = 1\r\n\r\nNEEDS = 2\r\nDates = 2026-03-21\r\n"),
              "(accepted)");
    EXPECT_THAT(refusal_for("format = 1\nneed = 2\n"),
                testing::AllOf(HasSubstr("own.toml:2"), HasSubstr("Did you mean needs")));
    EXPECT_THAT(refusal_for("format = 1\nshare = 50\n"), HasSubstr("own.toml:2: share"));
    EXPECT_THAT(refusal_for("format = 1\ndates = \"21-03\"\n"), HasSubstr("month before the day"));
    EXPECT_THAT(refusal_for("format = 2\n"), HasSubstr("format"));
    EXPECT_THAT(refusal_for("needs = 2\n"), HasSubstr("format = 1"));
}

TEST(Rules, OneThatGoesByTheClockNeedsAZone) {
    Trial trial("study.rule=ceqr");
    trial.draw("buildings", {block(rectangle(0, 30), 9)});
    EXPECT_THAT(refusal([&] { static_cast<void>(study_impact(trial.context())); }), HasSubstr("--tz"));
}

TEST(ShadowPlans, NewShadowIsWhatTheOldDoesNotCover) {
    Trial trial("study.dates=03-20 sheet.hours=12,23");
    trial.draw("buildings", {block(rectangle(0, -20, 10, 10), 30)})
        .draw("proposal", {block(rectangle(0, 0, 20, 20), 30)});
    const StudyResult found = study_shadows(trial.context());
    ASSERT_EQ(found.sheets.value().plans.size(), 2);
    // The old shadow ends 30 m short of the new one, and is half as wide.
    const double expected_m2 = 10 * 30 * shadow_depth() + 10 * 30;
    EXPECT_NEAR(found.sheets.value().plans[0].added_m2, expected_m2, 0.01 * expected_m2);
    EXPECT_NEAR(area(found.sheets.value().plans[0].added), expected_m2, 0.01 * expected_m2);
    EXPECT_NEAR(bounds(found.sheets.value().plans[0].added).max.y, 20 + 30 * shadow_depth(), 0.4);
    EXPECT_THAT(found.report.headlines, ElementsAre(HasSubstr("new shadow"), HasSubstr("the sun is down")));
}

}  // namespace
}  // namespace sunfield::test
