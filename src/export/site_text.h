#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "settings/resolve.h"
#include "sunfield/input.h"

namespace sunfield {

/// A site file for `folder`, with the inputs, the chosen settings, and every other setting as a comment.
[[nodiscard]] std::string site_text(std::span<const Input> inputs, const Assignments& chosen,
                                    const std::filesystem::path& folder);

}  // namespace sunfield
