#include "trace/fan.h"

#include <bit>

#include "core/simd.h"

namespace sunfield {
namespace {

/// Returns the rays that pass inside four edges, each given as the normal of its plane through the sensor.
[[gnu::always_inline]] inline std::uint32_t rays_within(const std::array<glm::vec3, 4>& edges,
                                                        const RayPacket& packet) {
    const auto& directions = packet.directions;
    std::uint32_t within = 0;
#pragma GCC unroll 1
    for (int ray = 0; ray < RayPacket::most; ++ray) {
        const auto side = [&](glm::vec3 edge) {
            return edge.x * directions[0][ray] + edge.y * directions[1][ray] + edge.z * directions[2][ray];
        };
        const float least =
            smaller(smaller(side(edges[0]), side(edges[1])), smaller(side(edges[2]), side(edges[3])));
        within |= (least >= 0 ? 1U : 0U) << ray;
    }
    return within;
}

/// Returns those of the packets that are now wholly dark.
[[gnu::always_inline]] inline std::uint64_t meet_facet(Fan& fan, std::uint64_t packets, const Facet& facet) {
    // The edges are computed in doubles, so that two facets agree exactly on the edge between them.
    const glm::dvec3 a = glm::dvec3(facet.corners[0]) - glm::dvec3(fan.place);
    const glm::dvec3 b = glm::dvec3(facet.corners[1]) - glm::dvec3(fan.place);
    const glm::dvec3 c = glm::dvec3(facet.corners[2]) - glm::dvec3(fan.place);
    const glm::dvec3 d = glm::dvec3(facet.corners[3]) - glm::dvec3(fan.place);
    const glm::dvec3 first = glm::cross(a, b);
    const double behind = glm::dot(first, c);
    if (behind == 0 || (behind > 0 && facet.is_one_sided())) {
        return 0;
    }
    const double side = behind > 0 ? 1 : -1;
    const std::array<glm::vec3, 4> edges{side * first, side * glm::cross(b, c), side * glm::cross(c, d),
                                         side * (facet.count() == 4 ? glm::cross(d, a) : first)};
    std::uint64_t closed = 0;
    for (; packets != 0; packets &= packets - 1) {
        const int bit = std::countr_zero(packets);
        fan.dark[bit] |= rays_within(edges, fan.packets[bit]);
        closed |= static_cast<std::uint64_t>(fan.dark[bit] == ~0U) << bit;
    }
    return closed;
}

}  // namespace

SUNFIELD_WIDE std::size_t darken(Fan& fan, std::uint64_t wanted, const TriangleChunk& chunk,
                                 const Bvh::Node& root) {
    std::array<std::pair<const Bvh::Node*, std::uint64_t>, 128> pending;
    pending[0] = {&root, wanted};
    std::size_t tests = 0;
    for (std::size_t count = 1; count > 0 && wanted != 0;) {
        const Bvh::Node& node = *pending[--count].first;
        const std::uint64_t asked = pending[count].second & wanted;
        tests += std::popcount(asked);
        const std::uint64_t packets =
            packets_reaching(node.min - fan.place - box_margin_m, node.max - fan.place + box_margin_m,
                             fan.packets, fan.dark.data(), asked);
        for (std::uint32_t i = 0; packets != 0 && i < node.count; ++i) {
            wanted &= ~meet_facet(fan, packets & wanted, chunk.facet(node.items[i]));
        }
        if (packets != 0 && node.count == 0) {
            const std::size_t nearer = node.nearer_child(fan.place);
            pending[count++] = {node.children[1 - nearer], packets};
            pending[count++] = {node.children[nearer], packets};
        }
    }
    return tests;
}

}  // namespace sunfield
