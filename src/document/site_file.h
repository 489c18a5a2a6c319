#pragma once

#include <filesystem>
#include <vector>

#include "settings/resolve.h"
#include "sunfield/input.h"

namespace sunfield {

inline constexpr int site_file_format = 1;

struct SiteFile {
    std::vector<Input> inputs;  ///< Their paths lead from the working directory.
    Assignments settings;
    std::vector<BuildingEdit> edits;
    std::vector<Keyframe> keyframes;  ///< In order of time.
};

/// By its ending, or else by its content.
[[nodiscard]] bool is_site_file(const std::filesystem::path& path);

/// Checks every key and value; an error names the line.
[[nodiscard]] SiteFile read_site_file(const std::filesystem::path& path);

/// The keys of a TOML text, in lower case and in order, each with its line and its value as `--set` would
/// spell it.
[[nodiscard]] std::vector<std::pair<std::size_t, Assignment>> read_flat_toml(std::string_view text,
                                                                             const std::string& file);

}  // namespace sunfield
