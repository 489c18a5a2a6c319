#include "desktop/site_panel.h"

#include <imgui.h>

#include <algorithm>

#include "document/drawn_input.h"
#include "export/text_encoding.h"
#include "import/roles.h"
#include "study/impact/rule.h"
#include "study/run_study.h"

namespace sunfield {

namespace {

using Kind = Control::Kind;

constexpr double text_px = 13;
constexpr double width = 314;

void heading(const char* text) {
    ImGui::Separator();
    ImGui::TextUnformatted(text);
}

void show_buttons(std::initializer_list<Control> buttons, const Operate& operate) {
    for (const Control& button : buttons) {
        if (&button != buttons.begin()) {
            ImGui::SameLine();
        }
        show_pills(button, operate);
    }
}

void show_file_row(const std::string& name, const char* removal, std::size_t index, Lettering& lettering,
                   const Operate& operate, const std::function<void()>& show_role) {
    ImGui::PushID(removal);
    ImGui::PushID(static_cast<int>(index));
    if (pill("×", false, "Takes it out of the site. The file itself stays")) {
        operate(removal, std::to_string(index), Change::step);
    }
    ImGui::SameLine();
    show_role();
    ImGui::SameLine(156);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 5);
    lettering.write({valid_text(name), text_px, false, 170, 1});
    ImGui::PopID();
    ImGui::PopID();
}

void show_files(const Loaded& loaded, Lettering& lettering, const Operate& operate) {
    const SiteFile site = loaded.spec.whole();
    for (std::size_t i = 0; i < site.inputs.size(); ++i) {
        const Input& input = site.inputs[i];
        show_file_row(input.path.filename().string(), "remove_input", i, lettering, operate, [&] {
            ImGui::SetNextItemWidth(106);
            show_choice(
                {.kind = Kind::choice, .id = "role", .value = loaded.roles.at(i), .choices = offered_roles()},
                [&](const std::string& id, const std::string& role, Change change) {
                    operate(id, std::to_string(i) + " " + role, change);
                });
        });
    }
    for (std::size_t i = 0; i < site.options.size(); ++i) {
        show_file_row(site.options[i].name, "remove_option", i, lettering, operate,
                      [] { ImGui::TextDisabled("  option"); });
    }
}

void show_rules(const StudyForm& form, const Operate& operate) {
    static const std::string lines = describe_rules("");
    const std::vector<std::string_view> chosen = split(form.rule, ",");
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("Rules");
    ImGui::SameLine(128);
    ImGui::SetNextItemWidth(170);
    if (!ImGui::BeginCombo("##rules", form.rule.empty() ? "none" : form.rule.c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        return;
    }
    for (const std::string_view line : split(trim(lines), "\n")) {
        const std::string name(line.substr(0, line.find(' ')));
        bool is_on = std::ranges::count(chosen, name) > 0;
        if (ImGui::Checkbox(std::string(trim(line.substr(name.size()))).c_str(), &is_on)) {
            operate("form.rule", name, Change::step);
        }
    }
    ImGui::EndCombo();
}

void show_study_form(const StudyForm& form, Lettering& lettering, const Operate& operate) {
    const StudyKind& kind = find_study(form.kind);
    Control kinds{Kind::choice, "form.kind", "Kind", "", form.kind};
    std::ranges::transform(study_table(), std::back_inserter(kinds.choices), &StudyKind::name);
    show_row(kinds, operate);
    lettering.write({kind.summary, 12, false, width}, true);
    if (kind.takes_rules()) {
        show_rules(form, operate);
    }
    if (const auto days = std::ranges::find(kind.flags, "study.dates", &StudyFlag::setting);
        days != kind.flags.end()) {
        show_row({Kind::text, "form.dates", "Days",
                  "Such as 03-21, a list 03-21,06-21, or a range 03-21..06-21. Empty: those of the rule, or "
                  "else the day on the slider",
                  form.dates},
                 operate);
    }
    show_row(
        {Kind::text, "form.zone", "Time zone", "Such as Europe/Helsinki. Empty: true solar time", form.zone},
        operate);
    if (!kind.draws_sheets) {
        show_row({Kind::text, "form.grid", "Grid (m)", "The spacing of the sensors, or auto", form.grid},
                 operate);
    }
    if (pill(kind.draws_sheets ? "Draw the sheets..." : "Run the study", true, "Ctrl+R")) {
        operate("run", "", Change::step);
    }
}

Control tool_button(const char* id, const char* label, const char* help, bool is_on) {
    return {Kind::toggle, id, label, help, is_on ? "true" : "false"};
}

}  // namespace

void show_site_panel(const SiteSession& session, const SiteCommands& commands, Lettering& lettering,
                     const Operate& operate) {
    using Mode = SiteTools::Mode;
    const Loaded& loaded = session.loaded();
    show_buttons({{Kind::button, "open", "Open...", "Adds a data file, or opens a site file (Ctrl+O)"},
                  tool_button("save_site", "Save site...", "Saves all of this as a site file (Ctrl+Shift+S)",
                              loaded.is_unsaved)},
                 operate);
    if (session.can_undo()) {
        ImGui::SameLine();
        show_pills({Kind::button, "undo", "Undo", "Takes back the last change to the site (Ctrl+Z)"},
                   operate);
    }
    show_files(loaded, lettering, operate);
    if (!loaded.warnings.empty() &&
        ImGui::CollapsingHeader((counted(loaded.warnings.size(), "warning") + "###warnings").c_str())) {
        for (const std::string& warning : loaded.warnings) {
            lettering.write({warning, text_px, false, width, 12}, true);
        }
    }
    const Mode mode = commands.tools.mode();
    show_buttons(
        {tool_button("block", "Draw a block", "Draws a proposed building (B)",
                     mode == Mode::block || mode == Mode::extrude),
         tool_button("area", "Draw the area", "Draws the area that studies measure (X)", mode == Mode::area),
         tool_button("move", "Move, turn", "Moves and turns a model or a drawn block (V)",
                     mode == Mode::move)},
        operate);
    heading("Study");
    show_study_form(commands.form, lettering, operate);
    heading("Export");
    show_buttons(
        {{Kind::button, "export_report", "Report...",
          "Writes the report of this study, and runs it if need be (Ctrl+E)"},
         {Kind::button, "export_table", "Table...", "Writes its figures for a spreadsheet or a GIS"},
         {Kind::button, "export_picture", "Picture...", "Writes this view"},
         {Kind::button, "export_page", "Page...", "Writes one web page with all that this window shows"}},
        operate);
    if (!loaded.headlines.empty()) {
        heading("Findings");
    }
    for (const std::string& headline : loaded.headlines) {
        lettering.write({headline, text_px, false, width, 10}, true);
    }
}

}  // namespace sunfield
