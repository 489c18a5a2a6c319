#pragma once

#include "site/appearance.h"

namespace sunfield {

/// Makes a face glass, if a material of that opacity is meant as such. It then has the dark, smooth look of a
/// pane.
void glaze(Shell::Face& face, float opacity);

/// Gives each face of glass its transmittance, so that a ray through one pane keeps `share` of its light,
/// whether the pane is a single face or a thin solid.
void give_transmittance(Shell& shell, double share);

}  // namespace sunfield
