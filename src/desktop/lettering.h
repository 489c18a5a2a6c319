#pragma once

#include <map>
#include <string>
#include <tuple>

#include "export/image/canvas.h"
#include "render/gl/objects.h"

namespace sunfield {

/// Renders text in any script as white on transparent textures. Dear ImGui cannot join letters or write right
/// to left, so text from the user's files is laid out by Pango.
class Lettering {
public:
    struct Piece {
        gl::Texture texture;
        glm::vec2 size{0};  ///< The size in the window's logical pixels.
        bool is_used = true;
    };

    /// Frees the textures that the last frame did not use.
    void begin_frame(double density);

    /// Returns the texture of a text, which stays valid until the end of this frame.
    Piece& set(const Canvas::Text& text);

    /// Adds a text as an item of the current Dear ImGui window.
    void write(const Canvas::Text& text, bool is_pale = false);

private:
    std::map<std::tuple<std::string, double, bool, int>, Piece> pieces_;
    double density_ = 1;
};

}  // namespace sunfield
