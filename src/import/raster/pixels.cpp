#include "import/raster/pixels.h"

#include <gdal.h>

#include <algorithm>

#include "core/text.h"

namespace sunfield {
namespace {

constexpr int channels = 4;

/// Returns the band's value for full brightness.
float white_of(GDALRasterBandH band) {
    if (GDALDataTypeIsFloating(GDALGetRasterDataType(band)) != 0) {
        return 1;
    }
    const char* stated = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const double bits = parse_number(stated == nullptr ? "" : stated)
                            .value_or(GDALGetDataTypeSizeBits(GDALGetRasterDataType(band)));
    return static_cast<float>(std::exp2(bits) - 1);
}

/// Returns the band to read for each RGBA channel. A fourth band is alpha even if it is not marked so, unless
/// the image is georeferenced, in which case it may be infrared.
std::array<GDALRasterBandH, channels> bands_of(GDALDatasetH dataset, bool is_map) {
    const int count = GDALGetRasterCount(dataset);
    GDALRasterBandH first = GDALGetRasterBand(dataset, 1);
    const auto color = [&](int index) { return count < 3 ? first : GDALGetRasterBand(dataset, index); };
    return {first, color(2), color(3),
            count >= channels && !is_map ? GDALGetRasterBand(dataset, channels) : GDALGetMaskBand(first)};
}

void look_up(GDALColorTableH palette, std::vector<glm::u8vec4>& pixels) {
    for (glm::u8vec4& pixel : pixels) {
        const GDALColorEntry* entry = GDALGetColorEntry(palette, pixel.r);
        pixel = entry == nullptr ? glm::u8vec4(0) : glm::u8vec4(entry->c1, entry->c2, entry->c3, entry->c4);
    }
}

}  // namespace

std::vector<glm::u8vec4> read_pixels(RasterAccess& access, const RasterFile& file, const Box2& window,
                                     glm::ivec2 size) {
    const std::shared_ptr<void> dataset = access.open(file);
    const std::array<GDALRasterBandH, channels> bands = bands_of(dataset.get(), !file.crs.empty());
    GDALColorTableH palette = GDALGetRasterColorTable(bands[0]);
    const glm::ivec2 corner(window.min);
    const glm::ivec2 span(window.size());
    RasterAccess::require_modest(file, bands[0], span, size);
    GDALRasterIOExtraArg how{};
    how.nVersion = RASTERIO_EXTRA_ARG_CURRENT_VERSION;
    if (palette == nullptr) {
        how.eResampleAlg = span.x > size.x && span.y > size.y ? GRIORA_Average : GRIORA_Bilinear;
    }
    std::vector<glm::u8vec4> pixels(static_cast<std::size_t>(size.x) * size.y, glm::u8vec4(255));
    std::vector<float> values(pixels.size());
    for (int channel = 0; channel < channels; ++channel) {
        GDALRasterBandH band = bands.at(channel);
        if (channel == 3 && band == GDALGetMaskBand(bands[0]) &&
            GDALGetMaskFlags(bands[0]) == GMF_ALL_VALID) {
            break;
        }
        if ((channel == 0 || band != bands[0]) &&
            GDALRasterIOEx(band, GF_Read, corner.x, corner.y, span.x, span.y, values.data(), size.x, size.y,
                           GDT_Float32, 0, 0, &how) != CE_None) {
            access.refuse_damaged(file.name);
        }
        const float scale = palette != nullptr ? 1 : 255 / white_of(band);
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            pixels[i][channel] =
                static_cast<std::uint8_t>(std::lround(std::min(255.F, std::max(0.F, values[i] * scale))));
        }
    }
    if (palette != nullptr) {
        look_up(palette, pixels);
    }
    return pixels;
}

}  // namespace sunfield
