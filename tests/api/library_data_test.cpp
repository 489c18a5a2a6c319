#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "geo/projection.h"
#include "import/samples.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Coordinate in_degrees(glm::dvec2 metres) {
    const glm::dvec2 degrees = Projection(stockholm).to_degrees(metres);
    return {degrees.x, degrees.y};
}

InputFeature prism(const Ring& plan, const char* height, const char* name) {
    std::vector<Coordinate> ring(plan.size());
    std::ranges::transform(plan, ring.begin(), in_degrees);
    return {{{{ring}}}, {{"height", height}, {"name", name}}};
}

/// Returns a project at an equinox, whose one building is a wall 10 m high that runs far to the north and
/// south, 10 m east of the origin.
Project wall_project(Observer* observer = nullptr) {
    Project project(observer);
    project.add({}, {prism(rectangle(10, -2000, 2, 4000), "10", "Wall")});
    for (const Assignment& setting : Assignments{{"site.origin", "59.33,18.07"},
                                                 {"sun.time", "2026-03-20T12:00"},
                                                 {"sun.refraction", "false"},
                                                 {"picture.size", "64x48"},
                                                 {"quality", "fast"},
                                                 {"study.area", "-20,-20,20,20"},
                                                 {"study.grid", "5"}}) {
        project.set(setting.key, setting.value);
    }
    return project;
}

TEST(LibraryData, FootprintsAndPointsFromMemoryGiveTheHoursOfGeometry) {
    Project project = wall_project();
    project.add({.role = "points"}, {{{.point = in_degrees({0, 0})}, {{"name", "Bench"}, {"z", "1"}}},
                                     {{.point = in_degrees({11, 0})}, {{"name", "Indoors"}, {"z", "1"}}}});
    EXPECT_THAT(project.summary().buildings.volume_m3, about(2 * 4000 * 10));
    const StudyData data = project.results("sun-hours");
    const DataTable& sensors = data.table("sensors");
    EXPECT_THAT(sensors.rows, ElementsAre(testing::Field(&DataRow::name, "Bench"),
                                          testing::Field(&DataRow::name, "Indoors")));
    // At an equinox the sun clears the wall when the tangent of its hour angle is cos(latitude) times 10 / 9.
    const double morning_h = glm::degrees(std::atan(std::cos(glm::radians(stockholm.lat)) * 10 / 9)) / 15;
    const DataColumn& hours = sensors.column("sun_hours");
    EXPECT_THAT(hours.numbers, ElementsAre(testing::DoubleNear(6 + morning_h, 0.03), testing::IsNan()));
    EXPECT_EQ(hours.unit, "h");
    EXPECT_THAT(data.times, ElementsAre("2026-03-20"));
    EXPECT_NEAR(sensors.geometries.at(0).point.value().y, stockholm.lat, 1e-8);
    EXPECT_THAT(refusal([&] { static_cast<void>(sensors.column("hours")); }), HasSubstr("sun_hours"));
}

TEST(LibraryData, FeaturesFromMemoryAreCheckedAsAFilesAre) {
    const auto refusal_of_features = [](const Input& input, const std::vector<InputFeature>& features) {
        return refusal([&] {
            Project project;
            project.add(input, features);
            static_cast<void>(project.summary());
        });
    };
    const InputFeature swiss{{{{{{2683000, 1248000}, {2683020, 1248000}, {2683020, 1248030}}}}}};
    EXPECT_THAT(refusal_of_features({}, {}), HasSubstr("buildings from memory"));
    EXPECT_THAT(refusal_of_features({.path = "plots"}, {swiss}), AllOf(HasSubstr("plots"), HasSubstr("CRS")));
    EXPECT_EQ(refusal_of_features({.crs = "EPSG:2056"}, {swiss}), "(accepted)");
    EXPECT_THAT(refusal_of_features({.role = "terrain"}, {swiss}), HasSubstr("role"));

    EXPECT_THAT(refusal_of_features({}, {{{.point = in_degrees({0, 0})}}}), HasSubstr("role points"));

    Project project = wall_project();
    project.add({}, {{},
                     {{{{}, {{}}}}},
                     {{{{{{18, NAN}, {18.1, 59}, {18, 59.1}}}}}},
                     prism(rectangle(-9, 0), "3", "Shed")});
    EXPECT_EQ(project.summary().buildings.count, 2);
    EXPECT_EQ(project.summary().buildings.skipped, 3);
    const Scratch scratch;
    EXPECT_THAT(refusal([&] { project.write_site_file(scratch / "site.toml"); }), HasSubstr("only files"));
}

TEST(LibraryData, AComparisonsColumnsHaveTheirTimesAndScenariosAndTheValuesOfItsCsv) {
    Project project = wall_project();
    project.add({.role = "proposal"}, {prism(rectangle(-10, -15), "30", "Tower")});
    project.set("study.dates", "2026-03-21,2026-06-21");
    project.set("study.rule", "bre-open-space");
    project.set("study.table", "sensors");
    const Scratch scratch;
    const std::vector<std::string> headlines = project.study({"impact", {scratch / "a.csv"}});
    const StudyData data = project.results("impact");
    EXPECT_EQ(data.headlines, headlines);
    EXPECT_THAT(data.times, ElementsAre("2026-03-21", "2026-06-21"));
    EXPECT_THAT(data.scenarios, ElementsAre("before", "after"));
    const DataColumn& june = data.table("sensors").column("sun_hours_after_2026_06_21");
    EXPECT_THAT((std::array{june.quantity, june.time, june.scenario}),
                ElementsAre("sun_hours", "2026-06-21", "after"));
    const DataColumn& verdicts = data.table("sensors").column("verdict_2026_03_21");
    const std::vector<Record> rows = records_of(scratch / "a.csv");
    ASSERT_EQ(rows.size(), june.numbers.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_NEAR(june.numbers[i], std::stod(rows[i].at(june.name)), 0.00051);
        EXPECT_EQ(std::isnan(verdicts.numbers[i])
                      ? ""
                      : verdicts.classes.at(static_cast<std::size_t>(verdicts.numbers[i])),
                  rows[i].at(verdicts.name));
    }
    EXPECT_EQ(data.table("buildings").rows.at(0).name, "Wall");
}

TEST(LibraryData, APictureInMemoryIsThePictureInTheFile) {
    Project project = wall_project();
    const Scratch scratch;
    project.render(scratch / "plain.png");
    project.study({"sun-hours", {scratch / "hours.png"}});
    for (const auto& [study, file] : {std::pair("sun-hours", "hours.png"), {"", "plain.png"}}) {
        const Picture picture = project.picture({study});
        const Raster written(scratch / file);
        EXPECT_EQ(glm::ivec2(picture.width, picture.height), written.size);
        EXPECT_TRUE(std::ranges::equal(picture.bytes, written.values)) << file;
    }
    project.set("pass", "height");
    project.set("camera.framing", "top");
    project.set("camera.width", "40");
    EXPECT_NEAR(std::ranges::max(project.picture({.as_numbers = true}).numbers), 10, 0.01);
}

TEST(LibraryData, GetReturnsWhatSetTakesForEverySetting) {
    Project project;
    std::set<std::string> names;
    for (const SettingInfo& setting : settings_list()) {
        EXPECT_TRUE(names.insert(setting.name).second);
        const std::string value = project.get(setting.name);
        project.set(setting.name, setting.default_value);
        EXPECT_EQ(project.get(setting.name), setting.default_value) << setting.name;
        project.set(setting.name, value);
    }
    Project fresh;
    fresh.set("caption.title", R"(The "Old" [Mill])");
    fresh.set("camera.target", " 1, 2.5, 3");
    fresh.set("look", "CLAY");
    EXPECT_THAT((std::array{fresh.get("caption.title"), fresh.get("camera.target"), fresh.get("look"),
                            fresh.get("facades.windows")}),
                ElementsAre(R"(The "Old" [Mill])", "1,2.5,3", "clay", "false"));
    EXPECT_THAT(refusal([&] { static_cast<void>(fresh.get("camera.bearng")); }), HasSubstr("camera.bearing"));
}

/// Requests a stop when a task of that name is under way.
class Impatient : public Observer {
public:
    void progress(std::string_view task, double /*fraction*/) override {
        if (task == awaited) {
            source.request_stop();
        }
    }

    std::string awaited;
    std::stop_source source;
};

TEST(LibraryData, CancelledWorkLeavesNoFileAndCanBeDoneAgain) {
    const Scratch scratch;
    Impatient observer;
    Project project = wall_project(&observer);
    const auto stop_at = [&](const char* task) {
        observer.awaited = task;
        observer.source = {};
        project.cancel_with(observer.source.get_token());
    };
    for (const char* task : {"Reading", "Tracing the sun"}) {
        stop_at(task);
        EXPECT_THROW(project.study({"sun-hours", {scratch / "a.csv"}}), Cancelled) << task;
    }
    stop_at("Filming");
    EXPECT_THROW(project.render(scratch / "a.mp4"), Cancelled);
    EXPECT_TRUE(std::filesystem::is_empty(scratch / ""));
    project.cancel_with({});
    EXPECT_EQ(project.study({"sun-hours"}), wall_project().study({"sun-hours"}));
}

}  // namespace
}  // namespace sunfield::test
