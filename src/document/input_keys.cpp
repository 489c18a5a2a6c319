#include "document/input_keys.h"

#include <algorithm>

#include "core/fail.h"
#include "import/land/read_land.h"
#include "import/models/placing.h"
#include "import/roles.h"
#include "import/vector/encoding.h"
#include "settings/table.h"

namespace sunfield {

bool is_role(std::string_view word) {
    return std::ranges::count(role_names(), lower(word)) > 0;
}

void check_input(const Input& input) {
    if (input.path.empty()) {
        refuse("an input has no path.");
    }
    if (!is_role(input.role)) {
        refuse("{}: {} is no role. This version reads the roles {}.", input.path.string(),
               in_quotes(input.role), join(role_names()));
    }
    constexpr std::array vector_roles{"buildings", "proposal", "points",    "trees", "cover", "spaces",
                                      "area",      "boundary", "protected", "zones", "roads"};
    if (input.features && std::ranges::count(vector_roles, lower(input.role)) == 0) {
        refuse("{}: features from memory cannot have the role {}. They may be {}.", input.path.string(),
               in_quotes(input.role), join({vector_roles.begin(), vector_roles.end()}));
    }
    const auto is_point = [](const InputFeature& feature) { return feature.geometry.point.has_value(); };
    if (input.features && lower(input.role) == "buildings" &&
        std::ranges::any_of(*input.features, is_point)) {
        refuse("{}: a point is no building. Give these features the role points, for sensors, or trees.",
               input.path.string());
    }
    static_cast<void>(iconv_name(input.encoding, input.path.string()));
    check_cover_keys(input);
    placing_of(input);
    for (const std::string& unit : {input.height_unit, input.base_unit}) {
        if (!unit.empty() && std::ranges::count(height_unit_names(), lower(unit)) == 0) {
            refuse("{}: the unit {} must be m, cm, mm, ft, in or levels.", input.path.string(),
                   in_quotes(unit));
        }
    }
}

}  // namespace sunfield
