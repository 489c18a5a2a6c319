#pragma once

#include <filesystem>
#include <string>

#include "document/site_file.h"

namespace sunfield {

/// Returns the text of a site file for `folder`, with the inputs, the chosen settings, and every other
/// setting as a comment.
[[nodiscard]] std::string site_text(const SiteFile& site, const std::filesystem::path& folder);

/// Returns only the [[input]], [[building]] and [[keyframe]] tables of a site file for `folder`.
[[nodiscard]] std::string site_tables(const SiteFile& site, const std::filesystem::path& folder);

/// Returns `path` relative to `folder`, as a site file in that folder would give it.
[[nodiscard]] std::string path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

/// Tells whether a site file can hold all the inputs, which it cannot if features were given from memory.
[[nodiscard]] bool can_be_written(const SiteFile& site);

}  // namespace sunfield
