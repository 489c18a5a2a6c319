#pragma once

#include <functional>
#include <vector>

#include "core/image.h"
#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield::gltf {

struct GroundMap {
    Box2 box;  ///< The ground covered: a whole number of square texels, with north up.
    Image image;
};

/// Bakes a texture for each of `zones` with the ground's base colour in sRGB, without light, shadow or
/// anything that stands on it. The first zone gets the most texels. `progress` is called with the fraction
/// done.
[[nodiscard]] std::vector<GroundMap> bake_ground(const Scene& scene, const Settings& settings,
                                                 const std::vector<Box2>& zones,
                                                 const std::function<void(double)>& progress);

}  // namespace sunfield::gltf
