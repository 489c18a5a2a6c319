#pragma once

#include "scene/loaded_scene.h"

namespace sunfield {

/// Returns the settings, followed by those that `camera.at`, `camera.look_at` and `camera.lens` stand for in
/// the site's metres and degrees. Throws InputError for a place that is far from the site.
[[nodiscard]] Assignments with_camera_placed(const Assignments& settings, const LoadedScene& loaded);

/// Returns the settings that frame the proposals of all those sites, with their neighbours. It is empty if
/// `chosen` aims the camera itself, or asks for the street view.
[[nodiscard]] Assignments framing_of_proposals(const Assignments& chosen,
                                               std::span<const LoadedScene* const> sites);

}  // namespace sunfield
