#include "import/vector/solids.h"

#include <algorithm>
#include <map>

#include "core/disjoint_sets.h"
#include "geo/box_tree.h"

namespace sunfield {
namespace {

/// A shape that is lower than this, in its file's unit, is taken to be flat.
constexpr double least_height = 0.5;

Box3 box_of(std::span<const SpaceFace> faces) {
    Box3 box;
    for_each_point(faces, [&](glm::dvec3 point) { box.add(point); });
    return box;
}

double plan_area(const SpaceFace& face) {
    return signed_area(Ring(face.front().begin(), face.front().end()));
}

bool is_upright(const SpaceFace& face) {
    const Box3 box = box_of({&face, 1});
    const glm::dvec2 across(box.size());
    return box.size().z > least_height && std::abs(plan_area(face)) <= 5e-3 * glm::dot(across, across);
}

/// Joins the pieces that share a corner.
void join_touching(std::span<const LooseFaces> loose, DisjointSets& sets) {
    std::map<std::array<double, 3>, std::size_t> corners;
    for (std::size_t i = 0; i < loose.size(); ++i) {
        for_each_point(loose[i].faces, [&](glm::dvec3 point) {
            if (std::isfinite(point.x + point.y + point.z)) {
                sets.join(i, corners.try_emplace({point.x, point.y, point.z}, i).first->second);
            }
        });
    }
}

/// Joins each set to the smallest larger one that it lies in, as a dormer or a roof with eaves does. A set
/// with walls of its own down to the ground is a neighbour, unless it lies wholly within the other's box.
void join_nested(std::span<const LooseFaces> loose, DisjointSets& sets) {
    const std::vector<std::vector<std::uint32_t>> groups = sets.sets();
    std::vector<Box3> boxes(groups.size());
    std::vector<BoxTree::Item> items;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        std::ranges::for_each(groups[i], [&](std::uint32_t one) { boxes[i].add(box_of(loose[one].faces)); });
        items.push_back({plan(boxes[i]).grown(0.03 * glm::length(plan(boxes[i]).size())), i});
    }
    const BoxTree tree(std::move(items));
    const auto rank = [&](std::size_t i) { return std::pair(glm::length(plan(boxes[i]).size()), i); };
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Box2 own = plan(boxes[i]);
        std::optional<std::size_t> host;
        tree.any_in({own.centre(), own.centre()}, [&](const BoxTree::Item& other) {
            const Box2 common = own.overlap(other.box);
            const bool is_within = common.min == own.min && common.max == own.max;
            const bool is_stacked = std::abs(boxes[i].min.z - boxes[other.id].min.z) > 4 * least_height;
            if (rank(other.id) > rank(i) && (is_within || is_stacked) &&
                boxes[other.id].size().z > least_height && (!host || rank(other.id) < rank(*host))) {
                host = other.id;
            }
            return false;
        });
        if (host) {
            sets.join(groups[i].front(), groups[*host].front());
        }
    }
}

}  // namespace

bool is_solid(std::span<const SpaceFace> faces) {
    double signed_sum = 0;
    double sum = 0;
    for (const SpaceFace& face : faces) {
        signed_sum += plan_area(face);
        sum += std::abs(plan_area(face));
    }
    const bool is_closed = faces.size() >= 4 && std::abs(signed_sum) < 1e-3 * sum;
    return sum > 0 && box_of(faces).size().z > least_height &&
           (is_closed || std::ranges::count_if(faces, is_upright) >= 3);
}

double top_of(std::span<const SpaceFace> faces) {
    return box_of(faces).max.z;
}

Footprint plan_of(std::span<const SpaceFace> faces) {
    Footprint footprint;
    for (const SpaceFace& face : faces) {
        Polygon& polygon = footprint.emplace_back();
        for (const std::vector<glm::dvec3>& ring : face) {
            polygon.emplace_back(ring.begin(), ring.end());
        }
    }
    return footprint;
}

Shell shell_of(std::span<const SpaceFace> faces) {
    Shell shell;
    shell.is_wound_at_random = true;
    for (const SpaceFace& face : faces) {
        Shell::Face& indexed = shell.faces.emplace_back();
        for (const std::vector<glm::dvec3>& ring : face) {
            std::vector<std::uint32_t>& corners = indexed.rings.emplace_back(ring.size());
            std::iota(corners.begin(), corners.end(), shell.points.size());
            shell.points.insert(shell.points.end(), ring.begin(), ring.end());
        }
    }
    return shell;
}

std::vector<SpaceFace> extruded(std::span<const SpaceFace> roofs) {
    const auto foot = [](glm::dvec3 point) { return glm::dvec3(point.x, point.y, 0); };
    std::vector<SpaceFace> faces(roofs.begin(), roofs.end());
    for (SpaceFace floor : roofs) {
        for (std::vector<glm::dvec3>& ring : floor) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const glm::dvec3 next = ring[(i + 1) % ring.size()];
                faces.push_back({{foot(ring[i]), foot(next), next, ring[i]}});
            }
            std::ranges::transform(ring, ring.begin(), foot);
            std::ranges::reverse(ring);
        }
        faces.push_back(std::move(floor));
    }
    return faces;
}

void give_shell(Shell shell, Feature& feature) {
    shell.is_survey = true;
    feature.building.footprint = {{Ring(shell.points.begin(), shell.points.end())}};
    feature.building.shell = std::make_shared<Shell>(std::move(shell));
}

void join_loose_faces(std::span<const LooseFaces> loose, std::vector<Feature>& features) {
    const auto has_wall = [](const LooseFaces& one) { return std::ranges::any_of(one.faces, is_upright); };
    if (50 * std::ranges::count_if(loose, has_wall) <= std::ssize(loose)) {
        return;  // They are footprints that have a z.
    }
    DisjointSets sets(loose.size());
    join_touching(loose, sets);
    join_nested(loose, sets);
    for (const std::vector<std::uint32_t>& group : sets.sets()) {
        std::vector<SpaceFace> faces;
        for (const std::uint32_t one : group) {
            faces.insert(faces.end(), loose[one].faces.begin(), loose[one].faces.end());
        }
        if (is_solid(faces)) {
            std::ranges::for_each(
                group, [&](std::uint32_t one) { features[loose[one].feature].building.footprint.clear(); });
            give_shell(shell_of(faces), features[loose[group.front()].feature]);
        }
    }
    std::erase_if(features, [](const Feature& feature) { return feature.building.footprint.empty(); });
}

}  // namespace sunfield
