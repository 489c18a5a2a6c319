#pragma once

#include <string>
#include <string_view>

namespace sunfield {

/// Returns valid UTF-8, in which any invalid bytes have become replacement characters.
[[nodiscard]] std::string valid_text(const std::string& text);

/// Escapes arbitrary bytes so that HTML shows them as plain text.
[[nodiscard]] std::string as_html(const std::string& text);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace sunfield
