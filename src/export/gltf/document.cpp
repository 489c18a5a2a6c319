#include "export/gltf/document.h"

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/gtc/quaternion.hpp>
#include <tiny_gltf.h>

#include <fstream>
#include <limits>

#include "core/fail.h"
#include "core/output_file.h"
#include "export/gltf/binary.h"
#include "export/gltf/encoding.h"

namespace sunfield::gltf {
namespace {

/// Converts a vector from the site's axes (east, north, up) to glTF's (east, up, south).
template <class Vector>
Vector y_up(Vector site) {
    return {site.x, site.z, 0 - site.y};
}

std::vector<double> list_of(glm::dvec3 vector) {
    return {vector.x, vector.y, vector.z};
}

std::vector<double> rotation_of(glm::dquat turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

/// Returns the quaternion that orients a glTF camera or light, which faces along its own -z.
std::vector<double> rotation_of(const glm::dmat3& axes) {
    return rotation_of(glm::quat_cast(glm::dmat3(y_up(axes[0]), y_up(axes[1]), y_up(-axes[2]))));
}

tinygltf::Value value_of(const Extras& extras) {
    tinygltf::Value::Object object;
    for (const auto& [name, value] : extras) {
        const std::string* text = std::get_if<std::string>(&value);
        object[valid_text(name)] =
            text ? tinygltf::Value(valid_text(*text))
                 : std::visit([](const auto& number) { return tinygltf::Value(number); }, value);
    }
    return object.empty() ? tinygltf::Value() : tinygltf::Value(std::move(object));
}

template <class Item>
int append(std::vector<Item>& items, Item item) {
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

}  // namespace

struct Document::Content {
    std::filesystem::path output;
    Binary binary{output};
    tinygltf::Model model{};

    template <class Value>
    int add_accessor(const std::vector<Value>& values, int type, int component) {
        const Binary::Place place =
            binary.add(type == TINYGLTF_TYPE_SCALAR ? Binary::Use::indices : Binary::Use::vertices, values);
        tinygltf::Accessor accessor;
        accessor.bufferView = place.view;
        accessor.byteOffset = place.offset;
        accessor.count = values.size();
        accessor.type = type;
        accessor.componentType = component;
        return append(model.accessors, std::move(accessor));
    }

    int add_vectors(std::vector<glm::vec3> vectors, bool with_bounds) {
        Box3 bounds;
        for (glm::vec3& vector : vectors) {
            vector = y_up(vector);
            bounds.add(vector);
        }
        const int index = add_accessor(vectors, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT);
        if (with_bounds) {
            model.accessors.back().minValues = list_of(bounds.min);
            model.accessors.back().maxValues = list_of(bounds.max);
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
        const int index = add_accessor(packed, TINYGLTF_TYPE_VEC4, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
        model.accessors.back().normalized = true;
        return index;
    }

    int add_indices(const std::vector<std::uint32_t>& indices, std::size_t vertices) {
        if (vertices >= std::numeric_limits<std::uint16_t>::max()) {
            return add_accessor(indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
        }
        return add_accessor(std::vector<std::uint16_t>(indices.begin(), indices.end()), TINYGLTF_TYPE_SCALAR,
                            TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    }

    void close_binary() {
        model.buffers.emplace_back().data = binary.finish();
        for (const Binary::View& own : binary.views()) {
            tinygltf::BufferView& view = model.bufferViews.emplace_back();
            view.buffer = 0;
            view.byteOffset = own.offset;
            view.byteLength = own.length;
            view.byteStride = own.stride;
            if (own.use != Binary::Use::image) {
                view.target = own.use == Binary::Use::indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
                                                              : TINYGLTF_TARGET_ARRAY_BUFFER;
            }
        }
    }
};

Document::Document(std::filesystem::path output)
    : content_(std::make_unique<Content>(Content{std::move(output)})) {}

Document::~Document() = default;

int Document::add_texture(const std::string& name, const Image& image, TextureUse use) {
    tinygltf::Image file;
    file.name = name;
    file.mimeType = use == TextureUse::map ? "image/jpeg" : "image/png";
    file.bufferView = content_->binary.add(Binary::Use::image, encode(image, use)).view;
    tinygltf::Sampler sampler;
    sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
    sampler.magFilter = TINYGLTF_TEXTURE_FILTER_LINEAR;
    sampler.wrapS =
        use == TextureUse::map ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE : TINYGLTF_TEXTURE_WRAP_REPEAT;
    sampler.wrapT = sampler.wrapS;
    tinygltf::Texture texture;
    texture.source = append(content_->model.images, std::move(file));
    texture.sampler = append(content_->model.samplers, std::move(sampler));
    return append(content_->model.textures, std::move(texture));
}

int Document::add_material(const Material& material) {
    tinygltf::Material made;
    made.name = material.name;
    made.doubleSided = material.double_sided;
    made.alphaMode = material.opacity < 1 ? "BLEND" : "OPAQUE";
    made.emissiveFactor = {0, 0, 0};
    tinygltf::PbrMetallicRoughness& pbr = made.pbrMetallicRoughness;
    pbr.baseColorFactor = {material.color.r, material.color.g, material.color.b, material.opacity};
    pbr.roughnessFactor = material.roughness;
    pbr.metallicFactor = material.metalness;
    pbr.baseColorTexture.index = material.color_texture.value_or(-1);
    pbr.metallicRoughnessTexture.index = material.roughness_texture.value_or(-1);
    return append(content_->model.materials, std::move(made));
}

int Document::add_mesh(const std::string& name, const Mesh& mesh) {
    tinygltf::Primitive part;
    part.mode = TINYGLTF_MODE_TRIANGLES;
    part.attributes["POSITION"] = content_->add_vectors(mesh.positions, true);
    part.attributes["NORMAL"] = content_->add_vectors(mesh.normals, false);
    if (!mesh.colors.empty()) {
        part.attributes["COLOR_0"] = content_->add_colors(mesh.colors);
    }
    const int uvs = mesh.uvs.empty()
                        ? -1
                        : content_->add_accessor(mesh.uvs, TINYGLTF_TYPE_VEC2, TINYGLTF_COMPONENT_TYPE_FLOAT);
    tinygltf::Mesh made;
    made.name = valid_text(name);
    for (const auto& [material, indices] : mesh.triangles) {
        part.material = material;
        part.indices = content_->add_indices(indices, mesh.positions.size());
        made.primitives.push_back(part);
        if (content_->model.materials[material].pbrMetallicRoughness.baseColorTexture.index >= 0) {
            made.primitives.back().attributes["TEXCOORD_0"] = uvs;
        }
    }
    return append(content_->model.meshes, std::move(made));
}

int Document::add_node(const Node& node) {
    tinygltf::Node made;
    made.name = valid_text(node.name);
    made.mesh = node.mesh.value_or(-1);
    made.children = node.children;
    made.extras = value_of(node.extras);
    if (node.position != glm::dvec3(0)) {
        made.translation = list_of(y_up(node.position));
    }
    if (node.turn_deg != 0) {
        made.rotation = rotation_of(glm::angleAxis(glm::radians(node.turn_deg), glm::dvec3(0, 1, 0)));
    }
    if (node.scale != glm::dvec3(1)) {
        made.scale = {node.scale.x, node.scale.z, node.scale.y};
    }
    return append(content_->model.nodes, std::move(made));
}

int Document::add_camera(const Node& node, const glm::dmat3& axes, const Lens& lens) {
    tinygltf::Camera camera;
    camera.name = node.name;
    camera.type = lens.width_m > 0 ? "orthographic" : "perspective";
    camera.orthographic.xmag = lens.width_m / 2;
    camera.orthographic.ymag = lens.width_m / 2 / lens.aspect;
    camera.perspective.aspectRatio = lens.aspect;
    camera.perspective.yfov = glm::radians(lens.fov_deg);
    camera.perspective.znear = camera.orthographic.znear = lens.near_m;
    camera.perspective.zfar = camera.orthographic.zfar = lens.far_m;
    const int index = add_node(node);
    content_->model.nodes[index].rotation = rotation_of(axes);
    content_->model.nodes[index].camera = append(content_->model.cameras, std::move(camera));
    return index;
}

int Document::add_sun(const Node& node, const glm::dmat3& axes, glm::vec3 color, double intensity) {
    tinygltf::Light light;
    light.name = node.name;
    light.type = "directional";
    light.color = list_of(color);
    light.intensity = intensity;
    const int index = add_node(node);
    content_->model.nodes[index].rotation = rotation_of(axes);
    content_->model.nodes[index].extensions["KHR_lights_punctual"] =
        value_of({{"light", append(content_->model.lights, std::move(light))}});
    return index;
}

void Document::write(const std::vector<int>& roots, const std::string& copyright, const Extras& extras) {
    tinygltf::Model& model = content_->model;
    model.asset.generator = "Sunfield";
    model.asset.copyright = valid_text(copyright);
    model.asset.extras = value_of(extras);
    tinygltf::Scene scene;
    scene.name = "Site";
    scene.nodes = roots;
    scene.extras = value_of(extras);  // Blender keeps a scene's extras, but not the asset's.
    model.defaultScene = append(model.scenes, std::move(scene));
    content_->close_binary();
    write_whole(content_->output, [&](const std::filesystem::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        const bool is_written = tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, file, false, true);
        file.close();
        if (!is_written || !file) {
            fail("the disk may be full.");
        }
        check_size(content_->output.filename(), std::filesystem::file_size(temporary));
    });
}

}  // namespace sunfield::gltf
