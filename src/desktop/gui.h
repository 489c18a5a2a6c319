#pragma once

#include <functional>

#include "desktop/window.h"
#include "render/gl/program.h"

namespace sunfield {

/// Runs Dear ImGui in a window. ImGui's packaged back ends need desktop OpenGL, and lose a click or a key
/// press that falls within one slow frame, so this class feeds it events and draws it instead.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Passes an event to ImGui. Returns true if a frame must be drawn before the next event is passed.
    static bool hear(const WindowEvent& event);

    /// These return whether a click at `pixel`, or a key press, is meant for the controls.
    [[nodiscard]] static bool covers(glm::dvec2 pixel);
    [[nodiscard]] static bool is_typing();

    /// Runs `lay_out`, and draws the controls that it made over the bound framebuffer.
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
