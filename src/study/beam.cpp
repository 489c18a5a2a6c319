#include "study/beam.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "study/wide.h"

namespace sunfield {
namespace {

constexpr int lanes = Beam::lanes;
using Floats = Beam::Lanes<float>;
using Bits = Beam::Lanes<std::uint32_t>;
using Vectors = std::array<Floats, 3>;

/// A ray along s, from p beside the beam's centre, passes on the triangle's side of an edge where
/// s . moment - p . (along x s) is not negative.
struct Edge {
    glm::vec3 moment;
    glm::vec3 along;
};

/// Darkens the rays of a sheaf that pass inside all three edges, in the lanes that `faced` has bits in.
/// Returns the bits that every lane now has.
SUNFIELD_WIDE std::uint32_t shade(const std::array<Edge, 3>& edges, const Sheaf& sheaf, glm::vec3 half,
                                  const Vectors& places, const Bits& faced, std::uint32_t all_dark,
                                  Bits& dark) {
    std::array<std::array<std::array<float, Sheaf::most>, 4>, 3> planes;
    std::uint32_t some = 0;
    std::uint32_t every = 0;
    for (int ray = 0; ray < Sheaf::most; ++ray) {
        const float x = sheaf.ways[0][ray];
        const float y = sheaf.ways[1][ray];
        const float z = sheaf.ways[2][ray];
        float best = 1;
        float worst = 1;
        for (int i = 0; i < 3; ++i) {
            const Edge& edge = edges[i];
            const float a = planes[i][0][ray] = edge.along.y * z - edge.along.z * y;
            const float b = planes[i][1][ray] = edge.along.z * x - edge.along.x * z;
            const float c = planes[i][2][ray] = edge.along.x * y - edge.along.y * x;
            const float middle = planes[i][3][ray] =
                edge.moment.x * x + edge.moment.y * y + edge.moment.z * z;
            const float spread = std::abs(a) * half.x + std::abs(b) * half.y + std::abs(c) * half.z;
            best = std::min(best, middle + spread);
            worst = std::min(worst, middle - spread);
        }
        some |= (best >= 0 ? 1U : 0U) << ray;
        every |= (worst > 0 ? 1U : 0U) << ray;
    }
    some &= sheaf.all() & ~all_dark;
    if (some == 0) {
        return all_dark;
    }
    Bits hit;
    hit.fill(every & some);
    for (std::uint32_t left = some & ~every; left != 0; left &= left - 1) {
        const int ray = std::countr_zero(left);
        for (int lane = 0; lane < lanes; ++lane) {
            float least = 1;
            for (const auto& plane : planes) {
                least =
                    std::min(least, plane[3][ray] - plane[0][ray] * places[0][lane] -
                                        plane[1][ray] * places[1][lane] - plane[2][ray] * places[2][lane]);
            }
            hit[lane] |= least >= 0 ? 1U << ray : 0U;
        }
    }
    std::uint32_t common = ~0U;
    for (int lane = 0; lane < lanes; ++lane) {
        dark[lane] |= hit[lane] & faced[lane];
        common &= dark[lane];
    }
    return common;
}

/// Those of the sheaves in which a ray that still lights some lane meets a box, which is given from the
/// beam's centre and grown by its size.
SUNFIELD_WIDE std::uint64_t reaching(glm::vec3 low, glm::vec3 high, const Sheaf* sheaves,
                                     const std::uint32_t* all_dark, std::uint64_t wanted) {
    for (std::uint64_t left = wanted; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const auto& [x, y, z] = sheaves[bit].inverses;
        std::uint32_t meeting = 0;
#pragma GCC unroll 1
        for (int ray = 0; ray < Sheaf::most; ++ray) {
            const float near_in_plan = std::max(std::min(low.x * x[ray], high.x * x[ray]),
                                                std::min(low.y * y[ray], high.y * y[ray]));
            const float far_in_plan = std::min(std::max(low.x * x[ray], high.x * x[ray]),
                                               std::max(low.y * y[ray], high.y * y[ray]));
            const float near_in_height = std::max(low.z * z[ray], 0.F);
            const float near = std::max(near_in_plan, near_in_height);
            const float far = std::min(far_in_plan, high.z * z[ray]);
            meeting |= (near <= far ? 1U : 0U) << ray;
        }
        wanted ^= static_cast<std::uint64_t>((meeting & ~all_dark[bit]) == 0) << bit;
    }
    return wanted;
}

/// All bits in the lanes where normal . place exceeds `level`.
SUNFIELD_WIDE void find_beyond(glm::vec3 normal, float level, const Vectors& places, Bits& beyond) {
    for (int lane = 0; lane < lanes; ++lane) {
        beyond[lane] =
            normal.x * places[0][lane] + normal.y * places[1][lane] + normal.z * places[2][lane] > level ? ~0U
                                                                                                         : 0U;
    }
}

/// Returns the bits that every lane has.
SUNFIELD_WIDE std::uint32_t find_unfaced(const Sheaf& sheaf, const Vectors& normals, bool all_face_up,
                                         Bits& dark) {
    std::uint32_t below = ~sheaf.all();
    for (int ray = 0; ray < Sheaf::most; ++ray) {
        below |= (sheaf.ways[2][ray] > 0 ? 0U : 1U) << ray;
    }
    dark.fill(below);
    if (all_face_up) {
        return below;
    }
    for (int ray = 0; ray < sheaf.count; ++ray) {
        for (int lane = 0; lane < lanes; ++lane) {
            const float cosine = sheaf.ways[0][ray] * normals[0][lane] +
                                 sheaf.ways[1][ray] * normals[1][lane] +
                                 sheaf.ways[2][ray] * normals[2][lane];
            dark[lane] |= cosine > 0 ? 0U : 1U << ray;
        }
    }
    std::uint32_t common = ~0U;
    for (const std::uint32_t bits : dark) {
        common &= bits;
    }
    return common;
}

/// In a space where the crown is a unit ball at the origin.
SUNFIELD_WIDE void dim(const Vectors& places, glm::vec3 way, float transmittance, Floats& through) {
    for (int lane = 0; lane < lanes; ++lane) {
        const float x = places[0][lane];
        const float y = places[1][lane];
        const float z = places[2][lane];
        const float ahead = std::max(-(x * way.x + y * way.y + z * way.z), 0.F);
        const float miss = (x + ahead * way.x) * (x + ahead * way.x) +
                           (y + ahead * way.y) * (y + ahead * way.y) +
                           (z + ahead * way.z) * (z + ahead * way.z);
        through[lane] *= miss < 1 ? transmittance : 1.F;
    }
}

}  // namespace

void Beam::aim(const Fan& fan, std::span<const glm::vec3> places, std::span<const glm::vec3> normals) {
    fan_ = &fan;
    Box3 box;
    std::ranges::for_each(places, [&](glm::dvec3 place) { box.add(place); });
    centre_ = box.centre();
    half_ = box.size() / 2.0 + 2e-3;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::size_t sensor = lane < places.size() ? lane : 0;
        for (int axis = 0; axis < 3; ++axis) {
            places_[axis][lane] = places[sensor][axis] - centre_[axis];
            normals_[axis][lane] = normals[sensor][axis];
        }
    }
    const bool all_face_up = std::ranges::all_of(
        normals, [](glm::vec3 normal) { return normal.x == 0 && normal.y == 0 && normal.z > 0; });
    const std::size_t count = fan.sheaves.size();
    dark_.resize(count);
    all_dark_.resize(count);
    dappled_at_.assign(count, -1);
    through_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        all_dark_[i] = find_unfaced(fan.sheaves[i], normals_, all_face_up, dark_[i]);
    }
}

// Nearer boxes come first, since what they darken need not be tested again.
void Beam::descend(const Hierarchy::Node* root, Sheaves wanted, const auto& leaf) {
    const auto range = [&](const Hierarchy::Node* node) {
        const glm::vec3 away = centre_ - glm::clamp(centre_, node->min, node->max);
        return glm::dot(away, away);
    };
    std::array<std::pair<const Hierarchy::Node*, Sheaves>, 128> pending;
    pending[0] = {root, wanted};
    for (std::size_t count = root == nullptr ? 0 : 1; count > 0;) {
        const Hierarchy::Node& node = *pending[--count].first;
        const Sheaves sheaves =
            reaching(node.min - centre_ - half_, node.max - centre_ + half_, &fan_->sheaves[batch_],
                     &all_dark_[batch_], pending[count].second & open_);
        for (std::uint32_t i = 0; sheaves != 0 && i < node.count; ++i) {
            leaf(node.items[i], sheaves & open_);
        }
        if (sheaves != 0 && node.count == 0) {
            const bool second_is_nearer = range(node.children[1]) < range(node.children[0]);
            pending[count++] = {node.children[second_is_nearer ? 0 : 1], sheaves};
            pending[count++] = {node.children[second_is_nearer ? 1 : 0], sheaves};
        }
    }
}

void Beam::sweep(const Hierarchy& hierarchy, const auto& leaf) {
    for (batch_ = 0; hierarchy.root() != nullptr && batch_ < dark_.size(); batch_ += 64) {
        open_ = 0;
        for (std::size_t i = batch_; i < std::min(batch_ + 64, dark_.size()); ++i) {
            open_ |= static_cast<Sheaves>(all_dark_[i] != ~0U) << (i - batch_);
        }
        descend(hierarchy.root(), open_, leaf);
    }
}

void Beam::meet_triangle(std::span<const glm::vec3, 3> corners, bool is_one_sided, Sheaves sheaves) {
    // In doubles, so that two triangles agree exactly on the edge between them.
    const glm::dvec3 a = glm::dvec3(corners[0]) - glm::dvec3(centre_);
    const glm::dvec3 b = glm::dvec3(corners[1]) - glm::dvec3(centre_);
    const glm::dvec3 c = glm::dvec3(corners[2]) - glm::dvec3(centre_);
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double level = glm::dot(normal, a);
    const double spread = glm::dot(glm::abs(normal), glm::dvec3(half_));
    for (const double side : {1.0, -1.0}) {
        if (side * level >= spread || (side < 0 && is_one_sided)) {
            continue;
        }
        Bits faced;
        find_beyond(side * normal, static_cast<float>(side * level), places_, faced);
        const auto edge = [&](glm::dvec3 from, glm::dvec3 to) {
            return Edge{-side * glm::cross(from, to), -side * (to - from)};
        };
        const std::array edges{edge(a, b), edge(b, c), edge(c, a)};
        for (Sheaves left = sheaves; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const std::size_t i = batch_ + bit;
            all_dark_[i] = shade(edges, fan_->sheaves[i], half_, places_, faced, all_dark_[i], dark_[i]);
            open_ &= ~(static_cast<Sheaves>(all_dark_[i] == ~0U) << bit);
        }
    }
}

void Beam::meet(const Facets& facets) {
    sweep(facets.hierarchy(), [&](std::uint32_t number, Sheaves entering) {
        const FacetPiece& piece = facets.pieces()[number];
        descend(piece.hierarchy().root(), entering, [&](std::uint32_t facet, Sheaves sheaves) {
            meet_triangle(piece.corners(facet), piece.is_one_sided(facet), sheaves);
        });
    });
}

void Beam::meet_crown(const Crown& crown, Sheaves sheaves) {
    const glm::vec3 from = (centre_ - crown.centre) / crown.radii;
    const float reach = 1 + glm::length(half_ / crown.radii);
    Vectors places;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(places_[axis], places[axis].begin(),
                               [&](float place) { return from[axis] + place / crown.radii[axis]; });
    }
    for (; sheaves != 0; sheaves &= sheaves - 1) {
        const std::size_t i = batch_ + std::countr_zero(sheaves);
        for (std::uint32_t left = ~all_dark_[i]; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const Ray& ray = fan_->rays[fan_->sheaves[i].first + bit];
            const glm::vec3 way = glm::normalize(ray.way / crown.radii);
            if (glm::length(from + way * std::max(-glm::dot(from, way), 0.F)) > reach) {
                continue;
            }
            if (dappled_at_[i] < 0) {
                dappled_at_[i] = static_cast<int>(through_.size());
                Floats clear;
                clear.fill(1);
                through_.insert(through_.end(), fan_->sheaves[i].count, clear);
            }
            dim(places, way, crown.is_deciduous ? ray.through_deciduous : ray.through_evergreen,
                through_[dappled_at_[i] + bit]);
        }
    }
}

void Beam::meet_crowns(const Casters& casters) {
    sweep(casters.crown_hierarchy(),
          [&](std::uint32_t crown, Sheaves sheaves) { meet_crown(casters.crowns()[crown], sheaves); });
}

bool Beam::light(std::size_t sheaf, int ray, Lanes<float>& shares) const {
    if ((all_dark_[sheaf] >> ray & 1U) != 0) {
        return false;
    }
    if (is_dappled(sheaf)) {
        shares = through_[dappled_at_[sheaf] + ray];
    } else {
        shares.fill(1);
    }
    for (int lane = 0; lane < lanes; ++lane) {
        shares[lane] = (dark_[sheaf][lane] >> ray & 1U) != 0 ? 0 : shares[lane];
    }
    return true;
}

Beam::Lanes<std::uint32_t> Beam::sunlit(std::size_t sheaf) const {
    Bits lit;
    std::ranges::transform(dark_[sheaf], lit.begin(), std::bit_not());
    for (int ray = 0; is_dappled(sheaf) && ray < fan_->sheaves[sheaf].count; ++ray) {
        for (int lane = 0; lane < lanes; ++lane) {
            lit[lane] &= through_[dappled_at_[sheaf] + ray][lane] < 0.5F ? ~(1U << ray) : ~0U;
        }
    }
    return lit;
}

}  // namespace sunfield
