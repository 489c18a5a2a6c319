#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace sunfield {

/// How many buildings took their height from one field.
struct HeightFieldUse {
    std::string field;
    std::string unit;  ///< Such as "m", "ft" or "levels": what a bare number in that field meant.
    std::size_t count = 0;
};

struct BuildingSummary {
    std::size_t count = 0;         ///< Features accepted, with duplicates and replaced outlines.
    double footprint_area_m2 = 0;  ///< Of the triangles that get drawn; overlapping parts each count.
    double volume_m3 = 0;          ///< Likewise.
    double max_height_m = 0;       ///< Above the ground.
    std::vector<HeightFieldUse> height_fields;  ///< The most used first.
    std::size_t guessed_heights = 0;
    std::size_t raised_heights = 0;  ///< Guessed or from storeys, and raised to clear a slope.
    std::size_t buried = 0;          ///< Stated heights that the ground rises above.
    std::size_t repaired = 0;
    std::size_t skipped = 0;
    std::size_t duplicates = 0;
    std::size_t replaced_outlines = 0;
    std::size_t shaped_roofs = 0;         ///< Features whose fields name a roof that is not flat.
    std::size_t flattened_roofs = 0;      ///< Of those, drawn flat after all.
    std::size_t hidden = 0;               ///< Removed by the site file, or hidden by a style.
    std::vector<std::string> attributes;  ///< The name of every attribute that was kept.
    std::size_t proposed = 0;             ///< Of `count`, the features of a proposal.
    std::size_t replaced = 0;             ///< Of `count`, those that it takes the place of.
};

/// The shapes of one kind of land cover, which may overlap.
struct CoverKindSummary {
    std::string kind;
    std::size_t areas = 0;
    std::size_t lines = 0;
    double area_m2 = 0;
};

struct CoverSummary {
    std::vector<CoverKindSummary> kinds;  ///< Those that occur, without the ground under buildings.
    bool has_sea = false;                 ///< From a coastline or from the terrain.
    std::size_t skipped = 0;
};

struct TreeSummary {
    std::size_t count = 0;
    std::size_t listed = 0;     ///< Given one by one, or in rows.
    std::size_t scattered = 0;  ///< In woods.
    std::size_t from_canopy = 0;
    std::size_t conifers = 0;
    std::size_t guessed_heights = 0;  ///< Among the listed.
    std::size_t skipped = 0;
    double max_height_m = 0;
};

/// Of the elevations that were read or generated, not of the surroundings. They are never exaggerated.
struct TerrainSummary {
    double min_m = 0;
    double max_m = 0;
    double width_m = 0;
    double depth_m = 0;
    double cell_m = 0;             ///< The spacing of the finest data at the site.
    std::size_t voids_filled = 0;  ///< In cells of the data.
};

/// What was read, and what was done to it.
struct Summary {
    double origin_lat = 0;
    double origin_lon = 0;
    double width_m = 0;  ///< West to east: of the buildings, else of the terrain.
    double depth_m = 0;  ///< South to north.
    BuildingSummary buildings;
    CoverSummary cover;
    TreeSummary trees;
    std::vector<std::string> credits;  ///< To be shown with whatever is published.
    std::vector<std::string> warnings;
    std::optional<TerrainSummary> terrain;
};

/// Where the heights came from, as a phrase: `"height" (m) for 82, 2 guessed`.
[[nodiscard]] std::string describe_heights(const BuildingSummary& buildings);

/// Phrases such as `7 water, 120 road, the sea` and `649 listed, 80 scattered in woods`; empty if there is
/// none.
[[nodiscard]] std::string describe_cover(const CoverSummary& cover);
[[nodiscard]] std::string describe_trees(const TreeSummary& trees);

/// One attribute of a building. Members of a nested object are attributes of their own.
struct Attribute {
    std::string name;
    std::string value;
};

}  // namespace sunfield
