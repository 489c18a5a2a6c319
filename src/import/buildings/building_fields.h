#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "import/vector/features.h"

// These classes read OpenStreetMap's building tags and Overture's fields, under whatever names a file gives
// them.

namespace sunfield {

/// The meaning of a field. Where OpenStreetMap has a key for it, the comment gives that key.
enum class BuildingTag : std::uint8_t {
    other,
    use,      ///< building
    part,     ///< building:part
    height,   ///< height, or any other known height field.
    storeys,  ///< building:levels, or any other known storey field.
    storeys_below_ground,
    location,
    layer,
    level,
    is_underground,  ///< Overture's flag.
    underground,     ///< The flag of vector map tiles, though other tables count basements in it.
    wall_color,
    wall_material,
    roof_color,
    roof_material,
    roof_shape,
    roof_height,
    roof_levels,
    roof_angle,
    roof_direction,
    roof_orientation,
    other_feature,  ///< landuse, highway and other keys that say what a feature is.
    osm_id,
    any_id,
    overture_class,
    overture_subtype,
    has_parts,
    parent_id,
    geofabrik_class,
    geofabrik_type,
    count
};

/// The tags of one feature. Its values are trimmed, and last as long as the attribute table is unchanged.
class BuildingTags {
public:
    /// Returns an empty text if the feature has no such tag.
    [[nodiscard]] std::string_view operator[](BuildingTag tag) const {
        return values_.at(static_cast<std::size_t>(tag));
    }

    [[nodiscard]] bool has(BuildingTag tag) const { return !(*this)[tag].empty(); }

    /// Tells whether the tag's letters and digits are one of `words`, which spaces separate.
    [[nodiscard]] bool is(BuildingTag tag, std::string_view words) const;

    /// Tells whether the feature is called a building or a part in OpenStreetMap's or Overture's terms, so
    /// that its other fields can be trusted to have their meanings too.
    [[nodiscard]] bool is_mapped_building() const;

    /// Tells whether the feature has an id as exports of OpenStreetMap write it.
    [[nodiscard]] bool has_osm_id() const;

    [[nodiscard]] bool is_part() const;

    /// Tells whether the feature is a roof with no walls.
    [[nodiscard]] bool is_canopy() const;

    /// Tells whether the feature states that it has zero storeys above the ground.
    [[nodiscard]] bool has_no_storeys() const;

private:
    friend class BuildingTagReader;

    [[nodiscard]] bool is_from_overture() const;

    std::array<std::string_view, static_cast<std::size_t>(BuildingTag::count)> values_{};
};

/// Works out once what each field of a table means, and then gives the tags of any row.
class BuildingTagReader {
public:
    explicit BuildingTagReader(const AttributeTable& attributes);

    /// Makes a reader that also detects whether `set` writes 0 wherever the number of storeys is unknown.
    BuildingTagReader(const AttributeTable& attributes, const FeatureSet& set);

    [[nodiscard]] BuildingTags operator()(const Building& building) const;

private:
    const AttributeTable& attributes_;
    std::vector<BuildingTag> meanings_;
    bool zero_is_unknown_ = false;
};

}  // namespace sunfield
