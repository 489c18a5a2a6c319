#pragma once

#include <string_view>

namespace sunfield {

/// Returns the text of one of the Python scripts in this folder, which the build embeds.
[[nodiscard]] std::string_view reader_script(std::string_view name);

}  // namespace sunfield
