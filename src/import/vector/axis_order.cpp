#include "import/vector/axis_order.h"

#include <ogr_srs_api.h>

#include <algorithm>

#include "geo/crs.h"

namespace sunfield {
namespace {

bool is_officially_north_first(CrsHandle crs) {
    OGRAxisOrientation first = OAO_Other;
    OSRGetAxis(crs, nullptr, 0, &first);
    return first == OAO_North;
}

/// Tells whether a point, with x east, lies where the CRS is used.
bool is_at_home(glm::dvec2 point, CrsHandle crs) {
    constexpr double slack_deg = 0.5;
    const Crs lon_lat = parse_crs("WGS84", "");
    const Owned<OGRCoordinateTransformationH, OCTDestroyCoordinateTransformation> transform(
        OCTNewCoordinateTransformation(crs, lon_lat.get()));
    if (!transform || OCTTransform(transform.get(), 1, &point.x, &point.y, nullptr) == 0 ||
        std::abs(point.y) > 90) {
        return false;
    }
    Box2 region;
    const bool has_region =
        OSRGetAreaOfUse(crs, &region.min.x, &region.min.y, &region.max.x, &region.max.y, nullptr) != 0 &&
        region.min.x >= -180 && !region.empty();
    return !has_region || region.distance(point) < slack_deg;
}

/// Returns the volume of a shell, which is negative if it is inside out, as it is when x and y are swapped.
double signed_volume(const Shell& shell) {
    const double floor = std::ranges::min(shell.points, {}, [](glm::dvec3 point) { return point.z; }).z;
    double volume = 0;
    for (const Shell::Face& face : shell.faces) {
        const std::vector<std::uint32_t>& ring = face.rings.front();
        const glm::dvec3 a = shell.points[ring[0]];
        for (std::size_t i = 2; i < ring.size(); ++i) {
            const glm::dvec3 b = shell.points[ring[i - 1]];
            const glm::dvec3 c = shell.points[ring[i]];
            volume += cross(glm::dvec2(b - a), glm::dvec2(c - a)) * (a.z + b.z + c.z - 3 * floor) / 6;
        }
    }
    return volume;
}

}  // namespace

bool has_north_first(FeatureSet& set, CrsHandle crs) {
    if (set.axis_order == AxisOrder::east_first || set.features.empty() || crs == nullptr ||
        !is_officially_north_first(crs)) {
        return false;
    }
    const glm::dvec2 point = first_point(set.features[set.features.size() / 2]);
    if (const bool fits_swapped = is_at_home({point.y, point.x}, crs);
        fits_swapped != is_at_home(point, crs)) {
        return fits_swapped;
    }
    const bool is_prescribed = set.axis_order == AxisOrder::likely_official;
    double votes = 0;
    for (const Feature& feature : set.features) {
        votes += has_shell(feature) ? glm::sign(signed_volume(*feature.building.shell)) : 0;
    }
    if (votes == 0 || (votes < 0) == is_prescribed) {
        return is_prescribed;
    }
    set.warn(
        votes < 0
            ? "it was read with north first, since its buildings would otherwise be inside out. Check the "
              "place."
            : "it was read with east first, against its CRS, since its buildings would otherwise be inside "
              "out. If the place is wrong, set swap_axes = true for this input in a site file.");
    return votes < 0;
}

}  // namespace sunfield
