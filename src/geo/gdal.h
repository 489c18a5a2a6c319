#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/owned.h"

namespace sunfield {

/// These aliases match GDAL's own handle types, which avoids including its headers. They are slow to compile.
using CrsHandle = void*;
using GeometryHandle = void*;
using LayerHandle = void*;

/// Makes GDAL ready for use on this thread. While the scope lives, GDAL fetches no URL and no grid for PROJ,
/// and its messages are collected instead of printed.
class GdalScope {
public:
    GdalScope();
    GdalScope(const GdalScope&) = delete;
    GdalScope& operator=(const GdalScope&) = delete;
    ~GdalScope();

    /// Sets a configuration option for this thread, until the scope ends.
    void configure(const char* key, const char* value);

    /// Returns and clears the first error message since the last call. It is empty if there was no error.
    std::string take_failure();

private:
    std::string failure_;
    /// Each option that was set, with the value that the thread had for it before.
    std::vector<std::pair<std::string, std::optional<std::string>>> earlier_options_;
};

}  // namespace sunfield
