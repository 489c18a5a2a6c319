#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "site/cover.h"

namespace sunfield {

/// A spatial index that finds exactly which cover shape is on top at a point. The shapes must outlive it.
class CoverIndex {
public:
    explicit CoverIndex(std::span<const CoverShape> shapes);

    /// Returns the index of the last shape that holds the point, or nothing if none does.
    [[nodiscard]] std::optional<std::size_t> shape_at(glm::dvec2 point) const;
    [[nodiscard]] std::optional<CoverKind> kind_at(glm::dvec2 point) const;

private:
    /// An area, or the segment of a line that ends at point `end`.
    struct Piece {
        std::uint32_t shape;
        std::uint32_t end;
    };

    /// The edges of an area, sorted into bands from south to north. Simple areas need none.
    struct Bands {
        Box2 box;
        std::vector<std::vector<std::array<glm::dvec2, 2>>> edges;

        [[nodiscard]] std::size_t band_at(double y) const;
    };

    void add(Piece piece, const Box2& box);
    void add_area(std::uint32_t shape);
    [[nodiscard]] bool holds(Piece piece, glm::dvec2 point) const;

    std::span<const CoverShape> shapes_;
    std::vector<Bands> bands_;
    Grid<std::vector<Piece>> pieces_;
};

/// Returns the bounding box of a shape, including the width of a line.
[[nodiscard]] Box2 bounds(const CoverShape& shape);

/// Returns the area of a shape in square metres. For a line it is length times width, without the end caps.
[[nodiscard]] double area(const CoverShape& shape);

}  // namespace sunfield
