#include "render/tiled_image.h"

#include <GLES3/gl3.h>

#include <algorithm>

#include "material/ground_layers.h"

namespace sunfield {
namespace {

constexpr int overlap_px = 24;

std::vector<std::string> bands_of(const Scene& scene, const Settings& settings) {
    switch (settings.pass) {
        case Pass::shadow:
            return {"shadow"};
        case Pass::height:
            return {"height"};
        case Pass::id:
            return {"id"};
        case Pass::layers:
            return layer_bands(scene, settings);
        case Pass::normal:
            return {"east", "north", "up"};
        case Pass::color:
            break;
    }
    if (settings.picture.transparent != Transparency::none) {
        return {"red", "green", "blue", "alpha"};
    }
    return {"red", "green", "blue"};
}

template <class T>
void fetch(const ImageTile& tile, int first_band, GLenum type, const Image& image, std::vector<T>& values) {
    const glm::ivec2 size = tile.to - tile.from;
    const glm::ivec2 start = tile.from - tile.view.corner;
    std::vector<T> rgba(std::size_t{4} * size.x * size.y);
    glReadPixels(start.x, start.y, size.x, size.y, GL_RGBA, type, rgba.data());
    const T* source = rgba.data();
    for (int y = tile.from.y; y < tile.to.y; ++y) {
        T* target = &values[image.offset(tile.from.x, image.size.y - 1 - y) + first_band];
        for (int x = 0; x < size.x; ++x) {
            std::copy_n(source, std::min(image.channels - first_band, 4),
                        target + std::ptrdiff_t{x} * image.channels);
            source += 4;
        }
    }
}

}  // namespace

std::vector<ImageTile> split_into_image_tiles(const Camera& camera, const Settings& settings) {
    const glm::ivec2 picture = settings.picture.size;
    const glm::ivec2 count = (picture - 1) / settings.render.tile_px + 1;
    const glm::ivec2 step = (picture - 1) / count + 1;
    const glm::ivec2 size = glm::min(step + 2 * overlap_px, picture);
    std::vector<ImageTile> tiles;
    for (int y = 0; y < picture.y; y += step.y) {
        for (int x = 0; x < picture.x; x += step.x) {
            const glm::ivec2 from(x, y);
            const glm::ivec2 corner = glm::clamp(from - overlap_px, glm::ivec2(0), picture - size);
            tiles.push_back({{camera, picture, corner, size}, from, glm::min(from + step, picture)});
        }
    }
    return tiles;
}

Image blank_image(const Scene& scene, const Settings& settings, Encoding encoding) {
    const std::vector<std::string> bands = bands_of(scene, settings);
    const bool in_colors =
        encoding == Encoding::display && (settings.pass == Pass::id || settings.pass == Pass::layers);
    Image image{.size = settings.picture.size,
                .channels = in_colors ? 3 : static_cast<int>(bands.size()),
                .encoding = encoding,
                .bands = bands};
    if (encoding == Encoding::display) {
        image.bytes.resize(image.offset(0, image.size.y));
    } else {
        image.floats.resize(image.offset(0, image.size.y));
    }
    return image;
}

void fetch_tile(const ImageTile& tile, int first_band, Image& image) {
    if (image.encoding == Encoding::display) {
        fetch(tile, first_band, GL_UNSIGNED_BYTE, image, image.bytes);
    } else {
        fetch(tile, first_band, GL_FLOAT, image, image.floats);
    }
}

}  // namespace sunfield
