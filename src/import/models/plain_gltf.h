#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <string>

#include "import/models/model_folder.h"

namespace sunfield {

/// A glTF file without the extensions that Assimp lacks, or has only in some builds.
struct PlainGltf {
    static constexpr const char* buffer_name = "plain.bin";

    std::string json;
    std::string buffer;
    glm::dvec3 offset{0};  ///< What was subtracted from the places of nodes that lie far from the origin.
};

/// Undoes Draco and meshopt compression, quantization, texture transforms and instancing in a .gltf or .glb
/// file. Returns nothing if it has none of them. Throws InputError if it is damaged, or if its shape depends
/// on another extension.
[[nodiscard]] std::optional<PlainGltf> make_plain(std::string_view bytes, const ModelFolder& folder);

}  // namespace sunfield
