#include "growth/obstacles.h"

#include <algorithm>

#include "core/cells.h"
#include "core/edges.h"
#include "geo/projection.h"
#include "site/polyline.h"

namespace sunfield {
namespace {

using glm::dvec2;

/// Nothing new comes nearer than this to a building that stands, so that it keeps a yard.
constexpr double yard_m = 5;
constexpr double beside_fast_ways_m = 12;
constexpr double beside_barriers_m = 1.5;
constexpr double piece_m = 40;

bool holds(const RoundedShape& shape, dvec2 point) {
    for (std::size_t i = 0; i < shape.count; ++i) {
        const dvec2 from = shape.corners.at(i);
        if (cross(shape.corners.at((i + 1) % shape.count) - from, point - from) <= 0) {
            return false;
        }
    }
    return true;
}

std::vector<CoverShape> shapes_of(const Footprint& polygons) {
    std::vector<CoverShape> shapes;
    for (const Polygon& polygon : polygons) {
        shapes.push_back({CoverKind::lawn, polygon});
    }
    return shapes;
}

/// Of mapped land, only fields and meadows may be built on.
std::vector<CoverShape> closed_land_of(const Site& site) {
    std::vector<CoverShape> shapes;
    std::ranges::copy_if(site.cover.shapes, std::back_inserter(shapes), [](const CoverShape& shape) {
        return !shape.area.empty() && shape.kind != CoverKind::building &&
               (shape.kind != CoverKind::meadow || shape.is_wetland);
    });
    return shapes;
}

std::vector<CoverShape> protected_land_of(const Site& site) {
    Footprint all = site.study_inputs.growth.protected_land;
    for (const Zone& zone : site.study_inputs.growth.zones) {
        if (zone.zoning.height_m == 0 || zone.zoning.floor_area_ratio == 0) {
            all.insert(all.end(), zone.area.begin(), zone.area.end());
        }
    }
    return shapes_of(all);
}

}  // namespace

RoundedShape RoundedShape::around(const TurnedBox& box, double radius_m) {
    const dvec2 x = box.along * box.half.x;
    const dvec2 y = box.across() * box.half.y;
    return {{box.centre - x - y, box.centre + x - y, box.centre + x + y, box.centre - x + y}, 4, radius_m};
}

Box2 RoundedShape::bounds() const {
    Box2 box;
    std::for_each_n(corners.begin(), count, [&](dvec2 corner) { box.add(corner); });
    return box.grown(radius_m);
}

double RoundedShape::gap_to(const RoundedShape& other) const {
    double least_m = holds(*this, other.corners[0]) || holds(other, corners[0]) ? 0 : 1e9;
    const auto edges = [](const RoundedShape& shape) { return shape.count == 4 ? 4U : 1U; };
    for (std::size_t i = 0; i < edges(*this) && least_m > 0; ++i) {
        const dvec2 a = corners.at(i);
        const dvec2 b = corners.at((i + 1) % count);
        for (std::size_t j = 0; j < edges(other); ++j) {
            const dvec2 c = other.corners.at(j);
            const dvec2 d = other.corners.at((j + 1) % other.count);
            const bool crosses = segments_cross(a, b, c, d);
            least_m =
                std::min({least_m, crosses ? 0 : distance_to_segment(a, c, d), distance_to_segment(b, c, d),
                          distance_to_segment(c, a, b), distance_to_segment(d, a, b)});
        }
    }
    return least_m - radius_m - other.radius_m;
}

bool is_town_street(const Way& way) {
    return (way.kind == WayKind::street || way.kind == WayKind::main_street) &&
           std::ranges::all_of(way.points, [](glm::dvec3 point) { return point.z < 1; });
}

GrowthObstacles::GrowthObstacles(const Site& site, const Settings& settings, const Box2& extent)
    : site_(site),
      extent_(extent),
      max_slope_deg_(settings.growth.max_slope_deg),
      exaggeration_(settings.terrain.exaggeration),
      closed_(closed_land_of(site)),
      protected_(protected_land_of(site)),
      boundary_(shapes_of(site.study_inputs.boundary)),
      closed_index_(closed_),
      protected_index_(protected_),
      boundary_index_(boundary_),
      cells_(extent.grown(piece_m), std::max(32.0, longer_side(extent) / 1000), {}) {
    if (const std::optional<Circle>& around = settings.site.around) {
        Footprint centre{{{{around->centre.lon, around->centre.lat}}}};
        Projection(site.origin).to_metres(centre);
        circle_ = {centre[0][0][0], around->radius_m};
    }
    add_edges(closed_, by_barrier);
    add_edges(protected_, by_barrier);
    add_edges(boundary_, by_boundary);
    add_ways();
    for (const Building& building : site.buildings) {
        for (const Polygon& polygon : building.footprint) {
            add({RoundedShape::around(tightest_box(polygon[0]), yard_m), by_property});
        }
    }
}

void GrowthObstacles::add_edges(std::span<const CoverShape> shapes, Obstruction kind) {
    for (const CoverShape& shape : shapes) {
        for (Ring ring : shape.area) {
            ring.push_back(ring.front());
            add_line(ring, beside_barriers_m, kind);
        }
    }
}

void GrowthObstacles::add_ways() {
    for (const CoverShape& shape : site_.cover.shapes) {
        if (shape.area.empty() && shape.kind == CoverKind::water) {
            add_line(shape.line, shape.width_m / 2 + 2 * beside_barriers_m, by_barrier);
        }
    }
    for (const Way& way : site_.streetscape.ways) {
        const bool is_minor = way.kind >= WayKind::lane && !way.is_track() && !way.is_bridge;
        if (!is_town_street(way)) {
            add_line(Ring(way.points.begin(), way.points.end()),
                     way.width_m / 2 + (is_minor ? 0.3 : beside_fast_ways_m),
                     is_minor ? by_path : by_barrier);
        }
    }
}

double GrowthObstacles::slope_deg(dvec2 place) const {
    const Terrain& terrain = site_.terrain;
    if (!terrain.has_relief || !lies_in(terrain.known, place)) {
        return 0;
    }
    const double step_m = std::max(terrain.data_cell_m, 15.0);
    const auto rise = [&](dvec2 step) {
        return terrain.elevation(place + step) - terrain.elevation(place - step);
    };
    return glm::degrees(
        std::atan(std::hypot(rise({step_m, 0}), rise({0, step_m})) / (2 * step_m * exaggeration_)));
}

bool GrowthObstacles::is_open(dvec2 place) const {
    return lies_in(extent_, place) && (!circle_ || glm::distance(place, circle_->first) < circle_->second) &&
           !closed_index_.shape_at(place) && !protected_index_.shape_at(place) &&
           !site_.terrain.is_water(place) && slope_deg(place) <= max_slope_deg_;
}

bool GrowthObstacles::is_permitted(dvec2 place) const {
    return (boundary_.empty() || boundary_index_.shape_at(place)) && !protected_index_.shape_at(place);
}

bool GrowthObstacles::any_cell_in(const Box2& box, const auto& visit) const {
    const Box2 inside = box.overlap(cells_.box());
    if (inside.empty()) {
        return false;
    }
    const glm::ivec2 low = cells_.cell_at(inside.min);
    const glm::ivec2 high = glm::min(cells_.cell_at(inside.max), cells_.size - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            if (visit(glm::ivec2(x, y))) {
                return true;
            }
        }
    }
    return false;
}

bool GrowthObstacles::touch(const RoundedShape& shape, unsigned kinds, std::size_t own) const {
    const Box2 box = shape.bounds();
    return any_cell_in(box, [&](glm::ivec2 cell) {
        return std::ranges::any_of(cells_[cell], [&](std::size_t id) {
            const Obstacle& other = all_[id];
            return (other.kind & kinds) != 0 && id != own && !other.box.overlap(box).empty() &&
                   other.shape.gap_to(shape) <= 0;
        });
    });
}

std::vector<std::size_t> GrowthObstacles::near(const Box2& box, unsigned kinds) const {
    std::vector<std::size_t> ids;
    any_cell_in(box, [&](glm::ivec2 cell) {
        std::ranges::copy_if(cells_[cell], std::back_inserter(ids), [&](std::size_t id) {
            return (all_[id].kind & kinds) != 0 && !all_[id].box.overlap(box).empty();
        });
        return false;
    });
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

std::size_t GrowthObstacles::add(Obstacle obstacle, double margin_m) {
    obstacle.box = obstacle.shape.bounds();
    any_cell_in(obstacle.box.grown(margin_m), [&](glm::ivec2 cell) {
        cells_[cell].push_back(static_cast<std::uint32_t>(all_.size()));
        return false;
    });
    all_.push_back(obstacle);
    return all_.size() - 1;
}

void GrowthObstacles::add_line(std::span<const dvec2> line, double radius_m, Obstruction kind) {
    Polyline pieces = on_the_ground(line);
    if (pieces.size() > 1) {
        pieces = subdivided(pieces, piece_m);
    }
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        if (const RoundedShape shape = RoundedShape::band(pieces[i - 1], pieces[i], radius_m);
            !shape.bounds().overlap(cells_.box()).empty()) {
            add({shape, kind});
        }
    }
}

void GrowthObstacles::reshape(std::size_t id, const RoundedShape& shape) {
    all_[id].shape = shape;
    all_[id].box = shape.bounds();
}

}  // namespace sunfield
