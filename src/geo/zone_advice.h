#pragma once

#include <string>
#include <vector>

namespace sunfield {

/// Returns sentences that tell the user what to write in place of a time zone that is not among the `zones`.
/// A zone is suggested only if it is surely the one that was meant, since a wrong one would shift every time
/// by hours.
[[nodiscard]] std::string advice_on_zone(const std::string& unknown, const std::vector<std::string>& zones);

}  // namespace sunfield
