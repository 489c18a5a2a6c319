#pragma once

#include <filesystem>
#include <string>

#include "import/site_file.h"

namespace sunfield {

/// A site file for `folder`, with the inputs, the chosen settings, and every other setting as a comment.
[[nodiscard]] std::string site_text(const SiteFile& site, const std::filesystem::path& folder);

}  // namespace sunfield
