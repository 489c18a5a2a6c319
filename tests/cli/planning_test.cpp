// A planning job on the command line, and its report as a reader gets it.
#include <fmt/format.h>

#include <regex>

#include "cli/command_line.h"
#include "core/text.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Flats with a garden to their south, and two options beyond that: a low one and a high one.
class PlanningJob : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("old.geojson", collection({block(rectangle(0, 40, 40, 12), 12, "<b>Mill</b> House"),
                                                 feature(R"("name": "Shed")", {rectangle(90, 40)})}));
        scratch.write("garden.geojson", collection({space("Rose Garden", rectangle(5, 22, 30, 14))}));
        scratch.write("low.geojson", collection({block(rectangle(-20, 0, 80, 15), 4, "Low")}));
        scratch.write("high.geojson", collection({block(rectangle(-20, 0, 80, 15), 36, "High")}));
        scratch.write("site.toml", fmt::format(R"(format = 1
            input = [{{path = "{}"}}, {{path = "garden.geojson", role = "spaces"}}]
            option = [{{name = "A", path = "low.geojson"}}, {{name = "B", path = "high.geojson"}}]
            view = [{{name = "From the gate", at = [59.3294, 18.07], lens = 28}}]
            site.origin = [59.33, 18.07]
            study.grid = 2
            report = {{project = "Mill Lane", number = "24-17", revision = "C", author = "An office"}})",
                                               (scratch / "old.geojson").string()));
    }

    int run(const std::string& words) { return shell("sunfield " + words + " --quality fast"); }

    /// Returns the text of some pages of a PDF, with single spaces between its words.
    std::string text_of(const std::string& arguments) {
        EXPECT_EQ(shell("pdftotext -layout " + arguments + " -"), 0) << err;
        return std::regex_replace(out, std::regex("[ \n]+"), " ");
    }
};

TEST_F(PlanningJob, TheReportSaysFirstWhatNewlyFailsAndHasNothingOfTheMachine) {
    ASSERT_EQ(run("render old.geojson --size 64x32 -o logo.png"), 0) << err;
    ASSERT_EQ(run("study impact site.toml --rule bre-open-space,bre-vsc --set report.logo=logo.png -o a.pdf "
                  "-o a.html -o a.csv -o a.dxf"),
              0)
        << err;
    EXPECT_THAT(text_of("-l 1 a.pdf"),
                AllOf(HasSubstr("Mill Lane"), HasSubstr("No. 24-17 · Revision C · An office"),
                      HasSubstr("A 4.0 1,200 1 building 0 of 1 0 of 2"),
                      HasSubstr("B 36.0 14,400 1 building 1 of 1 1 of 2"),
                      HasSubstr("50% of each open space needs 2 hours of sun on 21 March"),
                      HasSubstr("B Rose Garden [1]"), HasSubstr("B <b>Mill</b> House [2]"),
                      HasSubstr("vertical sky component of 27%")));
    const std::string html =
        std::regex_replace(read_file(scratch / "a.html"), std::regex(R"( style="[^"]*")"), "");
    const std::string pdf = text_of("a.pdf");
    for (const std::string& text : {pdf, html.substr(html.find("<header>"))}) {
        EXPECT_THAT(text, AllOf(HasSubstr("Key plan"), HasSubstr("From the gate"),
                                HasSubstr("Schedule of windows"), HasSubstr("Shed: 10 m"),
                                Not(HasSubstr((scratch / "").string())), Not(HasSubstr(" --"))));
    }
    EXPECT_THAT(html, Not(HasSubstr("<b>")));
    EXPECT_THAT(pdf, AllOf(HasSubstr("Existing: Ground with 2 h of sun"), HasSubstr("B: Hours of sun"),
                           HasSubstr("Facing south, 1:400")));
    std::vector<std::string> failing;
    for (const Record& row : records_of(scratch / "a.csv")) {
        if (row.at("verdict") == "newly fails") {
            failing.push_back(join({row.at("option"), row.at("rule"), row.at("label")}));
        }
    }
    EXPECT_THAT(failing,
                testing::ElementsAre("B, bre-open-space, Rose Garden", "B, bre-vsc, <b>Mill</b> House"));
    EXPECT_THAT(read_file(scratch / "a.dxf"),
                HasSubstr("B_bre-open-space_Ground_with_2_h_of_sun_2026-03-21_after_newly_under_2_h"));
}

TEST_F(PlanningJob, EveryOneOfSevenDaysIsOnThePage) {
    scratch.write("points.csv", "name,lon,lat,z,owner\nBench,18.0703,59.33025,1,Trust\n");
    ASSERT_EQ(run("study impact site.toml --only B --points points.csv --dates "
                  "01-21,02-21,03-21,04-21,05-21,06-21,07-21 -o a.pdf -o a.csv"),
              0)
        << err;
    const std::string text = text_of("-x 0 -y 0 -W 560 -H 842 a.pdf");
    for (int month = 1; month <= 7; ++month) {
        const std::string suffix = fmt::format("_2026_{:02}_21", month);
        const Record row = records_of(scratch / "a.csv").at(0);
        EXPECT_EQ(row.at("owner"), "Trust");
        EXPECT_THAT(text,
                    HasSubstr(join({"Bench", row.at("sun_hours_before" + suffix),
                                    row.at("sun_hours_after" + suffix), row.at("sun_hours_loss" + suffix)},
                                   " ")));
    }
}

TEST_F(PlanningJob, SurveyedWindowsDoNotReplaceTheGardensInAListOfRules) {
    scratch.write("windows.csv",
                  "name,lon,lat,z,normal_north,property\nW1,18.0703,59.330358,2,-1,Mill\nW1,18.0704,59."
                  "330358,2,-1,Barn\n");
    const auto places = [&](const std::string& rules) {
        EXPECT_EQ(
            run("study impact site.toml --only B --points windows.csv --table verdicts -o a.csv --rule " +
                rules),
            0)
            << err;
        std::vector<std::string> names;
        std::ranges::transform(records_of(scratch / "a.csv"), std::back_inserter(names),
                               [](const Record& row) { return row.at("label"); });
        return names;
    };
    EXPECT_THAT(places("bre-open-space,bre-vsc"),
                testing::UnorderedElementsAre("Rose Garden", "Mill", "Barn"));
    EXPECT_THAT(places("bre-open-space"), testing::UnorderedElementsAre("Mill, W1", "Barn, W1"));
}

TEST_F(PlanningJob, WhatIsWrongIsRefusedBeforeAnyTracing) {
    scratch.write("show.toml", "format = 1\nstudy.show = 'moon'");
    for (const auto& [words, message] :
         {std::pair("study impact site.toml --rule bre-vsc --show verdikt -o a.png", "verdicts.verdict"),
          {"study solar site.toml show.toml -o a.csv -o a.pdf", "total_kwh_m2"},
          {"study solar site.toml --show roofs.kwh_a_year -o a.png", "roofs.annual_kwh"},
          {"study impact site.toml --rule bre-vsc,bre-apsh -o a.pdf", "needs weather"},
          {"study impact site.toml --rule bre-vsc,bre-vcs -o a.pdf", "bre-vcs"},
          {"study impact site.toml --set report.logo=old.geojson -o a.pdf", "PNG or JPEG"},

          {"render site.toml -o a.mp4", "--only"},
          {"render site.toml --only C -o a.png", "no option \"C\""},
          {"render site.toml --camera gate -o a.png", "From the gate"},
          {"render site.toml --option high.geojson -o a.png", "NAME=FILE"}}) {
        EXPECT_EQ(run(std::string(words) + " --progress json"), 2) << words;
        EXPECT_THAT(std::regex_replace(err, std::regex(R"(\\)"), ""),
                    AllOf(HasSubstr(message), Not(HasSubstr("Tracing"))))
            << words;
    }
}

TEST_F(PlanningJob, TheVerdictOnATinySpaceInALargeAreaCanColourAPicture) {
    scratch.write("garden.geojson", collection({space("Patio", rectangle(10.2, 30.2, 2.5, 2.5))}));
    EXPECT_EQ(run("study impact site.toml --only B --rule bre-open-space --area -300,-300,300,300 --step 30 "
                  "--show spaces.verdict --size 64x64 -o a.png"),
              0)
        << err;
}

TEST_F(PlanningJob, NoRuleOfAListIsLeftOutInSilence) {
    ASSERT_EQ(run("study impact site.toml --rule ceqr,bre-open-space,bre-vsc --tz Europe/Stockholm --step 10 "
                  "--show verdict --size 120x120 -o a.png -o a.csv -o a.pdf"),
              0)
        << err;
    EXPECT_THAT(err, HasSubstr("has no rows for ceqr"));
    EXPECT_EQ(Raster(scratch / "a.png").size, glm::ivec2(2 * 120 + 2));
    EXPECT_THAT(text_of("-l 1 a.pdf"),
                AllOf(HasSubstr("B: Open spaces in new shadow"), HasSubstr("Rose Garden 2026-03-21")));
}

TEST_F(PlanningJob, ADemolitionAloneIsAnOptionWhoseGainsAreTold) {
    scratch.write("clear.toml", "format = 1\n[[building]]\nid = 'Shed'\nremove = true");
    ASSERT_EQ(run("study impact site.toml --option C=clear.toml --only C --set style.id_field=name --step 10 "
                  "-o a.csv"),
              0)
        << err;
    EXPECT_THAT(err, HasSubstr("1 building demolished"));
    EXPECT_THAT(out, AllOf(HasSubstr(" 0 lose light"), HasSubstr("sensors gain light")));
}

TEST_F(PlanningJob, APictureHasAPanelForEachOptionFromOneCamera) {
    const std::string render = "render site.toml --camera 'from the gate' --size 240x120 ";
    ASSERT_EQ(run(render + "-o all.png"), 0) << err;
    ASSERT_EQ(run(render + "--only B --title B -o b.png"), 0) << err;
    ASSERT_EQ(run(render + "--only B --title B --set proposal.marked=false -o plain.png"), 0) << err;
    const Raster all(scratch / "all.png");
    const Raster alone(scratch / "b.png");
    const Raster plain(scratch / "plain.png");
    ASSERT_EQ(all.size, glm::ivec2(3 * 240 + 2 * 2, 120));
    std::array<int, 3> differing{};
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 240; ++x) {
            differing[0] += all.at(x + 2 * 242, y) != alone.at(x, y) ? 1 : 0;
            differing[1] += all.at(x, y) != alone.at(x, y) ? 1 : 0;
            differing[2] += plain.at(x, y) != alone.at(x, y) ? 1 : 0;
        }
    }
    EXPECT_THAT(differing, testing::ElementsAre(0, testing::Gt(2000), testing::Gt(2000)));
}

TEST_F(PlanningJob, ASheetAtALargeScaleRunsOverPagesAndLosesNoShadow) {
    const std::string sheets =
        "study shadows site.toml --only B --dates 03-21 --hours 12 --grid 0.5 --paper A4 ";
    ASSERT_EQ(run(sheets + "-o small.csv"), 0) << err;
    const std::string whole = out;
    ASSERT_EQ(run(sheets + "--scale 200 --set sheet.existing=true -o large.pdf"), 0) << err;
    EXPECT_EQ(out, whole);
    EXPECT_THAT(text_of("large.pdf"),
                AllOf(HasSubstr("Sheet 2 of"), HasSubstr("column 2 of"), HasSubstr("Existing, 21 March"),
                      HasSubstr("Rose Garden"), HasSubstr("36 m")));
}

}  // namespace
}  // namespace sunfield::test
