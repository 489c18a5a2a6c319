#include "study/result_table.h"

#include <algorithm>
#include <array>

#include "core/fail.h"

namespace sunfield {

const SubjectWords& words_for(SubjectKind kind) {
    static constexpr auto words = std::to_array<SubjectWords>({{"point", "sensors", "Points"},
                                                               {"window", "windows", "Windows"},
                                                               {"room", "rooms", "Rooms"},
                                                               {"dwelling", "dwellings", "Dwellings"},
                                                               {"roof", "roofs", "Roof planes"},
                                                               {"building", "buildings", "Buildings"},
                                                               {"open space", "spaces", "Open spaces"},
                                                               {"shadow", "shadows", "Shadows"},
                                                               {"place", "verdicts", "Verdicts"},
                                                               {"site", "site", "The whole site"},
                                                               {"direction", "directions", "Directions"},
                                                               {"reading", "readings", "Readings"},
                                                               {"hour", "hours", "Hour by hour"},
                                                               {"material", "materials", "Materials"}});
    return words.at(static_cast<std::size_t>(kind));
}

const ResultColumn* ResultTable::with_role(ColumnRole role) const {
    const auto found = std::ranges::find(columns, role, &ResultColumn::role);
    return found == columns.end() ? nullptr : &*found;
}

const ResultColumn& ResultTable::column(std::string_view name) const {
    const auto found = std::ranges::find(columns, name, &ResultColumn::name);
    if (found == columns.end()) {
        fail("the table of {} has no column {}.", words_for(kind).table, name);
    }
    return *found;
}

}  // namespace sunfield
