#include "import/raster/load_images.h"

#include <fmt/format.h>

#include "core/cells.h"
#include "import/raster/drape.h"
#include "import/raster/panorama.h"
#include "import/raster/pixels.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

/// Reads a whole image, resampled to `size`, with the bottom row first.
std::vector<glm::u8vec4> read_upright(RasterAccess& access, const RasterFile& file, glm::ivec2 size) {
    std::vector<glm::u8vec4> pixels = read_pixels(access, file, {{0, 0}, file.size}, size);
    const auto row = [&](std::ptrdiff_t y) { return pixels.begin() + y * size.x; };
    for (int y = 0; y < size.y / 2; ++y) {
        std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
    }
    return pixels;
}

std::vector<glm::u8vec4> read_map(const FileName& name) {
    std::vector<glm::u8vec4> pixels;
    if (!name.path.empty()) {
        RasterAccess::run([&](RasterAccess& access) {
            pixels = read_upright(access, access.describe({.path = name.path}).front(),
                                  glm::ivec2(LayerImages::side));
        });
    }
    return pixels;
}

Box2 whole_site(const Site& site) {
    const std::vector<TerrainLevel>& levels = site.terrain.levels;
    return site.terrain.has_relief ? levels.back().elevation.box()
                                   : Box2{{0, 0}, {0, 0}}.grown(max_site_radius_m);
}

Grid<glm::u8vec4> read_mask(RasterAccess& access, const std::string& path, const Site& site) {
    const std::vector<RasterFile> files = access.describe({.path = path});
    const Box2 built = bounds(site.buildings);
    if (!files.front().crs.empty()) {
        return drape(access, {&files.front(), 1}, site.origin, whole_site(site), built);
    }
    Box2 box = site.terrain.known.empty() ? built : site.terrain.known;
    box = box.empty() ? Box2{{-500, -500}, {500, 500}} : box;
    const glm::ivec2 size = files.front().size;
    const int cells = std::clamp(std::max(size.x, size.y), 256, most_draped_cells - 1);
    Grid<glm::u8vec4> mask(box, longer_side(box) / cells * (1 + 1e-9), glm::u8vec4(0));
    mask.values = read_upright(access, files.front(), mask.size);
    return mask;
}

}  // namespace

SiteImages load_images(std::span<const Input> photos, const Settings& settings, const Site& site,
                       std::vector<std::string>& warnings) {
    SiteImages images;
    for (std::size_t i = 0; i < settings.layers.size(); ++i) {
        const LayerSettings& layer = settings.layers.at(i);
        LayerImages maps{read_map(layer.color_map), read_map(layer.normal_map),
                         read_map(layer.roughness_map)};
        if (!maps.color.empty() || !maps.normal.empty() || !maps.roughness.empty()) {
            images.layers[i] = std::move(maps);
        }
    }
    images.facade = read_map(settings.facades.image);
    if (const std::string& path = settings.sky.image.path; !path.empty()) {
        images.sky = read_panorama(path);
        if (const glm::ivec2 size = images.sky.size; std::abs(size.x - 2 * size.y) > size.x / 10) {
            warnings.push_back(
                fmt::format("{}: an equirectangular sky is twice as wide as it is high, so this image will "
                            "look stretched.",
                            path));
        }
    }
    if (!settings.blend.mask.path.empty()) {
        RasterAccess::run(
            [&](RasterAccess& access) { images.mask = read_mask(access, settings.blend.mask.path, site); });
    }
    if (!photos.empty()) {
        RasterAccess::run([&](RasterAccess& access) {
            const Box2 built = bounds(site.buildings);
            images.photo = drape(access, access.describe_placed(photos, settings.import.crs), site.origin,
                                 whole_site(site), built.empty() ? site.terrain.known : built);
        });
        fade_edges(images.photo);
    }
    return images;
}

}  // namespace sunfield
