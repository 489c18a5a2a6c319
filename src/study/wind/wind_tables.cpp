#include "study/wind/wind_tables.h"

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/subjects.h"

namespace sunfield {

namespace {

ResultColumn direction_column() {
    return {"from_deg", "From", units::degrees, 1, {}, ColumnRole::identity};
}

void add_areas(ResultTable table, const std::vector<Coverage>& coverages, StudyResult& result) {
    ResultColumn areas{"measured_area_m2", "Area", units::square_metres, 0};
    for (const std::vector<std::uint32_t>& some : table.sensors) {
        areas.numbers.push_back(static_cast<float>(area_of(result.sensors, some)));
    }
    table.columns = {areas};
    report_coverage(coverages, table, result.report);
    result.tables.push_back(std::move(table));
}

/// Adds one flow's row to the table of directions, and returns whether it settled.
bool add_flow(const WindJob& job, const WindState& state, std::size_t direction, std::size_t trees,
              ResultTable& table) {
    const Approach& approach = job.approaches[direction];
    const Convergence& how = state.winds[direction][trees].convergence;
    const char* site = state.scenario.empty() ? ""
                       : state.is_before()    ? " on the existing site"
                                              : " with the proposal";
    table.rows.push_back(
        {.subject = direction,
         .name = fmt::format("{:g}°{}{}", approach.from_deg, site, trees > 0 ? ", trees bare" : ""),
         .position = {.scenario = state.scenario}});
    const std::array<double, 7> values{approach.from_deg,
                                       job.rose ? 100 * job.rose->periods.front()[direction].share : no_value,
                                       approach.inflow.roughness_m(),
                                       1.0 * how.iterations(),
                                       100.0 * how.changes.back(),
                                       100.0 * how.mass_error,
                                       how.has_settled ? 1.0 : 0.0};
    for (std::size_t column = 0; column < values.size(); ++column) {
        table.columns[column].numbers.push_back(static_cast<float>(values.at(column)));
    }
    return how.has_settled;
}

}  // namespace

void start_area_tables(const StudyContext& context, StudyResult& result) {
    const Site& site = context.loaded.site;
    const Subjects subjects(context);
    CoverageGauge gauge(context, result);
    ResultTable spaces{SubjectKind::space};
    std::vector<Coverage> coverages;
    for (const auto& [space, some] : sensors_by_space(site, result)) {
        spaces.rows.push_back(subjects.space(space));
        spaces.sensors.push_back(some);
        coverages.push_back(gauge.of_space(space, some));
    }
    add_areas(std::move(spaces), std::exchange(coverages, {}), result);
    ResultTable roofs{.kind = SubjectKind::building, .heading = "Roofs and terraces"};
    for (const auto& [building, some] : sensors_by_building(site, result, false)) {
        if (!some.empty()) {
            roofs.rows.push_back(subjects.building(building));
            roofs.sensors.push_back(some);
            coverages.push_back(gauge.of_building(building, false, Surface::roof, some));
        }
    }
    add_areas(std::move(roofs), coverages, result);
}

void add_directions(const WindFindings& findings, StudyResult& result) {
    const WindJob& job = findings.job;
    ResultTable table{.kind = SubjectKind::direction,
                      .columns = {as_detail(direction_column()),
                                  {"hours_pct", "Hours", units::percent, 1},
                                  {"roughness_m", "Roughness", units::metres, 3},
                                  {"iterations", "Iterations", {}, 0},
                                  {"last_change_pct", "Last change", units::percent, 3},
                                  {"mass_error_pct", "Mass error", units::percent, 3},
                                  {.name = "settled",
                                   .label = "Settled",
                                   .classes = {{"no", {0xc9302c}}, {"yes", {0x5fae7f}}}}},
                      .remark =
                          "The last change is that of the speeds at head height in the last 20 iterations, "
                          "over the approaching wind's speed at 10 m."};
    std::vector<std::string> unsettled;
    for (const WindState& state : findings.states) {
        for (std::size_t flow = 0; flow < job.approaches.size() * job.bare_trees.size(); ++flow) {
            if (!add_flow(job, state, flow / job.bare_trees.size(), flow % job.bare_trees.size(), table)) {
                unsettled.push_back(table.rows.back().name);
            }
        }
    }
    if (!unsettled.empty()) {
        const std::string text = fmt::format(
            "{} of {} flows did not settle, and so are uncertain: the wind from {}. Each is the mean of its "
            "last iterations.",
            unsettled.size(), table.rows.size(), join(unsettled));
        result.report.add_caveat(text);
        findings.context.observer.warning(text + " A higher airflow.iterations may help.");
    }
    result.tables.push_back(std::move(table));
}

void add_readings(const WindFindings& findings, StudyResult& result) {
    const StudyInputs& inputs = findings.context.loaded.site.study_inputs;
    const std::vector<Approach>& approaches = findings.job.approaches;
    ResultTable table{.kind = SubjectKind::reading, .columns = {direction_column()}};
    std::vector<const Sensor*> sensors(inputs.points.size());
    std::ranges::for_each(result.sensors, [&](const Sensor& sensor) { sensors.at(sensor.index) = &sensor; });
    for (std::size_t row = 0; row < sensors.size() * approaches.size(); ++row) {
        const std::size_t point = row / approaches.size();
        table.rows.push_back({point, point_name(inputs, point)});
        table.points.push_back(inputs.points[point].place);
        table.user_points.push_back(point);
        table.columns.front().numbers.push_back(
            static_cast<float>(approaches[row % approaches.size()].from_deg));
    }
    std::vector<std::string> notes(table.rows.size());
    for (auto state = findings.states.rbegin(); state != findings.states.rend(); ++state) {
        std::array columns{state->named({"speed", "Mean speed", units::metres_a_second, 3}, "_m_s"),
                           state->named({"scalar_speed", "Scalar speed", units::metres_a_second, 3}, "_m_s"),
                           state->named({"east", "Toward east", units::metres_a_second, 3}, "_m_s"),
                           state->named({"north", "Toward north", units::metres_a_second, 3}, "_m_s"),
                           state->named({"up", "Upward", units::metres_a_second, 3}, "_m_s"),
                           state->named({"k", "Turbulent energy", {"m2/s2", "m²/s²"}, 4}, "_m2_s2")};
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            const Sensor* sensor = sensors[row / approaches.size()];
            const SolvedWind& wind = state->winds[row % approaches.size()].front();
            const FlowSample sample = sensor != nullptr ? findings.at(*sensor, *state, wind)
                                                        : FlowSample{glm::vec3(no_value), no_value};
            const std::array values{glm::length(sample.velocity),
                                    sample.scalar_speed(),
                                    sample.velocity.x,
                                    sample.velocity.y,
                                    sample.velocity.z,
                                    sample.energy};
            for (std::size_t column = 0; column < values.size(); ++column) {
                columns.at(column).numbers.push_back(values.at(column));
            }
            if (notes[row].empty()) {
                notes[row] = std::isnan(sample.energy) && !state->is_before()
                                 ? "It is not in the open air, or in a gap too narrow for the grid."
                             : wind.convergence.has_settled ? ""
                                                            : "This flow did not settle.";
            }
        }
        table.columns.insert(table.columns.end(), columns.begin(), columns.end());
    }
    table.columns.push_back(text_column("measured_note", "Note", std::move(notes), ColumnRole::note));
    result.tables.push_back(std::move(table));
}

}  // namespace sunfield
