#pragma once

#include <vector>

#include "settings/settings.h"
#include "site/attributes.h"
#include "sunfield/observer.h"

namespace sunfield {

/// For each of the table's names, whether `export.attributes` lets it out; the observer hears which do.
/// Throws InputError for a name that no building has.
[[nodiscard]] std::vector<bool> choose_attributes(const AttributeTable& table, const Settings& settings,
                                                  Observer& observer);

}  // namespace sunfield
