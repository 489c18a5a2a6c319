#include "examples/sketch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <fstream>

#include "core/output_file.h"

namespace sunfield::examples {

dvec2 left_of(dvec2 heading) {
    return {-heading.y, heading.x};
}

dvec2 middle(const Ring& ring) {
    return centroid({{ring}});
}

dvec2 edge(const Ring& ring, std::size_t i) {
    return ring[(i + 1) % ring.size()] - ring[i];
}

std::size_t longest_edge(const Ring& ring) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        best = glm::length(edge(ring, i)) > glm::length(edge(ring, best)) ? i : best;
    }
    return best;
}

Ring beyond(const Ring& ring, dvec2 point, dvec2 normal, double offset) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double from = glm::dot(ring[i] - point, normal) - offset;
        const double to = from + glm::dot(edge(ring, i), normal);
        if (from >= 0) {
            kept.push_back(ring[i]);
        }
        if ((from >= 0) != (to >= 0)) {
            kept.push_back(ring[i] + edge(ring, i) * (from / (from - to)));
        }
    }
    return kept;
}

Ring between(const Ring& ring, dvec2 point, dvec2 normal, double from, double to) {
    return beyond(beyond(ring, point, normal, from), point, -normal, -to);
}

Ring box(dvec2 centre, dvec2 heading, dvec2 size) {
    const dvec2 a = heading * size.x / 2.0;
    const dvec2 b = left_of(heading) * size.y / 2.0;
    return {centre - a - b, centre + a - b, centre + a + b, centre - a + b};
}

Ring disc(dvec2 centre, double radius, int sides) {
    Ring ring;
    for (int i = 0; i < sides; ++i) {
        ring.push_back(centre + dvec2(direction_at(-360.0 * i / sides, 0)) * radius);
    }
    return ring;
}

double size_of(const Ring& ring) {
    return ring.size() < 3 ? 0 : signed_area(ring);
}

Ring widened(const Ring& ring, double margin) {
    Ring wide;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const dvec2 before = -left_of(glm::normalize(edge(ring, (i + ring.size() - 1) % ring.size())));
        const dvec2 after = -left_of(glm::normalize(edge(ring, i)));
        const double turn = std::atan2(cross(before, after), glm::dot(before, after));
        for (int step = 0; step <= 6; ++step) {
            wide.push_back(
                ring[i] +
                (before * std::cos(turn * step / 6) + left_of(before) * std::sin(turn * step / 6)) * margin);
        }
    }
    return wide;
}

void Features::add_area(Ring ring, const std::string& properties) {
    ring.push_back(ring.front());
    add("Polygon", ring, 2, properties);
}

void Features::add_line(const Ring& points, const std::string& properties) {
    add("LineString", points, 1, properties);
}

void Features::add_point(dvec2 point, const std::string& properties) {
    add("Point", {point}, 0, properties);
}

void Features::add(const char* type, const Ring& points, int nesting, const std::string& properties) {
    std::vector<std::string> pairs;
    for (const dvec2 point : points) {
        const dvec2 degrees = dvec2(origin.lon, origin.lat) + point / metres_per_degree;
        pairs.push_back(fmt::format("[{:.9f},{:.9f}]", degrees.x, degrees.y));
    }
    features_.push_back(fmt::format(
        R"({{"type":"Feature","properties":{{{}}},"geometry":{{"type":"{}","coordinates":{}{}{}}}}})",
        properties, type, std::string(nesting, '['), fmt::join(pairs, ","), std::string(nesting, ']')));
}

void Features::write(const std::filesystem::path& path) const {
    write_whole(path, [&](const std::filesystem::path& temporary) {
        std::ofstream file(temporary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file << fmt::format("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}\n",
                            fmt::join(features_, ",\n"))
             << std::flush;
    });
}

}  // namespace sunfield::examples
