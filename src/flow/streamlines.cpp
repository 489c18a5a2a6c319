#include "flow/streamlines.h"

#include <algorithm>

namespace sunfield {

Streamline streamline_through(const FlowField& field, glm::dvec3 place, double step_m, double reach_m,
                              const std::function<bool(glm::dvec2)>& holds) {
    constexpr float still_m_s = 0.02F;
    Streamline line;
    for (const double sense : {-1.0, 1.0}) {
        std::ranges::reverse(line);
        line.resize(line.size() - (line.empty() ? 0 : 1));
        glm::dvec3 here = place;
        double time_s = 0;
        for (int step = 0; step * step_m <= reach_m && field.is_open(here) && holds(here); ++step) {
            line.emplace_back(here, time_s);
            const glm::dvec3 first = field.at(here).velocity;
            if (!(glm::length(first) > still_m_s)) {
                break;
            }
            // This is the midpoint method, in steps of equal length.
            const glm::dvec3 velocity = field.at(here + sense * step_m / 2 * glm::normalize(first)).velocity;
            if (!(glm::length(velocity) > still_m_s) || glm::dot(velocity, first) < 0) {
                break;
            }
            here += sense * step_m * glm::normalize(velocity);
            time_s += sense * step_m / glm::length(velocity);
        }
    }
    return line;
}

}  // namespace sunfield
