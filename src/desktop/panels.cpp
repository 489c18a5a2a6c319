#include "desktop/panels.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "viewer/facts.h"
#include "viewer/setting_controls.h"

namespace sunfield {
namespace {

constexpr auto margin = static_cast<float>(margin_px);
constexpr float menu_width = 350;
constexpr float dock_room = 124;
constexpr double text_px = 13;

glm::vec2 window_size() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

/// Shows a panel that grows to fit its content, up to `most_height`. `side` is the point of the panel, from
/// (0, 0) to (1, 1), that is anchored at `place`.
void canvas(const char* name, glm::vec2 place, glm::vec2 side, float most_height,
            const std::function<void()>& content) {
    ImGui::SetNextWindowPos({place.x, place.y}, ImGuiCond_Always, {side.x, side.y});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {window_size().x, std::max(most_height, 40.F)});
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
            ImGuiWindowFlags_NoNav |
            (most_height < 50 ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0));
    content();
    ImGui::End();
}

void show_dock(const ControlGroup& time, const ControlGroup& view, const Control& look,
               const Operate& operate) {
    canvas("dock", {window_size().x / 2, window_size().y - 22}, {0.5, 1}, 200, [&] {
        const float width = std::clamp(window_size().x - 48, 560.F, 696.F);
        for (const Control& control : view.controls) {
            show_pills(control, operate);
            ImGui::SameLine();
        }
        ImGui::SetCursorPosX(std::max(width - 204, ImGui::GetCursorPosX()));
        show_pills(look, operate);
        show_player(time.controls.at(0), time.controls.at(1), width / 2 - 8, operate);
        ImGui::SameLine(0, 16);
        show_player(time.controls.at(2), time.controls.at(3), width / 2 - 8, operate);
    });
}

void show_compass_button(const Operate& operate) {
    ImGui::SetNextWindowBgAlpha(0);
    canvas("compass", {window_size().x - margin, margin}, {1, 0}, 200, [&] {
        if (ImGui::InvisibleButton("north", {compass_px - 24, compass_px - 20})) {
            operate("north", "", Change::step);
        }
    });
}

void swatch(Srgb color, ImVec2 size) {
    ImGui::Dummy(size);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              gui_color(color.hex << 8U | 0xFFU));
}

}  // namespace

void Panels::lay_out(const Content& content, double density, const Operate& operate) {
    lettering_.begin_frame(density);
    show_messages(content, operate);
    if (content.viewer_state == nullptr) {
        return;
    }
    const ViewerState& viewer_state = *content.viewer_state;
    const std::vector<ControlGroup> groups = main_controls(viewer_state);
    paint_shapes(drawing_of(viewer_state), lettering_);
    show_compass_button(operate);
    show_dock(groups.at(0), groups.at(1), groups.at(2).controls.front(), operate);
    const float top = show_title(viewer_state) + 8;
    if (shows_menu_) {
        show_menu(content, groups, top, operate);
    }
    if (viewer_state.shows_legend()) {
        show_legend(viewer_state.presentation().legend,
                    {shows_menu_ ? menu_width + 2 * margin : margin, top});
    }
    if (const Assignments facts = facts_of_selection(viewer_state); !facts.empty()) {
        show_facts(facts, operate);
    }
    if (const std::string credit = credit_line(viewer_state); !credit.empty()) {
        const glm::vec2 size = lettering_.set({credit, 11, true, 240, 1}).size;
        paint_shapes(
            {{Shape::Kind::label, {window_size() - glm::vec2(size.x / 2 + 8, 0)}, 0x141a22a8, 11, credit}},
            lettering_);
    }
}

float Panels::show_title(const ViewerState& viewer_state) {
    const std::string& title = viewer_state.settings().caption.title;
    float bottom = 0;
    canvas("title", glm::vec2(margin), {0, 0}, 48, [&] {
        if (pill("Menu", shows_menu_, "Sun, settings and help (Tab)")) {
            toggle_menu();
        }
        ImGui::SameLine(0, 10);
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
        lettering_.write(
            {title.empty() ? viewer_state.bundle().name : title, 16, true, window_size().x / 2, 1});
        bottom = margin + ImGui::GetWindowHeight();
    });
    return bottom;
}

void Panels::show_menu(const Content& content, const std::vector<ControlGroup>& groups, float top,
                       const Operate& operate) {
    ImGui::SetNextWindowContentSize({menu_width - 32, 0});
    canvas("menu", {margin, top}, {0, 0}, window_size().y - top - dock_room, [&] {
        for (const Control& button :
             {Control{.id = "screenshot", .label = "Screenshot", .help = "Saves the picture as a PNG (P)"},
              Control{.id = "save",
              .label = "Save view",
              .help = "Saves the camera and settings as a new site file (Ctrl+S)"},
              Control{.id = "close", .label = "Close site", .help = "Empties the window, for other files"}}) {
            show_pills(button, operate);
            ImGui::SameLine();
        }
        ImGui::NewLine();
        for (const ControlGroup& group : std::span(groups).subspan(2)) {
            ImGui::Separator();
            ImGui::TextUnformatted(group.title.c_str());
            for (const Control& control : group.controls) {
                show_row(control, operate);
            }
        }
        ImGui::Separator();
        const std::vector<std::string>& warnings = content.loaded->shown.warnings;
        if (!warnings.empty() &&
            ImGui::CollapsingHeader((counted(warnings.size(), "warning") + "###warnings").c_str())) {
            for (const std::string& warning : warnings) {
                lettering_.write({warning, text_px, false, menu_width - 36, 12}, true);
            }
        }
        if (ImGui::CollapsingHeader("Mouse and keys")) {
            show_pairs(instructions(), 130, 176);
        }
        if (ImGui::CollapsingHeader("All settings")) {
            show_settings(content, operate);
        }
    });
}

void Panels::show_settings(const Content& content, const Operate& operate) {
    ImGui::PushID("all");
    ImGui::SetNextItemWidth(menu_width - 36);
    ImGui::InputTextWithHint("##search", "Find a setting", &search_);
    for (ControlGroup& group : setting_controls(*content.viewer_state, true, search_)) {
        if (!search_.empty()) {
            ImGui::SetNextItemOpen(true);
        }
        if (ImGui::CollapsingHeader(group.title.c_str())) {
            for (Control& control : group.controls) {
                control.is_changed = control.is_changed || assigns(content.loaded->changes, control.id);
                show_row(control, operate);
            }
        }
    }
    ImGui::PopID();
}

void Panels::show_legend(const Legend& legend, glm::vec2 corner) {
    canvas("legend", corner, {0, 0}, window_size().y - corner.y - dock_room, [&] {
        lettering_.write({legend.title, text_px, true, 220});
        const ImVec2 start = ImGui::GetCursorPos();
        const float step = 150 / std::max(static_cast<float>(legend.ramp.size()), 1.F);
        float y = start.y + 156;
        for (const Legend::Entry& entry : legend.ramp) {
            y -= step;
            ImGui::SetCursorPos({start.x, y});
            swatch(entry.color, {14, step + 1});
            ImGui::SetCursorPos({start.x + 22, std::round(y - 7)});
            lettering_.write({entry.text, text_px});
        }
        ImGui::SetCursorPos({start.x, start.y + (legend.ramp.empty() ? 0.F : 170.F)});
        for (const Legend::Entry& entry : legend.swatches) {
            swatch(entry.color, {14, 14});
            ImGui::SameLine(0, 8);
            lettering_.write({entry.text, text_px, false, 200});
        }
    });
}

void Panels::show_pairs(const Assignments& pairs, float name_width, float value_width) {
    for (const Assignment& pair : pairs) {
        lettering_.write({pair.key, text_px, false, name_width}, true);
        ImGui::SameLine(name_width + 22);
        lettering_.write({pair.value, text_px, false, value_width, 8});
    }
}

void Panels::show_facts(const Assignments& facts, const Operate& operate) {
    const float top = 2 * margin + static_cast<float>(compass_px);
    canvas("facts", {window_size().x - margin, top}, {1, 0}, window_size().y - top - dock_room, [&] {
        lettering_.write({facts.front().value, 15, true, 230});
        ImGui::SameLine(252);
        if (ImGui::SmallButton("×")) {
            operate("building", "", Change::step);
        }
        show_pairs({facts.begin() + 1, facts.end()}, 100, 156);
    });
}

void Panels::show_messages(const Content& content, const Operate& operate) {
    const bool is_empty = content.viewer_state == nullptr;
    if (!content.progress && content.error.empty() && content.news.empty() && !is_empty) {
        return;
    }
    const glm::vec2 size = window_size();
    const float left = shows_menu_ && !is_empty ? menu_width + margin : 0;
    const double width = std::min(size.x - left - 80, 560.F);
    canvas("messages", {(left + size.x) / 2, is_empty ? size.y / 2 : size.y - dock_room},
           {0.5, is_empty ? 0.5 : 1}, size.y / 2, [&] {
               if (content.progress) {
                   lettering_.write({content.progress->task + "…", text_px, false, width});
                   ImGui::ProgressBar(static_cast<float>(content.progress->done), {280, 6}, "");
               } else if (is_empty) {
                   lettering_.write(
                       {"Drop footprints, an elevation model or a site file here.", 16, false, width});
               }
               if (!content.error.empty()) {
                   ImGui::PushStyleColor(ImGuiCol_Text, gui_color(0xff9d8cff));
                   lettering_.write({content.error, text_px, false, width, 12});
                   ImGui::PopStyleColor();
                   ImGui::SameLine(0, 12);
                   if (ImGui::SmallButton("×")) {
                       operate("dismiss", "", Change::step);
                   }
               }
               if (!content.news.empty()) {
                   lettering_.write({content.news, text_px, false, width});
               }
           });
}

}  // namespace sunfield
