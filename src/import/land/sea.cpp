#include "import/land/sea.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

#include "core/blur.h"
#include "core/distance_field.h"
#include "import/land/coastline.h"

namespace sunfield {
namespace {

using Field = Grid<float>;
using Fields = std::vector<Field>;

constexpr double wide_flat_m2 = 500'000;
constexpr double exactly_m = 0.01;

/// Interpolation between the sea and the land leaves a fringe about this high, which is still sea.
constexpr double fringe_m = 0.75;

bool is_wet(float seaward) {
    return seaward > 0;
}

bool has_water(const Fields& fields) {
    return std::ranges::any_of(fields,
                               [](const Field& field) { return std::ranges::any_of(field.values, is_wet); });
}

/// Returns the outward direction for a point on the box's border, which is diagonal at a corner. Returns zero
/// for a point inside.
glm::dvec2 outward(glm::dvec2 point, const Box2& box) {
    constexpr double near_m = 0.01;
    return glm::dvec2(glm::greaterThan(point, box.max - near_m)) -
           glm::dvec2(glm::lessThan(point, box.min + near_m));
}

/// Returns the mapped sea, extended straight outward wherever it meets the border of the map.
Cover open_sea(const Land& land) {
    constexpr double endless_m = 1e6;
    Cover sea;
    const auto carry_on = [&](glm::dvec2 a, glm::dvec2 b) {
        const glm::dvec2 out_a = outward(a, land.mapped);
        const glm::dvec2 out_b = outward(b, land.mapped);
        if (out_a.x * out_b.x > 0 || out_a.y * out_b.y > 0) {
            sea.shapes.push_back({CoverKind::water, {{b, a, a + endless_m * out_a, b + endless_m * out_b}}});
        }
    };
    for (const Patch& patch : land.patches) {
        if (patch.flow == Flow::sea) {
            sea.shapes.push_back(patch.shape);
            const Ring& ring = patch.shape.area.front();
            for (std::size_t i = 0; i < ring.size(); ++i) {
                carry_on(ring[i], ring[(i + 1) % ring.size()]);
            }
        }
    }
    return sea;
}

/// Displaces a place outside the box to and fro, so that a coast that is extended outward has bays.
glm::dvec2 wandered(glm::dvec2 place, const Box2& box) {
    const double out_m = box.empty() ? 0 : box.distance(place);
    if (out_m == 0) {
        return place;
    }
    const double phase = std::log1p(out_m / (0.05 * longer_side(box)));
    return place + out_m * (0.1 * std::sin(6 * phase) + 0.04 * std::sin(17 * phase));
}

/// Finds the sea in the elevations, one level at a time.
class SeaFinder {
public:
    enum class Rule {
        flat,      ///< The sea is any wide flat at exactly sea level.
        adjacent,  ///< The sea is the low ground that joins the mapped sea.
        low,       ///< The sea is all ground at or below sea level.
    };

    SeaFinder(const Terrain& terrain, double sea_m, const Fields& mapped_sea, const Box2& map_box)
        : terrain_(terrain), sea_m_(sea_m), mapped_sea_(mapped_sea), map_box_(map_box) {}

    [[nodiscard]] Fields find(Rule rule) const {
        Fields fields(terrain_.levels.size());
        for (std::size_t i = fields.size(); i-- > 0;) {
            const Field* const coarser = i + 1 < fields.size() ? &fields[i + 1] : nullptr;
            const Field heights = heights_above_sea(terrain_.levels[i].elevation);
            fields[i] = grid_like(heights, -1.F);
            flood(heights, rule, fields[i], [&](glm::ivec2 cell) {
                const glm::dvec2 place = heights.centre_of(cell);
                return rule == Rule::low || (coarser != nullptr && coarser->at(place) > coarser->cell_m) ||
                       (!mapped_sea_.empty() && is_wet(mapped_sea_[i][cell]) &&
                        map_box_.distance(place) == 0);
            });
            smooth(fields[i], heights, rule == Rule::flat);
        }
        return fields;
    }

private:
    /// Returns a level's heights above the sea. Beyond the data, the nearest data stands in for the invented
    /// surroundings.
    [[nodiscard]] Field heights_above_sea(const Field& elevation) const {
        const Box2 known = terrain_.known.overlap(elevation.box()).grown(-elevation.cell_m);
        const glm::ivec2 first = known.empty() ? glm::ivec2(0) : elevation.cell_at(known.min);
        const glm::ivec2 last = known.empty() ? elevation.size - 1 : elevation.cell_at(known.max);
        Field heights = grid_like(elevation, 0.F);
        for_each_cell(heights, [&](glm::ivec2 cell) {
            const glm::ivec2 source = elevation.cell_at(wandered(heights.centre_of(cell), terrain_.known));
            heights[cell] = static_cast<float>(elevation[glm::clamp(source, first, last)] - sea_m_);
        });
        return heights;
    }

    /// Flood-fills the cells that the rule allows, and marks a connected patch as sea if it is a wide flat or
    /// holds a cell for which `is_source` is true.
    template <class IsSource>
    void flood(const Field& heights, Rule rule, Field& sea, IsSource is_source) const {
        const double highest = rule == Rule::adjacent ? fringe_m : exactly_m;
        Grid<std::uint8_t> open = grid_like<std::uint8_t>(heights, 0);
        std::ranges::transform(heights.values, open.values.begin(), [&](float height) {
            return height <= highest && (rule != Rule::flat || height >= -exactly_m);
        });
        for_each_cell(open, [&](glm::ivec2 start) {
            if (open[start] == 0) {
                return;
            }
            const std::vector<glm::ivec2> patch = take_patch(open, start);
            const auto known = static_cast<double>(std::ranges::count_if(
                patch, [&](glm::ivec2 cell) { return lies_in(terrain_.known, heights.centre_of(cell)); }));
            if ((rule == Rule::flat && known * heights.cell_m * heights.cell_m >= wide_flat_m2) ||
                std::ranges::any_of(patch, is_source)) {
                std::ranges::for_each(patch, [&](glm::ivec2 cell) { sea[cell] = 1; });
            }
        });
    }

    static std::vector<glm::ivec2> take_patch(Grid<std::uint8_t>& open, glm::ivec2 start) {
        std::vector<glm::ivec2> patch{start};
        open[start] = 0;
        for (std::size_t i = 0; i < patch.size(); ++i) {
            for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                if (const glm::ivec2 next = patch[i] + step; open.holds(next) && open[next] != 0) {
                    open[next] = 0;
                    patch.push_back(next);
                }
            }
        }
        return patch;
    }

    /// Turns the marked cells into signed distances, and blurs away the steps of the data's cells.
    void smooth(Field& sea, const Field& heights, bool adds_fringe) const {
        to_signed_distance(sea);
        if (std::abs(sea.values.front()) == far_m &&
            std::ranges::count(sea.values, sea.values.front()) == std::ssize(sea.values)) {
            return;
        }
        const double data_m = std::max(terrain_.data_cell_m, sea.cell_m);
        if (adds_fringe) {
            for_each_cell(sea, [&](glm::ivec2 cell) {
                sea[cell] = sea[cell] > -2.5 * data_m && heights[cell] <= fringe_m ? 1 : -1;
            });
            to_signed_distance(sea);
        }
        blur(sea, static_cast<int>(std::lround(0.6 * data_m / sea.cell_m)));
    }

    const Terrain& terrain_;
    double sea_m_;
    const Fields& mapped_sea_;
    Box2 map_box_;
};

/// Tells whether the supposed sea is really dry ground. Elevation models with an arbitrary datum often have
/// level ground at zero.
bool is_dry_ground(const Fields& sea, const Site& site, double sea_m) {
    const auto drowned = std::ranges::count_if(site.buildings, [&](const Building& building) {
        if (building.footprint.empty()) {
            return false;
        }
        const glm::dvec2 place = building.footprint[0][0][0];
        return sea[&site.terrain.level_at(place) - site.terrain.levels.data()].at(place) > 0;
    });
    return 3 * drowned > std::ssize(site.buildings) ||
           std::ranges::max(site.terrain.levels.back().elevation.values) < sea_m + fringe_m;
}

Fields sea_in_terrain(const Site& site, const Fields& mapped_sea, const Box2& map_box,
                      const Settings& settings) {
    using Rule = SeaFinder::Rule;
    const Terrain& terrain = site.terrain;
    const double sea_m = sea_level_of(terrain, settings);
    const bool reaches_down = std::ranges::any_of(terrain.levels, [&](const TerrainLevel& level) {
        return std::ranges::min(level.elevation.values) <= sea_m + fringe_m;
    });
    if (!reaches_down) {
        return {};
    }
    const SeaFinder finder(terrain, sea_m, mapped_sea, map_box);
    if (settings.water.sea == Sea::always) {
        return finder.find(Rule::low);
    }
    Fields sea = settings.terrain.generate == Landform::none ? finder.find(Rule::flat) : Fields();
    if (mapped_sea.empty()) {
        return has_water(sea) && !is_dry_ground(sea, site, sea_m) ? sea : Fields();
    }
    // Small flats that only touch the mapped sea do not show that the terrain has a flat sea.
    const bool is_flat = !sea.empty() && std::ranges::any_of(sea, [](const Field& field) {
        return static_cast<double>(std::ranges::count_if(field.values, is_wet)) * field.cell_m *
                   field.cell_m >=
               wide_flat_m2;
    });
    return is_flat ? sea : finder.find(Rule::adjacent);
}

/// Combines two coasts: the mapped one holds inside the map, and blends into the terrain's outside it.
/// `mapped_sea` is null if the map has no sea.
void join_coasts(Field& seaward, const Field* mapped_sea, const Box2& map_box, double data_cell_m) {
    const double fade_m = std::max({300.0, 4 * data_cell_m, 4 * seaward.cell_m});
    for_each_cell(seaward, [&](glm::ivec2 cell) {
        const double own = mapped_sea != nullptr ? (*mapped_sea)[cell] : -far_m;
        const double share = glm::smoothstep(0.0, fade_m, map_box.distance(seaward.centre_of(cell)));
        seaward[cell] = static_cast<float>(glm::mix(
            std::clamp(own, -fade_m, fade_m), std::clamp<double>(seaward[cell], -fade_m, fade_m), share));
    });
    to_signed_distance(seaward);
}

void add_to_map(const Fields& sea, const Terrain& terrain, Land& land) {
    const double cell_m = std::max(sea.front().cell_m, longer_side(land.mapped) / 1024);
    Field seaward(land.mapped.grown(2 * cell_m), cell_m, 0);
    for_each_cell(seaward, [&](glm::ivec2 cell) {
        const glm::dvec2 place = seaward.centre_of(cell);
        seaward[cell] = static_cast<float>(sea[&terrain.level_at(place) - terrain.levels.data()].at(place));
    });
    for (Polygon& polygon : sea_within(trace_coast(seaward), land.mapped)) {
        land.patches.push_back({{CoverKind::water, std::move(polygon)}, Stratum::water, Flow::sea});
    }
}

}  // namespace

double sea_level_of(const Terrain& terrain, const Settings& settings) {
    return terrain.has_relief ? settings.water.sea_level_m : 0;
}

Grid<float> distance_into_water(const Cover& shapes, const Grid<float>& like) {
    Field field = grid_like(like, -far_m);
    if (!shapes.shapes.empty()) {
        // The box is a little short, so that rounding cannot add a row.
        const Grid<CoverCell> cells =
            paint_cover(shapes, {like.corner, like.box().max - like.cell_m / 2}, like.cell_m);
        std::ranges::transform(cells.values, field.values.begin(), [](const CoverCell& cell) {
            return static_cast<float>(cell[static_cast<std::size_t>(CoverKind::water)]) - 127.9F;
        });
        to_signed_distance(field);
    }
    return field;
}

void meet_coarser(Grid<float>& fine, const Grid<float>& coarse) {
    const int rim = std::max(2, std::min(fine.size.x, fine.size.y) / 24);
    for_each_cell(fine, [&](glm::ivec2 cell) {
        const glm::ivec2 inset = glm::min(cell, fine.size - 1 - cell);
        if (const int steps = std::min(inset.x, inset.y); steps < rim) {
            fine[cell] = static_cast<float>(glm::mix<double>(coarse.at(fine.centre_of(cell)), fine[cell],
                                                             glm::smoothstep<double>(0, rim, steps)));
        }
    });
}

std::vector<Grid<float>> find_sea(Land& land, const Site& site, const Settings& settings) {
    const Terrain& terrain = site.terrain;
    if (settings.water.sea == Sea::never) {
        return {};
    }
    const Cover open = open_sea(land);
    Fields mapped_sea(open.shapes.empty() ? 0 : terrain.levels.size());
    tbb::parallel_for(std::size_t{0}, mapped_sea.size(), [&](std::size_t i) {
        mapped_sea[i] = distance_into_water(open, terrain.levels[i].elevation);
    });
    if (!terrain.has_relief) {
        return mapped_sea;
    }
    Fields sea = sea_in_terrain(site, mapped_sea, land.mapped, settings);
    if (sea.empty() && mapped_sea.empty()) {
        return {};
    }
    for (std::size_t i = sea.size(); i < terrain.levels.size(); ++i) {
        sea.push_back(grid_like(terrain.levels[i].elevation, -far_m));
    }
    const bool map_decides = !mapped_sea.empty() || (land.maps_the_sea && settings.water.sea != Sea::always);
    tbb::parallel_for(std::size_t{0}, map_decides ? sea.size() : 0, [&](std::size_t i) {
        join_coasts(sea[i], mapped_sea.empty() ? nullptr : &mapped_sea[i], land.mapped, terrain.data_cell_m);
    });
    for (std::size_t i = sea.size() - 1; i-- > 0;) {
        meet_coarser(sea[i], sea[i + 1]);
    }
    if (!map_decides && !land.mapped.empty()) {
        add_to_map(sea, terrain, land);
    }
    return has_water(sea) ? sea : Fields();
}

}  // namespace sunfield
