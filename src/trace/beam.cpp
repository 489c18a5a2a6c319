#include "trace/beam.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/simd.h"

namespace sunfield {
namespace {

constexpr int lanes = Beam::lanes;
using Floats = Beam::Lanes<float>;
using Bits = Beam::Lanes<std::uint32_t>;
using Vectors = std::array<Floats, 3>;

/// A triangle's edge in Pluecker coordinates. A ray with direction s, starting at an offset p from the beam's
/// centre, passes on the triangle's side of the edge if s . moment - p . (along x s) is not negative.
struct Edge {
    glm::vec3 moment;
    glm::vec3 along;
};

/// Darkens the rays of a packet that pass inside all three edges, in the lanes where `faced` is set. Returns
/// the mask of rays that are now dark in every lane.
SUNFIELD_WIDE std::uint32_t shade(const std::array<Edge, 3>& edges, const RayPacket& packet, glm::vec3 half,
                                  const Vectors& places, const Bits& faced, std::uint32_t all_dark,
                                  Bits& dark) {
    std::array<std::array<std::array<float, RayPacket::most>, 4>, 3> planes;
    std::uint32_t some = 0;
    std::uint32_t every = 0;
    for (int ray = 0; ray < RayPacket::most; ++ray) {
        const float x = packet.directions[0][ray];
        const float y = packet.directions[1][ray];
        const float z = packet.directions[2][ray];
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
    some &= packet.all() & ~all_dark;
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

/// Returns the subset of the `wanted` packets in which a ray that still lights some lane meets a box. The box
/// is relative to the beam's centre, and already grown by the beam's extent.
SUNFIELD_WIDE std::uint64_t reaching(glm::vec3 low, glm::vec3 high, const RayPacket* packets,
                                     const std::uint32_t* all_dark, std::uint64_t wanted) {
    for (std::uint64_t left = wanted; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const auto& [x, y, z] = packets[bit].inverses;
        std::uint32_t meeting = 0;
#pragma GCC unroll 1
        for (int ray = 0; ray < RayPacket::most; ++ray) {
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

/// Sets all bits of `beyond` in the lanes where normal . place exceeds `level`, and clears the other lanes.
SUNFIELD_WIDE void find_beyond(glm::vec3 normal, float level, const Vectors& places, Bits& beyond) {
    for (int lane = 0; lane < lanes; ++lane) {
        beyond[lane] =
            normal.x * places[0][lane] + normal.y * places[1][lane] + normal.z * places[2][lane] > level ? ~0U
                                                                                                         : 0U;
    }
}

/// Sets `dark` to the rays that are unused, point down or point behind each sensor's face. Returns the mask
/// of rays that are dark in every lane.
SUNFIELD_WIDE std::uint32_t find_unfaced(const RayPacket& packet, const Vectors& normals, bool all_face_up,
                                         Bits& dark) {
    std::uint32_t below = ~packet.all();
    for (int ray = 0; ray < RayPacket::most; ++ray) {
        below |= (packet.directions[2][ray] > 0 ? 0U : 1U) << ray;
    }
    dark.fill(below);
    if (all_face_up) {
        return below;
    }
    for (int ray = 0; ray < packet.count; ++ray) {
        for (int lane = 0; lane < lanes; ++lane) {
            const float cosine = packet.directions[0][ray] * normals[0][lane] +
                                 packet.directions[1][ray] * normals[1][lane] +
                                 packet.directions[2][ray] * normals[2][lane];
            dark[lane] |= cosine > 0 ? 0U : 1U << ray;
        }
    }
    std::uint32_t common = ~0U;
    for (const std::uint32_t bits : dark) {
        common &= bits;
    }
    return common;
}

/// Multiplies `through` by `transmittance` in the lanes whose ray meets a crown. The positions and the
/// direction are in a space where the crown is a unit sphere at the origin.
SUNFIELD_WIDE void dim(const Vectors& places, glm::vec3 direction, float transmittance, Floats& through) {
    for (int lane = 0; lane < lanes; ++lane) {
        const float x = places[0][lane];
        const float y = places[1][lane];
        const float z = places[2][lane];
        const float ahead = std::max(-(x * direction.x + y * direction.y + z * direction.z), 0.F);
        const float miss = (x + ahead * direction.x) * (x + ahead * direction.x) +
                           (y + ahead * direction.y) * (y + ahead * direction.y) +
                           (z + ahead * direction.z) * (z + ahead * direction.z);
        through[lane] *= miss < 1 ? transmittance : 1.F;
    }
}

}  // namespace

void Beam::aim(const RaySet& ray_set, std::span<const glm::vec3> places, std::span<const glm::vec3> normals) {
    ray_set_ = &ray_set;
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
    const std::size_t count = ray_set.packets.size();
    dark_.resize(count);
    all_dark_.resize(count);
    dappled_at_.assign(count, -1);
    through_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        all_dark_[i] = find_unfaced(ray_set.packets[i], normals_, all_face_up, dark_[i]);
    }
}

// Nearer boxes are visited first, since the rays that they darken need not be tested again.
void Beam::descend(const Bvh::Node* root, Packets wanted, const auto& leaf) {
    const auto range = [&](const Bvh::Node* node) {
        const glm::vec3 away = centre_ - glm::clamp(centre_, node->min, node->max);
        return glm::dot(away, away);
    };
    std::array<std::pair<const Bvh::Node*, Packets>, 128> pending;
    pending[0] = {root, wanted};
    for (std::size_t count = root == nullptr ? 0 : 1; count > 0;) {
        const Bvh::Node& node = *pending[--count].first;
        const Packets packets =
            reaching(node.min - centre_ - half_, node.max - centre_ + half_, &ray_set_->packets[batch_],
                     &all_dark_[batch_], pending[count].second & open_);
        for (std::uint32_t i = 0; packets != 0 && i < node.count; ++i) {
            leaf(node.items[i], packets & open_);
        }
        if (packets != 0 && node.count == 0) {
            const bool second_is_nearer = range(node.children[1]) < range(node.children[0]);
            pending[count++] = {node.children[second_is_nearer ? 0 : 1], packets};
            pending[count++] = {node.children[second_is_nearer ? 1 : 0], packets};
        }
    }
}

void Beam::sweep(const Bvh& bvh, const auto& leaf) {
    for (batch_ = 0; bvh.root() != nullptr && batch_ < dark_.size(); batch_ += 64) {
        open_ = 0;
        for (std::size_t i = batch_; i < std::min(batch_ + 64, dark_.size()); ++i) {
            open_ |= static_cast<Packets>(all_dark_[i] != ~0U) << (i - batch_);
        }
        descend(bvh.root(), open_, leaf);
    }
}

// `take` is given the edges as they are seen from one side, and the lanes that lie on that side.
void Beam::for_each_side(std::span<const glm::vec3, 3> corners, bool is_one_sided, const auto& take) const {
    // The edges are computed in doubles, so that two triangles agree exactly on the edge between them.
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
        take(std::array{edge(a, b), edge(b, c), edge(c, a)}, faced);
    }
}

void Beam::meet_triangle(std::span<const glm::vec3, 3> corners, bool is_one_sided, Packets packets) {
    for_each_side(corners, is_one_sided, [&](const std::array<Edge, 3>& edges, const Bits& faced) {
        for (Packets left = packets; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const std::size_t i = batch_ + bit;
            all_dark_[i] = shade(edges, ray_set_->packets[i], half_, places_, faced, all_dark_[i], dark_[i]);
            open_ &= ~(static_cast<Packets>(all_dark_[i] == ~0U) << bit);
        }
    });
}

Floats& Beam::through(std::size_t packet, int ray) {
    if (dappled_at_[packet] < 0) {
        dappled_at_[packet] = static_cast<int>(through_.size());
        Floats clear;
        clear.fill(1);
        through_.insert(through_.end(), ray_set_->packets[packet].count, clear);
    }
    return through_[dappled_at_[packet] + ray];
}

void Beam::meet_pane(const Pane& pane, Packets packets) {
    for_each_side(pane.corners, false, [&](const std::array<Edge, 3>& edges, const Bits& faced) {
        for (Packets left = packets; left != 0; left &= left - 1) {
            const std::size_t i = batch_ + std::countr_zero(left);
            Bits met{};
            shade(edges, ray_set_->packets[i], half_, places_, faced, all_dark_[i], met);
            for (int lane = 0; lane < lanes; ++lane) {
                for (std::uint32_t rays = met[lane]; rays != 0; rays &= rays - 1) {
                    through(i, std::countr_zero(rays))[lane] *= pane.transmittance;
                }
            }
        }
    });
}

void Beam::meet_glass(const TriangleSet& triangles) {
    sweep(triangles.pane_bvh(),
          [&](std::uint32_t pane, Packets packets) { meet_pane(triangles.panes()[pane], packets); });
}

void Beam::meet(const TriangleSet& triangles) {
    sweep(triangles.bvh(), [&](std::uint32_t number, Packets entering) {
        const TriangleChunk& chunk = *triangles.chunks()[number];
        descend(chunk.bvh().root(), entering, [&](std::uint32_t triangle, Packets packets) {
            if (!chunk.is_glass(triangle)) {
                meet_triangle(chunk.corners(triangle), chunk.is_one_sided(triangle), packets);
            }
        });
    });
}

void Beam::meet_crown(const Crown& crown, Packets packets) {
    const glm::vec3 from = (centre_ - crown.centre) / crown.radii;
    const float reach = 1 + glm::length(half_ / crown.radii);
    Vectors places;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(places_[axis], places[axis].begin(),
                               [&](float place) { return from[axis] + place / crown.radii[axis]; });
    }
    for (; packets != 0; packets &= packets - 1) {
        const std::size_t i = batch_ + std::countr_zero(packets);
        for (std::uint32_t left = ~all_dark_[i]; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const Ray& ray = ray_set_->rays[ray_set_->packets[i].first + bit];
            const glm::vec3 direction = glm::normalize(ray.direction / crown.radii);
            if (glm::length(from + direction * std::max(-glm::dot(from, direction), 0.F)) > reach) {
                continue;
            }
            dim(places, direction, crown.is_deciduous ? ray.through_deciduous : ray.through_evergreen,
                through(i, bit));
        }
    }
}

void Beam::set_darkness(const Darkness& darkness) {
    dark_ = darkness;
    for (std::size_t i = 0; i < dark_.size(); ++i) {
        all_dark_[i] = std::reduce(dark_[i].begin(), dark_[i].end(), ~0U, std::bit_and());
    }
}

void Beam::meet_crowns(const TraceScene& casters) {
    sweep(casters.crown_bvh(),
          [&](std::uint32_t crown, Packets packets) { meet_crown(casters.crowns()[crown], packets); });
}

bool Beam::light(std::size_t packet, int ray, Lanes<float>& shares) const {
    if ((all_dark_[packet] >> ray & 1U) != 0) {
        return false;
    }
    if (is_dappled(packet)) {
        shares = through_[dappled_at_[packet] + ray];
    } else {
        shares.fill(1);
    }
    for (int lane = 0; lane < lanes; ++lane) {
        shares[lane] = (dark_[packet][lane] >> ray & 1U) != 0 ? 0 : shares[lane];
    }
    return true;
}

Beam::Lanes<std::uint32_t> Beam::sunlit(std::size_t packet) const {
    Bits lit;
    std::ranges::transform(dark_[packet], lit.begin(), std::bit_not());
    for (int ray = 0; is_dappled(packet) && ray < ray_set_->packets[packet].count; ++ray) {
        for (int lane = 0; lane < lanes; ++lane) {
            lit[lane] &= through_[dappled_at_[packet] + ray][lane] < 0.5F ? ~(1U << ray) : ~0U;
        }
    }
    return lit;
}

}  // namespace sunfield
