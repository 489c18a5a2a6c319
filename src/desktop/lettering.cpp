#include "desktop/lettering.h"

#include "desktop/gui_texture.h"

namespace sunfield {

void Lettering::begin_frame(double density) {
    const bool is_stale = std::exchange(density_, density) != density;
    std::erase_if(pieces_, [&](const auto& entry) { return is_stale || !entry.second.is_used; });
    for (auto& [key, piece] : pieces_) {
        piece.is_used = false;
    }
}

Lettering::Piece& Lettering::set(const Canvas::Text& text) {
    const auto [entry, is_new] =
        pieces_.try_emplace({text.words, text.size_px, text.bold, static_cast<int>(text.most_width_px)});
    Piece& piece = entry->second;
    piece.is_used = true;
    if (is_new) {
        const Canvas::Text sharp{text.words, text.size_px * density_, text.bold,
                                 text.most_width_px * density_, text.most_lines};
        const glm::dvec2 size = glm::clamp(Canvas({{0, 0}, {1, 1}}, "Inter").measure(sharp), 1.0, 4096.0);
        Canvas canvas({{0, 0}, size}, "Inter");
        canvas.write(sharp, {0, 0}, {0xffffff});
        Image image{.size = size, .channels = 4, .bands{"alpha"}};
        image.bytes.resize(image.offset(0, image.size.y));
        canvas.lay_on(image);
        piece.texture.allocate(GL_RGBA8, image.size);
        piece.texture.upload(GL_RGBA, GL_UNSIGNED_BYTE, image.bytes.data());
        piece.size = size / density_;
    }
    return piece;
}

void Lettering::write(const Canvas::Text& text, bool is_pale) {
    const Piece& piece = set(text);
    ImGui::Dummy({piece.size.x, piece.size.y});
    ImGui::GetWindowDrawList()->AddImage(gui_texture(piece.texture), ImGui::GetItemRectMin(),
                                         ImGui::GetItemRectMax(), {0, 0}, {1, 1},
                                         ImGui::GetColorU32(is_pale ? ImGuiCol_TextDisabled : ImGuiCol_Text));
}

}  // namespace sunfield
