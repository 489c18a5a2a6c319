#include "trace/triangle_chunk.h"

#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>

#include "trace/embree.h"

namespace sunfield {
namespace {

RTCRay ray_of(glm::vec3 from, glm::vec3 direction, float reach_m) {
    return {from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, reach_m, ~0U, 0, 0};
}

std::shared_ptr<void> embree_scene(RTCDevice device, const std::vector<glm::vec3>& corners,
                                   std::size_t count) {
    RTCScene scene = rtcNewScene(device);
    std::shared_ptr<void> owned(scene, rtcReleaseScene);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, corners.data(), 0,
                               sizeof(glm::vec3), 3 * count);
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count));
    if (indices != nullptr) {
        std::iota(indices, indices + 3 * count, 0U);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcCommitScene(scene);
    }
    rtcReleaseGeometry(geometry);
    if (rtcGetDeviceError(device) != RTC_ERROR_NONE) {
        throw std::bad_alloc();
    }
    return owned;
}

/// Makes a triangle into a quadrilateral, if another triangle shares an edge with it and leaves it flat and
/// convex. Returns whether it did.
bool join(Facet& facet, std::span<const glm::vec3> other) {
    const std::array<glm::vec3, 4> own = facet.corners;
    for (std::size_t pair = 0; pair < 9 && facet.count() == 3; ++pair) {
        const std::size_t i = pair / 3;
        const std::size_t j = pair % 3;
        if (own[i] != other[(j + 1) % 3] || own[i + 1] != other[j]) {
            continue;
        }
        const std::array joined{own[i + 1], own[(i + 2) % 3], own[i], other[(j + 2) % 3]};
        const auto turn_at = [&](std::size_t k) {
            const glm::dvec3 corner = joined[k];
            return glm::cross(glm::dvec3(joined[(k + 1) % 4]) - corner,
                              glm::dvec3(joined[(k + 3) % 4]) - corner);
        };
        const glm::dvec3 normal = glm::normalize(turn_at(1));
        const double warp_m = glm::dot(normal, glm::dvec3(joined[3]) - glm::dvec3(joined[1]));
        if (std::abs(warp_m) < 1e-4 && glm::dot(turn_at(0), normal) > 0 && glm::dot(turn_at(2), normal) > 0 &&
            glm::dot(turn_at(3), normal) > 0) {
            facet.corners = joined;
            return true;
        }
    }
    return false;
}

/// Runs `build` once, in an isolated TBB region. Otherwise a thread that waits for Embree's workers could
/// take up another sensor's task, which may need the same chunk and deadlock.
void build_once(std::once_flag& flag, const auto& build) {
    std::call_once(flag, [&] { tbb::this_task_arena::isolate(build); });
}

}  // namespace

TriangleChunk::TriangleChunk(std::shared_ptr<void> device, std::span<const Tile* const> tiles,
                             std::vector<glm::vec3> ground)
    : device_(std::move(device)), tiles_(tiles.begin(), tiles.end()), ground_(std::move(ground)) {
    std::ranges::for_each(tiles, [&](const Tile* tile) { bounds_.add(tile->bounds); });
    std::ranges::for_each(ground_, [&](glm::dvec3 corner) { bounds_.add(corner); });
    bounds_ = bounds_.grown(0.1);  // The margin allows for the rounding of floats.
}

void TriangleChunk::for_each_triangle(const auto& take) const {
    for (std::size_t i = 0; i < ground_.size(); i += 3) {
        take({ground_[i], ground_[i + 1], ground_[i + 2]}, no_building);
    }
    for (const Tile* tile : tiles_) {
        for (std::size_t i = 0; i < tile->exposed_indices; i += 3) {
            take({tile->position(i), tile->position(i + 1), tile->position(i + 2)},
                 (tile->vertices[tile->indices[i]].index_tint & no_building) |
                     (tile->is_shells ? 0 : Facet::one_sided) |
                     (tile->paint(i).is_glass() ? Facet::glass : 0));
        }
    }
}

void* TriangleChunk::embree() const {
    build_once(has_scene_, [&] {
        for_each_triangle([&](const std::array<glm::vec3, 3>& three, std::uint32_t owner) {
            corners_.insert(corners_.end(), three.begin(), three.end());
            owners_.push_back(owner);
        });
        corners_.emplace_back(0);  // Embree reads 16 bytes at a time, so the buffer needs padding.
        corners_.shrink_to_fit();
        scene_ = embree_scene(static_cast<RTCDevice>(device_.get()), corners_, owners_.size());
    });
    return scene_.get();
}

const Bvh& TriangleChunk::bvh() const {
    build_once(has_bvh_, [&] {
        for_each_triangle([&](const std::array<glm::vec3, 3>& three, std::uint32_t owner) {
            const bool is_alike = !facets_.empty() && facets_.back().owner == owner;
            if ((owner & Facet::glass) == 0 && !(is_alike && join(facets_.back(), three))) {
                facets_.push_back({{three[0], three[1], three[2], three[0]}, owner});
            }
        });
        facets_.shrink_to_fit();
        bvh_ = Bvh(device_, facets_.size(), [&](std::size_t item) {
            Box3 box;
            std::ranges::for_each(facets_[item].corners, [&](glm::dvec3 corner) { box.add(corner); });
            return box;
        });
    });
    return bvh_;
}

std::optional<TriangleHit> TriangleChunk::hit(glm::vec3 from, glm::vec3 direction, float reach_m) const {
    RTCRayHit ray{ray_of(from, direction, reach_m), {}};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    intersect(static_cast<RTCScene>(embree()), ray);
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    const glm::vec3 normal = glm::normalize(glm::vec3(ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z));
    return TriangleHit{ray.ray.tfar, glm::dot(normal, direction) > 0 ? -normal : normal,
                       owners_[ray.hit.primID] & no_building};
}

bool TriangleChunk::blocks(glm::vec3 from, glm::vec3 direction) const {
    RTCRay ray = ray_of(from, direction, 1e9F);
    occlude(static_cast<RTCScene>(embree()), ray);
    return ray.tfar < 0;
}

void TriangleChunk::cross_upward(glm::dvec3 point, std::vector<std::uint32_t>& crossed) const {
    const auto cross_facet = [&](std::uint32_t item) {
        const Facet& facet = facets_[item];
        for (int last = 2; last < facet.count(); ++last) {
            const glm::dvec3 a = glm::dvec3(facet.corners[0]) - point;
            const glm::dvec3 b = glm::dvec3(facet.corners[last - 1]) - point;
            const glm::dvec3 c = glm::dvec3(facet.corners[last]) - point;
            glm::dvec3 weights(cross(glm::dvec2(b), glm::dvec2(c)), cross(glm::dvec2(c), glm::dvec2(a)),
                               cross(glm::dvec2(a), glm::dvec2(b)));
            weights *= glm::sign(weights.x);
            if (glm::all(glm::greaterThan(weights, glm::dvec3(0))) &&
                glm::dot(weights, {a.z, b.z, c.z}) > 0) {
                crossed.push_back(facet.owner & no_building);
            }
        }
    };
    bvh().visit([&](const Bvh::Node& node) { return node.is_over(point); }, cross_facet);
}

}  // namespace sunfield
