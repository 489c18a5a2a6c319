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

/// Runs `build` once, in an isolated TBB region. Otherwise a thread that waits for Embree's workers could
/// take up another sensor's task, which may need the same chunk and deadlock.
void build_once(std::once_flag& flag, const auto& build) {
    std::call_once(flag, [&] { tbb::this_task_arena::isolate(build); });
}

}  // namespace

TriangleChunk::TriangleChunk(std::shared_ptr<void> device, std::span<const Tile* const> tiles,
                             std::vector<glm::vec3> ground)
    : device_(std::move(device)), tiles_(tiles.begin(), tiles.end()), corners_(std::move(ground)) {
    std::ranges::for_each(tiles, [&](const Tile* tile) { bounds_.add(tile->bounds); });
    std::ranges::for_each(corners_, [&](glm::dvec3 corner) { bounds_.add(corner); });
    bounds_ = bounds_.grown(0.1);  // The margin allows for the rounding of floats.
}

void TriangleChunk::gather() const {
    std::call_once(gathered_, [&] {
        owners_.assign(corners_.size() / 3, no_building);
        for (const Tile* tile : tiles_) {
            for (std::size_t i = 0; i < tile->exposed_indices; i += 3) {
                corners_.insert(corners_.end(),
                                {tile->position(i), tile->position(i + 1), tile->position(i + 2)});
                owners_.push_back((tile->vertices[tile->indices[i]].index_tint & no_building) |
                                  (tile->is_shells ? 0 : one_sided) |
                                  (tile->paint(i).is_glass() ? glass : 0));
            }
        }
        corners_.emplace_back(0);  // Embree reads 16 bytes at a time, so the buffer needs padding.
        corners_.shrink_to_fit();
    });
}

void* TriangleChunk::embree() const {
    build_once(has_scene_, [&] {
        gather();
        scene_ = embree_scene(static_cast<RTCDevice>(device_.get()), corners_, owners_.size());
    });
    return scene_.get();
}

const Bvh& TriangleChunk::bvh() const {
    build_once(has_bvh_, [&] {
        gather();
        bvh_ = Bvh(device_, owners_.size(), [&](std::size_t triangle) {
            Box3 box;
            std::ranges::for_each(corners(triangle), [&](glm::dvec3 corner) { box.add(corner); });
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
    bvh().visit([&](const Bvh::Node& node) { return node.is_over(point); },
                [&](std::uint32_t triangle) {
                    const glm::dvec3 a = glm::dvec3(corners(triangle)[0]) - point;
                    const glm::dvec3 b = glm::dvec3(corners(triangle)[1]) - point;
                    const glm::dvec3 c = glm::dvec3(corners(triangle)[2]) - point;
                    glm::dvec3 weights(cross(glm::dvec2(b), glm::dvec2(c)),
                                       cross(glm::dvec2(c), glm::dvec2(a)),
                                       cross(glm::dvec2(a), glm::dvec2(b)));
                    weights *= glm::sign(weights.x);
                    if (glm::all(glm::greaterThan(weights, glm::dvec3(0))) &&
                        glm::dot(weights, {a.z, b.z, c.z}) > 0 && !is_glass(triangle)) {
                        crossed.push_back(owners_[triangle] & no_building);
                    }
                });
}

}  // namespace sunfield
