#pragma once

#include <string>
#include <string_view>

namespace sunfield {

/// Bytes that are not UTF-8 become replacement characters.
[[nodiscard]] std::string valid_text(const std::string& text);

/// Any bytes as text that means nothing in HTML.
[[nodiscard]] std::string as_html(const std::string& text);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace sunfield
