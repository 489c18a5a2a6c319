#include "render/passes/streak_pass.h"

#include "render/instances.h"

namespace sunfield {

void StreakPass::load(const Streaks* streaks) {
    constexpr float fading_points = 4;
    std::vector<glm::vec4> values;
    bounds_ = {};
    for (std::size_t number = 0; streaks != nullptr && number < streaks->size(); ++number) {
        const Streamline& line = streaks->at(number);
        const auto fade = [&](std::size_t point) {
            return std::min(static_cast<float>(std::min(point, line.size() - 1 - point)) / fading_points,
                            1.0F);
        };
        for (std::size_t point = 0; point + 1 < line.size(); ++point) {
            const float lag = static_cast<float>(scramble(number) % 1024) / 1024;
            values.insert(values.end(),
                          {line[point], line[point + 1], {fade(point), fade(point + 1), lag, 0}});
            bounds_.add(glm::dvec3(line[point]));
        }
    }
    segments_ = static_cast<int>(values.size() / 3);
    if (segments_ > 0) {
        glBindVertexArray(array_.name());
        set_instances(buffer_, values, 0, 3);
    }
}

void StreakPass::draw(const Frame& frame, const gl::Texture& picture, const GBufferPass& surfaces) {
    constexpr double period_s =
        24;  // One particle follows another along a line after this much of the wind's own time.
    const AirflowSettings& airflow = frame.settings.airflow;
    target_.bind(GL_RGBA8, frame.view.size);
    frame.programs.use_on_screen("copy.frag.glsl").set("u_source", picture);
    frame.cover_target();

    const Box<glm::dvec1> depths = frame.view.whole().depths_within(bounds_.grown(20));
    if (depths.empty()) {
        return;
    }
    View view = frame.view;
    view.jitter = {0, 0};
    gl::Program& program = frame.programs.use("streak.vert.glsl", "streak.frag.glsl");
    surfaces.bind(frame, program);
    frame.bind_projection(
        program, view.clip_from_world(std::max(depths.min.x, 0.5), std::max(depths.max.x, 1.0)), {0, 0, 0});
    program.set("u_target_size", glm::vec2(view.size));
    program.set("u_half_width", std::max(view.picture_size.y / 1100.0, 0.55));
    program.set("u_clock", glm::vec3(glm::fract(frame.settings.elapsed_s * airflow.pace / period_s),
                                     1 / period_s, airflow.streaks == StreakStyle::lines));
    glBindVertexArray(array_.name());
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, segments_);
    glDisable(GL_BLEND);
    frame.counts.triangles += 2 * static_cast<std::size_t>(segments_);
    ++frame.counts.draw_calls;
}

}  // namespace sunfield
