#pragma once

#include <string>
#include <string_view>

// These functions normalise the names and values of fields, to hide differences that come only from the
// program that wrote them.

namespace sunfield {

/// A Shapefile cuts the names of its fields to this many bytes.
inline constexpr std::size_t shapefile_name_length = 10;

/// Returns the text in lower case, without spaces and punctuation.
[[nodiscard]] std::string letters_of(std::string_view name);

/// Returns the letters of a field's name, without the prefix that flattening a nested object gives it. So
/// "building:levels", "Building Levels" and "tags.building_levels" have the same key.
[[nodiscard]] std::string field_key(std::string_view name);

/// Tells whether `word` is one of `words`, which spaces separate.
[[nodiscard]] bool is_among(std::string_view word, std::string_view words);

/// Tells whether a value is what pandas, R or a database writes for a blank, such as "nan" or "NULL".
[[nodiscard]] bool is_placeholder(std::string_view value);

/// Tells whether a value is present and is not a way of saying no, such as "no", "False" or "0".
[[nodiscard]] bool is_affirmative(std::string_view value);

}  // namespace sunfield
