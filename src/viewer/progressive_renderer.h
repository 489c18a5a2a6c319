#pragma once

#include <deque>

#include "render/gl/objects.h"
#include "scene/scene_bundle.h"
#include "viewer/dynamic_resolution.h"

namespace sunfield {

/// Keeps the viewer's picture up to date by progressive refinement. It draws drafts while anything moves,
/// then adds one sample after another, and then rests. An OpenGL context must be current throughout its use.
class ProgressiveRenderer {
public:
    explicit ProgressiveRenderer(bool is_software) : resolution_(is_software) {}

    /// Uploads the scene that is shown, unless it is the last one, and keeps it alive for as long as it is
    /// being drawn.
    void load(const ViewerState& viewer_state);

    /// Draws at most one frame, and none while the driver is behind. Returns true if there is a new picture.
    bool work(const ViewerState& viewer_state, Change change, glm::ivec2 size, double now_s);

    /// Returns false once the picture is final.
    [[nodiscard]] bool is_busy() const { return step_ != Step::done || !frames_in_flight_.empty(); }
    [[nodiscard]] bool has_picture() const { return has_picture_; }

    /// Draws all the samples of the final picture now.
    void finish(const ViewerState& viewer_state, glm::ivec2 size);

    [[nodiscard]] const Renderer& renderer() const { return renderer_; }

private:
    enum class Step { needs_draft, needs_start, refining, done };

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
    std::shared_ptr<const Presentation> presentation_;
    Renderer renderer_;
    DynamicResolution resolution_;
    Step step_ = Step::needs_draft;
    bool has_picture_ = false;
    std::deque<FrameInFlight> frames_in_flight_;
    double landed_s_ = 0;
    double moved_s_ = -1;
    std::optional<double> started_s_;
    double sample_s_ = 1;  ///< The time that the last picture took to finish its first sample.
};

}  // namespace sunfield
