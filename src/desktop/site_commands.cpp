#include "desktop/site_commands.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/output_file.h"
#include "import/roles.h"
#include "study/run_study.h"

namespace sunfield {

namespace {

namespace fs = std::filesystem;

constexpr const char* automatic_role = "find out by itself";

constexpr std::array<std::pair<const char*, std::string StudyForm::*>, 4> form_settings{
    {{"study.dates", &StudyForm::dates},
     {"study.rule", &StudyForm::rule},
     {"study.grid", &StudyForm::grid},
     {"sun.zone", &StudyForm::zone}}};

/// Returns the folder of the site file, or else of the first input.
fs::path folder_of(const Loaded& loaded) {
    return !loaded.home.empty()   ? loaded.home.parent_path()
           : loaded.files.empty() ? fs::path()
                                  : loaded.files.front().parent_path();
}

void erase_at(auto& items, const std::string& index) {
    if (const std::size_t place = std::stoul(index); place < items.size()) {
        items.erase(items.begin() + static_cast<std::ptrdiff_t>(place));
    }
}

}  // namespace

std::vector<std::string> offered_roles() {
    std::vector<std::string> roles = role_names();
    roles.insert(std::ranges::find(roles, "proposal") + 1, std::string(option_role));
    return roles;
}

void SiteCommands::follow_session() {
    const Loaded& loaded = session_.loaded();
    const Settings settings = resolve(loaded.changed_spec().chosen());
    const bool is_known = std::ranges::count(study_table(), settings.study.kind, &StudyKind::name) > 0;
    const std::string kind = loaded.study.empty() && is_known ? settings.study.kind : loaded.study;
    Assignments now{{"kind", kind}};
    for (const auto& [key, member] : form_settings) {
        now.push_back({key, find_setting(key).text(settings)});
        if (std::ranges::count(followed_, now.back()) == 0) {
            form.*member = now.back().value;
        }
    }
    form.kind = kind.empty() || std::ranges::count(followed_, now.front()) > 0 ? form.kind : kind;
    followed_ = now;
}

void SiteCommands::ask_to_open() {
    std::vector<std::string> roles = offered_roles();
    roles.insert(roles.begin(), automatic_role);
    dialog.ask({"Open a site file, or add a data file", folder_of(session_.loaded()), false, roles,
                [this](const fs::path& path, const std::string& role) {
                    if (is_site_file(path) && session_.loaded().is_unsaved) {
                        refuse(
                            "This would replace a site with changes that are not saved. First save that, or "
                            "choose Close site in the Menu.");
                    }
                    if (role == automatic_role || is_site_file(path)) {
                        session_.drop({path.string()});
                    } else {
                        session_.edit([&](SiteFile& site) { add_file(path, role, site); });
                    }
                }});
}

void SiteCommands::ask_to_write(const char* title, const std::string& ending,
                                const std::function<void(const fs::path&)>& write) {
    const Loaded& loaded = session_.loaded();
    const std::string name = loaded.home.empty() ? "site" : loaded.home.stem().string();
    fs::path suggested = folder_of(loaded) / (name + ending);
    // A site that the window has saved may be saved again under its name. Anything else gets an unused one.
    for (int number = 2;
         fs::exists(suggested) && (suggested != loaded.home || session_.was_opened(suggested)); ++number) {
        suggested = folder_of(loaded) / fmt::format("{}-{}{}", name, number, ending);
    }
    dialog.ask({title,
                suggested,
                true,
                {},
                [write](const fs::path& path, const std::string&) { write(path); },
                [this](const fs::path& path) { session_.check_destination(path); }});
}

void SiteCommands::run_study() {
    const StudyKind& kind = find_study(form.kind);
    const ViewerState& state = session_.viewer()->viewer_state();
    const bool takes_days = std::ranges::count(kind.flags, "study.dates", &StudyFlag::setting) > 0;
    const bool has_rule = kind.takes_rules() && !trim(form.rule).empty();
    // The day is written down, so that the saved site does not depend on where the slider is left.
    if (takes_days && !has_rule && trim(form.dates).empty()) {
        form.dates = state.bundle().calendar.iso(state.instant()).substr(0, 10);
    }
    session_.edit(
        [&](SiteFile& site) {
            replace(site.settings, {"study.kind", kind.name});
            for (const auto& [key, member] : form_settings) {
                const Assignment one{key, std::string(trim(form.*member))};
                std::erase_if(site.settings, [&](const Assignment& other) { return other.key == one.key; });
                if (!one.value.empty()) {
                    Settings trial;
                    assign(trial, one);
                    site.settings.push_back(one);
                }
            }
        },
        kind.draws_sheets ? "" : kind.name);
}

void SiteCommands::ask_to_export(const char* title, const std::string& ending, bool is_page) {
    ask_to_write(title, ending, [=, this](const fs::path& path) {
        const std::vector<std::string> endings =
            is_page ? std::vector<std::string>{".html"} : find_study(form.kind).extensions();
        if (std::ranges::count(endings, ending_of(path)) == 0) {
            refuse("End the name in {}.", join(endings, " or "));
        }
        if (!is_page) {
            run_study();
        }
        session_.export_to({path, is_page ? session_.loaded().study : form.kind, is_page});
    });
}

void SiteCommands::toggle_rule(const std::string& name) {
    const std::vector<std::string_view> listed = split(form.rule, ",");
    std::vector<std::string> names(listed.begin(), listed.end());
    std::erase(names, "");
    if (std::erase(names, name) == 0) {
        names.push_back(name);
        if (!std::exchange(form.dates, "").empty()) {
            session_.news = "A rule brings its own days, so Days has been emptied. Type others to use those.";
        }
    }
    form.rule = join(names, ",");
}

bool SiteCommands::operate(const std::string& id, const std::string& value) {
    using Mode = SiteTools::Mode;
    const auto save_picture = [this](const fs::path& path) {
        if (ending_of(path) != ".png" && ending_of(path) != ".jpg") {
            refuse("End the name in .png or .jpg.");
        }
        session_.viewer()->hold_still();
        wanted_picture = path;
    };
    const std::map<std::string_view, std::function<void()>> actions{
        {"undo", [&] { session_.undo(); }},
        {"save_site",
         [&] {
             ask_to_write("Save the site file", ".toml",
                          [this](const fs::path& path) { session_.save_site(path); });
         }},
        {"role",
         [&] {
             session_.edit([&](SiteFile& site) {
                 set_role(std::stoul(value), value.substr(value.find(' ') + 1), site);
             });
         }},
        {"remove_input", [&] { session_.edit([&](SiteFile& site) { erase_at(site.inputs, value); }); }},
        {"remove_option", [&] { session_.edit([&](SiteFile& site) { erase_at(site.options, value); }); }},
        {"block", [&] { tools.toggle(Mode::block); }},
        {"area", [&] { tools.toggle(Mode::area); }},
        {"move", [&] { tools.toggle(Mode::move); }},
        {"height", [&] { tools.set_selected_height(value); }},
        {"form.kind", [&] { form.kind = value; }},
        {"form.dates", [&] { form.dates = value; }},
        {"form.grid", [&] { form.grid = value; }},
        {"form.zone", [&] { form.zone = value; }},
        {"form.rule", [&] { toggle_rule(value); }},
        {"run",
         [&] {
             find_study(form.kind).draws_sheets
                 ? ask_to_export("Export the shadow diagrams", "-shadows.pdf", false)
                 : run_study();
         }},
        {"export_report", [&] { ask_to_export("Export the report: .pdf or .html", "-report.pdf", false); }},
        {"export_table",
         [&] {
             ask_to_export("Export the table: .csv, .gpkg, .geojson, .dxf or .tif", "-results.csv", false);
         }},
        {"export_page", [&] { ask_to_export("Export the web page", ".html", true); }},
        {"export_picture",
         [&] { ask_to_write("Export this view as a picture: .png or .jpg", ".png", save_picture); }}};
    const auto action = actions.find(id);
    if (id == "open") {
        ask_to_open();
    } else if (id == "cancel") {
        session_.cancel();
    } else if (action == actions.end()) {
        return false;
    } else if (session_.viewer() != nullptr) {
        action->second();
    }
    return true;
}

}  // namespace sunfield
