#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/presentation.h"

namespace sunfield {

/// Identifies a building in all the design options, whose scenes may give it different indices. An existing
/// building's key is its place among the existing ones. A proposed one's is `proposed_key` plus its index,
/// and means something only in its own option.
using BuildingKey = std::uint32_t;
inline constexpr BuildingKey proposed_key = 1U << 24U;

/// A column of a result that can colour the site.
struct BundledColumn {
    std::string name;  ///< The name that `study.show` takes.
    std::string
        quantity;  ///< The name that the column shares with its twin in the other scenario, and its time.
    std::string scenario;
    int decimals = 2;
    bool is_of_sensors = true;  ///< False if each sensor only shows the value of the subject that it is on.
    ResultOverlay colours;      ///< The title and the colour scale, with no values.
    Legend legend;
    std::vector<float> values;  ///< The value at each sensor, rounded as in the tables, or NaN.
    std::vector<std::pair<BuildingKey, Srgb>> painted;  ///< Buildings that take one colour all over.
    std::shared_ptr<const Streaks> streaks{};
    /// If the column is one hour of a series, this is the series' title. The viewer's clock then chooses the
    /// hour.
    std::string series{};
    double hour_start_s = 0;

    /// Returns what the list of results calls it.
    [[nodiscard]] const std::string& listed_title() const { return series.empty() ? colours.title : series; }
};

/// A row of a result's table, as a card shows it.
struct BundledRow {
    /// Stands between the cells of a row.
    static constexpr char separator = '\x1F';

    std::string name;
    std::optional<BuildingKey> building;
    std::string cells;
    std::string summary;  ///< What a list says about the row. It is empty unless the row is listed.
    std::vector<std::uint32_t> sensors;  ///< For a part of a building, such as a window, the sensors on it.
    Footprint outline;                   ///< For an open space, its outline.
    Box3 bounds;                         ///< The box to fly to, unless the row is about a whole building.
    glm::vec2 facing{0};                 ///< The way in which the affected walls face, or zero.
};

struct BundledTable {
    /// Tells whether a row is about a whole building or open space. If not, it is about a part of one.
    bool is_of_wholes = true;
    std::string noun;  ///< What a card calls a part, such as "Window".
    std::vector<std::string> headings;
    std::vector<BundledRow> rows;
};

/// The result for one design option under one rule, as the viewers show it.
struct BundledRun {
    std::string option;
    std::string rule;
    std::vector<std::string> conditions;  ///< Lines that say which day, rule and sky the figures are for.
    ResultOverlay layout;                 ///< An overlay whose values are the indices of the sensors.
    std::vector<BundledColumn> columns;
    std::string first_column;  ///< The name of the column that is shown until the user chooses one.
    std::vector<BundledTable> tables;
    std::string list_title;      ///< The heading of the rows that have a summary, such as "What fails".
    std::uint32_t failures = 0;  ///< The number of places that fail the rule.
    std::vector<PlacedLabel> labels;
    std::vector<std::vector<glm::dvec3>> outlines;
    bool depends_on_sun = true;  ///< Whether a clicked spot gets a diagram of the sun's paths.
};

}  // namespace sunfield
