// Windows, rooms and dwellings, whose light is known from the geometry of a street.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "geo/projection.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// Integrates the CIE overcast sky over what a window sees above an endless wall that it faces.
double sky_component_pct(double wall_above_m, double wall_away_m) {
    constexpr int steps = 600;
    constexpr double step = std::numbers::pi / 2 / steps;
    double sum = 0;
    for (int row = 0; row < steps; ++row) {
        for (int column = 0; column < steps; ++column) {
            const double altitude = (row + 0.5) * step;
            const double forward = std::cos(altitude) * std::cos((column + 0.5) * step);
            if (std::sin(altitude) * wall_away_m > forward * wall_above_m) {
                sum += 2 * (1 + 2 * std::sin(altitude)) / 3 * forward * std::cos(altitude) * step * step;
            }
        }
    }
    return 100 * sum / (7 * std::numbers::pi / 9);
}

std::vector<std::string> cells(const ResultTable& table, std::string_view name) {
    std::vector<std::string> all(table.rows.size());
    for (std::size_t row = 0; row < all.size(); ++row) {
        all[row] = table.column(name).at(row);
    }
    return all;
}

/// Adds windows that face south in the wall at y = 0. Each has its x, its height and its further cells.
void add_windows(Trial& trial, const std::string& columns,
                 const std::vector<std::tuple<double, double, std::string>>& windows) {
    std::string text = "lon,lat,z,normal_east,normal_north," + columns + "\n";
    for (const auto& [x, z, more] : windows) {
        const glm::dvec2 degrees = Projection(stockholm).to_degrees({x, 0});
        text += fmt::format("{:.10f},{:.10f},{},0,-1,{}\n", degrees.x, degrees.y, z, more);
    }
    trial.add("points", trial.scratch.write("windows.csv", text));
}

TEST(AssumedWindows, LieInEachBayOfEachFloorAndSeeTheSkyOverTheWallOpposite) {
    Trial trial("study.rule=bre-vsc study.surfaces=facades study.area=-30,-5,30,30");
    trial.draw("buildings", {block(rectangle(-15, 0, 30, 12), 15, "Flats")});
    trial.draw("proposal", {block(rectangle(-900, -30, 1800, 10), 18, "Wall")});
    const StudyResult found = study_impact(trial.context());
    const ResultTable& windows = found.table(SubjectKind::window);
    ASSERT_EQ(windows.rows.size(), 5 * 2 * (10 + 4));
    EXPECT_THAT(cells(windows, "source"), Each("assumed"));
    std::size_t failing = 0;
    for (std::size_t row = 0; row < windows.rows.size(); ++row) {
        EXPECT_NEAR(windows.column("vertical_sky_component_before_pct").numbers[row], sky_component_pct(0, 1),
                    0.3);
        if (found.sensors[windows.sensors[row][0]].normal.y < -0.9F) {
            const double expected =
                sky_component_pct(18 - 1.6 - 3 * std::stoi(windows.column("floor").at(row)), 20);
            EXPECT_NEAR(windows.column("vertical_sky_component_after_pct").numbers[row], expected, 0.4);
            EXPECT_EQ(windows.column("verdict").at(row), expected < 27 ? "newly fails" : "passes");
            failing += expected < 27 ? 1 : 0;
        }
    }
    // The three lowest floors see the wall at over 25 degrees, and come first.
    ASSERT_EQ(failing, 30);
    EXPECT_EQ(windows.column("verdict").at(29), "newly fails");
    EXPECT_EQ(windows.column("verdict").at(30), "passes");
    EXPECT_THAT(cell(found.table(SubjectKind::place), "Flats", "finding"),
                HasSubstr("30 of 140 assumed windows newly fail"));
    ASSERT_EQ(found.elevations.size(), 1);
    EXPECT_EQ(found.elevations[0].title, "Facing south");
    EXPECT_EQ(found.elevations[0].panes.size(), 50);
    EXPECT_EQ(std::ranges::count(found.elevations[0].panes, "", &Elevation::Pane::number), 20);
}

TEST(AssumedWindows, AreNotOnAPartyWallOrInASlot) {
    for (const auto& [gap_m, expected] : {std::pair(0.0, 24), {1.5, 24}, {2.5, 32}}) {
        Trial trial("study.rule=bre-vsc study.surfaces=facades");
        trial.draw("buildings", {block(rectangle(0, 0, 12, 12), 3, "West"),
                                 block(rectangle(12 + gap_m, 0, 12, 12), 3, "East")});
        EXPECT_EQ(study_impact(trial.context()).table(SubjectKind::window).rows.size(), expected) << gap_m;
    }
}

TEST(AssumedWindows, AFlatPassesByItsBestRoomAndABuildingByItsShareOfFlats) {
    // At the equinox the sun's profile angle is 90 - 59.33 degrees all day. So a wall 20 m to the south
    // shades all that is over 11.9 m below its top, which here is the two lowest of five floors.
    for (const auto& [share, verdict] : {std::pair("share = 0.6", "passes"),
                                         {"share = 0.7", "newly fails"},
                                         {"judged_by = 'best'", "newly fails"}}) {
        Trial trial("study.surfaces=facades study.area=-40,-5,40,30 study.step=5");
        trial.set("study.rule_file=" +
                  trial.scratch
                      .write("rule.toml",
                             fmt::format(
                                 "format = 1\napplies_to = 'facades'\nwindow = '10:00-14:00'\nneeds = 3\n{}",
                                 share))
                      .string());
        trial.draw("buildings", {block(rectangle(-18, 0, 36, 12), 15, "Flats")});
        trial.draw("proposal", {block(rectangle(-900, -30, 1800, 10), 18, "Wall")});
        const StudyResult found = study_impact(trial.context());
        const std::vector<std::string> flats = cells(found.table(SubjectKind::dwelling), "verdict");
        EXPECT_EQ(flats.size(), 5 * 3);
        EXPECT_EQ(std::ranges::count(flats, "newly fails"), 2 * 3);
        EXPECT_EQ(std::ranges::count(flats, "passes"), 3 * 3);
        EXPECT_EQ(cell(found.table(SubjectKind::place), "Flats", "verdict"), verdict) << share;
        EXPECT_EQ(cell(found.table(SubjectKind::building), "Flats", "verdict"), verdict) << share;
    }
}

TEST(GivenWindows, ARoomHasTheMeanSkyOfItsWindowsAndADwellingTheVerdictOfItsWorstRoom) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(-15, 0, 30, 12), 20, "Flats")});
    trial.draw("proposal", {block(rectangle(-900, -30, 1800, 10), 18, "Wall")});
    add_windows(trial, "Window,Address,Flat No.,ROOM",
                {{0, 16, "high,1 Mill Lane,A,Hall"},
                 {0, 6, "low,1 Mill Lane,A,Hall"},
                 {5, 16, "bed,1 Mill Lane,B,Bedroom"},
                 {5, 2, "cook,1 Mill Lane,B,Kitchen"}});
    const StudyResult found = study_impact(trial.context());
    const ResultTable& rooms = found.table(SubjectKind::room);
    EXPECT_EQ(cell(found.table(SubjectKind::window), "low", "verdict"), "newly fails");
    EXPECT_NEAR(std::stod(cell(rooms, "1 Mill Lane, A, Hall", "vertical_sky_component_after_pct")),
                (sky_component_pct(2, 20) + sky_component_pct(12, 20)) / 2, 0.4);
    EXPECT_EQ(cell(rooms, "1 Mill Lane, A, Hall", "verdict"), "passes");
    EXPECT_EQ(cell(found.table(SubjectKind::dwelling), "1 Mill Lane, A", "verdict"), "passes");
    EXPECT_EQ(cell(found.table(SubjectKind::dwelling), "1 Mill Lane, B", "verdict"), "newly fails");
    EXPECT_THAT(cell(found.table(SubjectKind::place), "1 Mill Lane", "finding"),
                HasSubstr("1 of 3 rooms newly fails. The worst, cook,"));
}

TEST(GivenWindows, ThoseThatFailComeFirstInTheReportHoweverLateInTheFile) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(-150, 0, 300, 12), 20, "Flats")});
    trial.draw("proposal", {block(rectangle(-900, -30, 1800, 10), 18, "Wall")});
    std::vector<std::tuple<double, double, std::string>> windows;
    windows.reserve(276);
    for (int i = 0; i < 276; ++i) {
        windows.emplace_back(i - 138, i < 262 ? 16 : 2, fmt::format("W{}", i));
    }
    add_windows(trial, "name", windows);
    const std::string report = trial.report_of(study_impact(trial.context()));
    const std::string schedule = report.substr(report.find("Schedule of windows"));
    EXPECT_LT(schedule.find(">W262<"), schedule.find(">W275<"));
    EXPECT_LT(schedule.find(">W275<"), schedule.find(">W0<"));
    EXPECT_THAT(schedule, HasSubstr(">W261<"));
}

TEST(GivenWindows, WhatIsDoubtfulInASurveyIsToldAndNoWindowIsLost) {
    Trial trial("study.rule=bre-vsc");
    trial.draw("buildings", {block(rectangle(-15, 0, 30, 12), 12, "Flats")});
    trial.draw("proposal", {block(rectangle(-900, -30, 1800, 10), 18, "Wall")});
    add_windows(trial, "name,z_absolute,property,floor,flat,room,normal_up",
                {{0, 31.6, "W1,,Mill,0,A,Hall,"},
                 {0, 0, "W1,5,Barn,1,A,Hall,"},
                 {3, 0, "W2,-4,Barn,0,A,Cellar,"},
                 {6, 2, "W3,,Barn,0,A,Study,"},
                 {6, 12.1, "sky,,Barn,0,A,Study,1000"}});
    const StudyResult found = study_impact(trial.context());
    EXPECT_THAT(trial.warnings, mentions("measured in the open air: \"Mill, W1\""));
    EXPECT_THAT(trial.warnings, mentions("lie on several floors, and are judged as one home: \"Barn, A\""));
    const ResultTable& rooms = found.table(SubjectKind::room);
    const auto after = [&](const char* room) {
        return std::stod(cell(rooms, room, "vertical_sky_component_after_pct"));
    };
    EXPECT_NEAR(after("Barn, A, Hall, floor 1"), sky_component_pct(13, 20), 0.4);
    EXPECT_NEAR(after("Barn, A, Study, floor 0"), sky_component_pct(16, 20),
                0.4);  // The skylight does not raise it.
    EXPECT_EQ(cell(found.table(SubjectKind::window), "W2", "measured_note"),
              "Its level is under the ground.");
    EXPECT_EQ(cell(found.table(SubjectKind::window), "W2", "verdict"), "");
}

TEST(GuessedHeights, AVerdictIsFlaggedWhereAnotherPlausibleHeightTurnsIt) {
    // A wall of unknown height stands between the flats and the proposal. At 10 m the proposal shows over it
    // for the low window, and at 20 m it is hidden. The high window passes at either height.
    const auto study = [](const char* height, const char* settings) {
        Trial trial(std::string("study.rule=bre-vsc ") + settings);
        trial.draw("buildings",
                   {block(rectangle(-15, 0, 30, 12), 30, "Flats"),
                    feature(fmt::format(R"("name": "Between"{})", height), {rectangle(-900, -25, 1800, 5)})});
        trial.draw("proposal", {block(rectangle(-900, -50, 1800, 10), 34, "Wall")});
        add_windows(trial, "name", {{0, 2, "low"}, {0, 28, "high"}});
        return study_impact(trial.context());
    };
    const StudyResult guessed = study("", "");
    EXPECT_THAT(cells(guessed.table(SubjectKind::window), "verdict"), ElementsAre("newly fails", "passes"));
    EXPECT_THAT(cells(guessed.table(SubjectKind::window), "height_doubt"),
                ElementsAre("Does not newly fail if guessed heights are doubled.", ""));
    EXPECT_THAT(guessed.guesses, ElementsAre(std::pair("Between", 10)));

    const StudyResult known = study(R"(, "height": 20)", "");
    EXPECT_EQ(cell(known.table(SubjectKind::window), "low", "verdict"), "below, within ratio");
    EXPECT_THAT(known.guesses, testing::IsEmpty());
    EXPECT_THAT(cells(study("", "study.guess_range=1,1").table(SubjectKind::window), "height_doubt"),
                Each(""));
}

TEST(RoofPlanes, AGableHasTwoWithTheirExactAreasTiltsAndAspects) {
    Trial trial("study.grid=1.7");
    trial.draw("buildings",
               {feature(R"("name": "Barn", "height": 9, "roof:shape": "gabled", "roof:height": 3)",
                        {rectangle(0, 0, 20, 8)}),
                block(rectangle(200, 0, 30, 30), 5, "Hall")});
    const StudyResult found = study_solar(trial.context());
    const ResultTable& planes = found.table(SubjectKind::roof);
    ASSERT_EQ(planes.rows.size(), 3);
    EXPECT_EQ(planes.rows[0].name, "Hall, plane 1");
    EXPECT_THAT(cells(planes, "roof_area_m2"),
                ElementsAre("900.0", "100.0", "100.0"));  // Each slope is a 3-4-5 triangle.
    EXPECT_THAT(cells(planes, "tilt_deg"), ElementsAre("0.0", "36.9", "36.9"));
    EXPECT_THAT(cells(planes, "aspect_deg"), testing::UnorderedElementsAre("", "0", "180"));
    EXPECT_THAT(area(planes.outlines[1]), about(80));
    const std::vector<float>& yields = planes.column("annual_kwh").numbers;
    EXPECT_NEAR(yields[1] + yields[2],
                std::stod(cell(found.table(SubjectKind::building), "Barn", "annual_kwh")), 1);
    EXPECT_EQ(planes.column("aspect_deg").at(yields[1] > yields[2] ? 1 : 2), "180");
    EXPECT_EQ(cell(found.table(SubjectKind::building), "Barn", "rank"), "2");
}

TEST(RoofPlanes, TheOutlinesOfTurnedRoofsCoverTheirFootprints) {
    Trial trial("study.grid=2");
    std::vector<std::string> houses;
    for (int i = 0; i < 90; ++i) {
        const glm::dvec2 corner(37.3 * i, 411.7);
        const glm::dvec2 along = direction_at(4.1 * i, 0);
        const glm::dvec2 across(-along.y, along.x);
        houses.push_back(feature(
            fmt::format(R"("height": 9, "roof:shape": "{}")", i % 2 == 0 ? "gabled" : "hipped"),
            {{corner, corner + 11.0 * along, corner + 11.0 * along + 6.0 * across, corner + 6.0 * across}}));
    }
    const StudyResult found = study_solar(trial.draw("buildings", houses).context());
    const ResultTable& planes = found.table(SubjectKind::roof);
    std::vector<double> areas(houses.size());
    for (std::size_t row = 0; row < planes.rows.size(); ++row) {
        EXPECT_EQ(planes.outlines[row].size(), 1);
        areas.at(planes.rows[row].building.value_or(0)) += area(planes.outlines[row]);
    }
    EXPECT_THAT(areas, Each(testing::DoubleNear(66, 0.3)));
}

}  // namespace
}  // namespace sunfield::test
