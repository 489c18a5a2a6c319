#include "import/vector/feature_crs.h"

#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/fail.h"
#include "core/text.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

using Transform = Owned<OGRCoordinateTransformationH, OCTDestroyCoordinateTransformation>;

Crs wgs84() {
    return parse_crs("WGS84", "");
}

bool is_lon_lat(glm::dvec2 point) {
    return point.x >= -180.5 && point.x <= 360 && std::abs(point.y) <= 90;
}

bool is_on_earth(const Feature& feature) {
    bool all = true;
    for_each_point(feature.building.footprint, [&](glm::dvec2 point) { all = all && is_lon_lat(point); });
    return all;
}

/// Returns a sample point from a feature that cannot be in longitude and latitude, if most features cannot
/// be.
std::optional<glm::dvec2> typical_misfit(const FeatureSet& set) {
    const auto fitting = static_cast<std::size_t>(std::ranges::count_if(set.features, is_on_earth));
    if (2 * fitting >= set.features.size()) {
        return std::nullopt;
    }
    return first_point(*std::ranges::find_if_not(set.features, is_on_earth));
}

void require_lon_lat(const FeatureSet& set) {
    const std::optional<glm::dvec2> point = typical_misfit(set);
    if (!point) {
        return;
    }
    if (std::abs(point->y) > 90 && std::abs(point->y) <= 180 && std::abs(point->x) <= 90) {
        refuse(
            "{}: coordinates such as ({:.8g}, {:.8g}) seem to have latitude first, where longitude belongs. "
            "Export the file again, or set swap_axes = true for this input in a site file. If they are "
            "metres, say in which system with --crs.",
            set.file, point->x, point->y);
    }
    refuse(
        "{}: coordinates such as ({:.8g}, {:.8g}) are not longitude and latitude, and the file names no CRS "
        "that fits them{}. Say which with --crs, for example --crs EPSG:2056.",
        set.file, point->x, point->y, lower(set.file).ends_with(".shp") ? " in a .prj beside it" : "");
}

void transform_all(FeatureSet& set, OGRCoordinateTransformationH transform) {
    std::vector<double> x;
    std::vector<double> y;
    for (const Feature& feature : set.features) {
        for_each_point(feature.building.footprint, [&](glm::dvec2 point) {
            x.push_back(point.x);
            y.push_back(point.y);
        });
    }
    // A point that cannot be transformed becomes infinite.
    OCTTransform(transform, static_cast<int>(x.size()), x.data(), y.data(), nullptr);
    std::size_t i = 0;
    for (Feature& feature : set.features) {
        for_each_point(feature.building.footprint, [&](glm::dvec2& point) {
            point = {x[i], y[i]};
            ++i;
        });
    }
}

void warn_if_outside_its_region(FeatureSet& set, CrsHandle crs) {
    constexpr double slack_deg = 6;
    Box2 region;
    if (OSRGetAreaOfUse(crs, &region.min.x, &region.min.y, &region.max.x, &region.max.y, nullptr) == 0 ||
        region.min.x < -180 || region.empty()) {
        return;
    }
    const glm::dvec2 point = first_point(set.features[set.features.size() / 2]);
    if (region.distance(point) > slack_deg) {
        set.warn(
            fmt::format("in {} it lies at latitude {:.2f}, longitude {:.2f}, far from where that system is "
                        "used. If that is wrong, give the right one with --crs.",
                        OSRGetName(crs), point.y, point.x));
    }
}

}  // namespace

bool fits(CrsHandle crs, const FeatureSet& set) {
    return crs != nullptr && (OSRIsGeographic(crs) == 0 || !typical_misfit(set));
}

std::optional<Box2> box_around(const Circle& circle, CrsHandle crs) {
    const glm::dvec2 centre(circle.centre.lon, circle.centre.lat);
    const glm::dvec2 reach = (1.05 * circle.radius_m + 10) / metres_per_degree(centre.y);
    return box_around(Box2{centre - reach, centre + reach}, crs);
}

std::optional<Box2> box_around(const Box2& degrees, CrsHandle crs) {
    const Crs lon_lat = wgs84();
    const Transform transform(
        OCTNewCoordinateTransformation(lon_lat.get(), crs != nullptr ? crs : lon_lat.get()));
    Box2 box;
    if (!transform || degrees.min.x < -180 || degrees.max.x > 180 || degrees.min.y < -89 ||
        degrees.max.y > 89 ||
        OCTTransformBounds(transform.get(), degrees.min.x, degrees.min.y, degrees.max.x, degrees.max.y,
                           &box.min.x, &box.min.y, &box.max.x, &box.max.y, 21) == 0 ||
        box.empty()) {
        return std::nullopt;
    }
    return box;
}

void to_lon_lat(FeatureSet& set, CrsHandle crs) {
    if (crs == nullptr || OSRIsGeographic(crs) != 0) {
        require_lon_lat(set);
    }
    const Crs target = wgs84();
    if (crs != nullptr && OSRIsSame(crs, target.get()) == 0) {
        const Transform transform(OCTNewCoordinateTransformation(crs, target.get()));
        if (transform) {
            transform_all(set, transform.get());
        }
        if (!transform || typical_misfit(set)) {
            refuse("{}: its coordinates have no place on Earth in {}. Give the right system with --crs.",
                   set.file, OSRGetName(crs));
        }
    }
    set.skip_if(std::not_fn(is_on_earth), "coordinates that have no place on Earth");
    if (crs != nullptr && !set.features.empty()) {
        warn_if_outside_its_region(set, crs);
    }
}

}  // namespace sunfield
