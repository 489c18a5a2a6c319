#pragma once

#include <span>

#include "view/framing.h"

namespace sunfield {

/// A camera path that circles the site at a steady distance. A street view with no target turns on the spot.
class Orbit {
public:
    Orbit(const Scene& scene, const Settings& settings, glm::dvec3 to_sun);

    /// Returns the camera after a fraction of a full turn, so 0 and 1 give the same camera.
    [[nodiscard]] Camera at(double turns) const;

private:
    Camera first_;
    glm::dvec3 pivot_;
};

/// Returns the camera at `time_s` on a path that passes through every keyframe with no sudden change of
/// speed, starts and ends at rest, and keeps above the ground. There must be at least one keyframe.
[[nodiscard]] Camera along_keyframes(std::span<const Keyframe> keyframes, double time_s,
                                     const Terrain& terrain);

}  // namespace sunfield
