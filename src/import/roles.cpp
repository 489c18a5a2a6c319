#include "import/roles.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "import/formats.h"
#include "import/models/ifc_model.h"
#include "import/scans/point_clouds.h"

namespace sunfield {
namespace {

struct Role {
    std::string_view name;
    std::vector<Input> SortedInputs::*list;
};

constexpr auto roles = std::to_array<Role>(
    {{"buildings", &SortedInputs::buildings}, {"terrain", &SortedInputs::terrain},
     {"surface", &SortedInputs::surface},     {"canopy", &SortedInputs::canopy},
     {"photo", &SortedInputs::photo},         {"cover", &SortedInputs::cover},
     {"trees", &SortedInputs::trees},         {"model", &SortedInputs::models},
     {"table", &SortedInputs::tables},        {"proposal", &SortedInputs::buildings},
     {"boundary", &SortedInputs::boundary},   {"area", &SortedInputs::area},
     {"spaces", &SortedInputs::spaces},       {"points", &SortedInputs::points},
     {"weather", &SortedInputs::weather},     {"protected", &SortedInputs::protected_land},
     {"zones", &SortedInputs::zones},         {"roads", &SortedInputs::roads},
     {"landuse", &SortedInputs::land_use},    {"lidar", &SortedInputs::lidar}});

}  // namespace

std::vector<std::string> role_names() {
    std::vector<std::string> names(roles.size());
    std::ranges::transform(roles, names.begin(), &Role::name);
    return names;
}

std::string role_of(const Input& input) {
    const std::string role = lower(input.role);
    const Format* format = role == "buildings" ? format_of(input) : nullptr;
    return format != nullptr ? std::string(format->role) : role;
}

bool is_proposal(const Input& input) {
    return lower(input.role) == "proposal";
}

SortedInputs sort_by_role(std::span<const Input> inputs) {
    SortedInputs sorted;
    for (const Input& input : inputs) {
        require_fitting_role(input);
        if (is_point_cloud(input)) {
            sorted.lidar.push_back(input);
        } else if (lower(input.role) == "points" && is_ifc(input)) {
            sorted.windows.push_back(input);
        } else if (!is_proposal(input)) {
            (sorted.*std::ranges::find(roles, role_of(input), &Role::name)->list).push_back(input);
        }
    }
    for (const Input& input : inputs) {
        if (is_proposal(input)) {
            const Format* format = format_of(input);
            (format != nullptr && format->role == "model" ? sorted.models : sorted.buildings)
                .push_back(input);
        }
    }
    return sorted;
}

std::string paths_of(std::span<const Input> inputs) {
    std::vector<std::string> paths;
    for (const Input& input : inputs) {
        paths.push_back(input.path.string());
    }
    return join(paths);
}

}  // namespace sunfield
