#include "render/buildings/small_triangle_cull.h"

#include <algorithm>

#include "core/simd.h"

namespace sunfield {
namespace {

/// The safety margin, in pixels. Rasterisers round vertices to 1/256 of a pixel, and our floats differ a
/// little from the driver's.
constexpr float margin = 1.F / 96;

/// A vertex projected onto the target, with the centres of pixels at whole numbers. `bounds` holds the x and
/// y of the first needed pixel at or after the vertex, then the negated x and y of the last at or before it.
/// The negation lets one minimum find both ends of a triangle's box.
struct Spot {
    float x;
    float y;
    std::array<std::int16_t, 4> bounds;
};

/// Rounds up. Unlike std::ceil, this vectorises on any processor.
std::int16_t ceiling(float value) {
    const auto whole = static_cast<int>(value);
    return static_cast<std::int16_t>(whole + static_cast<int>(static_cast<float>(whole) < value));
}

/// Projects the vertices onto the target. One behind the eye gets NaN, which fails every test for culling a
/// triangle, and bounds that reach all pixels.
SUNFIELD_WIDE void project(const std::array<std::vector<float>, 3>& places,
                           const SmallTriangleCuller::Target& target, std::vector<Spot>& spots) {
    const glm::mat4 m = target.clip_from_tile;
    const glm::vec2 half = glm::vec2(target.size) / 2.F;
    const auto pixel = [&](glm::vec2 clip) {
        return glm::floor(glm::clamp((clip + 1.F) * half, glm::vec2(0), 2.F * half - 1.F));
    };
    const glm::vec2 low = pixel(target.needed.min);
    const glm::vec2 high = pixel(target.needed.max);
    const std::size_t count = places[0].size();
    spots.resize(std::max(spots.size(), count));
    const float* xs = places[0].data();
    const float* ys = places[1].data();
    const float* zs = places[2].data();
    Spot* out = spots.data();
    for (std::size_t i = 0; i < count; ++i) {
        const float w = m[0].w * xs[i] + m[1].w * ys[i] + m[2].w * zs[i] + m[3].w;
        const float x =
            (m[0].x * xs[i] + m[1].x * ys[i] + m[2].x * zs[i] + m[3].x) / w * half.x + half.x - 0.5F;
        const float y =
            (m[0].y * xs[i] + m[1].y * ys[i] + m[2].y * zs[i] + m[3].y) / w * half.y + half.y - 0.5F;
        const bool is_ahead = w > 1e-3F;
        const float reach = is_ahead ? margin : 1e30F;
        const float safe_x = is_ahead ? x : 0;
        const float safe_y = is_ahead ? y : 0;
        out[i].x = is_ahead ? x : std::numeric_limits<float>::quiet_NaN();
        out[i].y = y;
        out[i].bounds[0] = ceiling(std::min(std::max(safe_x - reach, low.x), high.x + 1));
        out[i].bounds[1] = ceiling(std::min(std::max(safe_y - reach, low.y), high.y + 1));
        out[i].bounds[2] = ceiling(-std::max(std::min(safe_x + reach, high.x), low.x - 1));
        out[i].bounds[3] = ceiling(-std::max(std::min(safe_y + reach, high.y), low.y - 1));
    }
}

/// Evaluates the edge function: twice the signed area that a point makes with an edge, plus what the margin
/// could add to it.
float inside(const Spot& from, const Spot& to, float x, float y) {
    const float dx = to.x - from.x;
    const float dy = to.y - from.y;
    return dx * (y - from.y) - dy * (x - from.x) + margin * (std::abs(dx) + std::abs(dy));
}

/// Returns whether a triangle may cover a pixel's centre. It must be anticlockwise, with at least one centre
/// in its bounding box.
inline bool may_cover(const Spot& a, const Spot& b, const Spot& c) {
    const auto least = [&](std::size_t i) { return std::min({a.bounds[i], b.bounds[i], c.bounds[i]}); };
    const glm::vec2 low(least(0), least(1));
    const glm::vec2 high(-least(2), -least(3));
    if (high.x - low.x > 1 || high.y - low.y > 1) {
        return true;
    }
    int misses = 0;
    for (const glm::vec2 centre : {low, high, glm::vec2(low.x, high.y), glm::vec2(high.x, low.y)}) {
        misses +=
            static_cast<int>(std::min({inside(a, b, centre.x, centre.y), inside(b, c, centre.x, centre.y),
                                       inside(c, a, centre.x, centre.y)}) < 0);
    }
    return misses < 4 || std::isnan(a.x + b.x + c.x);
}

template <class Index>
void sift(const Spot* spots, const Index* indices, std::size_t count,
          const SmallTriangleCuller::Target& target, std::vector<std::uint32_t>& kept) {
    thread_local std::vector<std::uint32_t> candidates;
    candidates.resize(std::max(candidates.size(), count / 3));
    // Most triangles are culled, and unpredictably, so this loop avoids branches.
    std::uint32_t* last = candidates.data();
    for (std::uint32_t i = 0; i < count; i += 3) {
        const Spot& a = spots[indices[i]];
        const Spot& b = spots[indices[i + 1]];
        const Spot& c = spots[indices[i + 2]];
        const auto least = [&](std::size_t side) {
            const auto others = std::min(b.bounds[side], c.bounds[side]);
            return std::min(a.bounds[side], others);
        };
        const float turn = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        const float doubt =
            margin * (std::abs(b.x - a.x) + std::abs(b.y - a.y) + std::abs(c.x - a.x) + std::abs(c.y - a.y));
        *last = i;
        last += static_cast<int>(std::max(least(0) + least(2), least(1) + least(3)) <= 0) &
                static_cast<int>(!(target.culls_backs && turn < -doubt));
    }
    kept.resize(3 * static_cast<std::size_t>(last - candidates.data()));
    std::uint32_t* next = kept.data();
    for (const std::uint32_t* candidate = candidates.data(); candidate != last; ++candidate) {
        const Index* corners = indices + *candidate;
        std::copy_n(corners, 3, next);
        const Spot& a = spots[corners[0]];
        const Spot& b = spots[corners[1]];
        const Spot& c = spots[corners[2]];
        next += may_cover(a, b, c) || (!target.culls_backs && may_cover(a, c, b)) ? 3 : 0;
    }
    kept.resize(next - kept.data());
}

}  // namespace

void SmallTriangleCuller::cull(const Target& target, std::size_t first, std::size_t end,
                               std::vector<std::uint32_t>& kept) const {
    thread_local std::vector<Spot> projected;
    project(places_, target, projected);
    std::visit(
        [&](const auto& indices) {
            sift(projected.data(), indices.data() + first, end - first, target, kept);
        },
        indices_);
}

}  // namespace sunfield
