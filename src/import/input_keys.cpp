#include "import/input_keys.h"

#include <algorithm>

#include "core/fail.h"
#include "import/model_file.h"
#include "import/read_land.h"
#include "settings/table.h"

namespace sunfield {

bool is_role(std::string_view word) {
    constexpr auto roles =
        std::to_array<std::string_view>({"buildings", "proposal", "terrain", "surface", "canopy", "photo",
                                         "cover", "trees", "model", "table", "boundary", "weather"});
    return std::ranges::find(roles, lower(word)) != roles.end();
}

void check_input(const Input& input) {
    if (input.path.empty()) {
        refuse("an input has no path.");
    }
    const std::vector<std::string> roles{"buildings", "terrain", "surface", "canopy", "photo",
                                         "cover",     "trees",   "model",   "table"};
    if (std::ranges::count(roles, lower(input.role)) == 0) {
        refuse("{}: {} {}. This version reads the roles {}.", input.path.string(), in_quotes(input.role),
               is_role(input.role) ? "cannot be read" : "is no role", join(roles));
    }
    check_cover_keys(input);
    check_placing(input);
    for (const std::string& unit : {input.height_unit, input.base_unit}) {
        if (!unit.empty() && std::ranges::count(height_unit_names(), lower(unit)) == 0) {
            refuse("{}: the unit {} must be m, ft or levels.", input.path.string(), in_quotes(unit));
        }
    }
}

}  // namespace sunfield
