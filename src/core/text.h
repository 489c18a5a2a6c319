#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunfield {

/// Converts text to lower case. Only ASCII letters change, so that the result does not depend on the locale.
[[nodiscard]] std::string lower(std::string_view text);

[[nodiscard]] std::string_view trim(std::string_view text);

/// The byte-order mark with which programs on Windows start a UTF-8 file.
inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

[[nodiscard]] constexpr std::string_view without_utf8_mark(std::string_view text) {
    return text.substr(text.starts_with(utf8_mark) ? utf8_mark.size() : 0);
}

/// Returns the text with each occurrence of any of the `marks` replaced by a plain space.
[[nodiscard]] std::string blanked(std::string_view text, std::initializer_list<std::string_view> marks);

/// Splits text at any of the characters in `separators`. Returns the trimmed pieces, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

[[nodiscard]] std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// Joins the credits for the data, and then the author's own, with semicolons. Empty credits are left out.
[[nodiscard]] std::string credit_line(std::vector<std::string> credits, const std::string& own);

/// Parses the whole of `text` as a finite number, with a point as the decimal mark. Returns nothing if it is
/// not one.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Works like `parse_number`, but also accepts a decimal comma. Use it only where the text cannot be a list.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

/// Returns the candidate that is most like `word`, or an empty string if there are none. It ignores case, and
/// judges by edit distance, by whether a candidate contains `word`, and by their last words.
[[nodiscard]] std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates);

/// Formats a count with its noun, as in "1 building" or "2,839 buildings".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// Formats a number with thousands separators, as in "2,839".
[[nodiscard]] std::string grouped(std::size_t number);

/// Prepares a user's text for a message: quotes it, shortens it if it is long, and replaces control
/// characters.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Lists the first `most` names or ids in quotes, for a message, and says how many more there are.
[[nodiscard]] std::string list_some(std::vector<std::string> names, std::size_t most = 12);

}  // namespace sunfield
