#pragma once

#include <deque>

#include "render/gl/objects.h"
#include "viewer/dynamic_resolution.h"

namespace sunfield {

/// Keeps the picture of a visit up to date: a draft while anything moves, then one sample after another, then
/// no work at all. An OpenGL context must be current throughout its use.
class ProgressiveRenderer {
public:
    explicit ProgressiveRenderer(bool is_software) : resolution_(is_software) {}

    /// It keeps the scene for as long as it draws it.
    void load(std::shared_ptr<const Scene> scene);

    /// Draws at most one frame, and none while the driver is behind. True if there is a new picture.
    bool work(const ViewerState& viewer_state, Change change, glm::ivec2 size, double now_s);

    /// False once the picture is final.
    [[nodiscard]] bool is_busy() const { return stage_ != Stage::done || !frames_in_flight_.empty(); }
    [[nodiscard]] bool has_picture() const { return has_picture_; }

    /// Draws every sample now.
    void finish(const ViewerState& viewer_state, glm::ivec2 size);

    [[nodiscard]] const Renderer& renderer() const { return renderer_; }

private:
    enum class Stage { needs_draft, needs_start, refining, done };

    /// A frame that the driver may still be drawing.
    struct FrameInFlight {
        FrameInFlight(double start, bool draft) : start_s(start), is_draft(draft) {}

        gl::Fence fence;
        double start_s;
        bool is_draft;
    };

    void retire_frames(double now_s);
    bool refine(const ViewerState& viewer_state, glm::ivec2 size, double now_s);

    std::shared_ptr<const Scene> scene_;
    Renderer renderer_;
    DynamicResolution resolution_;
    Stage stage_ = Stage::needs_draft;
    bool has_picture_ = false;
    std::deque<FrameInFlight> frames_in_flight_;
    double landed_s_ = 0;
    double moved_s_ = -1;
    std::optional<double> started_s_;
    double sample_s_ = 1;  ///< How long the last picture took to its first sample.
};

}  // namespace sunfield
