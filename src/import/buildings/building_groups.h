#pragma once

#include <span>

#include "site/site.h"

namespace sunfield {

/// Sets each building's `group_id` to the lowest index among the features that it is joined to. Two features
/// are joined if one holds the other's interior point. Pairs are never listed, so a pile of features that all
/// overlap costs no more than a street of them.
void find_groups(std::span<Building> buildings);

}  // namespace sunfield
