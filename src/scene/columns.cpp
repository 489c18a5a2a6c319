#include "scene/columns.h"

namespace sunfield {
namespace {

/// Returns the prediction for one value. The arithmetic is unsigned, so that no input can overflow it.
std::uint64_t guessed(const Integers& values, std::size_t index, Guess guess) {
    const auto back = [&](std::size_t steps) {
        return steps > 0 && steps <= index ? static_cast<std::uint64_t>(values[index - steps]) : 0;
    };
    return back(guess.lag) + (guess.width > 0 ? back(guess.width) - back(guess.width + guess.lag) : 0);
}

}  // namespace

// Each difference is zigzag-encoded, with its sign in the lowest bit, and written as a varint: 7 bits per
// byte, with the eighth set if more follow.
std::string pack_column(const Integers& values, Guess guess) {
    std::string bytes;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::uint64_t miss = static_cast<std::uint64_t>(values[i]) - guessed(values, i, guess);
        std::uint64_t code = miss << 1U ^ (0 - (miss >> 63U));
        for (; code >= 128; code >>= 7U) {
            bytes.push_back(static_cast<char>(code | 128U));
        }
        bytes.push_back(static_cast<char>(code));
    }
    return bytes;
}

Integers unpack_column(std::string_view bytes, Guess guess) {
    Integers values;
    values.reserve(bytes.size());
    std::uint64_t code = 0;
    unsigned shift = 0;
    for (const char letter : bytes) {
        const std::uint64_t byte = static_cast<unsigned char>(letter);
        code |= (byte & 127U) << shift % 64;
        shift += 7;
        if (byte < 128) {
            values.push_back(static_cast<std::int64_t>(guessed(values, values.size(), guess) +
                                                       (code >> 1U ^ (0 - (code & 1U)))));
            code = 0;
            shift = 0;
        }
    }
    return values;
}

}  // namespace sunfield
