#include "import/models/ifc_model.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "core/fail.h"
#include "core/text.h"
#include "geo/crs.h"
#include "geo/reader_program.h"
#include "geo/sandbox.h"
#include "geo/streams.h"
#include "import/models/glass.h"
#include "import/models/shells.h"
#include "import/scripts/reader_script.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

constexpr ReaderProgram ifcopenshell{"IFC", "IfcOpenShell", "ifcopenshell", "python3"};

glm::dvec3 vector_of(const Json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
}

Shell read_triangles(const std::string& path, const Json& materials) {
    std::vector<Shell::Face> looks;
    for (const Json& material : materials) {
        looks.push_back({{}, Shell::Surface::painted, Srgb::of_encoded(vector_of(material))});
        glaze(looks.back(), material.at(3));
    }
    struct Triangle {
        std::array<glm::dvec3, 3> corners;
        double material;
    } triangle{};
    Shell shell;
    for (std::ifstream stream(path, std::ios::binary);
         stream.read(reinterpret_cast<char*>(&triangle), sizeof(triangle));) {
        const auto first = static_cast<std::uint32_t>(shell.points.size());
        shell.points.insert(shell.points.end(), triangle.corners.begin(), triangle.corners.end());
        shell.faces.emplace_back(looks.at(static_cast<std::size_t>(triangle.material))).rings = {
            {first, first + 1, first + 2}};
    }
    return shell;
}

/// Returns how far one has to go from a place, in plan, until there is open sky above it.
double way_out_m(const Grid<float>& tops, glm::dvec3 place, glm::dvec2 direction) {
    constexpr double deepest_loggia_m = 6;
    for (int step = 1; step * tops.cell_m < deepest_loggia_m; ++step) {
        const glm::ivec2 cell = tops.cell_at(glm::dvec2(place) + step * tops.cell_m * direction);
        if (!tops.holds(cell) || tops[cell] < place.z) {
            return step * tops.cell_m;
        }
    }
    return std::numeric_limits<double>::infinity();
}

/// Adds the windows that look outside, each facing the side on which the open sky is nearer.
void add_windows(const Json& windows, Shell& shell) {
    const Grid<float> tops = windows.empty() ? Grid<float>() : tops_of(shell, 1000);
    for (const Json& window : windows) {
        const glm::dvec3 middle = vector_of(window.at("middle"));
        glm::dvec3 normal = vector_of(window.at("axis"));
        if (std::abs(normal.z) > 0.3) {
            normal *= glm::sign(normal.z);
        } else {
            const double ahead_m = way_out_m(tops, middle, normal);
            const double behind_m = way_out_m(tops, middle, -normal);
            if (std::isinf(std::min(ahead_m, behind_m)) || glm::length(normal) < 0.5) {
                continue;
            }
            normal *= ahead_m <= behind_m ? 1 : -1;
        }
        shell.windows.push_back({middle + window.at("half_thickness").get<double>() * normal, normal,
                                 window.at("id"), window.at("name"), window.at("floor"), window.at("room")});
    }
}

bool is_far_from_origin(const Shell& shell) {
    return glm::length(glm::dvec2(shell.points.front())) > farthest_from_own_origin_m;
}

/// Programs write a height of 0 when they know none, unless the model itself has elevations.
std::optional<double> zero_elevation(double stated_m, const Shell& shell) {
    const bool has_elevations =
        std::ranges::all_of(shell.points, [](glm::dvec3 point) { return point.z > 5; });
    return stated_m != 0 || has_elevations ? std::optional(stated_m) : std::nullopt;
}

/// Places the design by its map conversion. Returns false if no CRS is known for that.
bool place_by_map(const Json& map, const Input& input, const std::string& spare_crs, Design& design) {
    bool is_placed = false;
    run_offline([&](bool /*sealed*/) {
        const GdalScope gdal;
        const std::string own(split(map.at("crs").get_ref<const std::string&>(), " ").front());
        const std::string crs =
            input.crs.empty() && own.find(':') != std::string::npos && find_crs(own) ? own : spare_crs;
        if (crs.empty()) {
            return;
        }
        const glm::dvec3 origin = vector_of(map.at("origin"));
        design.rotation_deg = map.at("bearing");
        const glm::dvec2 middle =
            is_far_from_origin(design.shell) ? centre_on_origin(design.shell) : glm::dvec2(0);
        const glm::dvec3 aside = middle.x * direction_at(design.rotation_deg + 90, 0) +
                                 middle.y * direction_at(design.rotation_deg, 0);
        place_on_map(design, origin + aside, crs, input.path.string());
        design.zero_elevation_m = zero_elevation(origin.z, design.shell);
        is_placed = true;
    });
    return is_placed;
}

void place_by_site(const Json& site, const Input& input, Design& design) {
    const glm::dvec3 origin = vector_of(site.at("origin"));
    const glm::dvec3 place = vector_of(site.at("place"));
    if (std::abs(place.x) > 90 || std::abs(place.y) > 360) {
        return;
    }
    design.shell.for_each_place([&](glm::dvec3& point) { point -= glm::dvec3(origin.x, origin.y, 0); });
    if (is_far_from_origin(design.shell)) {
        centre_on_origin(design.shell);
    }
    design.position = {place.x, std::remainder(place.y, 360)};
    design.zero_elevation_m = zero_elevation(place.z == 0 ? 0 : place.z - origin.z, design.shell);
    if (input.position.empty()) {
        design.warnings.push_back(fmt::format(
            "{}: it has no map conversion, so it was placed by its site's latitude and longitude ({:.5f}, "
            "{:.5f}), "
            "which are often only those of a town. If they are, give it a position in a site file.",
            input.path.string(), place.x, place.y));
    }
}

}  // namespace

bool is_ifc(const Input& input) {
    const std::string start = input.features ? "" : opening_of(input.path);
    return start.find("ISO-10303-21") < 64 &&
           start.find("'IFC", start.find("FILE_SCHEMA")) != std::string::npos;
}

Design read_ifc(const Input& input, const std::string& crs, Observer& observer) {
    const ReaderRun run(ifcopenshell, input.path, 2);
    run.run_script(reader_script("ifc_faces.py"), {std::to_string(most_model_triangles)}, observer);
    const Json facts = Json::parse(std::ifstream(run.output(0)));
    Design design{read_triangles(run.output(1), facts.at("materials"))};
    if (const std::vector<std::string> failed = facts.at("failed"); !failed.empty()) {
        design.warnings.push_back(
            fmt::format("{}: {} left out, since IfcOpenShell cannot build their shape: {}.",
                        input.path.string(), counted(failed.size(), "element"), list_some(failed, 4)));
    }
    if (design.shell.faces.empty()) {
        return design;
    }
    add_windows(facts.at("windows"), design.shell);
    const Json& map = facts.at("map");
    if ((!map.is_null() && place_by_map(map, input, crs, design)) ||
        (is_far_from_origin(design.shell) && !crs.empty())) {
        return design;
    }
    if (!map.is_null() && input.position.empty()) {
        refuse(
            "{}: its map conversion names no CRS that PROJ knows. Say which with --crs, or give it a "
            "position in a site file.",
            input.path.string());
    }
    design.rotation_deg = map.is_null() ? facts.at("bearing") : map.at("bearing");
    if (!facts.at("site").is_null()) {
        place_by_site(facts.at("site"), input, design);
    }
    return design;
}

}  // namespace sunfield
