#include "import/buildings/heights.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/buildings/building_fields.h"
#include "import/buildings/height_doubts.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/height_text.h"
#include "import/buildings/roof_tags.h"

namespace sunfield {
namespace {

using Kind = FieldMeaning::Kind;

constexpr double canopy_slab_m = 0.4;
constexpr double usual_canopy_height_m = 4.5;

/// Returns the meaning of each field name, with the input's own choices applied. A unit that is given with a
/// field applies to that field. Given alone, it applies to every length of its kind. A base or a roof with no
/// stated unit takes the unit of the height.
std::vector<FieldMeaning> meanings_of(const std::vector<std::string>& names, const Input& input) {
    const HeightUnit top_unit = unit_named(input.height_unit);
    const HeightUnit base_unit = unit_named(input.base_unit);
    std::vector<FieldMeaning> meanings;
    for (const std::string& name : names) {
        FieldMeaning meaning = meaning_of_field(name);
        const bool is_top_field = lower(name) == lower(input.height_field);
        const bool is_base_field = lower(name) == lower(input.base_field);
        if (is_top_field || is_base_field) {
            meaning.kind = is_top_field ? Kind::top : Kind::base;
            meaning.rank = 0;
        }
        const bool is_base = meaning.kind == Kind::base;
        const HeightUnit given = is_base ? base_unit : top_unit;
        const bool field_is_named = !(is_base ? input.base_field : input.height_field).empty();
        const bool is_roof = meaning.kind == Kind::roof;
        if (!is_roof && given != HeightUnit::automatic &&
            (field_is_named ? meaning.rank == 0 : meaning.unit != HeightUnit::levels)) {
            meaning.unit = given;
        } else if ((is_base || is_roof) && meaning.unit == HeightUnit::automatic &&
                   top_unit != HeightUnit::levels) {
            meaning.unit = top_unit;
        }
        meanings.push_back(meaning);
    }
    return meanings;
}

class HeightReader {
public:
    HeightReader(const FeatureSet& set, const AttributeTable& attributes, const Input& input,
                 const Settings& settings)
        : attributes_(attributes),
          settings_(settings),
          storey_m_(settings.import.storey_height_m),
          tags_of_(attributes, set),
          meanings_(meanings_of(attributes.names(), input)),
          uses_(meanings_.size()),
          trusts_cut_names_(looks_like_osm(set, attributes)) {}

    void read(Feature& feature) {
        Building& building = feature.building;
        const BuildingTags tags = tags_of_(building);
        const Reading top = best(feature, Kind::top);
        building.base_m = base_of(feature);
        building.roof.height_m = static_cast<float>(best(feature, Kind::roof).height.metres);
        building.is_part =
            tags.is_part() ||
            std::ranges::any_of(attributes_.row(building.row), [&](const AttributeTable::Entry& entry) {
                return marks_part(meanings_[entry.name], attributes_.value(entry));
            });
        if (top.entry != nullptr) {
            count_use(feature, top);
        }
        const bool is_all_roof = top.entry == nullptr && tags.has_no_storeys() && has_raised_roof(tags) &&
                                 !tags.is_canopy() &&
                                 (tags.is_mapped_building() || tags.has(BuildingTag::roof_levels));
        if (top.height.in_storeys || is_all_roof) {
            stack_roof_on_storeys(feature, top.height.metres, tags);
        } else if (top.entry != nullptr) {
            take_stated_height(feature, top.height.metres);
        } else {
            guess_height(building, tags);
        }
        if (tags.is_canopy() && building.base_m == 0) {
            building.is_canopy = true;
            building.base_m = std::max(0.0, building.top_m - canopy_thickness_m(building));
        } else if (!tags.is_canopy() && tags.is(BuildingTag::overture_class, "roof carport")) {
            walled_roofs_.add(feature.number);
        }
    }

    std::vector<HeightFieldUse> finish(FeatureSet& set) const {
        set.warn(unreadable_,
                 fmt::format("with a height that is unreadable, ambiguous or outside 0 to {} m; the next "
                             "best field or the default was used",
                             max_height_m));
        set.warn(unlikely_,
                 "with an unlikely height; check --height-unit, and that no point marks thousands");
        set.warn(base_too_high_, "with a base height at or above the top; the base was ignored");
        set.warn(
            doubtful_,
            "with a comma in the number of storeys, which could mark a list or a fraction; write 3;4 for a "
            "list, or 3.4 for a fraction");
        set.warn(
            roof_too_high_,
            "with a roof height too great to come on top of the storeys, so it was ignored; if it is the "
            "whole building's, name it with --height-field");
        set.warn(
            walled_roofs_,
            "of the class roof or carport, drawn with walls; for an open roof, set a field named building "
            "to roof");
        set.warn(
            cut_bases_,
            "with a number in a field whose name may be cut from building:min_level or from "
            "building_material; it was ignored, so name it as base_field in a site file if it is the base");
        std::vector<HeightFieldUse> used;
        for (std::size_t name = 0; name < uses_.size(); ++name) {
            const HeightUnit unit = std::max(meanings_[name].unit, HeightUnit::metres);
            if (uses_[name] > 0) {
                used.push_back({attributes_.names()[name], name_of(unit), uses_[name]});
            }
        }
        return used;
    }

private:
    struct Reading {
        const AttributeTable::Entry* entry = nullptr;
        Height height;
    };

    static double canopy_thickness_m(const Building& building) {
        return std::max<double>(canopy_slab_m, building.roof.height_m);
    }

    void count_use(const Feature& feature, const Reading& top) {
        ++uses_[top.entry->name];
        const auto detail = [&] {
            return fmt::format("{} read as {:g} m", in_quotes(attributes_.value(*top.entry)),
                               top.height.metres);
        };
        if (top.height.metres < 0.2 || top.height.metres > 850) {
            unlikely_.add(feature.number, detail());
        } else if (top.height.is_doubtful) {
            doubtful_.add(feature.number, detail());
        }
    }

    void take_stated_height(Feature& feature, double top_m) {
        Building& building = feature.building;
        building.top_m = top_m;
        if (building.base_m >= top_m) {
            base_too_high_.add(feature.number,
                               fmt::format("base {:g} m, height {:g} m", building.base_m, top_m));
            building.base_m = 0;
        }
    }

    void guess_height(Building& building, const BuildingTags& tags) const {
        building.height_is_guess = true;
        building.height_basis = tags.is_canopy() ? HeightBasis::type : HeightBasis::usual;
        if (tags.is_canopy()) {
            building.top_m = (building.base_m > 0 ? building.base_m : usual_canopy_height_m - canopy_slab_m) +
                             canopy_thickness_m(building);
        } else {
            building.top_m = std::max(settings_.import.default_height_m.value_or(usual_height_m),
                                      building.base_m + storey_m_);
        }
    }

    /// Sets a building's top by putting its roof on its storeys. Storeys count up to the eaves, as
    /// OpenStreetMap's Simple 3D Buildings and Overture define them.
    void stack_roof_on_storeys(Feature& feature, double eaves_m, const BuildingTags& tags) {
        Building& building = feature.building;
        double rise_m = building.roof.height_m;
        // In many surveys "roof_height" and "roof_level" are measured from the ground or from the sea.
        if (rise_m > std::max(eaves_m / 2, storey_m_) && !tags.is_mapped_building() &&
            roof_shape_of(tags).value_or(RoofShape::flat) == RoofShape::flat) {
            roof_too_high_.add(feature.number, fmt::format("{:g} m on {:g} m", rise_m, eaves_m));
            rise_m = 0;
        } else if (rise_m == 0) {
            rise_m =
                rise_by_pitch(tags, building.footprint, settings_, (eaves_m > storey_m_ ? 2 : 1) * storey_m_);
        }
        // Storeys are only an estimate, so a base above them is believed. A base level with them carries a
        // roof.
        if (building.base_m > eaves_m || (building.base_m == eaves_m && rise_m == 0)) {
            eaves_m = building.base_m + storey_m_;
        }
        building.height_is_storeys = true;
        building.roof.height_m = static_cast<float>(rise_m);
        building.top_m = eaves_m + std::min(rise_m, std::max(0.0, max_height_m - eaves_m));
    }

    /// Tells whether an unreadable value needs no warning, because it is a placeholder or may name a
    /// material. A Shapefile truncates both building:material and building:min_level to building_m.
    [[nodiscard]] bool is_blank_or_material(const AttributeTable::Entry& entry) const {
        return is_placeholder(attributes_.value(entry)) ||
               field_key(attributes_.names()[entry.name]) == "buildingm";
    }

    /// Returns the height of a feature's base in metres. Outside OpenStreetMap a number in building_m is
    /// ignored, because it is more likely the code of a material than a level.
    double base_of(const Feature& feature) {
        const Reading base = best(feature, Kind::base);
        if (!trusts_cut_names_ && base.entry != nullptr && base.height.metres > 0 &&
            meanings_[base.entry->name].rank > 0 &&
            field_key(attributes_.names()[base.entry->name]) == "buildingm") {
            cut_bases_.add(feature.number, in_quotes(attributes_.names()[base.entry->name]));
            return 0;
        }
        return base.height.metres;
    }

    Reading best(const Feature& feature, Kind kind) {
        Reading chosen;
        const AttributeTable::Entry* unread = nullptr;
        const auto beats = [&](const AttributeTable::Entry& entry, const AttributeTable::Entry* other) {
            return other == nullptr || meanings_[entry.name].rank < meanings_[other->name].rank;
        };
        for (const AttributeTable::Entry& entry : attributes_.row(feature.building.row)) {
            if (meanings_[entry.name].kind != kind || !beats(entry, chosen.entry)) {
                continue;
            }
            const std::optional<Height> height =
                parse_height(attributes_.value(entry), meanings_[entry.name].unit, storey_m_);
            if (!height) {
                unread = beats(entry, unread) && !is_blank_or_material(entry) ? &entry : unread;
            } else if (kind == Kind::base || height->metres >= 0.01) {  // Tables write 0 for "unknown".
                chosen = {&entry, *height};
            }
        }
        if (unread != nullptr && beats(*unread, chosen.entry)) {
            unreadable_.add(feature.number,
                            fmt::format("{} is {}", in_quotes(attributes_.names()[unread->name]),
                                        in_quotes(attributes_.value(*unread))));
        }
        return chosen;
    }

    const AttributeTable& attributes_;
    const Settings& settings_;
    double storey_m_;
    BuildingTagReader tags_of_;
    std::vector<FieldMeaning> meanings_;
    std::vector<std::size_t> uses_;
    bool trusts_cut_names_;
    Tally cut_bases_;
    Tally unreadable_;
    Tally unlikely_;
    Tally base_too_high_;
    Tally doubtful_;
    Tally roof_too_high_;
    Tally walled_roofs_;
};

}  // namespace

std::vector<std::string> fields_of(const FeatureSet& set, const AttributeTable& attributes) {
    std::vector<bool> present(attributes.names().size());
    for (const Feature& feature : set.features) {
        for (const AttributeTable::Entry& entry : attributes.row(feature.building.row)) {
            present[entry.name] = true;
        }
    }
    std::vector<std::string> names;
    for (std::size_t name = 0; name < present.size(); ++name) {
        if (present[name]) {
            names.push_back(attributes.names()[name]);
        }
    }
    return names;
}

std::vector<HeightFieldUse> read_heights(FeatureSet& set, const AttributeTable& attributes,
                                         const Input& input, const Settings& settings) {
    HeightReader reader(set, attributes, input, settings);
    for (Feature& feature : set.features) {
        reader.read(feature);
    }
    return reader.finish(set);
}

}  // namespace sunfield
