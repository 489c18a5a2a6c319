#include "import/terrain/landforms.h"

#include <array>

#include "core/noise.h"
#include "import/terrain/erosion.h"
#include "import/terrain/resample.h"

namespace sunfield {
namespace {

struct Kind {
    double size_m;
    double relief_m;    ///< The height from the lowest to the highest point, at the size `size_m`.
    double foot_m = 0;  ///< The elevation of the lowest point.
};

/// The default dimensions of each `Landform`, in the order of that enum.
constexpr std::array<Kind, 5> kinds{{{0, 0}, {1000, 0}, {8, 2}, {2000, 110, 20}, {12'000, 2000, 600}}};

Box2 square(double side) {
    return {glm::dvec2(-side / 2), glm::dvec2(side / 2)};
}

/// Returns a mound of height 1 on a unit square. Its steepest slope is 4.8 times its height over its width.
Grid<float> mound() {
    Grid<float> ground(square(1), 1.0 / 256, 0);
    for_each_cell(ground, [&](glm::ivec2 cell) {
        const glm::dvec2 point = 2.0 * ground.centre_of(cell);
        ground[cell] = static_cast<float>(std::pow(std::max(0.0, 1 - glm::dot(point, point)), 7));
    });
    return ground;
}

struct Recipe {
    double summits;    ///< The number of summits along a side.
    double sharpness;  ///< The blend from rounded noise, at 0, to ridged noise, at 1.
    double roughness;  ///< The height of each octave, as a fraction of the one before.
    float erosion;
};

/// Returns eroded fractal noise on a unit square. Each finer grid adds an octave to the last and is eroded
/// again, so that large valleys cost only a small grid.
Grid<float> eroded_noise(const Recipe& recipe, std::uint64_t seed) {
    constexpr int first_side = 64;
    constexpr int eroded_side = 512;
    const Noise warp_x(seed << 8U);
    const Noise warp_y((seed << 8U) + 1);
    Grid<float> ground(square(1), 1, 0);
    std::uint64_t octave = 0;
    for (int side = first_side; side <= 2 * eroded_side; side *= 2) {
        Grid<float> finer(square(1), 1.0 / side, 0);
        for_each_cell(finer, [&](glm::ivec2 cell) {
            const glm::dvec2 point = finer.centre_of(cell);
            const glm::dvec2 near = point * (side / 8.0);
            const glm::dvec2 bend = glm::dvec2(warp_x(near), warp_y(near)) * (0.7 / side);
            finer[cell] = rounded_at(ground, point + bend);
        });
        for (; recipe.summits * std::exp2(octave) < side / 3.0; ++octave) {
            const Noise noise((seed << 8U) + 2 + octave);
            const double frequency = recipe.summits * std::exp2(octave);
            const double height = std::pow(recipe.roughness, octave);
            for_each_cell(finer, [&](glm::ivec2 cell) {
                const double value = noise(finer.centre_of(cell) * frequency);
                finer[cell] += static_cast<float>(
                    height * glm::mix(value, 0.3 - 1.5 * std::abs(value), recipe.sharpness));
            });
        }
        ground = std::move(finer);
        erode(ground, side <= eroded_side ? 3 : 0,
              recipe.erosion * std::min(1.F, 100.F / static_cast<float>(side)));
    }
    return ground;
}

Grid<float> unit_form(const TerrainSettings& settings) {
    switch (settings.generate) {
        case Landform::mound:
            return mound();
        case Landform::hills:
            return eroded_noise({2.5, 0, 0.3, 0.004F}, settings.seed);
        case Landform::mountains:
            return eroded_noise({2.2, 0.8, 0.43, 0.06F}, settings.seed);
        default:
            return {square(1), 1.0 / 512, 0};
    }
}

}  // namespace

Grid<float> invent_landform(const TerrainSettings& settings, const Box2& built) {
    const Kind& kind = kinds.at(static_cast<std::size_t>(settings.generate));
    const double built_m = built.empty() ? 0 : longer_side({{0, 0}, glm::max(-built.min, built.max)});
    const double size_m = settings.size_m.value_or(std::max(kind.size_m, 3 * built_m));
    const double scale = size_m / kind.size_m;
    const double relief_m =
        settings.relief_m.value_or(kind.relief_m * std::min(scale, std::pow(scale, 0.25)));

    Grid<float> ground = unit_form(settings);
    ground.corner *= size_m;
    ground.cell_m *= size_m;
    const auto [low, high] = std::ranges::minmax(ground.values);
    for (float& value : ground.values) {
        value = high > low ? static_cast<float>(kind.foot_m + relief_m * (value - low) / (high - low)) : 0;
    }
    return ground;
}

}  // namespace sunfield
