#pragma once

#include <memory>
#include <type_traits>

namespace sunfield {

/// A deleter that passes a C library's handle to the function `release`.
template <auto release>
struct Release {
    // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): some C functions free any pointer.
    void operator()(auto* handle) const { static_cast<void>(release(handle)); }
};

/// Owns a C library's handle, and frees it with `release`.
template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<release>>;

}  // namespace sunfield
