#pragma once

#include <functional>
#include <span>

#include "export/image/canvas.h"

namespace sunfield {

/// The number of canvas units in a millimetre of paper. The units are small because text is set in whole
/// ones.
inline constexpr double mm = 10;

inline constexpr Srgb ink{0x1e242c};
inline constexpr Srgb soft_ink{0x5b6470};
inline constexpr Srgb paper_white{0xffffff};

/// Draws one page, or one drawing, from its top left corner.
using Painter = std::function<void(Canvas&)>;

// These functions return the bytes of a file. `size_mm` is that of each page, and `font` the name of a
// family.

[[nodiscard]] std::string pdf_of(std::span<const Painter> pages, glm::dvec2 size_mm, const std::string& font,
                                 const std::string& title);
[[nodiscard]] std::string svg_of(const Painter& drawing, glm::dvec2 size_mm, const std::string& font);

/// The pages lie one below another. Throws InputError if that would be too tall.
[[nodiscard]] std::string png_of(std::span<const Painter> pages, glm::dvec2 size_mm, const std::string& font,
                                 int dpi);

}  // namespace sunfield
