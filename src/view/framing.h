#pragma once

#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

/// Returns the camera that the settings describe, choosing whatever they leave automatic to suit the scene.
/// Only the top view depends on the sun, so that pictures at different hours line up. Throws InputError if
/// the camera is underground or its settings contradict each other.
[[nodiscard]] Camera frame_scene(const Scene& scene, const Settings& settings, glm::dvec3 to_sun);

/// Slides an orthographic camera along its axis, until the picture's lower edge clears the highest roof.
void stand_clear(Camera& camera, const Scene& scene, double aspect);

}  // namespace sunfield
