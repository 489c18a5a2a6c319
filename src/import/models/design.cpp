#include "import/models/design.h"

#include <glm/mat3x3.hpp>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/crs.h"
#include "geo/files.h"
#include "geo/sandbox.h"
#include "import/models/assimp_model.h"
#include "import/models/face_sides.h"
#include "import/models/ifc_model.h"
#include "import/models/kml_models.h"
#include "import/models/placing.h"
#include "import/raster/raster_file.h"
#include "import/vector/drawing.h"
#include "import/vector/feature_crs.h"
#include "import/vector/lon_lat.h"
#include "import/vector/ogr_rows.h"
#include "import/vector/solids.h"

namespace sunfield {
namespace {

Design read_drawing(const Input& input, const Placing& placing, Observer& observer) {
    const std::string file = input.path.string();
    std::vector<SpaceFace> faces;
    DrawingExtras extras;
    run_offline([&](bool sealed) {
        GdalScope gdal;
        const Layer drawing = open_layers(input, "", gdal, sealed, observer).front();
        if (drawing.driver != "DXF") {
            refuse("{}: a model must be IFC, glTF, OBJ, COLLADA, KMZ, FBX, STL or DXF.", file);
        }
        while (const Owned<OGRFeatureH, OGR_F_Destroy> entity{OGR_L_GetNextFeature(drawing.handle)}) {
            if (GeometryHandle geometry = OGR_F_GetGeometryRef(entity.get())) {
                std::ranges::move(faces_of(geometry), std::back_inserter(faces));
            }
            if (faces.size() > most_model_triangles) {
                refuse_too_many_triangles(file);
            }
        }
        require_whole(file, gdal.take_failure());
        extras = read_drawing_extras(drawing.path, file, input.layer);
    });
    for (const std::vector<SpaceFace>& mesh : extras.meshes) {
        faces.insert(faces.end(), mesh.begin(), mesh.end());
    }
    Design design{shell_of(faces)};
    for (Shell::Face& face : design.shell.faces) {
        face.surface = Shell::Surface::painted;
        face.color = {0xd8d4cc};
    }
    const double unit_m = placing.unit_m.value_or(extras.unit_m.value_or(1));
    for (glm::dvec3& point : design.shell.points) {
        point = unit_m * (placing.is_y_up.value_or(false) ? glm::dvec3(point.x, -point.z, point.y) : point);
    }
    design.doubt = placing.unit_m || extras.unit_m ? "" : "this drawing states no unit";
    if (!extras.warning.empty()) {
        design.warnings.push_back(fmt::format("{}: {}", file, extras.warning));
    }
    return design;
}

Design read_in_own_axes(const Input& input, const Placing& placing, const std::string& crs,
                        Observer& observer) {
    if (is_ifc(input)) {
        return read_ifc(input, crs, observer);
    }
    require_readable(input.path);
    const bool is_kml =
        ending_of(input.path) == ".kml" || ending_of(input.path) == ".kmz" || is_kml_of_models(input);
    if (!is_kml && !is_model_file(input.path)) {
        return read_drawing(input, placing, observer);
    }
    Design design;
    RasterAccess::run([&](RasterAccess& access) {
        design = is_kml ? read_kml_models(input, placing, access)
                        : read_with_assimp({model_in(input.path), input.path.string()}, placing, access);
    });
    return design;
}

/// Drops the faces that repeat another with the same winding, as older exports of SketchUp write the back of
/// each. The one with a texture stays. Plain repeats go only from a model that is mostly doubled, since
/// overlapping solids may share a face too.
void drop_repeats(Shell& shell) {
    const Corners welded = weld(shell.points);
    std::vector<std::tuple<Corners, bool, std::size_t>> keys;
    for (const Shell::Face& face : shell.faces) {
        Corners ring = face.rings.front();
        std::ranges::for_each(ring, [&](std::uint32_t& corner) { corner = welded[corner]; });
        std::ranges::rotate(ring, std::ranges::min_element(ring));
        keys.emplace_back(std::move(ring), face.texture == 0, keys.size());
    }
    std::ranges::sort(keys);
    std::vector<std::pair<std::size_t, bool>>
        repeats;  // Each is a face, and whether it repeats a textured one.
    for (std::size_t i = 1, first = 0; i < keys.size(); ++i) {
        first = std::get<Corners>(keys[i]) == std::get<Corners>(keys[first]) ? first : i;
        if (first != i) {
            repeats.emplace_back(std::get<2>(keys[i]), !std::get<bool>(keys[first]));
        }
    }
    for (const auto& [face, has_textured_twin] : repeats) {
        if (has_textured_twin || 3 * repeats.size() > keys.size()) {
            shell.faces[face].rings.clear();
        }
    }
    std::erase_if(shell.faces, [](const Shell::Face& face) { return face.rings.empty(); });
}

/// Places a design whose coordinates are those of a map.
void take_from_map(Design& design, const Placing& placing, const std::string& crs, const std::string& file) {
    const glm::dvec2 middle = centre_on_origin(design.shell);
    if (placing.position && crs.empty()) {
        design.warnings.push_back(fmt::format(
            "{}: it is in a map's coordinates, so its middle was put at its position. To place it by its "
            "coordinates, give it a crs and no position.",
            file));
        return;
    }
    if (crs.empty()) {
        refuse(
            "{}: it lies at ({:.0f}, {:.0f}), far from its own origin. If those are a map's coordinates, say "
            "which with --crs. Otherwise check unit (m, cm, mm, ft or in) for this input in a site file.",
            file, middle.x, middle.y);
    }
    run_offline([&](bool /*sealed*/) {
        const GdalScope gdal;
        // A format with no unit has that of the map.
        const double unit_m = design.doubt.empty() || placing.unit_m
                                  ? 1
                                  : OSRGetLinearUnits(parse_crs(crs, file).get(), nullptr);
        const double scale = place_on_map(design, unit_m * middle, crs, file);
        design.shell.for_each_place(
            [&](glm::dvec3& point) { point *= unit_m * glm::dvec3(scale, scale, 1); });
    });
    design.doubt.clear();
    // A design on a map has either elevations, or its ground floor at 0.
    if (std::ranges::all_of(design.shell.points, [](glm::dvec3 point) { return point.z > 1; })) {
        design.zero_elevation_m = 0;
    }
}

}  // namespace

void refuse_too_many_triangles(const std::string& file) {
    refuse("{}: a model may have {} triangles at most. Export it without its furniture and planting.", file,
           grouped(most_model_triangles));
}

void turn(Shell& shell, double rotation_deg) {
    const glm::dmat3 axes(direction_at(rotation_deg + 90, 0), direction_at(rotation_deg, 0), {0, 0, 1});
    shell.for_each_place([&](glm::dvec3& point) { point = axes * point; });
    for (Shell::Window& window : shell.windows) {
        window.normal = axes * window.normal;
    }
}

glm::dvec2 centre_on_origin(Shell& shell) {
    Box2 box;
    std::ranges::for_each(shell.points, [&](glm::dvec2 point) { box.add(point); });
    shell.for_each_place([&](glm::dvec3& point) { point -= glm::dvec3(box.centre(), 0); });
    return box.centre();
}

double place_on_map(Design& design, glm::dvec2 place_m, const std::string& crs, const std::string& file) {
    constexpr double step_m = 10;
    const Crs system = parse_crs(crs, file);
    if (OSRIsProjected(system.get()) == 0) {
        refuse("{}: a model's CRS must be a projected one, and {} is in degrees.", file, in_quotes(crs));
    }
    const double unit_m = OSRGetLinearUnits(system.get(), nullptr);
    FeatureSet set;
    set.file = file;
    set.features.emplace_back().building.footprint = {
        {{place_m / unit_m, (place_m + glm::dvec2(0, step_m)) / unit_m}}};
    to_lon_lat(set, system.get());
    std::ranges::move(set.warnings, std::back_inserter(design.warnings));
    const Ring& ends = set.features.at(0).building.footprint[0][0];
    const glm::dvec2 grid_north =
        glm::dvec2(std::remainder(ends[1].x - ends[0].x, 360), ends[1].y - ends[0].y) *
        metres_per_degree(ends[0].y);
    design.position = {ends[0].y, ends[0].x};
    design.rotation_deg += azimuth_of(grid_north);
    return glm::length(grid_north) / step_m;
}

Design read_design(const Input& input, const std::string& spare_crs, Observer& observer) {
    constexpr double surely_on_a_map_m = 100'000;
    const std::string file = input.path.string();
    const Placing placing = placing_of(input);
    const std::string& crs = input.crs.empty() ? spare_crs : input.crs;
    Design design = read_in_own_axes(input, placing, crs, observer);
    const auto is_finite = [](glm::dvec3 point) { return std::isfinite(point.x + point.y + point.z); };
    if (design.shell.faces.empty() || !std::ranges::all_of(design.shell.points, is_finite)) {
        refuse(
            "{}: the model has no faces, or has coordinates that are no numbers. Export it again as a mesh. "
            "{}",
            file, join(design.warnings, " "));
    }
    drop_repeats(design.shell);
    const double off_centre_m = glm::length(glm::dvec2(design.shell.points.front()));
    const bool has_own_crs = !input.crs.empty() && !placing.position;
    if (off_centre_m > (has_own_crs ? farthest_from_own_origin_m : surely_on_a_map_m)) {
        take_from_map(design, placing, crs, file);
    }
    design.position = placing.position ? placing.position : design.position;
    design.rotation_deg = placing.rotation_deg.value_or(design.rotation_deg);
    return design;
}

}  // namespace sunfield
