#pragma once

#include "render/frame.h"

namespace sunfield {

/// How strongly each building is picked out: the selected one fully, and the other parts of it less.
class Highlights {
public:
    /// Call once for each picture.
    void prepare(const Frame& frame);

    [[nodiscard]] const gl::Texture& table() const { return table_; }

private:
    gl::Texture table_;
    std::optional<std::size_t> selected_;
};

}  // namespace sunfield
