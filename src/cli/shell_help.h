#pragma once

#include "cli/command.h"

// Both are made from the commands' own descriptions.

namespace sunfield::cli {

/// In roff.
[[nodiscard]] std::string man_page(std::span<const Command> commands);

[[nodiscard]] std::string bash_completion(std::span<const Command> commands);

}  // namespace sunfield::cli
