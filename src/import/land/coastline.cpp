#include "import/land/coastline.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "geo/polygon_ops.h"

namespace sunfield {
namespace {

/// With more loose ends than this, each goes to the border without a search for a partner.
constexpr std::size_t most_ends_to_pair = 2000;

using Key = std::pair<double, double>;

Key key_of(glm::dvec2 point) {
    return {point.x, point.y};
}

struct LooseEnd {
    glm::dvec2 place;
    glm::dvec2 exit;  ///< The point outside the box to which the coast may be extended.
};

/// Returns the point outside the box to which a loose end leads. It lies straight ahead, unless that is much
/// farther than the nearest border.
glm::dvec2 way_out(glm::dvec2 end, glm::dvec2 behind, const Box2& box) {
    const Box2 beyond = box.grown(1);
    const auto distance_along = [&](glm::dvec2 way) {
        const glm::dvec2 room =
            glm::abs(glm::mix(beyond.min, beyond.max, glm::greaterThan(way, glm::dvec2(0))) - end);
        const glm::dvec2 distances = room / glm::max(glm::abs(way), 1e-9);
        return std::min(distances.x, distances.y);
    };
    const std::array<glm::dvec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const glm::dvec2 shortest = std::ranges::min(ways, {}, distance_along);
    const glm::dvec2 ahead = end == behind ? shortest : glm::normalize(end - behind);
    const glm::dvec2 way = distance_along(ahead) < 3 * distance_along(shortest) ? ahead : shortest;
    return end + way * distance_along(way);
}

std::vector<LooseEnd> loose_ends(const std::vector<Line>& coast, const Box2& box) {
    constexpr double trend_m = 400;
    std::map<Key, int> meetings;
    for (const Line& line : coast) {
        ++meetings[key_of(line.front())];
        ++meetings[key_of(line.back())];
    }
    std::vector<LooseEnd> ends;
    const auto check = [&](auto first, const auto& last) {
        if (meetings[key_of(*first)] == 1 && box.distance(*first) == 0) {
            const auto behind = std::find_if(
                first, last - 1, [&](glm::dvec2 point) { return glm::distance(point, *first) > trend_m; });
            ends.push_back({*first, way_out(*first, *behind, box)});
        }
    };
    for (const Line& line : coast) {
        check(line.begin(), line.end());
        check(line.rbegin(), line.rend());
    }
    return ends;
}

/// Returns the lines to add so that the coast has no loose end in the box.
std::vector<Line> closures(const std::vector<Line>& coast, const Box2& box) {
    const std::vector<LooseEnd> ends = loose_ends(coast, box);
    // An end is its own partner if the border is nearer than any other.
    std::vector<std::size_t> partners(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        partners[i] = i;
        double nearest = glm::distance(ends[i].place, ends[i].exit);
        for (std::size_t other = 0; other < ends.size() && ends.size() <= most_ends_to_pair; ++other) {
            if (const double gap = glm::distance(ends[i].place, ends[other].place);
                other != i && gap < nearest) {
                nearest = gap;
                partners[i] = other;
            }
        }
    }
    std::vector<Line> lines;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const bool is_paired = partners[i] != i && partners[partners[i]] == i;
        lines.push_back({ends[i].place, is_paired ? ends[partners[i]].place : ends[i].exit});
    }
    return lines;
}

/// Subdivides a line into segments of at most about `longest`, so that a straight coast has points inside the
/// box.
Line divided(const Line& line, double longest) {
    Line points{line.front()};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const int pieces =
            static_cast<int>(std::min(glm::distance(line[i - 1], line[i]) / longest, 1000.0)) + 1;
        for (int piece = 1; piece < pieces; ++piece) {
            points.push_back(glm::mix(line[i - 1], line[i], static_cast<double>(piece) / pieces));
        }
        points.push_back(line[i]);
    }
    return points;
}

/// Returns the length of the face's edges that have the sea on their inner side, less the length of those
/// that have land there.
double evidence_of_sea(const Polygon& face, const std::map<Key, glm::dvec2>& next_on_coast) {
    const auto follows = [&](glm::dvec2 from, glm::dvec2 to) {
        const auto next = next_on_coast.find(key_of(from));
        return next != next_on_coast.end() &&
               glm::dot(glm::normalize(next->second - from), glm::normalize(to - from)) > 1 - 1e-9;
    };
    double evidence = 0;
    for (const Ring& ring : face) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const glm::dvec2 a = ring[i];
            const glm::dvec2 b = ring[(i + 1) % ring.size()];
            evidence += glm::distance(a, b) * ((follows(b, a) ? 1 : 0) - (follows(a, b) ? 1 : 0));
        }
    }
    return evidence;
}

/// Adds the marching squares segments for one square, whose south-west corner is `cell`.
void trace_square(const Grid<float>& seaward, glm::ivec2 cell, std::vector<Line>& coast) {
    const std::array<glm::ivec2, 4> corners{
        {cell, cell + glm::ivec2(1, 0), cell + glm::ivec2(1, 1), cell + glm::ivec2(0, 1)}};
    Line starts;
    Line ends;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::ivec2 from = corners.at(i);
        const glm::ivec2 to = corners.at((i + 1) % corners.size());
        if ((seaward[from] > 0) != (seaward[to] > 0)) {
            // The point is measured from the wet end, so that both squares get the same one to the last bit.
            const auto [wet, dry] = seaward[from] > 0 ? std::pair(from, to) : std::pair(to, from);
            const double share = std::clamp<double>(seaward[wet] / (seaward[wet] - seaward[dry]), 0.01, 0.99);
            (wet == to ? starts : ends)
                .push_back(glm::mix(seaward.centre_of(wet), seaward.centre_of(dry), share));
        }
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
        coast.push_back({starts[i], ends[i]});
    }
}

}  // namespace

Footprint sea_within(std::vector<Line> coast, const Box2& box) {
    std::erase_if(coast, [&](const Line& line) { return bounds({{line}}).overlap(box).empty(); });
    if (coast.empty()) {
        return {};
    }
    std::map<Key, glm::dvec2> next_on_coast;
    for (Line& line : coast) {
        line = divided(line, std::max(1.0, std::min(box.size().x, box.size().y) / 16));
        for (std::size_t i = 1; i < line.size(); ++i) {
            next_on_coast[key_of(line[i - 1])] = line[i];
        }
    }
    const std::vector<Line> added = closures(coast, box);
    coast.insert(coast.end(), added.begin(), added.end());
    Footprint sea = faces(coast, box);
    std::erase_if(sea, [&](const Polygon& face) { return evidence_of_sea(face, next_on_coast) <= 0; });
    return sea;
}

std::vector<Line> trace_coast(const Grid<float>& seaward) {
    std::vector<Line> coast;
    for (int y = 0; y + 1 < seaward.size.y; ++y) {
        for (int x = 0; x + 1 < seaward.size.x; ++x) {
            trace_square(seaward, {x, y}, coast);
        }
    }
    return coast;
}

}  // namespace sunfield
