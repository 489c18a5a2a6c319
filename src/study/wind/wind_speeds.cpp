#include "study/wind/wind_speeds.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "flow/streamlines.h"
#include "study/sensors/contours.h"
#include "study/sensors/groups.h"
#include "study/subjects.h"

namespace sunfield {

namespace {

/// Seeds most lines at head height, where the colours are, and the rest up to the roofs.
std::shared_ptr<const Streaks> streaks_in(const FlowField& field, const WindJob& job,
                                          const Terrain& terrain) {
    const Box2& box = job.plan.focus;
    const auto count = static_cast<std::size_t>(std::clamp(box.size().x * box.size().y / 25, 800.0, 5000.0));
    const double step_m = std::max(job.plan.cell_m, longer_side(box) / 200);
    const auto holds = [&](glm::dvec2 place) {
        return job.area.empty() ? box.grown(20).distance(job.plan.grid.in_grid(place)) == 0
                                : contains(job.area, place);
    };
    const auto streaks = std::make_shared<Streaks>(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t n) {
        // These steps make the R3 sequence, whose points are evenly spread.
        const glm::dvec3 share =
            glm::fract(0.5 + static_cast<double>(n) * glm::dvec3(0.8191725134, 0.6710436067, 0.5497004779));
        const glm::dvec2 place = job.plan.grid.in_site(box.min + glm::dvec2(share) * box.size());
        const double height_m = 2 + std::pow(share.z, 14) * job.plan.tallest_m;
        streaks->at(n) =
            streamline_through(field, {place, terrain.z(place) + height_m}, step_m, 14 * step_m, holds);
    });
    std::erase_if(*streaks, [](const Streamline& line) { return line.size() < 6; });
    return streaks;
}

/// Returns an arrow that is centred on a place.
Polygon arrow_at(glm::dvec2 place, glm::dvec2 along, double width_m) {
    const glm::dvec2 ahead = glm::normalize(along) * width_m;
    const glm::dvec2 left(-ahead.y, ahead.x);
    const glm::dvec2 tip = place + along / 2.0;
    const glm::dvec2 neck = tip - 5.0 * ahead;
    return {{place - along / 2.0 - left / 2.0, neck - left / 2.0, neck - 2.0 * left, tip, neck + 2.0 * left,
             neck + left / 2.0, place - along / 2.0 + left / 2.0}};
}

ResultMap map_of(const WindFindings& findings, const Approach& approach, const FlowField& field,
                 const ResultColumn& speeds, const StudyResult& result) {
    constexpr auto colors = std::to_array<Srgb>(
        {{0x9db8e8}, {0x8fd0e6}, {0xa9dfb8}, {0xe3ee9a}, {0xfbd97c}, {0xf6a465}, {0xe5685a}});
    const double step_m_s = std::max(std::ceil(4 * approach.inflow.speed(20) / colors.size()), 1.0) / 4;
    ResultMap map{
        fmt::format("Wind from {:g}°, {:.1f} m/s at 10 m", approach.from_deg, approach.inflow.speed(10)),
        result.focus, speeds.position.scenario};
    std::vector<float> limits;
    for (const Srgb color : colors) {
        limits.push_back(static_cast<float>(static_cast<double>(limits.size()) * step_m_s));
        map.layers.push_back({fmt::format("from {:g} m/s", limits.back()), color});
    }
    fill_bands(result, speeds.numbers, limits, map);
    MapLayer& arrows = map.layers.emplace_back(MapLayer{"mean direction", {0x2b323c}});
    const Grid<std::uint8_t> lattice(result.focus, longer_side(result.focus) / 40, 0);
    for_each_cell(lattice, [&](glm::ivec2 cell) {
        const glm::dvec2 place = lattice.centre_of(cell);
        const glm::dvec3 head(place,
                              findings.context.loaded.site.terrain.z(place) + result.sensor_options.height_m);
        if (result.region.holds(place) && field.is_open(head)) {
            const glm::dvec2 velocity = field.at(head).velocity;
            if (const double length = glm::length(velocity) / (5 * step_m_s); length > 0.05) {
                arrows.areas.push_back(arrow_at(
                    place, glm::normalize(velocity) * lattice.cell_m * std::min(0.4 + 0.6 * length, 1.0),
                    lattice.cell_m / 16));
            }
        }
    });
    return map;
}

void add_headline(const Approach& approach, const StudyInputs& inputs, std::span<const ResultColumn> speeds,
                  StudyResult& result) {
    const auto figures = [&](const ResultColumn& column) {
        std::vector<std::uint32_t> some = main_sensors(result);
        std::erase_if(some, [&](std::uint32_t n) { return std::isnan(column.numbers[n]); });
        const auto speed = [&](std::size_t n) { return column.numbers[n]; };
        return some.empty() ? "no value"
                            : fmt::format("a mean of {:.1f} m/s and at most {:.1f}",
                                          mean_over(result.sensors, some, speed),
                                          speed(std::ranges::max(some, {}, speed)));
    };
    result.report.headlines.push_back(
        fmt::format("In a wind from {:g}° ({}) that approaches at {:.1f} m/s at 10 m, the scalar speed {} "
                    "the {} has {}{}.",
                    approach.from_deg, compass_point(approach.from_deg), approach.inflow.speed(10),
                    result.is_of_points ? "at" : "over", main_sensors_name(result), figures(speeds.back()),
                    speeds.size() > 1 ? ", against " + figures(speeds.front()) + " before" : ""));
    std::vector<std::uint32_t> some = main_sensors(result);
    const auto rise = [&](std::uint32_t n) { return speeds.back().numbers[n] - speeds.front().numbers[n]; };
    std::erase_if(some, [&](std::uint32_t n) { return !(rise(n) >= 0.1F); });
    if (!some.empty()) {
        const std::uint32_t most = std::ranges::max(some, {}, rise);
        result.report.headlines.back() += fmt::format(
            " Where it rises most{}, it goes from {:.1f} to {:.1f} m/s.",
            result.is_of_points ? ", at " + in_quotes(point_name(inputs, result.sensors[most].index)) : "",
            speeds.front().numbers[most], speeds.back().numbers[most]);
    }
}

void add_means(const ResultColumn& speeds, StudyResult& result) {
    for (ResultTable& table : result.tables) {
        if (table.sensors.empty()) {
            continue;
        }
        ResultColumn means = speeds;
        means.name = "mean_" + speeds.name;
        means.numbers.clear();
        means.streaks.reset();
        for (std::vector<std::uint32_t> some : table.sensors) {
            std::erase_if(some, [&](std::uint32_t n) { return std::isnan(speeds.numbers[n]); });
            means.numbers.push_back(static_cast<float>(
                mean_over(result.sensors, some, [&](std::size_t n) { return speeds.numbers[n]; })));
        }
        table.columns.push_back(std::move(means));
    }
}

void add_direction(const WindFindings& findings, std::size_t direction, StudyResult& result) {
    const WindJob& job = findings.job;
    const Approach& approach = job.approaches[direction];
    std::string tag = job.approaches.size() == 1 ? ""
                      : job.rose                 ? "_prevailing"
                                                 : fmt::format("_{:g}", approach.from_deg);
    std::ranges::replace(tag, '.', '_');
    std::vector<ResultColumn> scalars;
    std::vector<ResultColumn> vectors;
    for (const WindState& state : findings.states) {
        const SolvedWind& wind = state.winds[direction].front();
        ResultColumn& scalar = scalars.emplace_back(
            state.named({"scalar_speed" + tag, "Wind speed", units::metres_a_second}, "_m_s"));
        ResultColumn& vector = vectors.emplace_back(as_detail(
            state.named({"speed" + tag, "Speed of the mean flow", units::metres_a_second}, "_m_s")));
        for (const Sensor& sensor : result.sensors) {
            const FlowSample sample = findings.at(sensor, state, wind);
            scalar.numbers.push_back(sample.scalar_speed());
            vector.vectors.push_back(sample.velocity);
        }
        scalar.is_detail = job.rose.has_value();
        scalar.qualifier = vector.qualifier = fmt::format(
            "from {:g}°{}{}", approach.from_deg,
            job.approaches.size() > 1 ? fmt::format(" at {:.1f} m/s", approach.inflow.speed(10)) : "",
            wind.convergence.has_settled ? "" : ", not settled");
        scalar.ramp = vector.ramp = speed_ramp();
        if (approach.is_pictured) {
            scalar.streaks = vector.streaks =
                streaks_in(wind.throughout, job, findings.context.loaded.site.terrain);
        }
        if (approach.is_pictured && !result.is_of_points && result.sensor_options.ground) {
            result.maps.push_back(map_of(findings, approach, wind.at_heads, scalar, result));
        }
        if (!job.rose && approach.is_pictured) {
            add_means(scalar, result);
        }
    }
    if (!job.rose) {
        add_headline(approach, findings.context.loaded.site.study_inputs, scalars, result);
        result.shown = result.shown.empty() ? scalars.back().name : result.shown;
    }
    if (scalars.size() > 1) {
        scalars.push_back(
            as_detail(change_between(scalars[0], scalars[1], "scalar_speed" + tag + "_change_m_s")));
    }
    result.columns.insert(result.columns.end(), scalars.begin(), scalars.end());
    result.columns.insert(result.columns.end(), vectors.begin(), vectors.end());
}

/// A pictured wind, and what its arrays are called in a volume.
struct NamedField {
    std::string name;
    FlowField field;
};

ResultVolume volume_of(const std::vector<NamedField>& fields, const Box3& box) {
    const FlowFrame& frame = fields.front().field.cells->frame;
    glm::ivec3 low(0);
    ResultVolume volume;
    for (int axis = 0; axis < 3; ++axis) {
        const GridAxis& cells = frame.grid.axes.at(axis);
        low[axis] = cells.cell_at(box.min[axis]) +
                    (cells.centre(cells.cell_at(box.min[axis])) < box.min[axis] ? 1 : 0);
        volume.size[axis] = cells.between_centres(box.max[axis]).first + 1 - low[axis];
    }
    std::vector<std::ptrdiff_t> indices;
    for (int n = 0; n < volume.size.x * volume.size.y * volume.size.z; ++n) {
        const glm::ivec3 cell = low + glm::ivec3(n % volume.size.x, n / volume.size.x % volume.size.y,
                                                 n / (volume.size.x * volume.size.y));
        const glm::dvec3 centre = frame.grid.centre(cell);
        volume.places.emplace_back(frame.grid.in_site(centre), centre.z + frame.floor_z(centre));
        indices.push_back(frame.layout.index(cell));
    }
    for (const auto& [name, field] : fields) {
        std::array<ResultColumn, 3> columns{{{"velocity" + name}, {"k" + name}, {"open" + name}}};
        for (const std::ptrdiff_t index : indices) {
            const std::int32_t slot = field.cells->slots[index];
            columns[0].vectors.push_back(slot < 0 ? glm::vec3(0) : field.samples[slot].velocity);
            columns[1].numbers.push_back(slot < 0 ? 0 : field.samples[slot].energy);
            columns[2].numbers.push_back(slot < 0 ? 0 : field.cells->open[slot]);
        }
        std::ranges::move(columns, std::back_inserter(volume.columns));
    }
    return volume;
}

}  // namespace

void add_speeds(const WindFindings& findings, StudyResult& result) {
    const WindJob& job = findings.job;
    std::vector<NamedField> fields;
    for (std::size_t direction = 0; direction < job.approaches.size(); ++direction) {
        const Approach& approach = job.approaches[direction];
        if (!job.rose || approach.is_pictured) {
            add_direction(findings, direction, result);
        }
        for (const WindState& state :
             approach.is_pictured ? std::span(findings.states) : std::span<const WindState>()) {
            fields.push_back({fmt::format("_{:g}{}", approach.from_deg, state.is_before() ? "_before" : ""),
                              state.winds[direction].front().throughout});
        }
    }
    result.volume = [fields = std::move(fields), box = job.plan.pictured()] {
        return volume_of(fields, box);
    };
}

}  // namespace sunfield
