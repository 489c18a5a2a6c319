#include "render/buildings/highlights.h"

namespace sunfield {

void Highlights::prepare(const Frame& frame) {
    constexpr int width = 2048;
    if (frame.selection == nullptr || (table_.size().x > 0 && selected_ == frame.selection->building)) {
        return;
    }
    selected_ = frame.selection->building;
    const std::vector<SceneBuilding>& buildings = frame.scene.buildings;
    const std::size_t height = buildings.size() / width + 1;
    std::vector<std::uint8_t> strengths(height * width);
    for (std::size_t i = 0; selected_ && i < buildings.size(); ++i) {
        strengths[i] = i == *selected_                                              ? 255
                       : buildings[i].group_id == buildings.at(*selected_).group_id ? 130
                                                                                    : 0;
    }
    table_.allocate(GL_R8, {width, height});
    table_.upload(GL_RED, GL_UNSIGNED_BYTE, strengths.data());
}

}  // namespace sunfield
