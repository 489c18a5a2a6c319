#include "viewer/facts.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace sunfield {

namespace {

Assignments heights_of(const ViewerState& viewer_state, std::size_t index) {
    constexpr std::array sources{"", ", from its storeys", ", a guess"};
    const SceneBuilding& building = viewer_state.scene().buildings.at(index);
    const auto metres = [](double value) { return to_toml(std::round(value * 10) / 10) + " m"; };
    Assignments heights{
        {"Height", metres(building.top_m) +
                       sources.at(static_cast<std::size_t>(viewer_state.site().height_sources.at(index)))}};
    if (building.whole_top_m > building.top_m + 0.05) {
        heights.push_back({"Highest part", metres(building.whole_top_m)});
    }
    return heights;
}

/// Shortens a number such as 8.3100004196167, which is what some files make of 8.31 in single precision.
std::string without_noise(std::string_view text) {
    const std::optional<double> number = parse_number(text);
    const std::size_t point = text.find('.');
    const bool is_noisy = number && point != std::string_view::npos && text.size() - point > 10 &&
                          std::abs(static_cast<float>(*number) - *number) < 1e-11 * std::abs(*number);
    return is_noisy ? fmt::format("{}", static_cast<float>(*number)) : std::string(text);
}

/// Returns a building's height and attributes, without those that repeat the card or only number a file's
/// rows.
Assignments own_facts(const ViewerState& viewer_state, std::size_t index) {
    constexpr std::array<std::string_view, 3> row_numbers{"fid", "ogc_fid", "objectid"};
    const BundledSite& site = viewer_state.site();
    Assignments facts = heights_of(viewer_state, index);
    const std::string height = facts.front().value;
    for (const AttributeTable::Entry& entry : site.attributes.row(index)) {
        const Assignment fact{site.attributes.names()[entry.name],
                              without_noise(site.attributes.value(entry))};
        const std::string key = lower(fact.key);
        const bool is_title = (key == "name" || key == "id") && trim(fact.value) == site.names.at(index);
        const bool is_height = key == "height" && fact.value + " m" == height;
        if (!is_title && !is_height && !key.empty() && std::ranges::count(row_numbers, key) == 0) {
            facts.push_back(fact);
        }
    }
    return facts;
}

/// Builds the part of a card that comes from a study.
class ResultCard {
public:
    explicit ResultCard(const ViewerState& viewer_state)
        : state_(viewer_state), run_(*viewer_state.chosen().run) {
        if (const Probe* probe = state_.probe()) {
            if (const std::optional<double> index = run_.layout.value_at(probe->point, probe->normal)) {
                sensor_ = static_cast<std::uint32_t>(*index);
            }
        }
    }

    [[nodiscard]] Assignments facts() {
        const std::optional<std::size_t> building = state_.selected();
        facts_ = {{"", building ? state_.site().names.at(*building) : ""}};
        for (const BundledTable& table : run_.tables) {
            table.is_of_wholes ? add_wholes(table) : add_part(table);
        }
        if (state_.probe() != nullptr) {
            add_spot();
        }
        facts_.front().value = facts_.front().value.empty() ? "Ground" : facts_.front().value;
        return facts_;
    }

private:
    /// Says how well a row fits what was clicked: 2 if it is about just that, 1 if about another part of the
    /// same building, and 0 if not at all.
    [[nodiscard]] int fit_of(const BundledRow& row) const {
        const std::optional<std::size_t> building = state_.selected();
        if (!row.building) {
            const bool is_inside =
                !building && state_.probe() != nullptr && contains(row.outline, state_.probe()->point);
            return is_inside || has_sensor(row) ? 2 : 0;
        }
        const bool is_here = building && (*row.building < proposed_key || !state_.chosen().is_borrowed());
        const std::optional<std::size_t> own = is_here ? state_.site().index_of(*row.building) : std::nullopt;
        if (!own || !building) {
            return 0;
        }
        const std::vector<SceneBuilding>& all = state_.scene().buildings;
        return own == building ? 2 : all[*own].group_id == all[*building].group_id ? 1 : 0;
    }

    [[nodiscard]] bool has_sensor(const BundledRow& row) const {
        return sensor_ && std::ranges::count(row.sensors, *sensor_) > 0;
    }

    void add_wholes(const BundledTable& table) {
        constexpr std::size_t most_rows = 12;
        int best = 1;
        std::vector<const BundledRow*> rows;
        for (const BundledRow& row : table.rows) {
            const int fit = fit_of(row);
            if (fit > best) {
                best = fit;
                rows.clear();
            }
            if (fit == best && rows.size() < most_rows) {
                rows.push_back(&row);
            }
        }
        for (const BundledRow* row : rows) {
            std::string& title = facts_.front().value;
            title = title.empty() ? row->name : title;
            const bool is_first = facts_.size() == 1;
            const std::string option =
                run_.option.empty() || !state_.chosen().is_borrowed() ? "" : "With " + run_.option;
            const std::string heading = row->name != title                         ? row->name
                                        : is_first                                 ? option
                                        : table.noun == "Building" && has_verdict_ ? "Means over the building"
                                                                                   : "";
            add_row(heading, table, *row, rows.size() == 1);
        }
        has_verdict_ = has_verdict_ || (!rows.empty() && table.noun != "Building");
    }

    void add_part(const BundledTable& table) {
        const auto row =
            std::ranges::find_if(table.rows, [&](const BundledRow& one) { return has_sensor(one); });
        if (row != table.rows.end()) {
            add_row(table.noun + " " + row->name, table, *row, false);
        }
    }

    void add_row(const std::string& heading, const BundledTable& table, const BundledRow& row,
                 bool skips_repeats) {
        if (!heading.empty()) {
            facts_.push_back({"", heading});
        }
        const std::vector<std::string_view> cells = split(row.cells, {&BundledRow::separator, 1});
        for (std::size_t i = 0; i < std::min(cells.size(), table.headings.size()); ++i) {
            const Assignment fact{table.headings[i], std::string(cells[i])};
            if (!fact.value.empty() && (!skips_repeats || std::ranges::count(facts_, fact) == 0)) {
                facts_.push_back(fact);
            }
        }
    }

    /// Adds the value of the column that is shown, with those before and after in a comparison.
    void add_spot() {
        facts_.push_back({"", "At this spot"});
        const BundledColumn* shown = state_.chosen().column;
        const std::size_t start = facts_.size();
        // Where many quantities have a before and an after, only the one that is shown has room.
        constexpr std::ptrdiff_t most_compared = 8;
        const bool has_room = std::ranges::count_if(run_.columns, [](const BundledColumn& column) {
                                  return !column.scenario.empty();
                              }) <= most_compared;
        for (const BundledColumn& column : run_.columns) {
            const float value = sensor_ ? column.values.at(*sensor_) : std::nanf("");
            const bool is_of_same_hour =
                shown != nullptr && !column.series.empty() && column.hour_start_s == shown->hour_start_s;
            const bool is_wanted = &column == shown || is_of_same_hour ||
                                   (!column.scenario.empty() &&
                                    (has_room || (shown != nullptr && column.quantity == shown->quantity)));
            if (is_wanted && column.is_of_sensors && !std::isnan(value)) {
                const std::vector<std::string>& classes = column.colours.classes;
                facts_.push_back({column.colours.title, classes.empty()
                                                            ? fmt::format("{:.{}f}", value, column.decimals)
                                                            : classes.at(static_cast<std::size_t>(value))});
            }
        }
        if (facts_.size() == start) {
            facts_.push_back({"Value", "not measured here"});
        }
    }

    const ViewerState& state_;
    const BundledRun& run_;
    std::optional<std::uint32_t> sensor_;
    Assignments facts_;
    bool has_verdict_ = false;
};

}  // namespace

Assignments facts_of_selection(const ViewerState& viewer_state) {
    const std::optional<std::size_t> index = viewer_state.selected();
    if (!index && viewer_state.probe() == nullptr) {
        return {};
    }
    Assignments facts;
    if (viewer_state.chosen().run != nullptr) {
        facts = ResultCard(viewer_state).facts();
    } else {
        facts.push_back({"", index ? viewer_state.site().names.at(*index) : "Ground"});
    }
    if (index && facts.size() > 1) {
        facts.push_back({"", "The building"});
    }
    return index ? facts + own_facts(viewer_state, *index) : facts;
}

std::string credit_line(const ViewerState& viewer_state) {
    return credit_line(viewer_state.bundle().credits, viewer_state.settings().caption.credit);
}

bool is_false_night(const ViewerState& viewer_state) {
    return viewer_state.settings().sky.night && viewer_state.sun().altitude_deg > 0;
}

std::string moment_text(const ViewerState& viewer_state) {
    const Calendar& calendar = viewer_state.bundle().calendar;
    return is_by_hand(viewer_state.settings().sun) || is_false_night(viewer_state)
               ? ""
               : fmt::format("{}, {} {}", calendar.date_text(viewer_state.time().day),
                             time_text(viewer_state.time().minute),
                             calendar.clock_name(viewer_state.instant()));
}

std::vector<std::string> conditions_of(const ViewerState& viewer_state) {
    const ChosenResult& chosen = viewer_state.chosen();
    if (chosen.run != nullptr && chosen.column == nullptr) {
        return {"This study measured the site only with the proposal built."};
    }
    return chosen.run != nullptr ? chosen.run->conditions : std::vector<std::string>();
}

std::string hint_of(const ViewerState& viewer_state) {
    if (viewer_state.tool() != Tool::measure) {
        return "";
    }
    const std::vector<glm::dvec3>& marks = viewer_state.marks;
    if (marks.size() < 2) {
        return marks.empty() ? "Click a point to measure from. A point on a building gives its height."
                             : "Click a second point for the distance.";
    }
    const glm::dvec3 apart = marks[1] - marks[0];
    return fmt::format("{:.1f} m apart: {:.1f} m in plan, and {:.1f} m in height. Click to start again.",
                       glm::length(apart), glm::length(glm::dvec2(apart)), std::abs(apart.z));
}

}  // namespace sunfield
