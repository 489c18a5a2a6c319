#include "desktop/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glm/common.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "platform/platform.h"
#include "render/gl/driver.h"

namespace sunfield {
namespace {

using Kind = WindowEvent::Kind;

/// The smallest window in which the controls fit.
constexpr glm::ivec2 least_size(640, 400);

[[noreturn]] void give_up(const char* what) {
    const char* told = nullptr;
    glfwGetError(&told);
    const std::string cause = told != nullptr ? fmt::format(" ({})", told) : "";
    glfwTerminate();
    fail(
        "{}{}. `sunfield render` draws a picture without a window, and `sunfield export INPUT -o site.html` "
        "writes a page to walk around in.",
        what, cause);
}

std::string name_of(int key, int scancode) {
    static const std::map<int, std::string> names{
        {GLFW_KEY_UP, "arrowup"},          {GLFW_KEY_DOWN, "arrowdown"},
        {GLFW_KEY_LEFT, "arrowleft"},      {GLFW_KEY_RIGHT, "arrowright"},
        {GLFW_KEY_PAGE_UP, "pageup"},      {GLFW_KEY_PAGE_DOWN, "pagedown"},
        {GLFW_KEY_HOME, "home"},           {GLFW_KEY_SPACE, " "},
        {GLFW_KEY_ENTER, "enter"},         {GLFW_KEY_KP_ENTER, "enter"},
        {GLFW_KEY_ESCAPE, "escape"},       {GLFW_KEY_TAB, "tab"},
        {GLFW_KEY_LEFT_SHIFT, "shift"},    {GLFW_KEY_RIGHT_SHIFT, "shift"},
        {GLFW_KEY_BACKSPACE, "backspace"}, {GLFW_KEY_F2, "f2"}};
    if (names.contains(key)) {
        return names.at(key);
    }
    const char* printed = glfwGetKeyName(key, scancode);
    // On a layout with no Latin letters, or with symbols on its row of digits, a key is named by its
    // position.
    const bool is_digit = key >= GLFW_KEY_0 && key <= GLFW_KEY_9;
    const bool is_foreign =
        printed != nullptr && std::string_view(printed).size() > 1 && key > 0 && key < 128;
    return lower(is_digit || is_foreign ? std::string(1, static_cast<char>(key))
                 : printed != nullptr   ? printed
                                        : "");
}

}  // namespace

Window::Window(glm::ivec2 size, const std::string& title) : title_(title) {
    platform::find_opengl_drivers();
    if (glfwInit() == GLFW_FALSE) {
        give_up("there is no display to open a window on");
    }
    size = glm::max(size, least_size);
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (const GLFWvidmode* screen = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
        float scale = 1;
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
        size = glm::min(size, glm::ivec2(glm::vec2(screen->width, screen->height) / scale));
    }
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Sunfield");
    window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, gl::desktop_major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, gl::desktop_minor);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_COMPAT_PROFILE);
        window_ = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    }
    if (window_ == nullptr) {
        give_up("this display has no window with OpenGL ES 3 to give");
    }
    const glm::ivec2 least = glm::dvec2(least_size) * density();
    glfwSetWindowSizeLimits(window_, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window_);
    if (!gl::draws_to_floats()) {
        give_up("this display's OpenGL ES lacks EXT_color_buffer_float");
    }
    glfwSwapInterval(1);
    listen();
}

Window::~Window() {
    glfwDestroyWindow(window_);
    glfwTerminate();
}

void Window::add(GLFWwindow* window, WindowEvent event) {
    Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
    if (event.kind == Kind::move) {
        int width = 1;
        glfwGetWindowSize(window, &width, nullptr);
        self.pointer_ = event.pixel * (self.screen_pixels().x / self.density() / std::max(width, 1));
    }
    event.pixel = self.pointer_;
    event.time_s = now_s();
    self.events.push_back(std::move(event));
}

void Window::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        add(window, {.kind = Kind::move, .pixel{x, y}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int modifiers) {
        add(window, {Kind::button, button, action == GLFW_PRESS, modifiers});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
        add(window, {.kind = Kind::wheel, .notches = y});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        add(window, {Kind::key, key, action != GLFW_RELEASE, modifiers, 0, name_of(key, scancode),
                     action == GLFW_REPEAT});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
        add(window, {Kind::letter, static_cast<int>(letter)});
    });
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int focused) {
        add(window, {focused == GLFW_TRUE ? Kind::expose : Kind::blur});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        add(window, {.kind = Kind::drop, .paths{paths, paths + count}});
    });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { add(window, {}); });
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { add(window, {}); });
}

glm::ivec2 Window::screen_pixels() const {
    glm::ivec2 pixels(0);
    glfwGetFramebufferSize(window_, &pixels.x, &pixels.y);
    return glm::max(pixels, 1);
}

double Window::density() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return std::max(scale, 0.5F);
}

glm::ivec2 Window::size() const {
    return glm::max(glm::ivec2(glm::round(glm::dvec2(screen_pixels()) / density())), 1);
}

bool Window::take_close_request() {
    const bool is_asked = glfwWindowShouldClose(window_) != 0;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    return is_asked;
}

void Window::wait(double seconds) const {
    seconds > 0 && events.empty() ? glfwWaitEventsTimeout(seconds) : glfwPollEvents();
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(window_, title.c_str());
    }
}

void Window::hide() {
    glfwHideWindow(window_);
}

void Window::swap() {
    glfwSwapBuffers(window_);
}

double Window::now_s() {
    return glfwGetTime();
}

}  // namespace sunfield
