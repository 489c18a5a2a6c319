#pragma once

#include <span>

#include "cli/command.h"

// The man page and the completion script are both generated from the commands' own descriptions.

namespace sunfield::cli {

/// Returns the man page, in roff.
[[nodiscard]] std::string man_page(std::span<const Command> commands);

[[nodiscard]] std::string bash_completion(std::span<const Command> commands);

}  // namespace sunfield::cli
