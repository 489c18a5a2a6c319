#include "core/blur.h"

#include <algorithm>

namespace sunfield {

void box_blur(Grid<float>& grid, int radius) {
    const glm::ivec2 size = grid.size;
    const double area = (2.0 * radius + 1) * (2.0 * radius + 1);
    const Grid<float> source = grid;
    std::vector<double> columns(size.x);
    const auto add_row = [&](int y, double sign) {
        const float* row = &source[{0, std::clamp(y, 0, size.y - 1)}];
        for (int x = 0; x < size.x; ++x) {
            columns[x] += sign * row[x];
        }
    };
    const auto column = [&](int x) { return columns[std::clamp(x, 0, size.x - 1)]; };
    for (int y = -radius; y < radius; ++y) {
        add_row(y, 1);
    }
    for (int y = 0; y < size.y; ++y) {
        add_row(y + radius, 1);
        double sum = 0;
        for (int x = -radius; x < radius; ++x) {
            sum += column(x);
        }
        for (int x = 0; x < size.x; ++x) {
            sum += column(x + radius);
            grid[{x, y}] = static_cast<float>(sum / area);
            sum -= column(x - radius);
        }
        add_row(y - radius, -1);
    }
}

void blur(Grid<float>& grid, int radius) {
    for (int round = 0; round < 3; ++round) {
        box_blur(grid, radius);
    }
}

}  // namespace sunfield
