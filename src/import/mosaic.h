#pragma once

#include <span>
#include <vector>

#include "import/placement.h"

// For use inside RasterAccess::run.

namespace sunfield {

/// A window of a mosaic. Its grid's coordinates are the mosaic's pixels.
struct RasterPatch {
    Grid<float> metres;                                     ///< With gaps at voids and beyond the tiles.
    float lowest = std::numeric_limits<float>::infinity();  ///< Of the pixels themselves, before averaging.
    float highest = -std::numeric_limits<float>::infinity();
    std::size_t voids = 0;  ///< In pixels.
    float quantum_m = 0;    ///< What the values were rounded to; 0 if they were not.
};

/// Tiles of heights that share one lattice of pixels, and so are read as one raster without seams.
class Mosaic {
public:
    /// `wanted` bounds the part of the site that will be read.
    [[nodiscard]] static std::vector<Mosaic> coarsest_first(std::span<const RasterFile> files, LatLon origin,
                                                            const Box2& wanted);

    /// The pixels under `box` and a few around, averaged to about `cell_m` if they are finer.
    [[nodiscard]] RasterPatch read(RasterAccess& access, const Box2& box, double cell_m) const;

    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] const Box2& box() const { return box_; }  ///< Within `wanted`.
    [[nodiscard]] double cell_m() const { return cell_m_; }
    [[nodiscard]] std::string names() const;

private:
    struct Tile {
        RasterFile file;
        glm::dvec2 offset{0};
    };

    Mosaic(const RasterFile& first, LatLon origin);
    bool adopt(const RasterFile& file);

    std::vector<Tile> tiles_;
    Placement placement_;
    Box2 pixels_;
    Box2 box_;
    double cell_m_ = 0;
};

}  // namespace sunfield
