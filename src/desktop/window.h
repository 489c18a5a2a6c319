#pragma once

#include <glm/vec2.hpp>

#include <deque>
#include <string>
#include <vector>

struct GLFWwindow;

namespace sunfield {

struct WindowEvent {
    enum class Kind { move, button, wheel, key, letter, blur, drop, expose };

    Kind kind = Kind::expose;
    int code = 0;  ///< GLFW's code for a button or key, or a character's code point.
    bool is_down = false;
    int modifiers = 0;
    double notches = 0;
    std::string name{};      ///< A key's name, as a browser gives it but in lower case.
    bool is_repeat = false;  ///< True for the auto-repeat of a held key.
    std::vector<std::string> paths{};
    glm::dvec2 pixel{0};  ///< The pointer's position at the time of the event.
    double time_s = 0;
};

/// A window whose OpenGL ES 3 context is current on this thread. Events count in logical pixels, which look
/// the same size on every screen and may each cover several physical pixels.
class Window {
public:
    /// Opens the window. If there is no display, it throws an Error that suggests the other commands.
    Window(glm::ivec2 size, const std::string& title);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 screen_pixels() const;
    /// Returns the number of physical pixels across one logical pixel.
    [[nodiscard]] double density() const;
    /// Tells whether the user has asked to close the window since the last call.
    [[nodiscard]] bool take_close_request();

    /// Waits up to `seconds` for an event, and appends all that have arrived to `events`.
    void wait(double seconds) const;

    void set_title(const std::string& title);
    void hide();
    void swap();

    [[nodiscard]] static double now_s();

    std::deque<WindowEvent> events;

private:
    void listen();
    static void add(GLFWwindow* window, WindowEvent event);

    GLFWwindow* window_ = nullptr;
    glm::dvec2 pointer_{-1};
    std::string title_;
};

}  // namespace sunfield
