#pragma once

#include <string>
#include <string_view>

#include "sunfield/error.h"
#include "sunfield/project.h"
#include "sunfield/sun.h"

namespace sunfield {

[[nodiscard]] std::string_view version();

/// Every setting with its default, range and meaning, as a Markdown page.
[[nodiscard]] std::string settings_reference();

/// For the handler of a signal that ends the program: removes the hidden file that an output is being written
/// to.
void discard_unfinished_output() noexcept;

}  // namespace sunfield
