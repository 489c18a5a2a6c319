#pragma once

#include <optional>
#include <span>
#include <vector>

#include "import/raster/georeference.h"

// Everything in this header must be used inside RasterAccess::run.

namespace sunfield {

/// A window of a mosaic. Its grid's coordinates are the mosaic's pixels.
struct RasterPatch {
    Grid<float> metres;  ///< The heights in metres, with gaps at voids and beyond the tiles.
    /// The lowest pixel value, in metres, before averaging.
    float lowest = std::numeric_limits<float>::infinity();
    float highest = -std::numeric_limits<float>::infinity();
    std::size_t voids = 0;        ///< The number of pixels that have no data.
    float quantum_m = 0;          ///< The step that the values were rounded to, or 0 if they were not.
    std::optional<float> filler;  ///< A raw value that seems to mean "no data", though no tile says so.
};

/// Tiles of heights that share one lattice of pixels, and so are read as one raster without seams.
class Mosaic {
public:
    /// Groups the files into mosaics, and returns those that reach into `wanted`, the coarsest first.
    /// `wanted` bounds the part of the site that will be read. Throws InputError for a raster of colours.
    [[nodiscard]] static std::vector<Mosaic> coarsest_first(std::span<const RasterFile> files, LatLon origin,
                                                            const Box2& wanted);

    /// Reads the pixels under `box` and a small margin, averaged to about `cell_m` if they are finer.
    [[nodiscard]] RasterPatch read(RasterAccess& access, const Box2& box, double cell_m) const;

    /// Whether a wall, which is a step from one pixel to the next, stays sheer when it is resampled.
    enum class Steps : std::uint8_t { smoothed, kept };

    /// Resamples the mosaic onto a grid in the site's metres, bilinearly or as the mean of finer pixels.
    /// Cells at voids and beyond the tiles keep what they hold.
    void read_onto(RasterAccess& access, Grid<float>& grid, Steps steps = Steps::smoothed) const;

    /// Returns a separate mosaic for each tile that reaches into `box()`.
    [[nodiscard]] std::vector<Mosaic> single_tiles() const;

    [[nodiscard]] bool has_stated_role() const { return tiles_.front().file.has_stated_role; }
    [[nodiscard]] const Placement& placement() const { return placement_; }
    /// Returns the part of `wanted` that the mosaic covers, in the site's metres.
    [[nodiscard]] const Box2& box() const { return box_; }
    [[nodiscard]] double cell_m() const { return cell_m_; }
    /// Returns the first tile's name and the number of others, for messages.
    [[nodiscard]] std::string names() const;

private:
    struct Tile {
        RasterFile file;
        glm::dvec2 offset{0};
        Box2 box{};  ///< The part of `wanted` that the tile covers, in the site's metres.
    };

    Mosaic(const Tile& first, Placement placement);
    /// Adds a file as a tile if it shares this mosaic's CRS and pixel lattice. Tells whether it did.
    bool adopt(const RasterFile& file);

    std::vector<Tile> tiles_;
    Placement placement_;
    Box2 pixels_;
    Box2 box_;
    double cell_m_ = 0;
};

}  // namespace sunfield
