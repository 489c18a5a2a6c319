#include "import/terrain/erosion.h"

#include <functional>
#include <numbers>
#include <queue>
#include <ranges>

#include "core/random.h"

namespace sunfield {
namespace {

/// A cell, and the neighbour that its water runs to.
struct Flow {
    glm::ivec2 from;
    glm::ivec2 to;
};

/// Finds where each cell drains to by Priority-Flood from the border (Barnes, Lehman and Mulla, 2014), which
/// gives every hollow an outlet. In the result, a cell comes after the one that it drains to.
std::vector<Flow> find_flows(const Grid<float>& ground, Random& random) {
    using Entry = std::pair<float, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    Grid<std::uint8_t> reached = mapped(ground, [](float) { return std::uint8_t{0}; });
    const auto reach = [&](glm::ivec2 cell) {
        reached[cell] = 1;
        front.emplace(ground[cell], cell.y * ground.size.x + cell.x);
    };
    for_each_cell(ground, [&](glm::ivec2 cell) {
        if (!ground.holds(cell - 1) || !ground.holds(cell + 1)) {
            reach(cell);
        }
    });
    std::vector<Flow> flows;
    while (!front.empty()) {
        const glm::ivec2 cell(front.top().second % ground.size.x, front.top().second / ground.size.x);
        front.pop();
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 next = cell + glm::ivec2(i % 3 - 1, i / 3 - 1);
            // Leaving some diagonals out keeps streams from running in straight lines.
            if (ground.holds(next) && reached[next] == 0 && (i % 2 == 1 || random.chance(0.4))) {
                flows.push_back({next, cell});
                reach(next);
            }
        }
    }
    return flows;
}

}  // namespace

void erode(Grid<float>& ground, int rounds, float strength) {
    Random random(ground.size.x);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<Flow> flows = find_flows(ground, random);
        Grid<float> catchment = mapped(ground, [](float) { return 1.F; });
        for (const auto& [from, to] : std::views::reverse(flows)) {
            catchment[to] += catchment[from];
        }
        for (const auto& [from, to] : flows) {
            const float length = from.x != to.x && from.y != to.y ? std::numbers::sqrt2_v<float> : 1;
            const float power = strength * (std::sqrt(catchment[from]) - 1) / length;
            ground[from] = (ground[from] + power * ground[to]) / (1 + power);
        }
    }
}

}  // namespace sunfield
