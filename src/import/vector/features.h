#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "site/site.h"

namespace sunfield {

/// Most features in all inputs of buildings together, or one of land. A vertex has 24 bits for the index of
/// its building.
inline constexpr std::size_t max_features = 10'000'000;

/// Most points in one feature's footprint.
inline constexpr std::size_t max_footprint_points = 200'000;

/// Most points in one feature of land cover.
inline constexpr std::size_t max_cover_points = 5'000'000;

/// What an input is read for.
enum class Subject : std::uint8_t { buildings, cover, trees };

/// Lines and points are held like areas, each as the one ring of a polygon.
enum class FeatureShape : std::uint8_t { area, line, point };

/// A building, or a piece of the land, on its way in. Its coordinates are first the file's, then longitude
/// and latitude, then metres.
struct Feature {
    Building building;
    std::int64_t number = 0;  ///< What the user's own tools call it: the feature id, or the line.
    FeatureShape shape = FeatureShape::area;
};

[[nodiscard]] inline glm::dvec2 first_point(const Feature& feature) {
    return feature.building.footprint.front().front().front();
}

/// Counts one kind of trouble, and keeps its first case to show.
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

/// The features of one layer, and what happened to them.
struct FeatureSet {
    std::string file;
    std::string numbering = "feature";  ///< What `Feature::number` counts.
    std::vector<Feature> features;
    bool plan_in_feet = false;
    bool is_osm = false;
    std::string crs;  ///< That of the file, as WKT; empty if it is in degrees.
    bool is_shells =
        false;  ///< Until `unfold_shell`, each footprint is one ring that holds its shell's points.
    bool is_points = false;  ///< It was read for buildings, but holds only points.
    Box2 stated_bounds;      ///< Of an OpenStreetMap extract, in degrees.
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
