#pragma once

#include <string>
#include <string_view>

// These functions query the driver of the current OpenGL context.

namespace sunfield::gl {

/// Every OpenGL ES 3 driver allows textures of this side, and this many samplers in a shader.
inline constexpr int promised_texture_side = 2048;
inline constexpr int promised_samplers = 16;

/// This version of desktop OpenGL holds all of OpenGL ES 3, shaders too. It serves where a driver was built
/// without that, as conda-forge's Mesa is.
inline constexpr int desktop_major = 4;
inline constexpr int desktop_minor = 3;

[[nodiscard]] bool has_extension(std::string_view name);

/// Returns whether float textures can be drawn to, without which the renderer cannot work.
[[nodiscard]] bool draws_to_floats();

/// Returns whether 32-bit float textures can be filtered and blended. Many phones need half floats for that.
[[nodiscard]] bool has_full_floats();

/// Returns whether the driver filters 32-bit float textures at their full precision, as only llvmpipe is
/// known to.
[[nodiscard]] bool filters_exactly();

/// Returns whether a triangle takes its flat values from its first vertex, and not its last. A browser offers
/// WEBGL_provoking_vertex only where that is faster, and the page then turns it on.
[[nodiscard]] bool has_first_provoking_vertex();

/// Returns the longest side that a texture or a render target may have.
[[nodiscard]] int largest_texture();

/// Returns whether the named driver is a software rasteriser.
[[nodiscard]] bool is_software(std::string_view driver_name);

/// Returns whether the driver is Mesa's llvmpipe by its own name. Firefox says "llvmpipe, or similar", and
/// sets limits of its own.
[[nodiscard]] bool is_llvmpipe();

[[nodiscard]] std::string driver_name();

/// Throws Error if OpenGL has reported an error since the last call.
void check_errors();

}  // namespace sunfield::gl
