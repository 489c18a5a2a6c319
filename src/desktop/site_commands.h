#pragma once

#include "desktop/file_dialog.h"
#include "desktop/site_tools.h"

namespace sunfield {

/// What the user has filled in for a study. The fields are spelled as the settings of the same names.
struct StudyForm {
    std::string kind = "sun-hours";
    std::string dates;
    std::string rule;
    std::string grid;
    std::string zone;
};

/// Carries out what the panel "Site" asks for: opening files, their roles, the tools, the study and the
/// exports.
class SiteCommands {
public:
    explicit SiteCommands(SiteSession& session) : tools(session), session_(session) {}

    /// Applies `value` to the control named `id`. Returns false if it is none of that panel's.
    bool operate(const std::string& id, const std::string& value);

    /// Fills the form from the site's settings, if another site or study has been loaded.
    void follow_session();

    SiteTools tools;
    FileDialog dialog;
    StudyForm form;
    /// Where the next finished picture is to be saved. An empty path means a new, numbered file.
    std::optional<std::filesystem::path> wanted_picture;

private:
    void ask_to_open();
    void ask_to_write(const char* title, const std::string& ending,
                      const std::function<void(const std::filesystem::path&)>& write);
    void ask_to_export(const char* title, const std::string& ending, bool is_page);
    void run_study();
    void toggle_rule(const std::string& name);

    SiteSession& session_;
    Assignments followed_;  ///< The form's settings as the site had them when they were last copied.
};

/// Lists the roles that a file can be given.
[[nodiscard]] std::vector<std::string> offered_roles();

}  // namespace sunfield
