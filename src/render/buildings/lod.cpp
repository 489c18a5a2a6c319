#include "render/buildings/lod.h"

#include <algorithm>

#include "render/buildings/horizon_cull.h"

namespace sunfield {
namespace {

/// A smaller error would save next to nothing, and a larger one is limited by the buildings' own widths.
constexpr double least_error_m = 0.5;
constexpr double most_error_m = 16;

/// facade.glsl has faded out the small parts of a window where a pixel is 0.3 m wide. Pixels are somewhat
/// narrower at the sides of a picture.
constexpr double flat_beyond_m = 0.4;

/// Returns how far out in the picture a box lies: 0 if any of it is in the middle, rising to 1 at the edges.
double outwardness(const Box3& box, const View& view) {
    Box2 seen;
    for (const glm::dvec3 corner : corners(box)) {
        const std::optional<glm::dvec2> place = view.place_in_picture(corner);
        if (!place) {
            return 0;
        }
        seen.add(*place / glm::dvec2(view.picture_size) * 2.0 - 1.0);
    }
    return glm::smoothstep(0.2, 1.0, seen.distance({0, 0}));
}

}  // namespace

std::vector<TileLod> choose_details(const Scene& scene, const View& whole, const Settings& settings) {
    const glm::dvec3 eye = whole.camera.eye;
    HorizonCuller horizon_culler(eye);
    if (settings.render.cull.value_or(true) && !whole.camera.orthographic()) {
        std::ranges::for_each(scene.tiles, [&](const Tile& tile) { horizon_culler.add(tile); });
    }
    const BuildingSettings& buildings = settings.buildings;
    const double edge_loss = settings.render.edge_loss;
    std::vector<TileLod> details;
    details.reserve(scene.tiles.size());
    for (const Tile& tile : scene.tiles) {
        const double loss = edge_loss > 0 ? std::exp2(3 * edge_loss * outwardness(tile.bounds, whole)) : 1;
        const double pixel_m =
            settings.pass == Pass::color ? loss * whole.metres_per_pixel(tile.bounds.distance(eye)) : 0;
        const double error_m = std::min(buildings.error_px * pixel_m, most_error_m);
        const bool is_plain = buildings.plain_beyond_m > 0 && pixel_m > buildings.plain_beyond_m;
        details.push_back(
            {error_m < least_error_m ? 0 : static_cast<float>(std::exp2(std::floor(std::log2(error_m)))),
             is_plain                  ? FacadeDetail::plain
             : pixel_m > flat_beyond_m ? FacadeDetail::flat
                                       : FacadeDetail::full,
             horizon_culler.hides(tile.bounds)});
    }
    return details;
}

}  // namespace sunfield
