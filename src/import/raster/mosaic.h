#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/raster/georeference.h"

// For use inside RasterAccess::run.

namespace sunfield {

/// A window of a mosaic. Its grid's coordinates are the mosaic's pixels.
struct RasterPatch {
    Grid<float> metres;                                     ///< With gaps at voids and beyond the tiles.
    float lowest = std::numeric_limits<float>::infinity();  ///< Of the pixels themselves, before averaging.
    float highest = -std::numeric_limits<float>::infinity();
    std::size_t voids = 0;        ///< In pixels.
    float quantum_m = 0;          ///< What the values were rounded to; 0 if they were not.
    std::optional<float> filler;  ///< A raw value that seems to mean "no data", though no tile says so.
};

/// Tiles of heights that share one lattice of pixels, and so are read as one raster without seams.
class Mosaic {
public:
    /// `wanted` bounds the part of the site that will be read.
    [[nodiscard]] static std::vector<Mosaic> coarsest_first(std::span<const RasterFile> files, LatLon origin,
                                                            const Box2& wanted);

    /// The pixels under `box` and a few around, averaged to about `cell_m` if they are finer.
    [[nodiscard]] RasterPatch read(RasterAccess& access, const Box2& box, double cell_m) const;

    /// Gives each cell of a grid in the site's metres the value there: bilinear, or the mean of finer pixels.
    /// Cells at voids and beyond the tiles keep what they hold.
    void read_onto(RasterAccess& access, Grid<float>& grid) const;

    /// Returns a mosaic for each of the tiles that reach into the box.
    [[nodiscard]] std::vector<Mosaic> single_tiles() const;

    [[nodiscard]] bool has_stated_role() const { return tiles_.front().file.has_stated_role; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    [[nodiscard]] const Box2& box() const { return box_; }  ///< Within `wanted`.
    [[nodiscard]] double cell_m() const { return cell_m_; }
    [[nodiscard]] std::string names() const;

private:
    struct Tile {
        RasterFile file;
        glm::dvec2 offset{0};
        Box2 box{};  ///< In the site's metres, within `wanted`.
    };

    Mosaic(const Tile& first, Placement placement);
    bool adopt(const RasterFile& file);

    std::vector<Tile> tiles_;
    Placement placement_;
    Box2 pixels_;
    Box2 box_;
    double cell_m_ = 0;
};

}  // namespace sunfield
