#include "import/vector/lon_lat.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace sunfield {
namespace {

constexpr double largest_building_m = 10'000;

/// Returns a feature's bounding box in degrees relative to `from`, with longitudes taken the short way round
/// the globe.
Box2 box_from(glm::dvec2 from, const Feature& feature) {
    Box2 box;
    for_each_point(feature.building.footprint, [&](glm::dvec2 point) {
        const glm::dvec2 offset = point - from;
        box.add({offset.x - 360 * std::round(offset.x / 360), offset.y});
    });
    return box;
}

glm::dvec3 on_sphere(glm::dvec2 lon_lat) {
    return earth_radius_m * direction_at(lon_lat.x, lon_lat.y);
}

double distance_m(glm::dvec3 a, glm::dvec3 b) {
    return earth_radius_m * std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

bool is_huge(const Feature& feature) {
    const glm::dvec2 start = first_point(feature);
    return glm::length(box_from(start, feature).size() * metres_per_degree(start.y)) > largest_building_m;
}

/// Tells whether a feature lies at latitude 0, longitude 0 (Null Island), where geocoders put what they
/// cannot place.
bool is_at_zero_zero(const Feature& feature) {
    return glm::length(first_point(feature)) < 0.01;
}

/// Returns the place nearest to the per-axis median of all the places, which a minority of outliers cannot
/// move.
glm::dvec3 typical_place(const std::vector<glm::dvec3>& places) {
    glm::dvec3 median(0);
    std::vector<glm::dvec3> sorted = places;
    const auto middle = sorted.begin() + static_cast<std::ptrdiff_t>(sorted.size() / 2);
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::nth_element(sorted, middle, {}, [&](glm::dvec3 place) { return place[axis]; });
        median[axis] = (*middle)[axis];
    }
    return *std::ranges::min_element(places, {},
                                     [&](glm::dvec3 place) { return glm::distance(place, median); });
}

/// Returns the distance from `centre` beyond which a minority of the places lies across a wide gap, or
/// infinity if there is no such gap.
double stray_distance_m(const std::vector<glm::dvec3>& places, glm::dvec3 centre) {
    std::vector<double> distances(places.size());
    std::ranges::transform(places, distances.begin(),
                           [&](glm::dvec3 place) { return distance_m(place, centre); });
    std::ranges::sort(distances);
    for (std::size_t i = distances.size() - distances.size() / 3; i < distances.size(); ++i) {
        const double limit = 20'000 + 5 * distances[i - 1];
        if (distances[i] > limit) {
            return limit;
        }
    }
    return std::numeric_limits<double>::infinity();
}

}  // namespace

glm::dvec2 metres_per_degree(double lat) {
    constexpr double equator_m = 6'378'137;
    constexpr double eccentricity2 = 0.00669438;
    const double sine = std::sin(glm::radians(lat));
    const double flattening = 1 - eccentricity2 * sine * sine;
    const double across = glm::radians(equator_m) / std::sqrt(flattening);
    return {across * std::cos(glm::radians(lat)), across * (1 - eccentricity2) / flattening};
}

Box2 box_to_read(const std::optional<Circle>& around, LatLon origin) {
    if (!around) {
        return Box2{{0, 0}, {0, 0}}.grown(max_site_radius_m);
    }
    const glm::dvec2 degrees(std::remainder(around->centre.lon - origin.lon, 360),
                             around->centre.lat - origin.lat);
    const glm::dvec2 centre = degrees * metres_per_degree(origin.lat);
    return Box2{centre, centre}.grown(around->radius_m);
}

void crop(FeatureSet& set, const Circle& circle) {
    const glm::dvec2 scale = metres_per_degree(circle.centre.lat);
    std::erase_if(set.features, [&](const Feature& feature) {
        const Box2 box = box_from({circle.centre.lon, circle.centre.lat}, feature);
        return Box2{box.min * scale, box.max * scale}.distance({0, 0}) > circle.radius_m;
    });
}

void drop_huge(FeatureSet& set) {
    set.skip_if(is_huge, fmt::format("over {} km across", largest_building_m / 1000));
}

void drop_strays(std::span<FeatureSet> sets) {
    bool any_elsewhere = false;
    for (FeatureSet& set : sets) {
        if (2 * static_cast<std::size_t>(std::ranges::count_if(set.features, is_huge)) >
            set.features.size()) {
            refuse(
                "{}: its polygons are over {} km across, so they are no buildings, or their coordinates "
                "are not what they were taken for. If they are metres, say in which system with --crs.",
                set.file, largest_building_m / 1000);
        }
        drop_huge(set);
        any_elsewhere |= std::ranges::any_of(
            set.features, [](const Feature& feature) { return glm::length(first_point(feature)) > 1; });
    }
    std::vector<glm::dvec3> places;
    for (const FeatureSet& set : sets) {
        for (const Feature& feature : set.features) {
            if (!any_elsewhere || !is_at_zero_zero(feature)) {
                places.push_back(on_sphere(first_point(feature)));
            }
        }
    }
    if (places.empty()) {
        return;
    }
    const glm::dvec3 centre = typical_place(places);
    const double limit_m = stray_distance_m(places, centre);
    const auto distance_of = [&](const Feature& feature) {
        return distance_m(on_sphere(first_point(feature)), centre);
    };
    const auto is_stray = [&](const Feature& feature) {
        return distance_of(feature) > limit_m || (any_elsewhere && is_at_zero_zero(feature));
    };
    for (FeatureSet& set : sets) {
        if (!set.features.empty() && std::ranges::all_of(set.features, is_stray)) {
            refuse(
                "{}: it lies {:.0f} km from the other inputs. Check that it is the right file, and its "
                "coordinate system (--crs, or crs in a site file).",
                set.file, distance_of(set.features[0]) / 1000);
        }
        set.skip_if(is_stray, "far from all the others");
    }
}

LatLon centre_of(std::span<const FeatureSet> sets) {
    glm::dvec2 from(0);
    Box2 box;
    for (const FeatureSet& set : sets) {
        for (const Feature& feature : set.features) {
            from = box.empty() ? first_point(feature) : from;
            box.add(box_from(from, feature));
        }
    }
    return rounded_origin(from + box.centre());
}

LatLon rounded_origin(glm::dvec2 lon_lat) {
    return {std::round(lon_lat.y * 1e7) / 1e7, std::round(std::remainder(lon_lat.x, 360) * 1e7) / 1e7};
}

bool is_near(glm::dvec2 lon_lat, LatLon origin) {
    return distance_m(on_sphere(lon_lat), on_sphere({origin.lon, origin.lat})) <= max_site_radius_m;
}

void require_near(std::span<const FeatureSet> sets, LatLon origin) {
    const glm::dvec3 centre = on_sphere({origin.lon, origin.lat});
    for (const FeatureSet& set : sets) {
        for (const Feature& feature : set.features) {
            if (const double distance = distance_m(on_sphere(first_point(feature)), centre);
                distance > max_site_radius_m) {
                refuse(
                    "{}: {} {} is {:.0f} km from the site's origin ({:.4f}, {:.4f}), and the limit is {} km. "
                    "Check the order of longitude and latitude, the inputs and site.origin, or choose one "
                    "place with --around LAT,LON,METRES.",
                    set.file, set.numbering, feature.number, distance / 1000, origin.lat, origin.lon,
                    max_site_radius_m / 1000);
            }
        }
    }
}

}  // namespace sunfield
