#include "trace/triangle_set.h"

#include <algorithm>

namespace sunfield {
namespace {

/// This many tiles hold a few thousand buildings. With fewer, a ray would enter too many chunks.
constexpr std::size_t tiles_per_chunk = 8;

}  // namespace

TriangleSet::TriangleSet(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
                         std::shared_ptr<const TriangleChunk> ground) {
    for (std::size_t first = 0; first < tiles.size(); first += tiles_per_chunk) {
        chunks_.push_back(std::make_shared<TriangleChunk>(
            device, tiles.subspan(first, std::min(tiles_per_chunk, tiles.size() - first)),
            std::vector<glm::vec3>()));
    }
    if (ground) {
        chunks_.push_back(std::move(ground));
    }
    bvh_ = Bvh(
        device, chunks_.size(), [&](std::size_t i) { return chunks_[i]->bounds(); }, 1);
    for (const Tile* tile : tiles) {
        for (std::size_t i = 0; !tile->paints.empty() && i < tile->exposed_indices; i += 3) {
            if (const VertexPaint paint = tile->paint(i); paint.is_glass()) {
                panes_.push_back({{tile->position(i), tile->position(i + 1), tile->position(i + 2)},
                                  static_cast<float>(paint.transmittance) / 255});
            }
        }
    }
    pane_bvh_ = Bvh(device, panes_.size(), [&](std::size_t i) {
        Box3 box;
        std::ranges::for_each(panes_[i].corners, [&](glm::dvec3 corner) { box.add(corner); });
        return box;
    });
}

std::optional<TriangleHit> TriangleSet::hit(glm::vec3 from, glm::vec3 direction, float reach_m) const {
    const glm::vec3 inverse = Bvh::inverse_of(direction);
    std::optional<TriangleHit> nearest;
    bvh_.visit(
        [&](const Bvh::Node& node) { return node.meets(from, inverse, reach_m); },
        [&](std::uint32_t chunk) {
            if (const std::optional<TriangleHit> found = chunks_[chunk]->hit(from, direction, reach_m)) {
                reach_m = found->range_m;
                nearest = found;
            }
        });
    return nearest;
}

bool TriangleSet::blocks(glm::vec3 from, glm::vec3 direction) const {
    const glm::vec3 inverse = Bvh::inverse_of(direction);
    bool is_blocked = false;
    bvh_.visit([&](const Bvh::Node& node) { return !is_blocked && node.meets(from, inverse, 1e9F); },
               [&](std::uint32_t chunk) { is_blocked = chunks_[chunk]->blocks(from, direction); });
    return is_blocked;
}

// An upward ray from inside a building crosses it an odd number of times, however its faces are wound and
// whatever it overlaps.
std::optional<std::uint32_t> TriangleSet::holder_of(glm::vec3 point) const {
    const glm::dvec3 off_every_edge = glm::dvec3(point) + glm::dvec3(1.234567e-7, 7.654321e-8, 0);
    std::vector<std::uint32_t> crossed;
    bvh_.visit([&](const Bvh::Node& node) { return node.is_over(off_every_edge); },
               [&](std::uint32_t chunk) { chunks_[chunk]->cross_upward(off_every_edge, crossed); });
    const auto odd = std::ranges::find_if(crossed, [&](std::uint32_t one) {
        return one != no_building && std::ranges::count(crossed, one) % 2 == 1;
    });
    return odd == crossed.end() ? std::nullopt : std::optional(*odd);
}

}  // namespace sunfield
