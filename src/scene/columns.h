#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Delta coding of integers: each is stored as a varint of its difference from a prediction. Whatever is
// regular in a mesh or a raster becomes runs of zeros, which deflate well.

namespace sunfield {

using Integers = std::vector<std::int64_t>;

/// The predictor for a column. A value is predicted to equal the one `lag` places before it. If `width` is
/// not 0, the values are rows of a grid, and the prediction also follows the slope of the previous row.
struct Guess {
    std::size_t lag = 1;
    std::size_t width = 0;
};

[[nodiscard]] std::string pack_column(const Integers& values, Guess guess);
[[nodiscard]] Integers unpack_column(std::string_view bytes, Guess guess);

}  // namespace sunfield
