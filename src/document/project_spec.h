#pragma once

#include <variant>

#include "document/site_file.h"

namespace sunfield {

/// What the user has asked for: inputs, site files and settings. Adding to it reads site files, but no data
/// files.
class ProjectSpec {
public:
    /// Returns the project that a site file with this content would make.
    [[nodiscard]] static ProjectSpec of(SiteFile site);

    /// Adds what a command-line INPUT names: a site file, a data file, or ROLE=PATH.
    void add(std::string_view argument);
    void add(const Input& input);

    /// Adds to the design option with that name, or starts it. `argument` is as for `add`.
    void add_option(const std::string& name, std::string_view argument);
    void add_option(const std::string& name, const Input& input);

    /// Sets a value that overrides the site files. Throws InputError for an unknown key or an invalid value.
    void set(const Assignment& assignment);

    /// Returns a copy of this spec whose site files have been read again from disk.
    [[nodiscard]] ProjectSpec reread() const;

    /// Returns everything merged as one site file would hold it, with the caller's settings last.
    [[nodiscard]] SiteFile whole() const;

    /// Returns the settings of the site files, then those of the chosen view, then those of the caller.
    [[nodiscard]] Assignments chosen() const;
    [[nodiscard]] const Assignments& from_caller() const { return from_caller_; }
    /// Returns the names of the options that are compared, of which there are none if `proposal.option` picks
    /// one. Beside options, any `proposal=` inputs count as one more.
    [[nodiscard]] std::vector<std::string> option_names() const;

    /// Returns the project with one option built, or with none and no proposal for `existing_name`. The copy
    /// has no options, and is not to be read again or saved. Throws InputError for an unknown name.
    [[nodiscard]] ProjectSpec variant(std::string_view option) const;

    /// Returns the variant that `proposal.option` picks, or else the project itself.
    [[nodiscard]] ProjectSpec narrowed() const;

    /// Returns the names or files in the list `study.rule`, or nothing if that is just the name of a built-in
    /// rule.
    [[nodiscard]] std::vector<std::string> rule_names() const;

    /// Returns the project with that one of `rule_names` as its rule.
    [[nodiscard]] ProjectSpec with_rule(const std::string& rule) const;

    [[nodiscard]] std::vector<std::filesystem::path> site_files() const;

    /// Returns the inputs that were added directly rather than through a site file.
    [[nodiscard]] std::vector<Input> loose_inputs() const;

    /// Returns the site files, then every other file that the spec names. No output may overwrite these.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;

private:
    /// A part of an option that the caller has added: an input, or a site file.
    struct OptionPart {
        std::string name;
        Input input;
        bool is_site_file = false;
        Assignment setting{};  ///< A swap of materials or a setting of growth, in place of the input.
    };

    void add_site_file(const std::filesystem::path& path);
    void add_part(const OptionPart& part);
    void merge_option(const DesignOption& option);
    [[nodiscard]] Assignments view_settings() const;

    std::vector<std::variant<Input, std::filesystem::path, OptionPart>> sources_;
    SiteFile base_;  ///< What `of` was given. The sources are added to it.
    SiteFile merged_;
    Assignments from_caller_;
};

}  // namespace sunfield
