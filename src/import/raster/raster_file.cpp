#include "import/raster/raster_file.h"

#include <cpl_string.h>
#include <gdal.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/fail.h"
#include "core/text.h"
#include "geo/crs.h"
#include "geo/files.h"
#include "geo/sandbox.h"
#include "import/raster/vertical_units.h"

namespace sunfield {
namespace {

/// These formats cannot refer to another source, so they are safe to open outside the sandbox.
constexpr auto self_contained_drivers =
    std::to_array<const char*>({"GTiff", "PNG", "JPEG", "SRTMHGT", "AAIGrid", nullptr});

/// Sets the scale and offset that convert the raster's values to metres, and notes any doubt about the unit.
/// `crs` is the one in use, and `declared` the file's own. The latter still gives the vertical axis where the
/// user has replaced only the horizontal system.
void read_unit(GDALRasterBandH band, CrsHandle crs, CrsHandle declared, const Input& input,
               RasterFile& file) {
    if (lower(input.height_unit) == "levels") {
        refuse("{}: a raster's values cannot be storeys. Give its unit as m or ft.", file.name);
    }
    const std::optional<VerticalAxis> axis = vertical_axis(vertical_axis(crs) ? crs : declared);
    const std::string band_unit(trim(GDALGetRasterUnitType(band)));
    const std::optional<double> band_unit_m = metres_per(band_unit);
    double unit_m = axis ? axis->unit_m : band_unit_m.value_or(1);
    if (const std::optional<double> stated_m = metres_per(input.height_unit)) {
        unit_m = *stated_m;
    } else if (std::abs(band_unit_m.value_or(unit_m) / unit_m - 1) > 0.001) {
        file.unit_doubt =
            fmt::format("its band's unit is {}, but the unit of its vertical CRS, {:.4g} m, was used",
                        in_quotes(band_unit), unit_m);
    } else if (!axis && !band_unit_m && is_in_feet(crs)) {
        file.unit_doubt = "its CRS is in feet, but its elevations were read as metres";
    } else if (!axis && !band_unit_m && !band_unit.empty()) {
        file.unit_doubt = fmt::format("its unit {} is no known length, so its values were read as metres",
                                      in_quotes(band_unit));
    }
    // In netCDF, the attribute "positive" gives the direction.
    const char* positive = GDALGetMetadataItem(band, "positive", nullptr);
    if ((axis && axis->is_depth) || (positive != nullptr && lower(positive) == "down")) {
        unit_m = -unit_m;
    }
    file.scale = GDALGetRasterScale(band, nullptr) * unit_m;
    file.offset_m = GDALGetRasterOffset(band, nullptr) * unit_m;
}

std::string horizontal_wkt(const Crs& crs) {
    if (OSRIsCompound(crs.get()) != 0) {
        OSRStripVertical(crs.get());
    }
    constexpr auto options = std::to_array<const char*>({"FORMAT=WKT2", nullptr});
    char* text = nullptr;
    OSRExportToWktEx(crs.get(), &text, options.data());
    const Owned<char*, VSIFree> owner(text);
    return text == nullptr ? "" : text;
}

bool has_transform(const RasterFile& file) {
    const std::array<double, 6>& to = file.transform;
    return std::isnormal(to[1] * to[5] - to[2] * to[4]) && std::isfinite(to[0] + to[3]);
}

glm::dvec2 middle_of(const RasterFile& file) {
    const std::array<double, 6>& to = file.transform;
    const glm::dvec2 half = glm::dvec2(file.size) / 2.0;
    return {to[0] + to[1] * half.x + to[2] * half.y, to[3] + to[4] * half.x + to[5] * half.y};
}

bool could_be_degrees(const RasterFile& file) {
    const glm::dvec2 middle = middle_of(file);
    return middle.x >= -180 && middle.x <= 360 && std::abs(middle.y) <= 90 &&
           std::abs(file.transform[1]) < 0.25;
}

RasterFile read_header(GDALDatasetH dataset, const std::string& path, const Input& input) {
    RasterFile file;
    file.name = input.path.string();
    file.path = path;
    file.has_stated_role = lower(input.role) != "buildings";
    file.size = {GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)};
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    file.is_picture = GDALGetRasterDataType(band) == GDT_Byte &&
                      (GDALGetRasterCount(dataset) >= 3 || GDALGetRasterColorTable(band) != nullptr);
    if (GDALGetGeoTransform(dataset, file.transform.data()) != CE_None ||
        file.transform == std::array<double, 6>{0, 1, 0, 0, 0, 1}) {
        file.transform = {};
    }
    const Crs crs =
        input.crs.empty() ? usable_crs(GDALGetSpatialRef(dataset)) : parse_crs(input.crs, file.name);
    read_unit(band, crs.get(), GDALGetSpatialRef(dataset), input, file);
    if (crs && has_transform(file)) {
        file.crs = horizontal_wkt(crs);
    }
    return file;
}

/// Returns GDAL's path to the subdataset that the input's layer names, in a file that holds several rasters,
/// as netCDF does.
std::string inner_path(GDALDatasetH dataset, const Input& input) {
    std::vector<std::string> names;
    CSLConstList list = GDALGetMetadata(dataset, "SUBDATASETS");
    while (const char* path =
               CSLFetchNameValue(list, fmt::format("SUBDATASET_{}_NAME", names.size() + 1).c_str())) {
        names.emplace_back(split(path, ":").back());
        if (lower(names.back()) == lower(input.layer)) {
            return path;
        }
    }
    refuse("{}: it holds several rasters, or none: [{}]. Name one with --layer.", input.path.string(),
           join(names));
}

}  // namespace

std::vector<std::string> unit_warnings(std::span<const RasterFile> files) {
    for (const RasterFile& file : files) {
        if (!file.unit_doubt.empty()) {
            return {fmt::format(
                "{}: {}. Say which is right with height_unit for this input in a site file, or with "
                "--height-unit if there are no buildings.",
                file.name, file.unit_doubt)};
        }
    }
    return {};
}

RasterAccess::RasterAccess(bool sealed) : sealed_(sealed) {
    // Some formats keep their CRS in a sidecar file. GDAL writes one only for a dataset that was changed.
    gdal_.configure("GDAL_PAM_ENABLED", "YES");
    gdal_.configure("GTIFF_REPORT_COMPD_CS", "YES");
    gdal_.configure("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
}

void RasterAccess::run(const std::function<void(RasterAccess&)>& work) {
    run_offline([&](bool sealed) {
        RasterAccess access(sealed);
        work(access);
    });
}

std::shared_ptr<void> RasterAccess::try_open(const std::string& path, const std::string& name) {
    const std::string& opened =
        is_xyz_text(path) ? xyz_grids_.try_emplace(path, path, name).first->second.path() : path;
    gdal_.take_failure();
    return Owned<GDALDatasetH, GDALClose>(GDALOpenEx(opened.c_str(), GDAL_OF_RASTER | GDAL_OF_READONLY,
                                                     sealed_ ? nullptr : self_contained_drivers.data(),
                                                     nullptr, nullptr));
}

std::shared_ptr<void> RasterAccess::open(const RasterFile& file) {
    std::shared_ptr<void> dataset = try_open(file.path, file.name);
    if (!dataset || GDALGetRasterCount(dataset.get()) == 0) {
        refuse_damaged(file.name);
    }
    gdal_.take_failure();
    return dataset;
}

bool RasterAccess::is_placed_photo(const Input& input) {
    for (const std::string& path : members_of(input.path)) {
        if (is_xyz_text(path)) {
            return false;
        }
        if (const std::shared_ptr<void> dataset = try_open(path, input.path.string())) {
            std::array<double, 6> transform{};
            return GDALGetRasterCount(dataset.get()) >= 3 &&
                   GDALGetRasterDataType(GDALGetRasterBand(dataset.get(), 1)) == GDT_Byte &&
                   GDALGetGeoTransform(dataset.get(), transform.data()) == CE_None;
        }
    }
    return false;
}

void RasterAccess::require_modest(const RasterFile& file, void* band, glm::dvec2 window, glm::dvec2 wanted) {
    constexpr double most_cells = 1e10;
    const glm::dvec2 read = GDALGetOverviewCount(band) > 0 ? wanted : window;
    if (read.x * read.y > most_cells) {
        refuse(
            "{}: {} by {} of its cells would have to be read, and the limit is {} in all. Read a part with "
            "--around LAT,LON,METRES, or add overviews with gdaladdo.",
            file.name, grouped(static_cast<std::size_t>(read.x)), grouped(static_cast<std::size_t>(read.y)),
            grouped(static_cast<std::size_t>(most_cells)));
    }
}

void RasterAccess::refuse_damaged(const std::string& name) {
    const std::string reason = gdal_.take_failure();
    if (reason.empty()) {
        refuse("{}: this is no raster or image that can be read{}. Save it as GeoTIFF, PNG or JPEG.", name,
               sealed_ ? "" : " on a system without seccomp");
    }
    refuse("{}: the file is damaged or incomplete. Download or export it again. GDAL says: {}", name, reason);
}

std::vector<RasterFile> RasterAccess::describe(const Input& input) {
    require_readable(input.path);
    std::vector<RasterFile> files;
    for (std::string path : members_of(input.path)) {
        if (lower(path).ends_with(".ovr") || lower(path).ends_with(".msk")) {
            continue;
        }
        std::shared_ptr<void> dataset = try_open(path, input.path.string());
        if (dataset && GDALGetRasterCount(dataset.get()) == 0) {
            path = inner_path(dataset.get(), input);
            dataset = try_open(path, input.path.string());
        }
        if (dataset && GDALGetRasterCount(dataset.get()) > 0) {
            files.push_back(read_header(dataset.get(), path, input));
        } else if (lower(path).ends_with(".tif") || lower(path).ends_with(".tiff")) {
            refuse_damaged(input.path.string());
        }
    }
    if (files.empty()) {
        refuse_damaged(input.path.string());
    }
    if (std::ranges::any_of(files, has_transform)) {  // An archive's preview images are not data.
        std::erase_if(files, std::not_fn(has_transform));
    }
    return files;
}

std::vector<RasterFile> RasterAccess::describe_placed(std::span<const Input> inputs,
                                                      const std::string& spare_crs) {
    std::vector<RasterFile> files;
    for (const Input& input : inputs) {
        std::vector<RasterFile> found = describe(input);
        if (found.front().crs.empty() && has_transform(found.front())) {
            if (spare_crs.empty() && !could_be_degrees(found.front())) {
                const glm::dvec2 middle = middle_of(found.front());
                refuse(
                    "{}: coordinates such as ({:.8g}, {:.8g}) are not longitude and latitude, and the file "
                    "names no CRS. Say which with --crs, for example --crs EPSG:2056.",
                    found.front().name, middle.x, middle.y);
            }
            Input placed = input;
            placed.crs = could_be_degrees(found.front()) ? "WGS84" : spare_crs;
            found = describe(placed);
        }
        if (std::ranges::any_of(found, &std::string::empty, &RasterFile::crs)) {
            refuse(
                "{}: this raster has no georeference, so it has no place on Earth. Export it as a GeoTIFF, "
                "put its world file beside it, or place it with gdal_translate -a_srs and -a_ullr.",
                input.path.string());
        }
        files.insert(files.end(), found.begin(), found.end());
    }
    return files;
}

}  // namespace sunfield
