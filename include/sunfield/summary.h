#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace sunfield {

/// How many buildings took their height from one field.
struct HeightFieldUse {
    std::string field;
    std::string unit;  ///< The unit of a bare number in that field, such as "m", "ft" or "levels".
    std::size_t count = 0;
};

struct BuildingSummary {
    std::size_t count = 0;  ///< The number of features accepted, including duplicates and replaced outlines.
    /// The footprint area of the triangles that are drawn. Overlapping parts each count.
    double footprint_area_m2 = 0;
    double volume_m3 = 0;     ///< The volume of what is drawn. Overlapping parts each count.
    double max_height_m = 0;  ///< The greatest height above the ground.
    std::vector<HeightFieldUse> height_fields;  ///< The fields that gave heights, the most used first.
    std::size_t guessed_heights = 0;
    /// Heights that were guessed or came from storeys, and were raised to clear a slope.
    std::size_t raised_heights = 0;
    std::size_t buried = 0;  ///< Buildings whose stated height the ground rises above.
    std::size_t repaired = 0;
    std::size_t skipped = 0;
    std::size_t duplicates = 0;
    std::size_t replaced_outlines = 0;
    std::size_t shaped_roofs = 0;         ///< Features whose fields name a roof that is not flat.
    std::size_t flattened_roofs = 0;      ///< Those of `shaped_roofs` that were drawn flat after all.
    std::size_t hidden = 0;               ///< Features removed by the site file, or hidden by a style.
    std::vector<std::string> attributes;  ///< The name of every attribute that was kept.
    std::size_t proposed = 0;             ///< The features in `count` that belong to a proposal.
    std::size_t replaced = 0;             ///< The features in `count` that the proposal replaces.
    double proposal_height_m = 0;         ///< The height of the proposal's top above its ground.
    /// The proposal's gross floor area: its plan at each storey, summed.
    double proposal_floor_area_m2 = 0;
    std::size_t heights_from_neighbours = 0;  ///< Those of `guessed_heights` that similar neighbours gave.
    std::size_t heights_from_type = 0;  ///< Those of `guessed_heights` that a type or a small size gave.
};

/// The shapes of one kind of land cover, which may overlap.
struct CoverKindSummary {
    std::string kind;
    std::size_t areas = 0;
    std::size_t lines = 0;
    double area_m2 = 0;
};

struct CoverSummary {
    std::vector<CoverKindSummary> kinds;  ///< The kinds that occur, apart from the ground under buildings.
    bool has_sea = false;                 ///< True if a coastline or the terrain gave a sea.
    std::size_t skipped = 0;
    std::size_t bridges = 0;  ///< The ways that were raised as bridges, to usual clearances.
};

struct TreeSummary {
    std::size_t count = 0;
    std::size_t listed = 0;     ///< Trees given one by one, or in rows.
    std::size_t scattered = 0;  ///< Trees scattered over woods.
    std::size_t from_canopy = 0;
    std::size_t conifers = 0;
    std::size_t guessed_heights = 0;  ///< Listed trees whose height was guessed.
    std::size_t skipped = 0;
    double max_height_m = 0;
};

/// Describes the elevations that were read or generated, without the surroundings that are added to them. The
/// figures are never exaggerated.
struct TerrainSummary {
    double min_m = 0;
    double max_m = 0;
    double width_m = 0;
    double depth_m = 0;
    double cell_m = 0;             ///< The spacing of the finest data at the site.
    std::size_t voids_filled = 0;  ///< The number of no-data cells that were filled.
};

/// What was read, and what was done to it.
struct Summary {
    double origin_lat = 0;
    double origin_lon = 0;
    double width_m = 0;  ///< The extent from west to east of the buildings, or else of the terrain.
    double depth_m = 0;  ///< The extent from south to north.
    BuildingSummary buildings;
    CoverSummary cover;
    TreeSummary trees;
    std::vector<std::string> credits;  ///< Attributions to show with whatever is published.
    std::vector<std::string> warnings;
    std::optional<TerrainSummary> terrain;
};

/// Returns a phrase that says where the heights came from: `"height" (m) for 82, 2 guessed`.
[[nodiscard]] std::string describe_heights(const BuildingSummary& buildings);

/// These return phrases such as `7 water, 120 road, the sea` and `649 listed, 80 scattered in woods`, or an
/// empty string if there is no cover or no tree.
[[nodiscard]] std::string describe_cover(const CoverSummary& cover);
[[nodiscard]] std::string describe_trees(const TreeSummary& trees);

/// One attribute of a building. Members of a nested object are attributes of their own.
struct Attribute {
    std::string name;
    std::string value;
};

}  // namespace sunfield
