#pragma once

#include <filesystem>
#include <string>

#include "document/site_file.h"

namespace sunfield {

/// A site file for `folder`, with the inputs, the chosen settings, and every other setting as a comment.
[[nodiscard]] std::string site_text(const SiteFile& site, const std::filesystem::path& folder);

/// Only its inputs, edits and keyframes.
[[nodiscard]] std::string site_tables(const SiteFile& site, const std::filesystem::path& folder);

/// The way to a file, as a site file in `folder` would give it.
[[nodiscard]] std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

}  // namespace sunfield
