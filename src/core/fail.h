#pragma once

#include <fmt/format.h>

#include <utility>

#include "sunfield/error.h"

namespace sunfield {

/// Throws an InputError: the user has something to change.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
    throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

/// Throws an Error: the request was sound, but the machine could not meet it.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace sunfield
