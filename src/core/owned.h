#pragma once

#include <memory>
#include <type_traits>

namespace sunfield {

/// Owns a C library's handle, and gives it to `release` in the end.
template <auto release>
struct Release {
    // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): some C functions free any pointer.
    void operator()(auto* handle) const { static_cast<void>(release(handle)); }
};
template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<release>>;

}  // namespace sunfield
