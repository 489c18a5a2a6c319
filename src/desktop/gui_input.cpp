#include "desktop/gui_input.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include <array>
#include <utility>

namespace sunfield {
namespace {

using Kind = WindowEvent::Kind;

#if IMGUI_VERSION_NUM >= 18700
constexpr auto keypad_enter = ImGuiKey_KeypadEnter;
#else
constexpr auto keypad_enter = ImGuiKey_KeyPadEnter;
#endif

/// These are the keys that edit text, as Dear ImGui and GLFW name them.
constexpr auto keys = std::to_array<std::pair<ImGuiKey, int>>({{ImGuiKey_Tab, GLFW_KEY_TAB},
                                                               {ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                                               {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                                               {ImGuiKey_Home, GLFW_KEY_HOME},
                                                               {ImGuiKey_End, GLFW_KEY_END},
                                                               {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                                               {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                                               {ImGuiKey_Space, GLFW_KEY_SPACE},
                                                               {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                                               {keypad_enter, GLFW_KEY_KP_ENTER},
                                                               {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                                               {ImGuiKey_A, GLFW_KEY_A},
                                                               {ImGuiKey_C, GLFW_KEY_C},
                                                               {ImGuiKey_V, GLFW_KEY_V},
                                                               {ImGuiKey_X, GLFW_KEY_X},
                                                               {ImGuiKey_Z, GLFW_KEY_Z}});

void connect_clipboard(auto& get, auto& set) {
    get = [](auto*) { return glfwGetClipboardString(nullptr); };
    set = [](auto*, const char* text) { glfwSetClipboardString(nullptr, text); };
}

}  // namespace

void connect_gui_input() {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19110
    ImGuiPlatformIO& system = ImGui::GetPlatformIO();
    connect_clipboard(system.Platform_GetClipboardTextFn, system.Platform_SetClipboardTextFn);
#else
    connect_clipboard(io.GetClipboardTextFn, io.SetClipboardTextFn);
#endif
#if IMGUI_VERSION_NUM >= 18700
    // Every click and key gets a frame of its own already, and held back events would wait for one more.
    io.ConfigInputTrickleEventQueue = false;
#else
    for (const auto& [theirs, ours] : keys) {
        io.KeyMap[theirs] = ours;
    }
#endif
}

#if IMGUI_VERSION_NUM >= 18700

void pass_to_gui(const WindowEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddMousePosEvent(static_cast<float>(event.pixel.x), static_cast<float>(event.pixel.y));
    if (event.kind == Kind::button || event.kind == Kind::key) {
        io.AddKeyEvent(ImGuiMod_Ctrl, (event.modifiers & GLFW_MOD_CONTROL) != 0);
        io.AddKeyEvent(ImGuiMod_Shift, (event.modifiers & GLFW_MOD_SHIFT) != 0);
    }
    if (event.kind == Kind::button && event.code < ImGuiMouseButton_COUNT) {
        io.AddMouseButtonEvent(event.code, event.is_down);
    } else if (event.kind == Kind::letter) {
        io.AddInputCharacter(event.code);
    } else if (event.kind == Kind::wheel) {
        io.AddMouseWheelEvent(0, static_cast<float>(event.notches));
    }
    for (const auto& [theirs, ours] : keys) {
        if (event.kind == Kind::blur || (event.kind == Kind::key && event.code == ours)) {
            io.AddKeyEvent(theirs, event.kind == Kind::key && event.is_down);
        }
    }
}

#else

void pass_to_gui(const WindowEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {static_cast<float>(event.pixel.x), static_cast<float>(event.pixel.y)};
    if (event.kind == Kind::button || event.kind == Kind::key) {
        io.KeyCtrl = (event.modifiers & GLFW_MOD_CONTROL) != 0;
        io.KeyShift = (event.modifiers & GLFW_MOD_SHIFT) != 0;
    }
    if (event.kind == Kind::button && event.code < ImGuiMouseButton_COUNT) {
        io.MouseDown[event.code] = event.is_down;
    } else if (event.kind == Kind::key && event.code >= 0) {
        io.KeysDown[event.code] = event.is_down;
    } else if (event.kind == Kind::letter) {
        io.AddInputCharacter(event.code);
    } else if (event.kind == Kind::wheel) {
        io.MouseWheel += static_cast<float>(event.notches);
    } else if (event.kind == Kind::blur) {
        io.ClearInputKeys();
    }
}

#endif

}  // namespace sunfield
