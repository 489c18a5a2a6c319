#pragma once

#include "study/result.h"

namespace sunfield {

/// The open part of one building's roof that lies in one plane.
struct RoofPlane {
    std::size_t building = 0;
    glm::dvec3 normal{0, 0, 1};
    Footprint outline{};  ///< Its shape in plan.
    std::vector<std::uint32_t> sensors{};
};

/// Divides the roofs that have sensors into planes, and gives each plane its sensors, whose areas add up to
/// its own. Faces within 5.7 degrees and 0.2 m of each other are one plane. The planes are in the order of
/// their buildings, and the largest of a building comes first. The sensors must still have their roofs'
/// normals.
[[nodiscard]] std::vector<RoofPlane> find_roof_planes(const Scene& scene, const Sensors& sensors);

}  // namespace sunfield
