#include "districts/district_result.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "core/fail.h"
#include "districts/record_bytes.h"
#include "study/setup.h"

namespace sunfield {
namespace {

std::string record_of(TileIndex tile) {
    return fmt::format("tile {} {}", tile.first, tile.second);
}

std::string record_of(SubjectKind kind, std::string_view column) {
    return fmt::format("{} {}", words_for(kind).table, column);
}

std::string record_of(SubjectKind kind, std::size_t column) {
    return record_of(kind, std::to_string(column));
}

/// Numbers of neighbouring rows differ in few bytes, which the vertex codec finds and zlib alone does not.
std::string packed_numbers(std::size_t rows, const std::function<double(std::size_t)>& number) {
    std::vector<double> numbers(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        numbers[row] = number(row);
    }
    std::string bytes(meshopt_encodeVertexBufferBound(rows, sizeof(double)), ' ');
    bytes.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(),
                                            numbers.data(), rows, sizeof(double)));
    bytes.shrink_to_fit();
    return bytes;
}

std::shared_ptr<const std::vector<double>> unpacked_numbers(std::size_t rows, const std::string& bytes) {
    const auto numbers = std::make_shared<std::vector<double>>(rows);
    if (meshopt_decodeVertexBuffer(numbers->data(), rows, sizeof(double),
                                   reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0) {
        fail("a district's numbers could not be read back.");
    }
    return numbers;
}

std::pair<ColumnSketch, std::string> packed_column(const FileTable::Column& column, std::size_t rows) {
    ColumnSketch sketch{column.name, !column.about, column.is_number};
    if (column.decimals) {
        sketch.decimals = *column.decimals;
        return {sketch, packed_numbers(rows, column.number)};
    }
    std::vector<std::string> cells(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        cells[row] = column.cell(row);
        if (column.is_number && cells[row].find('.') != std::string::npos) {
            sketch.has_fractions = true;
            // Plot 1.10 is not plot 1.1, which may lie in another district.
            sketch.is_number = sketch.is_number && !cells[row].ends_with('0');
        }
    }
    return {sketch, to_bytes(cells)};
}

void pack_table(const FileTable& table, DistrictSummary& summary, Records& records) {
    TableSketch& sketch = summary.tables[table.kind];
    sketch.rows = table.rows;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        std::tie(sketch.columns.emplace_back(), records[record_of(table.kind, i)]) =
            packed_column(table.columns[i], table.rows);
    }
    if (table.point) {
        records[record_of(table.kind, "x")] =
            packed_numbers(table.rows, [&](std::size_t row) { return table.point(row).x; });
        records[record_of(table.kind, "y")] =
            packed_numbers(table.rows, [&](std::size_t row) { return table.point(row).y; });
        return;
    }
    std::vector<Footprint> areas(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
        areas[row] = table.area(row);
    }
    records[record_of(table.kind, "areas")] = to_bytes(areas);
}

void pack_raster(const StudyResult& result, const Region& city, DistrictSummary& summary, Records& records) {
    std::deque<ResultColumn> components;
    const std::vector<const ResultColumn*> columns = banded_columns(result, components);
    summary.description = raster_description(result.report);
    std::ranges::transform(columns, std::back_inserter(summary.bands),
                           [](const ResultColumn* column) { return band_of(*column); });
    for (const auto& [tile, members] : sort_into_tiles(result, city)) {
        TilePiece piece;
        for (const auto& [pixel, sensor] : members) {
            piece.pixels.push_back(pixel);
            const Sensor& own = result.sensors[sensor];
            piece.precedence.push_back(own.is_off_centre ? own.place.x
                                                         : std::numeric_limits<float>::lowest());
        }
        for (const ResultColumn* column : columns) {
            std::ranges::transform(members, std::back_inserter(piece.values),
                                   [&](const auto& member) { return column->number(member.second); });
        }
        summary.tiles.insert(tile);
        records[record_of(tile)] = to_bytes(piece);
    }
}

void pack_buildings(const ResultTable& buildings, const Site& site, DistrictSummary& summary,
                    Records& records) {
    std::vector<std::pair<float, std::uint32_t>> ranked;
    const ResultColumn* figures = buildings.with_role(ColumnRole::rank);
    for (std::size_t row = 0; row < buildings.rows.size(); ++row) {
        if (const float measured_pct = buildings.column("measured_pct").numbers[row]; measured_pct < 100) {
            const char* count =
                measured_pct > 0 ? district_counts::cut_buildings : district_counts::unmeasured_buildings;
            if (summary.totals[count]++ < district_counts::most_examples) {
                summary.examples[count].push_back(buildings.rows[row].name);
            }
        }
        if (figures != nullptr && figures->numbers[row] > 0) {
            ranked.emplace_back(figures->numbers[row], site.shown_index(buildings.rows[row].subject));
        }
    }
    records["ranked"] = to_bytes(ranked);
}

}  // namespace

std::string district_counts::sensors_on(Surface surface) {
    return std::string("sensors on ") + name_of(surface);
}

Records pack_district(DistrictSummary summary, const StudyResult* result, const LoadedScene& loaded,
                      const Region& city, bool with_sensor_table) {
    Records records;
    if (result != nullptr) {
        summary.totals = result->totals;
        for (const Surface surface : {Surface::ground, Surface::roof, Surface::facade}) {
            summary.totals[district_counts::sensors_on(surface)] =
                static_cast<double>(std::ranges::count(result->sensors, surface, &Sensor::surface));
        }
        summary.lists_buildings = result->main_table == SubjectKind::building;
        pack_raster(*result, city, summary, records);
        pack_buildings(result->table(SubjectKind::building), loaded.site, summary, records);
        for (const FileTable& table : tables_of(*result, loaded)) {
            if (table.area || (table.point && with_sensor_table)) {
                pack_table(table, summary, records);
            }
        }
    }
    records["summary"] = to_bytes(summary);
    return records;
}

DistrictFile::DistrictFile(const RecordFolder& folder, std::string name)
    : folder_(&folder),
      name_(std::move(name)),
      summary_(from_bytes<DistrictSummary>(folder.read(name_, "summary"))) {}

TilePiece DistrictFile::piece_of(TileIndex tile) const {
    return from_bytes<TilePiece>(folder_->read(name_, record_of(tile)));
}

FileTable DistrictFile::table(SubjectKind kind) const {
    const TableSketch& sketch = summary_.tables.at(kind);
    const auto read = [&](const auto& column) { return folder_->read(name_, record_of(kind, column)); };
    FileTable table{kind, sketch.rows, {}};
    for (const ColumnSketch& about : sketch.columns) {
        std::string bytes = read(table.columns.size());
        FileTable::Column& column =
            table.columns.emplace_back(FileTable::Column{about.name, about.is_number, {}});
        if (about.decimals < 0) {
            column.cell = [cells = std::make_shared<std::vector<std::string>>(
                               from_bytes<std::vector<std::string>>(std::move(bytes)))](std::size_t row) {
                return (*cells)[row];
            };
        } else {
            const auto numbers = unpacked_numbers(sketch.rows, bytes);
            column.number = [numbers](std::size_t row) { return (*numbers)[row]; };
            column.cell = [numbers, decimals = about.decimals](std::size_t row) {
                return number_cell((*numbers)[row], decimals);
            };
        }
    }
    if (kind == SubjectKind::sensor) {
        table.point = [x = unpacked_numbers(sketch.rows, read("x")),
                       y = unpacked_numbers(sketch.rows, read("y"))](std::size_t row) {
            return glm::dvec2((*x)[row], (*y)[row]);
        };
    } else {
        table.area = [areas = std::make_shared<std::vector<Footprint>>(from_bytes<std::vector<Footprint>>(
                          read("areas")))](std::size_t row) { return (*areas)[row]; };
    }
    return table;
}

std::vector<std::pair<float, std::uint32_t>> DistrictFile::ranked_figures() const {
    return from_bytes<std::vector<std::pair<float, std::uint32_t>>>(folder_->read(name_, "ranked"));
}

}  // namespace sunfield
