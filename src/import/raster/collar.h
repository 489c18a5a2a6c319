#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>

#include "core/geometry.h"

namespace sunfield {

/// Finds a value that stands for "no data" in a raster that does not declare it, as in the collar that
/// reprojecting or clipping leaves. The ground comes down to a real sea by slopes, but meets a collar in a
/// sheer step nearly everywhere.
class CollarFinder {
public:
    /// Takes a block of raw values in rows. `scale` turns their differences into metres.
    void add(std::span<const float> values, glm::ivec2 size, double scale);

    [[nodiscard]] std::optional<float> filler() const;

private:
    struct Shore {
        std::size_t steps = 0;
        std::size_t sheer_steps = 0;
    };

    /// Takes three pixels in a line, starting with one that may be the filler.
    void add_line(float filler, float first, float second, double scale);

    std::map<float, Shore> shores_;
};

}  // namespace sunfield
