#pragma once

// Debian 12's Emscripten has a standard library from before C++20's range algorithms. The build puts this at
// the top of every file, and range-v3, on which the standard's were modelled, fills the gap.

#include <algorithm>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <ranges>
#include <string>
#include <utility>

#if _LIBCPP_VERSION < 16000
#include <range/v3/algorithm.hpp>

namespace std {

namespace ranges {
using ::ranges::all_of, ::ranges::any_of, ::ranges::none_of, ::ranges::copy, ::ranges::count, ::ranges::equal,
    ::ranges::count_if, ::ranges::fill, ::ranges::find, ::ranges::find_if, ::ranges::for_each, ::ranges::max,
    ::ranges::max_element, ::ranges::min, ::ranges::min_element, ::ranges::minmax, ::ranges::nth_element,
    ::ranges::replace, ::ranges::reverse, ::ranges::sort, ::ranges::stable_sort, ::ranges::transform,
    ::ranges::upper_bound;
}  // namespace ranges

#if _LIBCPP_VERSION < 14000
template <class To, class From>
constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}
#endif

}  // namespace std
#endif

#if _LIBCPP_VERSION < 200000
namespace std {

/// A page has no locale, so strtod reads the same numbers.
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
    const string text(first, last);
    char* end = nullptr;
    value = strtod(text.c_str(), &end);
    return {first + (end - text.c_str()), end == text.c_str() ? errc::invalid_argument : errc()};
}

}  // namespace std
#endif
