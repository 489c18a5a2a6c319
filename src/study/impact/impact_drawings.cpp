#include "study/impact/impact_drawings.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "study/sensors/contours.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

/// Returns the box of the ground that loses much light, or in an open space a little. For a rule with no pass
/// mark, any loss there counts.
Box2 ground_that_loses(const Rule& rule, const Comparison& comparison, const StudyResult& result) {
    const float much = rule.measure == Measure::sun_hours ? 1 : 2;
    Box2 box;
    const auto add = [&](std::size_t i, float least) {
        if (result.sensors[i].surface == Surface::ground && comparison.loss(i) > least) {
            box.add(glm::dvec2(result.sensors[i].place));
        }
    };
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        add(i, much);
    }
    for (const std::vector<std::uint32_t>& space : result.table(SubjectKind::space).sensors) {
        std::ranges::for_each(
            space, [&](std::uint32_t i) { add(i, rule.needs ? much / 4 : comparison.least_change()); });
    }
    return box;
}

/// Returns the box around the proposal and the places that are harmed, or failing those, that lose light.
Box2 box_that_matters(const ImpactFindings& findings, const StudyResult& result) {
    const ResultTable& places = result.table(SubjectKind::place);
    Box2 box = plan(proposal_bounds(findings.context.loaded.scene));
    for (std::size_t i = 0; i < places.rows.size(); ++i) {
        box.add(places.rows[i].is_urgent || !findings.compares ? bounds(places.outlines[i]) : Box2());
    }
    if (findings.rule.applies_to == Receptor::spaces) {
        std::ranges::for_each(*findings.comparisons, [&](const Comparison& comparison) {
            box.add(ground_that_loses(findings.rule, comparison, result));
        });
    }
    return box.empty() ? result.focus : box.grown(25);
}

void add_ground_maps(const ImpactFindings& findings, const Comparison& comparison, const Box2& box,
                     StudyResult& result) {
    const std::string day = comparison.date.empty() ? "" : ", " + comparison.date;
    const auto scenarios = findings.compares ? std::span<const Scenario>(both_scenarios) : after_only;
    const auto meets = [&](std::size_t i, Scenario scenario) {
        return findings.evaluator.meets(comparison.reading(i), scenario);
    };
    // Ground outside the box is included, since a report widens the box to suit all the options.
    const Box2 drawn = box.grown(glm::length(box.size())).overlap(result.region.box());
    for (const Scenario scenario : findings.rule.needs ? scenarios : scenarios.first(0)) {
        const std::string mark = fmt::format("{:g}{}", findings.rule.needs.value_or(0),
                                             findings.rule.measure == Measure::sun_hours ? " h" : "%");
        ResultMap map{fmt::format("Ground with {}{}{}", mark, comparison.date.empty() ? "" : " of sun", day),
                      box, findings.compares ? key_of(scenario) : ""};
        map.layers = {
            {"under " + mark, {0xaab1c2}, ground_where(result, drawn, [](std::size_t) { return true; })},
            {mark + " or more", {0xfbe08a}, ground_where(result, drawn, [&](std::size_t i) {
                 return meets(i, scenario);
             })}};
        if (findings.compares && scenario == Scenario::after) {
            map.layers.push_back({"newly under " + mark, color_of(Verdict::newly_fails),
                                  ground_where(result, drawn, [&](std::size_t i) {
                                      return meets(i, Scenario::before) && !meets(i, Scenario::after);
                                  })});
        }
        result.maps.push_back(std::move(map));
    }
    for (const Scenario scenario : comparison.date.empty() ? scenarios.first(0) : scenarios) {
        ResultMap map = contour_map(result, drawn, comparison.values.of(scenario),
                                    std::ranges::max(comparison.values.of(Scenario::before)));
        map.title += day;
        map.box = box;
        map.scenario = findings.compares ? key_of(scenario) : "";
        result.maps.push_back(std::move(map));
    }
}

ResultMap verdict_map(const ImpactFindings& findings, std::size_t day, const Box2& box,
                      const StudyResult& result) {
    const std::string& date = findings.comparisons->at(day).date;
    const ResultTable& places = result.table(SubjectKind::place);
    const ResultColumn& verdicts = *places.with_role(ColumnRole::verdict);
    ResultMap map{.title = date.empty() ? "Verdicts" : "Verdicts, " + date, .box = box, .is_on_roofs = true};
    for (const ResultClass& verdict : verdicts.classes) {
        map.layers.push_back({verdict.name, verdict.color});
    }
    for (std::size_t i = 0; i < places.rows.size(); ++i) {
        if (places.rows[i].position.time == date) {
            Footprint& areas = map.layers.at(static_cast<std::size_t>(verdicts.numbers[i])).areas;
            areas.insert(areas.end(), places.outlines[i].begin(), places.outlines[i].end());
        }
    }
    MapLayer dots{findings.compares ? "window that newly fails" : "window that fails", {0x14171c}};
    for (std::size_t i = 0; !findings.verdicts.empty() && i < findings.windows.windows.size(); ++i) {
        const Sensor& sensor = result.sensors[findings.windows.windows[i].sensor];
        if (findings.harms_window(day, i) && !sensor.is_on_proposal) {
            dots.dots.emplace_back(sensor.place);
        }
    }
    map.layers.push_back(std::move(dots));
    std::erase_if(map.layers,
                  [](const MapLayer& layer) { return layer.areas.empty() && layer.dots.empty(); });
    return map;
}

/// Draws the windows that lie in one plane of one property.
class FacadeDrawer {
public:
    FacadeDrawer(const ImpactFindings& findings, const Sensors& sensors, std::size_t day)
        : findings_(findings),
          windows_(findings.windows),
          verdicts_(findings.verdicts[day]),
          sensors_(sensors),
          day_(day),
          date_(findings.verdicts.size() > 1 ? ", " + findings.comparisons->at(day).date : "") {}

    void add_all(std::vector<Elevation>& elevations) const {
        std::map<std::size_t, std::vector<std::size_t>> by_property;
        for (std::size_t i = 0; i < windows_.windows.size(); ++i) {
            by_property[windows_.property_of(windows_.windows[i])].push_back(i);
        }
        std::vector<std::pair<std::size_t, Elevation>> found;
        for (auto& [property, left] : by_property) {
            std::map<std::string, int> titles;
            while (const std::optional<std::vector<std::size_t>> own = take_facade(left)) {
                // The proposal's own facades come last.
                const std::size_t harmed =
                    sensor_of(own->front()).is_on_proposal
                        ? 0
                        : std::ranges::count_if(*own, [&](std::size_t i) { return is_harmed(i); });
                Elevation& elevation = found.emplace_back(harmed, elevation_of(*own)).second;
                if (const int count = ++titles[elevation.title]; count > 1) {
                    elevation.title += fmt::format(" ({})", count);
                }
            }
        }
        std::ranges::stable_sort(found, std::greater(), &std::pair<std::size_t, Elevation>::first);
        std::ranges::transform(found, std::back_inserter(elevations),
                               &std::pair<std::size_t, Elevation>::second);
    }

private:
    [[nodiscard]] const Sensor& sensor_of(std::size_t window) const {
        return sensors_[windows_.windows[window].sensor];
    }

    /// Tells whether a window is harmed and stands in a wall. A skylight has no elevation.
    [[nodiscard]] bool is_harmed(std::size_t window) const {
        return findings_.harms_window(day_, window) && std::abs(sensor_of(window).normal.z) < 0.9F;
    }

    /// Tells whether a window is in the same wall as another, and near enough to share a drawing.
    static bool is_in_view(const Sensor& first, const Sensor& other) {
        constexpr float widest_m = 75;
        const glm::vec2 apart = other.place - first.place;
        return glm::dot(first.normal, other.normal) > 0.95F &&
               std::abs(glm::dot(apart, glm::vec2(first.normal))) < 2.5F && glm::length(apart) < widest_m;
    }

    /// Returns how far to the right of `first` a window is, for someone who looks at the wall.
    [[nodiscard]] double along_m(const Sensor& first, std::size_t window) const {
        return glm::dot(glm::dvec2(sensor_of(window).place - first.place),
                        glm::normalize(glm::dvec2(-first.normal.y, first.normal.x)));
    }

    /// Removes the windows of one facade that has a harmed one from `left`, and returns them with that one
    /// first. Returns nothing if none is harmed.
    [[nodiscard]] std::optional<std::vector<std::size_t>> take_facade(std::vector<std::size_t>& left) const {
        const auto seed = std::ranges::find_if(left, [&](std::size_t i) { return is_harmed(i); });
        if (seed == left.end()) {
            return std::nullopt;
        }
        const Sensor& first = sensor_of(*seed);
        std::vector<std::size_t> own;
        std::ranges::copy_if(left, std::back_inserter(own),
                             [&](std::size_t i) { return i == *seed || is_in_view(first, sensor_of(i)); });
        std::ranges::stable_sort(
            own, {}, [&](std::size_t i) { return std::pair(i != *seed, std::abs(along_m(first, i))); });
        // Two wings in one plane are two facades, so the wall ends at a wide gap between windows.
        const double widest_gap_m = windows_.are_assumed ? 2 * findings_.context.settings.windows.bay_m : 25;
        Interval reached{0, 0};
        std::erase_if(own, [&](std::size_t i) {
            const double x = along_m(first, i);
            const bool is_apart = x < reached.from - widest_gap_m || x > reached.to + widest_gap_m;
            reached = is_apart ? reached : Interval{std::min(reached.from, x), std::max(reached.to, x)};
            return is_apart;
        });
        const std::set<std::size_t> taken(own.begin(), own.end());
        std::erase_if(left, [&](std::size_t i) { return taken.contains(i); });
        return own;
    }

    [[nodiscard]] Elevation elevation_of(const std::vector<std::size_t>& members) const {
        constexpr std::array points{"north", "north-east", "east", "south-east",
                                    "south", "south-west", "west", "north-west"};
        const Sensor& first = sensor_of(members.front());
        const double ground_z = findings_.context.loaded.site.terrain.z(first.place);
        Elevation elevation{
            windows_.properties[windows_.property_of(windows_.windows[members.front()])].name,
            fmt::format("Facing {}{}",
                        points.at(static_cast<std::size_t>((azimuth_of(first.normal) + 382.5) / 45) % 8),
                        date_),
            {}};
        for (const std::size_t i : members) {
            const BuildingWindow& window = windows_.windows[i];
            const glm::dvec2 centre(along_m(first, i), sensor_of(i).place.z - ground_z);
            const glm::dvec2 half(window.width_m / 2, 0.75);
            elevation.panes.push_back(
                {{centre - half, centre + half},
                 color_of(verdicts_.windows[i].verdict),
                 is_harmed(i) || !windows_.are_assumed ? std::to_string(window.number) : "",
                 window.floor});
            // The wall is drawn from the ground up to each window, and a little beyond it.
            Box2 wall = elevation.panes.back().box.grown(std::max(0.32 * window.width_m, 0.65));
            wall.min.y = std::min(wall.min.y + 0.65, 0.0);
            elevation.walls.push_back(wall);
            elevation.box.add(wall);
        }
        elevation.is_proposed = first.is_on_proposal;
        if (!windows_.are_assumed) {
            elevation.walls = {elevation.box};
        }
        return elevation;
    }

    const ImpactFindings& findings_;
    const Windows& windows_;
    const WindowVerdicts& verdicts_;
    const Sensors& sensors_;
    std::size_t day_;
    std::string date_;
};

}  // namespace

void add_impact_drawings(const ImpactFindings& findings, StudyResult& result) {
    const Box2 box = box_that_matters(findings, result);
    const bool is_of_ground =
        findings.rule.applies_to == Receptor::spaces && !result.is_of_points && result.sensor_options.ground;
    for (std::size_t day = 0; day < findings.comparisons->size(); ++day) {
        if (is_of_ground) {
            add_ground_maps(findings, findings.comparisons->at(day), box, result);
        } else if (!result.table(SubjectKind::place).rows.empty()) {
            result.maps.push_back(verdict_map(findings, day, box, result));
        }
        if (!findings.verdicts.empty()) {
            FacadeDrawer(findings, result.sensors, day).add_all(result.elevations);
        }
    }
}

}  // namespace sunfield
