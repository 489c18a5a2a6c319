#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

namespace sunfield {

struct DracoMesh {
    std::vector<std::uint32_t> indices;
    std::map<std::uint32_t, std::vector<float>> attributes;  ///< The values of each, by its unique id.
    std::size_t points = 0;
};

/// Decodes a mesh that Draco has compressed. Throws std::invalid_argument if it is damaged.
[[nodiscard]] DracoMesh decode_draco(std::string_view bytes);

}  // namespace sunfield
