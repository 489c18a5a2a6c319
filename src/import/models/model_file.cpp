#include "import/models/model_file.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/polygon_ops.h"
#include "geo/projection.h"
#include "import/models/glass.h"
#include "import/models/placing.h"
#include "import/models/shells.h"
#include "import/vector/lon_lat.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

/// Turns and moves a design from its own axes to the site's.
void place(Design& design, LatLon origin, const std::string& file) {
    // Away from the origin, true north is not quite the site's +y.
    const LatLon at = design.position.value_or(origin);
    Footprint ends{{{{at.lon, at.lat}, {at.lon, std::min(at.lat + 1e-4, 90.0)}}}};
    Projection(origin).to_metres(ends);
    const glm::dvec2 foot = ends[0][0][0];
    const glm::dvec2 north = ends[0][0][1] - foot;
    if (!(glm::length(foot) < max_site_radius_m)) {
        refuse(
            "{}: its position ({:.4f}, {:.4f}) is over {} km from the site's origin ({:.4f}, {:.4f}). Give "
            "it the "
            "right one in a site file. Latitude comes first.",
            file, at.lat, at.lon, max_site_radius_m / 1000, origin.lat, origin.lon);
    }
    turn(design.shell, design.rotation_deg + azimuth_of(north));
    design.shell.for_each_place([&](glm::dvec3& point) { point += glm::dvec3(foot, 0); });
}

/// Hands the design's textures to the site.
void add_textures(Design& design, SiteImages& images, const std::string& file) {
    if (images.models.size() + design.textures.size() > std::numeric_limits<std::uint16_t>::max()) {
        refuse("{}: the models of a site may have 65,535 textures in all.", file);
    }
    for (Shell::Face& face : design.shell.faces) {
        face.texture += face.texture == 0 ? 0 : images.models.size();
    }
    std::ranges::move(design.textures, std::back_inserter(images.models));
}

/// Returns the height above the ground of the lowest point of a model that has no elevation. Architects put
/// the ground at 0, and a basement below it. `lowest_m` is that point's height in the model's own
/// coordinates.
double height_by_own_zero(double lowest_m, const Building& building, const std::string& file,
                          std::vector<std::string>& warnings) {
    constexpr double thickest_slab_m = 0.5;
    const double highest_m = lowest_m + building.top_m;
    // A model that reaches as far below 0 as above it was centred on its origin.
    const bool has_basement = lowest_m < -0.01 && -lowest_m < 0.95 * highest_m;
    if (has_basement && -lowest_m > thickest_slab_m) {
        warnings.push_back(fmt::format(
            "{}: its own height 0 was taken for the ground, so its lowest {:.1f} m are underground. If that "
            "is "
            "wrong, give the elevation of its lowest point in a site file: 0 where there is no terrain.",
            file, -lowest_m));
    } else if (!has_basement && -lowest_m > thickest_slab_m && highest_m > thickest_slab_m) {
        warnings.push_back(fmt::format(
            "{}: it reaches {:.1f} m below its own height 0 and {:.1f} m above, and its lowest point was set "
            "on "
            "the ground. If it has a basement, give the elevation of its lowest point in a site file.",
            file, -lowest_m, highest_m));
    }
    return has_basement ? lowest_m : 0;
}

/// Tells whether an elevation makes sense as a height above level ground. One that was measured from the sea
/// would bury the model, or leave it high in the air with nothing to stand on.
bool suits_level_ground(double elevation_m, const Building& model, const Site& site) {
    constexpr double highest_unsupported_m = 20;
    const Box2 reach = bounds(model.footprint).grown(1);
    const auto supports = [&](const Building& other) {
        return other.top_m > elevation_m - 2 && !reach.overlap(bounds(other.footprint)).empty();
    };
    return elevation_m + model.top_m > 0.01 &&
           (elevation_m <= highest_unsupported_m || std::ranges::any_of(site.buildings, supports));
}

/// Sets how high a model stands, after `outline_shell`. Only an elevation on terrain is left for
/// `ground_shells`.
void set_level(Building& model, std::optional<double> elevation_m, bool has_relief, const Site& site,
               const std::string& file, std::vector<std::string>& warnings) {
    const double own_lowest_m = std::exchange(model.shell->elevation_m, std::nullopt).value();
    if (elevation_m && has_relief) {
        model.shell->elevation_m = elevation_m;
        return;
    }
    if (elevation_m && suits_level_ground(*elevation_m, model, site)) {
        raise_shell(model, *elevation_m);
        if (*elevation_m > 0.5) {
            warnings.push_back(
                fmt::format("{}: there is no terrain, so its elevation puts it {:g} m above level ground. If "
                            "that is a height "
                            "above the sea, add terrain or leave the elevation out.",
                            file, *elevation_m));
        }
        return;
    }
    if (elevation_m) {
        warnings.push_back(
            fmt::format("{}: there is no terrain, and its elevation of {:g} m seems to count from the sea, "
                        "so it stands on the "
                        "ground. Without terrain, an elevation counts from level ground.",
                        file, *elevation_m));
    }
    raise_shell(model, height_by_own_zero(own_lowest_m, model, file, warnings));
}

}  // namespace

void add_model(const Input& input, Design design, bool has_relief, const ImportSettings& settings, Site& site,
               Summary& summary) {
    const std::string file = input.path.string();
    std::ranges::move(design.warnings, std::back_inserter(summary.warnings));
    const double off_centre_m = glm::length(glm::dvec2(design.shell.points.front()));
    give_transmittance(design.shell, settings.glass_transmittance);
    add_textures(design, site.images, file);
    place(design, site.origin, file);
    Building building{.footprint = {}, .group_id = site.buildings.size()};
    building.shell = std::make_shared<Shell>(std::move(design.shell));
    building.shell->covered_m2 = covered_area(*building.shell);
    const glm::dvec3 extent = outline_shell(building);
    if (building.footprint.empty() || off_centre_m > farthest_from_own_origin_m) {
        refuse(
            "{}: as read, it covers {:.1f} by {:.1f} m, is {:.1f} m high and lies {:.0f} m from its own "
            "origin, which suits no building. Check unit (m, cm, mm, ft or in) and up (y or z) for this "
            "input in a site file.",
            file, extent.x, extent.y, extent.z, off_centre_m);
    }
    std::optional<double> elevation_m = placing_of(input).elevation_m;
    if (!elevation_m && design.zero_elevation_m && has_relief) {
        elevation_m = *design.zero_elevation_m + building.shell->elevation_m.value();
    }
    set_level(building, elevation_m, has_relief, site, file, summary.warnings);
    site.attributes.add("id",
                        (ending_of(input.path) == ".gz" ? input.path.stem() : input.path).stem().string());
    building.row = site.attributes.commit_row();

    const glm::dvec2 size = bounds(building.footprint).size();
    if (!design.position) {
        summary.warnings.push_back(
            fmt::format("{}: it has no position, so it stands at the site's origin ({:.4f}, {:.4f}). Give it "
                        "one in a site file.",
                        file, site.origin.lat, site.origin.lon));
    }
    if (!design.doubt.empty()) {
        summary.warnings.push_back(
            fmt::format("{}: {}. As read, it covers {:.1f} by {:.1f} m "
                        "and is {:.1f} m high. Set unit and up for this input in a site file.",
                        file, design.doubt, size.x, size.y, building.top_m));
    }
    site.buildings.push_back(std::move(building));
}

void report_clashes(std::span<const Input> models, const std::string& id_field, const Site& site,
                    Summary& summary) {
    constexpr double least_overlap_m2 = 1;
    constexpr std::size_t most_named = 20;
    const std::size_t first = site.buildings.size() - models.size();
    const Column ids = models.empty() ? Column() : ids_of(site, id_fields(site, id_field));
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (site.buildings[first + model].phase == Phase::proposed) {
            continue;
        }
        const Footprint& plot = site.buildings[first + model].footprint;
        const Box2 box = bounds(plot);
        std::vector<std::string> clashes;
        for (std::size_t i = 0; i < first; ++i) {
            const Footprint& other = site.buildings[i].footprint;
            const bool is_beneath = site.buildings[i].top_m < site.buildings[first + model].base_m + 0.5;
            if (!is_beneath && !box.overlap(bounds(other)).empty() &&
                area(other) - area(uncovered(other, {&plot})) > least_overlap_m2) {
                clashes.push_back(ids[i]);
            }
        }
        if (!clashes.empty()) {
            summary.warnings.push_back(
                fmt::format("{}: it overlaps {} in plan: id {}. To clear its plot, give each a [[building]] "
                            "with remove = true.",
                            models[model].path.string(), counted(clashes.size(), "building"),
                            list_some(clashes, most_named)));
        }
    }
}

}  // namespace sunfield
