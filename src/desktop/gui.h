#pragma once

#include <functional>

#include "desktop/window.h"
#include "render/gl/program.h"

namespace sunfield {

/// Dear ImGui on a window. Its packaged back ends need desktop OpenGL, and lose a click or a key that falls
/// within one slow frame, so this feeds and draws it instead.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// True if a frame has to see this event before the next is given.
    static bool hear(const WindowEvent& event);

    /// Whether a click there, or a key, is meant for the controls.
    [[nodiscard]] static bool covers(glm::dvec2 pixel);
    [[nodiscard]] static bool is_typing();

    /// Runs `lay_out`, and draws what it made over the bound window.
    void draw(const std::function<void()>& lay_out);

private:
    void load_font();
    void paint();

    Window& window_;
    gl::Programs programs_;
    gl::Texture font_;
    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    double density_ = 0;
    double drawn_s_ = 0;
};

}  // namespace sunfield
