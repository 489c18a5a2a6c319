#include "pipeline/pipeline.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "document/site_file.h"
#include "export/page/make_bundle.h"
#include "import/samples.h"
#include "load/load_scene.h"
#include "scene/bundle_bytes.h"
#include "site/building_edits.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

class Stages : public testing::Test {
protected:
    Stages() { trial.draw("buildings", {block(rectangle(0, 0), 9), block(rectangle(20, 0), 20)}); }

    /// Changes settings, and returns which of the site, the study and its colours had to be made again.
    std::string redone_after(std::string_view settings) {
        const ShownSite before = pipeline.show_study("sun-hours", trial.spec(), silence);
        const auto result = pipeline.study("sun-hours", trial.spec(), silence);
        const ShownSite after = pipeline.show_study("sun-hours", trial.set(settings).spec(), silence);
        return std::string(after.loaded != before.loaded ? "import " : "") +
               (pipeline.study("sun-hours", trial.spec(), silence) != result ? "study " : "") +
               (after.presentation != before.presentation ? "style" : "");
    }

    Trial trial{"study.grid=5"};
    Pipeline pipeline;
    Observer silence;
};

TEST_F(Stages, OnlyWhatAChangeMakesStaleIsRedone) {
    EXPECT_EQ(redone_after("camera.bearing=30 look=night study.table=buildings study.grid=5"), "");
    EXPECT_EQ(redone_after("style.ramp=blues"), "style");
    EXPECT_EQ(redone_after("style.color_by=height"), "style");
    EXPECT_EQ(redone_after("study.grid=4"), "study style");
    EXPECT_EQ(redone_after("sun.time=2026-06-21T12:00"), "study style");
    EXPECT_EQ(redone_after("sun.refraction=true"), "study style");
    EXPECT_EQ(redone_after("style.hide=height>10"), "import study style");
}

std::string bytes_of(const ShownSite& shown, const ProjectSpec& spec) {
    const ShownSite bare{shown.loaded, std::make_shared<Presentation>(), {}};
    return pack_bundle(
        make_bundle(bare, spec, std::vector(shown.loaded->site.attributes.names().size(), true)));
}

TEST_F(Stages, ShowingAStudyOrAStyleLeavesTheSiteAsItWas) {
    trial.draw("proposal", {block(rectangle(0, -20), 30, "Tower")});
    const std::string before = bytes_of(pipeline.show(trial.spec(), silence), trial.spec());
    const ShownSite studied =
        pipeline.show_study("impact", trial.set("style.color_by=height").spec(), silence);
    EXPECT_TRUE(studied.presentation->overlay.exists());
    EXPECT_FALSE(studied.presentation->labels.empty());
    EXPECT_EQ(bytes_of(studied, trial.spec()), before);
    const ShownSite plain = pipeline.show(trial.set("style.color_by= proposal.marked=false").spec(), silence);
    EXPECT_EQ(plain.loaded, studied.loaded);
    EXPECT_TRUE(plain.presentation->appearances.empty() && plain.presentation->labels.empty() &&
                !plain.presentation->overlay.exists());
}

/// Returns a value of the setting that is not its present one, or nothing for a type that has no obvious one.
std::optional<std::string> another_value(const Setting& setting, const Settings& settings) {
    const std::string now = setting.text(settings);
    switch (setting.type) {
        case ValueType::flag:
            return now == "true" ? "false" : "true";
        case ValueType::choice:
            return setting.choices.at(now == setting.choices.back() ? 0 : setting.choices.size() - 1);
        case ValueType::color:
            return "#123456";
        case ValueType::whole:
        case ValueType::number:
            return fmt::format(
                "{:f}", parse_number(now) == setting.range.max ? setting.range.min : setting.range.max);
        default:
            return std::nullopt;
    }
}

/// Returns the example town's impact study, with every setting changed that the table says `stage` ignores.
ProjectSpec town_without(std::optional<Stage> stage) {
    ProjectSpec spec;
    spec.add(project_file("examples/town.toml").string());
    spec.add(Input{project_file("examples/tower.geojson"), "proposal"});
    for (const Assignment& setting : Assignments{{"study.grid", "10"},
                                                 {"study.step", "60"},
                                                 {"study.materials", "true"},
                                                 {"study.area", "-150,-150,150,150"}}) {
        spec.set(setting);
    }
    const Settings settings = resolve(spec.chosen());
    for (const Setting& setting : setting_table()) {
        // A look and a quality stand for other settings, which are compared one by one.
        const bool is_bundle = setting.name == "look" || setting.name == "quality";
        if (const auto value = another_value(setting, settings);
            value && stage && !setting.affects(*stage) && !is_bundle) {
            spec.set({setting.name, *value});
        }
    }
    return spec;
}

TEST(StageTable, NamesEverySettingThatLoadingOrAStudyReads) {
    Observer silence;
    const ProjectSpec usual = town_without(std::nullopt);
    const auto site_bytes = [&](const ProjectSpec& spec) {
        return bytes_of({std::make_shared<LoadedScene>(load_scene(spec, silence)), {}, {}}, usual);
    };
    EXPECT_TRUE(site_bytes(town_without(Stage::import)) == site_bytes(usual));
    Pipeline first;
    Pipeline second;
    const auto cells = [&](Pipeline& pipeline, const char* kind, const ProjectSpec& spec) {
        const auto result = pipeline.study(kind, spec, silence)->front().result;
        std::string all = join(result->report.headlines);
        for (const ResultColumn& column : result->columns) {
            for (std::size_t i = 0; i < result->sensors.size(); ++i) {
                all += column.at(i);
            }
        }
        return all;
    };
    for (const char* kind : {"sun-hours", "impact", "solar", "shadows"}) {
        EXPECT_TRUE(cells(first, kind, usual) == cells(second, kind, town_without(Stage::study))) << kind;
    }
}

TEST(SiteChange, ABuildingThatIsAddedStandsOnTheGroundAndClearsTheTrees) {
    ProjectSpec spec;
    spec.add(project_file("examples/town.toml").string());
    Observer silence;
    const LoadedScene before = load_scene(spec, silence);
    const glm::dvec2 tree = before.site.trees.back().place;
    const Ring plan = ring_around(Box2{tree, tree}.grown(15));
    std::size_t added = 0;
    const LoadedScene after = load_scene(spec, silence, [&](Site& site, Summary& summary) {
        added = add_building({{plan}}, 40, std::array{Attribute{"year_built", "2040"}}, site, summary);
    });
    EXPECT_EQ(after.summary.buildings.count, before.summary.buildings.count + 1);
    EXPECT_NEAR(after.summary.buildings.footprint_area_m2 - before.summary.buildings.footprint_area_m2, 900,
                0.1);
    EXPECT_EQ(after.site.attributes.find(after.site.buildings.at(added).row, "year_built"), "2040");
    const double lowest_corner_m = before.site.terrain.z(
        std::ranges::min(plan, {}, [&](glm::dvec2 corner) { return before.site.terrain.z(corner); }));
    const GroundContact contact = after.site.buildings.at(added).contacts.at(0);
    EXPECT_NEAR(contact.ground_m - contact.drop_m, lowest_corner_m, 1);
    const auto trees_inside = [&](const Site& site) {
        return std::ranges::count_if(site.trees,
                                     [&](const Tree& one) { return contains({{plan}}, one.place); });
    };
    EXPECT_GT(trees_inside(before.site), 0);
    EXPECT_EQ(trees_inside(after.site), 0);

    const LoadedScene without =
        load_scene(spec, silence, [](Site& site, Summary& summary) { remove_building(0, site, summary); });
    EXPECT_NEAR(before.summary.buildings.footprint_area_m2 - without.summary.buildings.footprint_area_m2,
                area(before.site.buildings[0].footprint), 0.1);
}

}  // namespace
}  // namespace sunfield::test
