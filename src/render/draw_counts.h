#pragma once

#include <cstddef>

namespace sunfield {

struct DrawCounts {
    std::size_t triangles = 0;
    std::size_t draw_calls = 0;
    std::size_t mesh_bytes = 0;  ///< The size of the building vertices newly uploaded to the driver.
};

}  // namespace sunfield
