#include "export/gltf/document.h"

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <array>
#include <bit>
#include <fstream>
#include <limits>

#include "core/fail.h"
#include "core/output_file.h"
#include "export/gltf/binary.h"
#include "export/image/picture_file.h"
#include "export/text_encoding.h"

namespace sunfield::gltf {
namespace {

using Json = nlohmann::json;

// glTF takes these numbers from OpenGL.
enum class Component : std::uint16_t { uint16 = 5123, uint32 = 5125, float32 = 5126 };
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr int linear_filter = 9729;
constexpr int mipmap_filter = 9987;
constexpr int clamp_to_edge = 33071;
constexpr int repeat = 10497;

constexpr const char* lights = "KHR_lights_punctual";

/// Converts a vector from the site's axes (east, north, up) to glTF's (east, up, south).
template <class Vector>
Vector y_up(Vector site) {
    return {site.x, site.z, 0 - site.y};
}

Json list_of(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Json rotation_of(glm::dquat turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

/// Returns the quaternion that orients a glTF camera or light, which faces along its own -z.
Json rotation_of(const glm::dmat3& axes) {
    return rotation_of(glm::quat_cast(glm::dmat3(y_up(axes[0]), y_up(axes[1]), y_up(-axes[2]))));
}

/// Gives an item its name and its extras, unless they are empty.
Json labelled(Json item, const std::string& name, const Extras& extras = {}) {
    if (!name.empty()) {
        item["name"] = valid_text(name);
    }
    for (const auto& [key, value] : extras) {
        const std::string* text = std::get_if<std::string>(&value);
        item["extras"][valid_text(key)] =
            text ? Json(valid_text(*text))
                 : std::visit([](const auto& number) { return Json(number); }, value);
    }
    return item;
}

int append(Json& items, Json item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

/// Writes the container: a header, and then the text and the binary data, each after its length and kind.
void write_glb(const std::filesystem::path& output, std::string text,
               const std::vector<unsigned char>& binary) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint32_t version = 2;
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::size_t length = 12 + 8 + text.size() + (binary.empty() ? 0 : 8 + binary.size());
    check_size(output.filename(), length);
    const auto word = [](std::size_t number) {
        const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
        return std::string(bytes.begin(), bytes.end());
    };
    write_whole(output, [&](const std::filesystem::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        file << "glTF" << word(version) << word(length) << word(text.size()) << "JSON" << text;
        if (!binary.empty()) {
            file << word(binary.size()) << "BIN" << '\0';
            file.write(reinterpret_cast<const char*>(binary.data()), std::ssize(binary));
        }
        file.close();
        if (!file) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace

struct Document::Content {
    std::filesystem::path output;
    Binary binary{output};
    Json model = Json::object();

    template <class Value>
    int add_accessor(const std::vector<Value>& values, std::string_view type, Component component) {
        const Binary::Place place =
            binary.add(type == "SCALAR" ? Binary::Use::indices : Binary::Use::vertices, values);
        return append(model["accessors"], {{"bufferView", place.view},
                                           {"byteOffset", place.offset},
                                           {"count", values.size()},
                                           {"type", type},
                                           {"componentType", component}});
    }

    int add_vectors(std::vector<glm::vec3> vectors, bool with_bounds) {
        Box3 bounds;
        for (glm::vec3& vector : vectors) {
            vector = y_up(vector);
            bounds.add(vector);
        }
        const int index = add_accessor(vectors, "VEC3", Component::float32);
        if (with_bounds) {
            model["accessors"].back().update({{"min", list_of(bounds.min)}, {"max", list_of(bounds.max)}});
        }
        return index;
    }

    /// Adds vertex colours in 16 bits, because 8 are too few for linear colours.
    int add_colors(const std::vector<glm::vec3>& colors) {
        std::vector<glm::u16vec4> packed;
        packed.reserve(colors.size());
        for (const glm::vec3 color : colors) {
            packed.emplace_back(glm::clamp(color, 0.F, 1.F) * 65535.F + 0.5F, 65535);
        }
        const int index = add_accessor(packed, "VEC4", Component::uint16);
        model["accessors"].back()["normalized"] = true;
        return index;
    }

    int add_indices(const std::vector<std::uint32_t>& indices, std::size_t vertices) {
        if (vertices >= std::numeric_limits<std::uint16_t>::max()) {
            return add_accessor(indices, "SCALAR", Component::uint32);
        }
        return add_accessor(std::vector<std::uint16_t>(indices.begin(), indices.end()), "SCALAR",
                            Component::uint16);
    }

    /// Describes the binary data and its views, and returns its bytes.
    std::vector<unsigned char> close_binary() {
        std::vector<unsigned char> bytes = binary.finish();
        if (!bytes.empty()) {
            append(model["buffers"], {{"byteLength", bytes.size()}});
        }
        for (const Binary::View& own : binary.views()) {
            Json view{{"buffer", 0}, {"byteOffset", own.offset}, {"byteLength", own.length}};
            if (own.stride != 0) {
                view["byteStride"] = own.stride;
            }
            if (own.use != Binary::Use::image) {
                view["target"] = own.use == Binary::Use::indices ? index_buffer : vertex_buffer;
            }
            append(model["bufferViews"], std::move(view));
        }
        return bytes;
    }
};

Document::Document(std::filesystem::path output)
    : content_(std::make_unique<Content>(Content{std::move(output)})) {}

Document::~Document() = default;

int Document::add_texture(const std::string& name, const Image& image, TextureUse use) {
    Json& model = content_->model;
    const bool is_jpeg = use != TextureUse::pattern;
    const int view = content_->binary.add_image(is_jpeg ? jpeg_bytes(image) : png_bytes(image)).view;
    const int source =
        append(model["images"],
               labelled({{"mimeType", is_jpeg ? "image/jpeg" : "image/png"}, {"bufferView", view}}, name));
    const int wrap = use == TextureUse::map ? clamp_to_edge : repeat;
    const int sampler = append(
        model["samplers"],
        {{"minFilter", mipmap_filter}, {"magFilter", linear_filter}, {"wrapS", wrap}, {"wrapT", wrap}});
    return append(model["textures"], {{"source", source}, {"sampler", sampler}});
}

int Document::add_material(const Material& material) {
    Json surface{
        {"baseColorFactor", {material.color.r, material.color.g, material.color.b, material.opacity}},
        {"roughnessFactor", material.roughness},
        {"metallicFactor", material.metalness}};
    if (material.color_texture) {
        surface["baseColorTexture"]["index"] = *material.color_texture;
    }
    if (material.roughness_texture) {
        surface["metallicRoughnessTexture"]["index"] = *material.roughness_texture;
    }
    return append(content_->model["materials"], labelled({{"pbrMetallicRoughness", surface},
                                                          {"doubleSided", material.double_sided},
                                                          {"alphaMode", material.opacity < 1 ? "BLEND"
                                                                        : material.has_holes ? "MASK"
                                                                                             : "OPAQUE"}},
                                                         material.name));
}

int Document::add_mesh(const std::string& name, const Mesh& mesh) {
    Json attributes{{"POSITION", content_->add_vectors(mesh.positions, true)},
                    {"NORMAL", content_->add_vectors(mesh.normals, false)}};
    if (!mesh.colors.empty()) {
        attributes["COLOR_0"] = content_->add_colors(mesh.colors);
    }
    const int uvs = mesh.uvs.empty() ? -1 : content_->add_accessor(mesh.uvs, "VEC2", Component::float32);
    Json parts;
    for (const auto& [material, indices] : mesh.triangles) {
        append(parts, {{"attributes", attributes},
                       {"material", material},
                       {"indices", content_->add_indices(indices, mesh.positions.size())}});
        if (content_->model["materials"][material]["pbrMetallicRoughness"].contains("baseColorTexture")) {
            parts.back()["attributes"]["TEXCOORD_0"] = uvs;
        }
    }
    return append(content_->model["meshes"], labelled({{"primitives", std::move(parts)}}, name));
}

int Document::add_node(const Node& node) {
    Json made = labelled(Json::object(), node.name, node.extras);
    if (node.mesh) {
        made["mesh"] = *node.mesh;
    }
    if (!node.children.empty()) {
        made["children"] = node.children;
    }
    if (node.position != glm::dvec3(0)) {
        made["translation"] = list_of(y_up(node.position));
    }
    if (node.turn_deg != 0) {
        made["rotation"] = rotation_of(glm::angleAxis(glm::radians(node.turn_deg), glm::dvec3(0, 1, 0)));
    }
    if (node.scale != glm::dvec3(1)) {
        made["scale"] = {node.scale.x, node.scale.z, node.scale.y};
    }
    return append(content_->model["nodes"], std::move(made));
}

int Document::add_camera(const Node& node, const glm::dmat3& axes, const Lens& lens) {
    const char* type = lens.width_m > 0 ? "orthographic" : "perspective";
    Json view = lens.width_m > 0 ? Json{{"xmag", lens.width_m / 2}, {"ymag", lens.width_m / 2 / lens.aspect}}
                                 : Json{{"aspectRatio", lens.aspect}, {"yfov", glm::radians(lens.fov_deg)}};
    view.update({{"znear", lens.near_m}, {"zfar", lens.far_m}});
    const int camera =
        append(content_->model["cameras"], labelled({{"type", type}, {type, view}}, node.name));
    const int index = add_node(node);
    content_->model["nodes"][index].update({{"rotation", rotation_of(axes)}, {"camera", camera}});
    return index;
}

int Document::add_sun(const Node& node, const glm::dmat3& axes, glm::vec3 color, double intensity) {
    Json& model = content_->model;
    model["extensionsUsed"] = Json::array({lights});
    const int light = append(
        model["extensions"][lights]["lights"],
        labelled({{"type", "directional"}, {"color", list_of(color)}, {"intensity", intensity}}, node.name));
    const int index = add_node(node);
    model["nodes"][index]["rotation"] = rotation_of(axes);
    model["nodes"][index]["extensions"][lights]["light"] = light;
    return index;
}

void Document::write(const std::vector<int>& roots, const std::string& copyright, const Extras& extras) {
    Json& model = content_->model;
    model["asset"] = labelled({{"version", "2.0"}, {"generator", "Sunfield"}}, "", extras);
    if (!copyright.empty()) {
        model["asset"]["copyright"] = valid_text(copyright);
    }
    // Blender keeps a scene's extras, but not the asset's.
    const int scene = append(model["scenes"], labelled({{"nodes", roots}}, "Site", extras));
    model["scene"] = scene;
    const std::vector<unsigned char> binary = content_->close_binary();
    write_glb(content_->output, model.dump(), binary);
}

}  // namespace sunfield::gltf
