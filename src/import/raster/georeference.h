#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/cells.h"
#include "import/raster/raster_file.h"

// For use inside RasterAccess::run.

namespace sunfield {

/// Where the centres of a grid's cells lie in a raster: exact at every 16th, and bilinear between.
class PixelMap {
public:
    static constexpr int spacing = 16;

    explicit PixelMap(Grid<glm::dvec2> knots) : knots_(std::move(knots)) {}

    /// Not finite where the raster's CRS has no such place.
    [[nodiscard]] glm::dvec2 operator[](glm::ivec2 cell) const {
        const glm::ivec2 low = cell / spacing;
        const glm::dvec2 share = glm::dvec2(cell - low * spacing) / double{spacing};
        const auto row = [&](int y) { return glm::mix(knots_[{low.x, y}], knots_[{low.x + 1, y}], share.x); };
        return glm::mix(row(low.y), row(low.y + 1), share.y);
    }

private:
    Grid<glm::dvec2> knots_;
};

/// Between the site's metres and a raster's pixels, which count from the corner of its first.
class Placement {
public:
    Placement(const RasterFile& file, LatLon origin);

    [[nodiscard]] Box2 to_pixels(const Box2& metres) const;
    [[nodiscard]] Box2 to_metres(const Box2& pixels) const;

    /// The part of `metres` that `pixels` cover.
    [[nodiscard]] Box2 covered(const Box2& metres, const Box2& pixels) const;

    /// The side of a square with the area of a pixel at that place.
    [[nodiscard]] double cell_m(glm::dvec2 place) const;

    /// For a grid with this box and cell.
    [[nodiscard]] PixelMap map(const Box2& box, double cell) const;

private:
    void to_pixels(std::span<glm::dvec2> points) const;

    std::shared_ptr<void> to_crs_;
    std::shared_ptr<void> from_crs_;
    std::array<double, 6> transform_;
    std::array<double, 6> inverse_{};
    double site_lon_ = 0;  ///< In the raster's own range, which may be 0 to 360.
    bool in_degrees_ = false;
};

[[nodiscard]] LatLon centre_of(const RasterFile& file);

/// The middle of them all. Refuses rasters that spread wider than a site may.
[[nodiscard]] LatLon centre_of(std::span<const RasterFile> files);

/// For a raster that misses the site.
[[nodiscard]] std::string describe_miss(const RasterFile& file, LatLon origin);

}  // namespace sunfield
