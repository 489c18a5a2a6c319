#include <fmt/format.h>
#include <gmock/gmock.h>

#include <iostream>

#include "study/heat/utci.h"
#include "study/heat_trial.h"

// Each of these prints its error, which is what the manual's page on validation quotes.

namespace sunfield::test {
namespace {

std::filesystem::path heat_file(const std::string& name) {
    return shared_file("reference/heat/" + name);
}

class Errors {
public:
    void add(double computed, const std::string& measured) {
        if (!measured.empty()) {
            const double error = computed - std::stod(measured);
            sums_ += glm::dvec3(1, error, error * error);
        }
    }

    /// Prints the figures, and returns the root mean square.
    [[nodiscard]] double rms(std::string_view name, int count) const {
        EXPECT_EQ(sums_.x, count);
        std::cout << fmt::format("{}: RMSE {:.2f} K, bias {:+.2f} K\n", name, std::sqrt(sums_.z / sums_.x),
                                 sums_.y / sums_.x);
        return std::sqrt(sums_.z / sums_.x);
    }

private:
    glm::dvec3 sums_{0};
};

/// Returns a column of the readings at one point, by the date and the hour at which each starts.
std::map<std::string, double> by_hour(const StudyResult& result, const char* name) {
    const ResultTable& table = result.table(SubjectKind::reading);
    std::map<std::string, double> values;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        values[table.column("start").at(row).substr(0, 13)] = table.column(name).numbers[row];
    }
    return values;
}

double error_in_gothenburg(const std::string& site, const char* days, bool has_cover, const char* ours,
                           const char* theirs, int count) {
    Trial trial(fmt::format("site.origin=auto sun.refraction=true study.dates={}", days));
    for (const auto& [role, name] : {std::pair("buildings", "buildings.geojson"),
                                     {"terrain", "terrain.tif"},
                                     {"canopy", "canopy.tif"},
                                     {"weather", "weather.csv"},
                                     {"points", "sensor.csv"}}) {
        trial.add(role, heat_file(site + "/" + name));
    }
    const std::map<std::string, double> computed = by_hour(
        study_heat((has_cover ? trial.add("cover", heat_file(site + "/land_cover.tif")) : trial).context()),
        ours);
    Errors errors;
    for (const Record& row : records_of(heat_file(site + "/measured.csv"))) {
        errors.add(computed.at(row.at("start").substr(0, 13)), row.at(theirs));
    }
    return errors.rms(fmt::format("{}, {}, {} land cover", site, ours, has_cover ? "with" : "without"),
                      count);
}

TEST(HeatReference, TheUtciMatchesItsTable) {
    SKIP_WITHOUT_SHARED();
    const std::vector<Record> rows = records_of(heat_file("utci.csv"));
    ASSERT_EQ(rows.size(), 400);
    double worst = 0;
    for (const Record& row : rows) {
        const auto number = [&](const char* name) { return std::stod(row.at(name)); };
        worst = std::max(worst, std::abs(Utci(number("vapour_kpa"))(number("air_c"), number("tmrt_c"),
                                                                    number("wind_10m_m_s")) -
                                         number("utci_c")));
    }
    std::cout << fmt::format("UTCI: at most {:.4f} K\n", worst);
    EXPECT_LT(worst, 0.01);
}

TEST(HeatReference, TheSquareInGothenburg) {
    SKIP_WITHOUT_SHARED();
    for (const bool has_cover : {true, false}) {
        EXPECT_LT(error_in_gothenburg("gustav_adolfs", "2005-10-11,2006-07-26,2006-08-01", has_cover,
                                      "tmrt_c", "tmrt_c", 43),
                  4.5);
        EXPECT_LT(error_in_gothenburg("gustav_adolfs", "2005-10-11,2006-07-26,2006-08-01", has_cover,
                                      "surface_c", "ground_c", 44),
                  3);
    }
}

TEST(HeatReference, TheCampusInGothenburg) {
    SKIP_WITHOUT_SHARED();
    EXPECT_LT(error_in_gothenburg("gvc", "07-07,07-10,07-12", true, "tmrt_c", "tmrt_c", 30), 4.5);
    // Without its land cover the campus's lawns are taken for paving, which misses that aim.
    EXPECT_LT(error_in_gothenburg("gvc", "07-07,07-10,07-12", false, "tmrt_c", "tmrt_c", 30), 5);
}

// Each station's surface is taken as the sum of open patches of its covers, and its trees are as warm as the
// air.
TEST(HeatReference, TheSurfacesOfMawsonLakes) {
    SKIP_WITHOUT_SHARED();
    std::map<std::string, glm::dvec2> day_and_night;
    for (const auto& [cover, material] : {std::pair("roof", "tile"),
                                          {"paving", "stone-paving"},
                                          {"water", "water"},
                                          {"dry_grass", "dry-grass"},
                                          {"watered_grass", "watered-grass"}}) {
        Trial trial(fmt::format(
            "site.origin=-34.81,138.61 study.dates=02-15..02-16 study.grid=20 heat.ground={}", material));
        trial.add("points", trial.scratch.write("point.csv", "lon,lat\n138.61,-34.81\n"))
            .add("weather", heat_file("mawson_lakes/weather.csv"));
        const StudyResult result = study_heat(trial.context());
        const auto at_both_times = [&](const char* name) {
            const std::map<std::string, double> values = by_hour(result, name);
            return glm::dvec2((values.at("2011-02-16T14") + values.at("2011-02-16T15")) / 2,
                              values.at("2011-02-15T02"));
        };
        day_and_night[cover] = at_both_times("surface_c");
        day_and_night["trees"] = at_both_times("air_c");
    }
    std::array<Errors, 2> errors;
    for (const Record& station : records_of(heat_file("mawson_lakes/stations.csv"))) {
        glm::dvec2 mixed(0);
        std::ranges::for_each(day_and_night, [&](const auto& cover) {
            mixed += std::stod(station.at(cover.first)) * cover.second;
        });
        errors[0].add(mixed.x, station.at("surface_day_c"));
        errors[1].add(mixed.y, station.at("surface_night_c"));
    }
    EXPECT_LT(errors[0].rms("Mawson Lakes by day", 27), 3.5);
    static_cast<void>(errors[1].rms("Mawson Lakes at night", 27));
}

TEST(HeatReference, TheAirInAStreetOfBasel) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=47.56,7.6 study.dates=06-25..06-29");
    std::vector<std::string> rows;
    for (int row = -6; row < 6; ++row) {
        const auto corner = [](double east_m, double north_m) {
            return fmt::format("[{:.7f}, {:.7f}]", 7.6 + east_m / 75'260, 47.56 + north_m / 111'180);
        };
        const double south_m = 9 + 39.0 * row;
        rows.push_back(
            feature_at(R"("height": 15)",
                       fmt::format(R"({{"type": "Polygon", "coordinates": [[{0}, {1}, {2}, {3}, {0}]]}})",
                                   corner(-250, south_m), corner(250, south_m), corner(250, south_m + 21),
                                   corner(-250, south_m + 21))));
    }
    trial.draw("buildings", rows)
        .add("points", trial.scratch.write("point.csv", "lon,lat,z\n7.6,47.56,2.6\n"))
        .add("weather", heat_file("basel/weather.csv"));
    const std::map<std::string, double> air_c = by_hour(study_heat(trial.context()), "air_c");
    Errors errors;
    for (const Record& row : records_of(heat_file("basel/air.csv"))) {
        errors.add(air_c.at(row.at("time").substr(0, 13)), row.at("sperrstrasse_c"));
    }
    EXPECT_LT(errors.rms("Sperrstrasse", 108), 1.5);
}

}  // namespace
}  // namespace sunfield::test
