#include "import/land/class_raster.h"

#include <gdal.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "geo/polygonize.h"
#include "import/raster/georeference.h"

namespace sunfield {
namespace {

constexpr double most_pixels = 25e6;
constexpr std::size_t most_patches = 1'000'000;

/// Patches are cut at tiles of this many pixels, so that none has thousands of holes.
constexpr int tile_side = 128;

/// The classes of UMEP are below 10, and those of ESA WorldCover from 10 up. Neither's buildings cover
/// ground.
constexpr std::string_view usual_classes =
    "0=none,1=paving,2=none,3=wood,4=wood,5=lawn,6=soil,7=water,"
    "10=wood,20=meadow,30=meadow,40=meadow,50=none,60=soil,70=none,80=water,90=lawn,95=wood,100=meadow";

/// The word for each value of the raster.
using Meanings = std::map<double, std::string>;

Meanings meanings_in(std::string_view list) {
    Meanings meanings;
    for (const std::string_view item : split(trim(list).empty() ? usual_classes : list, ",;")) {
        const std::vector<std::string_view> sides = split(item, "=:");
        const std::optional<double> value = parse_number(sides.front());
        if (!item.empty() &&
            (!value || sides.size() != 2 || sides.back().empty() ||
             !meanings.emplace(*value, lower(sides.back())).second || meanings.size() > 250)) {
            refuse(
                "import.classes has {}, but must give each of up to 250 values once, as in "
                "1=asphalt,5=lawn,9=none.",
                in_quotes(item));
        }
    }
    return meanings;
}

/// Returns the pixels that are worth reading.
Box2 window_in(const RasterFile& file, const Site& site, const Settings& settings) {
    constexpr double surroundings_m = 500;
    const Box2 whole{{0, 0}, file.size};
    const std::optional<Circle>& around = settings.site.around;
    if (!around && site.buildings.empty()) {
        return whole;
    }
    const Placement placement(file, around ? around->centre : site.origin);
    const Box2 covered = placement.covered(
        around ? Box2{{0, 0}, {0, 0}}.grown(around->radius_m) : bounds(site.buildings).grown(surroundings_m),
        whole);
    const Box2 pixels = covered.empty() ? Box2() : placement.to_pixels(covered);
    return Box2{glm::floor(pixels.min), glm::ceil(pixels.max)}.overlap(whole);
}

class PatchMaker {
public:
    explicit PatchMaker(std::string_view classes) : meanings_(meanings_in(classes)) {}

    void add(RasterAccess& access, const RasterFile& file, const Box2& window) {
        if (window.size().x * window.size().y > most_pixels) {
            refuse(
                "{}: {} of its pixels lie over the site, and the limit is {}. Read a part with --around "
                "LAT,LON,METRES, or resample it.",
                file.name, grouped(std::llround(window.size().x * window.size().y)), grouped(most_pixels));
        }
        const std::shared_ptr<void> dataset = access.open(file);
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
        if (GDALGetRasterCount(dataset.get()) > 2) {
            refuse(
                "{0}: land cover is one band of classes, and this raster has {1}. To drape a picture on the "
                "ground, write photo={0}.",
                file.name, GDALGetRasterCount(dataset.get()));
        }
        const glm::ivec2 end = window.max;
        for (int y = static_cast<int>(window.min.y); y < end.y; y += tile_side) {
            for (int x = static_cast<int>(window.min.x); x < end.x; x += tile_side) {
                Grid<std::uint8_t> tile({{x, y}, glm::min(glm::ivec2(x, y) + tile_side, end)}, 1, 0);
                if (!read_tile(band, tile)) {
                    access.refuse_damaged(file.name);
                }
                refuse_unknown(file);
                add_patches(file, tile);
            }
        }
    }

    std::vector<InputFeature> features;

private:
    /// Fills a tile with one more than the place of each pixel's class among the meanings, or 0 for none.
    bool read_tile(GDALRasterBandH band, Grid<std::uint8_t>& tile) {
        const glm::ivec2 corner = tile.corner;
        const auto read = [&](GDALRasterBandH from, void* into, GDALDataType type) {
            return GDALRasterIO(from, GF_Read, corner.x, corner.y, tile.size.x, tile.size.y, into,
                                tile.size.x, tile.size.y, type, 0, 0) == CE_None;
        };
        std::vector<double> values(tile.values.size());
        if (!read(band, values.data(), GDT_Float64) ||
            !read(GDALGetMaskBand(band), tile.values.data(), GDT_Byte)) {
            return false;
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            const bool is_void = tile.values[i] == 0 || std::isnan(values[i]);
            const auto found = is_void ? meanings_.end() : meanings_.find(values[i]);
            if (found == meanings_.end() && !is_void) {
                unknown_.insert(values[i]);
            }
            const bool covers = found != meanings_.end() && found->second != "none";
            tile.values[i] =
                covers ? static_cast<std::uint8_t>(1 + std::distance(meanings_.begin(), found)) : 0;
        }
        return true;
    }

    void refuse_unknown(const RasterFile& file) const {
        std::vector<std::string> values;
        std::ranges::transform(unknown_, std::back_inserter(values),
                               [](double value) { return fmt::format("{:g}", value); });
        if (!values.empty()) {
            refuse(
                "{}: as land cover, it has values with no meaning, such as {}. Name every class, as in --set "
                "import.classes=1=asphalt,5=lawn,9=none.",
                file.name, list_some(values, 6));
        }
    }

    void add_patches(const RasterFile& file, const Grid<std::uint8_t>& tile) {
        const std::array<double, 6>& place = file.transform;
        for (const auto& [value, polygon] : regions_of(tile)) {
            InputFeature& feature = features.emplace_back();
            feature.attributes = {{"material", std::next(meanings_.begin(), value - 1)->second}};
            auto& rings = feature.geometry.polygons.emplace_back();
            for (const Ring& ring : polygon) {
                std::ranges::transform(ring, std::back_inserter(rings.emplace_back()), [&](glm::dvec2 pixel) {
                    return Coordinate{place[0] + place[1] * pixel.x + place[2] * pixel.y,
                                      place[3] + place[4] * pixel.x + place[5] * pixel.y};
                });
            }
        }
        if (features.size() > most_patches) {
            refuse(
                "{}: its classes form over {} patches. Read a part with --around LAT,LON,METRES, or sieve "
                "out the specks.",
                file.name, grouped(most_patches));
        }
    }

    Meanings meanings_;
    std::set<double> unknown_;
};

}  // namespace

Input patches_of_classes(const Input& raster, const Site& site, const Settings& settings) {
    PatchMaker maker(settings.import.classes);
    Input patches{.path = raster.path, .role = raster.role, .is_of_option = raster.is_of_option};
    RasterAccess::run([&](RasterAccess& access) {
        const std::vector<RasterFile> files = access.describe_placed({&raster, 1}, settings.import.crs);
        patches.crs = files.front().crs;
        bool meets_site = false;
        for (const RasterFile& file : files) {
            if (file.crs != patches.crs) {
                refuse("{}: its rasters have different coordinate systems. Give each as an input of its own.",
                       raster.path.string());
            }
            if (const Box2 window = window_in(file, site, settings); !window.empty()) {
                maker.add(access, file, window);
                meets_site = true;
            }
        }
        if (!meets_site) {
            refuse("{}", describe_miss(files.front(),
                                       settings.site.around ? settings.site.around->centre : site.origin));
        }
    });
    patches.features = std::make_shared<std::vector<InputFeature>>(std::move(maker.features));
    return patches;
}

}  // namespace sunfield
