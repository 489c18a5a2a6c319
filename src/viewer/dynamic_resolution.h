#pragma once

#include <vector>

#include "viewer/viewer_state.h"

namespace sunfield {

/// Chooses how plain the frames are while something moves, by how long the last few took.
class DynamicResolution {
public:
    explicit DynamicResolution(bool is_software);

    void record(double frame_s);

    /// The settings of such a frame, for a window of `size` pixels.
    [[nodiscard]] Settings draft(const ViewerState& viewer_state, glm::ivec2 size) const;

    /// There is time to spare then, so the balanced quality averages more frames than `render` does.
    [[nodiscard]] Settings at_rest(const ViewerState& viewer_state, glm::ivec2 size) const;

    /// Nothing is given up but the averaging.
    [[nodiscard]] bool is_at_best() const { return level_ == 0; }

private:
    bool is_software_;
    int level_;
    int best_allowed_ = 0;  ///< Keeps it from going back and forth to a level that was too slow.
    std::vector<double> recent_s_;
};

}  // namespace sunfield
