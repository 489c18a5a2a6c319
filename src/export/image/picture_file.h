#pragma once

#include <filesystem>

#include "core/image.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

enum class PictureFormat { png, jpeg, exr, tiff };

/// From the file's ending. Throws InputError for any other.
[[nodiscard]] PictureFormat picture_format(const std::filesystem::path& path);

/// How a pass must be rendered for a format.
[[nodiscard]] Encoding encoding_for(PictureFormat format, Pass pass);

/// Only a view straight down with parallel rays is a map.
[[nodiscard]] inline bool is_map(const Camera& camera) {
    return camera.orthographic() && camera.pitch_deg == 0;
}

/// Writes whole or not at all. A TIFF of a map is georeferenced, in the site's own projection.
void write_picture(const std::filesystem::path& path, const Image& image, const Settings& settings,
                   const Camera& camera, LatLon origin);

/// Of a picture in bytes, with no alpha.
[[nodiscard]] std::string jpeg_bytes(const Image& image);

}  // namespace sunfield
