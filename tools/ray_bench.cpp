// Times a day's sun on a site by Sunfield's beams and by Embree's own packets: see
// docs/performance.md.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <ctime>
#include <functional>

#include "core/fail.h"
#include "load/load_scene.h"
#include "run_tool.h"
#include "trace/beam.h"
#include "trace/clusters.h"
#include "trace/embree.h"

namespace sunfield {
namespace {

constexpr int sensors_a_side = 81;
constexpr double spacing_m = 1.5;

/// Returns the equinox's sun for each minute of the day.
RaySet day_of_sun(double lat_deg) {
    const double lat = glm::radians(lat_deg);
    std::vector<Ray> rays;
    for (int minute = -360; minute < 360; ++minute) {
        const double angle = glm::radians((minute + 0.5) / 4);
        rays.push_back(
            {{-std::sin(angle), -std::sin(lat) * std::cos(angle), std::cos(lat) * std::cos(angle)}});
    }
    return RaySet(rays);
}

/// Returns a grid of places around the origin, each just above the highest surface there.
std::vector<glm::vec3> sensors_on(const TraceScene& casters) {
    std::vector<glm::vec3> places;
    for (int i = 0; i < sensors_a_side * sensors_a_side; ++i) {
        const glm::ivec2 cell = glm::ivec2(i % sensors_a_side, i / sensors_a_side) - sensors_a_side / 2;
        const glm::vec3 above(glm::dvec2(cell) * spacing_m + 0.013, casters.scene().bounds.max.z + 1);
        const float drop_m = casters.hit(Scenario::after, above, {0, 0, -1}).value_or(TriangleHit()).range_m;
        places.push_back(above - glm::vec3(0, 0, drop_m - 0.05F));
    }
    return places;
}

std::size_t lit_by_beams(const TraceScene& casters, const RaySet& sun, std::span<glm::vec3> places) {
    const std::vector<glm::vec3> normals(Beam::lanes, {0, 0, 1});
    Beam beam;
    std::size_t lit = 0;
    for (const std::span<glm::vec3> block : cluster(places, std::identity(), Beam::lanes, 64)) {
        beam.aim(sun, block, std::span(normals).first(block.size()));
        beam.meet(casters.lasting());
        for (const Beam::Lanes<std::uint32_t>& dark : beam.darkness()) {
            for (const std::uint32_t rays : std::span(dark).first(block.size())) {
                lit += std::popcount(~rays);
            }
        }
    }
    return lit;
}

/// Returns all of the buildings as one scene of Embree's, with its fastest settings.
std::shared_ptr<void> embree_scene_of(RTCDevice device, const Scene& site) {
    RTCScene scene = rtcNewScene(device);
    for (const Tile& tile : site.tiles) {
        const std::size_t count = tile.exposed_indices;
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), count));
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), count / 3));
        for (unsigned i = 0; i < count; ++i) {
            corners[i] = tile.position(i);
            indices[i] = i;
        }
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene);
    return {scene, rtcReleaseScene};
}

void occlude(RTCScene scene, const int* valid, RTCRay16& rays) {
#if RTC_VERSION_MAJOR >= 4
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcOccluded16(valid, scene, &rays, &arguments);
#else
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcOccluded16(valid, scene, &context, &rays);
#endif
}

/// A packet holds sixteen successive minutes at one sensor.
std::size_t lit_by_packets(RTCScene scene, const RaySet& sun, std::span<const glm::vec3> places) {
    std::size_t lit = 0;
    for (const glm::vec3 place : places) {
        for (const RayPacket& packet : sun.packets) {
            RTCRay16 rays{};
            alignas(64) std::array<int, RayPacket::most> valid{};
            std::fill_n(valid.begin(), packet.count, -1);
            std::ranges::fill(rays.org_x, place.x);
            std::ranges::fill(rays.org_y, place.y);
            std::ranges::fill(rays.org_z, place.z);
            std::ranges::copy(packet.directions[0], std::begin(rays.dir_x));
            std::ranges::copy(packet.directions[1], std::begin(rays.dir_y));
            std::ranges::copy(packet.directions[2], std::begin(rays.dir_z));
            std::ranges::fill(rays.tfar, 1e9F);
            std::ranges::fill(rays.mask, ~0U);
            occlude(scene, valid.data(), rays);
            lit += std::ranges::count(std::span(rays.tfar).first(packet.count), 1e9F);
        }
    }
    return lit;
}

double cpu_s() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void run(const std::vector<std::string>& words) {
    if (words.size() != 1) {
        refuse("Usage: ray_bench SITE");
    }
    ProjectSpec spec;
    spec.add(words[0]);
    Observer silence;
    const LoadedScene loaded = load_scene(spec, silence);
    const TraceScene casters(loaded.scene, plan(loaded.scene.bounds), spacing_m, false);
    std::vector<glm::vec3> places = sensors_on(casters);
    const RaySet sun = day_of_sun(loaded.scene.origin.lat);
    const std::shared_ptr<void> device = open_embree();

    const double start_s = cpu_s();
    for (const std::shared_ptr<const TriangleChunk>& chunk : casters.lasting().chunks()) {
        static_cast<void>(chunk->bvh());
    }
    const double our_tree_s = cpu_s();
    const std::size_t ours = lit_by_beams(casters, sun, places);
    const double our_rays_s = cpu_s();
    const std::shared_ptr<void> scene = embree_scene_of(static_cast<RTCDevice>(device.get()), loaded.scene);
    const double their_tree_s = cpu_s();
    const std::size_t theirs = lit_by_packets(static_cast<RTCScene>(scene.get()), sun, places);
    const auto figures = [](double tree_s, double rays_s, std::size_t lit) {
        return fmt::format(R"({{"tree_s": {}, "rays_s": {}, "lit": {}}})", tree_s, rays_s, lit);
    };
    fmt::print("{{\"beams\": {}, \"packets\": {}}}\n",
               figures(our_tree_s - start_s, our_rays_s - our_tree_s, ours),
               figures(their_tree_s - our_rays_s, cpu_s() - their_tree_s, theirs));
}

}  // namespace
}  // namespace sunfield

int main(int count, char** words) {
    return sunfield::run_tool(sunfield::run, count, words);
}
