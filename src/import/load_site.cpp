#include "import/load_site.h"

#include <algorithm>

#include "core/fail.h"
#include "core/kept_work.h"
#include "core/text.h"
#include "import/buildings/address_points.h"
#include "import/buildings/building_tags.h"
#include "import/buildings/building_types.h"
#include "import/buildings/estimate_heights.h"
#include "import/buildings/ground_buildings.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/join_table.h"
#include "import/buildings/load_buildings.h"
#include "import/buildings/proposal.h"
#include "import/buildings/proposal_survey.h"
#include "import/buildings/surface_heights.h"
#include "import/land/bridges.h"
#include "import/land/canopy.h"
#include "import/land/classify_land.h"
#include "import/land/place_land.h"
#include "import/land/plant_trees.h"
#include "import/land/water.h"
#include "import/load_study_inputs.h"
#include "import/models/model_file.h"
#include "import/models/model_windows.h"
#include "import/models/shells.h"
#include "import/raster/load_images.h"
#include "import/raster/read_raster.h"
#include "import/roles.h"
#include "import/scans/read_scan.h"
#include "import/scans/scanned_buildings.h"
#include "import/terrain/load_terrain.h"
#include "import/vector/encoding.h"
#include "settings/table.h"
#include "site/building_edits.h"

namespace sunfield {
namespace {

std::vector<Design> read_designs(std::span<const Input> models, const std::string& spare_crs,
                                 Observer& observer, KeptWork* kept) {
    std::vector<Design> designs;
    for (const Input& model : models) {
        designs.push_back(KeptWork::get(
            kept, fmt::format("design {}", designs.size()),
            [&] {
                return KeptWork::Key{Fingerprint().add(spare_crs), {model}};
            },
            [&] { return read_design(model, spare_crs, observer); }));
    }
    return designs;
}

/// Reads the LiDAR or the surface model. If no footprints say what stands on the site, its buildings are
/// added.
std::shared_ptr<const Scan> add_scan(const SortedInputs& inputs,
                                     const std::function<const PointClouds*()>& clouds,
                                     const Settings& settings, LoadedSite& loaded, KeptWork* kept) {
    Site& site = loaded.site;
    const bool needs_buildings =
        std::ranges::all_of(site.buildings, [](const Building& one) { return one.phase == Phase::proposed; });
    const auto key_of = [&] {
        KeptWork::Key key{Fingerprint().add(site.origin, needs_buildings, site.study_inputs.crs),
                          inputs.lidar};
        std::ranges::copy(inputs.surface, std::back_inserter(key.inputs));
        std::ranges::copy(inputs.terrain, std::back_inserter(key.inputs));
        return key;
    };
    auto [scan, buildings] = KeptWork::get(kept, "scan", key_of, [&] {
        const auto read =
            std::make_shared<const Scan>(read_scan(inputs, clouds(), needs_buildings, settings, site.origin));
        return std::pair(read, needs_buildings ? buildings_of(*read) : std::vector<Building>());
    });
    std::ranges::copy(scan->warnings, std::back_inserter(loaded.summary.warnings));
    if (const std::size_t lifted = inputs.lidar.empty() && inputs.terrain.empty()
                                       ? lift_onto_roofs(buildings, site.study_inputs.points)
                                       : 0) {
        loaded.summary.warnings.push_back(fmt::format("{}: {} on its roofs, so their z counts from the roof.",
                                                      scan->files, counted(lifted, "point")));
    }
    for (Building& building : buildings) {
        building.shell = std::make_shared<Shell>(*building.shell);  // The kept one must stay as it is.
        building.group_id = site.buildings.size();
        building.proposal_input = std::numeric_limits<std::uint16_t>::max();
        site.attributes.add("id", fmt::format("scan-{}", &building - buildings.data() + 1));
        building.row = site.attributes.commit_row();
        site.buildings.push_back(std::move(building));
    }
    if (!buildings.empty()) {
        add_use(loaded.summary.buildings.height_fields, {"surface", "m", buildings.size()});
    }
    return scan;
}

/// Adds the 3D models, joins the tables to the buildings, and reads the buildings' tags.
void dress_buildings(const SortedInputs& inputs, std::vector<Design> designs, const Scan& scan,
                     const Settings& settings, LoadedSite& loaded) {
    Site& site = loaded.site;
    Summary& summary = loaded.summary;
    const Landform invented = settings.terrain.generate;
    const bool has_relief = !inputs.terrain.empty() || !scan.ground.values.empty() ||
                            (invented != Landform::none && invented != Landform::flat);
    for (const Input& model : inputs.models) {
        add_model(model, std::move(designs[&model - inputs.models.data()]), has_relief, settings.import, site,
                  summary);
        site.buildings.back().phase = is_proposal(model) ? Phase::proposed : Phase::lasting;
        site.buildings.back().proposal_input =
            static_cast<std::uint16_t>(inputs.buildings.size() + (&model - inputs.models.data()));
        add_use(summary.buildings.height_fields, {"geometry", "m", 1});
    }
    for (const Input& table : inputs.tables) {
        join_table(table, settings.style.id_field, site, summary);
    }
    summary.buildings.count = site.buildings.size();
    summary.buildings.attributes = site.attributes.names();
    read_building_tags(site, settings, summary);
    read_building_types(site);
}

/// Chooses the origin of a site that has no buildings, from the settings or else from the other inputs.
LatLon origin_of(const SortedInputs& inputs, std::span<const LandLayer> land, std::span<const Design> designs,
                 const std::function<const PointClouds*()>& clouds, const Settings& settings,
                 Observer& observer) {
    if (settings.site.origin) {
        return *settings.site.origin;
    }
    if (settings.site.around) {
        return settings.site.around->centre;
    }
    if (!inputs.lidar.empty()) {
        return clouds()->centre();
    }
    for (const Design& design : designs) {
        if (design.position) {
            return *design.position;
        }
    }
    if (const std::optional<LatLon> centre = centre_of_land(land);
        centre && inputs.terrain.empty() && inputs.surface.empty()) {
        return *centre;
    }
    for (const std::vector<Input>* rasters :
         {&inputs.land_use, &inputs.terrain, &inputs.surface, &inputs.canopy, &inputs.photo}) {
        if (!rasters->empty()) {
            return raster_centre(*rasters, settings.import);
        }
    }
    return centre_of_study_inputs(inputs, settings, observer).value_or(LatLon{47, 8});
}

/// Applies the import settings to the rasters and the point clouds.
void adapt_rasters(SortedInputs& inputs, std::size_t input_count, const ImportSettings& settings) {
    for (std::vector<Input>* rasters :
         {&inputs.terrain, &inputs.surface, &inputs.canopy, &inputs.photo, &inputs.lidar}) {
        for (Input& input : *rasters) {
            if (inputs.buildings.empty() && settings.height_unit != HeightUnit::automatic) {
                input.height_unit = name_of(settings.height_unit);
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

/// Gives heights to the footprints that have none, from whatever shows their roofs.
void measure_heights(const SortedInputs& inputs, const Scan& scan, const Settings& settings,
                     LoadedSite& loaded) {
    std::vector<HeightFieldUse>& uses = loaded.summary.buildings.height_fields;
    if (const std::size_t found = take_top_elevations(settings, loaded.site, loaded.summary.warnings)) {
        add_use(uses, {"geometry", "m", found});
    }
    if (const std::size_t found =
            scan.roofs.values.empty()
                ? 0
                : take_scanned_heights(scan, settings, loaded.site, loaded.summary.warnings)) {
        add_use(uses, {"surface", "m", found});
    }
    const std::span<const Input> surface = inputs.surface;
    if (surface.empty() || (inputs.lidar.empty() && !scan.files.empty())) {
        return;
    }
    const std::size_t found =
        loaded.site.buildings.empty()
            ? 0
            : take_surface_heights(surface, settings, loaded.site, loaded.summary.warnings);
    if (found > 0) {
        add_use(uses, {"surface", "m", found});
    } else {
        loaded.summary.warnings.push_back(
            paths_of(surface) +
            ": this surface model was not used: it shows no roof on a footprint that lacks a height.");
    }
}

void load_terrain_of(const SitePart& part, std::span<const Input> rasters, const Settings& settings,
                     LoadedSite& loaded) {
    try {
        load_terrain(rasters, {}, part.box, settings, loaded.site, loaded.summary, nullptr);
    } catch (const NoElevations&) {
        if (part.needs_elevations) {
            throw;
        }
        loaded.site.terrain = {};
        loaded.summary.terrain.reset();
        loaded.summary.warnings.push_back(
            paths_of(rasters) +
            ": it has no elevations there, so the ground is level. Add the missing tiles.");
    }
}

Grid<float> checked_canopy(std::span<const Input> inputs, const Settings& settings, LoadedSite& loaded) {
    Grid<float> canopy = read_canopy(inputs, settings, loaded.site.origin, loaded.summary.warnings);
    if (holds_elevations(canopy, loaded.site.terrain, settings)) {
        loaded.summary.warnings.push_back(
            paths_of(inputs) +
            ": it seems to hold elevations, but was read as the heights of trees. A canopy is measured from "
            "the ground, so subtract the terrain from a surface model first.");
    }
    return canopy;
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
    summary.buildings.heights_from_neighbours =
        std::ranges::count(site.buildings, HeightBasis::neighbours, &Building::height_basis);
    summary.buildings.heights_from_type =
        std::ranges::count(site.buildings, HeightBasis::type, &Building::height_basis);
    for (const Building& building : site.buildings) {
        for (std::size_t polygon = 0;
             building.phase != Phase::replaced && polygon < building.footprint.size(); ++polygon) {
            summary.buildings.max_height_m =
                std::max(summary.buildings.max_height_m, building.contact(polygon).top_m);
        }
    }
}

}  // namespace

LoadedSite load_site(std::span<const Input> all_inputs, const Settings& settings,
                     std::span<const BuildingEdit> edits, Observer& observer, const SiteChange& change,
                     KeptWork* kept, const SitePart* part) {
    if (all_inputs.empty() && settings.terrain.generate == Landform::none) {
        refuse(
            "there is no input. Name a file of building footprints or elevations, add an [[input]] to the "
            "site file, or set terrain.generate.");
    }
    SortedInputs inputs = sort_by_role(with_encoding(all_inputs, settings.import.encoding));
    adapt_rasters(inputs, all_inputs.size(), settings.import);
    LoadedSite loaded;
    Site& site = loaded.site;
    if (inputs.tables.size() == all_inputs.size() && !all_inputs.empty()) {
        refuse("{}: a table needs buildings to be joined to. Name their file too.", paths_of(inputs.tables));
    }
    if (part != nullptr) {
        load_buildings_in(part->window, inputs.buildings.front(), settings, loaded, observer);
    } else if (!inputs.buildings.empty()) {
        load_buildings(inputs, settings, loaded, observer, kept);
    }
    std::vector<LandLayer> layers = read_land(inputs, site, settings, observer, kept);
    std::erase_if(layers,
                  [&](const LandLayer& layer) { return part != nullptr && layer.set.features.empty(); });
    std::vector<Design> designs =
        read_designs(inputs.models, settings.import.crs.empty() ? site.study_inputs.crs : settings.import.crs,
                     observer, kept);
    std::optional<PointClouds> opened;  // Their headers are read only if they are needed.
    const auto clouds = [&]() -> const PointClouds* {
        if (!opened && !inputs.lidar.empty()) {
            opened.emplace(inputs.lidar, settings.import.crs, site.study_inputs.crs, observer);
        }
        return opened ? &*opened : nullptr;
    };
    if (site.buildings.empty()) {
        site.origin = origin_of(inputs, layers, designs, clouds, settings, observer);
    }
    load_study_inputs(inputs, layers, settings, site, loaded.summary, observer);
    const std::shared_ptr<const Scan> scan = add_scan(inputs, clouds, settings, loaded, kept);
    if (scan->files.empty() && inputs.buildings.empty() && inputs.terrain.empty()) {
        std::swap(inputs.terrain, inputs.surface);  // A surface that shows no buildings is the terrain.
    }
    const std::size_t first_model = site.buildings.size();
    dress_buildings(inputs, std::move(designs), *scan, settings, loaded);
    if (!inputs.terrain.empty()) {
        observer.progress("Reading terrain", -1);
    }
    if (part != nullptr) {
        load_terrain_of(*part, inputs.terrain, settings, loaded);
    } else {
        load_terrain(inputs.terrain, *scan, bounds(site.buildings), settings, site, loaded.summary, kept);
    }
    measure_heights(inputs, *scan, settings, loaded);
    estimate_heights(site, settings.import);

    // The buildings and their heights are now known, and nothing has been fitted around them yet.
    apply_edits(edits, settings.style, site, loaded.summary);
    if (change) {
        change(site, loaded.summary);
        loaded.summary.buildings.attributes = site.attributes.names();
    }
    take_address_points(layers, site);
    clear_plot(settings, site, loaded.summary);
    std::vector<Input> building_inputs = inputs.buildings;
    building_inputs.insert(building_inputs.end(), inputs.models.begin(), inputs.models.end());
    survey_proposal(building_inputs, settings, site, loaded.summary);

    report_clashes(inputs.models, settings.style.id_field, site, loaded.summary);

    Land land = place_land(layers, site, settings, loaded.summary);
    loaded.summary.cover.has_sea = add_water(land, site, settings, kept);
    ground_buildings(site, settings.import.storey_height_m, loaded.summary);
    ground_shells(site, settings, loaded.summary);
    add_window_sensors(inputs, first_model, site, observer);
    loaded.summary.cover.bridges = raise_bridges(land, site.terrain);
    site.streetscape = std::move(land.streetscape);
    lay_cover(land, site, loaded.summary.cover);
    plant_trees(land,
                inputs.canopy.empty() ? canopy_of(*scan) : checked_canopy(inputs.canopy, settings, loaded),
                site, settings, loaded.summary);
    std::vector<ModelTexture> textures = std::move(site.images.models);
    site.images = load_images(inputs.photo, settings, site, loaded.summary.warnings);
    site.images.models = std::move(textures);
    summarise(site, loaded.summary);
    return loaded;
}

}  // namespace sunfield
