#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/color.h"
#include "scene/streaks.h"

namespace sunfield {

/// A unit of measurement. A study that needs another defines a constant of its own.
struct Unit {
    std::string_view symbol{};  ///< The spelling for programs, in ASCII, such as "kWh/m2".
    std::string_view text{};    ///< The spelling for headings and legends, such as "kWh/m² a year".
};

namespace units {
inline constexpr Unit metres{"m", "m"};
inline constexpr Unit square_metres{"m2", "m²"};
inline constexpr Unit degrees{"degree", "°"};
inline constexpr Unit hours{"h", "hours"};
inline constexpr Unit metres_a_second{"m/s", "m/s"};
inline constexpr Unit percent{"%", "%"};
}  // namespace units

/// What a column means to the writers, pictures and reports, which never go by its name.
enum class ColumnRole : std::uint8_t {
    value,
    identity,  ///< It says which or where the subject is, and is no result.
    date,
    loss,  ///< A loss of light. Most places have none, so pictures leave those uncoloured and frame the rest.
    /// The area that loses light. A row with none is of little interest, and pictures label the first rows
    /// that have some.
    affected_area,
    rank,    ///< A report lists the rows with the largest values first.
    change,  ///< A change that may go either way. Pictures centre its scale on zero.
    verdict,
    note,     ///< A note on why the row's figures do not cover its whole subject.
    finding,  ///< A sentence that says by how much a place fails or passes.
    doubt,    ///< A note that another plausible height would turn the verdict.
};

enum class ColumnType : std::uint8_t { scalar, classes, vector, text };

/// One of the values that a column of classes can take, such as a verdict.
struct ResultClass {
    std::string name;
    Srgb color;  ///< The colour that stands for the class in pictures.

    bool operator==(const ResultClass&) const = default;
};

/// Places a column or a row on the two axes of a result. An empty member means that it has no one place on
/// that axis, as a year's total has no month and a loss has no scenario.
struct AxisPosition {
    /// The time in ISO 8601: a day, a day and a time, or a month of a typical year such as "--06".
    std::string time{};
    std::string scenario{};  ///< The state of the site: "before" or "after" the proposal.
};

/// A column of results. Its type follows from which of `numbers`, `classes`, `vectors` and `text` it has.
struct ResultColumn {
    std::string name;     ///< The column's name in files. Programs rely on it, so it never changes.
    std::string label{};  ///< What people call it, without its unit.
    Unit unit{};
    int decimals = 2;
    /// The value of each row, or its index into `classes` if there are any. NaN means "not measured".
    std::vector<float> numbers{};
    ColumnRole role = ColumnRole::value;
    std::vector<ResultClass> classes{};
    std::vector<glm::vec3> vectors{};                ///< The vector of each row, as east, north and up.
    std::function<std::string(std::size_t)> text{};  ///< Returns the text of a row.
    /// A name that the columns of one quantity at different times or in different scenarios share. It is
    /// empty if `name` serves.
    std::string quantity{};
    AxisPosition position{};
    std::string qualifier{};  ///< What follows the unit in the heading, such as the day.
    bool is_detail = false;   ///< Whether reports leave the column out, so that only data files have it.

    const char* ramp =
        nullptr;  ///< The colours that suit its values, as `style.ramp` has them, if not the usual.
    std::shared_ptr<const Streaks> streaks{};  ///< The flow that pictures of this column draw, if any.

    /// If the column is one hour of a series that shares its quantity, this is when the hour starts, in the
    /// seconds of `Instant`. Films and the viewers' clock run through such a series.
    std::optional<double> hour_start_s{};
    /// If the column is a temperature of surfaces, this is that of the trees. Pictures of it then look like a
    /// thermal camera's.
    std::optional<float> of_leaves{};

    [[nodiscard]] ColumnType type() const;

    /// Returns the heading for reports and legends, such as "Before (h), 2026-03-21".
    [[nodiscard]] std::string heading() const;

    /// Returns the number by which a row is coloured: its value, its class's index or its vector's length.
    [[nodiscard]] float number(std::size_t row) const;

    /// Returns a row's cell as every output prints it. For a vector, that is its length.
    [[nodiscard]] std::string at(std::size_t row) const;

    /// Returns a scalar column for each component of the vectors, named NAME_east, NAME_north and NAME_up.
    [[nodiscard]] std::vector<ResultColumn> components() const;
};

/// Returns a number as every output prints it: empty for NaN, and never as a negative zero.
[[nodiscard]] std::string number_cell(double value, int decimals);

[[nodiscard]] ResultColumn text_column(std::string name, std::string label, std::vector<std::string> texts,
                                       ColumnRole role = ColumnRole::value);

/// Returns the column, marked as one that only data files have.
[[nodiscard]] ResultColumn as_detail(ResultColumn column);

}  // namespace sunfield
