#include "import/raster/drape.h"

#include "core/fail.h"
#include "import/raster/georeference.h"
#include "import/raster/pixels.h"
#include "import/terrain/fill_voids.h"

namespace sunfield {
namespace {

struct Sheet {
    const RasterFile* file;
    Placement placement;
    Box2 box;
    double cell_m;
};

glm::u8vec4 bilinear(const Grid<glm::u8vec4>& image, glm::dvec2 point) {
    const glm::dvec2 scaled = glm::clamp(point - 0.5, glm::dvec2(0), glm::dvec2(image.size - 1));
    const glm::ivec2 low(scaled);
    const glm::ivec2 high = glm::min(low + 1, image.size - 1);
    const glm::vec2 share = scaled - glm::dvec2(low);
    const auto row = [&](int y) {
        return glm::mix(glm::vec4(image[{low.x, y}]), glm::vec4(image[{high.x, y}]), share.x);
    };
    return glm::mix(row(low.y), row(high.y), share.y) + 0.5F;
}

void paint(RasterAccess& access, const Sheet& sheet, Grid<glm::u8vec4>& grid) {
    const Box2 under = sheet.placement.to_pixels(grid.box());
    const Box2 window = Box2{glm::floor(under.min), glm::ceil(under.max)}.overlap({{0, 0}, sheet.file->size});
    if (window.empty() || window.size().x < 1 || window.size().y < 1) {
        return;
    }
    Grid<glm::u8vec4> image;
    image.size = glm::ceil(window.size() * std::min(1.0, sheet.cell_m / grid.cell_m));
    image.values = read_pixels(access, *sheet.file, window, image.size);
    const PixelMap map = sheet.placement.map(grid.box(), grid.cell_m);
    for_each_cell(grid, [&](glm::ivec2 cell) {
        if (!lies_in(sheet.box, grid.centre_of(cell)) || !lies_in(window, map[cell])) {
            return;
        }
        const glm::u8vec4 pixel =
            bilinear(image, (map[cell] - window.min) / window.size() * glm::dvec2(image.size));
        if (pixel.a >= grid[cell].a) {
            grid[cell] = pixel;
        }
    });
}

}  // namespace

Grid<glm::u8vec4> drape(RasterAccess& access, std::span<const RasterFile> files, LatLon origin,
                        const Box2& wanted, const Box2& focus) {
    std::vector<Sheet> sheets;
    Box2 box;
    for (const RasterFile& file : files) {
        const Placement placement(file, origin);
        if (const Box2 covered = placement.covered(wanted, {{0, 0}, file.size}); !covered.empty()) {
            sheets.push_back({&file, placement, covered, placement.cell_m(covered.centre())});
            box.add(covered);
        }
    }
    std::ranges::stable_sort(sheets, std::greater(), &Sheet::cell_m);
    if (!sheets.empty() && !focus.empty()) {
        const double spare_m = most_draped_cells * sheets.back().cell_m - longer_side(focus);
        box = box.overlap(focus.grown(std::max({spare_m / 2, longer_side(focus) / 4, 150.0})));
    }
    if (box.empty() || box.size().x * box.size().y == 0) {
        refuse("{}", describe_miss(files.front(), origin));
    }
    Grid<glm::u8vec4> grid(box, std::max(sheets.back().cell_m, longer_side(box) / (most_draped_cells - 1)),
                           glm::u8vec4(0));
    for (const Sheet& sheet : sheets) {
        paint(access, sheet, grid);
    }
    return grid;
}

void fade_edges(Grid<glm::u8vec4>& photo) {
    const Grid<float> distance =
        distance_to_values(mapped(photo, [](glm::u8vec4 pixel) { return pixel.a == 0 ? 0.F : no_value; }));
    const float fade_cells = std::max(1.F, 0.03F * static_cast<float>(std::min(photo.size.x, photo.size.y)));
    for_each_cell(photo, [&](glm::ivec2 cell) {
        const glm::vec2 border = glm::min(cell, photo.size - 1 - cell);
        const float share = glm::smoothstep(0.F, fade_cells, std::min({distance[cell], border.x, border.y}));
        photo[cell].a = static_cast<std::uint8_t>(share * static_cast<float>(photo[cell].a));
    });
}

}  // namespace sunfield
