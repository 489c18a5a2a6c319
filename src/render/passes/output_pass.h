#pragma once

#include "render/passes/depth_maps.h"
#include "render/passes/gbuffer_pass.h"

namespace sunfield {

/// The last pass of a tile. Each function that draws leaves its result bound for reading.
class OutputPass {
public:
    /// Antialiases a tone-mapped picture with FXAA.
    void smooth(const Frame& frame, const gl::Texture& display);

    /// Stretches a small, tone-mapped picture over the result.
    void stretch(const Frame& frame, const gl::Texture& small);

    void tone_map(const Frame& frame, const gl::Texture& radiance, bool then_smooth);

    /// Writes the data that `settings.pass` names, as numbers or as false colours. If there are more than
    /// four bands, it writes the four from `first_band` on.
    void write_data(const Frame& frame, const Ground& ground, const GBufferPass& surfaces,
                    const DepthMaps& shadows, bool as_numbers, int first_band);

    [[nodiscard]] const gl::Target& result() const { return target_; }

private:
    gl::Target target_;
    gl::Target rough_;
};

}  // namespace sunfield
