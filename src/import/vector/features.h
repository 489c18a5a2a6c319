#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "site/site.h"

namespace sunfield {

/// The limit on features in all inputs of buildings together, or in one input of land cover. A vertex has 24
/// bits for the index of its building.
inline constexpr std::size_t max_features = 10'000'000;

/// The limit on points in one building's footprint.
inline constexpr std::size_t max_footprint_points = 200'000;

/// The limit on points in one feature of land cover.
inline constexpr std::size_t max_cover_points = 5'000'000;

/// The kind of feature that an input is read for.
enum class Subject : std::uint8_t { buildings, cover, trees };

/// The kind of a feature's geometry. Lines and points are stored like areas, each as the only ring of a
/// polygon.
enum class FeatureShape : std::uint8_t { area, line, point };

/// What a format says of the order of x and y, in a CRS whose official order has north first. City models are
/// published both ways, so theirs is only likely.
enum class AxisOrder : std::uint8_t { east_first, likely_east_first, likely_official };

/// A building, a tree or a piece of land cover while it is being imported. Its coordinates are first the
/// file's, then longitude and latitude, and finally the site's metres. If it has a 3D shell, then until
/// `unfold_shell` its footprint is one ring that holds the shell's points.
struct Feature {
    Building building;
    std::int64_t number = 0;  ///< The feature id or row number by which the user's own tools know it.
    FeatureShape shape = FeatureShape::area;
};

[[nodiscard]] inline glm::dvec2 first_point(const Feature& feature) {
    return feature.building.footprint.front().front().front();
}

[[nodiscard]] inline bool has_shell(const Feature& feature) {
    return feature.building.shell != nullptr;
}

/// Counts the features that have one kind of problem, and keeps the first as an example for the warning.
struct Tally {
    std::size_t count = 0;
    std::int64_t first_number = 0;
    std::string first_detail;

    void add(std::int64_t number, std::string_view detail = {}) {
        if (count++ == 0) {
            first_number = number;
            first_detail = detail;
        }
    }
};

/// The features of one layer, with the warnings that reading them raised.
struct FeatureSet {
    std::string file;
    std::string numbering = "feature";  ///< The word for `Feature::number` in messages.
    std::vector<Feature> features;
    bool plan_in_feet = false;
    bool is_osm = false;
    std::string crs;  ///< The file's CRS as WKT, or empty if it is in degrees.
    AxisOrder axis_order = AxisOrder::east_first;
    bool is_points = false;           ///< Whether the layer was read for buildings, but holds only points.
    Box2 stated_bounds;               ///< The bounds that an OpenStreetMap extract declares, in degrees.
    std::vector<std::string> layers;  ///< The names of all the layers of a GeoPackage.
    std::size_t skipped = 0;
    std::vector<std::string> warnings;

    void warn(std::string_view text);

    /// Warns of the features in `tally`, if there are any. `what` follows "3 features".
    void warn(const Tally& tally, std::string_view what);

    /// Counts the features in `tally` as skipped, and warns of them. `why` follows "3 features left out:".
    void skip(const Tally& tally, std::string_view why);

    template <class Predicate>
    void skip_if(Predicate unfit, std::string_view why) {
        Tally tally;
        std::erase_if(features, [&](const Feature& feature) {
            const bool drop = unfit(feature);
            if (drop) {
                tally.add(feature.number);
            }
            return drop;
        });
        skip(tally, why);
    }
};

}  // namespace sunfield
