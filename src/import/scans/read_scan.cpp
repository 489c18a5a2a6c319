#include "import/scans/read_scan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "import/raster/read_raster.h"
#include "import/scans/split_surface.h"
#include "import/vector/field_names.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

/// Returns the median of the sizes of the values, without the gaps.
float typical_size(std::vector<float> values) {
    std::erase_if(values, is_gap);
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle, {}, [](float value) { return std::abs(value); });
    return values.empty() ? no_value : std::abs(*middle);
}

/// Reads the user's own terrain under a scan, and tells whether the scan's ground lies on it.
bool lies_on(std::span<const Input> rasters, const Grid<float>& ground, const Settings& settings,
             LatLon origin, Grid<float>& terrain) {
    constexpr float same_ground_m = 2;
    terrain = grid_like(ground, no_value);
    read_onto(rasters, settings.import, origin, terrain);
    std::vector<float> misfits(ground.values.size());
    std::ranges::transform(ground.values, terrain.values, misfits.begin(), std::minus());
    return typical_size(std::move(misfits)) < same_ground_m;
}

Scan scan_of_surface(const SortedInputs& inputs, const Box2& wanted, const Settings& settings,
                     LatLon origin) {
    const RasterExtent extent = raster_extent(inputs.surface, settings.import, origin, wanted);
    Grid<float> surface = scan_grid(extent.box, std::max(std::round(20 * extent.cell_m) / 20, 0.5));
    if (surface.cell_m > widest_scan_cell_m) {
        const bool is_too_large = extent.cell_m <= widest_scan_cell_m;
        return {
            .files = {},
            .warnings = std::vector(
                is_too_large ? 1 : 0,
                paths_of(inputs.surface) +
                    ": it is too large to find its buildings in. Read a part with --around LAT,LON,METRES.")};
    }
    read_onto(inputs.surface, settings.import, origin, surface, true);
    Scan scan{.files = paths_of(inputs.surface), .ground = open_ground(surface), .warnings = extent.warnings};
    scan.filled_ground = filled(scan.ground);
    if (Grid<float> terrain; !inputs.terrain.empty()) {
        scan.fits_terrain = lies_on(inputs.terrain, scan.ground, settings, origin, terrain);
        if (!scan.fits_terrain &&
            typical_size(scan.ground.values) < 0.5) {  // It holds heights above the ground.
            std::ranges::transform(surface.values, terrain.values, surface.values.begin(), std::plus());
            scan.fits_terrain = true;
        }
        scan.filled_ground = scan.fits_terrain ? filled(terrain) : scan.filled_ground;
    }
    find_standing(surface, settings.trees.enabled, scan);
    if (std::ranges::all_of(scan.roofs.values, is_gap) && std::ranges::all_of(scan.plants.values, is_gap)) {
        return {};
    }
    if (settings.trees.enabled) {
        scan.warnings.push_back(
            scan.files +
            ": its roofs and its trees were told apart by their shape alone, so look at a picture "
            "before you rely on figures for roofs. Footprints would settle it.");
    }
    // Courtyards and banks that the search for the ground missed belong to it too.
    for_each_cell(surface, [&](glm::ivec2 cell) {
        const bool is_low = surface[cell] - scan.filled_ground[cell] < 1;
        scan.ground[cell] = is_low ? surface[cell] : no_value;
    });
    return scan;
}

}  // namespace

Scan read_scan(const SortedInputs& inputs, const PointClouds* clouds, bool needs_buildings,
               const Settings& settings, LatLon origin) {
    const Box2 wanted = box_to_read(settings.site.around, origin);
    if (clouds == nullptr) {
        return needs_buildings && !inputs.surface.empty() ? scan_of_surface(inputs, wanted, settings, origin)
                                                          : Scan();
    }
    Scan scan = clouds->read(origin, wanted, settings.trees.enabled);
    if (Grid<float> terrain; !inputs.terrain.empty()) {
        scan.fits_terrain = lies_on(inputs.terrain, scan.ground, settings, origin, terrain);
    }
    const auto is_asked_for = [&](std::string_view roles) {
        return std::ranges::any_of(inputs.lidar, [&](const Input& input) {
            return is_among(lower(input.role), "buildings lidar") || is_among(lower(input.role), roles);
        });
    };
    scan.ground = is_asked_for("terrain surface") ? std::move(scan.ground) : Grid<float>();
    scan.roofs = is_asked_for("surface") ? std::move(scan.roofs) : Grid<float>();
    scan.plants = is_asked_for("canopy trees") ? std::move(scan.plants) : Grid<float>();
    return scan;
}

}  // namespace sunfield
