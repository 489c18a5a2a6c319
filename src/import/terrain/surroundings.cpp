#include "import/terrain/surroundings.h"

#include "core/noise.h"
#include "import/terrain/fill_voids.h"
#include "import/terrain/resample.h"

namespace sunfield {
namespace {

/// Returns how far the ground departs from a plane over `lag` cells, averaged over broad patches and extended
/// into the gaps.
Grid<float> roughness(const Grid<float>& data, int lag) {
    constexpr int patches = 24;
    const int stride = std::max(1, std::max(data.size.x, data.size.y) / 256);
    Grid<float> bends(data.box(), stride * data.cell_m, no_value);
    for_each_cell(bends, [&](glm::ivec2 sample) {
        const glm::ivec2 cell = sample * stride;
        if (data.holds(cell - lag) && data.holds(cell + lag)) {
            const float around = data[{cell.x - lag, cell.y}] + data[{cell.x + lag, cell.y}] +
                                 data[{cell.x, cell.y - lag}] + data[{cell.x, cell.y + lag}];
            bends[sample] = data[cell] == 0 ? no_value : std::abs(around / 4 - data[cell]);
        }
    });
    Grid<float> mean(data.box(), std::max(longer_side(data.box()) / patches, 2 * lag * data.cell_m),
                     no_value);
    average_onto(bends, mean);
    fill_ground(mean);
    std::ranges::replace_if(mean.values, is_gap, 0.F);
    return mean;
}

/// Returns noise for the gaps of `data`, which is as rough as the nearby data at each scale up to `widest_m`.
Grid<float> matching_noise(const Grid<float>& data, const Grid<float>& distance, double widest_m) {
    constexpr double gain = 5.5;
    Grid<float> sum = mapped(data, [](float) { return 0.F; });
    for (int lag = 1; lag * data.cell_m <= widest_m; lag *= 2) {
        const Grid<float> height = roughness(data, lag);
        const double wavelength_m = 4 * lag * data.cell_m;
        const Noise noise(static_cast<std::uint64_t>(1000 * wavelength_m));
        for_each_cell(data, [&](glm::ivec2 cell) {
            if (distance[cell] > 0) {
                const glm::dvec2 place = data.centre_of(cell);
                // Folding the noise at its zeros makes creases that look like valleys between ridges.
                const double value = noise(place / wavelength_m);
                const double folded = std::sqrt(value * value + 0.0005) - 0.2;
                const double onset = glm::smoothstep(-0.3, 1.0, distance[cell] / (1.5 * lag)) *
                                     std::min(1.0, distance[cell] / (0.5 * lag));
                sum[cell] += static_cast<float>(gain * height.at(place) * folded * onset);
            }
        });
    }
    return sum;
}

/// Adds noise to an elevation, limited so that it neither floods land nor raises islands.
float roughened(float elevation, float noise) {
    const float room = 0.9F * std::abs(elevation);
    return room == 0 ? 0 : elevation + room * std::tanh(noise / room);
}

/// Returns 0 inside `inner`, rising smoothly to 1 at the edge of `outer`.
double outwardness(glm::dvec2 place, const Box2& inner, const Box2& outer) {
    const glm::dvec2 beyond = glm::max((inner.min - place) / (inner.min - outer.min),
                                       (place - inner.max) / (outer.max - inner.max));
    const glm::dvec2 inward = 1.0 - glm::smoothstep(0.0, 1.0, beyond);
    return 1 - inward.x * inward.y;
}

/// Returns the elevation for the surrounding plain. It is the lower quartile of the land at the data's edge,
/// so that the plain forms no rim.
float plain_elevation(const Grid<float>& data) {
    std::vector<float> edge;
    for_each_cell(data, [&](glm::ivec2 cell) {
        const float around = nearest(data, cell + 1) + nearest(data, cell - 1) +
                             nearest(data, {cell.x + 1, cell.y - 1}) +
                             nearest(data, {cell.x - 1, cell.y + 1});
        if (!is_gap(data[cell]) && data[cell] != 0 && is_gap(around)) {
            edge.push_back(data[cell]);
        }
    });
    std::ranges::sort(edge);
    return edge.empty() ? 0 : edge[edge.size() / 4];
}

/// Returns a mask that is 1 on land and 0 at sea, extended into the gaps. A coast that leaves the data keeps
/// its bearing.
Grid<float> land_share(const Grid<float>& data, const Box2& inner) {
    Grid<float> near =
        mapped(data, [](float value) { return is_gap(value) ? value : static_cast<float>(value != 0); });
    fill_gaps(near);
    Grid<float> land = near;
    const Box2 zone = inner.grown(0.4 * longer_side(inner));
    const Noise bays(1);
    const Noise coves(2);
    for_each_cell(land, [&](glm::ivec2 cell) {
        const glm::dvec2 place = land.centre_of(cell);
        const glm::dvec2 unit = (place - inner.centre()) / (inner.size() / 2.0);
        const double far = outwardness(place, inner, zone);
        const double reach = std::max(1.0, std::sqrt(glm::length(unit * unit)) / 1.1);
        const auto share =
            glm::mix<double>(near[cell], near.at(inner.centre() + (place - inner.centre()) / reach), far);
        const double ragged =
            (bays(unit * 2.0) + coves(unit * 6.0) / 2) * (1 - outwardness(place, zone, land.box()));
        land[cell] =
            static_cast<float>(glm::smoothstep(0.35, 0.95, share + 2 * share * (1 - share) * ragged));
    });
    return land;
}

Grid<float> outermost(const Grid<float>& inner) {
    constexpr int cells = 448;
    const double side_m = longer_side(inner.box());
    const Box2 box = inner.box().grown(std::min(1.5 * side_m, std::max(80'000.0, 0.5 * side_m)));
    Grid<float> data(box, std::max(longer_side(box) / cells, 1.5 * inner.cell_m), no_value);
    average_onto(inner, data);

    const Grid<float> distance = distance_to_values(data);
    const Grid<float> noise = matching_noise(data, distance, side_m / 12);
    const Grid<float> land = land_share(data, inner.box());
    const float plain = plain_elevation(data);
    const float lowest =
        std::ranges::min(data.values, {}, [](float value) { return is_gap(value) ? 1e9F : value; });
    Grid<float> ground = data;
    fill_gaps(ground);
    const Box2 level = data.box().grown(-0.05 * longer_side(box));
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (distance[cell] > 0) {
            const float smooth = lowest < 0 ? ground[cell] : std::max(ground[cell], lowest / 2);
            const auto far = static_cast<float>(outwardness(ground.centre_of(cell), inner.box(), level));
            const float rough = roughened(smooth, noise[cell]);
            ground[cell] = (far < 1 ? glm::mix(rough, plain, far) : plain) * land[cell];
        }
    });
    return ground;
}

/// Fills the gaps of `ground`. Away from the data they follow the coarser level, plus noise for the detail
/// that it cannot hold.
void fill_from(const Grid<float>& coarser, Grid<float>& ground) {
    if (std::ranges::none_of(ground.values, is_gap)) {
        return;
    }
    const Grid<float> distance = distance_to_values(ground);
    const Grid<float> noise = matching_noise(ground, distance, 1.3 * coarser.cell_m);
    const double bridge_cells = 2 * coarser.cell_m / ground.cell_m;
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (distance[cell] > bridge_cells) {
            ground[cell] = smooth_at(coarser, ground.centre_of(cell));
        }
    });
    fill_ground(ground);
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (distance[cell] > 0) {
            ground[cell] = roughened(ground[cell], noise[cell]);
        }
    });
}

void meet(const Grid<float>& coarser, Grid<float>& ground) {
    const Box2 edge = ground.box().grown(-1.5 * ground.cell_m);
    const Box2 inside = ground.box().grown(-level_seam * longer_side(ground.box()));
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (const glm::dvec2 place = ground.centre_of(cell); !lies_in(inside, place)) {
            ground[cell] = static_cast<float>(
                glm::mix<double>(ground[cell], coarser.at(place), outwardness(place, inside, edge)));
        }
    });
}

}  // namespace

void invent_surroundings(std::vector<Grid<float>>& levels) {
    for (std::size_t i = 1; i < levels.size(); ++i) {
        if (std::ranges::all_of(levels[i].values, is_gap)) {
            average_onto(levels[i - 1], levels[i]);
        }
    }
    levels.push_back(outermost(levels.back()));
    for (std::size_t i = levels.size() - 1; i > 0; --i) {
        fill_from(levels[i], levels[i - 1]);
        meet(levels[i], levels[i - 1]);
    }
}

}  // namespace sunfield
