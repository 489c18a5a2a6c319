#pragma once

#include <filesystem>
#include <vector>

#include "settings/resolve.h"
#include "sunfield/input.h"

namespace sunfield {

inline constexpr int site_file_format = 1;

/// One named design: what it adds to the existing site, and what it changes there.
struct DesignOption {
    std::string name;
    std::vector<Input> inputs{};
    std::vector<BuildingEdit> edits{};
    Assignments settings{};  ///< Only those under `proposal` and `growth` are used.

    bool operator==(const DesignOption&) const = default;
};

/// A [[view]] table: a camera with a name.
struct NamedView {
    std::string name;
    Assignments settings{};  ///< Settings under `camera`.
};

struct SiteFile {
    std::vector<Input> inputs;  ///< The inputs, with paths relative to the working directory.
    Assignments settings;
    std::vector<BuildingEdit> edits;
    std::vector<Keyframe> keyframes;  ///< The camera's keyframes, in order of time.
    std::vector<DesignOption> options{};
    std::vector<NamedView> views{};
};

/// Tells whether a file is a site file, by its .toml extension or else by an [[input]] heading near its
/// start.
[[nodiscard]] bool is_site_file(const std::filesystem::path& path);

/// Reads a site file and checks every key and value. Throws InputError, which names the line at fault.
[[nodiscard]] SiteFile read_site_file(const std::filesystem::path& path);

/// Returns the keys of a TOML text, in lower case and in order, each with its line number and its
/// value as `--set` would spell it. A key of a table is named TABLE.KEY. Throws InputError, naming `file`, if
/// the text is not valid TOML.
[[nodiscard]] std::vector<std::pair<std::size_t, Assignment>> read_flat_toml(std::string_view text,
                                                                             const std::string& file);

}  // namespace sunfield
