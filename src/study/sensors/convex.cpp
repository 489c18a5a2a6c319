#include "study/sensors/convex.h"

#include <algorithm>

#include "core/random.h"

namespace sunfield {
namespace {

/// A piece smaller than this is a rounding error.
constexpr double least_area_m2 = 1e-7;

/// Returns a function that is positive to the left of an edge of the ring, or to its right if `side` is -1.
/// An edge too short to have a direction has everything on its left.
auto beside_edge(const Ring& ring, std::size_t edge, double side = 1) {
    const glm::dvec2 from = ring[edge];
    const glm::dvec2 along = ring[(edge + 1) % ring.size()] - from;
    const bool is_point = glm::dot(along, along) < 1e-14;
    return [=](glm::dvec2 place) { return side * (is_point ? 1 : cross(along, place - from)); };
}

// This is a binary space partition (BSP): the edges of one cover split the ring, and each piece meets only
// the covers that overlap it. A large cover goes first, but the choice among similar ones is random, which
// keeps the depth logarithmic.
void subtract(Ring ring, const std::vector<const Ring*>& covers, std::vector<Ring>& pieces) {
    std::vector<const Ring*> overlapping;
    std::size_t first = 0;
    double best = 0;
    for (const Ring* cover : covers) {
        if (const double shared_m2 = signed_area(convex_intersection(*cover, ring));
            shared_m2 > least_area_m2) {
            const double score = shared_m2 * Random(overlapping.size()).between(1, 2);
            first = score > best ? overlapping.size() : first;
            best = std::max(best, score);
            overlapping.push_back(cover);
        }
    }
    if (overlapping.empty()) {
        pieces.push_back(std::move(ring));
        return;
    }
    const Ring& cover = *overlapping[first];
    overlapping.erase(overlapping.begin() + static_cast<std::ptrdiff_t>(first));
    for (std::size_t edge = 0; edge < cover.size(); ++edge) {
        if (Ring outside = clip_convex(ring, beside_edge(cover, edge, -1));
            signed_area(outside) > least_area_m2) {
            subtract(std::move(outside), overlapping, pieces);
        }
        ring = clip_convex(ring, beside_edge(cover, edge));
    }
}

}  // namespace

Ring clip_to_strip(const Ring& ring, int axis, double low, double high) {
    return clip_convex(clip_convex(ring, [&](glm::dvec2 place) { return place[axis] - low; }),
                       [&](glm::dvec2 place) { return high - place[axis]; });
}

Ring convex_intersection(Ring ring, const Ring& other) {
    for (std::size_t edge = 0; edge < other.size() && !ring.empty(); ++edge) {
        const auto inside = beside_edge(other, edge);
        const auto is_kept = [&](glm::dvec2 point) { return inside(point) > 0; };
        if (std::ranges::none_of(ring, is_kept)) {
            return {};
        }
        if (!std::ranges::all_of(ring, is_kept)) {
            ring = clip_convex(ring, inside);
        }
    }
    return ring;
}

std::vector<Ring> convex_difference(const Ring& ring, std::span<const Ring> covers) {
    std::vector<const Ring*> all;
    for (const Ring& cover : covers) {
        all.push_back(&cover);
    }
    std::vector<Ring> pieces;
    subtract(ring, all, pieces);
    return pieces;
}

}  // namespace sunfield
