#pragma once

#include <optional>
#include <string_view>

#include "settings/settings.h"

namespace sunfield {

/// The greatest height that is accepted. It is above any building, and below the 9999 that often stands for
/// "unknown".
inline constexpr double max_height_m = 2000;

struct Height {
    double metres = 0;
    bool in_storeys = false;
    /// Whether it counts storeys with a comma that could mark either a list or a fraction.
    bool is_doubtful = false;
};

/// Parses a height as people type it: 12.5, "12,5", "22 m", "40 ft", "7'6\"", "3 floors", or a list such as
/// "2;5", which means its largest item. `unit` applies to bare numbers. Returns nothing for other text, for a
/// value below zero or above `max_height_m`, and for one such as "1,250" that could be read two ways. Storeys
/// come in wholes and halves, so in a count of storeys "2,5" is a fraction, but "3,4" is a list.
[[nodiscard]] std::optional<Height> parse_height(std::string_view text, HeightUnit unit, double storey_m);

}  // namespace sunfield
