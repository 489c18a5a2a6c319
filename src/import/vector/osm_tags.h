#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "settings/settings.h"
#include "site/attributes.h"
#include "site/cover.h"

// These functions classify land cover from OpenStreetMap's tags, and from the words that other maps use.

namespace sunfield {

/// The attributes of one feature, trimmed and in lower case. A name matches in any letter case, with any
/// punctuation, and also when truncated as a Shapefile truncates it.
class Tags {
public:
    Tags(const AttributeTable& table, std::span<const AttributeTable::Entry> row);

    /// Returns the value of a tag, or an empty string if there is no such tag.
    [[nodiscard]] std::string_view operator[](std::string_view name) const;

    /// Tells whether the tag has one of `values`, which are separated by spaces.
    [[nodiscard]] bool is(std::string_view name, std::string_view values) const;

    /// Tells whether the tag is present and does not say no (see `is_affirmative`).
    [[nodiscard]] bool affirms(std::string_view name) const;

    /// Returns a length in metres from the first of the space-separated `names` that has a value. Punctuation
    /// in a field's name does not matter, and the name may end in a unit; otherwise a bare number is in
    /// `usual`. Returns nothing if there is no value or it is 0. It also returns nothing if the value is not
    /// a length, and then quotes it in `unreadable`.
    [[nodiscard]] std::optional<double> length_m(std::string_view names, std::string* unreadable = nullptr,
                                                 HeightUnit usual = HeightUnit::metres) const;

private:
    struct Tag {
        std::string name;
        std::string key;  ///< The name as `field_key` normalises it.
        std::string value;

        [[nodiscard]] bool is_called(std::string_view known) const;
    };

    std::vector<Tag> tags_;
};

/// The levels of land cover, in the order in which they are painted. A raster of classes is a survey of
/// everything, and so covers the vector layers.
enum class Stratum : std::uint8_t { ground, water, deck, path, road, raster, option };

enum class Flow : std::uint8_t { unknown, still, running, sea };

struct LandUse {
    CoverKind kind = CoverKind::lawn;
    Stratum stratum = Stratum::ground;
    double width_m = 0;  ///< The width when mapped as a line, or 0 for what is only ever an area.
    Flow flow = Flow::unknown;
};

/// Classifies a feature by its OpenStreetMap tags. Returns nothing for one that does not show on the ground.
[[nodiscard]] std::optional<LandUse> use_from_tags(const Tags& tags, bool is_line);

/// Classifies a feature by the name of a kind, such as "park", or the value of a tag, such as "motorway".
/// Returns nothing for an unknown word.
[[nodiscard]] std::optional<LandUse> use_from_word(std::string_view word, bool is_line);

/// Tells whether a feature is in a tunnel, indoors, underground or on a roof.
[[nodiscard]] bool is_off_the_ground(const Tags& tags);

/// Tells whether a closed line with these tags stands for the area inside it.
[[nodiscard]] bool outlines_an_area(const Tags& tags);

}  // namespace sunfield
