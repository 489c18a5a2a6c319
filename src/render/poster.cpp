#include "render/poster.h"

#include <GLES3/gl3.h>

#include <algorithm>

namespace sunfield {
namespace {

constexpr int overlap_px = 16;

int channels_of(Pass pass, Encoding encoding) {
    const bool numbers = encoding == Encoding::numbers;
    switch (pass) {
        case Pass::shadow:
        case Pass::height:
            return 1;
        case Pass::id:
            return numbers ? 1 : 3;
        case Pass::layers:
            return numbers ? 2 : 3;
        case Pass::color:
        case Pass::normal:
            break;
    }
    return 3;
}

template <class T>
void fetch(const PosterTile& tile, GLenum type, const Image& image, std::vector<T>& values) {
    const glm::ivec2 size = tile.to - tile.from;
    const glm::ivec2 start = tile.from - tile.view.corner;
    std::vector<T> rgba(std::size_t{4} * size.x * size.y);
    glReadPixels(start.x, start.y, size.x, size.y, GL_RGBA, type, rgba.data());
    const T* source = rgba.data();
    for (int y = tile.from.y; y < tile.to.y; ++y) {
        T* target = &values[image.offset(tile.from.x, image.size.y - 1 - y)];
        for (int x = 0; x < size.x; ++x, source += 4) {
            target = std::copy_n(source, image.channels, target);
        }
    }
}

}  // namespace

std::vector<PosterTile> split_poster(const Camera& camera, const Settings& settings) {
    const glm::ivec2 picture = settings.picture.size;
    const glm::ivec2 count = (picture - 1) / settings.render.tile_px + 1;
    const glm::ivec2 step = (picture - 1) / count + 1;
    const glm::ivec2 size = glm::min(step + 2 * overlap_px, picture);
    std::vector<PosterTile> tiles;
    for (int y = 0; y < picture.y; y += step.y) {
        for (int x = 0; x < picture.x; x += step.x) {
            const glm::ivec2 from(x, y);
            const glm::ivec2 corner = glm::clamp(from - overlap_px, glm::ivec2(0), picture - size);
            tiles.push_back({{camera, picture, corner, size}, from, glm::min(from + step, picture)});
        }
    }
    return tiles;
}

Image blank_poster(const Settings& settings, Encoding encoding) {
    Image image{settings.picture.size, channels_of(settings.pass, encoding), encoding};
    if (encoding == Encoding::display) {
        image.bytes.resize(image.offset(0, image.size.y));
    } else {
        image.floats.resize(image.offset(0, image.size.y));
    }
    return image;
}

void fetch_tile(const PosterTile& tile, Image& image) {
    if (image.encoding == Encoding::display) {
        fetch(tile, GL_UNSIGNED_BYTE, image, image.bytes);
    } else {
        fetch(tile, GL_FLOAT, image, image.floats);
    }
}

}  // namespace sunfield
