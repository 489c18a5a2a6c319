// Against values that Radiance and pvlib computed.
#include <fmt/format.h>

#include "core/text.h"
#include "import/weather/epw.h"
#include "study/solar/weather_year.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

std::vector<Record> reference(const std::string& name) {
    return records_of(project_file("tests/reference/" + name));
}

void load_scene(const std::string& scene, Trial& trial) {
    trial.set("site.origin=auto sun.refraction=true")
        .add("buildings", project_file("tests/reference/" + scene + "/buildings.geojson"))
        .add("points", project_file("tests/reference/" + scene + "/points.csv"));
}

/// Prints the figures that docs/validation.md quotes.
void expect_near(const ResultColumn& found, const std::vector<Record>& rows, const std::string& heading,
                 double tolerance) {
    ASSERT_EQ(found.numbers.size(), rows.size());
    double worst = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_NEAR(found.numbers[i], std::stod(rows[i].at(heading)), tolerance)
            << rows[i].at("name") << " " << heading;
        worst = std::max(worst, std::abs(found.numbers[i] - std::stod(rows[i].at(heading))));
    }
    fmt::print("{}: worst difference {:.4f}\n", heading, worst);
}

TEST(Reference, SunHoursAreWithinTwoMinutes) {
    for (const std::string scene : {"scene_new_york", "scene_sydney"}) {
        const std::vector<Record> rows = reference(scene + "/sun_hours.csv");
        Trial trial;
        load_scene(scene, trial);
        for (const auto& [date, heading] :
             {std::pair{"03-21", "mar21"}, {"06-21", "jun21"}, {"12-21", "dec21"}}) {
            for (const bool refraction : {true, false}) {
                trial.set(fmt::format("study.dates=2025-{} sun.refraction={}", date, refraction));
                expect_near(column(study_sun_hours(trial.context()).columns, "sun_hours"), rows,
                            std::string(heading) + (refraction ? "_h" : "_geometric_h"), 2.0 / 60);
            }
        }
    }
}

TEST(Reference, SoAreThoseOfTheStepThatGridsUse) {
    for (const std::string scene : {"scene_new_york", "scene_sydney"}) {
        Trial trial("study.step=1");
        load_scene(scene, trial);
        for (const auto& [date, heading] :
             {std::pair{"03-21", "mar21_h"}, {"06-21", "jun21_h"}, {"12-21", "dec21_h"}}) {
            expect_near(
                column(study_sun_hours(trial.set(std::string("study.dates=2025-") + date).context()).columns,
                       "sun_hours"),
                reference(scene + "/sun_hours.csv"), heading, 2.0 / 60);
        }
    }
}

TEST(Reference, SkyViewAgrees) {
    Trial trial("study.sky=true");
    load_scene("scene_new_york", trial);
    const StudyResult found = study_sun_hours(trial.context());
    const std::vector<Record> rows = reference("scene_new_york/sky_view.csv");
    expect_near(column(found.columns, "sky_view_factor"), rows, "sky_view_factor", 0.005);
    expect_near(column(found.columns, "vertical_sky_component_pct"), rows, "cie_overcast_sky_component_pct",
                0.5);
}

TEST(Reference, TheScenesYearIsRadiances) {
    SKIP_WITHOUT_SHARED();
    Trial trial;
    load_scene("scene_new_york", trial);
    trial.add("weather", shared_file("data/weather/new_york_central_park_tmy3.epw"));
    const StudyResult found = study_solar(trial.context());
    const std::vector<Record> rows = reference("scene_new_york/irradiation.csv");
    expect_near(column(found.columns, "beam_kwh_m2"), rows, "beam", 5);
    expect_near(column(found.columns, "diffuse_kwh_m2"), rows, "sky_diffuse", 15);
    expect_near(column(found.columns, "reflected_kwh_m2"), rows, "reflected_2_bounces", 5);
    double sum = 0;
    double worst = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double total = std::stod(rows[i].at("total_2_bounces"));
        const double error = std::abs(column(found.columns, "total_kwh_m2").numbers[i] - total);
        EXPECT_LE(error, 0.0135 * total) << rows[i].at("name");
        sum += error / total;
        worst = std::max(worst, error / total);
    }
    EXPECT_LT(sum / static_cast<double>(rows.size()), 0.003);
    fmt::print("total: mean {:.2f}%, worst {:.2f}%\n", 100 * sum / static_cast<double>(rows.size()),
               100 * worst);
}

TEST(Reference, OpenPlanesAreWithinThreePercent) {
    SKIP_WITHOUT_SHARED();
    std::map<std::pair<std::string, std::string>, std::vector<Record>> groups;
    for (const Record& row : records_of(shared_file("reference/plane_irradiation.csv"))) {
        groups[{row.at("epw"), row.at("sun_offset_min")}].push_back(row);
    }
    ASSERT_EQ(groups.size(), 5);
    for (const auto& [key, rows] : groups) {
        const std::filesystem::path path = shared_file("data/weather/" + key.first);
        std::vector<std::string> unused;
        const LatLon place = read_epw(path, unused).place;
        std::string points = "lon,lat,z,normal_east,normal_north,normal_up\n";
        for (const Record& row : rows) {
            const glm::dvec3 direction =
                direction_at(std::stod(row.at("azimuth_deg")), 90 - std::stod(row.at("tilt_deg")));
            points += fmt::format("{},{},1,{:.9f},{:.9f},{:.9f}\n", place.lon, place.lat, direction.x,
                                  direction.y, direction.z);
        }
        Trial trial("site.origin=auto sun.refraction=true solar.shift=" + key.second);
        const StudyResult found = study_solar(
            trial.add("weather", path).add("points", trial.scratch.write("planes.csv", points)).context());
        // An inverter's idle loss magnifies the difference between the two sky models on a dim north wall.
        for (const auto& [ours, theirs, tolerance] :
             {std::tuple{"total_kwh_m2", "total", 0.03}, {"yield_kwh_kwp", "ac_kwh_per_kwp", 0.035}}) {
            double worst = 0;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const double error =
                    std::abs(column(found.columns, ours).numbers.at(i) / std::stod(rows[i].at(theirs)) - 1);
                EXPECT_LT(error, tolerance)
                    << key.first << " " << key.second << " " << rows[i].at("plane") << " " << ours;
                worst = std::max(worst, error);
            }
            fmt::print("{} {} {}: worst {:.2f}%\n", key.first, key.second, theirs, 100 * worst);
        }
    }
}

TEST(Reference, AClockThatDoesNotFitItsRadiationIsFound) {
    SKIP_WITHOUT_SHARED();
    for (const Record& row : records_of(shared_file("reference/weather_files.csv"))) {
        std::vector<std::string> warnings;
        const Weather weather = read_epw(shared_file("data/weather/" + row.at("epw")), warnings);
        EXPECT_NEAR(best_shift_min(weather), std::stod(row.at("best_sun_offset_min")), 2) << row.at("epw");
        EXPECT_THAT(warnings, testing::IsEmpty());
    }
}

}  // namespace
}  // namespace sunfield::test
