#pragma once

#include <string>
#include <string_view>

#include "sunfield/error.h"
#include "sunfield/flags.h"
#include "sunfield/project.h"
#include "sunfield/settings.h"
#include "sunfield/sun.h"

namespace sunfield {

[[nodiscard]] std::string_view version();

/// Returns a Markdown page that lists every setting with its default, range and meaning.
[[nodiscard]] std::string settings_reference();

/// Removes the hidden temporary file that an output is being written to. Call it from the handler of a signal
/// that ends the program.
void discard_unfinished_output() noexcept;

}  // namespace sunfield
