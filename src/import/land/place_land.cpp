#include "import/land/place_land.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "geo/polygon_ops.h"
#include "geo/projection.h"
#include "import/land/classify_land.h"
#include "import/land/coastline.h"
#include "import/vector/lon_lat.h"
#include "site/cover_index.h"

namespace sunfield {
namespace {

/// In an extract that states no bounds, a feature longer than this may run far beyond the rest.
constexpr double longest_local_m = 600;

/// Stated bounds that reach farther than this beyond every feature are not believed.
constexpr double widest_blank_m = 500;
constexpr double rim_m = 50;

Footprint clipped(const Footprint& members, FeatureShape shape, const Box2& box) {
    if (shape == FeatureShape::area) {
        return clip_areas(members, box);
    }
    Footprint inside;
    for (const Polygon& member : members) {
        if (shape == FeatureShape::line) {
            for (Line& piece : clip_line(member[0], box)) {
                inside.push_back({std::move(piece)});
            }
        } else if (box.distance(member[0][0]) == 0) {
            inside.push_back(member);
        }
    }
    return inside;
}

/// Projects longitude and latitude to the site's metres, and clips what lies beyond the site's limit.
class Frame {
public:
    explicit Frame(LatLon origin) : origin_(origin.lon, origin.lat), projection_(origin) {
        const glm::dvec2 reach = glm::min(max_site_radius_m / metres_per_degree(origin.lat), 45.0);
        limit_ = Box2{origin_ - reach, origin_ + reach}.overlap({{-720, -90}, {720, 90}});
    }

    void to_metres(Footprint& members, FeatureShape shape) const {
        for (Polygon& member : members) {
            // Beside the antimeridian, a neighbour may be a full turn away in longitude.
            const double turns = std::round((bounds({member}).centre().x - origin_.x) / 360);
            for (Ring& ring : member) {
                std::ranges::for_each(ring, [&](glm::dvec2& point) { point.x -= 360 * turns; });
            }
        }
        members = clipped(members, shape, limit_);
        projection_.to_metres(members);
    }

    [[nodiscard]] glm::dvec2 to_metres(glm::dvec2 lon_lat) const {
        Footprint point{{{glm::clamp(lon_lat, limit_.min, limit_.max)}}};
        projection_.to_metres(point);
        return point[0][0][0];
    }

    /// Returns the largest box in metres that fits inside a box in degrees.
    [[nodiscard]] Box2 inner_box(const Box2& degrees) const {
        const glm::dvec2 south_east = to_metres({degrees.max.x, degrees.min.y});
        const glm::dvec2 north_west = to_metres({degrees.min.x, degrees.max.y});
        return Box2{to_metres(degrees.min), to_metres(degrees.max)}.overlap(
            {{north_west.x, south_east.y}, {south_east.x, north_west.y}});
    }

private:
    glm::dvec2 origin_;
    Projection projection_;
    Box2 limit_;
};

/// Returns the box in which an OpenStreetMap extract is complete. The set's features must be in metres.
Box2 complete_part(const FeatureSet& set, const Box2& stated, const Box2& built) {
    Box2 all = built;
    Box2 local = built;
    for (const Feature& feature : set.features) {
        const Box2 box = bounds(feature.building.footprint);
        all.add(box);
        local.add(glm::length(box.size()) < longest_local_m ? box : Box2{});
    }
    if (stated.overlap(all).empty()) {
        return (local.empty() ? all : local).grown(rim_m);
    }
    Box2 box = stated;
    for (int axis = 0; axis < 2; ++axis) {
        box.min[axis] =
            all.min[axis] - box.min[axis] > widest_blank_m ? all.min[axis] - rim_m : box.min[axis];
        box.max[axis] =
            box.max[axis] - all.max[axis] > widest_blank_m ? all.max[axis] + rim_m : box.max[axis];
    }
    return box;
}

/// Drops the streets and plots that a growth scenario invents after a year.
void drop_later(LandLayer& layer, int year) {
    std::erase_if(layer.set.features, [&](const Feature& feature) {
        const Tags tags(layer.attributes, layer.attributes.row(feature.building.row));
        return tags.affirms("invented") && parse_year(tags["year_built"]).value_or(0) > year;
    });
}

bool is_gone(const Feature& feature) {
    return feature.building.footprint.empty();
}

void project(LandLayer& layer, const Frame& frame, LatLon origin) {
    FeatureSet& set = layer.set;
    for (Feature& feature : set.features) {
        frame.to_metres(feature.building.footprint, feature.shape);
    }
    if (!set.features.empty() && std::ranges::all_of(set.features, is_gone)) {
        refuse(
            "{}: it lies over {} km from the site's origin ({:.4f}, {:.4f}). Check that it is the right "
            "file, and "
            "its coordinate system (--crs, or crs and swap_axes in a site file).",
            set.file, max_site_radius_m / 1000, origin.lat, origin.lon);
    }
    set.skip_if(is_gone, fmt::format("over {} km from the site's origin", max_site_radius_m / 1000));
}

/// Keeps the features that reach into the box. They are clipped a little beyond it, so that they do not all
/// end along one straight line.
void crop_to(FeatureSet& set, const Box2& box) {
    const Box2 limit = box.grown(std::max(box.size().x, box.size().y) / 4);
    for (Feature& feature : set.features) {
        Footprint& members = feature.building.footprint;
        members = bounds(members).overlap(box).empty() ? Footprint() : clipped(members, feature.shape, limit);
    }
    std::erase_if(set.features, is_gone);
}

/// Projects and crops a layer, and returns the box in which it is complete.
Box2 place_layer(LandLayer& layer, const Site& site, const Settings& settings) {
    const Frame frame(site.origin);
    FeatureSet& set = layer.set;
    project(layer, frame, site.origin);
    Box2 box;
    if (set.is_osm && !set.features.empty()) {
        const Box2 stated = set.stated_bounds.empty() ? Box2{} : frame.inner_box(set.stated_bounds);
        box = complete_part(set, stated,
                            lower(layer.input.role) == "buildings" ? bounds(site.buildings) : Box2{});
    } else {
        for (const Feature& feature : set.features) {
            box.add(bounds(feature.building.footprint));
        }
    }
    if (const std::optional<Circle>& around = settings.site.around) {
        const glm::dvec2 centre = frame.to_metres({around->centre.lon, around->centre.lat});
        box = box.overlap(Box2{centre, centre}.grown(around->radius_m));
    }
    if (set.is_osm || settings.site.around) {
        crop_to(set, box);
    }
    return box.empty() ? Box2{} : box;
}

/// Tells whether the sea would cover most of the buildings, as happens when a coast is broken or runs in the
/// wrong direction.
bool drowns_town(const Footprint& sea, const std::vector<Building>& buildings) {
    std::vector<CoverShape> shapes;
    for (const Polygon& polygon : sea) {
        shapes.push_back({CoverKind::water, polygon});
    }
    const CoverIndex index(shapes);
    const auto drowned = std::ranges::count_if(buildings, [&](const Building& building) {
        return !building.footprint.empty() && index.shape_at(building.footprint[0][0][0]);
    });
    return drowned >= 10 && 2 * drowned > std::ssize(buildings);
}

void add_sea(std::vector<Line> coast, Land& land, const Site& site, Summary& summary) {
    Footprint sea = sea_within(std::move(coast), land.mapped);
    if (!sea.empty() && drowns_town(sea, site.buildings)) {
        summary.warnings.emplace_back(
            "the coastline puts most buildings in the sea, so it was ignored. It must be unbroken, and have "
            "the "
            "land on its left.");
        land.maps_the_sea = false;
        return;
    }
    land.maps_the_sea = land.maps_the_sea || !sea.empty();
    for (Polygon& polygon : sea) {
        land.patches.push_back({{CoverKind::water, std::move(polygon)}, Stratum::water, Flow::sea});
    }
}

void report(const LandLayer& layer, Summary& summary) {
    const FeatureSet& set = layer.set;
    (layer.subject == Subject::trees ? summary.trees.skipped : summary.cover.skipped) += set.skipped;
    summary.warnings.insert(summary.warnings.end(), set.warnings.begin(), set.warnings.end());
    const std::string credit = "© OpenStreetMap contributors (ODbL)";
    if (set.is_osm && std::ranges::count(summary.credits, credit) == 0) {
        summary.credits.push_back(credit);
    }
}

void require_content(LandLayer& layer, const Site& site, const Settings& settings) {
    FeatureSet& set = layer.set;
    const bool is_invented =
        layer.input.layer == invented_streets_layer || layer.input.layer == invented_plots_layer;
    if (!set.features.empty() || is_invented ||
        (set.is_osm && !site.buildings.empty() && lower(layer.input.role) == "buildings")) {
        return;
    }
    if (!settings.site.around) {
        refuse("{}: there is nothing to draw in it.{}{}{}", set.file,
               set.is_osm ? " An extract needs the nodes of its ways, and has to list them first." : "",
               set.warnings.empty() ? "" : "\n", join(set.warnings, "\n"));
    }
    set.warn("none of it is within --around (latitude comes first).");
}

}  // namespace

Land place_land(std::span<LandLayer> layers, const Site& site, const Settings& settings, Summary& summary) {
    Land land;
    std::vector<Line> coast;
    for (LandLayer& layer : layers) {
        const Box2 complete = place_layer(layer, site, settings);
        require_content(layer, site, settings);
        if (settings.history.year) {
            drop_later(layer, *settings.history.year);
        }
        sort_land(layer, land, coast);
        if (layer.subject == Subject::cover && !complete.empty() &&
            (!layer.input.is_of_option || land.mapped.empty())) {
            land.mapped.add(complete);
            land.maps_the_sea = land.maps_the_sea || layer.set.is_osm;
        }
        report(layer, summary);
        layer = {};
    }
    if (const std::optional<Circle>& around = settings.site.around; around && !land.trees.empty()) {
        const glm::dvec2 centre = Frame(site.origin).to_metres({around->centre.lon, around->centre.lat});
        std::erase_if(land.trees, [&](const ListedTree& tree) {
            return glm::distance(tree.place, centre) > around->radius_m;
        });
    }
    add_sea(std::move(coast), land, site, summary);
    if (settings.water.sea == Sea::never) {
        std::erase_if(land.patches, [](const Patch& patch) { return patch.flow == Flow::sea; });
    }
    return land;
}

}  // namespace sunfield
