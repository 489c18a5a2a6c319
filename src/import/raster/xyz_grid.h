#pragma once

#include <filesystem>
#include <string>

namespace sunfield {

/// Tells whether a file that is not named .csv starts with lines of just three numbers, perhaps below a
/// header.
[[nodiscard]] bool is_xyz_grid(const std::filesystem::path& path);

/// Tells the same of a file by GDAL's path to it, which may be inside an archive.
[[nodiscard]] bool is_xyz_text(const std::string& path);

/// A grid of elevations that is listed as x, y and z, copied into a GeoTIFF in memory. Unlike GDAL's own
/// driver, it takes the points in any order, and with any of them missing.
class XyzGrid {
public:
    /// Throws InputError, naming `file`, if the text is damaged or its points lie on no grid.
    XyzGrid(const std::string& path, const std::string& file);
    XyzGrid(const XyzGrid&) = delete;
    XyzGrid& operator=(const XyzGrid&) = delete;
    ~XyzGrid();

    /// Returns the path by which GDAL opens the copy.
    [[nodiscard]] const std::string& path() const { return copy_; }

private:
    std::string copy_;
};

}  // namespace sunfield
