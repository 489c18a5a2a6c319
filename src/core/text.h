#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunfield {

/// Lowers ASCII letters only, so that no locale can change the result.
[[nodiscard]] std::string lower(std::string_view text);

[[nodiscard]] std::string_view trim(std::string_view text);

/// The trimmed pieces between any of `separators`, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

[[nodiscard]] std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The whole of `text` as a finite number with a decimal point.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The candidate that the fewest edits turn `word` into, ignoring case.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// "1 building", "2,839 buildings".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "2,839".
[[nodiscard]] std::string grouped(std::size_t number);

/// Users' text made fit for a message: in quotes, shortened, and without control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace sunfield
