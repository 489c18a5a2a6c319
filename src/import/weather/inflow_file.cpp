#include "import/weather/inflow_file.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "import/vector/csv.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"

namespace sunfield {

namespace {

/// The names that a column may have, as `letters_of` gives them. A name with another unit is not among them.
struct Quantity {
    const char* name;
    const char* spellings;
    double most;
};

constexpr Quantity height{"height_m", "heightm height zm z", 1e4};
constexpr Quantity speed{"speed_m_s", "speedms speed windspeed windspeedms ums u", 100};
constexpr Quantity energy{"k_m2_s2", "km2s2 km²s² k tke tkem2s2", 500};
constexpr Quantity deviation{"sigma_u_m_s", "sigmaums sigmau urms urmsms", 50};

std::optional<std::size_t> column_of(const Quantity& quantity, const std::vector<std::string>& names) {
    const auto found = std::ranges::find_if(
        names, [&](const std::string& name) { return is_among(letters_of(name), quantity.spellings); });
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

}  // namespace

InflowTable read_inflow(const std::filesystem::path& path) {
    constexpr std::uintmax_t largest_file = 1'000'000;
    const std::string file = path.string();
    require_readable(path);
    if (!std::filesystem::is_regular_file(path) || std::filesystem::file_size(path) > largest_file) {
        refuse("{}: an inflow is one table of at most 1 MB.", file);
    }
    const GdalScope gdal;
    const Table table =
        read_table(Utf8File(gdal_path(path), {path}).path(), file, [](const std::vector<std::string>& names) {
            return column_of(height, names) && column_of(speed, names);
        });
    if (table.rows.size() < 2) {
        refuse(
            "{}: an inflow needs the columns height_m and speed_m_s, in metres and metres a second, and at "
            "least two rows.",
            file);
    }
    InflowTable rows;
    for (const std::vector<std::string>& cells : table.rows) {
        const auto value = [&](const Quantity& quantity, bool is_needed) {
            const std::optional<std::size_t> column = column_of(quantity, table.names);
            if (!column || (!is_needed && (trim(cells[*column]).empty() || is_placeholder(cells[*column])))) {
                return 0.0;
            }
            const double number = parse_decimal(trim(cells[*column])).value_or(-1);
            if (number < 0 || number > quantity.most) {
                refuse("{}: {} is {}, but must be a number from 0 to {:g}.", file, quantity.name,
                       in_quotes(cells[*column]), quantity.most);
            }
            return number;
        };
        // The AIJ's guidelines take k as the variance along the wind.
        rows.push_back(
            {value(height, true), value(speed, true),
             value(energy, false) > 0 ? value(energy, false) : std::pow(value(deviation, false), 2)});
    }
    std::erase_if(rows, [](const InflowRow& row) { return row.height_m == 0; });
    std::ranges::sort(rows, {}, &InflowRow::height_m);
    if (rows.size() < 2 || std::ranges::adjacent_find(rows, {}, &InflowRow::height_m) != rows.end() ||
        std::ranges::count(rows, 0.0, &InflowRow::speed_m_s) > 0) {
        refuse(
            "{}: an inflow needs at least two heights above the ground, each given once and with a speed "
            "above 0.",
            file);
    }
    if (const auto unknown = std::ranges::count(rows, 0.0, &InflowRow::energy_m2_s2);
        unknown > 0 && unknown < std::ssize(rows)) {
        refuse("{}: {} no turbulence. Give k_m2_s2 or sigma_u_m_s above 0 in every row, or in none.", file,
               counted(unknown, "row") + (unknown == 1 ? " has" : " have"));
    }
    return rows;
}

}  // namespace sunfield
