#include "study/context.h"

#include <algorithm>

#include "core/text.h"
#include "settings/table.h"

namespace sunfield {

bool StudyRequest::sets(std::string_view key) const {
    return std::ranges::any_of(from_caller, [&](const Assignment& one) { return one.key == key; }) &&
           find_setting(key).toml(settings) != find_setting(key).toml(Settings());
}

bool StudyRequest::has_role(std::string_view role) const {
    return std::ranges::any_of(inputs, [&](const Input& input) { return lower(input.role) == role; });
}

}  // namespace sunfield
