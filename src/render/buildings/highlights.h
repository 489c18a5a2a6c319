#pragma once

#include "render/frame.h"

namespace sunfield {

/// A table of how strongly each building is highlighted: the selected one fully, and its other parts less.
class Highlights {
public:
    /// Updates the table if the selection has changed. Call this once for each picture.
    void prepare(const Frame& frame);

    [[nodiscard]] const gl::Texture& table() const { return table_; }

private:
    gl::Texture table_;
    std::optional<std::size_t> selected_;
};

}  // namespace sunfield
