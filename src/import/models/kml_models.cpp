#include "import/models/kml_models.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/streams.h"
#include "import/models/assimp_model.h"
#include "import/vector/lon_lat.h"
#include "import/xml_members.h"

namespace sunfield {
namespace {

constexpr std::size_t most_models = 2000;

/// Returns GDAL's path to the KML text of a file, or an empty string.
std::string document_of(const std::filesystem::path& path) {
    const std::string ending = ending_of(path);
    for (const std::string& member :
         ending == ".kml" || is_zip(path) ? members_of(path) : std::vector<std::string>()) {
        if (ending_of(member) == ".kml") {
            return member;
        }
    }
    return {};
}

std::vector<XmlElement> models_in(const ModelFolder& document) {
    std::vector<XmlElement> models;
    read_xml_members(document.path, document.file, "", [&](const XmlElement& member) {
        std::ranges::transform(member.find_all("Model"), std::back_inserter(models),
                               [](const XmlElement* one) { return *one; });
    });
    return models;
}

double number_in(const XmlElement& model, const char* group, const char* name, double usual,
                 const std::string& file) {
    const std::string_view text = model.find(group).text_of(name);
    const std::optional<double> number = text.empty() ? usual : parse_number(text);
    if (!number) {
        refuse("{}: the {} of a model is {}, which is no number.", file, name, in_quotes(text));
    }
    return *number;
}

void append(Design piece, Design& whole, const std::string& file) {
    Shell& shell = whole.shell;
    if (shell.faces.size() + piece.shell.faces.size() > most_model_triangles) {
        refuse_too_many_triangles(file);
    }
    for (Shell::Face& face : piece.shell.faces) {
        std::ranges::for_each(face.rings.front(),
                              [&](std::uint32_t& point) { point += shell.points.size(); });
        face.texture += face.texture == 0 ? 0 : whole.textures.size();
        shell.faces.push_back(std::move(face));
    }
    piece.shell.uvs.resize(piece.shell.points.size());
    std::ranges::move(piece.shell.points, std::back_inserter(shell.points));
    std::ranges::move(piece.shell.uvs, std::back_inserter(shell.uvs));
    std::ranges::move(piece.textures, std::back_inserter(whole.textures));
    std::ranges::move(piece.warnings, std::back_inserter(whole.warnings));
}

}  // namespace

bool is_kml_of_models(const Input& input) {
    const GdalScope gdal;
    const std::string document = document_of(input.path);
    const std::string start = document.empty() ? "" : read_bytes(document, 1U << 20U);
    return (start.find("<Model") != std::string::npos || start.find(":Model") != std::string::npos) &&
           start.find("Polygon>") == std::string::npos;
}

std::vector<std::filesystem::path> models_linked_from(const std::filesystem::path& path) {
    const GdalScope gdal;
    const ModelFolder document{gdal_path(path), path.string()};
    std::vector<std::filesystem::path> found;
    for (const XmlElement& model :
         is_kml_of_models({path}) ? models_in(document) : std::vector<XmlElement>()) {
        if (const std::optional<std::string> linked = document.find(std::string(model.text_of("href")))) {
            found.emplace_back(*linked);
        }
    }
    return found;
}

Design read_kml_models(const Input& input, const Placing& placing, RasterAccess& access) {
    const std::string file = input.path.string();
    const ModelFolder document{document_of(input.path), file};
    const std::vector<XmlElement> models =
        document.path.empty() ? std::vector<XmlElement>() : models_in(document);
    if (models.empty() || models.size() > most_models) {
        refuse("{}: as a model, it must place 1 to {} COLLADA models, and places {}. It may be incomplete.",
               file, grouped(most_models), grouped(models.size()));
    }
    Design whole;
    for (const XmlElement& model : models) {
        const std::optional<std::string> path = document.find(std::string(model.text_of("href")));
        if (!path) {
            refuse("{}: its model {} is not in it or beside it.", file, in_quotes(model.text_of("href")));
        }
        ModelFolder folder{*path, file};
        for (const XmlElement* alias : model.find_all("Alias")) {
            folder.aliases.emplace(alias->text_of("sourceHref"), alias->text_of("targetHref"));
        }
        Design piece = read_with_assimp(folder, placing, access);
        const auto number = [&](const char* group, const char* name, double usual = 0) {
            return number_in(model, group, name, usual, file);
        };
        const LatLon place{std::clamp(number("Location", "latitude"), -90.0, 90.0),
                           std::remainder(number("Location", "longitude"), 360)};
        if (!whole.position) {
            whole.position = place;
            whole.rotation_deg = number("Orientation", "heading");
        }
        const glm::dvec2 aside = glm::dvec2(std::remainder(place.lon - whole.position->lon, 360),
                                            place.lat - whole.position->lat) *
                                 metres_per_degree(place.lat);
        const std::string_view mode = model.text_of("altitudeMode");
        const double up_m =
            mode == "absolute" || mode == "relativeToGround" ? number("Location", "altitude") : 0;
        whole.zero_elevation_m = mode == "absolute" ? std::optional(0.0) : std::nullopt;
        // KML scales a model, and then rolls, tilts and turns it, each clockwise.
        glm::dmat4 transform = glm::translate(
            glm::rotate(glm::dmat4(1), glm::radians(whole.rotation_deg), {0, 0, 1}), {aside, up_m});
        transform = glm::rotate(transform, -glm::radians(number("Orientation", "heading")), {0, 0, 1});
        transform = glm::rotate(transform, -glm::radians(number("Orientation", "tilt")), {1, 0, 0});
        transform = glm::rotate(transform, -glm::radians(number("Orientation", "roll")), {0, 1, 0});
        transform = glm::scale(transform,
                               {number("Scale", "x", 1), number("Scale", "y", 1), number("Scale", "z", 1)});
        piece.shell.for_each_place([&](glm::dvec3& point) { point = transform * glm::dvec4(point, 1); });
        append(std::move(piece), whole, file);
    }
    return whole;
}

}  // namespace sunfield
