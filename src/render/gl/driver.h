#pragma once

#include <string>
#include <string_view>

// These functions query the driver of the current OpenGL context.

namespace sunfield::gl {

[[nodiscard]] bool has_extension(std::string_view name);

/// Returns whether 32-bit float textures can be filtered and blended. Many phones need half floats for that.
[[nodiscard]] bool has_full_floats();

/// Returns whether the named driver is a software rasteriser.
[[nodiscard]] bool is_software(std::string_view driver_name);

[[nodiscard]] std::string driver_name();

/// Throws Error if OpenGL has reported an error since the last call.
void check_errors();

}  // namespace sunfield::gl
