#pragma once

#include <vector>

#include "viewer/viewer_state.h"

namespace sunfield {

/// Lowers or raises the quality and resolution of the frames drawn during motion, according to how long the
/// last few took.
class DynamicResolution {
public:
    explicit DynamicResolution(bool is_software);

    /// Records how long a draft frame took, and changes the level of quality if need be.
    void record(double frame_s);

    /// Returns the settings for a draft frame, drawn during motion, in a window of `size` pixels.
    [[nodiscard]] Settings draft(const ViewerState& viewer_state, glm::ivec2 size) const;

    /// Returns the settings for a still picture. There is time to spare at rest, so the balanced quality
    /// averages more frames than it does in `render`.
    [[nodiscard]] Settings at_rest(const ViewerState& viewer_state, glm::ivec2 size) const;

    /// Returns whether drafts are at full quality, apart from the averaging of samples.
    [[nodiscard]] bool is_at_best() const { return level_ == 0; }

private:
    bool is_software_;
    int level_;
    int best_allowed_ = 0;  ///< Stops the level from returning again and again to one that was too slow.
    std::vector<double> recent_s_;
};

}  // namespace sunfield
