#include "export/report/logo.h"

#include <stb_image.h>

#include "core/fail.h"
#include "core/owned.h"
#include "geo/files.h"

namespace sunfield {

Image read_logo(const std::filesystem::path& path) {
    constexpr int longest_side = 8000;
    require_file(path);
    const std::string start = first_bytes(path);
    Image image{.channels = 4};
    if ((!start.starts_with("\x89PNG") && !start.starts_with("\xFF\xD8")) ||
        stbi_info(path.c_str(), &image.size.x, &image.size.y, nullptr) == 0 ||
        std::max(image.size.x, image.size.y) > longest_side) {
        refuse("{}: a logo must be a PNG or JPEG file of at most {} pixels a side.", path.string(),
               longest_side);
    }
    const Owned<stbi_uc*, stbi_image_free> bytes(
        stbi_load(path.c_str(), &image.size.x, &image.size.y, nullptr, image.channels));
    if (!bytes) {
        refuse("{}: this logo is damaged. Save it again.", path.string());
    }
    image.bytes.assign(bytes.get(), bytes.get() + image.offset(0, image.size.y));
    return image;
}

}  // namespace sunfield
