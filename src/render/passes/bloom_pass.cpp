#include "render/passes/bloom_pass.h"

#include <algorithm>
#include <cmath>

namespace sunfield {

void BloomPass::draw(const Frame& frame, const gl::Texture& light, double strength) {
    const auto filter = [&](const gl::Texture& from, gl::Target& to, glm::ivec2 size,
                            glm::vec2 threshold_and_gain) {
        to.bind(GL_RGBA16F, size, GL_LINEAR);
        gl::Program& program = frame.programs.use_on_screen("bloom.frag.glsl");
        program.set("u_light", from);
        program.set("u_texels", glm::vec4(1.F / glm::vec2(size), 1.F / glm::vec2(from.size())));
        program.set("u_threshold_gain", threshold_and_gain);
        frame.cover_target();
    };
    // The number of levels makes the widest halo the same fraction of a picture of any size.
    const int count = std::clamp(static_cast<int>(std::lround(std::log2(light.size().y / 12.0))), 1,
                                 static_cast<int>(levels_.size()));
    glm::ivec2 size = light.size();
    for (int i = 0; i < count; ++i) {
        size = (size + 1) / 2;
        filter(i == 0 ? light : levels_.at(i - 1).texture(), levels_.at(i), size,
               i == 0 ? glm::vec2(frame.settings.bloom.threshold, strength / count) : glm::vec2(0, 1));
    }
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    for (int i = count - 1; i > 0; --i) {
        filter(levels_.at(i).texture(), levels_.at(i - 1), levels_.at(i - 1).texture().size(), {0, 1});
    }
    glDisable(GL_BLEND);
}

}  // namespace sunfield
