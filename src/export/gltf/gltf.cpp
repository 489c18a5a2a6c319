#include "export/gltf/gltf.h"

#include "core/text.h"
#include "export/gltf/parts.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

gltf::Extras frame_of(const GltfSource& source) {
    const LatLon origin = source.scene.origin;
    const bool has_relief = source.scene.land.terrain.has_relief;
    const glm::dvec2 tangent = source.scene.land.terrain.tangent_point;
    const std::string curvature =
        tangent == glm::dvec2(0) ? "(x*x + z*z) / 12742000."
                                 : fmt::format("((x{:+})^2 + (z{:+})^2) / 12742000.", -tangent.x, tangent.y);
    gltf::Extras frame{
        {"origin_lat", origin.lat},
        {"origin_lon", origin.lon},
        {"crs", local_crs(origin)},
        {"axes", "Metres from the origin: +x is east, +y is up, and -z is true north."},
        {"vertical",
         has_relief
             ? "y is the elevation in the terrain's own datum, less the Earth's curvature: " + curvature
             : "y is the height above level ground."}};
    if (has_relief && source.settings.terrain.exaggeration != 1) {
        frame["terrain_exaggeration"] = source.settings.terrain.exaggeration;
    }
    return frame;
}

}  // namespace

void write_gltf(const std::filesystem::path& output, const GltfSource& source, Observer& observer) {
    gltf::Document document(output);
    std::vector<int> roots = gltf::add_ground(document, source, observer);
    observer.progress("Writing", -1);
    for (const std::optional<int> group :
         {gltf::add_buildings(document, source), gltf::add_trees(document, source)}) {
        if (group) {
            roots.push_back(*group);
        }
    }
    roots.push_back(gltf::add_sun(document, source));
    roots.push_back(gltf::add_camera(document, source));
    document.write(roots, credit_line(source.credits, source.settings.caption.credit), frame_of(source));
}

}  // namespace sunfield
