// Whatever has a surface is measured, and whatever is not measured, or only in part, says so.
#include <gmock/gmock.h>

#include "export/results/result_raster.h"
#include "study/sunlight/shadow_plans.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;

double number(const ResultTable& table, std::string_view label, std::string_view name) {
    return std::stod(cell(table, label, name));
}

TEST(Coverage, RoofsFarApartCostNoMoreThanRoofsSideBySide) {
    Trial trial("study.grid=0.5 study.step=60 study.surfaces=roofs");
    trial.draw("buildings", {block(rectangle(0.2, 0.2), 9, "Near"), block(rectangle(9000, 9000), 9, "Far")});
    const StudyResult found = study_sun_hours(trial.context());
    EXPECT_NEAR(found.sensors.size(), 800, 45);
    EXPECT_THAT(number(found.table(SubjectKind::building), "Near", "measured_area_m2"), about(100));
    EXPECT_THAT(number(found.table(SubjectKind::building), "Far", "measured_area_m2"), about(100));
    write_result_raster(trial.scratch / "a.tif", trial.only_run(found));
    EXPECT_LT(file_size(trial.scratch / "a.tif"), 200'000);
    EXPECT_THAT(read_file(trial.scratch / "a.tif"), HasSubstr("Hours of sun. 2026-03-20"));

    // The ground between them is left out too.
    const StudyResult with_ground =
        study_sun_hours(trial.set("study.surfaces=ground,roofs study.grid=auto").context());
    EXPECT_EQ(with_ground.region.cell_m, 0.5);
    EXPECT_LT(with_ground.sensors.size(), 100'000);
}

TEST(Coverage, AShedBetweenTheSensorsOfACoarseGridHasItsRoofAndWalls) {
    Trial trial("study.grid=50 study.surfaces=roofs,facades study.step=60");
    trial.draw("buildings",
               {feature(R"("name": "Shed", "height": 5, "roof:shape": "gabled", "roof:height": 2)",
                        {rectangle(1, 1, 6, 3)})});
    const StudyResult found = study_sun_hours(trial.context());
    // Each slope rises 2 m over 1.5 m, so it is 2.5 m long.
    std::map<Surface, double> areas;
    std::ranges::for_each(found.sensors,
                          [&](const Sensor& sensor) { areas[sensor.surface] += sensor.area_m2; });
    EXPECT_THAT(areas[Surface::roof], about(2 * 6 * 2.5));
    EXPECT_THAT(areas[Surface::facade], about(18 * 3 + 3 * 2));
}

TEST(Coverage, AModelsFloorsAndTwoSidedFacesDoNotCountAsRoof) {
    const Trial trial;
    // A slab of 10 by 10 m is drawn with both windings. Half of it lies under a canopy that overhangs it by 2
    // m.
    trial.scratch.write(
        "a.obj",
        "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nv 0 0 4\nv 10 0 4\nv 10 10 4\nv 0 10 4\n"
        "v 5 0 7\nv 12 0 7\nv 12 10 7\nv 5 10 7\nf 1 2 3 4\nf 5 6 7 8\nf 8 7 6 5\nf 12 11 10 9\n");
    const std::filesystem::path site = trial.scratch.write("a.toml", R"(format = 1
        input = [{path = "a.obj", position = [59.33, 18.07], unit = "m", up = "z"}])");
    Project project =
        project_of({}, {{"study.grid", "3"}, {"study.surfaces", "roofs"}, {"study.table", "buildings"}});
    project.add(site.string());
    project.study({"sun-hours", {trial.scratch / "a.csv"}});
    EXPECT_EQ(records_of(trial.scratch / "a.csv").at(0).at("measured_area_m2"), "120");
}

TEST(Coverage, ARoofThatTheAreaCutsSaysSoAndOneThatIsHiddenHasNoFigures) {
    Trial trial("study.grid=1 study.area=-5,-5,25,30");
    trial.draw("buildings", {block(rectangle(0, 0), 9, "Whole"), block(rectangle(20, 0, 20, 10), 9, "Cut"),
                             block(rectangle(2, 2, 3, 3), 4, "Under")});
    const StudyResult found = study_solar(trial.context());
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Whole", "measured_note"), "");
    EXPECT_NEAR(number(found.table(SubjectKind::building), "Cut", "measured_pct"), 25, 0.1);
    EXPECT_THAT(cell(found.table(SubjectKind::building), "Cut", "measured_note"), HasSubstr("only 25%"));
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Under", "annual_kwh"), "");
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Under", "roof_area_m2"), "");
    EXPECT_THAT(found.report.headlines,
                AllOf(mentions("cuts 1 building"), mentions("no sensor lies: \"Under\"")));
}

TEST(Coverage, SpacesAndWallsThatTheAreaCutsSaySo) {
    Trial trial("study.grid=2 study.area=-20,-20,5,40 study.step=60 study.surfaces=ground,facades");
    trial.draw("buildings", {block(rectangle(0, 0), 9, "House")})
        .draw("spaces",
              {space("Park", rectangle(-5, 20, 40, 10)), space("Bed", rectangle(-10.4, 20.1, 0.8, 0.8))});
    const StudyResult found = study_sun_hours(trial.context());
    EXPECT_NEAR(number(found.table(SubjectKind::building), "House", "measured_pct"), 50, 3);
    EXPECT_NEAR(number(found.table(SubjectKind::space), "Park", "measured_pct"), 25, 0.1);
    EXPECT_EQ(cell(found.table(SubjectKind::space), "Park", "measured_area_m2"), "100");
    EXPECT_EQ(cell(found.table(SubjectKind::space), "Bed", "mean_sun_hours"), "");
    EXPECT_THAT(cell(found.table(SubjectKind::space), "Bed", "measured_note"), HasSubstr("No sensor"));
}

TEST(Coverage, ASpaceThatTheProposalCoversHeadsTheFindingsAndFails) {
    Trial trial("study.rule=bre-open-space study.grid=1");
    trial.draw("buildings", {block(rectangle(0, 60), 5, "House"), block(rectangle(22, 0, 5, 5), 5, "Old")})
        .draw("proposal", {block(rectangle(-1, -1, 31, 22), 6, "New")})
        .draw("spaces", {space("Park", rectangle(-40, -40, 30, 30)), space("Yard", rectangle(0, 0, 20, 20))});
    const StudyResult found = study_impact(trial.context());
    EXPECT_THAT(found.report.headlines.front(), HasSubstr("100% of \"Yard\""));
    EXPECT_THAT(found.report.headlines,
                AllOf(mentions("newly fails: 1 (\"Yard\")"), mentions("replaces 1 building")));
    EXPECT_EQ(found.table(SubjectKind::space).rows.at(0).name, "Yard");
    EXPECT_EQ(cell(found.table(SubjectKind::space), "Yard", "sun_hours_after"), "0.00");
    EXPECT_GT(number(found.table(SubjectKind::space), "Yard", "sun_hours_before"), 8);
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Old", "measured_note"), "The proposal replaces it.");
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Old", "sun_hours_loss"), "");
}

TEST(Coverage, AGardenWhereAHouseIsPulledDownIsJudgedAsItWillBe) {
    const std::string neighbour = block(rectangle(200, 0), 5);
    const std::string slab = block(rectangle(-100, -10, 210, 10), 6, "New");
    const std::string garden = space("Garden", rectangle(0, 0, 10, 15));
    Trial trial("study.rule=bre-open-space study.grid=0.5 study.area=-5,-5,15,20");
    trial.draw("buildings", {neighbour, block(rectangle(0, -10, 10, 22), 6, "Old")})
        .draw("proposal", {slab})
        .draw("spaces", {garden});
    const ResultTable found = study_impact(trial.context()).table(SubjectKind::space);
    Trial built("study.rule=bre-open-space study.grid=0.5 study.area=-5,-5,15,20");
    const ResultTable later =
        study_impact(built.draw("buildings", {neighbour, slab}).draw("spaces", {garden}).context())
            .table(SubjectKind::space);
    EXPECT_EQ(cell(found, "Garden", "measured_area_m2"), "150");
    EXPECT_EQ(cell(found, "Garden", "sun_hours_after"), cell(later, "Garden", "sun_hours"));
    EXPECT_EQ(cell(found, "Garden", "meeting_after_pct"), cell(later, "Garden", "meeting_pct"));
    EXPECT_LE(number(found, "Garden", "meeting_before_pct"), 20);
    EXPECT_THAT(cell(found, "Garden", "measured_note"), HasSubstr("stands on 80%"));
}

TEST(Coverage, TheGroundUnderARaisedProposalStaysOpen) {
    Trial trial("study.grid=0.5 sheet.hours=12 study.dates=06-21");
    trial.draw("buildings", {block(rectangle(60, 0), 5)})
        .draw("proposal", {feature(R"("min_height": 6, "height": 9)")})
        .draw("spaces", {space("Garden", rectangle(0, 0))});
    const ResultTable spaces = study_impact(trial.context()).table(SubjectKind::space);
    EXPECT_GT(number(spaces, "Garden", "sun_hours_after"), 8);
    EXPECT_EQ(cell(spaces, "Garden", "measured_note"), "");
    EXPECT_THAT(study_shadows(trial.context()).report.headlines, mentions("hide 100 m² of open ground"));
}

TEST(Coverage, AWindowThatFacesIntoItsWallIsWarnedOf) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(0, 0), 9)})
        .measure_at({{{3, -0.05, 2}, {0, -1, 0}}, {{6, -0.05, 2}, {0, 1, 0}}});
    EXPECT_THAT(study_impact(trial.context()).point_notes,
                testing::ElementsAre("", HasSubstr("may be reversed")));
    EXPECT_THAT(trial.warnings, mentions("number 2 of the points"));
}

TEST(Coverage, AWallThatTheProposalIsBuiltAgainstLosesItsLight) {
    Trial trial("study.rule=bre-vsc study.grid=1 study.surfaces=facades");
    trial.draw("buildings", {block(rectangle(0, 0), 9, "House")})
        .draw("proposal", {block(rectangle(0, -10), 9, "New")});
    const StudyResult found = study_impact(trial.context());
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "verdict"), "newly fails");
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "measured_note"),
              "The proposal covers 25% of it.");
}

TEST(Coverage, AWinterShadowIsFollowedAsFarAsItFalls) {
    // At 7.2 degrees, the noon sun leaves a shadow of 7.9 heights. Two hours later it is 17 heights long.
    Trial trial("study.dates=2026-12-21 study.grid=4");
    trial
        .draw("buildings",
              {block(rectangle(0, 360), 3, "Noon"), block(rectangle(650, 920, 30, 30), 3, "Dusk"),
               block(rectangle(0, -400), 3, "South")})
        .draw("proposal", {block(rectangle(-10, -20, 40, 20), 50, "Tower")});
    const StudyResult found = study_impact(trial.context());
    EXPECT_GT(number(found.table(SubjectKind::building), "Noon", "sun_hours_most_loss"), 0.3);
    EXPECT_GT(number(found.table(SubjectKind::building), "Dusk", "sun_hours_most_loss"), 0.1);
    EXPECT_EQ(cell(found.table(SubjectKind::building), "South", "label"), "no such row");

    EXPECT_THAT(study_impact(trial.set("study.area=-50,-50,50,400").context()).report.headlines,
                mentions("leaves out 1 building"));
}

TEST(Coverage, APointIndoorsIsNamedInTheFindings) {
    Trial trial;
    trial.draw("buildings", {block(rectangle(0, 0), 9)}).measure_at({{{-5, 0, 1}}, {{5, 5, 1}}});
    EXPECT_THAT(study_sun_hours(trial.context()).report.headlines, mentions("1 point could not be measured"));
}

TEST(Coverage, AWindowThatIsBuiltOverFailsAndOneThatIsPulledDownIsNotJudged) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(0, 0), 9, "House"), block(rectangle(30, -10), 9, "Old")})
        .draw("proposal", {block(rectangle(0, -10, 38, 10), 9, "New")})
        .measure_at({{{5, 0, 2}, {0, -1, 0}}, {{40, -5, 2}, {1, 0, 0}}, {{5, 10, 2}, {0, 1, 0}}});
    const StudyResult found = study_impact(trial.context());
    EXPECT_GT(column(found.columns, "vertical_sky_component_before_pct").numbers.at(0), 38);
    EXPECT_EQ(column(found.columns, "vertical_sky_component_after_pct").numbers.at(0), 0);
    EXPECT_THAT(found.point_notes, testing::ElementsAre(HasSubstr("built over"), HasSubstr("replaces"), ""));
    EXPECT_THAT(found.report.headlines, mentions("Of 2 points judged, passes: 1; newly fails: 1"));
}

TEST(Coverage, ARoofThatAnExtensionCoversSaysSo) {
    Trial trial("study.grid=2 study.step=60 study.surfaces=roofs");
    trial.draw("buildings", {block(rectangle(0, 0, 40, 10), 9, "House")})
        .draw("proposal", {feature(R"("min_height": 9, "height": 12)")});
    const StudyResult found = study_sun_hours(trial.context());
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "measured_area_m2"), "300");
    EXPECT_EQ(cell(found.table(SubjectKind::building), "House", "measured_note"),
              "The proposal covers 25% of it.");
}

TEST(Coverage, ShadowsWarnOfBuildingsThatWereNotReadOrNotMeasured) {
    Trial trial("study.dates=2026-03-20 sheet.hours=12 study.grid=1");
    trial.draw("buildings", {block(rectangle(-30, 0), 5), block(rectangle(900, 0), 5)})
        .draw("proposal", {block(rectangle(0, 0), 30)});
    EXPECT_TRUE(study_shadows(trial.context()).sheets.value().plans.at(0).existing_runs_off);
    static_cast<void>(study_shadows(trial.set("site.around=59.33,18.07,40").context()));
    EXPECT_THAT(trial.warnings, mentions("only the buildings within 40 m were read"));
}

TEST(Coverage, ASheetThatCropsTheNewShadowSaysSo) {
    Trial trial("study.dates=2026-12-21,2026-06-21 sheet.hours=12,14:40 study.grid=1");
    trial.draw("buildings", {block(rectangle(-40, 0), 5)}).draw("proposal", {block(rectangle(0, 0), 30)});
    const StudyResult found = study_shadows(trial.set("sheet.scale=1000").context());
    EXPECT_THAT(found.report.headlines.at(0), HasSubstr("does not show all of it"));
    EXPECT_THAT(found.report.headlines.at(1),
                AllOf(HasSubstr("at least"), HasSubstr("beyond what was measured")));
    EXPECT_FALSE(found.sheets.value().plans.at(2).is_cropped || found.sheets.value().plans.at(2).runs_off);
}

TEST(Coverage, AnExistingShadowHasTheAreaThatGeometryGives) {
    Trial trial("study.dates=2026-03-20 sheet.hours=12");
    trial.draw("buildings", {block(rectangle(0, 0, 20, 12), 20)});
    const double expected_m2 = 20 * 20 * std::tan(glm::radians(stockholm.lat));
    EXPECT_NEAR(area(study_shadows(trial.context()).sheets.value().plans.at(0).existing), expected_m2,
                0.01 * expected_m2);
}

TEST(Coverage, EveryRoofInZurichHasAnAreaAndAYield) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto study.albedo=0");
    trial.add("buildings", shared_file("data/cityjson/zurich_lod2.city.json"));
    const StudyResult found = study_solar(trial.context());
    EXPECT_EQ(found.region.cell_m, 0.5);
    const std::vector<float>& areas =
        column(found.table(SubjectKind::building).columns, "roof_area_m2").numbers;
    EXPECT_THAT(areas, AllOf(testing::SizeIs(49), Each(testing::Gt(1))));
    EXPECT_THAT(column(found.table(SubjectKind::building).columns, "annual_kwh").numbers,
                Each(testing::Gt(0)));
    const StudyResult coarse = study_sun_hours(trial.set("study.grid=10 study.surfaces=roofs").context());
    EXPECT_THAT(column(coarse.table(SubjectKind::building).columns, "measured_area_m2").numbers,
                testing::Pointwise(testing::FloatNear(0.1), areas));
}

}  // namespace
}  // namespace sunfield::test
