#pragma once

#include "scene/scene.h"
#include "view/camera.h"

// Chooses where the camera goes when the user starts or stops walking, or asks to see something.

namespace sunfield {

/// Returns a camera at eye height on open, dry ground near `place`, with a long view. It prefers a spot in
/// the sun, and a view toward `bearing_deg`.
[[nodiscard]] Camera set_down(const Scene& scene, glm::dvec2 place, double bearing_deg, double eye_height_m,
                              glm::dvec3 to_sun);

/// Returns a camera that shows `box` with its surroundings, in the manner of `from`: a plan stays a plan. If
/// `facing` is not zero, it looks at the side that faces that way, from wherever the least hides it.
[[nodiscard]] Camera overlook(const Scene& scene, const Box3& box, glm::dvec2 facing, const View& from);

/// Returns a camera that shows, in a picture whose width over height is `aspect`, all that `camera` shows in
/// one of `own_aspect`.
[[nodiscard]] Camera widened(Camera camera, double own_aspect, double aspect);

/// Returns an aerial camera above and behind a walking one, clear of the roofs.
[[nodiscard]] Camera lift_off(const Scene& scene, const Camera& walker);

}  // namespace sunfield
