#include "import/load_buildings.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "core/fail.h"
#include "core/text.h"
#include "import/above_ground.h"
#include "import/fields.h"
#include "import/globe.h"
#include "import/height_fields.h"
#include "import/heights.h"
#include "import/overlaps.h"
#include "import/projection.h"
#include "import/read_footprints.h"
#include "import/read_land.h"
#include "import/repair.h"
#include "import/shells.h"
#include "settings/table.h"

namespace sunfield {
namespace {

/// A set for each input.
std::vector<FeatureSet> read_all(std::span<const Input> inputs, const Settings& settings,
                                 AttributeTable& attributes, Observer& observer) {
    std::vector<FeatureSet> sets;
    for (Input input : inputs) {
        // With several files, one flag cannot be meant to overrule those that leave no doubt.
        Spares spares{settings.import.crs, settings.import.layer};
        if (!is_proposal(input) && std::ranges::count_if(inputs, std::not_fn(is_proposal)) == 1) {
            input.crs = spares.crs.empty() ? input.crs : spares.crs;
            input.layer = spares.layer.empty() ? input.layer : spares.layer;
            spares = {};
        }
        const std::optional<Circle> around = is_proposal(input) ? std::nullopt : settings.site.around;
        FeatureSet& set = sets.emplace_back(read_footprints(input, spares, around, attributes, observer));
        if (!set.is_shells) {
            keep_buildings_above_ground(
                set, attributes,
                input.height_field.empty() ? settings.import.height_field : input.height_field);
        }
        if (set.features.empty() && (is_proposal(input) || (!around && !set.is_osm && !set.is_points))) {
            refuse(
                "{}: there are no footprints in it, so there is nothing to draw. Buildings must be "
                "polygons, or closed lines.{}{}",
                set.file, set.warnings.empty() ? "" : "\n", join(set.warnings, "\n"));
        }
    }
    return sets;
}

std::size_t feature_count(std::span<const FeatureSet> sets) {
    std::size_t count = 0;
    for (const FeatureSet& set : sets) {
        count += set.features.size();
    }
    return count;
}

/// Returns how many footprints needed repair.
std::size_t project_and_repair(FeatureSet& set, LatLon origin) {
    tbb::enumerable_thread_specific<Projection> projections(origin);
    std::vector<Repair> outcomes(set.features.size());
    tbb::parallel_for(std::size_t{0}, set.features.size(), [&](std::size_t i) {
        Footprint& footprint = set.features[i].building.footprint;
        projections.local().to_metres(footprint);
        if (set.is_shells) {
            unfold_shell(set.features[i].building);
        } else {
            outcomes[i] = repair(footprint);
        }
    });
    Tally repaired;
    Tally tangled;
    Tally flat;
    const auto is_empty = [](const Feature& feature) { return feature.building.footprint.empty(); };
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        if (is_empty(set.features[i])) {
            (outcomes[i] == Repair::too_tangled ? tangled : flat).add(set.features[i].number);
        } else if (outcomes[i] == Repair::done) {
            repaired.add(set.features[i].number);
        }
    }
    std::erase_if(set.features, is_empty);
    if (set.features.empty() && flat.count > 0) {
        refuse(
            "{}: none of its footprints has any area. If its coordinates are degrees, say so with "
            "--crs EPSG:4326.",
            set.file);
    }
    set.warn(repaired, "repaired: rings that cross or overlap");
    set.skip(tangled,
             fmt::format("rings that cross over {} times, as points out of order do", max_crossings));
    set.skip(flat, "no area");
    return repaired.count;
}

void require_field(const std::string& files, const std::vector<std::string>& fields,
                   const std::string& name) {
    if (!name.empty() && !has_field(fields, name)) {
        refuse("{}: no feature has a value in a field {}.{} The fields are {}.", files, in_quotes(name),
               fields.empty() ? "" : " Did you mean " + in_quotes(nearest_word(name, fields)) + "?",
               list_some(fields));
    }
}

/// Where two names start alike, as building:levels and building:levels:underground do, a Shapefile keeps the
/// first ten letters of one, and only numbers the other.
void warn_of_merged_names(FeatureSet& set, const std::vector<std::string>& fields, const Input& input) {
    const auto has_key = [&](std::string_view keys) {
        return std::ranges::find_if(fields, [&](const std::string& name) {
            return name.size() == shapefile_name_length && is_among(field_key(name), keys);
        });
    };
    const auto numbered = has_key("building1");
    const auto cut = has_key("buildingl buildingm buildingh");
    if (numbered != fields.end() && cut != fields.end() && (input.height_field + input.base_field).empty()) {
        set.warn(fmt::format(
            "a Shapefile has cut its fields' names, so {} may not be what it seems, and {} was not read. "
            "Name "
            "the field of heights or storeys with --height-field, or export the data as a GeoPackage.",
            in_quotes(*cut), in_quotes(*numbered)));
    }
}

std::vector<HeightFieldUse> read_set_heights(FeatureSet& set, Input input, const AttributeTable& attributes,
                                             const Settings& all_settings, bool has_surface) {
    const ImportSettings& settings = all_settings.import;
    const std::vector<std::string> fields = fields_of(set, attributes);
    require_field(set.file, fields, input.height_field);
    require_field(set.file, fields, input.base_field);
    // The settings speak for an input that has the field they name, or for any if they name only a unit.
    const bool takes_field = has_field(fields, settings.height_field);
    if (takes_field && lower(input.height_field) != lower(settings.height_field)) {
        input.height_unit = input.height_field.empty() ? input.height_unit : "";
        input.height_field = settings.height_field;
    }
    if (settings.height_unit != HeightUnit::automatic && (takes_field || settings.height_field.empty())) {
        input.height_unit = name_of(settings.height_unit);
    }

    std::vector<HeightFieldUse> uses = read_heights(set, attributes, input, all_settings);
    warn_of_merged_names(set, fields, input);
    if (uses.empty() && !has_surface && std::ranges::all_of(set.features, [](const Feature& feature) {
            return feature.building.height_is_guess;
        })) {
        set.warn(
            fmt::format("no heights were found, so {:g} m was used. Name the field that holds them with "
                        "--height-field; the fields are {}.",
                        settings.default_height_m, list_some(fields)));
    }
    for (const HeightFieldUse& use : uses) {
        if (set.plan_in_feet && input.height_unit.empty() &&
            meaning_of_field(use.field).unit == HeightUnit::automatic) {
            set.warn(
                fmt::format("its CRS is in feet, but {} was read as metres. Say which is right with "
                            "--height-unit ft or --height-unit m.",
                            in_quotes(use.field)));
        }
    }
    return uses;
}

/// A proposal is never a part, or a duplicate, of what stands there.
void assemble(std::span<Building> buildings, BuildingSummary& summary) {
    const std::size_t existing = std::ranges::count(buildings, Phase::lasting, &Building::phase);
    for (const std::span<Building> some : {buildings.first(existing), buildings.subspan(existing)}) {
        if (!some.empty()) {
            summary.duplicates += merge_duplicates(some);
            summary.replaced_outlines += assemble_parts(some);
        }
    }
    for (Building& proposed : buildings.subspan(existing)) {
        proposed.whole += existing;
    }
}

}  // namespace

void add_use(std::vector<HeightFieldUse>& uses, const HeightFieldUse& use) {
    const auto same = std::ranges::find_if(uses, [&](const HeightFieldUse& other) {
        return other.field == use.field && other.unit == use.unit;
    });
    if (same == uses.end()) {
        uses.push_back(use);
    } else {
        same->count += use.count;
    }
    std::ranges::stable_sort(uses, std::greater(), &HeightFieldUse::count);
}

void load_buildings(SortedInputs& inputs, const Settings& settings, LoadedSite& loaded, Observer& observer) {
    Site& site = loaded.site;
    BuildingSummary& summary = loaded.summary.buildings;
    const std::string files = paths_of(inputs.buildings);

    std::vector<FeatureSet> sets = read_all(inputs.buildings, settings, site.attributes, observer);
    divert_land(inputs, sets);
    if (sets.empty()) {
        return;
    }
    if (const std::optional<Circle>& around = settings.site.around; around && feature_count(sets) == 0) {
        refuse(
            "{}: no footprint is within {} m of latitude {}, longitude {}. Check --around (latitude comes "
            "first); `sunfield info` without it says where the data is.",
            files, around->radius_m, around->centre.lat, around->centre.lon);
    }
    observer.progress("Repairing", -1);
    const std::size_t proposals = std::ranges::count_if(inputs.buildings, is_proposal);
    std::span<FeatureSet> existing = std::span(sets).first(sets.size() - proposals);
    existing = feature_count(existing) > 0 ? existing : sets;
    drop_strays(existing);
    site.origin = settings.site.origin ? *settings.site.origin : centre_of(existing);
    site.survey.crs = sets.front().crs;
    require_near(sets, site.origin);
    require_field(files, site.attributes.names(), settings.import.height_field);

    site.buildings.reserve(feature_count(sets));
    for (std::size_t i = 0; i < sets.size(); ++i) {
        FeatureSet& set = sets[i];
        summary.repaired += project_and_repair(set, site.origin);
        if (set.is_shells) {
            add_use(summary.height_fields, {"geometry", "m", set.features.size()});
        } else if (!set.features.empty()) {
            for (const HeightFieldUse& use : read_set_heights(set, inputs.buildings[i], site.attributes,
                                                              settings, !inputs.surface.empty())) {
                add_use(summary.height_fields, use);
            }
        }
        for (Feature& feature : set.features) {
            feature.building.phase = is_proposal(inputs.buildings[i]) ? Phase::proposed : Phase::lasting;
            site.buildings.push_back(std::move(feature.building));
        }
        summary.skipped += set.skipped;
        loaded.summary.warnings.insert(loaded.summary.warnings.end(), set.warnings.begin(),
                                       set.warnings.end());
        set = {};
    }
    if (site.buildings.empty()) {
        refuse("{}: no footprint is left to draw.\n{}", files, join(loaded.summary.warnings, "\n"));
    }

    assemble(site.buildings, summary);
}

}  // namespace sunfield
