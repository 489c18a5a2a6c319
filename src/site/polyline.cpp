#include "site/polyline.h"

#include <algorithm>
#include <cmath>

namespace sunfield {

double length_of(std::span<const glm::dvec3> line) {
    double length_m = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length_m += glm::length(glm::dvec2(line[i] - line[i - 1]));
    }
    return length_m;
}

Polyline subdivided(std::span<const glm::dvec3> line, double step_m) {
    Polyline points(line.begin(), line.begin() + (line.empty() ? 0 : 1));
    for (std::size_t i = 1; i < line.size(); ++i) {
        const int steps = static_cast<int>(std::ceil(length_of(line.subspan(i - 1, 2)) / step_m));
        for (int step = 1; step < steps; ++step) {
            points.push_back(glm::mix(line[i - 1], line[i], static_cast<double>(step) / steps));
        }
        points.push_back(line[i]);
    }
    return points;
}

Polyline on_the_ground(std::span<const glm::dvec2> points) {
    Polyline line;
    for (const glm::dvec2 point : points) {
        if (line.empty() || glm::distance(glm::dvec2(line.back()), point) > 0.01) {
            line.emplace_back(point, 0);
        }
    }
    return line;
}

void for_each_station(std::span<const glm::dvec3> line, double first_m, double step_m,
                      const std::function<void(const Station&)>& visit) {
    double start_m = 0;
    double along_m = first_m;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double length_m = length_of(line.subspan(i - 1, 2));
        while (along_m < start_m + length_m) {
            visit({glm::mix(line[i - 1], line[i], (along_m - start_m) / length_m),
                   glm::dvec2(line[i] - line[i - 1]) / length_m, along_m});
            along_m += step_m;
        }
        start_m += length_m;
    }
}

glm::dvec2 mitre_at(std::span<const glm::dvec3> line, std::size_t point) {
    const auto left_of = [&](std::size_t end) {
        const glm::dvec2 along = line[end] - line[end - 1];
        return glm::dvec2(-along.y, along.x) / std::max(glm::length(along), 1e-9);
    };
    const glm::dvec2 before = left_of(std::max<std::size_t>(point, 1));
    const glm::dvec2 after = left_of(std::min(point + 1, line.size() - 1));
    return (before + after) / std::max(1 + glm::dot(before, after), 0.8);
}

}  // namespace sunfield
