#include "import/models/model_references.h"

#include <cpl_string.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "core/output_file.h"
#include "core/owned.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/models/json_values.h"
#include "import/models/model_folder.h"
#include "import/xml_members.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Returns the JSON of a .gltf or a .glb, or a value with no members if that is damaged.
Json gltf_json(const fs::path& path) {
    constexpr int glb_header_bytes = 20;
    std::ifstream stream(path, std::ios::binary);
    stream.seekg(first_bytes(path).starts_with("glTF") ? glb_header_bytes : 0);
    Json json;
    try {
        stream >> json;  // It stops at the end of the value, before the binary chunk of a .glb.
    } catch (const Json::exception&) {
        return {};
    }
    return json;
}

std::string text_of(const Json& value) {
    return value.is_string() ? value.get<std::string>() : "";
}

void add_if_present(const fs::path& folder, std::string name, std::vector<fs::path>& found) {
    std::ranges::replace(name, '\\', '/');
    std::error_code missing;
    // A model that was made elsewhere often names a folder that exists only there.
    for (const fs::path& path : {folder / name, folder / fs::path(name).filename()}) {
        if (fs::is_regular_file(path, missing)) {
            found.push_back(path);
            return;
        }
    }
}

std::vector<fs::path> files_of_gltf(const fs::path& path) {
    const Json gltf = gltf_json(path);
    std::vector<fs::path> found;
    for (const char* list : {"buffers", "images"}) {
        for (const Json& item : json_member(gltf, list)) {
            if (const std::string uri = text_of(json_member(item, "uri")); !uri.starts_with("data:")) {
                const Owned<char*, VSIFree> decoded(CPLUnescapeString(uri.c_str(), nullptr, CPLES_URL));
                add_if_present(path.parent_path(), uri, found);
                add_if_present(path.parent_path(), decoded.get(), found);
            }
        }
    }
    return found;
}

/// Adds the files that an OBJ or MTL file names after any of the keywords. A name may hold spaces, and may
/// follow options or other names.
void add_files_after(std::initializer_list<std::string_view> keywords, const fs::path& path,
                     std::vector<fs::path>& found) {
    std::ifstream stream(path, std::ios::binary);
    for (std::string line; std::getline(stream, line);) {
        const std::string_view text = trim(without_utf8_mark(line));
        const std::string start = lower(text.substr(0, 6));
        if (std::ranges::none_of(keywords, [&](std::string_view word) { return start.starts_with(word); })) {
            continue;
        }
        for (std::size_t gap = text.find_first_of(" \t"); gap != std::string_view::npos;
             gap = text.find_first_of(" \t", gap + 1)) {
            const std::string_view rest = trim(text.substr(gap));
            add_if_present(path.parent_path(), std::string(rest), found);
            add_if_present(path.parent_path(), std::string(rest.substr(0, rest.find_first_of(" \t"))), found);
        }
    }
}

std::vector<fs::path> files_of_obj(const fs::path& path) {
    std::vector<fs::path> libraries;
    add_files_after({"mtllib"}, path, libraries);
    // Assimp falls back on the library that has the model's own name.
    add_if_present(path.parent_path(), path.stem().string() + ".mtl", libraries);
    std::ranges::sort(libraries);
    libraries.erase(std::ranges::unique(libraries).begin(), libraries.end());
    std::vector<fs::path> found = libraries;
    for (const fs::path& library : libraries) {
        add_files_after({"map_", "bump", "disp", "decal", "norm", "refl"}, library, found);
    }
    return found;
}

std::vector<fs::path> files_of_collada(const fs::path& path) {
    const GdalScope gdal;
    std::vector<fs::path> found;
    read_xml_members(gdal_path(path), path.string(), "library_geometries", [&](const XmlElement& library) {
        for (const XmlElement* image : library.find_all("image")) {
            const std::string name(image->find("ref").name.empty() ? image->text_of("init_from")
                                                                   : image->text_of("ref"));
            if (const std::optional<std::string> own = ModelFolder{gdal_path(path), ""}.find(name)) {
                found.emplace_back(*own);
            }
        }
    });
    return found;
}

}  // namespace

std::vector<fs::path> files_of_model(const fs::path& path) {
    const std::string ending = ending_of(path);
    return ending == ".obj"   ? files_of_obj(path)
           : ending == ".dae" ? files_of_collada(path)
                              : files_of_gltf(path);
}

}  // namespace sunfield
