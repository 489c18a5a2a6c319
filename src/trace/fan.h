#pragma once

#include "trace/ray_set.h"
#include "trace/triangle_chunk.h"

namespace sunfield {

/// Up to 64 packets of rays from one sensor. Among triangles that are far smaller than a beam is wide, each
/// sensor's rays meet different ones, so tracing its fan alone is less work.
struct Fan {
    glm::vec3 place{0};
    const RayPacket* packets = nullptr;
    std::array<std::uint32_t, 64> dark{};  ///< For each packet, a mask of the rays that are blocked.
};

/// Darkens the rays of the `wanted` packets that the facets under one node of a chunk's BVH block.
/// Returns the number of times that a packet was tested against a box.
std::size_t darken(Fan& fan, std::uint64_t wanted, const TriangleChunk& chunk, const Bvh::Node& root);

}  // namespace sunfield
