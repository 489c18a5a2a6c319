#pragma once

#include <deque>

#include "study/facet_piece.h"

namespace sunfield {

/// Opaque triangles in pieces, so that a study of part of a city pays only for those that its rays come near.
class Facets {
public:
    /// Tiles that follow each other should be neighbours.
    Facets(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
           std::vector<glm::vec3> ground);

    [[nodiscard]] std::optional<FacetHit> hit(glm::vec3 from, glm::vec3 way, float reach_m) const;
    [[nodiscard]] bool blocks(glm::vec3 from, glm::vec3 way) const;

    /// A building that the point is inside.
    [[nodiscard]] std::optional<std::uint32_t> holder_of(glm::vec3 point) const;

    [[nodiscard]] const std::deque<FacetPiece>& pieces() const { return pieces_; }

    /// Each leaf is one piece.
    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }

private:
    std::deque<FacetPiece> pieces_;
    Hierarchy hierarchy_;
};

}  // namespace sunfield
