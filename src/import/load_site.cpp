#include "import/load_site.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/globe.h"
#include "import/height_fields.h"
#include "import/heights.h"
#include "import/overlaps.h"
#include "import/projection.h"
#include "import/read_footprints.h"
#include "import/repair.h"
#include "settings/table.h"

namespace sunfield {
namespace {

/// The sets of all inputs, each beside the input that it came from.
struct Sources {
    std::vector<FeatureSet> sets;
    std::vector<Input> inputs;
};

Sources read_all(std::span<const Input> inputs, const Settings& settings, AttributeTable& attributes,
                 Observer& observer) {
    Sources sources;
    for (Input input : inputs) {
        if (input.layer.empty()) {
            input.layer = settings.import.layer;
        }
        // With several files, one flag cannot be meant to overrule those that know their own CRS.
        const bool alone = inputs.size() == 1;
        if (alone && !settings.import.crs.empty()) {
            input.crs = settings.import.crs;
        }
        std::size_t found = 0;
        for (FeatureSet& set : read_footprints(input, alone ? "" : settings.import.crs, settings.site.around,
                                               attributes, observer)) {
            found += set.features.size();
            sources.sets.push_back(std::move(set));
            sources.inputs.push_back(input);
        }
        if (found == 0 && !settings.site.around) {
            const std::vector<std::string>& warnings = sources.sets.back().warnings;
            refuse(
                "{}: there are no footprints in it, so there is nothing to draw. Buildings must be polygons, "
                "or "
                "closed lines.{}{}",
                input.path.string(), warnings.empty() ? "" : "\n", join(warnings, "\n"));
        }
    }
    return sources;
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
    std::vector<std::uint8_t> repaired(set.features.size());
    tbb::parallel_for(std::size_t{0}, set.features.size(), [&](std::size_t i) {
        Footprint& footprint = set.features[i].building.footprint;
        projections.local().to_metres(footprint);
        repaired[i] = repair(footprint) && !footprint.empty() ? 1 : 0;
    });
    Tally tally;
    for (std::size_t i = 0; i < repaired.size(); ++i) {
        if (repaired[i] != 0) {
            tally.add(set.features[i].number);
        }
    }
    set.warn(tally, "repaired: rings that cross or overlap");
    set.skip_if([](const Feature& feature) { return feature.building.footprint.empty(); }, "no area");
    return tally.count;
}

bool has_field(const std::vector<std::string>& fields, const std::string& name) {
    return std::ranges::find(fields, lower(name), lower) != fields.end();
}

std::string list_some(std::vector<std::string> fields) {
    constexpr std::size_t most = 12;
    const bool cut = fields.size() > most;
    fields.resize(std::min(fields.size(), most));
    std::ranges::transform(fields, fields.begin(), in_quotes);
    return fields.empty() ? "none" : join(fields) + (cut ? ", ..." : "");
}

void require_field(const std::string& files, const std::vector<std::string>& fields,
                   const std::string& name) {
    if (!name.empty() && !has_field(fields, name)) {
        refuse("{}: no feature has a value in a field {}. Did you mean {}? The fields are {}.", files,
               in_quotes(name), in_quotes(nearest_word(name, fields)), list_some(fields));
    }
}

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

std::vector<HeightFieldUse> read_set_heights(FeatureSet& set, Input input, const AttributeTable& attributes,
                                             const ImportSettings& settings) {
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
        input.height_unit = height_unit_names()[static_cast<std::size_t>(settings.height_unit)];
    }

    std::vector<HeightFieldUse> uses = read_heights(set, attributes, input, settings);
    if (uses.empty()) {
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

}  // namespace

LoadedSite load_site(std::span<const Input> inputs, const Settings& settings, Observer& observer) {
    LoadedSite loaded;
    Site& site = loaded.site;
    BuildingSummary& summary = loaded.summary.buildings;
    std::vector<std::string> paths;
    for (const Input& input : inputs) {
        paths.push_back(input.path.string());
    }
    const std::string files = join(paths);

    Sources sources = read_all(inputs, settings, site.attributes, observer);
    if (const std::optional<Circle>& around = settings.site.around;
        around && feature_count(sources.sets) == 0) {
        refuse(
            "{}: no footprint is within {} m of latitude {}, longitude {}. Check --around (latitude comes "
            "first); `sunfield info` without it says where the data is.",
            files, around->radius_m, around->centre.lat, around->centre.lon);
    }
    observer.progress("Repairing", -1);
    drop_strays(sources.sets);
    site.origin = settings.site.origin ? *settings.site.origin : centre_of(sources.sets);
    require_near(sources.sets, site.origin);
    require_field(files, site.attributes.names(), settings.import.height_field);

    site.buildings.reserve(feature_count(sources.sets));
    for (std::size_t i = 0; i < sources.sets.size(); ++i) {
        FeatureSet& set = sources.sets[i];
        const bool had_features = !set.features.empty();
        summary.repaired += project_and_repair(set, site.origin);
        if (!set.features.empty()) {
            for (const HeightFieldUse& use :
                 read_set_heights(set, sources.inputs[i], site.attributes, settings.import)) {
                add_use(summary.height_fields, use);
            }
        } else if (had_features) {
            refuse(
                "{}: none of its footprints has any area. If its coordinates are degrees, say so with "
                "--crs EPSG:4326.",
                set.file);
        }
        for (Feature& feature : set.features) {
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

    summary.duplicates = merge_duplicates(site.buildings);
    summary.replaced_outlines = assemble_parts(site.buildings);
    summary.count = site.buildings.size();
    summary.guessed_heights = std::ranges::count_if(site.buildings, &Building::height_is_guess);
    summary.attributes = site.attributes.names();
    loaded.summary.origin_lat = site.origin.lat;
    loaded.summary.origin_lon = site.origin.lon;
    return loaded;
}

}  // namespace sunfield
