#include "trace/beam.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/simd.h"
#include "trace/fan.h"

namespace sunfield {
namespace {

constexpr int lanes = Beam::lanes;
using Floats = Beam::Lanes<float>;
using Bits = Beam::Lanes<std::uint32_t>;
using Vectors = std::array<Floats, 3>;

/// A facet's edge in Pluecker coordinates. A ray with direction s, starting at an offset p from the beam's
/// centre, passes on the facet's side of the edge if s . moment - p . (along x s) is not negative.
struct Edge {
    glm::vec3 moment;
    glm::vec3 along;
};

/// The lanes that one side of a facet can shade, and the box around their sensors.
struct Exposed {
    Bits lanes;  ///< All bits are set in those lanes, and none in the others.
    glm::vec3 centre;
    glm::vec3 half;
};

/// Returns a mask of the rays whose value is negative.
[[gnu::always_inline]] inline std::uint32_t negatives(const std::array<float, RayPacket::most>& values) {
    std::uint32_t mask = 0;
#pragma GCC unroll 1
    for (int ray = 0; ray < RayPacket::most; ++ray) {
        mask |= std::bit_cast<std::uint32_t>(values[ray]) >> 31U << ray;
    }
    return mask;
}

/// Darkens the rays of a packet that pass inside all the edges, in the exposed lanes. Returns
/// the mask of rays that are now dark in every lane.
SUNFIELD_WIDE std::uint32_t shade(std::span<const Edge> edges, const RayPacket& packet, const Vectors& places,
                                  const Exposed& exposed, std::uint32_t all_dark, Bits& dark) {
    std::uint32_t lit = 0;
#pragma omp simd reduction(| : lit)
    for (int lane = 0; lane < lanes; ++lane) {
        lit |= exposed.lanes[lane] & ~dark[lane];
    }
    if (lit == 0) {
        return all_dark;
    }
    const glm::vec3 centre = exposed.centre;
    const glm::vec3 half = exposed.half;
    using ByRay = std::array<float, RayPacket::most>;
    alignas(64) std::array<std::array<ByRay, 4>, 4> planes;
    alignas(64) std::array<ByRay, 4> worst;
    alignas(64) ByRay best;
    const auto& [x, y, z] = packet.directions;
    best.fill(1);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const Edge edge = edges[i];
#pragma GCC unroll 1
        for (int ray = 0; ray < RayPacket::most; ++ray) {
            const float a = planes[i][0][ray] = edge.along.y * z[ray] - edge.along.z * y[ray];
            const float b = planes[i][1][ray] = edge.along.z * x[ray] - edge.along.x * z[ray];
            const float c = planes[i][2][ray] = edge.along.x * y[ray] - edge.along.y * x[ray];
            planes[i][3][ray] = edge.moment.x * x[ray] + edge.moment.y * y[ray] + edge.moment.z * z[ray];
            const float middle = planes[i][3][ray] - a * centre.x - b * centre.y - c * centre.z;
            const float spread = std::abs(a) * half.x + std::abs(b) * half.y + std::abs(c) * half.z;
            best[ray] = smaller(best[ray], middle + spread);
            worst[i][ray] = middle - spread;
        }
    }
    const std::uint32_t some = packet.all() & lit & ~all_dark & ~negatives(best);
    if (some == 0) {
        return all_dark;
    }
    // The lanes are tested one by one only against the edges that pass among them. Half of them are taken at
    // a time, since that many fit the processor's registers.
    std::array<std::uint32_t, 4> cutting{};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        cutting[i] = some & negatives(worst[i]);
    }
    std::uint32_t common = ~0U;
    for (int first = 0; first < lanes; first += lanes / 2) {
        std::array<std::uint32_t, lanes / 2> outside{};
        for (std::size_t i = 0; i < edges.size(); ++i) {
            for (std::uint32_t left = cutting[i]; left != 0; left &= left - 1) {
                const int ray = std::countr_zero(left);
                for (int lane = 0; lane < lanes / 2; ++lane) {
                    const float side = planes[i][3][ray] - planes[i][0][ray] * places[0][first + lane] -
                                       planes[i][1][ray] * places[1][first + lane] -
                                       planes[i][2][ray] * places[2][first + lane];
                    outside[lane] |=
                        static_cast<std::uint32_t>(std::bit_cast<std::int32_t>(side) >> 31) & 1U << ray;
                }
            }
        }
#pragma omp simd reduction(& : common)
        for (int lane = 0; lane < lanes / 2; ++lane) {
            dark[first + lane] |= some & ~outside[lane] & exposed.lanes[first + lane];
            common &= dark[first + lane];
        }
    }
    return common;
}

SUNFIELD_WIDE std::uint64_t reaching(glm::vec3 low, glm::vec3 high, const RayPacket* packets,
                                     const std::uint32_t* all_dark, std::uint64_t wanted) {
    return packets_reaching(low, high, packets, all_dark, wanted);
}

/// Finds the lanes that lie in front of a facet, where normal . place exceeds `level`, and below its
/// `top`, since all rays rise. Returns whether there are any.
SUNFIELD_WIDE bool find_exposed(glm::vec3 normal, float level, float top, const Vectors& places,
                                Exposed& exposed) {
    std::uint32_t any = 0;
#pragma omp simd reduction(| : any)
    for (int lane = 0; lane < lanes; ++lane) {
        const float ahead =
            normal.x * places[0][lane] + normal.y * places[1][lane] + normal.z * places[2][lane];
        exposed.lanes[lane] = (ahead > level ? ~0U : 0U) & (places[2][lane] < top ? ~0U : 0U);
        any |= exposed.lanes[lane];
    }
    for (int axis = 0; any != 0 && axis < 3; ++axis) {
        float low = 1e30F;
        float high = -1e30F;
#pragma omp simd reduction(min : low) reduction(max : high)
        for (int lane = 0; lane < lanes; ++lane) {
            const float place = places[axis][lane];
            low = smaller(low, exposed.lanes[lane] != 0 ? place : 1e30F);
            high = larger(high, exposed.lanes[lane] != 0 ? place : -1e30F);
        }
        exposed.centre[axis] = (low + high) / 2;
        exposed.half[axis] = (high - low) / 2 + box_margin_m;
    }
    return any != 0;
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
    sensors_ = places.size();
    tests_ = {};
    Box3 box;
    std::ranges::for_each(places, [&](glm::dvec3 place) { box.add(place); });
    centre_ = box.centre();
    half_ = glm::vec3(box.size() / 2.0) + box_margin_m;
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

// One direction of the beam sweeps a share of the node's facets, which goes by the ratio of their widths.
bool Beam::is_too_fine(const Bvh::Node& node) const {
    constexpr float most_swept = 4;  // For each sensor. A lower limit slows the tracing of a city.
    const float share =
        smaller(4 * glm::dot(half_, half_) / glm::dot(node.max - node.min, node.max - node.min), 1);
    return share * static_cast<float>(node.items_below) > most_swept * static_cast<float>(sensors_ + 4);
}

void Beam::meet_as_fans(const TriangleChunk& chunk, const Bvh::Node& node, Packets packets) {
    const auto for_each_packet = [&](const auto& take) {
        for (Packets left = packets; left != 0; left &= left - 1) {
            take(std::countr_zero(left));
        }
    };
    Fan fan{.packets = &ray_set_->packets[batch_]};
    for (std::size_t lane = 0; lane < sensors_; ++lane) {
        Packets lit = 0;
        for_each_packet([&](int bit) {
            fan.dark[bit] = dark_[batch_ + bit][lane];
            lit |= static_cast<Packets>(fan.dark[bit] != ~0U) << bit;
        });
        fan.place = centre_ + glm::vec3(places_[0][lane], places_[1][lane], places_[2][lane]);
        tests_.of_fans += darken(fan, lit, chunk, node);
        for_each_packet([&](int bit) { dark_[batch_ + bit][lane] = fan.dark[bit]; });
    }
    for_each_packet([&](int bit) {
        Bits& dark = dark_[batch_ + bit];
        std::fill(dark.begin() + static_cast<std::ptrdiff_t>(sensors_), dark.end(), dark[0]);
        all_dark_[batch_ + bit] = std::reduce(dark.begin(), dark.end(), ~0U, std::bit_and());
        open_ &= ~(static_cast<Packets>(all_dark_[batch_ + bit] == ~0U) << bit);
    });
}

// Nearer boxes are visited first, since the rays that they darken need not be tested again.
void Beam::descend(const Bvh::Node* root, Packets wanted, const auto& leaf, const TriangleChunk* chunk) {
    std::array<std::pair<const Bvh::Node*, Packets>, 128> pending;
    pending[0] = {root, wanted};
    for (std::size_t count = root == nullptr ? 0 : 1; count > 0;) {
        const Bvh::Node& node = *pending[--count].first;
        tests_.of_beams += std::popcount(pending[count].second & open_);
        const Packets packets =
            reaching(node.min - centre_ - half_, node.max - centre_ + half_, &ray_set_->packets[batch_],
                     &all_dark_[batch_], pending[count].second & open_);
        for (std::uint32_t i = 0; packets != 0 && i < node.count; ++i) {
            leaf(node.items[i], packets & open_);
        }
        if (packets == 0 || node.count > 0) {
            continue;
        }
        if (chunk != nullptr && is_too_fine(node)) {
            meet_as_fans(*chunk, node, packets);
        } else {
            const std::size_t nearer = node.nearer_child(centre_);
            pending[count++] = {node.children[1 - nearer], packets};
            pending[count++] = {node.children[nearer], packets};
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

// `take` is given the edges as they are seen from one side, and the lanes that are exposed to that side.
void Beam::for_each_side(const Facet& facet, const auto& take) const {
    // The edges are computed in doubles, so that two facets agree exactly on the edge between them.
    const auto& corners = facet.corners;
    const glm::dvec3 a = glm::dvec3(corners[0]) - glm::dvec3(centre_);
    const glm::dvec3 b = glm::dvec3(corners[1]) - glm::dvec3(centre_);
    const glm::dvec3 c = glm::dvec3(corners[2]) - glm::dvec3(centre_);
    const glm::dvec3 d = glm::dvec3(corners[3]) - glm::dvec3(centre_);
    const glm::dvec3 normal = glm::cross(c - a, d - b);
    const double level = glm::dot(normal, a);
    const double spread = glm::dot(glm::abs(normal), glm::dvec3(half_));
    const auto top = static_cast<float>(std::max({a.z, b.z, c.z, d.z}));
    for (const double side : {1.0, -1.0}) {
        Exposed exposed;
        if (side * level >= spread || (side < 0 && facet.is_one_sided()) ||
            !find_exposed(side * normal, static_cast<float>(side * level), top, places_, exposed)) {
            continue;
        }
        const auto edge = [&](glm::dvec3 from, glm::dvec3 to) {
            return Edge{-side * glm::cross(from, to), -side * (to - from)};
        };
        const std::array edges{edge(a, b), edge(b, c), edge(c, d), edge(d, a)};
        take(std::span(edges).first(facet.count()), exposed);
    }
}

void Beam::meet_facet(const Facet& facet, Packets packets) {
    for_each_side(facet, [&](std::span<const Edge> edges, const Exposed& exposed) {
        for (Packets left = packets; left != 0; left &= left - 1) {
            const int bit = std::countr_zero(left);
            const std::size_t i = batch_ + bit;
            all_dark_[i] = shade(edges, ray_set_->packets[i], places_, exposed, all_dark_[i], dark_[i]);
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
    const auto& [a, b, c] = pane.corners;
    for_each_side({{a, b, c, a}}, [&](std::span<const Edge> edges, const Exposed& exposed) {
        for (Packets left = packets; left != 0; left &= left - 1) {
            const std::size_t i = batch_ + std::countr_zero(left);
            Bits met{};
            shade(edges, ray_set_->packets[i], places_, exposed, all_dark_[i], met);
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
        const auto meet_one = [&](std::uint32_t item, Packets packets) {
            meet_facet(chunk.facet(item), packets);
        };
        descend(chunk.bvh().root(), entering, meet_one, &chunk);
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
