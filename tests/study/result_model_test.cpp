#include <gmock/gmock.h>

#include <deque>

#include "core/cells.h"
#include "export/results/result_raster.h"
#include "export/results/result_style.h"
#include "export/results/result_tables.h"
#include "study/run_study.h"
#include "study/sensors/one_direction.h"
#include "study/setup.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A study that no writer has heard of. It has a vector and a class at each sensor, and tables of windows and
/// roofs.
StudyResult study_breeze(const StudyContext& context) {
    StudyResult result;
    measure_sensors(context, usual_plan(context), result);
    ResultColumn breeze{.name = "breeze",
                        .label = "Breeze",
                        .unit = {"m/s", "m/s"},
                        .decimals = 1,
                        .position = {"2026-07-01T12:00"}};
    ResultColumn sides{.name = "side",
                       .label = "Side",
                       .classes = {{"west", {0xff0000}}, {"far away", {0x00ff00}}, {"east", {0x0000ff}}}};
    for (const Sensor& sensor : result.sensors) {
        breeze.vectors.emplace_back(3, -4, 0);
        sides.numbers.push_back(sensor.place.x < 0 ? 0 : 2);
    }
    result.columns = {breeze, sides};
    const ResultColumn draughts{"draught", "Draught", {"m/s", "m/s"}, 1, {1.5F}};
    result.tables = {{.kind = SubjectKind::window,
                      .rows = {{7, "Kitchen <1>", 0, {"2026-06-01", "after"}}},
                      .columns = {draughts},
                      .points = {{5, 0}}},
                     {.kind = SubjectKind::roof,
                      .rows = {{0, "South slope", 0}},
                      .columns = {draughts},
                      .outlines = {{{rectangle(0, 0, 10, 5)}}}}};
    return result;
}

class ResultModel : public testing::Test {
protected:
    ResultModel() { trial.draw("buildings", {block(rectangle(0, 0), 9, "Mill")}); }

    static StudyResult run(StudyResult (*study)(const StudyContext&), const StudyContext& context) {
        return run_study({.name = "trial", .summary = "", .example = "", .run = study}, context).value();
    }

    Trial trial{"study.grid=5 study.area=-20,-20,20,20"};
};

TEST_F(ResultModel, TablesOfAnyKindOfSubjectAndColumnAreWritten) {
    const StudyContext context = trial.context();
    const StudyResult result = run(study_breeze, context);
    EXPECT_THAT(result.times(), ElementsAre("2026-06-01", "2026-07-01T12:00"));
    EXPECT_THAT(result.scenarios(), ElementsAre("after"));
    const std::vector<FileTable> tables = tables_of(trial.only_run(result), TableChoice::automatic);
    ASSERT_EQ(tables.size(), 3);
    write_csv(trial.scratch / "a.csv", tables[0]);
    const Record sensor = records_of(trial.scratch / "a.csv").at(0);
    EXPECT_THAT((std::array{sensor.at("breeze"), sensor.at("breeze_east"), sensor.at("breeze_north"),
                            sensor.at("side")}),
                ElementsAre("5.0", "3.0", "-4.0", "west"));
    write_csv(trial.scratch / "a.csv", tables[1]);
    const Record window = records_of(trial.scratch / "a.csv").at(0);
    EXPECT_THAT((std::array{window.at("building_index"), window.at("label"), window.at("draught")}),
                ElementsAre("0", "Kitchen <1>", "1.5"));
    write_csv(trial.scratch / "a.csv", tables[2]);
    EXPECT_EQ(records_of(trial.scratch / "a.csv").at(0).at("name"), "Mill");

    write_layers(trial.scratch / "roofs.geojson", std::span(tables).last(1), context.loaded.site);
    EXPECT_THAT(summary_of(trial.scratch / "roofs.geojson").buildings.footprint_area_m2, about(50));
    EXPECT_THAT(trial.report_of(result),
                testing::AllOf(HasSubstr("<h3>Windows</h3>"), HasSubstr("Kitchen &lt;1&gt;"),
                               HasSubstr("Draught (m/s)"), HasSubstr("South slope")));
    write_result_raster(trial.scratch / "a.tif", trial.only_run(result));
    EXPECT_THAT(Raster(trial.scratch / "a.tif").values,
                testing::AllOf(testing::SizeIs(5 * 8 * 8), testing::Contains(5).Times(64),
                               testing::Contains(-4).Times(64), testing::Contains(2).Times(32)));
}

TEST_F(ResultModel, AVectorIsShownByItsLengthAndAClassByItsColour) {
    const StudyResult result = run(study_breeze, trial.context());
    const auto shown = [&](const char* settings) {
        const StudyContext context = trial.set(settings).context();
        return present_result(result, context.loaded, {}, context.settings);
    };
    const Presentation lengths = shown("");
    EXPECT_EQ(lengths.legend.title, "Breeze (m/s)");
    EXPECT_EQ(lengths.overlay.value_at({-12, -12, 0}, {0, 0, 1}), 5);
    const Presentation classes = shown("study.show=side");
    EXPECT_THAT(classes.legend.swatches, ElementsAre(testing::Field(&Legend::Entry::text, "west"),
                                                     testing::Field(&Legend::Entry::color, Srgb{0x0000ff})));
    EXPECT_EQ(classes.overlay.value_at({17, -12, 0}, {0, 0, 1}), 2);
}

TEST_F(ResultModel, ALegendSaysSoWhenValuesLieAboveItsEnd) {
    const StudyContext context = trial.context();
    StudyResult result = run(study_breeze, context);
    result.columns = {{"hours", "Sun", units::hours, 1, std::vector<float>(result.sensors.size(), 12.1F)}};
    std::fill_n(result.columns[0].numbers.begin(), 10, 0);
    EXPECT_EQ(present_result(result, context.loaded, {}, context.settings).legend.ramp.back().text, "≥12");
}

TEST_F(ResultModel, AColumnOfTheWrongLengthIsReportedBeforeAnyWriterSeesIt) {
    const auto faulty = [](const StudyContext& context) {
        StudyResult result = study_breeze(context);
        result.columns[1].numbers.pop_back();
        return result;
    };
    EXPECT_THAT([&] { run(faulty, trial.context()); },
                testing::ThrowsMessage<Error>(HasSubstr("column side has")));
}

TEST_F(ResultModel, AColumnCannotTakeTheNameOfOneThatTheWritersAdd) {
    const auto faulty = [](const StudyContext& context) {
        StudyResult result = study_breeze(context);
        result.columns[0].name = "normal";
        return result;
    };
    EXPECT_THAT([&] { run(faulty, trial.context()); },
                testing::ThrowsMessage<Error>(HasSubstr("normal_east")));
}

TEST_F(ResultModel, OneDirectionIsBlockedJustWhereTheShadowOfThatDirectionLies) {
    const StudyContext context = trial.set("study.grid=1").context();
    StudyResult result;
    std::vector<float> light;
    measure_sensors(context, usual_plan(context), result, [&](const SensorTracer& tracer) {
        light = trace_direction(context, tracer, {0, -1, 1});
    });
    // The mill is 10 m wide and 9 m high, and the light comes from 45 degrees up.
    EXPECT_EQ(std::ranges::count(light, 0), 10 * 9);
    EXPECT_EQ(std::ranges::count(light, 1), 40 * 40 - 10 * 9);
}

/// Gives each sensor its x as a value, and its y and z as a list. It knows nothing of shards.
StudyResult study_places(const StudyContext& context) {
    StudyResult result;
    Measurements<float, float> found;
    measure_sensors(context, usual_plan(context), result, [&](const SensorTracer& tracer) {
        const auto measure_block = [&](SensorTracer::Block block,
                                       ByScenario<BlockMeasurements<float, float>>& own) {
            for (std::size_t lane = 0; lane < block.size(); ++lane) {
                const glm::vec3 place = tracer.sensors()[block[lane]].place;
                own.of(Scenario::after).values.at(lane) = place.x;
                own.of(Scenario::after).add(lane, place.y);
                own.of(Scenario::after).add(lane, place.z);
            }
        };
        found = std::move(tracer
                              .measure<float, float>({.name = "Placing", .keeps_lists = true},
                                                     [&](const LocalFrame&) { return measure_block; })
                              .of(Scenario::after));
    });
    result.columns = {{"place"}};
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        result.columns[0].vectors.emplace_back(found.values[i], found.lists.of(i).front(),
                                               found.lists.of(i).back());
    }
    return result;
}

TEST_F(ResultModel, AStudyThatKnowsNothingOfShardsMergesWhole) {
    StudyContext context = trial.set("study.grid=1").context();
    std::array<std::deque<std::byte>, 3> files;
    for (std::size_t shard = 0; shard < files.size(); ++shard) {
        context.shard_stream = {files.size(), shard, shard + 1, false,
                                [&](std::size_t part, std::span<std::byte> bytes) {
                                    files.at(part).insert(files.at(part).end(), bytes.begin(), bytes.end());
                                }};
        EXPECT_FALSE(run_study({.name = "", .summary = "", .example = "", .run = study_places}, context));
    }
    context.shard_stream = {files.size(), 0, files.size(), true,
                            [&](std::size_t part, std::span<std::byte> bytes) {
                                for (std::byte& byte : bytes) {
                                    byte = files.at(part).at(0);
                                    files.at(part).pop_front();
                                }
                            }};
    const StudyResult merged = run(study_places, context);
    ASSERT_EQ(merged.sensors.size(), 40 * 40);
    for (std::size_t i = 0; i < merged.sensors.size(); ++i) {
        ASSERT_EQ(merged.columns[0].vectors[i], merged.sensors[i].place) << i;
    }
    EXPECT_THAT(files, testing::Each(testing::IsEmpty()));
}

TEST(SensorMaterials, AreThoseOfTheWallTheRoofAndTheLandCover) {
    Trial trial(
        "study.grid=2 study.area=-20,-20,20,20 study.materials=true study.surfaces=ground,roofs,facades "
        "look=clay");
    trial.draw("buildings", {feature(R"("height": 9, "building:material": "glass")")})
        .draw("cover", {feature(R"("kind": "lawn")", {rectangle(-20, -20, 10, 40)})});
    const StudyResult result = run_study(find_study("sun-hours"), trial.context()).value();
    std::map<std::string, int> counts;
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        ++counts[column(result.columns, "material").at(i) + column(result.columns, "glazing_pct").at(i)];
    }
    // A curtain wall's panes take up 97% of a bay and 96% of a storey.
    EXPECT_THAT(counts,
                ElementsAre(testing::Key("glass93"), testing::Pair("lawn", 5 * 20),
                            testing::Pair("roof", 5 * 5), testing::Pair("unmapped ground", 400 - 100 - 25)));
}

}  // namespace
}  // namespace sunfield::test
