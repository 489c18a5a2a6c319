#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "geo/gdal.h"
#include "settings/settings.h"
#include "sunfield/input.h"

namespace sunfield {

/// What a raster's header says.
struct RasterFile {
    std::string name;  ///< For messages.
    std::string path;  ///< For GDAL.
    glm::ivec2 size{0};
    bool is_picture = false;            ///< It holds colours.
    std::string crs;                    ///< As WKT; empty if it has no georeference.
    std::array<double, 6> transform{};  ///< From pixels to that CRS, in GDAL's order.
    double scale = 1;                   ///< From its values to metres.
    double offset_m = 0;
    std::string unit_doubt;  ///< Why its values may not be in the unit that was taken; empty if they are.
    bool has_stated_role = false;  ///< The user said what it is for.
};

/// Returns a warning for the first of the rasters whose unit is in doubt, or none.
[[nodiscard]] std::vector<std::string> unit_warnings(std::span<const RasterFile> files);

/// Opens rasters on a thread that is kept off the network.
class RasterAccess {
public:
    /// All work on rasters, and on their coordinates, happens inside `work`.
    static void run(const std::function<void(RasterAccess&)>& work);

    /// The rasters of one input: an archive may hold several. They need have no georeference.
    [[nodiscard]] std::vector<RasterFile> describe(const Input& input);

    /// Those of all the inputs. Refuses any that has no place on Earth. `spare_crs` serves those with no CRS.
    [[nodiscard]] std::vector<RasterFile> describe_placed(std::span<const Input> inputs,
                                                          const std::string& spare_crs);

    /// A GDAL dataset.
    [[nodiscard]] std::shared_ptr<void> open(const RasterFile& file);

    /// Refuses a window that would take many minutes to read as `wanted` cells. `band` is GDAL's.
    static void require_modest(const RasterFile& file, void* band, glm::dvec2 window, glm::dvec2 wanted);

    [[noreturn]] void refuse_damaged(const std::string& name);

private:
    explicit RasterAccess(bool sealed);
    std::shared_ptr<void> try_open(const std::string& path);

    GdalScope gdal_;
    bool sealed_;
};

}  // namespace sunfield
