#pragma once

#include <functional>
#include <vector>

#include "core/image.h"
#include "scene/scene.h"
#include "settings/settings.h"

namespace sunfield::gltf {

struct GroundMap {
    Box2 box;  ///< A whole number of square texels, north up.
    Image image;
};

/// Maps that cover `zones`, with the ground's own colour in sRGB: no light, no shade, nothing that stands on
/// it. The first zone gets the most texels. `progress` hears the share that is done.
[[nodiscard]] std::vector<GroundMap> bake_ground(const Scene& scene, const Settings& settings,
                                                 const std::vector<Box2>& zones,
                                                 const std::function<void(double)>& progress);

}  // namespace sunfield::gltf
