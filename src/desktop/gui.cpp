#include "desktop/gui.h"

#include <fontconfig/fontconfig.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "desktop/gui_input.h"
#include "desktop/gui_texture.h"

namespace sunfield {
namespace {

void set_style() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 12;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 7;
    style.WindowBorderSize = style.PopupBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 6};
    style.ItemSpacing = {6, 6};
    style.ScrollbarSize = 10;
    style.WindowMinSize = {8, 8};
    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(IM_COL32(20, 26, 34, 240), {ImGuiCol_WindowBg});
    paint(IM_COL32(34, 42, 53, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(243, 245, 248, 255), {ImGuiCol_Text});
    paint(IM_COL32(174, 184, 198, 255), {ImGuiCol_TextDisabled});
    paint(0, {ImGuiCol_Header, ImGuiCol_ScrollbarBg});
    paint(IM_COL32(255, 255, 255, 23), {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator});
    paint(IM_COL32(255, 255, 255, 46),
          {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
           ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive});
    paint(IM_COL32(255, 194, 61, 255),
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
}

std::span<ImDrawList* const> lists_of(const ImDrawData& data) {
#if IMGUI_VERSION_NUM >= 18980
    return {data.CmdLists.begin(), data.CmdLists.end()};
#else
    return {data.CmdLists, static_cast<std::size_t>(data.CmdListsCount)};
#endif
}

/// Returns the path of the font for the controls, or an empty string if the machine has no fonts.
std::string font_file() {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("Inter,sans-serif:scalable=true")),
                         FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* file = nullptr;
    return found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch
               ? reinterpret_cast<const char*>(file)
               : "";
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // Blinking would need new frames while the window is idle.
    connect_gui_input();
    set_style();
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

bool Gui::hear(const WindowEvent& event) {
    using Kind = WindowEvent::Kind;
    pass_to_gui(event);
    return event.kind == Kind::button ||
           (is_typing() && (event.kind == Kind::key || event.kind == Kind::letter));
}

bool Gui::covers(glm::dvec2 pixel) {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           std::any_of(context.Windows.begin(), context.Windows.end(), [&](const ImGuiWindow* canvas) {
               return canvas->Active && !canvas->Hidden &&
                      (canvas->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      canvas->Rect().Contains(
                          ImVec2(static_cast<float>(pixel.x), static_cast<float>(pixel.y)));
           });
}

bool Gui::is_typing() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

void Gui::load_font() {
    ImGuiIO& io = ImGui::GetIO();
    ImFontConfig config;
    config.SizePixels = static_cast<float>(16 * density_);
    static constexpr std::array<ImWchar, 5> latin_and_reset{0x20, 0x17F, 0x21BA, 0x21BA, 0};
    io.Fonts->Clear();
    const std::string file = font_file();
    file.empty()
        ? io.Fonts->AddFontDefault(&config)
        : io.Fonts->AddFontFromFileTTF(file.c_str(), config.SizePixels, nullptr, latin_and_reset.data());
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontSizeBase = config.SizePixels;
    ImGui::GetStyle().FontScaleMain = static_cast<float>(1 / density_);
#else
    io.FontGlobalScale = static_cast<float>(1 / density_);
#endif
    unsigned char* texels = nullptr;
    glm::ivec2 size(0);
    io.Fonts->GetTexDataAsRGBA32(&texels, &size.x, &size.y);
    font_.allocate(GL_RGBA8, size, GL_LINEAR);
    font_.upload(GL_RGBA, GL_UNSIGNED_BYTE, texels);
    io.Fonts->SetTexID(gui_texture(font_));
}

void Gui::draw(const std::function<void()>& lay_out) {
    if (std::exchange(density_, window_.density()) != window_.density()) {
        load_font();
    }
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 size = glm::dvec2(window_.screen_pixels()) / density_;
    const double now_s = Window::now_s();
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = static_cast<float>(std::clamp(now_s - std::exchange(drawn_s_, now_s), 1e-4, 0.2));
    ImGui::NewFrame();
    lay_out();
    ImGui::Render();
    paint();
}

void Gui::paint() {
    const ImDrawData& data = *ImGui::GetDrawData();
    const glm::ivec2 pixels = window_.screen_pixels();
    glViewport(0, 0, pixels.x, pixels.y);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBindVertexArray(layout_.name());
    gl::Program& program = programs_.use("gui.vert.glsl", "gui.frag.glsl");
    program.set("u_window", glm::vec2(data.DisplaySize.x, data.DisplaySize.y));
    for (const ImDrawList* list : lists_of(data)) {
        gl::fill(GL_ARRAY_BUFFER, vertices_, std::vector(list->VtxBuffer.begin(), list->VtxBuffer.end()));
        gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_,
                 std::vector(list->IdxBuffer.begin(), list->IdxBuffer.end()));
        gl::float_attribute(0, 4, GL_FLOAT, sizeof(ImDrawVert), 0);
        gl::float_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), offsetof(ImDrawVert, col));
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const glm::ivec4 box = glm::round(glm::dvec4(clip.x, clip.y, clip.z, clip.w) * density_);
            glScissor(box.x, pixels.y - box.w, std::max(box.z - box.x, 0), std::max(box.w - box.y, 0));
            program.use();
            program.set("u_image", texture_of(command.GetTexID()));
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                           sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                           std::bit_cast<const void*>(command.IdxOffset * sizeof(ImDrawIdx)));
        }
    }
    glDisable(GL_BLEND);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace sunfield
