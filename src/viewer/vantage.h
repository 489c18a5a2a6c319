#pragma once

#include "scene/scene.h"
#include "view/camera.h"

// Where the camera goes when a person starts or stops walking.

namespace sunfield {

/// On open, dry ground near `place`, where the view is long; if it can be, in the sun and facing
/// `bearing_deg`.
[[nodiscard]] Camera set_down(const Scene& scene, glm::dvec2 place, double bearing_deg, double eye_height_m,
                              glm::dvec3 to_sun);

/// Above and behind a walker, clear of the roofs.
[[nodiscard]] Camera lift_off(const Scene& scene, const Camera& walker);

}  // namespace sunfield
