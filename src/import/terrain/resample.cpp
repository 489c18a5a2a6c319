#include "import/terrain/resample.h"

#include <array>

namespace sunfield {
namespace {

using Four = std::array<float, 4>;

/// The 4 x 4 cells around a point.
struct Around {
    std::array<Four, 4> rows{};
    glm::vec2 share{0};

    Around(const Grid<float>& grid, glm::dvec2 point) {
        const glm::dvec2 scaled = (point - grid.corner) / grid.cell_m - 0.5;
        const glm::ivec2 low = glm::floor(scaled);
        share = scaled - glm::dvec2(low);
        for (int y = 0; y < 4; ++y) {
            for (int x = 0; x < 4; ++x) {
                rows[y][x] = nearest(grid, low + glm::ivec2(x - 1, y - 1));
            }
        }
    }

    template <class Curve>
    [[nodiscard]] float along(Curve curve) const {
        return curve({curve(rows[0], share.x), curve(rows[1], share.x), curve(rows[2], share.x),
                      curve(rows[3], share.x)},
                     share.y);
    }
};

float hermite(float from, float to, float from_slope, float to_slope, float t) {
    const float rise = to - from;
    return from + t * (from_slope +
                       t * (3 * rise - 2 * from_slope - to_slope + t * (from_slope + to_slope - 2 * rise)));
}

float catmull_rom(const Four& v, float t) {
    return hermite(v[1], v[2], (v[2] - v[0]) / 2, (v[3] - v[1]) / 2, t);
}

float b_spline(const Four& v, float t) {
    return hermite((v[0] + 4 * v[1] + v[2]) / 6, (v[1] + 4 * v[2] + v[3]) / 6, (v[2] - v[0]) / 2,
                   (v[3] - v[1]) / 2, t);
}

float monotone(const Four& v, float t) {
    const auto slope = [](float before, float after) {
        const float most = before * after > 0 ? 3 * std::min(std::abs(before), std::abs(after)) : 0;
        return std::clamp((before + after) / 2, -most, most);
    };
    return hermite(v[1], v[2], slope(v[1] - v[0], v[2] - v[1]), slope(v[2] - v[1], v[3] - v[2]), t);
}

/// Averages along one axis, between cells `stride` apart that no real step or slope divides.
void soften(const Grid<float>& given, float quantum, glm::ivec2 stride, const Grid<float>& from,
            Grid<float>& to) {
    const bool is_finest = stride.x + stride.y == 1;
    for_each_cell(given, [&](glm::ivec2 cell) {
        const float own = given[cell];
        to[cell] = from[cell];
        if (own == 0 || !given.holds(cell - stride) || !given.holds(cell + stride)) {
            return;
        }
        const float before = given[cell - stride] - own;
        const float after = given[cell + stride] - own;
        const float bend =
            is_finest ? std::abs(before + after) : 2 * std::max(std::abs(before), std::abs(after));
        if (bend < 2.5F * quantum) {
            const float mean = (from[cell - stride] + from[cell + stride] + 2 * from[cell]) / 4;
            to[cell] = std::clamp(mean, own - quantum / 2, own + quantum / 2);
        }
    });
}

}  // namespace

float smooth_at(const Grid<float>& grid, glm::dvec2 point) {
    Around around(grid, point);
    float low = around.rows[0][0];
    float high = low;
    for (const Four& row : around.rows) {
        for (const float value : row) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    const float value = std::clamp(around.along(catmull_rom), low, high);
    if (low > 0 || high < 0 || low == high) {
        return value;
    }
    const float rounded = around.along(b_spline);
    for (Four& row : around.rows) {
        std::ranges::transform(row, row.begin(), [](float cell) { return static_cast<float>(cell == 0); });
    }
    const float sea = around.along(b_spline);
    return glm::mix(value, rounded, glm::smoothstep(0.F, 0.5F, sea)) *
           std::max(0.F, 1 - sea * sea / (0.7F * 0.7F));
}

float rounded_at(const Grid<float>& grid, glm::dvec2 point) {
    return Around(grid, point).along(b_spline);
}

float sharp_at(const Grid<float>& grid, glm::dvec2 point) {
    return Around(grid, point).along(monotone);
}

void remove_terraces(Grid<float>& grid, float quantum) {
    const Grid<float> given = grid;
    Grid<float> between = grid;
    for (const int stride : {1, 2, 4, 8, 16, 8, 4, 2, 2, 1, 1, 1}) {
        soften(given, quantum, {stride, 0}, grid, between);
        soften(given, quantum, {0, stride}, between, grid);
    }
}

}  // namespace sunfield
