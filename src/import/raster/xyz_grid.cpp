#include "import/raster/xyz_grid.h"

#include <cpl_vsi.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/cells.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/streams.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

constexpr std::size_t most_lines_a_side = 1'000'000;
constexpr double most_cells = 64e6;
constexpr int lines_above_points = 5;

/// Splits a line at spaces, tabs and semicolons, and at commas unless those are decimal ones.
std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words = split(line, " \t;\"");
    std::erase(words, "");
    if (words.size() < 3 || words.front().ends_with(',') || words[1] == ",") {
        words = split(line, " \t;,\"");
        std::erase(words, "");
    }
    return words;
}

std::optional<glm::dvec3> point_in(std::string_view line) {
    const std::vector<std::string_view> words = words_of(line);
    glm::dvec3 point(0);
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<double> value = words.size() == 3 ? parse_decimal(words[axis]) : std::nullopt;
        if (!value && (axis < 2 || words.size() != 3 || !is_placeholder(words[axis]))) {
            return std::nullopt;
        }
        point[axis] = value.value_or(no_value);
    }
    return point;
}

/// Returns the columns of x, y and z that a header names, or `order` if it does not name all three.
glm::ivec3 order_in(std::string_view header, glm::ivec3 order) {
    constexpr std::array names{"x e east easting lon long longitude rechtswert ost",
                               "y n north northing lat latitude hochwert nord"};
    const std::vector<std::string_view> words = words_of(header);
    glm::ivec3 named(-1);
    for (int column = 0; column < 3 && words.size() == 3; ++column) {
        const std::string word = letters_of(words[column]);
        named[is_among(word, names[0]) ? 0 : is_among(word, names[1]) ? 1 : 2] = column;
    }
    return glm::any(glm::lessThan(named, glm::ivec3(0))) ? order : named;
}

void for_each_xyz(const std::string& path, const std::string& file,
                  const std::function<void(glm::dvec3)>& take) {
    glm::ivec3 order(0, 1, 2);
    std::size_t number = 0;
    bool has_points = false;
    for_each_line(path, file, 4096, [&](std::string_view line) {
        ++number;
        if (const std::optional<glm::dvec3> point = point_in(line)) {
            has_points = true;
            take({(*point)[order.x], (*point)[order.y], (*point)[order.z]});
        } else if (!has_points) {
            order = order_in(line, order);
        } else if (!words_of(line).empty() && order_in(line, glm::ivec3(-1)) != order) {
            refuse("{}: line {} is not three numbers. The file is damaged or incomplete.", file, number);
        }
        return true;
    });
}

/// The lines of a grid along one axis.
struct Lines {
    double first = 0;
    double step = 0;
    double count = 0;
};

/// Returns the evenly spaced lines on which the values lie, if there are such.
std::optional<Lines> lines_of(const std::set<double>& values) {
    std::vector<double> gaps;
    for (auto value = values.begin(); value != values.end() && std::next(value) != values.end(); ++value) {
        gaps.push_back(*std::next(value) - *value);
    }
    if (gaps.empty()) {
        return std::nullopt;
    }
    // Coordinates are rounded, so the step is counted over the whole span.
    std::vector<double> sorted = gaps;
    std::ranges::sort(sorted);
    double steps = 0;
    std::ranges::for_each(gaps, [&](double gap) { steps += std::round(gap / sorted[sorted.size() / 4]); });
    const Lines lines{*values.begin(), (*values.rbegin() - *values.begin()) / steps, steps + 1};
    const bool is_regular = std::ranges::all_of(values, [&](double value) {
        return std::abs(std::remainder(value - lines.first, lines.step)) < 0.2 * lines.step;
    });
    return is_regular ? std::optional(lines) : std::nullopt;
}

std::array<Lines, 2> lattice_of(const std::string& path, const std::string& file) {
    std::array<std::set<double>, 2> values;
    double points = 0;
    const auto refuse_scatter = [&] {
        refuse(
            "{}: its points do not lie on a regular grid of at most {} lines a side. Interpolate them with "
            "gdal_grid, or give a point cloud as LAS or LAZ.",
            file, grouped(most_lines_a_side));
    };
    for_each_xyz(path, file, [&](glm::dvec3 point) {
        values[0].insert(point.x);
        values[1].insert(point.y);
        ++points;
        if (std::max(values[0].size(), values[1].size()) > most_lines_a_side) {
            refuse_scatter();
        }
    });
    const std::optional<Lines> across = lines_of(values[0]);
    const std::optional<Lines> up = lines_of(values[1]);
    // Scattered points that are rounded to a centimetre lie on a grid too, but fill next to none of it.
    if (!across || !up || across->count * up->count > 200 * points) {
        refuse_scatter();
    }
    return {across.value(), up.value()};
}

}  // namespace

bool is_xyz_text(const std::string& path) {
    const std::string start = read_bytes(path, 1024);
    std::vector<std::string_view> lines = split(without_utf8_mark(start), "\r\n");
    lines.pop_back();  // It may be cut.
    std::erase(lines, "");
    const auto is_point = [](std::string_view line) { return point_in(line).has_value(); };
    const auto first = std::ranges::find_if(lines, is_point);
    return lines.end() - first >= 3 && first - lines.begin() <= lines_above_points &&
           lower(start).find("ncols") == std::string::npos && std::all_of(first, lines.end(), is_point);
}

bool is_xyz_grid(const std::filesystem::path& path) {
    const GdalScope gdal;
    return ending_of(path) != ".csv" && std::ranges::any_of(members_of(path), is_xyz_text);
}

XyzGrid::XyzGrid(const std::string& path, const std::string& file)
    : copy_(fmt::format("/vsimem/sunfield/{}.tif", static_cast<const void*>(this))) {
    const auto [across, up] = lattice_of(path, file);
    // A larger grid is thinned, since the terrain keeps far fewer cells anyway.
    const double stride = std::ceil(std::sqrt(across.count * up.count / most_cells));
    const glm::dvec2 first(across.first, up.first);
    const glm::dvec2 step(across.step, up.step);
    const glm::ivec2 size(glm::ceil(glm::dvec2(across.count, up.count) / stride));
    std::vector<float> values(static_cast<std::size_t>(size.x) * size.y, no_value);
    for_each_xyz(path, file, [&](glm::dvec3 point) {
        const glm::dvec2 cell = glm::round((glm::dvec2(point) - first) / step) / stride;
        if (cell == glm::floor(cell) && point.z > -9998 && cell.x < size.x && cell.y < size.y) {
            values.at(static_cast<std::size_t>((size.y - 1 - cell.y) * size.x + cell.x)) =
                static_cast<float>(point.z);
        }
    });
    const Owned<GDALDatasetH, GDALClose> copy(
        GDALCreate(GDALGetDriverByName("GTiff"), copy_.c_str(), size.x, size.y, 1, GDT_Float32, nullptr));
    const glm::dvec2 cell = stride * step;
    std::array<double, 6> transform{
        first.x - cell.x / 2, cell.x, 0, first.y + (size.y - 0.5) * cell.y, 0, -cell.y};
    GDALSetGeoTransform(copy.get(), transform.data());
    GDALRasterBandH band = GDALGetRasterBand(copy.get(), 1);
    GDALSetRasterNoDataValue(band, no_value);
    if (GDALRasterIO(band, GF_Write, 0, 0, size.x, size.y, values.data(), size.x, size.y, GDT_Float32, 0,
                     0) != CE_None) {
        throw std::bad_alloc();
    }
}

XyzGrid::~XyzGrid() {
    VSIUnlink(copy_.c_str());
}

}  // namespace sunfield
