#pragma once

#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Adds the columns of a CSV file to the attributes of the buildings whose id it lists, replacing attributes
/// of the same name. `id_field` names the buildings' id field, and may be empty.
void join_table(const Input& input, const std::string& id_field, Site& site, Summary& summary);

}  // namespace sunfield
