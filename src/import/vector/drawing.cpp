#include "import/vector/drawing.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/streams.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

/// Calls `take` with each group code and its value, until that returns false. A binary drawing has none.
void for_each_group(const std::string& path, const std::string& file,
                    const std::function<bool(int, std::string_view)>& take) {
    if (read_bytes(path, 18) == "AutoCAD Binary DXF") {
        return;
    }
    std::optional<int> code;
    for_each_line(path, file, 1U << 20U, [&](std::string_view line) {
        if (!code) {
            code = static_cast<int>(std::clamp(parse_number(trim(line)).value_or(-1), -1.0, 9999.0));
            return true;
        }
        return take(std::exchange(code, std::nullopt).value(), trim(line));
    });
}

/// The groups of a MESH entity: its vertices, and then each face as a count and that many indices.
struct Mesh {
    std::vector<glm::dvec3> points;
    std::vector<double> list;
    int section = 0;  ///< The last of the codes 92 to 95, which start vertices, faces, edges and creases.

    void add(int code, double value) {
        section = code >= 92 && code <= 95 ? std::max(code, section) : section;
        if (section == 92 && code == 10) {
            points.emplace_back(value, 0, 0);
        } else if (section == 92 && (code == 20 || code == 30) && !points.empty()) {
            points.back()[code / 10 - 1] = value;
        } else if (section == 93 && code == 90) {
            list.push_back(value);
        }
    }

    [[nodiscard]] std::vector<SpaceFace> faces(const std::string& file) const {
        std::vector<SpaceFace> all;
        double left = 0;
        for (const double number : list) {
            if (left <= 0) {
                left = number;
                all.emplace_back(1);
            } else if (number >= 0 && number < static_cast<double>(points.size())) {
                all.back().front().push_back(points[static_cast<std::size_t>(number)]);
                --left;
            } else {
                refuse("{}: a mesh in it has a face with no such vertex. Export the drawing again.", file);
            }
        }
        std::erase_if(all, [](const SpaceFace& face) { return face.front().size() < 3; });
        return all;
    }
};

class ExtrasReader {
public:
    ExtrasReader(std::string file, const std::string& layer)
        : file_(std::move(file)), wanted_(lower(layer)) {}

    void add(int code, std::string_view value) {
        if (code == 0 || code == 9) {
            end_entity();
            entity_ = value;
        } else if (code == 2 && entity_ == "SECTION") {
            section_ = value;
        } else if (code == 8) {
            is_wanted_ = wanted_.empty() || lower(value) == wanted_;
        } else if (entity_ == "MESH") {
            mesh_.add(code, parse_number(value).value_or(0));
        } else if (entity_ == "$INSUNITS") {
            const std::map<std::string_view, double> units{
                {"1", 0.0254}, {"2", 0.3048}, {"4", 0.001}, {"5", 0.01}, {"6", 1}};
            extras_.unit_m = units.contains(value) ? std::optional(units.at(value)) : std::nullopt;
        } else if (code == 100 && (value == "AcDbModelerGeometry" || value == "AcDbPolygonMesh")) {
            unread_ += is_wanted_ ? 1 : 0;
        }
    }

    DrawingExtras finish() {
        if (unread_ > 0) {
            extras_.warning = fmt::format(
                "{} left out: ACIS solids and surfaces, polygon meshes, and meshes inside blocks are not "
                "read. "
                "Explode the blocks, and convert the rest to meshes, as with MESHSMOOTH.",
                counted(unread_, "3D object"));
        }
        return std::move(extras_);
    }

private:
    void end_entity() {
        if (entity_ == "MESH" && is_wanted_ && section_ != "ENTITIES") {
            ++unread_;
        } else if (entity_ == "MESH" && is_wanted_ && !mesh_.faces(file_).empty()) {
            extras_.meshes.push_back(mesh_.faces(file_));
        }
        mesh_ = {};
    }

    std::string file_;
    std::string wanted_;
    std::string section_;
    std::string entity_;
    bool is_wanted_ = true;
    Mesh mesh_;
    std::size_t unread_ = 0;
    DrawingExtras extras_;
};

}  // namespace

DrawingExtras read_drawing_extras(const std::string& path, const std::string& file,
                                  const std::string& layer) {
    ExtrasReader reader(file, layer);
    for_each_group(path, file, [&](int code, std::string_view value) {
        reader.add(code, value);
        return true;
    });
    return reader.finish();
}

bool is_drawing_of_a_design(const Input& input) {
    constexpr double farthest_m = 5000;
    const std::filesystem::path name = ending_of(input.path) == ".gz" ? input.path.stem() : input.path;
    if (ending_of(name) != ".dxf" || !input.crs.empty() || opening_of(input.path).empty()) {
        return false;
    }
    const GdalScope gdal;
    ExtrasReader header(input.path.string(), "");
    std::string section;
    std::string entity;
    bool has_faces = false;
    std::size_t groups = 0;
    glm::dvec2 first(0);  // The first place at which anything is drawn.
    for_each_group(gdal_path(input.path), input.path.string(), [&](int code, std::string_view value) {
        entity = code == 0 ? value : entity;
        section = code == 2 && entity == "SECTION" ? value : section;
        if (section == "HEADER") {
            header.add(code, value);
        }
        has_faces = has_faces || (code == 0 && is_among(value, "3DFACE MESH")) || value == "AcDbPolyFaceMesh";
        if (section == "ENTITIES" && (code == 10 || code == 20) && first[code / 10 - 1] == 0) {
            first[code / 10 - 1] = parse_number(value).value_or(0);
        }
        return ++groups < 2'000'000 && !(has_faces && first.x != 0 && first.y != 0);
    });
    // Drawings on a map often keep their template's millimetres, so no design lies beyond 100,000 units.
    return has_faces && glm::length(first) < std::min(farthest_m / header.finish().unit_m.value_or(1), 1e5);
}

}  // namespace sunfield
