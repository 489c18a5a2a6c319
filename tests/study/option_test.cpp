// Design options: what they add to the site, and what they share.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/random.h"
#include "document/design_options.h"
#include "geo/projection.h"
#include "pipeline/pipeline.h"
#include "study/shared_work.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A town of 25 blocks, and three options: one on free ground, and two that each replace another block.
class Options : public testing::Test {
protected:
    void SetUp() override {
        Random random(4);
        std::vector<std::string> blocks;
        for (int row = 0; row < 5; ++row) {
            for (int column = 0; column < 5; ++column) {
                blocks.push_back(block(rectangle(30.0 * column, 30.0 * row, 18, 14), random.between(6, 30),
                                       fmt::format("Block {}", blocks.size())));
            }
        }
        trial.draw("buildings", blocks);
        spec = trial.spec();
        add("Free", {block(rectangle(60, -30, 30, 12), 45, "Slab")});
        add("Lower", {block(rectangle(59, 29, 20, 16), 4, "Shed")});
        add("Higher", {block(rectangle(29, 29, 20, 16), 60, "Tower")});
    }

    void add(const std::string& name, const std::vector<std::string>& features) {
        spec.add_option(name, trial.scratch.write(name + ".geojson", collection(features)).string());
    }

    Trial trial{"study.grid=3 study.step=10 study.area=-20,-40,160,160 study.surfaces=ground,roofs,facades"};
    ProjectSpec spec;
    Observer silence;
};

void expect_same_columns(const StudyResult& one, const StudyResult& other) {
    ASSERT_EQ(one.sensors.size(), other.sensors.size());
    ASSERT_EQ(one.columns.size(), other.columns.size());
    for (std::size_t i = 0; i < one.columns.size(); ++i) {
        for (std::size_t sensor = 0; sensor < one.sensors.size(); ++sensor) {
            ASSERT_EQ(one.columns[i].at(sensor), other.columns[i].at(sensor))
                << one.columns[i].name << " " << sensor;
        }
    }
}

TEST_F(Options, EachHasTheFiguresOfARunOfItsOwnUnderEachRule) {
    spec.set({"study.rule", "bre-open-space,bre-vsc"});
    const auto runs = Pipeline().study("impact", spec, silence);
    ASSERT_EQ(runs->size(), 6);
    for (const StudyRun& run : *runs) {
        SCOPED_TRACE(run.label());
        ProjectSpec alone = trial.spec();
        alone.add(Input{trial.scratch / (run.option + ".geojson"), "proposal"});
        alone.set({"study.rule", run.rule});
        expect_same_columns(*run.result, *Pipeline().study("impact", alone, silence)->front().result);
    }
}

TEST_F(Options, AStudyThatDoesNotCompareHasARunForTheExistingSiteToo) {
    const auto runs = Pipeline().study("sun-hours", spec, silence);
    ASSERT_EQ(runs->size(), 4);
    EXPECT_EQ(runs->front().option, existing_name);
    for (const StudyRun& run : *runs) {
        SCOPED_TRACE(run.label());
        ProjectSpec alone = spec;
        alone.set({"proposal.option", run.option});
        expect_same_columns(*run.result, *Pipeline().study("sun-hours", alone, silence)->front().result);
    }
}

TEST_F(Options, TheExistingSiteIsTracedOnce) {
    const LoadedScene free = load_scene(spec.variant("Free"), silence);
    const LoadedScene higher = load_scene(spec.variant("Higher"), silence);
    const Settings settings = resolve(spec.chosen());
    SharedWork shared;
    shared.sites = {&free, &higher};
    const std::size_t sensors = study_impact({free, settings, silence, {}, &shared}).sensors.size();
    const std::size_t traced = shared.existing_shade.traced();
    EXPECT_GE(traced, sensors);
    EXPECT_EQ(shared.existing_shade.recalled(), 0);
    static_cast<void>(study_impact({higher, settings, silence, {}, &shared}));
    // Only the ground that the first option stands on is new, with the sensors that share its beams.
    EXPECT_LT(shared.existing_shade.traced() - traced, traced / 15);
    EXPECT_GT(shared.existing_shade.recalled(), traced * 9 / 10);
}

TEST_F(Options, RaisingABuildingTakesTheSunThatANewOneOfThatHeightWould) {
    ProjectSpec both = trial.spec();
    both.set({"style.id_field", "name"});
    both.add_option(
        "Raised",
        trial.scratch.write("raised.toml", "format = 1\n[[building]]\nid = 'Block 6'\nheight = 60").string());
    both.add_option(
        "Rebuilt",
        trial.scratch.write("rebuilt.geojson", collection({block(rectangle(30, 30, 18, 14), 60)})).string());
    const auto runs = Pipeline().study("impact", both, silence);
    expect_same_columns(*runs->at(0).result, *runs->at(1).result);
    EXPECT_GT(std::ranges::max(column(runs->at(0).result->columns, "sun_hours_loss").numbers), 1);
}

TEST_F(Options, ASiteFileKeepsThemAndItsViews) {
    Project project;
    project.add(trial.scratch
                    .write("site.toml", R"(format = 1
        [[input]]
        path = "1.geojson"
        [[option]]
        name = "Tall"
        path = "Higher.geojson"
        [[option.building]]
        id = "Block 0"
        remove = true
        [[view]]
        name = "Gate"
        at = [59.3295, 18.07]
        lens = 35)")
                    .string());
    project.add_option("Low", (trial.scratch / "Lower.geojson").string());
    project.write_site_file(trial.scratch / "again.toml");
    const SiteFile read = read_site_file(trial.scratch / "again.toml");
    ASSERT_EQ(read.options.size(), 2);
    EXPECT_EQ(read.options[0].name, "Tall");
    EXPECT_EQ(read.options[0].inputs.at(0).path.filename(), "Higher.geojson");
    EXPECT_TRUE(read.options[0].edits.at(0).remove);
    EXPECT_EQ(read.options[1].inputs.at(0).path.filename(), "Lower.geojson");
    EXPECT_EQ(read.edits.size(), 0);
    EXPECT_EQ(resolve(read.views.at(0).settings).camera.lens_mm, 35);
}

TEST_F(Options, MistakesAreRefusedByName) {
    for (const auto& [text, message] :
         {std::pair("[[option]]\npath = 'Free.geojson'", "needs a name"),
          {"[[option]]\nname = 'existing'\npath = 'Free.geojson'", "cannot be \"Existing\""},
          {"[[option]]\nname = 'A'", "has no input"},
          {"[[option]]\nname = 'A'\nheight = 3", "no key \"height\""},
          {"[[option]]\nname = 'A'\npath = 'Free.geojson'\n[[option]]\nname = 'a'\npath = 'Free.geojson'",
           "two options"},
          {"[[view]]\nlens = 20", "needs a name"},
          {"[[view]]\nname = 'A'\nlense = 20", "camera.lens"}}) {
        const std::filesystem::path file =
            trial.scratch.write("bad.toml", std::string("format = 1\n") + text);
        EXPECT_THAT(refusal([&] { static_cast<void>(read_site_file(file)); }), HasSubstr(message));
    }
    EXPECT_THAT(refusal([&] { static_cast<void>(spec.variant("Fre")); }),
                HasSubstr("\"Free\", \"Lower\", \"Higher\""));
}

TEST(Proposal, HasTheFloorAreaOfItsStoreysAndItsCourtyardIsJudged) {
    Trial trial("study.rule=bre-open-space study.grid=1 study.step=10");
    trial.draw("buildings", {block(rectangle(0, 80), 9)});
    Ring yard = rectangle(10, 10, 10, 10);
    std::ranges::reverse(yard);
    trial.draw("proposal", {feature(R"("height": 12)", {rectangle(0, 0, 30, 30), yard}),
                            block(rectangle(0, 20, 30, 10), 30, "Tower")});
    const StudyContext context = trial.context();
    EXPECT_EQ(context.loaded.summary.buildings.proposal_height_m, 30);
    EXPECT_THAT(context.loaded.summary.buildings.proposal_floor_area_m2, about(4 * 800 + 6 * 300));
    // The noon sun is 31 degrees high, so a wall of 12 m shades the whole of a yard 10 m deep.
    const StudyResult found = study_impact(context);
    EXPECT_EQ(cell(found.table(SubjectKind::place), "Proposed courtyard 1", "verdict"), "fails");
    EXPECT_EQ(cell(found.table(SubjectKind::place), "Proposed courtyard 1", "after"), "0.00");
    EXPECT_EQ(cell(found.table(SubjectKind::space), "Proposed courtyard 1", "sun_hours_before"), "");
}

TEST(Proposal, TwoInputsThatOverlapDrawAWarningUnlessOneStandsOnTheOther) {
    for (const auto& [base_m, is_warned] : {std::pair(0, true), {12, false}}) {
        Trial trial;
        trial.draw("proposal", {block(rectangle(0, 0, 30, 30), 12)});
        trial.draw("proposal",
                   {feature(fmt::format(R"("height": 40, "min_height": {})", base_m), {rectangle(25, 0)})});
        EXPECT_EQ(testing::Value(trial.context().loaded.summary.warnings, mentions("overlap by 50 m²")),
                  is_warned);
    }
}

TEST(PlacedCamera, StandsAtEyeHeightFacesTheProposalAndHasTheAngleOfItsLens) {
    const glm::dvec2 degrees = Projection(stockholm).to_degrees({105, -95});
    Trial trial(
        fmt::format("terrain.generate=hills picture.size=1500x1000 camera.lens=24 camera.eye_height=1.5 "
                    "camera.at={:.9f},{:.9f}",
                    degrees.y, degrees.x));
    trial.draw("buildings", {block(rectangle(300, 300), 9)}).draw("proposal", {block(rectangle(0, 0), 30)});
    Observer silence;
    const ShownSite shown = Pipeline().show(trial.spec(), silence);
    const CameraSettings camera = resolve(shown.settings).camera;
    const glm::dvec3 eye = camera.position.value_or(glm::dvec3(0));
    EXPECT_LT(glm::distance(eye, glm::dvec3(105, -95, shown.loaded->site.terrain.z({105, -95}) + 1.5)), 0.01);
    EXPECT_NEAR(glm::mod(camera.bearing_deg.value_or(0), 360.0), 315, 0.1);
    EXPECT_NEAR(camera.fov_deg.value_or(0), 53.13, 0.01);  // The frame is 24 mm high, so this is 2 atan(1/2).
    trial.set("camera.at=18.07,59.33");
    EXPECT_THAT(refusal([&] { static_cast<void>(Pipeline().show(trial.spec(), silence)); }),
                HasSubstr("Latitude comes first"));
}

TEST(BuildingNames, AnAddressPointNamesTheBuildingThatItLiesIn) {
    const Scratch scratch;
    const auto node = [](int id, glm::dvec2 place, const std::string& tags = "") {
        const glm::dvec2 degrees = Projection(stockholm).to_degrees(place);
        return fmt::format(R"(<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>)", id, degrees.y, degrees.x,
                           tags);
    };
    const auto address = [](int number) {
        return fmt::format(R"(<tag k="addr:street" v="Mill Lane"/><tag k="addr:housenumber" v="{}"/>)",
                           number);
    };
    Trial trial("study.surfaces=roofs study.step=60");
    trial.add(
        "buildings",
        scratch.write(
            "map.osm",
            R"(<osm version="0.6">)" + node(1, {0, 0}) + node(2, {20, 0}) + node(3, {20, 20}) +
                node(4, {0, 20}) + node(5, {5, 5}, address(7)) + node(6, {40, 5}, address(2)) +
                R"(<way id="9"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/><tag k="building" v="yes"/></way></osm>)"));
    EXPECT_EQ(study_sun_hours(trial.context()).table(SubjectKind::building).rows.at(0).name, "Mill Lane 7");
}

}  // namespace
}  // namespace sunfield::test
