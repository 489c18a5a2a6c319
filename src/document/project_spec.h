#pragma once

#include <variant>

#include "document/site_file.h"

namespace sunfield {

/// What the user has asked for: inputs, site files and settings. Adding to it reads no data.
class ProjectSpec {
public:
    /// What a command-line INPUT names: a site file, a data file, or ROLE=PATH.
    void add(std::string_view argument);
    void add(const Input& input);

    /// It wins over the site files. Throws InputError for an unknown key or an unfit value.
    void set(const Assignment& assignment);

    /// The same, with its site files as they are now.
    [[nodiscard]] ProjectSpec reread() const;

    /// As one site file would hold it, with the caller's settings last.
    [[nodiscard]] SiteFile whole() const;

    [[nodiscard]] Assignments chosen() const;
    [[nodiscard]] const Assignments& from_caller() const { return from_caller_; }
    [[nodiscard]] std::vector<std::filesystem::path> site_files() const;

    /// The inputs that no site file names.
    [[nodiscard]] std::vector<Input> loose_inputs() const;

    /// The site files, then all else that it names: what no output may replace.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    void add_site_file(const std::filesystem::path& path);

    std::vector<std::variant<Input, std::filesystem::path>> sources_;
    SiteFile merged_;
    Assignments from_caller_;
};

}  // namespace sunfield
