#include "import/vector/street_tags.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

bool is_painted_crossing(const Tags& tags) {
    return !tags.is("crossing", "unmarked no informal") && !tags.is("crossing:markings", "no");
}

WayKind kind_of(const Tags& tags, const LandUse& use) {
    if (tags.is("railway", "tram light_rail")) {
        return WayKind::tram;
    }
    if (use.stratum == Stratum::path) {
        if (tags.is("footway", "crossing") || tags.is("cycleway", "crossing")) {
            return is_painted_crossing(tags) ? WayKind::crossing : WayKind::path;
        }
        return tags.is("highway", "pedestrian") ? WayKind::mall : WayKind::path;
    }
    if (tags.affirms("railway") && !tags.affirms("highway")) {
        return WayKind::rail;
    }
    if (tags.affirms("aeroway") || tags.is("highway", "motorway motorway_link trunk trunk_link raceway")) {
        return WayKind::highway;
    }
    if (tags.is("highway", "primary secondary tertiary primary_link secondary_link tertiary_link")) {
        return WayKind::main_street;
    }
    return tags.is("highway", "service") || use.width_m < 3.6 ? WayKind::lane : WayKind::street;
}

}  // namespace

std::optional<Way> way_from_tags(const Tags& tags, const LandUse& use) {
    if (use.stratum != Stratum::road && use.stratum != Stratum::path) {
        return std::nullopt;
    }
    const double layer = parse_number(tags["layer"]).value_or(0);
    Way way{.kind = kind_of(tags, use),
            .width_m = use.width_m,
            .layer = static_cast<int>(std::clamp(layer, -5.0, 5.0)),
            .is_oneway = tags.is("oneway", "yes true 1") || tags.is("junction", "roundabout"),
            .is_bridge = tags.affirms("bridge")};
    way.has_pavements = (way.kind == WayKind::main_street || way.kind == WayKind::street) &&
                        !tags.is("sidewalk", "no none") && use.kind == CoverKind::road;
    const bool is_major = way.kind == WayKind::highway || way.kind == WayKind::main_street;
    const double lanes = parse_number(tags["lanes"]).value_or(is_major ? std::floor(use.width_m / 3.3) : 0);
    if (way.is_road() && way.kind != WayKind::lane && use.kind == CoverKind::road && lanes >= 2 &&
        !tags.is("lane_markings", "no") && !tags.is("surface", "sett cobblestone paving_stones")) {
        const int count = static_cast<int>(std::min(lanes, 12.0));
        way.lanes = way.is_oneway || tags.affirms("lanes") ? count : count / 2 * 2;
    }
    return way;
}

std::optional<FixtureKind> fixture_from_tags(const Tags& tags) {
    struct Rule {
        std::string_view key;
        std::string_view values;
        FixtureKind kind;
    };
    constexpr auto rules =
        std::to_array<Rule>({{"highway", "street_lamp", FixtureKind::lamp},
                             {"amenity", "bench", FixtureKind::bench},
                             {"highway", "crossing", FixtureKind::crossing},
                             {"man_made", "pier", FixtureKind::jetty},
                             {"amenity", "parking", FixtureKind::car_park},
                             {"barrier", "hedge", FixtureKind::hedge},
                             {"barrier", "fence guard_rail", FixtureKind::fence},
                             {"barrier", "wall retaining_wall city_wall", FixtureKind::wall}});
    const auto* const rule =
        std::ranges::find_if(rules, [&](const Rule& one) { return tags.is(one.key, one.values); });
    if (rule == rules.end() || (rule->kind == FixtureKind::crossing && !is_painted_crossing(tags)) ||
        is_off_the_ground(tags)) {
        return std::nullopt;
    }
    return rule->kind;
}

bool names_a_palm(const Tags& tags) {
    return std::ranges::any_of(split("leaf_type genus species taxon", " "), [&](std::string_view key) {
        const std::string_view name = tags[key];
        return is_among(name.substr(0, name.find(' ')),
                        "palm phoenix washingtonia cocos trachycarpus chamaerops syagrus arecaceae");
    });
}

}  // namespace sunfield
