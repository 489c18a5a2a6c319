#include "document/logo_file.h"

#include <cstring>

#include "core/fail.h"
#include "geo/files.h"
#include "import/raster/pixels.h"

namespace sunfield {

Image read_logo(const std::filesystem::path& path) {
    constexpr int longest_side = 8000;
    const auto require = [&](bool is_met) {
        if (!is_met) {
            refuse("{}: a logo must be a PNG or JPEG file of at most {} pixels a side.", path.string(),
                   longest_side);
        }
    };
    require_file(path);
    const std::string start = first_bytes(path);
    require(start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8"));
    Image image{.channels = 4};
    RasterAccess::run([&](RasterAccess& access) {
        const RasterFile file = access.describe({.path = path}).front();
        image.size = file.size;
        require(std::max(image.size.x, image.size.y) <= longest_side);
        const std::vector<glm::u8vec4> pixels = read_pixels(access, file, {{0, 0}, file.size}, image.size);
        image.bytes.resize(image.offset(0, image.size.y));
        std::memcpy(image.bytes.data(), pixels.data(), image.bytes.size());
    });
    return image;
}

}  // namespace sunfield
