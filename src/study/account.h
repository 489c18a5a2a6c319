#pragma once

#include "study/days.h"
#include "study/findings.h"

// What a report says of the method.

namespace sunfield {

/// What every study says of the geometry.
void describe_geometry(const Commission& job, const Casters& casters, Account& account);

void describe_timing(const Timing& timing, Account& account);

}  // namespace sunfield
