#include "import/load_site.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "core/fail.h"
#include "core/text.h"
#include "import/building_tags.h"
#include "import/canopy.h"
#include "import/fields.h"
#include "import/globe.h"
#include "import/height_fields.h"
#include "import/heights.h"
#include "import/join_table.h"
#include "import/load_images.h"
#include "import/load_survey.h"
#include "import/load_terrain.h"
#include "import/model_file.h"
#include "import/overlaps.h"
#include "import/place_land.h"
#include "import/plant_trees.h"
#include "import/projection.h"
#include "import/proposal.h"
#include "import/read_footprints.h"
#include "import/read_raster.h"
#include "import/repair.h"
#include "import/roles.h"
#include "import/seat.h"
#include "import/shells.h"
#include "import/style.h"
#include "import/surface_heights.h"
#include "import/water.h"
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
        const FeatureSet& set =
            sets.emplace_back(read_footprints(input, spares, around, attributes, observer));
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
            unfold_shell(set.features[i].building, set.plan_in_feet ? 0.3048 : 1);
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
                                             const ImportSettings& settings, bool has_surface) {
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
    if (uses.empty() && !has_surface) {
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

/// Reads the footprints, and sets the site's origin by them.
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
                                                              settings.import, !inputs.surface.empty())) {
                add_use(summary.height_fields, use);
            }
        }
        raise_roofs(set, site.attributes);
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

/// Models, and all that fields and edits say about the buildings.
void dress_buildings(const SortedInputs& inputs, const Settings& settings,
                     std::span<const BuildingEdit> edits, LoadedSite& loaded) {
    Site& site = loaded.site;
    Summary& summary = loaded.summary;
    for (const Input& model : inputs.models) {
        add_model(model, site, summary);
        site.buildings.back().phase = is_proposal(model) ? Phase::proposed : Phase::lasting;
        add_use(summary.buildings.height_fields, {"geometry", "m", 1});
    }
    for (const Input& table : inputs.tables) {
        join_table(table, settings.style.id_field, site, summary);
    }
    summary.buildings.count = site.buildings.size();
    summary.buildings.attributes = site.attributes.names();
    read_building_tags(site, settings, summary);
    apply_style(edits, settings.style, site, summary);
    clear_plot(settings, site, summary);
    report_clashes(inputs.models, settings.style.id_field, site, summary);
}

/// For a site with no buildings.
LatLon origin_of(const SortedInputs& inputs, std::span<const LandLayer> land, const Settings& settings,
                 Observer& observer) {
    if (settings.site.origin) {
        return *settings.site.origin;
    }
    if (settings.site.around) {
        return settings.site.around->centre;
    }
    for (const Input& model : inputs.models) {
        if (const std::optional<LatLon> position = position_of(model)) {
            return *position;
        }
    }
    if (const std::optional<LatLon> centre = centre_of_land(land); centre && inputs.terrain.empty()) {
        return *centre;
    }
    for (const std::vector<Input>* rasters : {&inputs.terrain, &inputs.canopy, &inputs.photo}) {
        if (!rasters->empty()) {
            return raster_centre(*rasters, settings.import);
        }
    }
    return centre_of_survey(inputs, settings, observer).value_or(LatLon{47, 8});
}

/// Settles what the flags, and the lack of other inputs, mean for the rasters.
void adapt_rasters(SortedInputs& inputs, std::size_t input_count, const ImportSettings& settings) {
    if (inputs.buildings.empty() && inputs.terrain.empty()) {
        std::swap(inputs.terrain, inputs.surface);
    }
    for (std::vector<Input>* rasters : {&inputs.terrain, &inputs.surface, &inputs.canopy, &inputs.photo}) {
        for (Input& input : *rasters) {
            if (inputs.buildings.empty() && settings.height_unit != HeightUnit::automatic) {
                input.height_unit = height_unit_names()[static_cast<std::size_t>(settings.height_unit)];
            }
            if (input_count == 1 && !settings.crs.empty()) {
                input.crs = settings.crs;
            }
            if (input.layer.empty() || (input_count == 1 && !settings.layer.empty())) {
                input.layer = settings.layer;
            }
        }
    }
}

void use_surface(std::span<const Input> surface, const Settings& settings, LoadedSite& loaded) {
    if (surface.empty()) {
        return;
    }
    const std::size_t found =
        loaded.site.buildings.empty() ? 0 : take_surface_heights(surface, settings, loaded.site);
    if (found > 0) {
        add_use(loaded.summary.buildings.height_fields, {"surface", "m", found});
    } else {
        loaded.summary.warnings.push_back(
            paths_of(surface) +
            ": this surface model was not used: it shows no roof on a footprint that lacks a height.");
    }
}

void summarise(const Site& site, Summary& summary) {
    summary.origin_lat = site.origin.lat;
    summary.origin_lon = site.origin.lon;
    const Box2 open_land = site.terrain.known.empty() ? site.cover.mapped : site.terrain.known;
    const Box2 box = site.buildings.empty() ? open_land : bounds(site.buildings);
    if (!box.empty()) {
        summary.width_m = box.size().x;
        summary.depth_m = box.size().y;
    }
    summary.buildings.guessed_heights = std::ranges::count_if(site.buildings, &Building::height_is_guess);
    for (const Building& building : site.buildings) {
        for (std::size_t polygon = 0; polygon < building.footprint.size(); ++polygon) {
            summary.buildings.max_height_m =
                std::max(summary.buildings.max_height_m, building.seat(polygon).top_m);
        }
    }
}

}  // namespace

LoadedSite load_site(std::span<const Input> all_inputs, const Settings& settings,
                     std::span<const BuildingEdit> edits, Observer& observer) {
    if (all_inputs.empty() && settings.terrain.generate == Landform::none) {
        refuse(
            "there is no input. Name a file of building footprints or elevations, add an [[input]] to the "
            "site file, or set terrain.generate.");
    }
    SortedInputs inputs = sort_by_role(all_inputs);
    adapt_rasters(inputs, all_inputs.size(), settings.import);
    LoadedSite loaded;
    Site& site = loaded.site;
    if (inputs.tables.size() == all_inputs.size() && !all_inputs.empty()) {
        refuse("{}: a table needs buildings to be joined to. Name their file too.", paths_of(inputs.tables));
    }
    if (!inputs.buildings.empty()) {
        load_buildings(inputs, settings, loaded, observer);
    }
    std::vector<LandLayer> layers = read_land(inputs, settings, observer);
    if (site.buildings.empty()) {
        site.origin = origin_of(inputs, layers, settings, observer);
    }
    load_survey(inputs, layers, settings, site, loaded.summary, observer);
    dress_buildings(inputs, settings, edits, loaded);
    Land land = place_land(layers, site, settings, loaded.summary);
    if (!inputs.terrain.empty()) {
        observer.progress("Reading terrain", -1);
    }
    load_terrain(inputs.terrain, settings, site, loaded.summary);
    use_surface(inputs.surface, settings, loaded);
    loaded.summary.cover.has_sea = add_water(land, site, settings);
    seat_buildings(site, settings.import.storey_height_m, loaded.summary);
    seat_shells(site, settings, loaded.summary);
    lay_cover(land, site, loaded.summary.cover);
    plant_trees(land, read_canopy(inputs.canopy, settings, site.origin, loaded.summary.warnings), site,
                settings, loaded.summary);
    site.images = load_images(inputs.photo, settings, site, loaded.summary.warnings);
    summarise(site, loaded.summary);
    return loaded;
}

}  // namespace sunfield
