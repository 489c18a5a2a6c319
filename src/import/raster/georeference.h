#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/cells.h"
#include "import/raster/raster_file.h"

// Everything in this header must be used inside RasterAccess::run.

namespace sunfield {

/// Maps the centres of a grid's cells to a raster's pixel coordinates. It is exact at every 16th cell, and
/// bilinear in between.
class PixelMap {
public:
    static constexpr int spacing = 16;

    explicit PixelMap(Grid<glm::dvec2> knots) : knots_(std::move(knots)) {}

    /// Returns the pixel coordinates of a cell's centre, which are not finite outside the domain of the
    /// raster's CRS.
    [[nodiscard]] glm::dvec2 operator[](glm::ivec2 cell) const {
        const glm::ivec2 low = cell / spacing;
        const glm::dvec2 share = glm::dvec2(cell - low * spacing) / double{spacing};
        const auto row = [&](int y) { return glm::mix(knots_[{low.x, y}], knots_[{low.x + 1, y}], share.x); };
        return glm::mix(row(low.y), row(low.y + 1), share.y);
    }

private:
    Grid<glm::dvec2> knots_;
};

/// Converts between the site's metres and a raster's pixel coordinates, whose origin is the outer corner of
/// its first pixel.
class Placement {
public:
    Placement(const RasterFile& file, LatLon origin);

    [[nodiscard]] Box2 to_pixels(const Box2& metres) const;
    [[nodiscard]] Box2 to_metres(const Box2& pixels) const;

    /// Returns the part of the box `metres` that the window `pixels` covers, in the site's metres.
    [[nodiscard]] Box2 covered(const Box2& metres, const Box2& pixels) const;

    /// Returns the size of a pixel at `place`, in metres, as the side of a square with the same area.
    [[nodiscard]] double cell_m(glm::dvec2 place) const;

    /// Returns the PixelMap for a grid over `box` whose cells are `cell` metres wide.
    [[nodiscard]] PixelMap map(const Box2& box, double cell) const;

private:
    void to_pixels(std::span<glm::dvec2> points) const;

    std::shared_ptr<void> to_crs_;
    std::shared_ptr<void> from_crs_;
    std::array<double, 6> transform_;
    std::array<double, 6> inverse_{};
    double site_lon_ = 0;  ///< The site's longitude in the raster's own range, which may be 0 to 360.
    bool in_degrees_ = false;
};

[[nodiscard]] LatLon centre_of(const RasterFile& file);

/// Returns the centre of the rasters' joint bounding box. Throws InputError if they spread wider than a site
/// may.
[[nodiscard]] LatLon centre_of(std::span<const RasterFile> files);

/// Returns the error message for a raster that does not overlap the site.
[[nodiscard]] std::string describe_miss(const RasterFile& file, LatLon origin);

}  // namespace sunfield
