#include "import/heights.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/height_fields.h"
#include "import/height_text.h"

namespace sunfield {
namespace {

using Kind = FieldMeaning::Kind;

/// A unit given with a field is that field's. Given alone, it is that of every length of its kind, and a
/// base whose unit nobody states is measured like the height.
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
        if (given != HeightUnit::automatic &&
            (field_is_named ? meaning.rank == 0 : meaning.unit != HeightUnit::levels)) {
            meaning.unit = given;
        } else if (is_base && meaning.unit == HeightUnit::automatic && top_unit != HeightUnit::levels) {
            meaning.unit = top_unit;
        }
        meanings.push_back(meaning);
    }
    return meanings;
}

class HeightReader {
public:
    HeightReader(const AttributeTable& attributes, const Input& input, const ImportSettings& settings)
        : attributes_(attributes),
          settings_(settings),
          meanings_(meanings_of(attributes.names(), input)),
          uses_(meanings_.size()) {}

    void read(Feature& feature) {
        Building& building = feature.building;
        const Reading top = best(feature, Kind::top);
        building.base_m = best(feature, Kind::base).height.metres;
        building.top_m = top.height.metres;
        building.height_is_guess = top.entry == nullptr;
        building.height_is_storeys = top.height.in_storeys;
        if (building.height_is_guess) {
            building.top_m =
                std::max(settings_.default_height_m, building.base_m + settings_.storey_height_m);
        } else {
            ++uses_[top.entry->name];
            if (building.top_m < 0.2 || building.top_m > 850) {
                unlikely_.add(feature.number,
                              fmt::format("{} read as {:g} m", in_quotes(attributes_.value(*top.entry)),
                                          building.top_m));
            }
        }
        if (building.base_m >= building.top_m) {
            // Storeys are only an estimate of the top, so a base above them is believed.
            if (top.height.in_storeys) {
                building.top_m = building.base_m + settings_.storey_height_m;
            } else {
                base_too_high_.add(feature.number, fmt::format("base {:g} m, height {:g} m", building.base_m,
                                                               building.top_m));
                building.base_m = 0;
            }
        }
        building.is_part =
            std::ranges::any_of(attributes_.row(building.row), [&](const AttributeTable::Entry& entry) {
                return marks_part(meanings_[entry.name], attributes_.value(entry));
            });
    }

    std::vector<HeightFieldUse> finish(FeatureSet& set) const {
        set.warn(unreadable_,
                 fmt::format("with a height that is unreadable, ambiguous or outside 0 to {} m; the next "
                             "best field or the default was used",
                             max_height_m));
        set.warn(unlikely_,
                 "with an unlikely height; check --height-unit, and that no point marks thousands");
        set.warn(base_too_high_, "with a base height at or above the top; the base was ignored");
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
                parse_height(attributes_.value(entry), meanings_[entry.name].unit, settings_.storey_height_m);
            if (!height) {
                unread = beats(entry, unread) ? &entry : unread;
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
    const ImportSettings& settings_;
    std::vector<FieldMeaning> meanings_;
    std::vector<std::size_t> uses_;
    Tally unreadable_;
    Tally unlikely_;
    Tally base_too_high_;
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
                                         const Input& input, const ImportSettings& settings) {
    HeightReader reader(attributes, input, settings);
    for (Feature& feature : set.features) {
        reader.read(feature);
    }
    return reader.finish(set);
}

}  // namespace sunfield
