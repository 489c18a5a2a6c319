#include "study/sensors/open_roofs.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/result_overlay.h"
#include "study/sensors/convex.h"

namespace sunfield {
namespace {

/// Faces that are closer together than this lie in one plane.
constexpr double same_level_m = 0.002;

/// A model's floor shows beside its roof by up to this much, where their corners were rounded differently.
constexpr double sliver_m = 0.005;

/// A triangle that is not upright.
struct Face {
    RoofPiece surface;
    Box2 box;
    double bottom_z = 0;
    double top_z = 0;
    int size_class = 0;  ///< This grows by one as the area in plan grows sixteenfold.
    /// The face's building, solid and index. Of two faces in one plane, the earlier covers the later. The
    /// building comes first, since the order of the solids depends on how much of a city was read.
    std::array<std::size_t, 3> order{};
};

bool overlap(const Box2& a, const Box2& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

void add_faces(const OpenRoofs::Solid& solid, std::size_t number, const Box2& near,
               std::vector<Face>& faces) {
    for (std::size_t i = solid.first; i < solid.end; i += 3) {
        const glm::dvec3 a = solid.tile->position(i);
        glm::dvec3 b = solid.tile->position(i + 1);
        glm::dvec3 c = solid.tile->position(i + 2);
        if (solid.tile->is_shells && glm::cross(b - a, c - a).z < 0) {
            std::swap(b, c);  // A model's faces may be wound either way.
        }
        const glm::dvec3 facing = glm::cross(b - a, c - a);
        const Box3 box{glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
        if (facing.z > std::max(1e-3 * glm::length(facing), 1e-9) && overlap(plan(box), near)) {
            faces.push_back({{{a, b, c}, glm::normalize(facing), a},
                             plan(box),
                             box.min.z,
                             box.max.z,
                             std::ilogb(facing.z) / 4,
                             {solid.building, number, i}});
        }
    }
}

bool is_sliver(const Ring& ring) {
    const glm::dvec2 size = bounds({{ring}}).size();
    return signed_area(ring) < sliver_m * glm::length(size) / 2;
}

/// Returns the parts of `face` that each of the others lies above.
std::vector<Ring> covers_of(const Face& face, std::span<const Face* const> others) {
    std::vector<Ring> covers;
    for (const Face* other : others) {
        const double lead_m = other->order < face.order ? same_level_m : -same_level_m;
        Ring above = clip_convex(
            convex_intersection(other->surface.plan, face.surface.plan),
            [&](glm::dvec2 place) { return other->surface.z_at(place) + lead_m - face.surface.z_at(place); });
        if (signed_area(above) > 1e-6) {
            covers.push_back(std::move(above));
        }
    }
    return covers;
}

void add_open_pieces(const Face& face, std::span<const Face* const> others, std::vector<RoofPiece>& pieces) {
    std::vector<const Face*> near;
    std::ranges::copy_if(others, std::back_inserter(near), [&](const Face* other) {
        return other != &face && other->top_z + same_level_m >= face.bottom_z &&
               overlap(other->box, face.box);
    });
    // A floor inside a model lies under many others. The few largest and highest usually hide all of it, so
    // those are tried before the rest.
    const auto few = std::span(near).first(std::min<std::size_t>(near.size(), 24));
    std::ranges::nth_element(near, near.begin() + std::ssize(few), std::greater(),
                             [](const Face* other) { return std::pair(other->size_class, other->top_z); });
    std::vector<Ring> open{face.surface.plan};
    for (const std::span<const Face*> batch : {few, std::span(near).subspan(few.size())}) {
        const std::vector<Ring> covers = covers_of(face, open.empty() ? batch.first(0) : batch);
        if (covers.empty()) {
            continue;
        }
        for (const Ring& ring : std::exchange(open, {})) {
            std::ranges::remove_copy_if(convex_difference(ring, covers), std::back_inserter(open), is_sliver);
        }
    }
    for (Ring& ring : open) {
        pieces.push_back({std::move(ring), face.surface.normal, face.surface.point});
    }
}

/// Halves the faces again and again, so that each is compared only with the others that lie near it.
void find_open_pieces(std::span<const Face*> faces, std::vector<const Face*> others,
                      std::vector<RoofPiece>& pieces) {
    constexpr std::size_t few = 16;
    Box2 box;
    std::ranges::for_each(faces, [&](const Face* face) { box.add(face->box); });
    std::erase_if(others, [&](const Face* other) { return !overlap(other->box, box); });
    if (faces.size() <= few || others.size() <= few) {
        std::ranges::for_each(faces, [&](const Face* face) { add_open_pieces(*face, others, pieces); });
        return;
    }
    Box2 centres;
    std::ranges::for_each(faces, [&](const Face* face) { centres.add(face->box.centre()); });
    const int axis = centres.size().x > centres.size().y ? 0 : 1;
    const std::size_t half = faces.size() / 2;
    std::ranges::nth_element(faces, faces.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Face* face) { return face->box.centre()[axis]; });
    std::vector<RoofPiece> later;
    tbb::parallel_invoke([&] { find_open_pieces(faces.first(half), others, pieces); },
                         [&] { find_open_pieces(faces.subspan(half), others, later); });
    std::ranges::move(later, std::back_inserter(pieces));
}

void add_solids(const Tile& tile, bool is_replaced, std::vector<OpenRoofs::Solid>& solids) {
    for (std::size_t i = 0; i < tile.exposed_indices; i += 3) {
        const std::uint32_t building = tile.vertices[tile.indices[i]].index_tint & no_building;
        if (i == 0 || solids.back().building != building) {
            solids.push_back({&tile, i, i, building, is_replaced});
        }
        for (OpenRoofs::Solid& solid = solids.back(); solid.end < i + 3; ++solid.end) {
            solid.box.add(glm::dvec2(tile.position(solid.end)));
            solid.top_z = std::max(solid.top_z, tile.position(solid.end).z);
        }
    }
}

std::vector<OpenRoofs::Solid> solids_in(const Scene& scene, Scenario scenario) {
    std::vector<OpenRoofs::Solid> solids;
    for (const Tile& tile : scene.tiles) {
        if (scenario == Scenario::after || !tile.is_proposed) {
            add_solids(tile, false, solids);
        }
    }
    if (scenario == Scenario::before) {
        std::ranges::for_each(scene.replaced_tiles,
                              [&](const Tile& tile) { add_solids(tile, true, solids); });
    }
    return solids;
}

std::vector<BoxTree::Item> boxes_of(const std::vector<OpenRoofs::Solid>& solids) {
    std::vector<BoxTree::Item> boxes(solids.size());
    for (std::size_t i = 0; i < solids.size(); ++i) {
        boxes[i] = {solids[i].box, i};
    }
    return boxes;
}

}  // namespace

OpenRoofs::OpenRoofs(const Scene& scene, Scenario scenario)
    : solids_(solids_in(scene, scenario)), tree_(boxes_of(solids_)) {}

std::vector<RoofPiece> OpenRoofs::pieces_of(std::size_t solid) const {
    std::vector<std::size_t> others;
    tree_.for_each_in(solids_[solid].box, [&](std::size_t other) {
        if (other != solid) {
            others.push_back(other);
        }
    });
    // In a heap of footprints, a few of the highest hide most of the others wholly.
    for (std::size_t count = 32; 4 * count < others.size(); count *= 4) {
        std::ranges::nth_element(others, others.begin() + static_cast<std::ptrdiff_t>(count), {},
                                 [&](std::size_t other) { return std::pair(-solids_[other].top_z, other); });
        if (pieces_among(solid, std::span(others).first(count)).empty()) {
            return {};
        }
    }
    // The pieces, and so the places of a small roof's sensors, must not depend on how the mesh was tiled.
    std::ranges::sort(others, {},
                      [&](std::size_t other) { return std::pair(solids_[other].building, other); });
    return pieces_among(solid, others);
}

std::vector<RoofPiece> OpenRoofs::pieces_among(std::size_t solid, std::span<const std::size_t> others) const {
    const Box2& box = solids_[solid].box;
    std::vector<Face> faces;
    add_faces(solids_[solid], solid, box, faces);
    for (const std::size_t other : others) {
        add_faces(solids_[other], other, box, faces);
    }
    std::vector<const Face*> own;
    std::vector<const Face*> all;
    for (const Face& face : faces) {
        const bool is_own = face.order[1] == solid;
        if (is_own && face.surface.normal.z >= least_roof_normal_z) {
            own.push_back(&face);
        }
        // Only a model can overhang itself.
        if (!is_own || solids_[solid].tile->is_shells) {
            all.push_back(&face);
        }
    }
    std::vector<RoofPiece> pieces;
    find_open_pieces(own, std::move(all), pieces);
    return pieces;
}

}  // namespace sunfield
