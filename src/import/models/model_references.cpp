#include "import/models/model_references.h"

#include <cpl_string.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/owned.h"
#include "core/text.h"
#include "geo/files.h"
#include "import/models/json_values.h"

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

/// Tells whether an extension either leaves the shape alone, or is one that Assimp decodes.
bool is_readable(std::string_view extension) {
    constexpr std::array starts{
        "KHR_materials_", "KHR_texture_",   "EXT_texture_", "MSFT_texture_",
        "KHR_lights_",    "EXT_lights_",    "KHR_xmp",      "KHR_draco_mesh_compression",
        "KHR_technique",  "KHR_binary_glTF"};
    return std::ranges::any_of(starts, [&](const char* start) { return extension.starts_with(start); });
}

/// Tells whether any mesh has quantized positions. Quantized normals and texture coordinates do no harm,
/// since neither is used.
bool has_quantized_positions(const Json& gltf) {
    constexpr int gl_float = 5126;
    const Json& accessors = json_member(gltf, "accessors");
    for (const Json& mesh : json_member(gltf, "meshes")) {
        for (const Json& primitive : json_member(mesh, "primitives")) {
            const Json& index = json_member(json_member(primitive, "attributes"), "POSITION");
            if (accessors.is_array() && index.is_number_unsigned() && index < accessors.size() &&
                json_member(accessors.at(index.get<std::size_t>()), "componentType") != gl_float) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::vector<fs::path> files_of_model(const fs::path& path) {
    return ending_of(path) == ".obj" ? files_of_obj(path) : files_of_gltf(path);
}

std::size_t count_free_form_surfaces(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::size_t count = 0;
    for (std::string line; std::getline(stream, line);) {
        count += trim(line).starts_with("surf") ? 1 : 0;
    }
    return count;
}

void require_known_extensions(const fs::path& path) {
    constexpr const char* instancing = "EXT_mesh_gpu_instancing";
    constexpr const char* quantization = "KHR_mesh_quantization";
    const Json gltf = gltf_json(path);
    std::vector<std::string> unknown;
    for (const Json& required : json_member(gltf, "extensionsRequired")) {
        if (const std::string name = text_of(required);
            !is_readable(name) && name != instancing && name != quantization) {
            unknown.push_back(in_quotes(name));
        }
    }
    // These two change the shape wherever they are used, whether or not the file calls them required.
    const Json& nodes = json_member(gltf, "nodes");
    if (std::any_of(nodes.begin(), nodes.end(),
                    [&](const Json& node) { return json_member(node, "extensions").contains(instancing); })) {
        unknown.push_back(in_quotes(instancing));
    }
    if (has_quantized_positions(gltf)) {
        unknown.push_back(in_quotes(quantization));
    }
    if (!unknown.empty()) {
        refuse(
            "{}: its shape depends on a glTF extension that this version cannot read: {}. Export it again "
            "without compression, quantization or GPU instancing, or as OBJ.",
            path.string(), join(unknown));
    }
}

}  // namespace sunfield
