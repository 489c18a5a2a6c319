#pragma once

#include <deque>

#include "trace/triangle_chunk.h"

namespace sunfield {

/// Opaque triangles in pieces, so that a study of part of a city pays only for those that its rays come near.
class TriangleSet {
public:
    /// Tiles that follow each other should be neighbours.
    TriangleSet(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
                std::vector<glm::vec3> ground);

    [[nodiscard]] std::optional<TriangleHit> hit(glm::vec3 from, glm::vec3 direction, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 direction) const;

    /// A building that the point is inside.
    [[nodiscard]] std::optional<std::uint32_t> holder_of(glm::vec3 point) const;

    [[nodiscard]] const std::deque<TriangleChunk>& chunks() const { return chunks_; }

    /// Each leaf is one piece.
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }

private:
    std::deque<TriangleChunk> chunks_;
    Bvh bvh_;
};

}  // namespace sunfield
