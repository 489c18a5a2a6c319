#include "decoration/regional_style.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "document/rule_file.h"
#include "document/site_file.h"

namespace sunfield {
namespace {

constexpr const char* usual_name = "usual";

RuleKeys::mapped_type palette_key(Palette& palette) {
    return [&palette](const std::string& text) {
        palette.clear();
        for (const std::string_view color : split(text, ",;")) {
            try {
                parse_value(color, {}, palette.emplace_back());
            } catch (const InputError&) {
                refuse("a list of colours such as \"#8b5140\", which {} is not", in_quotes(trim(color)));
            }
        }
    };
}

RuleKeys::mapped_type roofing_key(Roofing& roofing) {
    return [&roofing](const std::string& text) {
        roofing = static_cast<Roofing>(1 + parse_choice(text, {"tiles", "slate", "metal"}));
    };
}

RuleKeys::mapped_type box_key(Box2& box) {
    return [&box](const std::string& text) {
        std::vector<double> sides;
        for (const std::string_view side : split(text, ",")) {
            parse_value(side, {-180, 180}, sides.emplace_back());
        }
        if (sides.size() != 4 || sides[0] >= sides[2] || sides[1] >= sides[3]) {
            refuse("the degrees of its south, west, north and east sides");
        }
        box = {{sides[1], sides[0]}, {sides[3], sides[2]}};
    };
}

RuleKeys keys_of(RegionalStyle& style) {
    constexpr Range share{0, 1};
    constexpr Range pitch{5, 65};
    return {{"within", box_key(style.within)},
            {"house_walls", palette_key(style.house_walls)},
            {"block_walls", palette_key(style.block_walls)},
            {"bricks", palette_key(style.bricks)},
            {"house_roofs", palette_key(style.house_roofs)},
            {"block_roofs", palette_key(style.block_roofs)},
            {"flat_roofs", palette_key(style.flat_roofs)},
            {"brick_houses", rule_key(style.brick_houses, share)},
            {"brick_blocks", rule_key(style.brick_blocks, share)},
            {"boarded_houses", rule_key(style.boarded_houses, share)},
            {"pitched_houses", rule_key(style.pitched_houses, share)},
            {"pitched_blocks", rule_key(style.pitched_blocks, share)},
            {"hipped", rule_key(style.hipped, share)},
            {"period", rule_key(style.period, share)},
            {"balconies", rule_key(style.balconies, share)},
            {"long_balconies", rule_key(style.long_balconies, share)},
            {"shutters", rule_key(style.shutters, share)},
            {"chimneys", rule_key(style.chimneys, share)},
            {"tanks", rule_key(style.tanks, share)},
            {"hedges", rule_key(style.hedges, share)},
            {"palms", rule_key(style.palms, share)},
            {"house_pitch", rule_key(style.house_pitch_deg, pitch)},
            {"block_pitch", rule_key(style.block_pitch_deg, pitch)},
            {"house_roofing", roofing_key(style.house_roofing)},
            {"block_roofing", roofing_key(style.block_roofing)},
            {"drives_on_left", rule_key(style.drives_on_left)},
            {"yellow_centre_line", rule_key(style.has_yellow_centre_line)}};
}

/// For each region, the keys that the files set, in their order.
using Regions = std::map<std::string, Assignments>;

void read_regions(std::string_view text, const std::string& file, Regions& regions) {
    RegionalStyle scratch;
    RuleKeys keys;
    std::set<std::string> tables{usual_name};
    for (const auto& [line, one] : read_flat_toml(text, file)) {
        tables.insert(one.key.find('.') == std::string::npos ? usual_name
                                                             : one.key.substr(0, one.key.rfind('.')));
    }
    for (const std::string& table : tables) {
        for (const auto& [key, take] : keys_of(scratch)) {
            keys[fmt::format("{}.{}", table, key)] = take;
        }
    }
    for (const Assignment& one : read_rule_keys(text, file, "a list of styles", keys)) {
        if (const std::size_t dot = one.key.rfind('.'); dot != std::string::npos) {
            regions[lower(one.key.substr(0, dot))].push_back({one.key.substr(dot + 1), one.value});
        }
    }
}

/// A region takes what it does not set from its parent, and the rest from the usual style.
RegionalStyle style_named(const std::string& name, const Regions& regions,
                          const std::string& parent = usual_name) {
    RegionalStyle style{name};
    const RuleKeys keys = keys_of(style);
    for (const Assignment& one : regions.at(usual_name) + regions.at(parent) + regions.at(name)) {
        keys.at(one.key)(one.value);
    }
    return style;
}

/// Returns the name of the smallest region that holds a place.
std::string region_at(LatLon place, const Regions& regions) {
    std::string best = usual_name;
    double least = 1e9;
    for (const auto& [name, keys] : regions) {
        const Box2 box = style_named(name, regions).within;
        if (!box.empty() && box.distance({place.lon, place.lat}) == 0 &&
            box.size().x * box.size().y < least) {
            best = name;
            least = box.size().x * box.size().y;
        }
    }
    return best;
}

}  // namespace

RegionalStyle regional_style(const DecorationSettings& settings, LatLon place) {
    Regions regions;
    read_regions(style_source("regions.toml"), "the built-in styles", regions);
    const Regions built_in = regions;
    if (const std::string& path = settings.styles.path; !path.empty()) {
        read_regions(read_rule_file(path, "a list of styles", 100'000), path, regions);
    }
    const std::string wanted = lower(trim(settings.region));
    if (!wanted.empty() && !regions.contains(wanted)) {
        std::vector<std::string> names(regions.size());
        std::ranges::transform(regions, names.begin(), &Regions::value_type::first);
        refuse("decoration.region is {}, but must be one of {}.", in_quotes(settings.region), join(names));
    }
    const std::string name = wanted.empty() ? region_at(place, regions) : wanted;
    return style_named(name, regions, built_in.contains(name) ? usual_name : region_at(place, built_in));
}

}  // namespace sunfield
