#pragma once

#include <string>
#include <string_view>

namespace sunfield {

/// Any bytes as text that means nothing in HTML.
[[nodiscard]] std::string as_html(const std::string& text);

[[nodiscard]] std::string base64(std::string_view bytes);

}  // namespace sunfield
