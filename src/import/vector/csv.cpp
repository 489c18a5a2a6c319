#include "import/vector/csv.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <optional>

#include "core/fail.h"
#include "core/owned.h"
#include "core/text.h"
#include "import/vector/encoding.h"

namespace sunfield {
namespace {

constexpr int lines_above_header = 30;
constexpr std::size_t longest_header = 1U << 16U;
constexpr std::size_t longest_row = 1U << 24U;

using File = Owned<VSILFILE*, VSIFCloseL>;
using Row = std::vector<std::string>;

/// Adds a line's cells to a row, of which the last cell is open. Returns whether the line ends within quotes.
bool split_line(std::string_view line, char separator, bool is_quoted, Row& row) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (is_quoted && line.substr(i, 2) == R"("")") {
            row.back() += line[i++];
        } else if (line[i] == '"') {
            is_quoted = !is_quoted;
        } else if (line[i] == separator && !is_quoted) {
            row.emplace_back();
        } else {
            row.back() += line[i];
        }
    }
    return is_quoted;
}

/// Returns the next row, or nothing at the end of the file or at a line that is too long. GDAL's own function
/// treats stray quotes differently in each version, and in some drops a last row whose quote is never closed.
std::optional<Row> read_row(VSILFILE* file, const char* separator, std::size_t longest) {
    const auto next_line = [&] { return CPLReadLine2L(file, static_cast<int>(longest), nullptr); };
    const char* line = next_line();
    if (line == nullptr) {
        return std::nullopt;
    }
    std::string_view first = line;
    first.remove_prefix(first.starts_with(utf8_mark) ? utf8_mark.size() : 0);
    Row row(first.empty() ? 0 : 1);
    for (bool is_quoted = split_line(first, *separator, false, row); is_quoted;) {
        line = next_line();
        if (line == nullptr) {
            break;
        }
        row.back() += '\n';
        is_quoted = split_line(line, *separator, true, row);
    }
    return row;
}

struct Header {
    Row names;
    const char* separator;
    int line;
};

bool holds_row(const std::string& cell, const Header& header) {
    return std::ranges::count(cell, *header.separator) + 1 >= std::ssize(header.names);
}

bool holds_rings(const std::string& cell) {
    return cell.find("((") != std::string::npos;
}

/// Tells whether a cell seems to hold the rows that follow it, as happens after a quote that is never closed,
/// such as that in 7'6".
bool swallows_rows(const Row& row, const Header& header, std::size_t wkt_column) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (column != wkt_column && row[column].find('\n') != std::string::npos &&
            (holds_rings(row[column]) ||
             (wkt_column == header.names.size() && holds_row(row[column], header)))) {
            return true;
        }
    }
    return false;
}

/// Returns the number of cells up to the last one that is not blank.
std::size_t filled_width(const Row& row) {
    return row.rend() - std::find_if(row.rbegin(), row.rend(),
                                     [](const std::string& cell) { return !trim(cell).empty(); });
}

/// Tells whether a feature's row ends early, or has surplus blank cells that an unquoted decimal comma, as in
/// 12,5, could have caused.
bool may_be_shifted(const Row& row, const Header& header) {
    const auto are_digits = [](const std::string& a, const std::string& b) {
        return !a.empty() && !b.empty() && (a + b).find_first_not_of("0123456789") == std::string::npos;
    };
    if (row.size() == header.names.size()) {
        return false;
    }
    const bool is_long = row.size() > header.names.size() && *header.separator == ',' &&
                         std::ranges::adjacent_find(row, are_digits) != row.end();
    const bool is_feature =
        geometry_column(header.names) ? std::ranges::any_of(row, holds_rings) : filled_width(row) > 1;
    return (is_long || row.size() < filled_width(header.names)) && is_feature;
}

bool names_features(const Row& row) {
    return (geometry_column(row) || point_columns(row)) && std::ranges::none_of(row, holds_rings);
}

/// Finds the header and its separator among the first lines, and leaves `file` at the row after it. Returns
/// nothing if there is no header.
std::optional<Header> find_header(VSILFILE* file,
                                  const std::function<bool(const Row&)>& is_header = names_features) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    std::optional<Header> best;
    vsi_l_offset below_best = 0;
    for (const char* separator : {",", ";", "\t", "|"}) {
        VSIRewindL(file);
        for (int line = 1; line <= lines_above_header; ++line) {
            const std::optional<Row> row = read_row(file, separator, longest_header);
            if (!row) {
                break;
            }
            // A title may mention WKT too, but it has fewer cells than the header.
            const auto named = [](const Row& names) { return names.size() - std::ranges::count(names, ""); };
            if (is_header(*row) && (!best || named(*row) > named(best->names))) {
                best = Header{*row, separator, line};
                below_best = VSIFTellL(file);
            }
        }
    }
    VSIFSeekL(file, below_best, SEEK_SET);
    return best;
}

/// Calls `take` with the number and the cells of each row below the header. Rows are padded or cut to the
/// header's length.
void read_rows(VSILFILE* text, const Header& header, const std::string& file, Tally& shifted,
               const std::function<void(std::int64_t, const Row&)>& take) {
    const Row& names = header.names;
    const std::size_t wkt_column = geometry_column(names).value_or(names.size());
    std::int64_t number = header.line;
    while (std::optional<Row> row = read_row(text, header.separator, longest_row)) {
        ++number;
        if (swallows_rows(*row, header, wkt_column)) {
            refuse("{}: row {} has a quote that is never closed. Double it, and put quotes around its cell.",
                   file, number);
        }
        if (filled_width(*row) > names.size()) {
            refuse(
                "{}: row {} has {} cells, but the header has {}. Put quotes around values that contain {}.",
                file, number, filled_width(*row), names.size(), in_quotes(header.separator));
        }
        if (may_be_shifted(*row, header)) {
            shifted.add(number, fmt::format("{} cells, not {}", row->size(), names.size()));
        }
        row->resize(names.size());
        if (*row != names) {  // Files joined end to end repeat their header.
            take(number, *row);
        }
    }
    if (VSIFEofL(text) == 0 && VSIFReadL(&number, 1, 1, text) == 1) {
        refuse("{}: a row is longer than {} MB. Look for a quote that is never closed.", file,
               longest_row >> 20U);
    }
}

}  // namespace

bool is_footprint_table(const std::string& path) {
    const File file(VSIFOpenL(path.c_str(), "rb"));
    const std::optional<Header> header = file ? find_header(file.get()) : std::nullopt;
    return header && geometry_column(header->names);
}

bool is_feature_table(const std::string& path) {
    const File file(VSIFOpenL(path.c_str(), "rb"));
    return file && find_header(file.get());
}

void read_footprint_table(const std::string& path, FeatureSet& set, FeatureCollector& collector) {
    const std::string& file = set.file;
    const File text(VSIFOpenL(path.c_str(), "rb"));
    const std::optional<Header> header = text ? find_header(text.get()) : std::nullopt;
    if (!header && read_bytes(path, 256).find('\0') != std::string::npos) {
        refuse_unknown_encoding(file);  // UTF-16 with no byte-order mark has such zeros.
    }
    if (!header) {
        refuse(
            "{0}: the table has no column of footprints. Add one named WKT, with values such as "
            "POLYGON ((8.54 47.37, ...)). A table of trees needs columns named "
            "lon and lat, or x and y. To join this table to buildings by id, write table={0}.",
            file);
    }
    const Row& names = header->names;
    const std::size_t wkt_column = geometry_column(names).value_or(names.size());
    const auto xy = point_columns(names);

    set.numbering = "row";
    Tally shifted;
    read_rows(text.get(), *header, file, shifted, [&](std::int64_t number, const Row& row) {
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (column != wkt_column) {
                collector.add_attribute(names[column], row[column]);
            }
        }
        if (xy && (wkt_column == names.size() || only_says_point(row[wkt_column]))) {
            collector.end_row_with_point(number, row[(*xy)[0]], row[(*xy)[1]]);
        } else {
            collector.end_row_with_wkt(number, row[wkt_column]);
        }
    });
    set.warn(shifted,
             "with cells that do not line up with the header; look for a stray quote or a decimal comma");
}

Table read_table(const std::string& path, const std::string& file,
                 const std::function<bool(const Row&)>& is_header) {
    const File text(VSIFOpenL(path.c_str(), "rb"));
    const std::optional<Header> header = text ? find_header(text.get(), is_header) : std::nullopt;
    if (!header) {
        return {};
    }
    Table table{header->names, {}, *header->separator};
    Tally shifted;
    read_rows(text.get(), *header, file, shifted, [&](std::int64_t /*number*/, const Row& row) {
        if (filled_width(row) > 0) {
            table.rows.push_back(row);
        }
    });
    if (shifted.count > 0) {
        refuse("{}: row {} has {}. Look for a missing cell, a stray quote or a decimal comma.", file,
               shifted.first_number, shifted.first_detail);
    }
    return table;
}

}  // namespace sunfield
