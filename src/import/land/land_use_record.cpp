#include "import/land/land_use_record.h"

#include <gdal.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "import/raster/georeference.h"
#include "site/years.h"

namespace sunfield {
namespace {

constexpr double most_cells = 4e6;
constexpr std::size_t most_classes = 250;

/// Returns a raster's values in rows from the last to the first, with gaps where it has no data.
Grid<float> values_of(RasterAccess& access, const RasterFile& file) {
    if (const double cells = static_cast<double>(file.size.x) * file.size.y; cells > most_cells) {
        refuse("{}: it has {} cells, and land use may have {}. Cut it to the town, or resample it to 50 m.",
               file.name, grouped(std::llround(cells)), grouped(most_cells));
    }
    const std::shared_ptr<void> dataset = access.open(file);
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    Grid<float> grid({{0, 0}, file.size}, 1, 0);
    std::vector<std::uint8_t> mask(file.size.x);
    for (int y = 0; y < file.size.y; ++y) {
        const auto read = [&](GDALRasterBandH from, void* into, GDALDataType type) {
            return GDALRasterIO(from, GF_Read, 0, file.size.y - 1 - y, file.size.x, 1, into, file.size.x, 1,
                                type, 0, 0) == CE_None;
        };
        if (!read(band, &grid[{0, y}], GDT_Float32) || !read(GDALGetMaskBand(band), mask.data(), GDT_Byte)) {
            access.refuse_damaged(file.name);
        }
        for (int x = 0; x < file.size.x; ++x) {
            grid[{x, y}] = mask[x] == 0 ? no_value : grid[{x, y}];
        }
    }
    return grid;
}

void place_record(const RasterFile& file, LatLon origin, LandUseRecord& record) {
    const Placement placement(file, origin);
    const glm::dvec2 size = file.size;
    const auto at = [&](glm::dvec2 share) {
        const glm::dvec2 pixel = glm::dvec2(share.x, 1 - share.y) * size;
        return placement.to_metres({pixel, pixel}).centre();
    };
    record.along = (at({1, 0.5}) - at({0, 0.5})) / size.x;
    record.up = (at({0.5, 1}) - at({0.5, 0})) / size.y;
    record.corner = at({0.5, 0.5}) - (record.along * size.x + record.up * size.y) / 2.0;
    record.crs = file.crs;
    record.transform = file.transform;
    const double cell_m = std::sqrt(std::abs(cross(record.along, record.up)));
    if (!(cell_m >= 5 && cell_m <= 2000)) {
        refuse("{}: its cells are {:.3g} m wide, and those of land use must be from 5 to 2,000 m.", file.name,
               cell_m);
    }
    record.first_built = Grid<std::int16_t>({{0, 0}, size}, 1, LandUseRecord::unbuilt);
    record.first_built.cell_m = cell_m;
    record.first_built.corner = at({0.5, 0.5}) - size * cell_m / 2.0;
}

bool is_year(float value) {
    return value >= earliest_year && value <= latest_year;
}

bool holds_years(const Grid<float>& grid) {
    return std::ranges::any_of(grid.values, is_year) && std::ranges::all_of(grid.values, [](float value) {
               return is_gap(value) || value == 0 || is_year(value);
           });
}

int year_in_name(const std::string& file) {
    std::string name = std::filesystem::path(file).stem().string();
    std::ranges::replace_if(
        name, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
    std::set<int> years;
    for (const std::string_view number : split(name, " ")) {
        years.insert(parse_year(number).value_or(0));
    }
    years.erase(0);
    if (years.size() != 1) {
        refuse("{}: a raster of land use needs one year in its name, as land_use_1991.tif has.", file);
    }
    return *years.begin();
}

std::set<float> classes_in(const std::string& list, std::string_view setting) {
    std::set<float> classes;
    for (const std::string_view item : split(list, ",; ")) {
        if (const std::optional<double> value = parse_number(item)) {
            classes.insert(static_cast<float>(*value));
        } else if (!item.empty()) {
            refuse("{} has {}, but must list numbers, such as 21,22.", setting, in_quotes(item));
        }
    }
    return classes;
}

/// Returns the classes that the settings call built-up, or else the one that gains most.
std::set<float> built_classes(const std::map<int, Grid<float>>& dates, const GrowthSettings& settings,
                              Observer& observer) {
    std::map<float, std::int64_t> gains;
    for (const auto& [grid, sign] : {std::pair(&dates.begin()->second, -1), {&dates.rbegin()->second, 1}}) {
        for (const float value : grid->values) {
            if (!is_gap(value) && gains.size() <= most_classes) {
                gains[value] += sign;
            }
        }
    }
    if (gains.empty() || gains.size() > most_classes) {
        refuse("land use must have from 1 to {} classes, and these rasters do not.", most_classes);
    }
    std::set<float> classes = classes_in(settings.built_classes, "growth.built_classes");
    const auto most = std::ranges::max_element(gains, {}, [](const auto& one) { return one.second; });
    if (classes.empty() && most->second > 0) {
        observer.note(
            fmt::format("Land use: class {:g} gains most, and is taken as built-up. Name others with "
                        "--set growth.built_classes=LIST.",
                        most->first));
        classes.insert(most->first);
    }
    if (std::ranges::none_of(classes, [&](float value) { return gains.contains(value); })) {
        std::vector<std::string> found(gains.size());
        std::ranges::transform(gains, found.begin(),
                               [](const auto& one) { return fmt::format("{:g}", one.first); });
        refuse(
            "say which classes of land use are built-up, with --set growth.built_classes=LIST. There are {}.",
            list_some(found, 20));
    }
    return classes;
}

void add_dates(const std::map<int, Grid<float>>& dates, const GrowthSettings& settings, LandUseRecord& record,
               Observer& observer) {
    const std::set<float> built = built_classes(dates, settings, observer);
    const std::set<float> closed = classes_in(settings.protected_classes, "growth.protected_classes");
    for (const auto& [year, grid] : dates) {
        record.last_year = year;
        for (std::size_t i = 0; i < grid.values.size(); ++i) {
            const float value = grid.values[i];
            if (std::int16_t& cell = record.first_built.values[i]; cell == LandUseRecord::unbuilt) {
                cell = is_gap(value) || closed.contains(value) ? LandUseRecord::closed
                       : built.contains(value)                 ? static_cast<std::int16_t>(year)
                                                               : cell;
            }
        }
    }
}

}  // namespace

LandUseRecord read_land_use(std::span<const Input> inputs, const Settings& settings, LatLon origin,
                            Observer& observer) {
    LandUseRecord record;
    std::map<int, Grid<float>> dates;
    RasterAccess::run([&](RasterAccess& access) {
        const std::vector<RasterFile> files = access.describe_placed(inputs, settings.import.crs);
        for (const RasterFile& file : files) {
            if (file.size != files[0].size || file.transform != files[0].transform ||
                file.crs != files[0].crs) {
                refuse("{}: it is not on the grid of {}. Warp the rasters of land use to one grid.",
                       file.name, files[0].name);
            }
            Grid<float> grid = values_of(access, file);
            const int year = files.size() == 1 && holds_years(grid) ? 0 : year_in_name(file.name);
            if (!dates.emplace(year, std::move(grid)).second) {
                refuse("{}: another raster of land use is of {} too.", file.name, year);
            }
        }
        place_record(files[0], origin, record);
    });
    if (!dates.contains(0)) {
        add_dates(dates, settings.growth, record, observer);
        return record;
    }
    // Such rasters often call 0 their value for no data, so a gap is unbuilt land.
    std::ranges::transform(dates.at(0).values, record.first_built.values.begin(), [](float year) {
        return is_gap(year) ? LandUseRecord::unbuilt : static_cast<std::int16_t>(year);
    });
    record.last_year = std::ranges::max(record.first_built.values);
    return record;
}

}  // namespace sunfield
