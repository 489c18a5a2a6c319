#pragma once

#include <optional>

#include "core/geometry.h"
#include "study/result_column.h"

namespace sunfield {

/// The kinds of thing that a study reports on. A subject is identified by its kind and its index.
enum class SubjectKind : std::uint8_t {
    sensor,  ///< The index is that of a sensor of the grid, or of one of the user's points.
    window,  ///< The study numbers its windows.
    room,
    dwelling,
    roof,      ///< The study numbers its roof planes.
    building,  ///< The index is into `Site::buildings`.
    space,     ///< The index is into `StudyInputs::spaces`. One past the last stands for all open ground.
    shadow,    ///< The study numbers its shadows.
    /// Anything on which a rule gives a verdict: a property, an open space or a point. The study numbers
    /// them. A report's first page needs their outlines, and the columns "whereabouts", "before", "after" and
    /// "finding".
    place,
    site,       ///< The subject is all that was measured, and the rows are times or scenarios.
    direction,  ///< One solved wind. The study numbers its directions.
    reading,    ///< One of the user's points in one wind, or in one hour. The index is the point's.
    hour,       ///< All that was measured, in one hour. The study numbers its hours.
    material,   ///< All surfaces of one kind and material. The study numbers them.
};

/// What subjects of one kind are called.
struct SubjectWords {
    std::string_view noun;     ///< The word in a sentence, such as "open space".
    std::string_view table;    ///< The name of their table in files, such as "spaces".
    std::string_view heading;  ///< The heading of their table in a report.
};

[[nodiscard]] const SubjectWords& words_for(SubjectKind kind);

/// Says what one row of a table is about. A subject may have several rows.
struct ResultRow {
    std::size_t subject = 0;
    std::string name{};                     ///< The subject's name, which is the same in every output.
    std::optional<std::size_t> building{};  ///< The building that the subject is, or is a part of.
    AxisPosition position{};
    bool is_detail = false;  ///< Whether reports leave the row out, so that only data files have it.
    bool is_urgent = false;  ///< Whether it is harm, which a report brings to its first page.
};

/// The results for subjects of one kind. Writers add each row's name, and the attributes that the user gave
/// its building or open space.
struct ResultTable {
    SubjectKind kind = SubjectKind::building;
    std::vector<ResultRow> rows{};
    std::vector<ResultColumn> columns{};
    /// Subjects that are not features of the site have either an outline or a point for each row, in the
    /// site's metres.
    std::vector<Footprint> outlines{};
    std::vector<glm::dvec2> points{};
    /// The sensors that each row stands for, if pictures are to show its values on them.
    std::vector<std::vector<std::uint32_t>> sensors{};
    /// If the rows are about the user's points, this has the index of each, so that files keep its columns.
    std::vector<std::size_t> user_points{};
    std::string remark{};      ///< A sentence that a report prints above the table.
    bool is_by_group = false;  ///< Whether a row about a building stands for all its parts.
    std::string heading{};     ///< The table's heading in a report, if not the usual one for its kind.

    /// Tells whether tables give the rows' names a column. Shadows, hours and the site are named by their
    /// times, which have columns of their own.
    [[nodiscard]] bool has_name_column() const {
        return kind != SubjectKind::shadow && kind != SubjectKind::site && kind != SubjectKind::hour;
    }

    /// Returns the column of that name. Throws Error if there is none.
    [[nodiscard]] const ResultColumn& column(std::string_view name) const;

    /// Returns the column with that role, or null if there is none.
    [[nodiscard]] const ResultColumn* with_role(ColumnRole role) const;
};

}  // namespace sunfield
