#pragma once

#include <variant>

#include "document/site_file.h"

namespace sunfield {

/// What the user has asked for: inputs, site files and settings. Adding to it reads site files, but no data
/// files.
class ProjectSpec {
public:
    /// Adds what a command-line INPUT names: a site file, a data file, or ROLE=PATH.
    void add(std::string_view argument);
    void add(const Input& input);

    /// Sets a value that overrides the site files. Throws InputError for an unknown key or an invalid value.
    void set(const Assignment& assignment);

    /// Returns a copy of this spec whose site files have been read again from disk.
    [[nodiscard]] ProjectSpec reread() const;

    /// Returns everything merged as one site file would hold it, with the caller's settings last.
    [[nodiscard]] SiteFile whole() const;

    /// Returns the settings of the site files, followed by those of the caller.
    [[nodiscard]] Assignments chosen() const;
    [[nodiscard]] const Assignments& from_caller() const { return from_caller_; }
    [[nodiscard]] std::vector<std::filesystem::path> site_files() const;

    /// Returns the inputs that were added directly rather than through a site file.
    [[nodiscard]] std::vector<Input> loose_inputs() const;

    /// Returns the site files, then every other file that the spec names. No output may overwrite these.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    void add_site_file(const std::filesystem::path& path);

    std::vector<std::variant<Input, std::filesystem::path>> sources_;
    SiteFile merged_;
    Assignments from_caller_;
};

}  // namespace sunfield
