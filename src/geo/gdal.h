#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/owned.h"

namespace sunfield {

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
