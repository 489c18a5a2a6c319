#include "import/vector/osm_tags.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/height_text.h"

namespace sunfield {
namespace {

constexpr LandUse lawn{CoverKind::lawn};
constexpr LandUse meadow{CoverKind::meadow};
constexpr LandUse wood{CoverKind::wood};
constexpr LandUse sand{CoverKind::sand};
constexpr LandUse paving{CoverKind::paving};

constexpr LandUse water(Flow flow, double width_m = 0) {
    return {CoverKind::water, Stratum::water, width_m, flow};
}
constexpr LandUse road(double width_m) {
    return {CoverKind::road, Stratum::road, width_m};
}
constexpr LandUse path(double width_m, CoverKind kind = CoverKind::paving) {
    return {kind, Stratum::path, width_m};
}
constexpr LandUse deck(double width_m) {
    return {CoverKind::paving, Stratum::deck, width_m};
}

struct Rule {
    std::string_view key;
    std::string_view values;
    LandUse use;
};

/// The first rule that matches a feature decides. Rules with no key hold the words that other maps use.
constexpr auto rules = std::to_array<Rule>({
    {"", "water", water(Flow::unknown, 4)},
    {"", "sea ocean", water(Flow::sea)},
    {"", "road roads street asphalt coated_asphalt", road(6)},
    {"", "paving paved pavement sidewalk plaza concrete impervious stone_paving pale_paving", path(2.5)},
    {"", "lawn parks green watered_grass", lawn},
    {"", "field pasture crop cropland shrub dry_grass", meadow},
    {"", "woods woodland trees", wood},
    {"", "gravel soil", sand},
    {"", "building", {CoverKind::building}},
    {"water", "river stream canal ditch drain rapids", water(Flow::running)},
    {"water", "lake pond reservoir basin lagoon oxbow moat reflecting_pool", water(Flow::still)},
    {"waterway", "river riverbank", water(Flow::running, 12)},
    {"waterway", "canal", water(Flow::running, 8)},
    {"waterway", "stream", water(Flow::running, 2)},
    {"waterway", "ditch drain", water(Flow::running, 1)},
    {"waterway", "dock", water(Flow::still)},
    {"natural", "water", water(Flow::unknown)},
    {"landuse", "reservoir basin", water(Flow::still)},
    {"leisure", "swimming_pool", water(Flow::still)},
    {"amenity", "fountain", water(Flow::still)},
    {"man_made", "pier quay", deck(3)},
    {"man_made", "breakwater groyne", deck(5)},
    {"man_made", "bridge", deck(0)},
    {"highway", "motorway trunk", road(11)},
    {"highway", "primary", road(10)},
    {"highway", "secondary", road(9)},
    {"highway", "tertiary", road(7.5)},
    {"highway", "residential unclassified road busway raceway", road(6)},
    {"highway", "motorway_link trunk_link primary_link secondary_link tertiary_link living_street", road(5)},
    {"highway", "service", road(3.5)},
    {"highway", "pedestrian", path(6)},
    {"highway", "footway cycleway steps platform", path(2.5)},
    {"highway", "track", path(3, CoverKind::sand)},
    {"highway", "path bridleway", path(1.5, CoverKind::sand)},
    {"railway", "rail light_rail narrow_gauge subway tram funicular preserved", road(3)},
    {"railway", "platform", deck(3)},
    {"public_transport", "platform", deck(3)},
    {"aeroway", "runway", road(40)},
    {"aeroway", "taxiway", road(18)},
    {"aeroway", "apron helipad", paving},
    {"amenity", "parking marketplace bus_station", paving},
    {"place", "square", paving},
    {"natural", "wood", wood},
    {"landuse", "forest", wood},
    {"landcover", "trees", wood},
    {"natural", "sand beach dune shingle", sand},
    {"golf", "bunker", sand},
    {"leisure", "playground", sand},
    {"landuse", "construction quarry", sand},
    {"natural", "grassland scrub shrubbery heath fell wetland", meadow},
    {"landuse", "meadow farmland orchard vineyard allotments greenfield brownfield", meadow},
    {"leisure", "park garden pitch golf_course common dog_park stadium sports_centre track", lawn},
    {"landuse", "grass village_green recreation_ground cemetery flowerbed", lawn},
    {"landcover", "grass", lawn},
    {"landuse", "commercial retail industrial railway garages port", paving},
});

constexpr std::string_view hard_surfaces =
    "paved asphalt concrete concrete:plates paving_stones sett cobblestone unhewn_cobblestone bricks stone "
    "wood "
    "metal tartan acrylic rubber";
constexpr std::string_view loose_surfaces =
    "unpaved gravel fine_gravel compacted pebblestone dirt earth ground sand clay mud woodchips";

/// Returns the kind of cover, which for paths, pitches and the like follows their surface tag.
CoverKind surfaced(const LandUse& use, const Tags& tags) {
    const bool is_for_play = tags.is("leisure", "pitch playground");
    if (!is_for_play && use.kind != CoverKind::road && use.kind != CoverKind::paving &&
        use.stratum != Stratum::path) {
        return use.kind;
    }
    if (tags.is("surface", loose_surfaces)) {
        return CoverKind::sand;
    }
    if (tags.is("surface", "grass artificial_turf")) {
        return CoverKind::lawn;
    }
    return tags.is("surface", hard_surfaces) && use.kind != CoverKind::road ? CoverKind::paving : use.kind;
}

double width_of(const LandUse& use, const Tags& tags) {
    constexpr double lane_m = 3.25;
    if (const std::optional<double> stated = tags.length_m("width estwidth"); stated && *stated <= 500) {
        return *stated;
    }
    if (use.stratum != Stratum::road) {
        return use.width_m;
    }
    if (const double lanes = parse_number(tags["lanes"]).value_or(0); lanes >= 1 && lanes <= 16) {
        return lanes * lane_m + 0.5;
    }
    return tags.is("oneway", "yes true 1 -1") && use.width_m > 6 ? 0.75 * use.width_m : use.width_m;
}

/// Adapts a land use to a line or an area. An area of road or path is painted among the other areas, so that
/// the lawns inside it show.
LandUse shaped(LandUse use, bool is_line) {
    use.stratum = !is_line && use.stratum > Stratum::deck ? Stratum::ground : use.stratum;
    use.flow = is_line ? Flow::running : use.flow;
    return use;
}

}  // namespace

bool Tags::Tag::is_called(std::string_view known) const {
    std::size_t matched = 0;
    for (const char letter : known) {
        if (letter == ':' || letter == '_') {
            continue;
        }
        if (matched == key.size()) {
            return name.size() == shapefile_name_length && key.size() + 1 >= name.size() &&
                   name.back() != '_';
        }
        if (letter != key[matched++]) {
            return false;
        }
    }
    return matched == key.size() && matched > 0;
}

Tags::Tags(const AttributeTable& table, std::span<const AttributeTable::Entry> row) {
    tags_.reserve(row.size());
    for (const AttributeTable::Entry& entry : row) {
        if (const std::string& name = table.names()[entry.name]; !is_placeholder(table.value(entry))) {
            tags_.push_back({lower(name), field_key(name), lower(trim(table.value(entry)))});
        }
    }
}

std::string_view Tags::operator[](std::string_view name) const {
    const auto found = std::ranges::find_if(tags_, [&](const Tag& tag) { return tag.is_called(name); });
    return found == tags_.end() ? std::string_view() : found->value;
}

bool Tags::is(std::string_view name, std::string_view values) const {
    std::string value((*this)[name]);
    std::ranges::replace(value, ' ', '_');
    return is_among(value, values);
}

bool Tags::affirms(std::string_view name) const {
    return is_affirmative((*this)[name]);
}

std::optional<double> Tags::length_m(std::string_view names, std::string* unreadable,
                                     HeightUnit usual) const {
    for (const std::string_view known : split(names, " ")) {
        for (const Tag& tag : tags_) {
            // Outside OpenStreetMap, "diameter_c" is more likely a trunk's diameter in centimetres than a
            // crown's.
            const bool is_known = tag.is_called(known) && (tag.key != "diameterc" || affirms("natural"));
            const std::optional<HeightUnit> unit =
                is_known ? HeightUnit::automatic : unit_after(known, tag.key);
            if (!unit) {
                continue;
            }
            const std::optional<Height> length =
                parse_height(tag.value, unit == HeightUnit::automatic ? usual : *unit, 0);
            if (!length && unreadable != nullptr) {
                *unreadable = in_quotes(tag.name) + " is " + in_quotes(tag.value);
            }
            // Tables write 0 for "unknown".
            return length && length->metres > 0 ? std::optional(length->metres) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::optional<LandUse> use_from_tags(const Tags& tags, bool is_line) {
    const auto* const rule = std::ranges::find_if(rules, [&](const Rule& candidate) {
        return (!is_line || candidate.use.width_m > 0) && tags.is(candidate.key, candidate.values);
    });
    if (rule == rules.end() || is_off_the_ground(tags)) {
        return std::nullopt;
    }
    LandUse use = rule->use;
    use.kind = surfaced(use, tags);
    use.width_m = width_of(use, tags);
    return shaped(use, is_line);
}

std::optional<LandUse> use_from_word(std::string_view word, bool is_line) {
    std::string key = lower(trim(word));
    std::ranges::replace(key, ' ', '_');
    std::ranges::replace(key, '-', '_');
    const auto* const rule = std::ranges::find_if(rules, [&](const Rule& candidate) {
        // As a line, a river is a waterway and has a width.
        return is_among(key, candidate.values) &&
               !(is_line && candidate.key == "water" && candidate.use.flow == Flow::running);
    });
    return rule == rules.end() ? std::nullopt : std::optional(shaped(rule->use, is_line));
}

bool is_off_the_ground(const Tags& tags) {
    // One layer down is often only under a bridge, but platforms and car parks there are buried.
    const double layer = parse_number(tags["layer"]).value_or(0);
    const bool is_way =
        tags.affirms("highway") || tags.affirms("waterway") || tags.is("railway", "rail tram");
    const bool is_buried =
        !is_way && (tags.affirms("railway") || tags.affirms("public_transport") || tags.affirms("amenity"));
    return tags.affirms("tunnel") || tags.affirms("indoor") ||
           tags.is("location", "underground underwater indoor roof rooftop") ||
           tags.is("parking", "underground multi-storey rooftop") || tags["level"].starts_with('-') ||
           layer < (is_buried ? 0 : -1);
}

bool outlines_an_area(const Tags& tags) {
    if (tags.is("area", "yes true no false")) {
        return tags.affirms("area");
    }
    return tags.is("waterway", "riverbank dock") || tags.is("natural", "water") ||
           tags.is("aeroway", "apron helipad") || tags.is("highway", "platform") ||
           tags.is("railway", "platform");
}

}  // namespace sunfield
