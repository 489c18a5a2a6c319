#include "desktop/panels.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "desktop/site_panel.h"
#include "viewer/facts.h"
#include "viewer/setting_controls.h"

namespace sunfield {

namespace {

using Kind = Control::Kind;

constexpr auto margin = static_cast<float>(margin_px);
constexpr float menu_width = 350;
constexpr float dock_height = 124;
constexpr float legend_width = 250;
constexpr double text_px = 13;

glm::vec2 window_size() {
    return {ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
}

const ControlGroup& group_named(const std::vector<ControlGroup>& groups, std::string_view title) {
    return *std::ranges::find(groups, title, &ControlGroup::title);
}

void show_dock(const std::vector<ControlGroup>& groups, const Operate& operate) {
    // The slider of the date has a pixel for every day of the year, wherever there is room for that.
    constexpr float date_width = 440;
    show_panel("dock", {window_size().x / 2, window_size().y - 22}, {0.5, 1}, 200, [&] {
        const float width = std::clamp(window_size().x - 48, 560.F, 776.F);
        for (const Control& control : group_named(groups, "View").controls) {
            show_pills(control, operate);
            ImGui::SameLine();
        }
        ImGui::SetCursorPosX(std::max(width - 204, ImGui::GetCursorPosX()));
        const std::vector<Control>& looks = group_named(groups, "Looks").controls;
        looks.empty() ? ImGui::NewLine() : show_pills(looks.front(), operate);
        const std::vector<Control>& time = group_named(groups, "Time").controls;
        const float time_width = std::max(width - 16 - date_width, 210.F);
        show_player(time.at(0), time.at(1), time_width, operate);
        ImGui::SameLine(0, 16);
        show_player(time.at(2), time.at(3), width - 16 - time_width, operate);
    });
}

void show_options(const Control& options, Lettering& lettering, const Operate& operate) {
    show_panel("options", {window_size().x / 2, window_size().y - dock_height + 4}, {0.5, 1}, 48, [&] {
        for (const std::string& option : options.choices) {
            if (&option != &options.choices.front()) {
                ImGui::SameLine();
            }
            if (show_text_button(lettering, option, option == options.value)) {
                operate(options.id, option, Change::step);
            }
        }
    });
}

void show_compass_button(const Operate& operate) {
    ImGui::SetNextWindowBgAlpha(0);
    show_panel("compass", {window_size().x - margin, margin}, {1, 0}, 200, [&] {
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

/// Shows a place as a line to click. One that is scrolled out of sight only takes up its room.
bool show_place(const ListedPlace& place, Lettering& lettering) {
    const ImVec2 size(menu_width - 36, place.detail.empty() ? 20 : 50);
    const bool is_visible = ImGui::IsRectVisible(size);
    const ImVec2 start = ImGui::GetCursorPos();
    const bool is_clicked = ImGui::Selectable(("##" + place.id).c_str(), false, 0, size);
    if (is_visible) {
        const ImVec2 end = ImGui::GetCursorPos();
        ImGui::SetCursorPos(start);
        lettering.write({place.name, text_px, true, size.x, 1});
        ImGui::SetCursorPos({start.x, start.y + 18});
        lettering.write({place.detail, 12, false, size.x, 2}, true);
        ImGui::SetCursorPos(end);
    }
    return is_clicked;
}

}  // namespace

void Panels::toggle(Side side) {
    side_ = side == side_ ? Side::none : side;
    wants_search_focus_ = side_ == Side::places;
}

float Panels::dock_room() const {
    return dock_height + (session_.viewer() != nullptr && !state().bundle().options.empty() ? 52.F : 0.F);
}

bool Panels::lay_out(const std::string& news, double now_s, double density, const Operate& operate) {
    lettering_.begin_frame(density);
    if (commands_.dialog.is_open()) {
        return commands_.dialog.show(lettering_);
    }
    show_messages(news, now_s, operate);
    if (session_.viewer() != nullptr) {
        show_viewer_panels(operate);
    }
    return false;
}

void Panels::show_viewer_panels(const Operate& operate) {
    const std::vector<ControlGroup> groups = main_controls(state());
    paint_shapes(drawing_of(state()), lettering_);
    paint_shapes(commands_.tools.shapes(), lettering_);
    show_compass_button(operate);
    show_dock(groups, operate);
    for (const Control& options : group_named(groups, "Options").controls) {
        show_options(options, lettering_, operate);
    }
    for (const Control& year : group_named(groups, "Years").controls) {
        show_panel("year", {window_size().x / 2, margin}, {0.5, 0}, 80,
                   [&] { show_named_slider(year, 300, operate); });
    }
    const float top = show_title() + 8;
    if (side_ != Side::none) {
        ImGui::SetNextWindowContentSize({menu_width - 32, 0});
        show_panel(side_ == Side::menu   ? "menu"
                   : side_ == Side::site ? "site"
                                         : "places",
                   {margin, top}, {0, 0}, window_size().y - top - dock_height, [&] {
                       if (side_ == Side::site) {
                           show_site_panel(session_, commands_, lettering_, operate);
                       } else {
                           side_ == Side::menu ? show_menu(groups, operate) : show_places(operate);
                       }
                   });
    }
    if (state().shows_legend() || state().chosen().run != nullptr) {
        show_legend(group_named(groups, "Study"),
                    {side_ != Side::none ? menu_width + 2 * margin : margin, top}, operate);
    }
    if (const Assignments facts = facts_of_selection(state()); !facts.empty()) {
        show_facts(facts, operate);
    }
    if (const std::string credit = credit_line(state()); !credit.empty()) {
        const glm::vec2 size = lettering_.set({credit, 11, true, widest_label_px, 1}).size;
        paint_shapes(
            {{Shape::Kind::label, {window_size() - glm::vec2(size.x / 2 + 8, 0)}, 0x141a22a8, 11, credit}},
            lettering_);
    }
}

float Panels::show_title() {
    const std::string& title = state().settings().caption.title;
    float bottom = 0;
    show_panel("title", glm::vec2(margin), {0, 0}, 48, [&] {
        const auto button = [&](const char* label, Side side, const char* help) {
            if (pill(label, side_ == side, help)) {
                toggle(side);
            }
            ImGui::SameLine();
        };
        button("Menu", Side::menu, "Sun, settings and help (Tab)");
        button("Site", Side::site, "Files, drawing, studies and exports (F2)");
        button("Find", Side::places, "Finds a building, a named view, or what fails (Ctrl+F)");
        ImGui::SetCursorPos({ImGui::GetCursorPosX() + 4, ImGui::GetCursorPosY() + 4});
        lettering_.write({title.empty() ? state().bundle().name : title, 16, true, window_size().x / 3, 1});
        bottom = margin + ImGui::GetWindowHeight();
    });
    return bottom;
}

void Panels::show_menu(const std::vector<ControlGroup>& groups, const Operate& operate) {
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
    for (const char* title : {"Look", "Sun"}) {
        const std::vector<Control>& controls = group_named(groups, title).controls;
        if (!controls.empty()) {
            ImGui::Separator();
            ImGui::TextUnformatted(title);
        }
        for (const Control& control : controls) {
            show_row(control, operate);
        }
    }
    ImGui::Separator();
    if (ImGui::CollapsingHeader("Mouse and keys")) {
        show_pairs(instructions(), 130, 176);
    }
    if (state().settings().viewer.menus && ImGui::CollapsingHeader("All settings")) {
        show_settings(operate);
    }
}

void Panels::show_settings(const Operate& operate) {
    ImGui::PushID("all");
    ImGui::SetNextItemWidth(menu_width - 36);
    ImGui::InputTextWithHint("##search", "Find a setting", &search_);
    std::vector<ControlGroup> groups = setting_controls(state(), true, search_);
    if (groups.empty()) {
        ImGui::TextDisabled("No setting has those words in its name or its help.");
    }
    for (ControlGroup& group : groups) {
        if (!search_.empty()) {
            ImGui::SetNextItemOpen(true);
        }
        if (ImGui::CollapsingHeader(group.title.c_str())) {
            for (Control& control : group.controls) {
                control.is_changed = control.is_changed || assigns(session_.loaded().changes, control.id);
                show_row(control, operate);
            }
        }
    }
    ImGui::PopID();
}

void Panels::show_places(const Operate& operate) {
    if (std::exchange(wants_search_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(menu_width - 36);
    const bool takes_first =
        ImGui::InputTextWithHint("##places", "Name, address or id", &place_search_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (const std::pair now(place_search_, state().choice()); listed_ != now) {
        listed_ = now;
        places_ = find_places(state(), place_search_);
    }
    for (const PlaceList& list : places_) {
        lettering_.write({list.title, 12, !list.places.empty(), menu_width - 36}, true);
        for (const ListedPlace& place : list.places) {
            if (show_place(place, lettering_) || (takes_first && &place == places_.front().places.data())) {
                operate("go", place.id, Change::step);
            }
        }
    }
}

void Panels::show_key(const Legend& legend) {
    lettering_.write({legend.title, text_px, true, legend_width});
    const ImVec2 start = ImGui::GetCursorPos();
    const auto stops = static_cast<float>(legend.ramp.size());
    float index = 0;
    for (const Legend::Entry& entry : legend.ramp) {
        ImGui::SetCursorPos({start.x + index * legend_width / stops, start.y});
        swatch(entry.color, {legend_width / stops + 0.5F, 12});
        const float share = index++ / std::max(stops - 1, 1.F);
        ImGui::SetCursorPos(
            {std::round(start.x + share * (legend_width - lettering_.set({entry.text, 11}).size.x)),
             start.y + 15});
        lettering_.write({entry.text, 11});
    }
    ImGui::SetCursorPos({start.x, start.y + (legend.ramp.empty() ? 0.F : 36.F)});
    for (const Legend::Entry& entry : legend.swatches) {
        swatch(entry.color, {14, 14});
        ImGui::SameLine(0, 8);
        lettering_.write({entry.text, text_px, false, legend_width - 22});
    }
}

void Panels::show_legend(const ControlGroup& study, glm::vec2 corner, const Operate& operate) {
    show_panel("legend", corner, {0, 0}, window_size().y - corner.y - dock_room(), [&] {
        if (state().shows_legend()) {
            show_key(state().presentation().legend);
        }
        for (const std::string& line : conditions_of(state())) {
            lettering_.write({line, 12, false, legend_width, 5}, true);
        }
        for (const Control& control : study.controls) {
            if (control.kind == Kind::stepper) {
                show_stepper(control, legend_width, operate);
            } else if (control.kind == Kind::choice) {
                ImGui::SetNextItemWidth(legend_width);
                show_choice(control, operate);
            } else {
                show_pills(control, operate);
                ImGui::SameLine();
            }
        }
    });
}

void Panels::show_pairs(const Assignments& pairs, float name_width, float value_width) {
    constexpr std::size_t longest_beside = 40;
    for (const Assignment& pair : pairs) {
        if (pair.key.empty()) {
            ImGui::Separator();
            lettering_.write({pair.value, text_px, true, name_width + value_width});
            continue;
        }
        const bool is_beside = pair.value.size() <= longest_beside;
        lettering_.write({pair.key, text_px, false, name_width}, true);
        if (is_beside) {
            ImGui::SameLine(name_width + 22);
        }
        lettering_.write({pair.value, text_px, false, value_width + (is_beside ? 0 : name_width), 8});
    }
}

void Panels::show_facts(const Assignments& facts, const Operate& operate) {
    const float top = 2 * margin + static_cast<float>(compass_px);
    show_panel("facts", {window_size().x - margin, top}, {1, 0}, window_size().y - top - dock_height, [&] {
        lettering_.write({facts.front().value, 15, true, 240});
        ImGui::SameLine(258);
        if (ImGui::SmallButton("×")) {
            operate("building", "", Change::step);
        }
        const auto height = std::ranges::find(facts.begin() + 1, facts.end(), "Height", &Assignment::key);
        const auto after_height = height == facts.end() ? height : height + 1;
        const float name_width = state().chosen().run != nullptr ? 150 : 100;
        show_pairs({facts.begin() + 1, after_height}, name_width, 262 - name_width);
        if (const std::optional<std::size_t> index = state().selected()) {
            ImGui::AlignTextToFramePadding();
            ImGui::TextDisabled("Correct it to (m)");
            ImGui::SameLine(name_width + 22);
            show_field({Kind::text, "height", "", "",
                        to_toml(std::round(state().scene().buildings.at(*index).top_m * 10.0) / 10)},
                       80, operate);
        }
        show_pairs({after_height, facts.end()}, name_width, 262 - name_width);
    });
}

void Panels::show_messages(const std::string& news, double now_s, const Operate& operate) {
    const bool is_empty = session_.viewer() == nullptr;
    const std::optional<Loader::Progress> progress = session_.progress(now_s);
    const std::string hint = is_empty ? "" : commands_.tools.hint() + hint_of(state());
    if (!progress && session_.error.empty() && news.empty() && hint.empty() && !is_empty) {
        return;
    }
    const glm::vec2 size = window_size();
    const float left = side_ != Side::none && !is_empty ? menu_width + margin : 0;
    const double width = std::min(size.x - left - 80, 560.F);
    show_panel(
        "messages", {(left + size.x) / 2, is_empty ? size.y / 2 : size.y - dock_room()},
        {0.5, is_empty ? 0.5 : 1}, size.y / 2,
        [&] {
            if (progress) {
                lettering_.write({progress->task + "…", text_px, false, width});
                ImGui::ProgressBar(static_cast<float>(progress->done), {280, 26}, "");
                ImGui::SameLine();
                show_pills({Kind::button, "cancel", "Cancel", "Stops this work (Esc)"}, operate);
            } else if (is_empty) {
                lettering_.write(
                    {"Drop footprints, an elevation model or a site file here.", 16, false, width});
                show_pills({Kind::toggle, "open", "Open a file...", "Ctrl+O", "true"}, operate);
            }
            if (!session_.error.empty()) {
                if (ImGui::SmallButton("×")) {
                    operate("dismiss", "", Change::step);
                }
                ImGui::SameLine(0, 12);
                write_error(lettering_, session_.error, width);
            }
            for (const std::string& text : {news, hint}) {
                if (!text.empty()) {
                    lettering_.write({text, text_px, false, width});
                }
            }
        },
        progress || is_empty || !session_.error.empty());
}

}  // namespace sunfield
