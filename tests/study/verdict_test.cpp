// Each rule judges a building as it means to, and a row's figures are of what was judged.
#include <gmock/gmock.h>

#include "study/impact/assessment.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

TEST(Verdicts, ALoneBuildingInAFieldPassesWhateverItsShapeAndTurn) {
    for (const Ring& plan :
         {rectangle(0, 0, 20, 20), rectangle(0, 0, 80, 10), Ring{{0, 0}, {40, 40}, {33, 47}, {-7, 7}}}) {
        Trial trial("sun.zone=Europe/Stockholm study.grid=2 study.surfaces=facades");
        trial.draw("buildings", {block(plan, 10, "House")});
        for (const char* rule : {"en17037-minimum", "en17037-medium", "en17037-high", "nsw-adg-metro",
                                 "nsw-adg-other", "gb50180-2h", "bre-vsc"}) {
            const StudyResult found = study_impact(trial.set(std::string("study.rule=") + rule).context());
            EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "verdict"), "passes") << rule;
        }
    }
}

TEST(Verdicts, ABuildingThatIsWalledInNewlyFails) {
    Trial trial("sun.zone=Europe/Stockholm study.grid=2 study.surfaces=facades");
    trial.draw("buildings", {block(rectangle(0, 0), 6, "House")})
        .draw("proposal",
              {feature(R"("height": 60)", {rectangle(-20, -20, 50, 50), rectangle(-5, -5, 20, 20)})});
    for (const char* rule : {"en17037-minimum", "nsw-adg-metro"}) {
        EXPECT_EQ(cell(study_impact(trial.set(std::string("study.rule=") + rule).context())
                           .table(SubjectKind::building),
                       "House", "verdict"),
                  "newly fails")
            << rule;
    }
}

TEST(Verdicts, ABuildingThatFailedBeforeDoesNotNewlyFail) {
    Trial trial("windows.assume=false study.grid=1 study.surfaces=facades");
    trial.set("study.rule_file=" + project_file("tests/released/rules/gb50180-2h.toml").string());
    // That rule asks the hours of every part of a wall. The annex already shades the middle of the south wall
    // all day, and the proposal shades all of it.
    trial
        .draw("buildings",
              {block(rectangle(0, 0, 60, 10), 6, "House"), block(rectangle(20, -5, 20, 3), 12, "Annex")})
        .draw("proposal", {block(rectangle(-200, -30, 460, 5), 30)});
    const StudyResult found = study_impact(trial.context());
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "verdict"), "fails");
    EXPECT_THAT(found.report.headlines,
                mentions("a smaller share than before has what the rule needs: \"House\""));
}

TEST(Verdicts, ARowsMeanIsOfTheWallsThatWereJudged) {
    Trial trial("study.rule=gb50180-1h windows.assume=false study.grid=1 study.surfaces=facades");
    trial.draw("buildings", {block({{0, 0}, {10, 10}, {0, 20}, {-10, 10}}, 6, "House")});
    const StudyResult found = study_impact(trial.context());
    // The two walls that face the equator get the whole of the short day, from 09:08 to 14:52. The others get
    // none.
    EXPECT_NEAR(std::stod(cell(found.table(SubjectKind::building), "House", "sun_hours")), 5.73, 0.03);
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "measured_area_m2"), "28");
}

TEST(Verdicts, ProbableSunIsHarmedOnlyByAYearlyLossOfOverFourPoints) {
    StudySettings settings;
    settings.rule = "bre-apsh";
    const Rule rule = chosen_rule(settings).value();
    Comparison comparison;
    comparison.values = {{Values{36, 36}, Values{32.3F, 31.5F}}};
    comparison.winter = {{Values{5.5F, 5.5F}, Values{1.8F, 1}}};
    const Sensor window{.normal = {0, -1, 0}, .surface = Surface::point};
    const RuleEvaluator evaluator(rule, {stockholm});
    EXPECT_EQ(evaluator.of_sensor(window, 0, comparison), Verdict::within_ratio);
    EXPECT_EQ(evaluator.of_sensor(window, 1, comparison), Verdict::newly_fails);
}

TEST(Verdicts, EachRuleOfHoursTurnsAtItsOwnMarkOnItsOwnDay) {
    struct Mark {
        const char* rule;
        const char* day;
        int minutes;
    };
    for (const auto& [rule, day, minutes] : {Mark{"bre-open-space", "2026-03-21", 120},
                                             {"en17037-minimum", "2026-03-21", 90},
                                             {"en17037-medium", "2026-03-21", 180},
                                             {"en17037-high", "2026-03-21", 240},
                                             {"gb50180-1h", "2001-12-22", 60},
                                             {"gb50180-2h", "2001-01-20", 120},
                                             {"gb50180-3h", "2001-01-20", 180},
                                             {"nsw-adg-metro", "2026-06-21", 120},
                                             {"nsw-adg-other", "2026-06-21", 180}}) {
        // An open window that faces south has the sun for exactly as long as the study counts it.
        Trial trial(std::string("sun.zone=Europe/Stockholm study.rule=") + rule);
        trial.measure_at({{{0, 0, 1}, {0, -1, 0}}});
        for (const auto& [spare, verdict] : {std::pair(1, "passes"), {-1, "fails"}}) {
            const int end = 600 + minutes + spare;
            const StudyResult found = study_impact(
                trial.set(fmt::format("study.window=10:00-{}:{:02}", end / 60, end % 60)).context());
            EXPECT_EQ(column(found.columns, "verdict").at(0), verdict) << rule;
            EXPECT_EQ(found.day, day) << rule;
        }
    }
}

TEST(Verdicts, NewYorksRuleCountsFromAnHourAndAHalfAfterSunriseAndJudgesNothing) {
    Trial trial("sun.zone=Europe/Stockholm study.rule=ceqr sun.refraction=true");
    const StudyResult found = study_impact(trial.measure_at({{{0, 0, 1}}}).context());
    // At midsummer, the sun is up for 18 hours and 37 minutes in Stockholm.
    EXPECT_NEAR(column(found.columns, "sun_hours_2026_06_21").numbers.at(0), 18.62 - 3, 0.02);
    EXPECT_THAT(found.report.headlines, testing::Not(mentions("judged")));
}

TEST(Verdicts, KeysThatWouldHaveNoEffectAreRefused) {
    const Scratch scratch;
    for (const char* keys : {"sunward = true", "share = 0.5\njudged_by = 'best'", "min_loss = 4"}) {
        StudySettings settings;
        settings.rule_file.path = scratch.write("own.toml", std::string("format = 1\n") + keys).string();
        EXPECT_THAT(refusal([&] { static_cast<void>(chosen_rule(settings)); }), HasSubstr("own.toml"))
            << keys;
    }
}

}  // namespace
}  // namespace sunfield::test
