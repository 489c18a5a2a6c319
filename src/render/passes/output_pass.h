#pragma once

#include "render/passes/depth_maps.h"
#include "render/passes/gbuffer_pass.h"

namespace sunfield {

/// The last step of a tile. Each member leaves its result bound, to be read.
class OutputPass {
public:
    /// Smooths the edges of a tone-mapped picture.
    void smooth(const Frame& frame, const gl::Texture& display);

    void tone_map(const Frame& frame, const gl::Texture& radiance, bool then_smooth);

    /// Writes what `settings.pass` names, as numbers or as colours that stand for them. Of many bands,
    /// it writes four.
    void write_data(const Frame& frame, const Ground& ground, const GBufferPass& surfaces,
                    const DepthMaps& shadows, bool as_numbers, int first_band);

    [[nodiscard]] const gl::Target& result() const { return target_; }

private:
    gl::Target target_;
    gl::Target rough_;
};

}  // namespace sunfield
