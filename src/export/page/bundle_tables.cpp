#include "export/page/bundle_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/text.h"

namespace sunfield {

namespace {

/// The most rows in a list, unless they are failures, of which none is left out.
constexpr std::size_t most_ranked = 30;

bool is_on_card(const ResultColumn& column, const ResultTable& table) {
    // A card has room for the figures behind a verdict, and for what they measure.
    if (table.kind == SubjectKind::place &&
        (column.type() == ColumnType::scalar || column.name == "measure")) {
        return true;
    }
    return !column.is_detail && column.role != ColumnRole::identity && column.name != "whereabouts";
}

/// Returns a cell as the tables print it, with its unit.
std::string with_unit(const ResultColumn& column, std::size_t row) {
    return fmt::format("{} {}",
                       column.decimals == 0 ? grouped(std::lround(column.number(row))) : column.at(row),
                       column.unit.text);
}

class RowBundler {
public:
    RowBundler(const StudyRun& run, const BundledSite& site, std::span<const std::string> full_names)
        : result_(*run.result), site_(run.loaded->site), bundled_site_(site), full_names_(full_names) {
        for (std::uint32_t i = 0; i < result_.sensors.size(); ++i) {
            if (const Sensor& sensor = result_.sensors[i]; sensor.surface == Surface::facade) {
                by_group_[site_.buildings.at(sensor.building).group_id].push_back(i);
            }
        }
    }

    [[nodiscard]] BundledTable bundled(const ResultTable& table) const {
        using enum SubjectKind;
        BundledTable made{table.kind == building || table.kind == space || table.kind == place,
                          std::string(words_for(table.kind).noun),
                          {},
                          {}};
        made.noun.front() = static_cast<char>(made.noun.front() - 'a' + 'A');
        std::vector<const ResultColumn*> columns;
        for (const ResultColumn& column : table.columns) {
            if (is_on_card(column, table)) {
                columns.push_back(&column);
                made.headings.push_back(column.heading());
            }
        }

        for (std::size_t i = 0; i < table.rows.size(); ++i) {
            BundledRow& row = made.rows.emplace_back(subject_of(table, i, made.is_of_wholes));
            for (const ResultColumn* column : columns) {
                row.cells += private_to(table.rows[i], column->at(i)) + BundledRow::separator;
            }
        }
        return made;
    }

    /// Replaces the name that the tables give the row's building with the one that the viewer may show.
    [[nodiscard]] std::string private_to(const ResultRow& row, std::string text) const {
        const std::string full = row.building ? full_names_[*row.building] : "";
        if (const std::size_t start = text.find(full); row.building && start != std::string::npos) {
            text.replace(start, full.size(), bundled_site_.names.at(*row.building));
        }
        return text;
    }

private:
    [[nodiscard]] BundledRow subject_of(const ResultTable& table, std::size_t index, bool is_whole) const {
        const ResultRow& about = table.rows[index];
        BundledRow row;
        row.name = private_to(about, about.name);
        row.building = about.building ? std::optional(bundled_site_.key_of(*about.building)) : std::nullopt;
        const std::vector<OpenSpace>& spaces = site_.study_inputs.spaces;
        if (table.kind == SubjectKind::space && about.subject < spaces.size()) {
            row.outline = spaces[about.subject].area;
        } else if (table.kind == SubjectKind::place && !about.building) {
            row.outline = table.outlines.at(index);
        }
        for_each_point(row.outline, [&](glm::dvec2 corner) {
            row.bounds.add(glm::dvec3(corner, site_.terrain.z(corner)));
        });
        const std::vector<std::uint32_t> sensors =
            table.sensors.empty() ? std::vector<std::uint32_t>() : table.sensors[index];
        if (!is_whole || (!about.building && sensors.size() == 1)) {
            row.sensors = sensors;
        }
        if (is_whole || table.kind == SubjectKind::window) {
            row.facing =
                affected_side(sensors.empty() && about.building ? sensors_on(*about.building) : sensors);
        }
        // Windows can be looked up by name.
        const bool is_listed = !table.user_points.empty() || table.kind == SubjectKind::window;
        for (const std::uint32_t sensor : is_listed ? sensors : std::span<const std::uint32_t>()) {
            row.bounds.add(glm::dvec3(result_.sensors[sensor].place));
        }
        return row;
    }

    /// Returns the sensors on all the parts of a building.
    [[nodiscard]] std::vector<std::uint32_t> sensors_on(std::size_t building) const {
        const auto found = by_group_.find(site_.buildings[building].group_id);
        return found == by_group_.end() ? std::vector<std::uint32_t>() : found->second;
    }

    /// Returns the mean direction in which the sensors face, with those that lose light counting most.
    [[nodiscard]] glm::vec2 affected_side(const std::vector<std::uint32_t>& sensors) const {
        const auto losses = std::ranges::find(result_.columns, ColumnRole::loss, &ResultColumn::role);
        glm::vec2 sum(0);
        for (const std::uint32_t sensor : sensors) {
            const float loss =
                losses != result_.columns.end() && losses->number(sensor) > 0 ? losses->number(sensor) : 0;
            sum += glm::vec2(result_.sensors[sensor].normal) * (0.001F + loss);
        }
        return glm::length(sum) > 1e-4F ? glm::normalize(sum) : glm::vec2(0);
    }

    const StudyResult& result_;
    const Site& site_;
    const BundledSite& bundled_site_;
    std::span<const std::string> full_names_;
    std::map<std::size_t, std::vector<std::uint32_t>> by_group_;
};

void list_failures(const ResultTable& table, const RowBundler& bundler, BundledTable& bundled) {
    const ResultColumn* verdicts = table.with_role(ColumnRole::verdict);
    const ResultColumn* findings = table.with_role(ColumnRole::finding);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (table.rows[i].is_urgent && verdicts != nullptr) {
            bundled.rows[i].summary =
                bundler.private_to(table.rows[i], findings != nullptr ? findings->at(i) : verdicts->at(i));
        }
    }
}

/// Lists the rows with the greatest values of a column, and moves them to the front.
void list_greatest(const ResultColumn& column, const ResultColumn* notes, BundledTable& bundled) {
    std::vector<std::size_t> order(bundled.rows.size());
    std::iota(order.begin(), order.end(), 0);
    const auto value = [&](std::size_t row) { return column.number(row) > 0 ? column.number(row) : 0; };
    std::ranges::stable_sort(order, std::greater(), value);
    std::vector<BundledRow> rows;
    for (const std::size_t i : order) {
        rows.push_back(std::move(bundled.rows[i]));
        if (rows.size() <= most_ranked && value(i) > 0) {
            rows.back().summary = trim(fmt::format("{}: {}. {}", column.label, with_unit(column, i),
                                                   notes != nullptr ? notes->at(i) : ""));
        }
    }
    bundled.rows = std::move(rows);
}

}  // namespace

void bundle_tables(const StudyRun& run, const BundledSite& bundled_site,
                   std::span<const std::string> full_names, BundledRun& bundled) {
    const RowBundler bundler(run, bundled_site, full_names);
    using enum SubjectKind;
    const bool is_judged = !run.result->table(place).rows.empty();
    for (const SubjectKind kind : {place, building, space, window, room, dwelling, roof}) {
        const ResultTable& table = run.result->table(kind);
        const bool repeats_windows =
            (kind == room || kind == dwelling) && table.rows.size() == run.result->table(window).rows.size();
        if (table.rows.empty() || repeats_windows) {
            continue;
        }
        BundledTable& made = bundled.tables.emplace_back(bundler.bundled(table));
        const ResultColumn* losing = table.with_role(ColumnRole::affected_area);
        const ResultColumn* ranked = losing != nullptr ? losing : table.with_role(ColumnRole::rank);
        if (kind == place) {
            bundled.list_title = "What fails";
            list_failures(table, bundler, made);
            bundled.failures = std::ranges::count_if(table.rows, &ResultRow::is_urgent);
        } else if (!is_judged && made.is_of_wholes && ranked != nullptr) {
            bundled.list_title = losing != nullptr ? "What loses most" : "Highest ranked";
            list_greatest(*ranked, table.with_role(ColumnRole::note), made);
        }
    }
}

}  // namespace sunfield
