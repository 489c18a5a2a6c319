#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>

#include "core/geometry.h"

namespace sunfield {

/// Finds a value that stands for "no data" in a raster that does not declare it, as in the collar (the empty
/// border) that reprojecting or clipping leaves. The ground slopes down to a real sea, but meets a collar in
/// a sheer step nearly everywhere.
class CollarFinder {
public:
    /// Examines a block of raw values in row-major order. `scale` converts their differences to metres.
    void add(std::span<const float> values, glm::ivec2 size, double scale);

    /// Returns the raw value that seems to mean "no data" in the blocks so far, if there is one.
    [[nodiscard]] std::optional<float> filler() const;

private:
    struct Shore {
        std::size_t steps = 0;
        std::size_t sheer_steps = 0;
    };

    /// Examines three pixels in a line, starting with one that may hold the no-data value.
    void add_line(float filler, float first, float second, double scale);

    std::map<float, Shore> shores_;
};

}  // namespace sunfield
