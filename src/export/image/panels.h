#pragma once

#include <span>

#include "core/image.h"

namespace sunfield {

/// Returns one picture with the panels in rows of `columns`, and a white gap between them. They must be
/// 8-bit, and all of one size.
[[nodiscard]] Image side_by_side(std::span<const Image> panels, int columns);

/// Returns how many panels go into a row: all of up to three, else two or three.
[[nodiscard]] int usual_columns(std::size_t panels);

}  // namespace sunfield
