#include "import/scans/shared_outlines.h"

#include <algorithm>
#include <array>
#include <span>

#include "geo/polygonize.h"

namespace sunfield {
namespace {

using Corner = glm::ivec2;

bool is_before(Corner one, Corner other) {
    return std::pair(one.x, one.y) < std::pair(other.x, other.y);
}

/// Tells whether more than two borders meet at a corner of cells.
bool is_junction(const Grid<std::int32_t>& labels, Corner corner) {
    const auto label = [&](int x, int y) {
        return labels.holds(corner - Corner(x, y)) ? labels[corner - Corner(x, y)] : 0;
    };
    const std::array borders{label(0, 0) != label(1, 0), label(1, 0) != label(1, 1),
                             label(1, 1) != label(0, 1), label(0, 1) != label(0, 0)};
    return std::ranges::count(borders, true) > 2;
}

/// Appends the points of a line but its last, as Douglas and Peucker (1973) thin them.
void add_thinned(std::span<const glm::dvec2> line, Ring& kept) {
    constexpr double tolerance = 1.1;
    const auto off_line = [&](glm::dvec2 point) {
        return distance_to_segment(point, line.front(), line.back());
    };
    const auto furthest = std::ranges::max_element(line, {}, off_line);
    if (off_line(*furthest) < (line.front() == line.back() ? 0.1 : tolerance)) {
        kept.push_back(line.front());
        return;
    }
    add_thinned({line.begin(), furthest + 1}, kept);
    add_thinned({furthest, line.end()}, kept);
}

/// Returns a border between two junctions as straight edges, which are the same from either end.
Ring straightened(std::vector<Corner> chain) {
    const bool is_backward =
        std::lexicographical_compare(chain.rbegin(), chain.rend(), chain.begin(), chain.end(), is_before);
    if (is_backward) {
        std::ranges::reverse(chain);
    }
    // The middles of the steps lie nearer to the true edge than their corners, but for one between two long
    // runs.
    Ring line{chain.front()};
    for (std::size_t i = 1; i < chain.size(); ++i) {
        line.push_back(glm::dvec2(chain[i - 1] + chain[i]) / 2.0);
        if (i >= 2 && i + 2 < chain.size() && chain[i] - chain[i - 1] == chain[i - 1] - chain[i - 2] &&
            chain[i + 1] - chain[i] == chain[i + 2] - chain[i + 1]) {
            line.emplace_back(chain[i]);
        }
    }
    line.emplace_back(chain.back());
    Ring kept;
    add_thinned(line, kept);
    kept.push_back(line.back());
    if (is_backward) {
        std::ranges::reverse(kept);
    }
    return kept;
}

Ring straightened(const Ring& stairs, const Grid<std::int32_t>& labels) {
    std::vector<Corner> corners;
    const auto corner_at = [&](std::size_t i) {
        return Corner(glm::round((stairs[i % stairs.size()] - labels.corner) / labels.cell_m));
    };
    for (std::size_t i = 0; i < stairs.size(); ++i) {
        for (Corner at = corner_at(i), end = corner_at(i + 1); at != end; at += glm::sign(end - at)) {
            corners.push_back(at);
        }
    }
    const auto ends_chain = [&](Corner corner) { return is_junction(labels, corner); };
    auto start = std::ranges::find_if(corners, ends_chain);
    start = start != corners.end() ? start : std::ranges::min_element(corners, is_before);
    std::ranges::rotate(corners, start);
    corners.push_back(corners.front());
    Ring ring;
    for (auto first = corners.begin(); first + 1 != corners.end();) {
        const auto last = std::find_if(first + 1, corners.end() - 1, ends_chain);
        const Ring edges = straightened({first, last + 1});
        std::transform(edges.begin(), edges.end() - 1, std::back_inserter(ring),
                       [&](glm::dvec2 point) { return labels.corner + point * labels.cell_m; });
        first = last;
    }
    return ring;
}

}  // namespace

std::vector<std::pair<std::int32_t, Polygon>> shared_outlines(const Grid<std::int32_t>& labels) {
    std::vector<std::pair<std::int32_t, Polygon>> outlines = regions_of(labels);
    for (auto& [label, polygon] : outlines) {
        std::ranges::transform(polygon, polygon.begin(),
                               [&](const Ring& ring) { return straightened(ring, labels); });
        polygon.resize(polygon.front().size() < 3 ? 0 : polygon.size());
        std::erase_if(polygon, [](const Ring& ring) { return ring.size() < 3; });
    }
    std::erase_if(outlines, [](const auto& outline) { return outline.second.empty(); });
    return outlines;
}

}  // namespace sunfield
