#pragma once

// Marks a function whose loops are worth compiling once more for the wider vectors of newer processors.
#if defined(__x86_64__) && !defined(__clang__)
#define SUNFIELD_WIDE [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define SUNFIELD_WIDE
#endif

namespace sunfield {

/// Unlike std::max and std::min, these two take values and not references, so loops with them are vectorised.
[[nodiscard]] inline float larger(float a, float b) {
    return a > b ? a : b;
}
[[nodiscard]] inline float smaller(float a, float b) {
    return a < b ? a : b;
}

}  // namespace sunfield
