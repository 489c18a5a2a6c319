#include "import/models/glass.h"

#include <algorithm>

#include "core/disjoint_sets.h"
#include "import/models/face_sides.h"

namespace sunfield {

void glaze(Shell::Face& face, float opacity) {
    if (opacity < 0.9F) {
        face.color = face.texture == 0 ? Srgb::of_linear(0.2F * face.color.linear()) : face.color;
        face.roughness = 0.08F;
        face.opacity = std::clamp(opacity, 0.4F, 0.85F);  // Clearer glass would not be seen at all.
    }
}

void give_transmittance(Shell& shell, double share) {
    constexpr double thickest_pane_m = 0.2;
    std::vector<Shell::Face*> panes;
    std::vector<glm::dvec3> corners;
    for (Shell::Face& face : shell.faces) {
        if (face.opacity < 1) {
            panes.push_back(&face);
            for (std::size_t i = 0; i < 3; ++i) {  // The faces of a model are triangles.
                corners.push_back(shell.points[face.rings.front()[i]]);
            }
        }
    }
    DisjointSets pieces(panes.size());
    const Corners welded = weld(corners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        pieces.join(i / 3, welded[i] / 3);
    }
    for (const Corners& piece : pieces.sets()) {
        const glm::dvec3 apex = corners[std::size_t{3} * piece.front()];
        glm::dvec3 opening(0);
        double area_m2 = 0;
        double volume_m3 = 0;
        for (const std::size_t i : piece) {
            const glm::dvec3 facing =
                glm::cross(corners[3 * i + 1] - corners[3 * i], corners[3 * i + 2] - corners[3 * i]) / 2.0;
            opening += facing;
            area_m2 += glm::length(facing);
            volume_m3 += glm::dot(facing, corners[3 * i] - apex) / 3;
        }
        const bool is_thin_solid =
            glm::length(opening) < 0.01 * area_m2 && 2 * std::abs(volume_m3) < thickest_pane_m * area_m2;
        for (const std::size_t i : piece) {
            panes[i]->transmittance = static_cast<float>(is_thin_solid ? std::sqrt(share) : share);
        }
    }
}

}  // namespace sunfield
