#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Puts the proposal's height and floor area into the summary, adds its courtyards to the open spaces, and
/// warns where two of its inputs overlap. `inputs` are those that `Building::proposal_input` counts.
void survey_proposal(std::span<const Input> inputs, const Settings& settings, Site& site, Summary& summary);

}  // namespace sunfield
