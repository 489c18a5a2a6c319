#pragma once

#include <filesystem>
#include <string_view>

#include "document/site_file.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// Throws Error if this build has no viewer to put in a page.
void check_page_support();

/// Writes one HTML file that holds the viewer and the scene bundle, whole or not at all. Returns its size in
/// bytes.
std::size_t write_page(const std::filesystem::path& output, SceneBundle bundle, const SiteFile& source);

/// Returns a file of the web viewer that the build has embedded, or an empty string if there is no such file.
[[nodiscard]] std::string_view page_part(std::string_view name);

}  // namespace sunfield
