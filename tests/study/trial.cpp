#include "study/trial.h"

#include <fmt/format.h>

#include <chrono>

#include "core/text.h"
#include "export/report/compose_report.h"
#include "geo/projection.h"
#include "import/vector/csv.h"

namespace sunfield::test {

Trial::Trial(std::string_view settings) {
    set("site.origin=59.33,18.07 sun.time=2026-03-20T12:00 sun.refraction=false");
    set(settings);
}

Trial& Trial::set(std::string_view settings) {
    for (const std::string_view pair : split(settings, " ")) {
        if (const std::size_t equals = pair.find('='); equals != std::string_view::npos) {
            spec_.set({std::string(pair.substr(0, equals)), std::string(pair.substr(equals + 1))});
        }
    }
    return *this;
}

Trial& Trial::add(const std::string& role, const std::filesystem::path& path) {
    spec_.add(Input{path, role});
    return *this;
}

Trial& Trial::draw(const std::string& role, const std::vector<std::string>& features) {
    return add(role, scratch.write(fmt::format("{}.geojson", ++files_), collection(features)));
}

Trial& Trial::measure_at(const std::vector<Spot>& spots) {
    const Projection projection(stockholm);
    std::string text = "lon,lat,z,normal_east,normal_north,normal_up\n";
    for (const auto& [place, normal] : spots) {
        const glm::dvec2 degrees = projection.to_degrees(place);
        text += fmt::format("{:.10f},{:.10f},{},{},{},{}\n", degrees.x, degrees.y, place.z, normal.x,
                            normal.y, normal.z);
    }
    return add("points", scratch.write(fmt::format("{}.csv", ++files_), text));
}

StudyRuns Trial::only_run(const StudyResult& result) const {
    const std::shared_ptr<void> no_owner;
    return {{"", "", {no_owner, &loaded_}, {no_owner, &result}}};
}

std::string Trial::report_of(const StudyResult& result) const {
    const StudyRuns runs = only_run(result);
    return report_html(compose_report({runs, settings_}));
}

StudyContext Trial::context() {
    warnings.clear();
    loaded_ = load_scene(spec_, *this);
    settings_ = resolve(spec_.chosen());
    return {loaded_, settings_, *this};
}

std::string block(const Ring& plan, double height_m, const std::string& name) {
    return feature(fmt::format(R"("name": "{}", "height": {})", name, height_m), {plan});
}

const ResultColumn& column(const std::vector<ResultColumn>& columns, std::string_view name) {
    return columns.at(std::ranges::find(columns, name, &ResultColumn::name) - columns.begin());
}

std::string cell(const ResultTable& table, std::string_view label, std::string_view name) {
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (table.rows[row].name == label) {
            return column(table.columns, name).at(row);
        }
    }
    return "no such row";
}

std::string space(const char* name, const Ring& ring) {
    return feature(fmt::format(R"("name": "{}")", name), {ring});
}

std::vector<Record> records_of(const std::filesystem::path& path) {
    const Table table =
        read_table(path.string(), path.string(), [](const auto& names) { return names.size() > 1; });
    std::vector<Record> records(table.rows.size());
    for (std::size_t row = 0; row < records.size(); ++row) {
        for (std::size_t column = 0; column < table.names.size(); ++column) {
            records[row][table.names[column]] = table.rows[row][column];
        }
    }
    return records;
}

std::string epw_text(const std::function<std::string(int, int)>& light, int year) {
    namespace chrono = std::chrono;
    std::string text =
        "LOCATION,Sample,-,SWE,Made,000000,59.33,18.07,1.2047,10\nDESIGN CONDITIONS,0\nTYPICAL/EXTREME "
        "PERIODS,0\n"
        "GROUND TEMPERATURES,0\nHOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0\nCOMMENTS 1,\nCOMMENTS 2,\n"
        "DATA PERIODS,1,1,Data,Sunday,1/1,12/31\n";
    for (int hour = 0; hour < (chrono::year(year).is_leap() ? 8784 : 8760); ++hour) {
        const chrono::year_month_day date(chrono::sys_days(chrono::year(year) / 1 / 1) +
                                          chrono::days(hour / 24));
        text += fmt::format(
            "{},{},{},{},0,?,10.5,5,70,101300,0,0,300,{},0,0,0,0,180,2.5,5,5,20,77777,9,999999999,0,0.1,0,88,"
            "0.2,0,0\n",
            year, static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), hour % 24 + 1,
            light(hour / 24, hour % 24 + 1));
    }
    return text;
}

}  // namespace sunfield::test
