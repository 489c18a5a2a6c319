#include "desktop/widgets.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "desktop/gui_texture.h"

namespace sunfield {
namespace {

using Kind = Control::Kind;

constexpr std::uint32_t amber = 0xffc23dff;
constexpr std::uint32_t on_amber = 0x1b1503ff;

ImVec2 point_of(glm::vec2 point) {
    return {point.x, point.y};
}

void stroke_path(ImDrawList& pen, ImU32 color, float width) {
#if IMGUI_VERSION_NUM >= 19280
    pen.PathStroke(color, width);
#else
    pen.PathStroke(color, 0, width);
#endif
}

void explain(const std::string& help) {
    if (!help.empty() && ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(340);
        ImGui::TextUnformatted(help.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void show_slider(const Control& control, float width, const Operate& operate) {
    int position = control.position;
    ImGui::SetNextItemWidth(width);
    if (ImGui::SliderInt(("##slider" + control.id).c_str(), &position, 0, control.steps, "",
                         ImGuiSliderFlags_NoInput)) {
        operate(control.id, slider_value(control.id, position), Change::motion);
    }
}

void show_color(const Control& control, const Operate& operate) {
    Srgb color{0xffffff};
    if (control.value != "auto") {
        parse_value(control.value, {}, color);
    }
    ImVec4 channels = ImGui::ColorConvertU32ToFloat4(gui_color(color.hex << 8U | 0xFFU));
    if (ImGui::ColorEdit3("##color", &channels.x,
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions)) {
        const std::string quoted = to_toml(Srgb::of_encoded({channels.x, channels.y, channels.z}));
        operate(control.id, quoted.substr(1, 7), Change::motion);
    }
}

}  // namespace

void show_panel(const char* name, glm::vec2 place, glm::vec2 side, float most_height,
                const std::function<void()>& content, bool takes_pointer) {
    ImGui::SetNextWindowPos({place.x, place.y}, ImGuiCond_Always, {side.x, side.y});
    ImGui::SetNextWindowSizeConstraints({0, 0}, {ImGui::GetIO().DisplaySize.x, std::max(most_height, 40.F)});
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
            ImGuiWindowFlags_NoNav | (takes_pointer ? 0 : ImGuiWindowFlags_NoMouseInputs) |
            (most_height < 50 ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0));
    content();
    ImGui::End();
}

void write_error(Lettering& lettering, const std::string& text, double width) {
    ImGui::PushStyleColor(ImGuiCol_Text, gui_color(0xff9d8cff));
    lettering.write({text, 13, false, width, 12});
    ImGui::PopStyleColor();
}

void show_field(const Control& control, float width, const Operate& operate) {
    static std::map<ImGuiID, std::string> typed;
    std::string text = control.value;
    const std::string label = "##field" + control.id;
    const ImGuiID field = ImGui::GetID(label.c_str());
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputText(label.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll) ||
        ImGui::IsItemActivated()) {
        typed[field] = text;
    }
    if (ImGui::IsItemDeactivatedAfterEdit() && typed[field] != control.value) {
        operate(control.typed_id.empty() ? control.id : control.typed_id, typed[field], Change::step);
    }
}

void show_choice(const Control& control, const Operate& operate) {
    if (ImGui::BeginCombo(("##choice" + control.id).c_str(), control.value.c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const std::string& choice : control.choices) {
            if (ImGui::Selectable(choice.c_str())) {
                operate(control.id, choice, Change::step);
            }
        }
        ImGui::EndCombo();
    }
}

void show_stepper(const Control& control, float width, const Operate& operate) {
    const std::vector<std::string>& choices = control.choices;
    const auto step = [&](const char* label, std::ptrdiff_t by) {
        if (pill(label, false, control.help)) {
            const std::ptrdiff_t index = std::ranges::find(choices, control.value) - choices.begin();
            operate(control.id, choices[(index + by + std::ssize(choices)) % std::ssize(choices)],
                    Change::step);
        }
    };
    step("<", -1);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(width - 64);
    show_choice(control, operate);
    ImGui::SameLine();
    step(">", 1);
}

bool show_text_button(Lettering& lettering, const std::string& text, bool is_on) {
    const Lettering::Piece& piece = lettering.set({text, 13, true, 160, 1});
    const ImVec2 size(std::max(piece.size.x + 20, 44.F), 28);
    ImGui::PushID(text.c_str());
    const bool is_clicked = ImGui::InvisibleButton("text", size);
    ImGui::PopID();
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    pen.AddRectFilled(
        ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
        is_on ? gui_color(amber)
              : ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button),
        7);
    const glm::vec2 corner = glm::round(glm::vec2(ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y) +
                                        (glm::vec2(size.x, size.y) - piece.size) / 2.F);
    pen.AddImage(gui_texture(piece.texture), point_of(corner), point_of(corner + piece.size), {0, 0}, {1, 1},
                 is_on ? gui_color(on_amber) : IM_COL32_WHITE);
    return is_clicked;
}

std::uint32_t gui_color(std::uint32_t rgba) {
    return IM_COL32(rgba >> 24U, rgba >> 16U & 0xFFU, rgba >> 8U & 0xFFU, rgba & 0xFFU);
}

bool pill(const std::string& label, bool is_on, const std::string& help) {
    if (is_on) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive}) {
            ImGui::PushStyleColor(part, gui_color(amber));
        }
        ImGui::PushStyleColor(ImGuiCol_Text, gui_color(on_amber));
    }
    const bool is_clicked = ImGui::Button(label.c_str());
    ImGui::PopStyleColor(is_on ? 4 : 0);
    explain(help);
    return is_clicked;
}

void show_pills(const Control& control, const Operate& operate) {
    const bool is_on = control.value == "true";
    if (control.kind != Kind::choice && pill(control.label, is_on, control.help)) {
        operate(control.id, to_toml(!is_on), Change::step);
    }
    for (const std::string& choice : control.choices) {
        if (&choice != &control.choices.front()) {
            ImGui::SameLine();
        }
        if (pill(static_cast<char>(choice.front() - 'a' + 'A') + choice.substr(1), choice == control.value)) {
            operate(control.id, choice, Change::step);
        }
    }
}

void show_player(const Control& play, const Control& slider, float width, const Operate& operate) {
    const bool is_on = play.value == "true";
    if (ImGui::InvisibleButton(play.id.c_str(), {36, 38})) {
        operate(play.id, to_toml(!is_on), Change::step);
    }
    explain(play.help);
    const glm::vec2 centre(ImGui::GetItemRectMin().x + 17, ImGui::GetItemRectMin().y + 19);
    const auto at = [&](float x, float y) { return point_of(centre + glm::vec2(x, y)); };
    ImDrawList& pen = *ImGui::GetWindowDrawList();
    pen.AddCircleFilled(
        at(0, 0), 17,
        is_on ? gui_color(amber)
              : ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button));
    if (is_on) {
        pen.AddRectFilled(at(-5, -6), at(-1, 6), gui_color(on_amber));
        pen.AddRectFilled(at(1, -6), at(5, 6), gui_color(on_amber));
    } else {
        pen.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), IM_COL32_WHITE);
    }
    ImGui::SameLine();
    show_named_slider(slider, width - 42, operate);
}

void show_named_slider(const Control& slider, float room, const Operate& operate) {
    const float left = ImGui::GetCursorPosX();
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", slider.label.c_str());
    ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
    const float field = std::max(ImGui::CalcTextSize(slider.value.c_str()).x + 4, 90.F);
    ImGui::SetCursorPosX(left + room - field);
    show_field(slider, field, operate);
    ImGui::PopStyleColor();
    explain("Click to type it");
    show_slider(slider, room, operate);
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

void show_row(const Control& control, const Operate& operate) {
    constexpr float width = 170;
    ImGui::PushID(control.id.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", control.label.c_str());
    explain(control.help);
    ImGui::SameLine(128);
    ImGui::SetNextItemWidth(width);
    if (bool is_on = control.value == "true"; control.kind == Kind::toggle) {
        if (ImGui::Checkbox("##toggle", &is_on)) {
            operate(control.id, to_toml(is_on), Change::step);
        }
    } else if (control.kind == Kind::slider) {
        show_slider(control, width - 64, operate);
        ImGui::SameLine();
        show_field(control, 58, operate);
    } else if (control.kind == Kind::choice) {
        show_choice(control, operate);
    } else if (control.kind == Kind::color) {
        show_color(control, operate);
    } else {
        show_field(control, width, operate);
    }
    if (control.is_changed) {
        ImGui::SameLine(132 + width);
        if (pill("↺", false, "Reset")) {
            operate("reset", control.id, Change::step);
        }
    }
    ImGui::PopID();
}

void paint_shapes(const std::vector<Shape>& shapes, Lettering& lettering) {
    ImDrawList& pen = *ImGui::GetBackgroundDrawList();
    const auto stamp = [&](const Lettering::Piece& piece, glm::vec2 corner, ImU32 color) {
        corner = glm::round(corner);
        pen.AddImage(gui_texture(piece.texture), point_of(corner), point_of(corner + piece.size), {0, 0},
                     {1, 1}, color);
    };
    for (const Shape& shape : shapes) {
        const ImU32 color = gui_color(shape.rgba);
        const glm::vec2 first = shape.points.front();
        const auto size = static_cast<float>(shape.size);
        if (shape.kind == Shape::Kind::disc) {
            pen.AddCircleFilled(point_of(first), size, color, 40);
        } else if (shape.kind == Shape::Kind::text) {
            const Lettering::Piece& piece = lettering.set({shape.text, shape.size, true});
            for (const glm::vec2 side : {glm::vec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
                stamp(piece, first - piece.size / 2.F + side, gui_color(0x141a2290));
            }
            stamp(piece, first - piece.size / 2.F, color);
        } else if (shape.kind == Shape::Kind::label) {
            const Lettering::Piece& piece = lettering.set({shape.text, shape.size, true, widest_label_px, 1});
            const glm::vec2 corner = first - glm::vec2(piece.size.x / 2, piece.size.y + 4);
            pen.AddRectFilled(point_of(corner - glm::vec2(8, 4)),
                              point_of(corner + piece.size + glm::vec2(8, 4)), color, 6);
            stamp(piece, corner, IM_COL32_WHITE);
        } else {
            for (const glm::dvec2 point : shape.points) {
                pen.PathLineTo(point_of(point));
            }
            shape.kind == Shape::Kind::line ? stroke_path(pen, color, size) : pen.PathFillConvex(color);
        }
    }
}

}  // namespace sunfield
