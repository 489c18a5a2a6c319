#pragma once

#include <glm/mat3x3.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/geometry.h"
#include "core/image.h"

// Builds a glTF file from data in the site's axes (z up), which are converted to glTF's (y up) as it is
// added.

namespace sunfield::gltf {

using Extras = std::map<std::string, std::variant<std::string, double, int>>;

struct Material {
    std::string name;
    glm::vec3 color{1};  ///< The base colour in linear RGB. Vertex colours and the texture multiply it.
    double roughness = 1;
    double metalness = 0;
    double opacity = 1;
    bool double_sided = false;
    std::optional<int> color_texture{};
    std::optional<int> roughness_texture{};  ///< A texture with the roughness in its green channel.
    bool has_holes = false;                  ///< Whether the alpha of its colour texture cuts parts out.
};

struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> colors;  ///< Vertex colours in linear RGB; may be empty.
    /// Texture coordinates from the top left corner; may be empty if there is no texture.
    std::vector<glm::vec2> uvs;

    /// The triangles of each material, as three indices each, anticlockwise from the front.
    std::map<int, std::vector<std::uint32_t>> triangles;
};

struct Node {
    std::string name;
    std::optional<int> mesh{};
    glm::dvec3 position{0};
    double turn_deg = 0;  ///< The rotation about the vertical, anticlockwise from above.
    glm::dvec3 scale{1};
    std::vector<int> children{};
    Extras extras{};
};

struct Lens {
    double aspect = 1;
    double fov_deg = 0;  ///< The vertical field of view.
    double width_m = 0;  ///< If above zero, the view is orthographic and this wide.
    double near_m = 0;
    double far_m = 0;
};

enum class TextureUse {
    map,      ///< A large texture that covers a mesh once. It is stored as JPEG.
    pattern,  ///< A small texture that repeats. It is stored as PNG.
    photo,    ///< A photograph that repeats. It is stored as JPEG.
};

/// A glTF document under construction. Each `add_` function returns the index of what it added. Text need not
/// be valid UTF-8.
class Document {
public:
    /// Once the content outgrows a .glb, any call throws an InputError that names `output`.
    explicit Document(std::filesystem::path output);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    ~Document();

    int add_texture(const std::string& name, const Image& image, TextureUse use);
    int add_material(const Material& material);
    int add_mesh(const std::string& name, const Mesh& mesh);
    int add_node(const Node& node);

    /// These add a camera or the sun's light, and return the index of its node. The columns of `axes` are
    /// right, up and forward.
    int add_camera(const Node& node, const glm::dmat3& axes, const Lens& lens);
    int add_sun(const Node& node, const glm::dmat3& axes, glm::vec3 color, double intensity);

    /// Writes the file, whole or not at all.
    void write(const std::vector<int>& roots, const std::string& copyright, const Extras& extras);

private:
    struct Content;
    std::unique_ptr<Content> content_;
};

}  // namespace sunfield::gltf
