#include "export/image/picture_file.h"

#include <cpl_vsi.h>
#include <gdal.h>

#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "export/image/exr.h"
#include "geo/checked_vsi.h"
#include "geo/crs.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;
using Dataset = Owned<GDALDatasetH, GDALClose>;

/// Returns a GDAL dataset that refers to the image's own memory, without copying it.
Dataset borrow(const Image& image) {
    const bool bytes = image.encoding == Encoding::display;
    const GDALDataType type = bytes ? GDT_Byte : GDT_Float32;
    const std::size_t stride = static_cast<std::size_t>(GDALGetDataTypeSizeBytes(type)) * image.channels;
    Dataset dataset(GDALCreate(GDALGetDriverByName("MEM"), "", image.size.x, image.size.y, 0, type, nullptr));
    for (int channel = 0; channel < image.channels; ++channel) {
        const void* first = bytes ? static_cast<const void*>(&image.bytes[channel]) : &image.floats[channel];
        const std::array<std::string, 3> text{fmt::format("DATAPOINTER={}", first),
                                              fmt::format("PIXELOFFSET={}", stride),
                                              fmt::format("LINEOFFSET={}", stride * image.size.x)};
        std::array<const char*, 4> options{text[0].c_str(), text[1].c_str(), text[2].c_str(), nullptr};
        GDALAddBand(dataset.get(), type, const_cast<char**>(options.data()));
    }
    if (image.has_alpha()) {
        GDALSetRasterColorInterpretation(GDALGetRasterBand(dataset.get(), image.channels), GCI_AlphaBand);
    }
    return dataset;
}

void georeference(GDALDatasetH dataset, const View& view, LatLon origin) {
    const glm::dmat3 rays = view.ray_origins();
    const glm::dvec3 top_left = view.point({0, view.size.y}, 0);
    // The sine of pi is not quite zero, and GIS programs treat a grid with any skew at all as rotated.
    const auto tidy = [&](double step) {
        return std::abs(step) < 1e-12 * view.metres_per_pixel(0) ? 0 : step;
    };
    std::array<double, 6> transform{top_left.x, tidy(rays[0].x), tidy(-rays[1].x),
                                    top_left.y, tidy(rays[0].y), tidy(-rays[1].y)};
    GDALSetGeoTransform(dataset, transform.data());
    GDALSetSpatialRef(dataset, parse_crs(local_crs(origin), "the site").get());
}

void describe_bands(GDALDatasetH dataset, const Image& image, Pass pass) {
    for (int channel = 0; channel < image.channels; ++channel) {
        GDALRasterBandH band = GDALGetRasterBand(dataset, channel + 1);
        GDALSetDescription(band, image.bands.at(channel).c_str());
        if (pass == Pass::height || pass == Pass::id) {
            GDALSetRasterNoDataValue(band, pass == Pass::id ? -1 : std::nan(""));
        }
    }
}

void copy_to(const fs::path& path, GDALDatasetH source, const char* driver, std::vector<const char*> options,
             GdalScope& gdal) {
    options.push_back(nullptr);
    const bool made =
        Dataset(GDALCreateCopy(GDALGetDriverByName(driver), path.c_str(), source, FALSE,
                               const_cast<char**>(options.data()), nullptr, nullptr)) != nullptr;
    if (const std::string failure = gdal.take_failure(); !made || !failure.empty()) {
        fail("{}", failure);
    }
}

std::string file_bytes(const Image& image, const char* driver, const char* option) {
    GdalScope gdal;
    const std::string path = fmt::format("/vsimem/sunfield/{}.{}", static_cast<const void*>(&image), driver);
    copy_to(path, borrow(image).get(), driver, {option}, gdal);
    vsi_l_offset size = 0;
    const Owned<GByte*, VSIFree> bytes(VSIGetMemFileBuffer(path.c_str(), &size, TRUE));
    return {reinterpret_cast<const char*>(bytes.get()), size};
}

}  // namespace

PictureFormat picture_format(const fs::path& path) {
    const std::string ending = ending_of(path);
    if (ending == ".png") {
        return PictureFormat::png;
    }
    if (ending == ".jpg") {
        return PictureFormat::jpeg;
    }
    if (ending == ".exr") {
        return PictureFormat::exr;
    }
    if (ending == ".tif") {
        return PictureFormat::tiff;
    }
    refuse("{}: a picture's name must end in .png, .jpg, .exr or .tif, and a film's in .mp4, .webm or .gif.",
           path.string());
}

Encoding encoding_for(PictureFormat format, Pass pass) {
    const bool measured = pass != Pass::color && pass != Pass::shadow;
    return format == PictureFormat::exr || (format == PictureFormat::tiff && measured) ? Encoding::numbers
                                                                                       : Encoding::display;
}

std::string jpeg_bytes(const Image& image) {
    return file_bytes(image, "JPEG", "QUALITY=90");
}

std::string png_bytes(const Image& image) {
    return file_bytes(image, "PNG", "ZLEVEL=6");
}

void write_picture(const fs::path& path, const Image& image, const Settings& settings, const Camera& camera,
                   LatLon origin) {
    const PictureFormat format = picture_format(path);
    write_whole(path, [&](const fs::path& temporary) {
        if (format == PictureFormat::exr) {
            write_exr(temporary, image);
            return;
        }
        GdalScope gdal;
        const Dataset source = borrow(image);
        const std::string name = checked_vsi_path(temporary);
        if (format == PictureFormat::png) {
            copy_to(name, source.get(), "PNG", {"ZLEVEL=4"}, gdal);
        } else if (format == PictureFormat::jpeg) {
            copy_to(name, source.get(), "JPEG",
                    {fmt::format("QUALITY={}", settings.picture.jpeg_quality).c_str()}, gdal);
        } else {
            if (is_map(camera)) {
                georeference(source.get(), View{camera, image.size}.whole(), origin);
            }
            if (image.encoding == Encoding::numbers) {
                describe_bands(source.get(), image, settings.pass);
            }
            copy_to(name, source.get(), "GTiff",
                    {"COMPRESS=DEFLATE", "TILED=YES", "BIGTIFF=IF_SAFER", "NUM_THREADS=ALL_CPUS",
                     settings.pass == Pass::color ? "PREDICTOR=2" : "PREDICTOR=1"},
                    gdal);
        }
    });
}

}  // namespace sunfield
