#pragma once

#include <memory>
#include <vector>

#include "trace/triangle_chunk.h"

namespace sunfield {

/// One triangle of a model's glass.
struct Pane {
    std::array<glm::vec3, 3> corners{};
    float transmittance = 0;
};

/// Triangles in lazily built chunks, so that a study of part of a city pays only for the chunks that
/// its rays come near.
class TriangleSet {
public:
    /// Groups consecutive tiles into chunks, so they should be neighbours. `ground` is the chunk of the
    /// terrain, or null.
    TriangleSet(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
                std::shared_ptr<const TriangleChunk> ground);

    /// Returns the nearest hit within `reach_m`, if there is one.
    [[nodiscard]] std::optional<TriangleHit> hit(glm::vec3 from, glm::vec3 direction, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 direction) const;

    /// Returns the index of a building that contains the point, if any does.
    [[nodiscard]] std::optional<std::uint32_t> holder_of(glm::vec3 point) const;

    [[nodiscard]] const std::vector<std::shared_ptr<const TriangleChunk>>& chunks() const { return chunks_; }

    /// Returns the top-level BVH, in which each leaf is one chunk.
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }

    [[nodiscard]] const std::vector<Pane>& panes() const { return panes_; }
    [[nodiscard]] const Bvh& pane_bvh() const { return pane_bvh_; }

private:
    std::vector<std::shared_ptr<const TriangleChunk>> chunks_;
    Bvh bvh_;
    std::vector<Pane> panes_;
    Bvh pane_bvh_;
};

}  // namespace sunfield
