#include "export/image/panels.h"

#include <algorithm>

namespace sunfield {

Image side_by_side(std::span<const Image> panels, int columns) {
    const Image& first = panels.front();
    const int gap = std::max(2, first.size.y / 120);
    const glm::ivec2 grid(columns, (static_cast<int>(panels.size()) + columns - 1) / columns);
    Image whole{.size = grid * (first.size + gap) - gap, .channels = first.channels, .bands = first.bands};
    whole.bytes.assign(whole.offset(0, whole.size.y), 255);
    for (int i = 0; i < std::ssize(panels); ++i) {
        const glm::ivec2 corner = glm::ivec2(i % columns, i / columns) * (first.size + gap);
        for (int y = 0; y < first.size.y; ++y) {
            std::copy_n(&panels[i].bytes[first.offset(0, y)], first.offset(0, 1),
                        &whole.bytes[whole.offset(corner.x, corner.y + y)]);
        }
    }
    return whole;
}

int usual_columns(std::size_t panels) {
    return panels == 4 ? 2 : static_cast<int>(std::min<std::size_t>(panels, 3));
}

}  // namespace sunfield
