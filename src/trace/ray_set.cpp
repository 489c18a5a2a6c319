#include "trace/ray_set.h"

#include <algorithm>
#include <cmath>

#include "trace/clusters.h"

namespace sunfield {
namespace {

/// The greatest spread of the directions in one packet, roughly in radians.
constexpr double widest_packet = 0.3;

}  // namespace

RaySet::RaySet(std::vector<Ray> all) : rays(std::move(all)) {
    Box3 directions;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const glm::vec3 direction = rays[i].direction;
        directions.add(glm::dvec3(direction));
        if (packets.empty() || packets.back().count == RayPacket::most ||
            glm::length(directions.size()) > widest_packet) {
            packets.emplace_back().first = i;
            directions = {direction, direction};
        }
        RayPacket& packet = packets.back();
        for (int axis = 0; axis < 3; ++axis) {
            std::fill(packet.directions.at(axis).begin() + packet.count, packet.directions.at(axis).end(),
                      direction[axis]);
            std::fill(packet.inverses.at(axis).begin() + packet.count, packet.inverses.at(axis).end(),
                      1 / std::copysign(std::max(std::abs(direction[axis]), 1e-12F), direction[axis]));
        }
        ++packet.count;
    }
}

const std::vector<glm::vec3>& sky_directions() {
    static const std::vector<glm::vec3> directions = [] {
        constexpr int count = 2304;
        std::vector<glm::vec3> spiral(count);
        for (int i = 0; i < count; ++i) {
            spiral[i] = direction_at(137.50776405 * i, glm::degrees(std::asin((i + 0.5) / count)));
        }
        static_cast<void>(cluster(
            std::span(spiral), [](glm::vec3 direction) { return direction; }, RayPacket::most, 10));
        return spiral;
    }();
    return directions;
}

}  // namespace sunfield
