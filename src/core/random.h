#pragma once

#include <cstdint>

namespace sunfield {

/// Scrambles bits so that neighbouring inputs give unrelated outputs (the SplitMix64 finaliser).
[[nodiscard]] constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

/// A seeded random number generator (SplitMix64). Unlike the distributions of <random>, it gives the same
/// numbers with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    double between(double low, double high) {
        state_ += 0x9E3779B97F4A7C15ULL;
        return low + (high - low) * static_cast<double>(scramble(state_) >> 11U) * 0x1p-53;
    }
    /// Returns a random integer from `low` to `high`, both included.
    int whole(int low, int high) { return low + static_cast<int>(between(0, high - low + 1)); }
    bool chance(double probability) { return between(0, 1) < probability; }

private:
    std::uint64_t state_;
};

}  // namespace sunfield
