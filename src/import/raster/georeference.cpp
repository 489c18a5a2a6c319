#include "import/raster/georeference.h"

#include <ogr_srs_api.h>

#include <cmath>

#include "core/fail.h"
#include "geo/crs.h"
#include "geo/projection.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

std::shared_ptr<void> transform_between(const std::string& from, const std::string& to,
                                        const std::string& file) {
    Owned<OGRCoordinateTransformationH, OCTDestroyCoordinateTransformation> transform(
        OCTNewCoordinateTransformation(parse_crs(from, file).get(), parse_crs(to, file).get()));
    if (!transform) {
        refuse("{}: its coordinate system has no place on Earth. Give the right one with --crs.", file);
    }
    return transform;
}

/// Transforms points in place. A point that cannot be transformed becomes infinite.
void convert(const std::shared_ptr<void>& transform, std::span<glm::dvec2> points) {
    std::vector<double> x;
    std::vector<double> y;
    for (const glm::dvec2 point : points) {
        x.push_back(point.x);
        y.push_back(point.y);
    }
    OCTTransform(transform.get(), static_cast<int>(x.size()), x.data(), y.data(), nullptr);
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = {x[i], y[i]};
    }
}

glm::dvec2 affine(const std::array<double, 6>& by, glm::dvec2 point) {
    return {by[0] + by[1] * point.x + by[2] * point.y, by[3] + by[4] * point.x + by[5] * point.y};
}

std::array<double, 6> inverted(const std::array<double, 6>& by) {
    const double det = by[1] * by[5] - by[2] * by[4];
    return {(by[2] * by[3] - by[0] * by[5]) / det, by[5] / det,  -by[2] / det,
            (by[0] * by[4] - by[1] * by[3]) / det, -by[4] / det, by[1] / det};
}

std::vector<glm::dvec2> points_over(const Box2& box) {
    constexpr int steps = 16;
    std::vector<glm::dvec2> points;
    for (int y = 0; y <= steps && !box.empty(); ++y) {
        for (int x = 0; x <= steps; ++x) {
            points.push_back(box.min + box.size() * glm::dvec2(x, y) / double{steps});
        }
    }
    return points;
}

Box2 finite_bounds(const std::vector<glm::dvec2>& points) {
    Box2 box;
    for (const glm::dvec2 point : points) {
        if (std::isfinite(point.x + point.y)) {
            box.add(point);
        }
    }
    return box;
}

LatLon place_of(glm::dvec2 point, const std::string& crs, const std::string& file) {
    convert(transform_between(crs, "WGS84", file), {&point, 1});
    if (!std::isfinite(point.x) || std::abs(point.x) > 540 || std::abs(point.y) > 90) {
        refuse("{}: its coordinates have no place on Earth in its CRS. Give the right one with --crs.", file);
    }
    return {std::round(point.y * 1e7) / 1e7, std::round(std::remainder(point.x, 360) * 1e7) / 1e7};
}

}  // namespace

Placement::Placement(const RasterFile& file, LatLon origin)
    : to_crs_(transform_between(local_crs(origin), file.crs, file.name)),
      from_crs_(transform_between(file.crs, local_crs(origin), file.name)),
      transform_(file.transform),
      inverse_(inverted(file.transform)),
      in_degrees_(OSRIsGeographic(parse_crs(file.crs, file.name).get()) != 0) {
    const double middle = affine(transform_, glm::dvec2(file.size) / 2.0).x;
    site_lon_ = middle + std::remainder(origin.lon - middle, 360);
}

void Placement::to_pixels(std::span<glm::dvec2> points) const {
    convert(to_crs_, points);
    for (glm::dvec2& point : points) {
        if (in_degrees_) {
            point.x = site_lon_ + std::remainder(point.x - site_lon_, 360);
        }
        point = affine(inverse_, point);
    }
}

Box2 Placement::to_pixels(const Box2& metres) const {
    std::vector<glm::dvec2> points = points_over(metres);
    to_pixels(points);
    return finite_bounds(points);
}

Box2 Placement::to_metres(const Box2& pixels) const {
    std::vector<glm::dvec2> points = points_over(pixels);
    for (glm::dvec2& point : points) {
        point = affine(transform_, point);
    }
    convert(from_crs_, points);
    return finite_bounds(points);
}

Box2 Placement::covered(const Box2& metres, const Box2& pixels) const {
    return to_metres(to_pixels(metres).overlap(pixels)).overlap(metres);
}

double Placement::cell_m(glm::dvec2 place) const {
    std::array<glm::dvec2, 3> points{place, place + glm::dvec2(1, 0), place + glm::dvec2(0, 1)};
    to_pixels(points);
    return 1 / std::sqrt(std::abs(cross(points[1] - points[0], points[2] - points[0])));
}

PixelMap Placement::map(const Box2& box, double cell) const {
    const double step = cell * PixelMap::spacing;
    const glm::dvec2 corner = box.min + (cell - step) / 2;
    Grid<glm::dvec2> knots({corner, corner + box.size() + 2 * step}, step, {});
    for_each_cell(knots, [&](glm::ivec2 knot) { knots[knot] = knots.centre_of(knot); });
    to_pixels(knots.values);
    return PixelMap(std::move(knots));
}

LatLon centre_of(const RasterFile& file) {
    return place_of(affine(file.transform, glm::dvec2(file.size) / 2.0), file.crs, file.name);
}

LatLon centre_of(std::span<const RasterFile> files) {
    const LatLon first = centre_of(files.front());
    Box2 all;
    for (const RasterFile& file : files) {
        const Box2 box = Placement(file, first).to_metres({{0, 0}, file.size});
        all.add(box);
        if (box.empty() || std::max(all.size().x, all.size().y) > 2 * max_site_radius_m) {
            refuse(
                "{}: with it the site is over {} km across, which is the limit. Choose one place with "
                "--around LAT,LON,METRES, or check its coordinate system (--crs).",
                file.name, 2 * max_site_radius_m / 1000);
        }
    }
    return files.size() == 1 ? first : place_of(all.centre(), local_crs(first), files.front().name);
}

std::string describe_miss(const RasterFile& file, LatLon origin) {
    const LatLon centre = centre_of(file);
    return fmt::format(
        "{}: it does not overlap the site. Its centre is at latitude {:.4f}, longitude {:.4f}, and the "
        "site's at {:.4f}, {:.4f}. Check that it is the right tile, and the coordinate systems (--crs, or "
        "crs in a site file).",
        file.name, centre.lat, centre.lon, origin.lat, origin.lon);
}

}  // namespace sunfield
