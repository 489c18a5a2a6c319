#pragma once

#include "import/roles.h"
#include "site/site.h"
#include "sunfield/observer.h"

namespace sunfield {

/// Adds a sensor for each window of the designs that were named as points, and tells of the windows of the
/// others. Call it once the buildings stand on the ground. `first_model` is the index of the first model's
/// building. Throws InputError if such a design is not one of the site's models, or has no windows.
void add_window_sensors(const SortedInputs& inputs, std::size_t first_model, Site& site, Observer& observer);

}  // namespace sunfield
