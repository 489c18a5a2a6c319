#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Whole numbers as their differences from a guess, in as few bytes as each needs. What is regular in a mesh
// or a raster becomes runs of zeros, which deflate removes.

namespace sunfield {

using Integers = std::vector<std::int64_t>;

/// A value is guessed to be the one `lag` before it. With a `width`, the values are rows of a grid, and the
/// guess follows the slope of the row before.
struct Guess {
    std::size_t lag = 1;
    std::size_t width = 0;
};

[[nodiscard]] std::string pack_column(const Integers& values, Guess guess);
[[nodiscard]] Integers unpack_column(std::string_view bytes, Guess guess);

}  // namespace sunfield
