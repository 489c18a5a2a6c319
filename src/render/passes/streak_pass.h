#pragma once

#include "render/passes/gbuffer_pass.h"

namespace sunfield {

/// Draws a wind's streamlines over the finished picture, whole or as moving streaks. It leaves that picture
/// as it is, so the streaks can move on without anything else being drawn again.
class StreakPass {
public:
    /// Uploads the streamlines, of which there may be none.
    void load(const Streaks* streaks);

    [[nodiscard]] bool has_work(const Settings& settings) const {
        return segments_ > 0 && settings.pass == Pass::color && settings.airflow.streaks != StreakStyle::none;
    }

    /// Leaves its result bound for reading.
    void draw(const Frame& frame, const gl::Texture& picture, const GBufferPass& surfaces);

    [[nodiscard]] const gl::Target& result() const { return target_; }

private:
    gl::Target target_;
    gl::VertexArray array_;
    gl::Buffer buffer_;
    int segments_ = 0;
    Box3 bounds_;
};

}  // namespace sunfield
