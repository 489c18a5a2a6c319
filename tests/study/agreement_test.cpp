// Seeded towns, whose figures are checked against geometry and against each other across every output.
#include <cpl_conv.h>
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "core/random.h"
#include "core/text.h"
#include "export/page/make_bundle.h"
#include "export/results/result_raster.h"
#include "export/results/result_style.h"
#include "export/results/result_tables.h"
#include "geo/polygon_areas.h"
#include "scene/bundle_bytes.h"
#include "study/sunlight/shadow_plans.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

Ring turned_rectangle(Random& random, glm::dvec2 middle, double reach_m, double longest_m) {
    const glm::dvec2 centre =
        middle + glm::dvec2{random.between(-reach_m, reach_m), random.between(-reach_m, reach_m)};
    const glm::dvec2 along = direction_at(random.between(0, 360), 0);
    const glm::dvec2 length = along * random.between(0.8, longest_m / 2);
    const glm::dvec2 width = glm::dvec2(-along.y, along.x) * random.between(0.8, longest_m / 2);
    return {centre - length - width, centre + length - width, centre + length + width,
            centre - length + width};
}

double sum_of(const std::vector<Record>& rows, const std::string& column) {
    double sum = 0;
    for (const Record& row : rows) {
        sum += parse_number(row.at(column)).value_or(0);
    }
    return sum;
}

/// Returns the number in the first finding that matches, where the pattern has #. It is 0 if none does.
double told(const ReportText& report, const std::string& pattern) {
    const std::regex form(std::regex_replace(pattern, std::regex("#"), "([0-9,.]*[0-9])"));
    for (const std::string& headline : report.headlines) {
        if (std::smatch match; std::regex_search(headline, match, form)) {
            return std::stod(std::regex_replace(match[1].str(), std::regex(","), ""));
        }
    }
    return 0;
}

/// Returns the cells of each row of a report's tables, with no commas in their numbers.
std::vector<std::vector<std::string>> rows_in(const std::string& html) {
    std::vector<std::vector<std::string>> rows;
    const std::regex cell_form("<td([^>]*)>([^<]*)</td>");
    for (const std::string_view line : split(html, "\n")) {
        std::vector<std::string>& row = rows.emplace_back();
        for (std::cregex_iterator cell(line.data(), line.data() + line.size(), cell_form), end; cell != end;
             ++cell) {
            std::string text = std::regex_replace((*cell)[2].str(), std::regex("&#(39|x27);|&apos;"), "'");
            if ((*cell)[1].str().find("number") != std::string::npos) {
                std::erase(text, ',');
            }
            row.push_back(text);
        }
    }
    return rows;
}

/// Buildings of any size and turn overlap at equal and unequal heights, and repeat their names and ids. Some
/// seeds add a hamlet far away, and others an area that cuts the town.
class SeededTown : public testing::TestWithParam<int> {
protected:
    void draw(bool has_pitched_roofs) {
        Random random(GetParam());
        std::vector<std::string> buildings;
        for (int i = 0; i < 24; ++i) {
            const glm::dvec2 middle =
                GetParam() % 3 == 0 && i >= 20 ? glm::dvec2(7000, -5000) : glm::dvec2(0);
            const int id = random.whole(0, 30);
            const int height = 4 * random.whole(2, 5);
            const std::string name = random.chance(0.4) ? fmt::format("Hall {}", random.whole(1, 6)) : "";
            const char* roof = has_pitched_roofs && random.chance(0.5) ? "hipped" : "flat";
            buildings.push_back(
                feature(fmt::format(R"("id": {}, "height": {}, "name": "{}", "roof:shape": "{}")", id, height,
                                    name, roof),
                        {turned_rectangle(random, middle, 45, 26)}));
        }
        trial.draw("buildings", buildings)
            .draw("spaces", {space("Yard", turned_rectangle(random, {0, 30}, 20, 50)),
                             space("Yard", turned_rectangle(random, {0, 0}, 30, 50))})
            .set(fmt::format("study.grid={} study.albedo=0",
                             std::array{1.3, 2.0, 3.7, 9.0}.at(GetParam() % 4)));
        plot = turned_rectangle(random, {0, -20}, 20, 30);
    }

    void cut_on_some_seeds() { trial.set(GetParam() % 3 == 1 ? "study.area=59.33,18.07,40" : ""); }

    /// Returns a layer's rows, each with the area of its polygon in the site's projection.
    std::vector<Record> layer_of(const char* file, const std::string& layer) const {
        CPLSetConfigOption("OGR_GEOJSON_DATE_AS_STRING", "YES");
        const std::filesystem::path flat = trial.scratch / "flat.gpkg";
        const std::filesystem::path csv = trial.scratch / "layer.csv";
        std::filesystem::remove(flat);
        std::filesystem::remove(csv);
        convert(trial.scratch / file, flat,
                {"-unsetFid", "-lco", "FID=row_number", "-t_srs",
                 "+proj=tmerc +lat_0=59.33 +lon_0=18.07 +datum=WGS84", layer});
        return records_of(
            convert(flat, csv,
                    {"-dialect", "OGRSQL", "-sql", "SELECT *, OGR_GEOM_AREA AS polygon_m2 FROM " + layer}));
    }

    static void expect_same(const std::vector<Record>& rows, const std::vector<Record>& others) {
        ASSERT_EQ(rows.size(), others.size());
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (const auto& [column, text] : rows[i]) {
                const std::string& other = others[i].at(column);
                ASSERT_TRUE(text == other ||
                            (parse_number(text) && parse_number(text) == parse_number(other)))
                    << column << ": " << text << " and " << other;
            }
        }
    }

    /// Writes each table as CSV, and checks that the GeoPackage, GeoJSON and the report hold the same.
    void write_and_compare(const StudyContext& context, const StudyResult& found) {
        const std::vector<FileTable> all = tables_of(trial.only_run(found), TableChoice::automatic);
        write_layers(trial.scratch / "all.gpkg", all, context.loaded.site);
        for (const FileTable& table : all) {
            if (table.kind == SubjectKind::site) {
                continue;  // It has no geometry, and so no layer.
            }
            write_csv(trial.scratch / "a.csv", table);
            tables[table.name()] = records_of(trial.scratch / "a.csv");
            expect_same(tables[table.name()], layer_of("all.gpkg", table.name()));
            write_layers(trial.scratch / "a.geojson", {&table, 1}, context.loaded.site);
            expect_same(tables[table.name()], layer_of("a.geojson", table.name()));
        }
        compare_with_report(found);
        compare_with_page(context, found);
    }

    /// Checks that the report prints the cells of the files. It may order the columns otherwise, and has a
    /// place's number on the key plan as well.
    void compare_with_report(const StudyResult& found) {
        auto printed = rows_in(trial.report_of(found));
        std::ranges::for_each(printed, std::ranges::sort);
        const bool is_judged = !found.report.pass_mark.empty();
        for (const SubjectKind kind : {SubjectKind::building, SubjectKind::space, SubjectKind::place}) {
            for (const Record& row : tables[std::string(words_for(kind).table)]) {
                std::vector<std::string> cells{row.at("label")};
                for (const ResultColumn& one : found.table(kind).columns) {
                    if (!one.is_detail && !row.at(one.name).empty()) {
                        cells.push_back(row.at(one.name));
                    }
                }
                std::ranges::sort(cells);
                // Under a rule, a report need have only what newly fails, in its table of verdicts. Otherwise
                // it leaves out only a building that loses nothing and has nothing else to say.
                const bool may_lack =
                    is_judged ? (kind == SubjectKind::place
                                     ? row.at("verdict") != "newly fails"
                                     : kind != found.main_table || kind == SubjectKind::building)
                              : row.contains("losing_area_m2") && row.at("losing_area_m2") == "0" &&
                                    row.at("measured_note").empty();
                EXPECT_TRUE(may_lack ||
                            std::ranges::any_of(
                                printed, [&](const auto& one) { return std::ranges::includes(one, cells); }))
                    << join(cells, "|");
            }
        }
    }

    void compare_with_page(const StudyContext& context, const StudyResult& found) {
        const auto loaded = std::make_shared<LoadedScene>(context.loaded);
        const ShownSite shown_site{
            loaded, std::make_shared<Presentation>(present_result(found, *loaded, {}, context.settings)), {}};
        const SceneBundle page = unpack_bundle(pack_bundle(make_bundle(
            shown_site, trial.spec(), std::vector(loaded->site.attributes.names().size(), true))));
        for (const Record& row : tables["buildings"]) {
            EXPECT_EQ(page.names.at(std::stoi(row.at("building_index"))), row.at("label"));
        }
        EXPECT_EQ(std::set(page.names.begin(), page.names.end()).size(), page.names.size());
        for (std::size_t i = 0; i < found.sensors.size(); i += 7) {
            const Sensor& sensor = found.sensors[i];
            const std::optional<double> shown =
                page.presentation->overlay.value_at(sensor.place, sensor.normal);
            ASSERT_TRUE(shown) << i;
            if (sensor.surface <= Surface::roof && !sensor.is_off_centre) {
                EXPECT_NEAR(shown.value(), std::stod(tables["sensors"].at(i).at(found.shown)), 0.051) << i;
            }
        }
    }

    Trial trial;
    Ring plot;
    std::map<std::string, std::vector<Record>> tables;
};

TEST_P(SeededTown, FlatRoofsCoverThePlanOnceAndASpaceHasTheAreaOfItsOpenGround) {
    draw(false);
    const StudyContext context = trial.set("study.step=60").context();
    const Site& site = context.loaded.site;
    const StudyResult found = study_sun_hours(context);
    std::vector<const Footprint*> footprints;
    double union_m2 = 0;
    for (const Building& building : site.buildings) {
        union_m2 += area(difference(building.footprint, footprints));
        footprints.push_back(&building.footprint);
    }
    write_and_compare(context, found);
    double roofs_m2 = 0;
    for (const Record& sensor : tables["sensors"]) {
        roofs_m2 += sensor.at("surface") == "roof" ? std::stod(sensor.at("area_m2")) : 0;
    }
    EXPECT_NEAR(roofs_m2, union_m2, 2e-4 * union_m2);
    ASSERT_EQ(tables["buildings"].size(), site.buildings.size());
    ASSERT_EQ(tables["spaces"].size(), 2);
    for (std::size_t i = 0; i < 2; ++i) {
        const Record& row = tables["spaces"][i];
        if (const std::optional<double> measured_m2 = parse_number(row.at("measured_area_m2"))) {
            EXPECT_NEAR(*measured_m2,
                        area(difference(site.study_inputs.spaces[i].area, footprints)) *
                            std::stod(row.at("measured_pct")) / 100,
                        1.5);
        } else {
            EXPECT_NE(row.at("measured_note"), "");
        }
    }
}

TEST_P(SeededTown, RoofsSumToTheirBuildingAndBuildingsToTheHeadline) {
    draw(true);
    cut_on_some_seeds();
    const StudyContext context = trial.context();
    const StudyResult found = study_solar(context);
    write_and_compare(context, found);
    const std::vector<Record>& buildings = tables["buildings"];
    for (const Record& building : buildings) {
        double roof_m2 = 0;
        double kwh = 0;
        for (const Record& sensor : tables["sensors"]) {
            if (sensor.at("building_index") == building.at("building_index")) {
                const double area_m2 = std::stod(sensor.at("area_m2"));
                const bool is_usable =
                    std::stod(sensor.at("total_kwh_m2")) >= 800 && std::stod(sensor.at("normal_up")) >= 0.499;
                roof_m2 += area_m2;
                kwh += is_usable ? 0.7 * 0.2 * area_m2 * std::stod(sensor.at("yield_kwh_kwp")) : 0;
            }
        }
        EXPECT_EQ(building.at("annual_kwh").empty(), roof_m2 == 0);
        EXPECT_NEAR(sum_of({building}, "roof_area_m2"), roof_m2, 0.7);
        EXPECT_NEAR(sum_of({building}, "annual_kwh"), kwh, 2 + 1e-3 * kwh);
        EXPECT_EQ(building.at("measured_note").empty(), building.at("measured_pct") == "100.0");
    }
    const double rounding = 0.5 * static_cast<double>(buildings.size() + 1);
    EXPECT_NEAR(told(found.report, "Of # m² of roof"), sum_of(buildings, "roof_area_m2"), rounding);
    EXPECT_NEAR(told(found.report, "and # kWh a year"), sum_of(buildings, "annual_kwh"), rounding);
    EXPECT_EQ(told(found.report, "cuts # building"), std::ranges::count_if(buildings, [](const Record& row) {
                  return row.at("measured_note").starts_with("The study's area cuts");
              }));
}

TEST_P(SeededTown, AnImpactsFindingsCountTheRowsOfItsTables) {
    draw(true);
    cut_on_some_seeds();
    const bool of_spaces = GetParam() % 2 == 0;
    const StudyContext context = trial.draw("proposal", {block(plot, 30, "New")})
                                     .set(of_spaces ? "study.rule=bre-open-space" : "study.rule=gb50180-2h")
                                     .context();
    const StudyResult found = study_impact(context);
    write_and_compare(context, found);
    const std::vector<Record>& rows = tables[of_spaces ? "spaces" : "buildings"];
    const auto with = [&](const char* verdict) {
        return std::ranges::count_if(
            rows, [&](const Record& row) { return row.contains("verdict") && row.at("verdict") == verdict; });
    };
    EXPECT_EQ(told(found.report, "passes: #"), with("passes"));
    EXPECT_EQ(told(found.report, "[,;] fails: #"), with("fails"));
    EXPECT_EQ(told(found.report, "newly fails: #"), with("newly fails"));
    EXPECT_EQ(told(found.report, "Of # sensors"), tables["sensors"].size());
    for (const Record& row : rows) {
        EXPECT_NEAR(sum_of({row}, "sun_hours_before") - sum_of({row}, "sun_hours_after"),
                    sum_of({row}, "sun_hours_loss"), 0.0151);
        EXPECT_LE(sum_of({row}, "losing_area_m2"), sum_of({row}, "measured_area_m2"));
        if (!of_spaces && row.at("verdict") == "newly fails") {
            EXPECT_LT(sum_of({row}, "meeting_after_pct"), 100);
            EXPECT_GT(sum_of({row}, "meeting_before_pct"), 0);
        }
        if (!of_spaces && row.at("verdict") == "passes") {
            EXPECT_EQ(row.at("meeting_after_pct"), "100.0");
        }
    }
}

TEST_P(SeededTown, AShadowsAreaIsThatOfItsPolygon) {
    draw(true);
    const StudyContext context = trial.draw("proposal", {block(plot, 30, "New")})
                                     .set("study.grid=0.5 study.dates=03-21,12-21 sheet.hours=11,14")
                                     .context();
    const StudyResult found = study_shadows(context);
    write_layers(trial.scratch / "a.gpkg", tables_of(trial.only_run(found), TableChoice::automatic),
                 context.loaded.site);
    const std::vector<Record> rows = layer_of("a.gpkg", "shadows");
    ASSERT_EQ(rows.size(), 8);
    for (const Record& row : rows) {
        const double area_m2 = std::stod(row.at("area_m2"));
        EXPECT_NEAR(area_m2, sum_of({row}, "polygon_m2"), 0.06);
        if (row.at("kind") == "new") {
            EXPECT_NEAR(told(found.report, fmt::format("{} {}: [a-z ]*# m²", row.at("date"), row.at("time"))),
                        area_m2, 0.55);
            EXPECT_LE(std::stod(row.at("ground_area_m2")), area_m2);
        } else {
            EXPECT_GT(area_m2, 0);
        }
    }
}

TEST_P(SeededTown, ARasterHoldsTheValuesOfTheSensorsAtItsCentres) {
    draw(true);
    const StudyResult found = study_sun_hours(trial.set("study.area=59.33,18.07,50 study.step=20").context());
    write_result_raster(trial.scratch / "a.tif", trial.only_run(found));
    const Raster raster(trial.scratch / "a.tif");
    for (std::size_t i = 0; i < found.sensors.size(); ++i) {
        const glm::ivec2 cell = found.region.cell_at(found.sensors[i].place);
        if (!found.sensors[i].is_off_centre) {
            ASSERT_EQ(raster.at(cell.x, raster.size.y - 1 - cell.y),
                      column(found.columns, "sun_hours").numbers[i]);
        }
    }
    EXPECT_TRUE(std::isnan(raster.at(0, 0)));
}

INSTANTIATE_TEST_SUITE_P(Seeds, SeededTown, testing::Range(1, 9));

}  // namespace
}  // namespace sunfield::test
