#include "study/facets.h"

#include <algorithm>
#include <numeric>

#include "study/embree.h"

namespace sunfield {
namespace {

RTCRay ray_of(glm::vec3 from, glm::vec3 way, float reach_m) {
    return {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, reach_m, ~0U, 0, 0};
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

}  // namespace

Facets::Facets(const std::shared_ptr<void>& device, std::span<const Tile* const> tiles,
               std::vector<glm::vec3> ground)
    : corners_(std::move(ground)), owners_(corners_.size() / 3, no_building) {
    for (const Tile* tile : tiles) {
        for (std::size_t i = 0; i < tile->exposed_indices; i += 3) {
            corners_.insert(corners_.end(),
                            {tile->position(i), tile->position(i + 1), tile->position(i + 2)});
            owners_.push_back((tile->vertices[tile->indices[i]].index_tint & no_building) |
                              (tile->is_shells ? 0 : no_building + 1));
        }
    }
    if (owners_.empty()) {
        return;
    }
    corners_.emplace_back(0);  // Embree reads 16 bytes at a time.
    scene_ = embree_scene(static_cast<RTCDevice>(device.get()), corners_, owners_.size());
    hierarchy_ = Hierarchy(device, owners_.size(), [&](std::size_t facet) {
        Box3 box;
        std::ranges::for_each(corners(facet), [&](glm::dvec3 corner) { box.add(corner); });
        return box;
    });
}

std::optional<FacetHit> Facets::hit(glm::vec3 from, glm::vec3 way, float reach_m) const {
    RTCRayHit ray{ray_of(from, way, reach_m), {}};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    if (scene_) {
        intersect(static_cast<RTCScene>(scene_.get()), ray);
    }
    if (ray.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    const glm::vec3 normal = glm::normalize(glm::vec3(ray.hit.Ng_x, ray.hit.Ng_y, ray.hit.Ng_z));
    return FacetHit{ray.ray.tfar, glm::dot(normal, way) > 0 ? -normal : normal,
                    owners_[ray.hit.primID] & no_building};
}

bool Facets::blocks(glm::vec3 from, glm::vec3 way) const {
    RTCRay ray = ray_of(from, way, 1e9F);
    if (scene_) {
        occlude(static_cast<RTCScene>(scene_.get()), ray);
    }
    return ray.tfar < 0;
}

void Facets::cross_upward(const Hierarchy::Node& node, glm::dvec3 point,
                          std::vector<std::uint32_t>& crossed) const {
    if (point.z > node.max.z || Box2{glm::dvec2(node.min), glm::dvec2(node.max)}.distance(point) > 0) {
        return;
    }
    if (node.count == 0) {
        cross_upward(*node.children[0], point, crossed);
        cross_upward(*node.children[1], point, crossed);
    }
    for (const std::uint32_t facet : std::span(node.items).first(node.count)) {
        const glm::dvec3 a = glm::dvec3(corners(facet)[0]) - point;
        const glm::dvec3 b = glm::dvec3(corners(facet)[1]) - point;
        const glm::dvec3 c = glm::dvec3(corners(facet)[2]) - point;
        glm::dvec3 weights(cross(glm::dvec2(b), glm::dvec2(c)), cross(glm::dvec2(c), glm::dvec2(a)),
                           cross(glm::dvec2(a), glm::dvec2(b)));
        weights *= glm::sign(weights.x);
        if (glm::all(glm::greaterThan(weights, glm::dvec3(0))) && glm::dot(weights, {a.z, b.z, c.z}) > 0) {
            crossed.push_back(owners_[facet] & no_building);
        }
    }
}

// The way up leaves a building an odd number of times, however its faces are wound and whatever it overlaps.
std::optional<std::uint32_t> Facets::holder_of(glm::vec3 point) const {
    std::vector<std::uint32_t> crossed;
    if (const Hierarchy::Node* root = hierarchy_.root()) {
        cross_upward(*root, glm::dvec3(point) + glm::dvec3(1.234567e-7, 7.654321e-8, 0),
                     crossed);  // Off every edge.
    }
    const auto odd = std::ranges::find_if(crossed, [&](std::uint32_t one) {
        return one != no_building && std::ranges::count(crossed, one) % 2 == 1;
    });
    return odd == crossed.end() ? std::nullopt : std::optional(*odd);
}

}  // namespace sunfield
