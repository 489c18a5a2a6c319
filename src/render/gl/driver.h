#pragma once

#include <string>
#include <string_view>

// Questions to the driver of the current context.

namespace sunfield::gl {

[[nodiscard]] bool has_extension(std::string_view name);

/// Whether 32-bit floats can be filtered and blended. Many phones can do that only with halves.
[[nodiscard]] bool has_full_floats();

/// Whether a driver of that name draws on the processor.
[[nodiscard]] bool is_software(std::string_view driver_name);

[[nodiscard]] std::string driver_name();

/// Throws Error if OpenGL has reported one since the last call.
void check_errors();

}  // namespace sunfield::gl
