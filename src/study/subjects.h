#pragma once

#include "study/context.h"
#include "study/result_table.h"

namespace sunfield {

/// Starts the rows about the site's own buildings and open spaces, under the names that all outputs use.
class Subjects {
public:
    /// The context's site must outlive this object.
    explicit Subjects(const StudyContext& context);

    [[nodiscard]] ResultRow building(std::size_t index) const {
        return {index, building_names_[index], index};
    }
    [[nodiscard]] ResultRow space(std::size_t index) const { return {index, spaces_[index].name}; }

    /// Returns a column that says where the rows' buildings are, if their names do not: an address, or
    /// failing that, for a building that is known only by a number, the nearest street.
    [[nodiscard]] ResultColumn whereabouts(std::span<const ResultRow> rows) const;

private:
    const Site& site_;
    const std::vector<OpenSpace>& spaces_;
    std::vector<std::string> building_names_;
};

/// Returns what one of the user's points is called: its name, else its id, else its number from 1.
[[nodiscard]] std::string point_name(const StudyInputs& study_inputs, std::size_t point);

/// Returns the name of each point, with its property and then its number added where another has the same.
[[nodiscard]] std::vector<std::string> distinct_point_names(const StudyInputs& study_inputs);

}  // namespace sunfield
