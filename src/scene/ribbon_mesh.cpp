#include "scene/ribbon_mesh.h"

#include <algorithm>

namespace sunfield {
namespace {

using glm::dvec2;
using glm::dvec3;

/// Paint is meshed this much wider, so that its shader can fade its edges.
constexpr double fringe_m = 0.8;

/// Walls and banks go this far into the ground, whose triangles only approximate the terrain.
constexpr double footing_m = 0.6;

/// A bank is this many times as wide as it is high.
constexpr double bank_run = 1.3;

class RibbonMesher {
public:
    RibbonMesher(const Ribbon& ribbon, const Terrain& terrain, RibbonMesh& mesh)
        : ribbon_(ribbon), terrain_(terrain), mesh_(mesh), half_m_(ribbon.width_m / 2) {}

    void mesh() {
        const double edge_m = half_m_ + (ribbon_.support == Support::ground ? fringe_m : 0);
        strip(RibbonPart::surface, [&](std::size_t) { return Profile{{{-edge_m, 0}, {edge_m, 0}}}; });
        if (ribbon_.support == Support::deck) {
            mesh_deck();
        } else if (ribbon_.support != Support::ground) {
            mesh_sides();
        }
    }

private:
    /// Two points of a cross-section, in metres to the left and up. The face is seen from above if the second
    /// lies to the left of the first.
    using Profile = std::array<dvec2, 2>;

    [[nodiscard]] dvec3 at(std::size_t i, dvec2 offset) const {
        return ribbon_.points[i] + dvec3(mitre_at(ribbon_.points, i) * offset.x, offset.y);
    }

    void add_vertex(RibbonPart part, dvec3 position, dvec3 normal, dvec2 place) {
        mesh_.vertices.push_back({position - mesh_.origin,
                                  normal,
                                  {place, half_m_, ribbon_.verge_m},
                                  {part, ribbon_.paving, ribbon_.marking, ribbon_.lanes}});
    }

    void join_last_four() {
        const auto end = static_cast<std::uint32_t>(mesh_.vertices.size());
        mesh_.indices.insert(mesh_.indices.end(), {end - 4, end - 2, end - 3, end - 3, end - 2, end - 1});
    }

    void strip(RibbonPart part, const std::function<Profile(std::size_t)>& profile_at) {
        double along_m = ribbon_.start_m;
        for (std::size_t i = 0; i < ribbon_.points.size(); ++i) {
            along_m += i > 0 ? length_of(std::span(ribbon_.points).subspan(i - 1, 2)) : 0;
            const Profile profile = profile_at(i);
            const dvec2 across = profile[1] - profile[0];
            const dvec3 normal =
                glm::normalize(dvec3(mitre_at(ribbon_.points, i) * -across.y, across.x + 1e-9));
            for (const dvec2 offset : profile) {
                add_vertex(part, at(i, offset), normal,
                           {part == RibbonPart::surface ? offset.x : offset.y, along_m});
            }
            if (i > 0) {
                join_last_four();
            }
        }
    }

    /// Adds an upright face that runs down from two points to the ground, and is seen with the first on the
    /// left.
    void drop(RibbonPart part, dvec3 first, dvec3 second) {
        const dvec2 along = second - first;
        const dvec3 normal = glm::normalize(dvec3(along.y, -along.x, 1e-9));
        for (const dvec3 top : {first, second}) {
            const double foot_z = std::min(terrain_.z(top), top.z) - footing_m;
            const double along_m = glm::distance(first, top);
            add_vertex(part, {dvec2(top), foot_z}, normal, {foot_z - top.z, along_m});
            add_vertex(part, top, normal, {0, along_m});
        }
        join_last_four();
    }

    void mesh_deck() {
        const double depth_m = ribbon_.paving == Paving::flags ? 0.45 : 0.9;
        const double kerb_m = ribbon_.paving == Paving::ballast ? 0.25 : 0.45;
        const double outer_m = half_m_ + 0.3;
        const std::array<dvec2, 8> section{{{half_m_, 0},
                                            {half_m_, kerb_m},
                                            {outer_m, kerb_m},
                                            {outer_m, -depth_m},
                                            {-outer_m, -depth_m},
                                            {-outer_m, kerb_m},
                                            {-half_m_, kerb_m},
                                            {-half_m_, 0}}};
        for (std::size_t side = 1; side < section.size(); ++side) {
            strip(RibbonPart::concrete, [&](std::size_t) {
                return Profile{section.at(side - 1), section.at(side)};
            });
        }
        for (const dvec3 pier : ribbon_.piers) {
            const std::size_t nearest =
                std::ranges::min_element(ribbon_.points, {},
                                         [&](dvec3 point) { return glm::distance(point, pier); }) -
                ribbon_.points.begin();
            const bool is_abutment = glm::distance(pier, ribbon_.points[nearest]) < 0.01 &&
                                     (nearest == 0 || nearest + 1 == ribbon_.points.size());
            const dvec2 left = glm::normalize(mitre_at(ribbon_.points, nearest) + 1e-9);
            const dvec3 across(left * (is_abutment ? outer_m : 0.6 * half_m_), 0);
            const dvec3 ahead = dvec3(left.y, -left.x, 0) * (0.55 * depth_m + 0.1);
            const dvec3 top = pier - dvec3(0, 0, depth_m - 0.2);
            const std::array<dvec3, 4> corners{top - across - ahead, top - across + ahead,
                                               top + across + ahead, top + across - ahead};
            for (std::size_t i = 0; i < corners.size(); ++i) {
                drop(RibbonPart::concrete, corners.at(i), corners.at((i + 1) % corners.size()));
            }
        }
    }

    void mesh_sides() {
        const bool is_bank = ribbon_.support == Support::bank;
        const auto foot = [&](std::size_t i, double side) {
            const double height_m =
                std::max(ribbon_.points[i].z - terrain_.z(at(i, {side * half_m_, 0})), 0.0) + footing_m;
            return dvec2(side * (half_m_ + (is_bank ? bank_run * height_m : 0)), -height_m);
        };
        const RibbonPart part = is_bank ? RibbonPart::grass : RibbonPart::masonry;
        strip(part, [&](std::size_t i) { return Profile{dvec2(half_m_, 0), foot(i, 1)}; });
        strip(part, [&](std::size_t i) { return Profile{foot(i, -1), dvec2(-half_m_, 0)}; });
        for (const auto& [i, side] : {std::pair(std::size_t{0}, 1.0), {ribbon_.points.size() - 1, -1.0}}) {
            const std::array<dvec2, 4> section{foot(i, side), dvec2(side * half_m_, -0.05),
                                               dvec2(-side * half_m_, -0.05), foot(i, -side)};
            for (std::size_t end = is_bank ? 1 : 2; end < (is_bank ? 4U : 3U); ++end) {
                drop(RibbonPart::masonry, at(i, section.at(end - 1)), at(i, section.at(end)));
            }
        }
    }

    const Ribbon& ribbon_;
    const Terrain& terrain_;
    RibbonMesh& mesh_;
    double half_m_;
};

}  // namespace

RibbonMesh mesh_ribbons(const Scene& scene, bool raised) {
    RibbonMesh mesh;
    for (const Ribbon& ribbon : scene.ribbons) {
        if ((ribbon.support != Support::ground) == raised && ribbon.points.size() > 1) {
            mesh.origin = mesh.vertices.empty() ? glm::round(ribbon.points.front()) : mesh.origin;
            RibbonMesher(ribbon, scene.land.terrain, mesh).mesh();
        }
    }
    return mesh;
}

std::vector<glm::vec3> raised_triangles(const Scene& scene) {
    const RibbonMesh mesh = mesh_ribbons(scene, true);
    std::vector<glm::vec3> corners(mesh.indices.size());
    std::ranges::transform(mesh.indices, corners.begin(), [&](std::uint32_t index) {
        return glm::vec3(mesh.origin + glm::dvec3(mesh.vertices[index].position));
    });
    return corners;
}

}  // namespace sunfield
