#pragma once

#include <map>
#include <string>
#include <tuple>

#include "export/image/canvas.h"
#include "render/gl/objects.h"

namespace sunfield {

/// Text in any script, as white on clear textures. Dear ImGui neither joins letters nor writes leftward, so
/// whatever comes from a user's files is set by Pango.
class Lettering {
public:
    struct Piece {
        gl::Texture texture;
        glm::vec2 size{0};  ///< In the window's own pixels.
        bool is_used = true;
    };

    /// Drops what the last frame did not use.
    void begin_frame(double density);

    /// It lasts through this frame.
    Piece& set(const Canvas::Text& text);

    /// As an item of the current Dear ImGui window.
    void write(const Canvas::Text& text, bool is_pale = false);

private:
    std::map<std::tuple<std::string, double, bool, int>, Piece> pieces_;
    double density_ = 1;
};

}  // namespace sunfield
