#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sunfield {

/// How many buildings took their height from one field.
struct HeightFieldUse {
    std::string field;
    std::string unit;  ///< "m", "ft" or "levels": what a bare number in that field meant.
    std::size_t count = 0;
};

struct BuildingSummary {
    std::size_t count = 0;         ///< Features accepted, with duplicates and replaced outlines.
    double footprint_area_m2 = 0;  ///< Of the triangles that get drawn; overlapping parts each count.
    double volume_m3 = 0;          ///< Likewise.
    double max_height_m = 0;
    std::vector<HeightFieldUse> height_fields;  ///< The most used first.
    std::size_t guessed_heights = 0;
    std::size_t repaired = 0;
    std::size_t skipped = 0;
    std::size_t duplicates = 0;
    std::size_t replaced_outlines = 0;
    std::vector<std::string> attributes;  ///< The name of every attribute that was kept.
};

/// What was read, and what was done to it.
struct Summary {
    double origin_lat = 0;
    double origin_lon = 0;
    double width_m = 0;  ///< West to east.
    double depth_m = 0;  ///< South to north.
    BuildingSummary buildings;
    std::vector<std::string> warnings;
};

/// Where the heights came from, as a phrase: `"height" (m) for 82, 2 guessed`.
[[nodiscard]] std::string describe_heights(const BuildingSummary& buildings);

/// One attribute of a building. Members of a nested object are attributes of their own.
struct Attribute {
    std::string name;
    std::string value;
};

}  // namespace sunfield
