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

/// With a plain space for each of the `marks`.
[[nodiscard]] std::string blanked(std::string_view text, std::initializer_list<std::string_view> marks);

/// The trimmed pieces between any of `separators`, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

[[nodiscard]] std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// Those of the data, then the author's own if there is one.
[[nodiscard]] std::string credit_line(std::vector<std::string> credits, const std::string& own);

/// The whole of `text` as a finite number with a decimal point.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The same with a decimal point or a decimal comma, for a cell that cannot be a list.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

/// The candidate most like `word`, ignoring case: by edits, by what it contains and by its last word.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// "1 building", "2,839 buildings".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "2,839".
[[nodiscard]] std::string grouped(std::size_t number);

/// Users' text made fit for a message: in quotes, shortened, and without control characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

}  // namespace sunfield
