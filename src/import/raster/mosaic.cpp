#include "import/raster/mosaic.h"

#include <gdal.h>

#include "core/fail.h"
#include "core/text.h"
#include "import/raster/collar.h"

namespace sunfield {
namespace {

/// Tells whether a value is one that files often use for "no data" without declaring it.
bool is_marker(float value) {
    return !(std::abs(value) < 1e7F) || value == -9999 || value == -99999 || value == -32767 ||
           value == -32768;
}

/// Averages the pixels of tiles into a patch, a strip at a time, so that memory use depends on the size of
/// the patch and not of the file.
class PatchReader {
public:
    /// The reader takes every `skip`th pixel. `counted` is the window that the patch's statistics describe.
    PatchReader(RasterAccess& access, RasterPatch& patch, int skip, const Box2& counted)
        : access_(access),
          patch_(patch),
          counts_(mapped(patch.metres, [](float) { return 0.F; })),
          skip_(skip),
          counted_(counted) {}

    void add(const RasterFile& file, glm::dvec2 offset) {
        const Box2 window = patch_.metres.box().overlap({offset, offset + glm::dvec2(file.size)});
        if (window.empty() || window.size().x < 1 || window.size().y < 1) {
            return;
        }
        const int skip =
            std::min({skip_, static_cast<int>(window.size().x), static_cast<int>(window.size().y)});
        const glm::ivec2 samples = glm::ivec2(window.size()) / skip;
        const std::shared_ptr<void> dataset = access_.open(file);
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
        RasterAccess::require_modest(file, band, window.size(), samples);
        const int rows = std::max(1, strip_rows / skip);
        for (int row = 0; row < samples.y; row += rows) {
            const glm::dvec2 corner = window.min + glm::dvec2(0, row * skip);
            const glm::ivec2 size(samples.x, std::min(rows, samples.y - row));
            read_strip(file, band, corner - offset, size, skip);
            collar_.add(strip_, size, file.scale);
            add_strip(file, corner, size, skip);
            if (GDALGetCacheUsed64() > most_cached_bytes) {
                GDALFlushCache(dataset.get());
            }
        }
    }

    void finish() {
        for (std::size_t i = 0; i < counts_.values.size(); ++i) {
            patch_.metres.values[i] = counts_.values[i] > 0 ? patch_.metres.values[i] : no_value;
        }
        patch_.quantum_m = are_whole_ ? patch_.quantum_m : 0;
        patch_.filler = collar_.filler();
    }

private:
    static constexpr int strip_rows = 256;
    static constexpr GIntBig most_cached_bytes = 64 << 20;

    void read_strip(const RasterFile& file, GDALRasterBandH band, glm::ivec2 corner, glm::ivec2 size,
                    int skip) {
        const auto read = [&](GDALRasterBandH from, std::vector<float>& values) {
            values.resize(static_cast<std::size_t>(size.x) * size.y);
            if (GDALRasterIO(from, GF_Read, corner.x, corner.y, size.x * skip, size.y * skip, values.data(),
                             size.x, size.y, GDT_Float32, 0, 0) != CE_None) {
                access_.refuse_damaged(file.name);
            }
        };
        read(band, strip_);
        std::ranges::replace_if(strip_, is_marker, no_value);
        int has_no_data = 0;
        const double no_data = GDALGetRasterNoDataValue(band, &has_no_data);
        if (has_no_data != 0 && std::abs(no_data) < 1e30) {
            std::ranges::replace(strip_, static_cast<float>(no_data), no_value);
        }
        if ((GDALGetMaskFlags(band) & GMF_PER_DATASET) != 0) {
            std::vector<float> mask;
            read(GDALGetMaskBand(band), mask);
            std::ranges::transform(strip_, mask, strip_.begin(),
                                   [](float value, float valid) { return valid > 0 ? value : no_value; });
        }
    }

    void add_strip(const RasterFile& file, glm::dvec2 corner, glm::ivec2 size, int skip) {
        patch_.quantum_m = std::max(patch_.quantum_m, static_cast<float>(std::abs(file.scale)));
        const glm::ivec2 start = corner - patch_.metres.corner + skip / 2.0;
        const int step = static_cast<int>(patch_.metres.cell_m);
        const float* raw = strip_.data();
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x, ++raw) {
                const glm::dvec2 pixel = corner + glm::dvec2(x, y) * static_cast<double>(skip) + skip / 2.0;
                const bool counts = lies_in(counted_, pixel);
                if (is_gap(*raw)) {
                    patch_.voids += counts ? static_cast<std::size_t>(skip) * skip : 0;
                    continue;
                }
                are_whole_ = are_whole_ && *raw == std::floor(*raw);
                add_sample((start + glm::ivec2(x, y) * skip) / step,
                           static_cast<float>(*raw * file.scale + file.offset_m), counts);
            }
        }
    }

    void add_sample(glm::ivec2 cell, float metres, bool counts) {
        // A running mean keeps flat ground at exactly its level.
        patch_.metres[cell] += (metres - patch_.metres[cell]) / ++counts_[cell];
        if (counts) {
            patch_.lowest = std::min(patch_.lowest, metres);
            patch_.highest = std::max(patch_.highest, metres);
        }
    }

    RasterAccess& access_;
    RasterPatch& patch_;
    Grid<float> counts_;
    int skip_;
    Box2 counted_;
    std::vector<float> strip_;
    CollarFinder collar_;
    bool are_whole_ = true;
};

}  // namespace

Mosaic::Mosaic(const Tile& first, Placement placement)
    : tiles_{first},
      placement_(std::move(placement)),
      pixels_{first.offset, first.offset + glm::dvec2(first.file.size)},
      box_(first.box) {}

bool Mosaic::adopt(const RasterFile& file) {
    const std::array<double, 6>& own = tiles_.front().file.transform;
    const std::array<double, 6>& other = file.transform;
    if (file.crs != tiles_.front().file.crs || own[2] != 0 || own[4] != 0 || other[2] != 0 || other[4] != 0) {
        return false;
    }
    const glm::dvec2 pixel(own[1], own[5]);
    const glm::dvec2 offset = glm::dvec2(other[0] - own[0], other[3] - own[3]) / pixel;
    const glm::dvec2 drift = (glm::dvec2(other[1], other[5]) / pixel - 1.0) * glm::dvec2(file.size);
    const bool is_round_the_world = file.crs.starts_with("GEOG") && std::abs(other[0] - own[0]) > 180;
    if (glm::length(offset - glm::round(offset)) + glm::length(drift) > 0.05 || is_round_the_world) {
        return false;
    }
    tiles_.push_back({file, glm::round(offset)});
    pixels_.add(Box2{glm::round(offset), glm::round(offset) + glm::dvec2(file.size)});
    return true;
}

std::vector<Mosaic> Mosaic::coarsest_first(std::span<const RasterFile> files, LatLon origin,
                                           const Box2& wanted) {
    std::vector<Mosaic> mosaics;
    for (const RasterFile& file : files) {
        if (file.is_picture) {
            refuse("{0}: this raster holds colours, not heights. To drape it on the ground, write photo={0}.",
                   file.name);
        }
        if (std::ranges::none_of(mosaics, [&](Mosaic& mosaic) { return mosaic.adopt(file); })) {
            mosaics.push_back(Mosaic({file}, Placement(file, origin)));
        }
    }
    for (Mosaic& mosaic : mosaics) {
        for (Tile& tile : mosaic.tiles_) {
            tile.box =
                mosaic.placement_.covered(wanted, {tile.offset, tile.offset + glm::dvec2(tile.file.size)});
            if (!tile.box.empty()) {
                mosaic.box_.add(tile.box);
            }
        }
        mosaic.cell_m_ = mosaic.box_.empty() ? 0 : mosaic.placement_.cell_m(mosaic.box_.centre());
    }
    std::erase_if(mosaics, [](const Mosaic& mosaic) { return !std::isnormal(mosaic.cell_m_); });
    std::ranges::stable_sort(mosaics, std::greater(), &Mosaic::cell_m);
    return mosaics;
}

RasterPatch Mosaic::read(RasterAccess& access, const Box2& box, double cell_m) const {
    constexpr int samples_a_side = 4;
    constexpr int margin_cells = 3;
    RasterPatch patch;
    const Box2 window = placement_.to_pixels(box.overlap(box_)).overlap(pixels_);
    if (window.empty()) {
        return patch;
    }
    const int ratio = static_cast<int>(std::clamp(std::round(cell_m / cell_m_), 1.0, 1e6));
    const int skip = std::max(1, ratio / samples_a_side);
    const double step = ratio - ratio % skip;
    const Box2 whole{glm::floor(window.min), glm::ceil(window.max)};
    patch.metres = Grid<float>(whole.grown(margin_cells * step), step, 0);
    PatchReader reader(access, patch, skip, whole);
    for (const Tile& tile : tiles_) {
        reader.add(tile.file, tile.offset);
    }
    reader.finish();
    return patch;
}

void Mosaic::read_onto(RasterAccess& access, Grid<float>& grid, Steps steps) const {
    const Grid<float> patch = read(access, grid.box(), grid.cell_m).metres;
    if (patch.values.empty()) {
        return;
    }
    const PixelMap map = placement_.map(grid.box(), grid.cell_m);
    for_each_cell(grid, [&](glm::ivec2 cell) {
        const glm::dvec2 pixel = map[cell];
        if (!lies_in(patch.box(), pixel)) {
            return;
        }
        const auto value = static_cast<float>(patch.at(pixel));
        if (const float own = nearest(patch, patch.cell_at(pixel)); !is_gap(own)) {
            const glm::ivec2 low = patch.cell_at(pixel - patch.cell_m / 2);
            const auto is_step = [&](glm::ivec2 step) {
                return std::abs(nearest(patch, low + step) - own) > 0.5 + 1.5 * cell_m_ * patch.cell_m;
            };
            const bool is_sheer = steps == Steps::kept &&
                                  (is_step({0, 0}) || is_step({1, 0}) || is_step({0, 1}) || is_step({1, 1}));
            grid[cell] = is_gap(value) || is_sheer ? own : value;
        }
    });
}

std::vector<Mosaic> Mosaic::single_tiles() const {
    std::vector<Mosaic> singles;
    for (const Tile& tile : tiles_) {
        if (!tile.box.empty()) {
            singles.push_back(Mosaic(tile, placement_));
            singles.back().cell_m_ = cell_m_;
        }
    }
    return singles;
}

std::string Mosaic::names() const {
    const std::string& first = tiles_.front().file.name;
    return tiles_.size() == 1 ? first
                              : fmt::format("{} and {}", first, counted(tiles_.size() - 1, "other tile"));
}

}  // namespace sunfield
