#pragma once

#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace sunfield {

/// Owns a C library's handle, and gives it to `release` in the end.
template <auto release>
struct Release {
    // NOLINTNEXTLINE(bugprone-multi-level-implicit-pointer-conversion): some C functions free any pointer.
    void operator()(auto* handle) const { static_cast<void>(release(handle)); }
};
template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<release>>;

/// GDAL's own handles are these, and its headers are slow to compile.
using CrsHandle = void*;
using GeometryHandle = void*;
using LayerHandle = void*;

/// While it lives, GDAL is ready for use on this thread, it fetches no URL and no grid for PROJ, and its
/// messages are collected instead of printed.
class GdalScope {
public:
    GdalScope();
    GdalScope(const GdalScope&) = delete;
    GdalScope& operator=(const GdalScope&) = delete;
    ~GdalScope();

    /// Sets a configuration option for this thread, until the scope ends.
    void configure(const char* key, const char* value);

    /// The first failure since the last call; empty if there was none.
    std::string take_failure();

private:
    std::string failure_;
    /// Each option that was set, with the value that the thread had for it before.
    std::vector<std::pair<std::string, std::optional<std::string>>> earlier_options_;
};

}  // namespace sunfield
