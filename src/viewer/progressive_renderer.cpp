#include "viewer/progressive_renderer.h"

#include <algorithm>

namespace sunfield {
namespace {

/// How long refinement waits after a motion, in case the motion continues.
constexpr double settling_s = 0.2;

/// If a full sample is quicker than this, a single change is not worth the flash of a draft.
constexpr double tolerable_s = 0.6;

}  // namespace

void ProgressiveRenderer::load(const ViewerState& viewer_state) {
    if (viewer_state.site().scene != scene_ || viewer_state.shared_presentation() != presentation_) {
        if (viewer_state.site().scene == scene_ &&
            viewer_state.presentation().appearances == presentation_->appearances) {
            renderer_.recolour(viewer_state.presentation());
        } else {
            renderer_.load(viewer_state.scene(), viewer_state.presentation());
        }
        scene_ = viewer_state.site().scene;
        presentation_ = viewer_state.shared_presentation();
        step_ = Step::needs_draft;
    }
}

void ProgressiveRenderer::retire_frames(double now_s) {
    for (; !frames_in_flight_.empty() && frames_in_flight_.front().fence.is_passed();
         frames_in_flight_.pop_front()) {
        if (frames_in_flight_.front().is_draft) {
            resolution_.record(now_s - std::max(frames_in_flight_.front().start_s, landed_s_));
        }
        landed_s_ = now_s;
    }
}

bool ProgressiveRenderer::work(const ViewerState& viewer_state, Change change, glm::ivec2 size,
                               double now_s) {
    retire_frames(now_s);
    if (change == Change::motion) {
        moved_s_ = now_s;
    }
    if (change != Change::none) {
        const bool wants_draft =
            change == Change::motion || step_ == Step::needs_draft || sample_s_ > tolerable_s;
        step_ = wants_draft ? Step::needs_draft : Step::needs_start;
    }
    if (step_ == Step::done && viewer_state.moves_streaks() && frames_in_flight_.empty() &&
        renderer_.move_streaks(viewer_state.settings().elapsed_s)) {
        frames_in_flight_.emplace_back(now_s, false);
        return true;
    }
    const bool is_draft = step_ == Step::needs_draft;
    // A browser reports a frame as finished only some frames later, which must not hold up a fast machine.
    const std::size_t most_in_flight = is_draft && resolution_.is_at_best() ? 3 : 1;
    if (step_ == Step::done || frames_in_flight_.size() >= most_in_flight ||
        (!is_draft && now_s < moved_s_ + settling_s)) {
        return false;
    }
    bool is_new = true;
    if (is_draft) {
        Shot shot = viewer_state.shot();
        shot.is_draft = true;
        renderer_.start(resolution_.draft(viewer_state, size), shot);
        while (renderer_.refine() == Refined::pass) {
        }
        step_ = Step::needs_start;
    } else {
        is_new = refine(viewer_state, size, now_s);
    }
    frames_in_flight_.emplace_back(now_s, is_draft);
    has_picture_ = has_picture_ || is_new;
    return is_new;
}

// A slow machine gets one pass at a time, so that the next motion waits for no more than that.
bool ProgressiveRenderer::refine(const ViewerState& viewer_state, glm::ivec2 size, double now_s) {
    if (step_ != Step::refining) {
        renderer_.start(resolution_.at_rest(viewer_state, size), viewer_state.shot());
        started_s_ = now_s;
    }
    Refined refined = renderer_.refine();
    while (refined == Refined::pass && resolution_.is_at_best()) {
        refined = renderer_.refine();
    }
    if (refined != Refined::pass && started_s_) {
        sample_s_ = now_s - *started_s_;
        started_s_.reset();
    }
    step_ = refined == Refined::picture ? Step::done : Step::refining;
    return refined != Refined::pass;
}

void ProgressiveRenderer::finish(const ViewerState& viewer_state, glm::ivec2 size) {
    renderer_.start(resolution_.at_rest(viewer_state, size), viewer_state.shot());
    while (renderer_.refine() != Refined::picture) {
    }
    step_ = Step::done;
    has_picture_ = true;
}

}  // namespace sunfield
