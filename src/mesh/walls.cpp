#include "mesh/walls.h"

namespace sunfield {

void find_walls(const Ring& ring, std::vector<WallPlace>& places) {
    constexpr double least_cosine = 0.94;
    constexpr double longest_m = 1000;
    places.resize(ring.size());
    std::size_t first = 0;
    double run_m = 0;
    glm::dvec2 before(0);
    const auto end_wall = [&](std::size_t end) {
        for (; first < end; ++first) {
            places[first].length_m = run_m;
        }
        run_m = 0;
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const glm::dvec2 edge = ring[i + 1 == ring.size() ? 0 : i + 1] - ring[i];
        const double length_m = glm::length(edge);
        if (glm::dot(before, edge) < least_cosine * length_m || run_m > longest_m) {
            end_wall(i);
        }
        places[i].start_m = run_m;
        run_m += length_m;
        before = edge / length_m;
    }
    end_wall(ring.size());
}

}  // namespace sunfield
