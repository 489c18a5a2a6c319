#include "export/gltf/encoding.h"

#include <stb_image_write.h>

#include "core/fail.h"

namespace sunfield::gltf {

std::vector<unsigned char> encode(const Image& image, TextureUse use) {
    constexpr int jpeg_quality = 91;  // stb subsamples chroma at a quality of 90 and below.
    std::vector<unsigned char> file;
    const auto append = [](void* context, void* data, int size) {
        auto& bytes = *static_cast<std::vector<unsigned char>*>(context);
        bytes.insert(bytes.end(), static_cast<unsigned char*>(data),
                     static_cast<unsigned char*>(data) + size);
    };
    const auto write = use == TextureUse::map ? stbi_write_jpg_to_func : stbi_write_png_to_func;
    if (write(append, &file, image.size.x, image.size.y, image.channels, image.bytes.data(),
              use == TextureUse::map ? jpeg_quality : image.size.x * image.channels) == 0) {
        fail("a texture of {} x {} pixels could not be encoded.", image.size.x, image.size.y);
    }
    return file;
}

}  // namespace sunfield::gltf
