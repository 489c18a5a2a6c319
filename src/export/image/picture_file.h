#pragma once

#include <filesystem>

#include "core/image.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

enum class PictureFormat { png, jpeg, exr, tiff };

/// Returns the format that a path's extension names. Throws InputError for an unknown extension.
[[nodiscard]] PictureFormat picture_format(const std::filesystem::path& path);

/// Returns the pixel encoding in which a pass must be rendered for a file format.
[[nodiscard]] Encoding encoding_for(PictureFormat format, Pass pass);

/// Returns whether the view is a map, that is, orthographic and straight down.
[[nodiscard]] inline bool is_map(const Camera& camera) {
    return camera.orthographic() && camera.pitch_deg == 0;
}

/// Writes a picture, whole or not at all. A TIFF of a map is georeferenced in the site's own projection.
void write_picture(const std::filesystem::path& path, const Image& image, const Settings& settings,
                   const Camera& camera, LatLon origin);

/// Encodes an 8-bit picture without alpha as the bytes of a JPEG file.
[[nodiscard]] std::string jpeg_bytes(const Image& image);

/// Encodes an 8-bit picture as the bytes of a PNG file.
[[nodiscard]] std::string png_bytes(const Image& image);

}  // namespace sunfield
