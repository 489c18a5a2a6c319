#include "import/buildings/building_years.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/box_tree.h"
#include "import/vector/field_names.h"
#include "site/building_history.h"

namespace sunfield {
namespace {

/// What a field says. Of two fields that give the year of building, the one that comes first here wins.
enum class Meaning : std::uint8_t { chosen, built, started, removed, invented, other };

Meaning meaning_of(const std::string& name, const std::string& chosen) {
    // Names with odd endings are what a Shapefile leaves of longer ones.
    constexpr auto names = std::to_array<std::pair<Meaning, std::string_view>>(
        {{Meaning::built,
          "yearbuilt builtyear yearofconstruction constructionyear cnstrctyr bouwjaar baujahr "
          "oorspronkelijkbouwjaar"},
         {Meaning::started, "startdate buildingstartdate"},
         {Meaning::removed, "yearremoved yearremov yeardemolished yeardemol yearofdemolition"},
         {Meaning::invented, "invented"}});
    const auto* const known =
        std::ranges::find_if(names, [&](const auto& row) { return is_among(field_key(name), row.second); });
    return lower(name) == lower(chosen) ? Meaning::chosen
           : known == names.end()       ? Meaning::other
                                        : known->first;
}

/// Registers write these numbers where they do not know the year.
bool is_unknown(std::string_view value) {
    const std::optional<double> number = parse_decimal(value);
    return is_placeholder(value) || number == 0 || number == -1 || number == 9999 || number == -9999;
}

/// A building ends in the year in which an invented one is built on its middle.
void end_rebuilt(std::vector<Building>& buildings) {
    const BoxTree middles(point_of_each(buildings, interior_point));
    for (const Building& invented : buildings) {
        if (!invented.is_invented || invented.phase != Phase::lasting || invented.years.has_end()) {
            continue;
        }
        middles.any_in(bounds(invented.footprint), [&](const BoxTree::Item& middle) {
            if (Years& old = buildings[middle.id].years; old.from < invented.years.from &&
                                                         buildings[middle.id].phase == Phase::lasting &&
                                                         contains(invented.footprint, middle.box.min)) {
                old.until = std::min(old.until, invented.years.from);
            }
            return false;
        });
    }
}

void require_dates(const std::vector<Building>& buildings, const Settings& settings) {
    if (std::ranges::any_of(buildings, [](const Building& one) { return one.years.is_dated(); })) {
        return;
    }
    if (!settings.import.year_field.empty()) {
        refuse("no value in the field {} is a year from {} to {}.", in_quotes(settings.import.year_field),
               earliest_year, latest_year);
    }
    if (settings.history.year) {
        refuse(
            "no building has a date, so the site looks the same in every year. Name the field that holds the "
            "years with --year-field.");
    }
}

}  // namespace

void read_years(FeatureSet& set, const AttributeTable& attributes, bool is_proposal,
                const Settings& settings) {
    std::vector<Meaning> meanings(attributes.names().size());
    std::ranges::transform(attributes.names(), meanings.begin(), [&](const std::string& name) {
        return meaning_of(name, settings.import.year_field);
    });
    Tally unreadable;
    Tally backward;
    for (Feature& feature : set.features) {
        Building& building = feature.building;
        Meaning best = Meaning::removed;
        for (const AttributeTable::Entry& entry : attributes.row(building.row)) {
            const Meaning meaning = meanings[entry.name];
            const std::string_view value = trim(attributes.value(entry));
            if (meaning == Meaning::invented) {
                building.is_invented = is_affirmative(value);
            } else if (meaning == Meaning::other || is_unknown(value)) {
                continue;
            } else if (const auto year = static_cast<std::int16_t>(parse_year(value).value_or(0));
                       year == 0) {
                unreadable.add(
                    feature.number,
                    fmt::format("{} is {}", in_quotes(attributes.names()[entry.name]), in_quotes(value)));
            } else if (meaning == Meaning::removed) {
                building.years.until = year;
            } else if (meaning < best) {
                best = meaning;
                building.years.from = year;
            }
        }
        if (building.years.until < building.years.from) {
            backward.add(feature.number);
            building.years.until = Years::never;
        }
    }
    if (settings.history.year || settings.growth.from || !settings.history.years.empty() ||
        !settings.import.year_field.empty()) {
        set.warn(unreadable, "with a date that holds no year, which was ignored");
    }
    set.warn(backward, "removed before being built; the removal was ignored");
    if (is_proposal &&
        std::ranges::any_of(set.features, [](const Feature& one) { return one.building.is_invented; })) {
        std::erase_if(set.features, [](const Feature& one) { return !one.building.is_invented; });
    }
}

void date_parts(std::vector<Building>& buildings) {
    for (const Building& outline : buildings) {
        if (Years& whole = buildings[outline.group_id].years; !outline.is_part && !whole.is_dated()) {
            whole = outline.years;
        }
    }
    for (Building& part : buildings) {
        part.years = part.years.is_dated() || !part.is_part ? part.years : buildings[part.group_id].years;
    }
}

void settle_years(const Settings& settings, LoadedSite& loaded) {
    std::vector<Building>& buildings = loaded.site.buildings;
    require_dates(buildings, settings);
    date_parts(buildings);
    const auto count_drawn = [&] {
        return std::ranges::count_if(buildings, [](const Building& one) { return !one.footprint.empty(); });
    };
    const std::ptrdiff_t drawn = count_drawn();
    if (settings.history.real_until) {
        turn_back(buildings, *settings.history.real_until, true);
    }
    if (const std::optional<int> year = settings.history.year) {
        turn_back(buildings, *year);
        if (count_drawn() == 0) {
            refuse("no building stood in {}. The first is of {}.", *year,
                   std::ranges::min(buildings, {}, [](const Building& one) {
                       return one.years.from;
                   }).years.from);
        }
    }
    if (drawn > 0 && std::ranges::all_of(buildings, [](const Building& one) {
            return one.footprint.empty() || one.years.has_end();
        })) {
        refuse(
            "every building has a year in which it was removed, and none is left. Choose a year with "
            "--year.");
    }
    loaded.summary.buildings.hidden += drawn - count_drawn();
    const std::size_t invented = std::ranges::count_if(
        buildings, [](const Building& one) { return one.is_invented && !one.footprint.empty(); });
    if (invented > 0) {
        end_rebuilt(buildings);
        loaded.summary.warnings.push_back(
            fmt::format("the site has {}, from a growth scenario. That is not a forecast.",
                        counted(invented, "invented building")));
    }
}

}  // namespace sunfield
