#pragma once

#include <vector>

#include "settings/settings.h"
#include "site/attributes.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Returns, for each attribute name in the table, whether `export.attributes` includes it, and tells the
/// observer which are included. Throws InputError for a name that no building has.
[[nodiscard]] std::vector<bool> choose_attributes(const AttributeTable& table, const Settings& settings,
                                                  Observer& observer);

}  // namespace sunfield
