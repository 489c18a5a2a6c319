#include "mesh/extrude.h"

#include <map>

#include "core/random.h"
#include "geo/repair.h"
#include "import/samples.h"
#include "mesh/build_scene.h"

namespace sunfield::test {
namespace {

/// Corners at even angles and random distances, so that it cannot cross itself.
Ring star(Random& random, glm::dvec2 centre, double least, double most) {
    Ring ring;
    const int corners = random.whole(8, 30);
    const double turn = random.chance(0.5) ? 360.0 : -360.0;
    for (int i = 0; i < corners; ++i) {
        ring.push_back(centre +
                       glm::dvec2(direction_at(turn * i / corners, 0)) * random.between(least, most));
    }
    return ring;
}

/// By trapezia, which is not how the library does it.
double enclosed_area(const Ring& ring) {
    double sum = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 next = ring[(i + 1) % ring.size()];
        sum += (next.x - ring[i].x) * (next.y + ring[i].y - 2 * ring[0].y) / 2;
    }
    return std::abs(sum);
}

Site site_of(Footprint footprint, double base_m, double top_m) {
    repair(footprint);
    Site site;
    site.buildings.push_back({.footprint = std::move(footprint), .base_m = base_m, .top_m = top_m});
    return site;
}

/// Each edge is used as often in one direction as in the other.
bool is_closed(const Tile& tile) {
    std::map<std::array<double, 6>, int> balance;
    for (std::size_t i = 0; i < tile.indices.size(); ++i) {
        const glm::dvec3 a = tile.position(i);
        const glm::dvec3 b = tile.position(i % 3 == 2 ? i - 2 : i + 1);
        ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
        --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

/// Air is in front of every face, and building behind it.
bool faces_outward(const Tile& tile, const Building& building) {
    const auto is_inside = [&](glm::dvec3 point) {
        return point.z > building.base_m && point.z < building.top_m && contains(building.footprint, point);
    };
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        const glm::dvec3 a = tile.position(i);
        const glm::dvec3 b = tile.position(i + 1);
        const glm::dvec3 c = tile.position(i + 2);
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        if (glm::length(normal) < 0.05) {
            continue;  // A sliver has no reliable direction.
        }
        const glm::dvec3 centre = 0.31 * a + 0.33 * b + 0.36 * c;
        const glm::dvec3 step = 1e-4 * glm::normalize(normal);
        if (is_inside(centre + step) || !is_inside(centre - step)) {
            return false;
        }
    }
    return true;
}

/// As tetrahedra from a point off the ground, so that a missing floor shows.
double enclosed_volume(const Tile& tile) {
    const glm::dvec3 apex = tile.origin + glm::dvec3(3, 7, -50);
    double sum = 0;
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        sum += glm::dot(tile.position(i) - apex,
                        glm::cross(tile.position(i + 1) - apex, tile.position(i + 2) - apex));
    }
    return sum / 6;
}

void expect_solid(const Site& site, double area_m2) {
    const Building& building = site.buildings[0];
    const Scene scene = build_scene(site);
    const double volume = area_m2 * (building.top_m - building.base_m);
    EXPECT_TRUE(is_closed(scene.tiles.at(0)));
    EXPECT_TRUE(faces_outward(scene.tiles.at(0), building));
    EXPECT_NEAR(enclosed_volume(scene.tiles.at(0)), volume, 1e-4 * volume);
    EXPECT_NEAR(measure(scene).volume_m3, volume, 1e-4 * volume);
    EXPECT_NEAR(measure(scene).roof_area_m2, area_m2, 1e-4 * area_m2);
}

TEST(Extrusion, OfRandomPolygonsWithHolesIsASolidOfAreaTimesHeight) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const glm::dvec2 centre(random.between(-1e5, 1e5), random.between(-1e5, 1e5));
        Polygon polygon{star(random, centre, 30, 60)};
        double area_m2 = enclosed_area(polygon[0]);
        for (int cell = 0; cell < 9; ++cell) {
            if (random.chance(0.4)) {
                polygon.push_back(star(random, centre + 12.0 * glm::dvec2(cell % 3 - 1, cell / 3 - 1), 1, 5));
                area_m2 -= enclosed_area(polygon.back());
            }
        }
        const double base = random.chance(0.5) ? 0 : random.between(1, 20);
        expect_solid(site_of({polygon}, base, base + random.between(1, 300)), area_m2);
    }
}

TEST(Extrusion, OfRandomCellsThatTouchAtCornersIsASolid) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const glm::dvec2 along =
            seed % 2 == 0 ? glm::dvec2(1, 0) : glm::dvec2(direction_at(random.between(0, 90), 0));
        Footprint cells;
        for (int cell = 0; cell < 64; ++cell) {
            if (const int row = cell / 8; random.chance(0.7)) {
                cells.push_back({rectangle(4 * (cell % 8), 4 * row, 4, 4)});
            }
        }
        for_each_point(cells, [&](glm::dvec2& point) {
            point = point.x * along + point.y * glm::dvec2(-along.y, along.x);
        });
        expect_solid(site_of(cells, 0, 10), 16.0 * static_cast<double>(cells.size()));
    }
}

TEST(Extrusion, OfRandomTanglesIsASolid) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Ring ring(random.whole(5, 12));
        for (glm::dvec2& point : ring) {
            point = {random.between(0, 50), random.between(0, 50)};
        }
        // What is inside by the even-odd rule, counted on a fine grid.
        const Footprint tangle{{ring}};
        double area_m2 = 0;
        for (int x = 0; x < 200; ++x) {
            for (int y = 0; y < 200; ++y) {
                area_m2 += contains(tangle, {(x + 0.5) / 4, (y + 0.5) / 4}) ? 1.0 / 16 : 0;
            }
        }
        const Scene scene = build_scene(site_of(tangle, 0, 10));
        EXPECT_TRUE(is_closed(scene.tiles.at(0)));
        EXPECT_NEAR(enclosed_volume(scene.tiles.at(0)), 10 * area_m2, 60);
    }
}

TEST(Extrusion, IsASolidWhereAHoleTouchesTheMiddleOfAWall) {
    expect_solid(site_of({{rectangle(0, 0, 20, 20), {{10, 0}, {15, 5}, {5, 5}}}}, 0, 10), 400 - 25);
}

TEST(Extrusion, DrawsTheUndersideOfARaisedPartOnly) {
    const Polygon plan{rectangle(0, 0)};
    for (const double base_m : {0.0, 5.0}) {
        Tile tile;
        std::vector<std::uint32_t> floors;
        extrude({&plan, base_m, 10, 10, 0}, tile, floors);
        EXPECT_EQ(tile.indices.size() / 3, base_m > 0 ? 12 : 10);
        EXPECT_EQ(floors.size() / 3, base_m > 0 ? 0 : 2);
    }
}

TEST(Extrusion, GivesEachTriangleItsNormalOnItsLastVertex) {
    const Polygon plan{{{0, 0}, {12, 5}, {3, 4}, {-4, 9}}};
    Tile tile;
    std::vector<std::uint32_t> floors;
    extrude({&plan, 2, 10, 10, 0}, tile, floors);
    for (std::size_t i = 0; i < tile.indices.size(); i += 3) {
        const glm::dvec3 normal =
            glm::cross(tile.position(i + 1) - tile.position(i), tile.position(i + 2) - tile.position(i));
        // Straight down has four codes, of which signed zeros choose one.
        EXPECT_EQ(tile.vertices[tile.indices[i + 2]].normal_rise & 0xFFFFFFU,
                  pack_normal_rise(normal + 0.0, 0));
    }
}

}  // namespace
}  // namespace sunfield::test
