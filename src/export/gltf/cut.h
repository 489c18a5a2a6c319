#pragma once

#include <array>
#include <cstddef>

namespace sunfield::gltf {

/// Splits a triangle along a boundary. Calls `take(triangle, side)` for the whole triangle, or for its three
/// pieces if `side_of` differs among its corners. `crossing(a, b)` must return the point where the boundary
/// crosses between two corners, of which `a` is always the one on the true side.
template <class Corner>
void cut_triangle(const std::array<Corner, 3>& corners, auto side_of, auto crossing, auto take) {
    const std::array<bool, 3> sides{side_of(corners[0]), side_of(corners[1]), side_of(corners[2])};
    if (sides[0] == sides[1] && sides[1] == sides[2]) {
        take(corners, sides[0]);
        return;
    }
    const std::size_t odd = sides[0] == sides[1] ? 2 : sides[0] == sides[2] ? 1 : 0;
    const bool side = sides.at(odd);
    const Corner& alone = corners.at(odd);
    const Corner& next = corners.at((odd + 1) % 3);
    const Corner& last = corners.at((odd + 2) % 3);
    const Corner out = side ? crossing(alone, next) : crossing(next, alone);
    const Corner back = side ? crossing(alone, last) : crossing(last, alone);
    take(std::array{alone, out, back}, side);
    take(std::array{out, next, last}, !side);
    take(std::array{out, last, back}, !side);
}

}  // namespace sunfield::gltf
