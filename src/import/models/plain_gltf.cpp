#include "import/models/plain_gltf.h"

#include <cpl_string.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "import/models/design.h"
#include "import/models/draco_mesh.h"
#include "import/models/json_values.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

constexpr const char* draco = "KHR_draco_mesh_compression";
constexpr const char* instancing = "EXT_mesh_gpu_instancing";
constexpr const char* meshopt = "EXT_meshopt_compression";
constexpr const char* uv_transform = "KHR_texture_transform";
constexpr std::array undone{
    draco, instancing, meshopt, uv_transform, "KHR_mesh_quantization", "EXT_texture_webp"};

constexpr std::size_t most_bytes = std::size_t{1} << 31U;
constexpr std::size_t most_instances = 500'000;

// glTF takes these numbers from OpenGL.
enum class Component : std::uint16_t {
    int8 = 5120,
    uint8 = 5121,
    int16 = 5122,
    uint16 = 5123,
    uint32 = 5125,
    float32 = 5126
};

void expect(bool is_sound, const char* fault) {
    if (!is_sound) {
        throw std::invalid_argument(fault);
    }
}

std::size_t size_in(const Json& object, const char* name) {
    const auto size = object.value(name, std::size_t{0});
    expect(size <= most_bytes, "a size is out of range");
    return size;
}

template <class Value>
Value value_at(std::string_view bytes, std::size_t offset) {
    expect(offset + sizeof(Value) <= bytes.size(), "it ends early");
    Value value{};
    std::memcpy(&value, bytes.data() + offset, sizeof(Value));
    return value;
}

template <class Value>
void read_values(std::string_view view, const Json& accessor, std::size_t stride, std::size_t width,
                 std::vector<float>& values) {
    const float scale =
        accessor.value("normalized", false) ? 1.F / static_cast<float>(std::numeric_limits<Value>::max()) : 1;
    const std::size_t first = size_in(accessor, "byteOffset");
    for (std::size_t i = 0, count = size_in(accessor, "count"); i < count * width; ++i) {
        const std::size_t offset =
            first + i / width * std::max(stride, width * sizeof(Value)) + i % width * sizeof(Value);
        values.push_back(scale * static_cast<float>(value_at<Value>(view, offset)));
    }
}

std::string decode_meshopt(const Json& how, std::string_view packed) {
    const std::size_t count = size_in(how, "count");
    const std::size_t stride = size_in(how, "byteStride");
    const std::string mode = how.at("mode");
    const std::string filter = how.value("filter", "NONE");
    // The library asserts these, and does not check them.
    const bool is_sound = mode == "ATTRIBUTES"
                              ? stride % 4 == 0 && stride > 0 && stride <= 256
                              : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
    expect(is_sound && count * stride <= most_bytes, "a compressed view has no sound size");
    std::string bytes(count * stride, '\0');
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) =
        meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") {
        decode = meshopt_decodeIndexBuffer;
    } else if (mode != "ATTRIBUTES") {
        decode = meshopt_decodeIndexSequence;
    }
    expect(decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
                  packed.size()) == 0,
           "a compressed view cannot be decoded");
    // The filter OCTAHEDRAL is only for normals, which are not used.
    if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    }
    return bytes;
}

class GltfRewriter {
public:
    GltfRewriter(Json gltf, std::string_view binary, const ModelFolder& folder) : gltf_(std::move(gltf)) {
        std::vector<std::string> buffers;
        for (const Json& buffer : gltf_["buffers"]) {
            std::string uri = buffer.value("uri", "");
            if (uri.starts_with("data:")) {
                uri.erase(0, uri.find(',') + 1);
                uri.resize(CPLBase64DecodeInPlace(reinterpret_cast<GByte*>(uri.data())));
                buffers.push_back(std::move(uri));
            } else {
                const std::optional<std::string> found = uri.empty() ? std::nullopt : folder.find(uri);
                buffers.emplace_back(found                            ? folder.read(*found)
                                     : uri.empty() && buffers.empty() ? binary
                                                                      : "");
            }
            count_bytes(buffers.back().size());
        }
        for (Json& view : gltf_["bufferViews"]) {
            const Json& how = json_member(json_member(view, "extensions"), meshopt);
            const Json& range = how.is_null() ? view : how;
            const std::string_view buffer = buffers.at(size_in(range, "buffer"));
            expect(size_in(range, "byteOffset") + size_in(range, "byteLength") <= buffer.size(),
                   "a buffer is missing or cut short");
            const std::string_view bytes =
                buffer.substr(size_in(range, "byteOffset"), size_in(range, "byteLength"));
            count_bytes(
                views_.emplace_back(how.is_null() ? std::string(bytes) : decode_meshopt(how, bytes)).size());
            view.erase("extensions");
        }
    }

    PlainGltf rewrite() {
        for (Json& mesh : gltf_["meshes"]) {
            std::ranges::for_each(mesh["primitives"], [&](Json& primitive) { rewrite_primitive(primitive); });
        }
        for (std::size_t node = 0, count = gltf_["nodes"].size(); node < count; ++node) {
            add_instances(node);
        }
        for (Json& texture : gltf_["textures"]) {
            for (const Json& other : json_member(texture, "extensions")) {
                texture.emplace("source", other.value("source", 0));
            }
        }
        PlainGltf plain;
        for (std::size_t i = 0; i < views_.size(); ++i) {
            plain.buffer.resize((plain.buffer.size() + 3) / 4 * 4);
            gltf_["bufferViews"][i].update(
                {{"buffer", 0}, {"byteOffset", plain.buffer.size()}, {"byteLength", views_[i].size()}});
            plain.buffer += std::exchange(views_[i], {});
        }
        gltf_["buffers"] =
            Json::array({{{"uri", PlainGltf::buffer_name}, {"byteLength", plain.buffer.size()}}});
        for (const char* unused : {"extensionsRequired", "animations", "skins"}) {
            gltf_.erase(unused);
        }
        std::erase_if(gltf_.get_ref<Json::object_t&>(),
                      [](const auto& member) { return member.second.is_null(); });
        std::erase(gltf_.emplace("extensionsUsed", Json::array()).first->get_ref<Json::array_t&>(), draco);
        plain.json = gltf_.dump();
        return plain;
    }

private:
    void count_bytes(std::size_t more) {
        bytes_ += more;
        expect(bytes_ <= most_bytes, "it unpacks to over 2 GB");
    }

    /// Returns the numbers of an accessor, of which each element has `width`.
    [[nodiscard]] std::vector<float> floats_of(std::size_t index, std::size_t width) const {
        const Json& accessor = gltf_.at("accessors").at(index);
        expect(!accessor.contains("sparse"), "it has sparse accessors");
        const std::size_t view = accessor.at("bufferView");
        const std::map<Component, decltype(&read_values<float>)> readers{
            {Component::int8, read_values<std::int8_t>},
            {Component::uint8, read_values<std::uint8_t>},
            {Component::int16, read_values<std::int16_t>},
            {Component::uint16, read_values<std::uint16_t>},
            {Component::float32, read_values<float>}};
        std::vector<float> values;
        readers.at(accessor.at("componentType"))(views_.at(view), accessor,
                                                 size_in(gltf_.at("bufferViews").at(view), "byteStride"),
                                                 width, values);
        return values;
    }

    template <class Value>
    std::size_t add_accessor(const std::vector<Value>& values, std::size_t width) {
        count_bytes(
            views_.emplace_back(reinterpret_cast<const char*>(values.data()), sizeof(Value) * values.size())
                .size());
        gltf_["bufferViews"].push_back(Json::object());
        gltf_["accessors"].push_back(
            {{"bufferView", views_.size() - 1},
             {"componentType", std::is_same_v<Value, float> ? Component::float32 : Component::uint32},
             {"count", values.size() / width},
             {"type", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)}});
        return gltf_["accessors"].size() - 1;
    }

    /// Applies a texture's transform to its coordinates, as KHR_texture_transform defines it.
    static void transform_uvs(const Json& how, std::vector<float>& uvs) {
        const auto offset = how.value("offset", std::array{0.F, 0.F});
        const auto scale = how.value("scale", std::array{1.F, 1.F});
        const float angle = how.value("rotation", 0.F);
        for (std::size_t i = 0; i + 1 < uvs.size(); i += 2) {
            const glm::vec2 scaled(scale[0] * uvs[i], scale[1] * uvs[i + 1]);
            uvs[i] = offset[0] + std::cos(angle) * scaled.x + std::sin(angle) * scaled.y;
            uvs[i + 1] = offset[1] - std::sin(angle) * scaled.x + std::cos(angle) * scaled.y;
        }
    }

    /// Leaves a primitive only the attributes that are used, as floats.
    void rewrite_primitive(Json& primitive) {
        const Json& packing = json_member(json_member(primitive, "extensions"), draco);
        DracoMesh mesh;
        if (!packing.is_null()) {
            mesh = decode_draco(views_.at(packing.at("bufferView").get<std::size_t>()));
            primitive["indices"] = add_accessor(mesh.indices, 1);
            primitive["mode"] = 4;  // This stands for triangles.
        }
        static const Json none;
        const Json& material = primitive.contains("material")
                                   ? gltf_.at("materials").at(primitive.at("material").get<std::size_t>())
                                   : none;
        const Json& texture = json_member(json_member(material, "pbrMetallicRoughness"), "baseColorTexture");
        const Json& transform = json_member(json_member(texture, "extensions"), uv_transform);
        const std::string uvs =
            fmt::format("TEXCOORD_{}", texture.is_null() ? 0 : texture.value("texCoord", 0));
        Json kept = Json::object();
        for (const std::string& name : std::array<std::string, 3>{"POSITION", "COLOR_0", uvs}) {
            if (!primitive.at("attributes").contains(name)) {
                continue;
            }
            const std::size_t accessor = primitive.at("attributes").at(name);
            const std::size_t width = name == uvs                                               ? 2
                                      : gltf_.at("accessors").at(accessor).at("type") == "VEC4" ? 4
                                                                                                : 3;
            const Json& id = json_member(json_member(packing, "attributes"), name.c_str());
            std::vector<float> values = id.is_null() ? floats_of(accessor, width) : mesh.attributes.at(id);
            if (name == uvs && !transform.is_null()) {
                transform_uvs(transform, values);
            }
            kept[name == uvs ? "TEXCOORD_0" : name] = add_accessor(values, width);
        }
        primitive["attributes"] = std::move(kept);
        primitive.erase("extensions");
        primitive.erase("targets");
    }

    /// Gives a node a child for each of its instances.
    void add_instances(std::size_t index) {
        gltf_["nodes"][index].erase("skin");
        const Json node = gltf_["nodes"][index];
        const Json& attributes =
            json_member(json_member(json_member(node, "extensions"), instancing), "attributes");
        std::vector<Json> children;
        for (const auto& [name, width] : {std::pair("TRANSLATION", 3), {"ROTATION", 4}, {"SCALE", 3}}) {
            const std::vector<float> values =
                attributes.contains(name) ? floats_of(attributes.at(name), width) : std::vector<float>();
            expect(gltf_["nodes"].size() + values.size() / width <= most_instances,
                   "it has over 500,000 nodes and instances");
            children.resize(std::max(children.size(), values.size() / width));
            for (std::size_t i = 0; i < values.size(); ++i) {
                children[i / width][lower(name)].push_back(values[i]);
            }
        }
        for (Json& child : children) {
            child["mesh"] = node.at("mesh");
            gltf_["nodes"][index].erase("mesh");
            gltf_["nodes"][index]["children"].push_back(gltf_["nodes"].size());
            gltf_["nodes"].push_back(std::move(child));
        }
    }

    Json gltf_;
    std::vector<std::string> views_;
    std::size_t bytes_ = 0;
};

/// Moves the scene's roots toward the origin if they lie far from it, and returns by how much.
glm::dvec3 bring_near(Json& gltf) {
    std::optional<glm::dvec3> offset;
    const Json& scenes = json_member(gltf, "scenes");
    const std::size_t scene = size_in(gltf, "scene");
    for (const Json& root :
         scenes.is_array() && scene < scenes.size() ? json_member(scenes.at(scene), "nodes") : Json()) {
        Json& node = gltf.at("nodes").at(root.get<std::size_t>());
        const bool is_matrix = node.contains("matrix");
        Json& numbers = is_matrix ? node["matrix"] : *node.emplace("translation", Json{0, 0, 0}).first;
        const std::size_t first = is_matrix ? 12 : 0;
        const glm::dvec3 place(numbers.at(first).get<double>(), numbers.at(first + 1).get<double>(),
                               numbers.at(first + 2).get<double>());
        offset = offset.value_or(glm::length(place) > farthest_from_own_origin_m ? place : glm::dvec3(0));
        for (int axis = 0; axis < 3; ++axis) {
            numbers[first + axis] = place[axis] - (*offset)[axis];
        }
    }
    return offset.value_or(glm::dvec3(0));
}

void require_known_extensions(const Json& gltf, const std::string& file) {
    // These leave the shape alone.
    constexpr std::array harmless{"KHR_materials_", "KHR_texture_",  "EXT_texture_",
                                  "MSFT_texture_",  "KHR_lights_",   "EXT_lights_",
                                  "KHR_xmp",        "KHR_technique", "KHR_binary_glTF"};
    for (const Json& required : json_member(gltf, "extensionsRequired")) {
        const std::string name = json_text(required);
        if (std::ranges::count(undone, name) == 0 &&
            std::ranges::none_of(harmless, [&](const char* start) { return name.starts_with(start); })) {
            refuse(
                "{}: its shape depends on a glTF extension that this version cannot read: {}. Export it "
                "again "
                "without that, or as OBJ.",
                file, in_quotes(name));
        }
    }
}

/// Tells whether any mesh has positions that are not floats, which a file may fail to declare.
bool has_quantized_positions(const Json& gltf) {
    for (const Json& mesh : json_member(gltf, "meshes")) {
        for (const Json& primitive : json_member(mesh, "primitives")) {
            const Json& index = json_member(json_member(primitive, "attributes"), "POSITION");
            if (index.is_number() &&
                gltf.at("accessors").at(index.get<std::size_t>()).at("componentType") != Component::float32) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

std::optional<PlainGltf> make_plain(std::string_view bytes, const ModelFolder& folder) {
    constexpr std::size_t glb_header_bytes = 20;
    try {
        std::string_view text = bytes;
        std::string_view binary;
        if (bytes.starts_with("glTF")) {
            expect(value_at<std::uint32_t>(bytes, 8) <= bytes.size(), "it is cut short");
            text = bytes.substr(glb_header_bytes, value_at<std::uint32_t>(bytes, 12));
            binary = bytes.substr(std::min(glb_header_bytes + text.size() + 8, bytes.size()));
        }
        Json gltf = Json::parse(text);
        expect(!is_nested_too_deeply(gltf), "its values are nested too deeply");
        require_known_extensions(gltf, folder.file);
        const glm::dvec3 offset = bring_near(gltf);
        if (offset == glm::dvec3(0) && !has_quantized_positions(gltf) &&
            std::ranges::none_of(
                undone, [&](const char* name) { return text.find(name) != std::string_view::npos; })) {
            return std::nullopt;
        }
        PlainGltf plain = GltfRewriter(std::move(gltf), binary, folder).rewrite();
        plain.offset = offset;
        return plain;
    } catch (const Json::exception& error) {
        refuse("{}: the model is damaged or incomplete. Export it again. {}", folder.file,
               in_quotes(split(error.what(), "]").back()));
    } catch (const std::logic_error& error) {
        refuse("{}: the model is damaged, or lacks a file that it names. Export it again. {}", folder.file,
               in_quotes(error.what()));
    }
}

}  // namespace sunfield
