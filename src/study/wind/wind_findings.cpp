#include "study/wind/wind_findings.h"

#include <algorithm>

#include "core/cells.h"
#include "core/text.h"

namespace sunfield {

ResultColumn WindState::named(ResultColumn column, const std::string& ending) const {
    column.quantity = column.name + ending;
    column.name += (is_before() ? "_before" : "") + ending;
    column.label += scenario.empty() ? "" : ", " + scenario;
    column.position.scenario = scenario;
    return column;
}

FlowSample WindFindings::at(const Sensor& sensor, const WindState& state, const SolvedWind& wind,
                            double lift_m) const {
    const bool is_new = sensor.surface == Surface::roof &&
                        context.loaded.site.buildings.at(sensor.building).phase == Phase::proposed;
    return is_new && state.is_before()
               ? FlowSample{glm::vec3(no_value), no_value}
               : wind.at_heads.at(glm::dvec3(sensor.place) + glm::dvec3(0, 0, lift_m));
}

ResultColumn change_between(const ResultColumn& before, const ResultColumn& after, std::string name) {
    ResultColumn change{std::move(name), "Change in " + lower(after.label.substr(0, after.label.rfind(','))),
                        after.unit, after.decimals, after.numbers};
    std::ranges::transform(after.numbers, before.numbers, change.numbers.begin(), std::minus());
    change.qualifier = after.qualifier;
    change.role = ColumnRole::change;
    return change;
}

std::vector<std::uint32_t> main_sensors(const StudyResult& result) {
    std::vector<std::uint32_t> some;
    const bool has_ground = std::ranges::count(result.sensors, Surface::ground, &Sensor::surface) > 0;
    for (std::uint32_t n = 0; n < result.sensors.size(); ++n) {
        if (!has_ground || result.sensors[n].surface == Surface::ground) {
            some.push_back(n);
        }
    }
    return some;
}

const char* main_sensors_name(const StudyResult& result) {
    return result.is_of_points                                                         ? "points"
           : std::ranges::count(result.sensors, Surface::ground, &Sensor::surface) > 0 ? "open ground"
                                                                                       : "roofs";
}

const char* speed_ramp() {
    return "#1d2b64,#1f5fa8,#2a9db8,#6fcf97,#f0df5a,#f08a3a,#c9302c";
}

}  // namespace sunfield
