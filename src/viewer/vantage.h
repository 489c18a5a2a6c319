#pragma once

#include "scene/scene.h"
#include "view/camera.h"

// Chooses where the camera goes when the user starts or stops walking.

namespace sunfield {

/// Returns a camera at eye height on open, dry ground near `place`, with a long view. It prefers a spot in
/// the sun, and a view toward `bearing_deg`.
[[nodiscard]] Camera set_down(const Scene& scene, glm::dvec2 place, double bearing_deg, double eye_height_m,
                              glm::dvec3 to_sun);

/// Returns an aerial camera above and behind a walking one, clear of the roofs.
[[nodiscard]] Camera lift_off(const Scene& scene, const Camera& walker);

}  // namespace sunfield
