#pragma once

#include "scene/scene.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

/// The camera that the settings describe, with whatever they leave automatic chosen to suit the scene. Only
/// the top view depends on the sun, so that pictures at other hours line up. Throws InputError for a camera
/// that is underground or contradicts itself.
[[nodiscard]] Camera frame_scene(const Scene& scene, const Settings& settings, glm::dvec3 to_sun);

/// Slides an orthographic camera along its axis, until the picture's lower edge clears the highest roof.
void stand_clear(Camera& camera, const Scene& scene, double aspect);

}  // namespace sunfield
