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

// What OpenStreetMap's tags, and the words that other maps use, say about the ground.

namespace sunfield {

/// The attributes of one feature, trimmed and in lower case. A name matches in any letter case, with any
/// punctuation, and as a Shapefile cuts it.
class Tags {
public:
    Tags(const AttributeTable& table, std::span<const AttributeTable::Entry> row);

    /// Empty if there is no such tag.
    [[nodiscard]] std::string_view operator[](std::string_view name) const;

    /// True if the tag has one of `values`, which spaces separate.
    [[nodiscard]] bool is(std::string_view name, std::string_view values) const;

    /// True if the tag is there, and is not "no".
    [[nodiscard]] bool affirms(std::string_view name) const;

    /// From the first of the fields in `names` that has a value. Punctuation in a name does not matter, and
    /// it may end in a unit, else a bare number is in `usual`. Nothing if that value is no length, and then
    /// `unreadable` quotes it.
    [[nodiscard]] std::optional<double> length_m(std::string_view names, std::string* unreadable = nullptr,
                                                 HeightUnit usual = HeightUnit::metres) const;

private:
    struct Tag {
        std::string name;
        std::string key;  ///< As `field_key` gives it.
        std::string value;

        [[nodiscard]] bool is_called(std::string_view known) const;
    };

    std::vector<Tag> tags_;
};

/// In the order of painting.
enum class Stratum : std::uint8_t { ground, water, deck, path, road };

enum class Flow : std::uint8_t { unknown, still, running, sea };

struct LandUse {
    CoverKind kind = CoverKind::lawn;
    Stratum stratum = Stratum::ground;
    double width_m = 0;  ///< Of a line; 0 for what is only ever an area.
    Flow flow = Flow::unknown;
};

/// Nothing for a feature that does not show on the ground.
[[nodiscard]] std::optional<LandUse> use_from_tags(const Tags& tags, bool is_line);

/// For the name of a kind, such as "park", or the value of a tag, such as "motorway".
[[nodiscard]] std::optional<LandUse> use_from_word(std::string_view word, bool is_line);

/// In a tunnel, indoors, underground or on a roof.
[[nodiscard]] bool is_off_the_ground(const Tags& tags);

/// Tells whether a closed line with these tags stands for the area inside it.
[[nodiscard]] bool outlines_an_area(const Tags& tags);

[[nodiscard]] std::string_view name_of(CoverKind kind);

}  // namespace sunfield
