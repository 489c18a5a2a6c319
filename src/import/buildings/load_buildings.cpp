#include "import/buildings/load_buildings.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "core/fail.h"
#include "core/kept_work.h"
#include "core/text.h"
#include "geo/projection.h"
#include "geo/repair.h"
#include "import/buildings/above_ground.h"
#include "import/buildings/building_years.h"
#include "import/buildings/height_doubts.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/heights.h"
#include "import/buildings/parts.h"
#include "import/land/read_land.h"
#include "import/models/design.h"
#include "import/models/shells.h"
#include "import/raster/read_raster.h"
#include "import/scans/point_clouds.h"
#include "import/vector/field_names.h"
#include "import/vector/lon_lat.h"
#include "import/vector/read_features.h"
#include "settings/table.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

/// Tells whether an input other than the existing buildings cannot be placed without `--crs`. An input that
/// fails for another reason counts too, and is refused when its turn comes.
bool others_need_crs(const SortedInputs& inputs, ImportSettings settings, Observer& observer) {
    settings.crs.clear();
    std::vector<Input> proposals = inputs.buildings;
    std::erase_if(proposals, std::not_fn(is_proposal));
    const auto try_vectors = [&](std::span<const Input> some, Subject subject) {
        for (const Input& input : some) {
            AttributeTable unused;
            static_cast<void>(read_footprints(input, {}, std::nullopt, unused, observer, subject));
        }
    };
    try {
        try_vectors(proposals, Subject::buildings);
        for (const auto* points : {&inputs.points, &inputs.trees}) {
            try_vectors(*points, Subject::trees);
        }
        for (const auto* areas : {&inputs.spaces, &inputs.area, &inputs.boundary, &inputs.cover}) {
            try_vectors(*areas, Subject::cover);
        }
        static_cast<void>(PointClouds(inputs.lidar, "", "", observer));
        for (const Input& model : inputs.models) {
            static_cast<void>(read_design(model, {}, observer));
        }
        for (const auto* rasters : {&inputs.terrain, &inputs.surface, &inputs.canopy}) {
            if (!rasters->empty()) {
                static_cast<void>(raster_centre(*rasters, settings));
            }
        }
    } catch (const InputError&) {
        return true;
    }
    return false;
}

FeatureSet read_above_ground(const Input& input, ImportDefaults defaults, const std::optional<Circle>& around,
                             const Settings& settings, AttributeTable& attributes, Observer& observer) {
    const std::string& field = input.height_field.empty() ? settings.import.height_field : input.height_field;
    // Whoever names a field of heights wants footprints extruded by it. The flag seldom means a proposal.
    defaults.takes_solids = (is_proposal(input) ? input.height_field : field).empty();
    FeatureSet set = read_footprints(input, defaults, around, attributes, observer);
    if (!std::ranges::all_of(set.features, has_shell)) {
        keep_buildings_above_ground(set, attributes, field);
    }
    return set;
}

FeatureSet read_one(const Input& input, const ImportDefaults& defaults, const Settings& settings,
                    AttributeTable& attributes, Observer& observer) {
    const std::optional<Circle> around = is_proposal(input) ? std::nullopt : settings.site.around;
    FeatureSet set = read_above_ground(input, defaults, around, settings, attributes, observer);
    if (set.features.empty() && (is_proposal(input) || (!around && !set.is_osm && !set.is_points))) {
        refuse(
            "{}: there are no footprints in it, so there is nothing to draw. Buildings must be "
            "polygons, or closed lines.{}{}",
            set.file, set.warnings.empty() ? "" : "\n", join(set.warnings, "\n"));
    }
    return set;
}

/// Returns a set for each input of buildings, and fills `attributes`. Those of the site itself come first.
std::vector<FeatureSet> read_all(const SortedInputs& all, const Settings& settings,
                                 AttributeTable& attributes, Observer& observer, KeptWork* kept) {
    const ImportDefaults defaults{settings.import.crs, settings.import.layer};
    const auto scheme = std::ranges::find_if(
        all.buildings, [](const Input& one) { return is_proposal(one) || one.is_of_option; });
    std::vector<Input> of_site(all.buildings.begin(), scheme);
    // With several files, one flag cannot be meant to overrule those that leave no doubt.
    const bool is_alone = of_site.size() == 1;
    if (is_alone) {
        of_site.front() = lone_buildings(all, settings.import, observer);
    }
    std::vector<FeatureSet> sets;
    std::tie(sets, attributes) = KeptWork::get(
        kept, "buildings", [&] { return KeptWork::Key{.inputs = of_site}; },
        [&] {
            std::pair<std::vector<FeatureSet>, AttributeTable> read;
            for (const Input& input : of_site) {
                read.first.push_back(read_one(input, {defaults.crs, is_alone ? "" : defaults.layer}, settings,
                                              read.second, observer));
            }
            return read;
        });
    for (const Input& input : std::span(scheme, all.buildings.end())) {
        sets.push_back(read_one(input, defaults, settings, attributes, observer));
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
std::size_t project_and_repair(FeatureSet& set, LatLon origin, bool may_be_empty) {
    tbb::enumerable_thread_specific<Projection> projections(origin);
    std::vector<Repair> outcomes(set.features.size());
    tbb::parallel_for(std::size_t{0}, set.features.size(), [&](std::size_t i) {
        Footprint& footprint = set.features[i].building.footprint;
        projections.local().to_metres(footprint);
        if (has_shell(set.features[i])) {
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
    if (set.features.empty() && flat.count > 0 && !may_be_empty) {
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

std::vector<HeightFieldUse> read_set_heights(FeatureSet& set, Input input, const AttributeTable& attributes,
                                             const Settings& all_settings, bool has_surface, bool is_part) {
    const ImportSettings& settings = all_settings.import;
    const std::vector<std::string> fields = fields_of(set, attributes);
    if (!is_part) {
        require_field(set.file, fields, input.height_field);
        require_field(set.file, fields, input.base_field);
    }
    // The settings apply to an input that has the field they name, or to every input if they name only a
    // unit.
    const bool takes_field =
        is_part ? !settings.height_field.empty() : has_field(fields, settings.height_field);
    if (takes_field && lower(input.height_field) != lower(settings.height_field)) {
        input.height_unit = input.height_field.empty() ? input.height_unit : "";
        input.height_field = settings.height_field;
    }
    if (settings.height_unit != HeightUnit::automatic && (takes_field || settings.height_field.empty())) {
        input.height_unit = name_of(settings.height_unit);
    }

    std::vector<HeightFieldUse> uses = read_heights(set, attributes, input, all_settings);
    warn_of_doubtful_fields(set, attributes, input, fields, uses);
    if (uses.empty() && !has_surface &&
        std::ranges::all_of(set.features,
                            [](const Feature& feature) { return feature.building.height_is_guess; }) &&
        !std::ranges::all_of(set.features,
                             [](const Feature& feature) { return feature.building.is_canopy; })) {
        set.warn(fmt::format(
            "no heights were found, so {:g} m was used{}. Name the field that holds them with "
            "--height-field; the fields are {}.",
            settings.default_height_m.value_or(usual_height_m),
            settings.default_height_m || !has_field(fields, "building") ? "" : " where the type says no more",
            list_some(fields)));
    }
    return uses;
}

/// Returns a number that is the same for the features that can be parts or duplicates of each other. A
/// proposal is never one of what stands there, nor is a building one of its successor.
int layer_of(const Building& building) {
    return (building.phase == Phase::proposed ? 4 : 0) + (building.is_invented ? 2 : 0) +
           (building.years.has_end() ? 1 : 0);
}

/// Merges duplicates and assembles parts.
void assemble(std::span<Building> buildings, BuildingSummary& summary) {
    if (!std::ranges::is_sorted(buildings, {}, layer_of)) {
        std::ranges::stable_sort(buildings, {}, layer_of);
    }
    for (std::size_t first = 0; first < buildings.size();) {
        const std::span<Building> some =
            std::ranges::equal_range(buildings, layer_of(buildings[first]), {}, layer_of);
        summary.duplicates += merge_duplicates(some);
        summary.replaced_outlines += assemble_parts(some);
        std::ranges::for_each(some, [&](Building& building) { building.group_id += first; });
        first += some.size();
    }
}

/// A file that Sunfield wrote says which of its heights were not stated, and they stay what they were.
void restore_height_sources(FeatureSet& set, const AttributeTable& attributes) {
    for (Feature& feature :
         has_field(attributes.names(), "height_source") ? set.features : std::span<Feature>()) {
        Building& building = feature.building;
        const std::string_view source = attributes.find(building.row, "height_source");
        if (!building.height_is_guess && is_among(source, "storeys type neighbours default")) {
            building.height_is_storeys = source == "storeys";
            building.height_is_guess = source != "storeys";
            building.height_basis = source == "storeys"   ? HeightBasis::field
                                    : source == "type"    ? HeightBasis::type
                                    : source == "default" ? HeightBasis::usual
                                                          : HeightBasis::neighbours;
        }
    }
}

/// Removes the features that have shells, and so need no height, and returns them.
std::vector<Feature> take_shells(FeatureSet& set) {
    std::vector<Feature> shells;
    std::ranges::copy_if(set.features, std::back_inserter(shells), has_shell);
    std::erase_if(set.features, has_shell);
    return shells;
}

/// The GeoPackage of a growth scenario holds its streets and plots too.
void add_invented_land(SortedInputs& inputs, std::span<const FeatureSet> sets) {
    for (std::size_t i = 0; i < sets.size(); ++i) {
        for (const std::string& layer : sets[i].layers) {
            if (layer == invented_streets_layer || layer == invented_plots_layer) {
                inputs.cover.push_back({.path = inputs.buildings[i].path, .role = "cover", .layer = layer});
            }
        }
    }
}

/// Projects and repairs the features of one input, and reads their years and heights. `is_part` says that
/// they are only those of one part of a city, where a field may well have no value.
void interpret(FeatureSet& set, const Input& input, bool has_surface, bool is_part, const Settings& settings,
               LoadedSite& loaded) {
    const AttributeTable& attributes = loaded.site.attributes;
    BuildingSummary& summary = loaded.summary.buildings;
    read_years(set, attributes, is_proposal(input), settings);
    summary.repaired += project_and_repair(set, loaded.site.origin, is_part);
    const std::vector<Feature> shells = take_shells(set);
    if (!shells.empty()) {
        add_use(summary.height_fields, {"geometry", "m", shells.size()});
    }
    if (!set.features.empty()) {
        for (const HeightFieldUse& use :
             read_set_heights(set, input, attributes, settings, has_surface, is_part)) {
            add_use(summary.height_fields, use);
        }
        restore_height_sources(set, attributes);
    }
    const auto first_shell = set.features.insert(set.features.end(), shells.begin(), shells.end());
    std::ranges::inplace_merge(set.features, first_shell, {},
                               [](const Feature& one) { return one.building.row; });
    summary.skipped += set.skipped;
    std::ranges::copy(set.warnings, std::back_inserter(loaded.summary.warnings));
}

/// Returns a number by which the features of one file sort as the buildings of a site that holds them all.
std::size_t key_of(const Feature& feature) {
    constexpr unsigned layer_shift = 61;
    constexpr std::uint64_t above_negative_ids = std::uint64_t{1} << (layer_shift - 1);
    return (static_cast<std::uint64_t>(layer_of(feature.building)) << layer_shift) + above_negative_ids +
           feature.number;
}

}  // namespace

void require_field(const std::string& files, const std::vector<std::string>& fields,
                   const std::string& name) {
    if (!name.empty() && !has_field(fields, name)) {
        refuse("{}: no feature has a value in a field {}.{} The fields are {}.", files, in_quotes(name),
               fields.empty() ? "" : " Did you mean " + in_quotes(nearest_word(name, fields)) + "?",
               list_some(fields));
    }
}

Input lone_buildings(const SortedInputs& inputs, const ImportSettings& settings, Observer& observer) {
    Input input = inputs.buildings.front();
    if (!settings.crs.empty() && !others_need_crs(inputs, settings, observer)) {
        input.crs = settings.crs;
    }
    input.layer = settings.layer.empty() ? input.layer : settings.layer;
    return input;
}

void load_buildings_in(const Box2& window, const Input& input, const Settings& settings, LoadedSite& loaded,
                       Observer& observer) {
    Site& site = loaded.site;
    FeatureSet set = read_above_ground(input, {.crs = "", .layer = "", .window = window}, {}, settings,
                                       site.attributes, observer);
    drop_huge(set);
    site.origin = settings.site.origin.value_or(LatLon());
    site.study_inputs.crs = set.crs;
    interpret(set, input, false, true, settings, loaded);
    // An index gives the features in an order of its own.
    std::ranges::sort(set.features, {}, key_of);
    site.buildings.reserve(set.features.size());
    for (Feature& feature : set.features) {
        site.city_indices.push_back(key_of(feature));
        site.buildings.push_back(std::move(feature.building));
    }
    assemble(site.buildings, loaded.summary.buildings);
    date_parts(site.buildings);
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

void load_buildings(SortedInputs& inputs, const Settings& settings, LoadedSite& loaded, Observer& observer,
                    KeptWork* kept) {
    Site& site = loaded.site;
    BuildingSummary& summary = loaded.summary.buildings;
    const std::string files = paths_of(inputs.buildings);

    std::vector<FeatureSet> sets = read_all(inputs, settings, site.attributes, observer, kept);
    add_invented_land(inputs, sets);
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
    site.study_inputs.crs = sets.front().crs;
    require_near(sets, site.origin);
    require_field(files, site.attributes.names(), settings.import.height_field);
    require_field(files, site.attributes.names(), settings.import.year_field);

    site.buildings.reserve(feature_count(sets));
    for (std::size_t i = 0; i < sets.size(); ++i) {
        interpret(sets[i], inputs.buildings[i], !inputs.surface.empty() || !inputs.lidar.empty(), false,
                  settings, loaded);
        for (Feature& feature : sets[i].features) {
            feature.building.phase = is_proposal(inputs.buildings[i]) ? Phase::proposed : Phase::lasting;
            feature.building.proposal_input = static_cast<std::uint16_t>(i);
            site.buildings.push_back(std::move(feature.building));
        }
        sets[i] = {};
    }
    if (site.buildings.empty()) {
        refuse("{}: no footprint is left to draw.\n{}", files, join(loaded.summary.warnings, "\n"));
    }

    assemble(site.buildings, summary);
    settle_years(settings, loaded);
}

}  // namespace sunfield
