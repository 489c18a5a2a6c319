#include "districts/merge.h"

#include <algorithm>
#include <cctype>

#include "core/text.h"
#include "import/vector/field_names.h"
#include "study/sensors/coverage.h"

namespace sunfield {
namespace {

/// Serves the rows of one kind of table from the district that has them.
class RowSource {
public:
    RowSource(std::span<const DistrictFile> files, SubjectKind kind, const std::vector<std::string>& fields,
              Observer& observer)
        : kind_(kind), observer_(observer) {
        for (const DistrictFile& file : files) {
            if (const auto table = file.summary().tables.find(kind); table != file.summary().tables.end()) {
                files_.push_back(&file);
                starts_.push_back(starts_.back() + table->second.rows);
                std::ranges::for_each(table->second.columns,
                                      [&](const ColumnSketch& one) { add_column(one); });
            }
        }
        std::ranges::stable_sort(columns_, {}, [&](const ColumnSketch& column) {
            return column.is_users ? std::ranges::find(fields, column.name) : fields.end();
        });
    }

    [[nodiscard]] std::size_t rows() const { return starts_.back(); }

    /// Returns the columns that any district has. A user's attribute may be missing from some.
    [[nodiscard]] const std::vector<ColumnSketch>& columns() const { return columns_; }

    /// Loads the district that has a row, and returns the row's index in `table`.
    std::size_t seek(std::size_t row) {
        if (row - first_ >= table_.rows) {
            const std::size_t part = std::ranges::upper_bound(starts_, row) - starts_.begin() - 1;
            observer_.progress("Writing", static_cast<double>(row) / static_cast<double>(rows()));
            first_ = starts_[part];
            table_ = {};
            table_ = files_[part]->table(kind_);
            own_.assign(columns_.size(), nullptr);
            const std::vector<ColumnSketch>& sketches = files_[part]->summary().tables.at(kind_).columns;
            for (std::size_t i = 0; i < sketches.size(); ++i) {
                own_[index_of(sketches[i])] = &table_.columns[i];
            }
        }
        return row - first_;
    }

    [[nodiscard]] const FileTable& table() const { return table_; }

    [[nodiscard]] std::string cell(std::size_t column, std::size_t row) {
        const std::size_t inner = seek(row);
        return own_[column] == nullptr ? "" : own_[column]->cell(inner);
    }

    [[nodiscard]] double number(std::size_t column, std::size_t row) {
        const std::size_t inner = seek(row);
        return own_[column] == nullptr ? std::nan("") : own_[column]->number(inner);
    }

    [[nodiscard]] std::size_t index_of(const ColumnSketch& column) const {
        return std::ranges::find_if(columns_,
                                    [&](const ColumnSketch& one) {
                                        return one.name == column.name && one.is_users == column.is_users;
                                    }) -
               columns_.begin();
    }

private:
    void add_column(const ColumnSketch& column) {
        if (const std::size_t i = index_of(column); i == columns_.size()) {
            columns_.push_back(column);
        } else {
            columns_[i].is_number = columns_[i].is_number && column.is_number;
            columns_[i].has_fractions = columns_[i].has_fractions || column.has_fractions;
        }
    }

    SubjectKind kind_;
    Observer& observer_;
    std::vector<const DistrictFile*> files_;
    std::vector<std::size_t> starts_{0};  ///< The first row of each file, and then the number of rows.
    std::vector<ColumnSketch> columns_;
    FileTable table_;
    std::size_t first_ = 0;
    std::vector<const FileTable::Column*> own_;  ///< Each of `columns_` in `table_`, or null.
};

/// Returns each building's rank by its index. It is 0, or past the end, for a building that has none.
std::vector<std::uint32_t> ranks_of(std::span<const DistrictFile> files) {
    std::vector<std::pair<float, std::uint32_t>> figures;
    for (const DistrictFile& file : files) {
        std::ranges::copy(file.ranked_figures(), std::back_inserter(figures));
    }
    std::ranges::sort(figures, {}, [](const auto& one) { return std::pair(-one.first, one.second); });
    std::vector<std::uint32_t> ranks;
    for (std::uint32_t rank = 0; const auto& [figure, building] : figures) {
        ranks.resize(std::max<std::size_t>(ranks.size(), building + 1));
        ranks[building] = ++rank;
    }
    return ranks;
}

FileTable merged_table(const std::shared_ptr<RowSource>& source, SubjectKind kind,
                       const std::shared_ptr<const std::vector<std::uint32_t>>& ranks) {
    FileTable table{kind, source->rows(), {}};
    const std::size_t buildings = source->index_of({"building_index"});
    for (const ColumnSketch& sketch : source->columns()) {
        table.columns.push_back(
            {.name = sketch.name,
             .is_number = sketch.is_number,
             .cell = [source, i = table.columns.size()](std::size_t row) { return source->cell(i, row); },
             .has_fractions = sketch.has_fractions});
        if (!sketch.is_users && is_among(sketch.name, "rank building_rank")) {
            table.columns.back().cell = [=](std::size_t row) {
                const auto building = static_cast<std::size_t>(source->number(buildings, row));
                return building < ranks->size() && (*ranks)[building] > 0 ? std::to_string((*ranks)[building])
                                                                          : "";
            };
        } else if (sketch.decimals >= 0) {
            table.columns.back().decimals = sketch.decimals;
            table.columns.back().number = [source, i = table.columns.size() - 1](std::size_t row) {
                return source->number(i, row);
            };
        }
    }
    if (kind == SubjectKind::sensor) {
        table.point = [source](std::size_t row) {
            const std::size_t inner = source->seek(row);
            return source->table().point(inner);
        };
    } else {
        table.area = [source](std::size_t row) {
            const std::size_t inner = source->seek(row);
            return source->table().area(inner);
        };
    }
    return table;
}

/// Returns a message's letters, without the plurals and the examples in brackets that vary among districts.
std::string gist_of(std::string_view message) {
    std::string gist;
    int brackets = 0;
    for (const char letter : message) {
        brackets += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (brackets == 0 && letter != 's' && std::isalpha(static_cast<unsigned char>(letter)) != 0) {
            gist += letter;
        }
    }
    return gist;
}

/// The messages of one gist.
struct Kindred {
    std::string first;
    std::string place;  ///< Where the district of the first lies.
    std::size_t count = 0;
    bool are_identical = true;
};

std::vector<Kindred> distinct(std::span<const DistrictFile> files,
                              std::vector<std::string> DistrictSummary::*messages) {
    std::vector<Kindred> found;
    std::map<std::string, std::size_t> by_gist;
    for (const DistrictFile& file : files) {
        for (const std::string& message : file.summary().*messages) {
            const auto [known, is_new] = by_gist.try_emplace(gist_of(message), found.size());
            if (is_new) {
                found.push_back({message, file.summary().place});
            }
            Kindred& kindred = found[known->second];
            ++kindred.count;
            kindred.are_identical = kindred.are_identical && message == kindred.first;
        }
    }
    return found;
}

}  // namespace

ResultRaster merged_raster(std::span<const DistrictFile> files, const Region& city, LatLon origin) {
    ResultRaster raster{city, origin, ""};
    std::multimap<TileIndex, const DistrictFile*> sources;
    for (const DistrictFile& file : files) {
        for (const TileIndex& tile : file.summary().tiles) {
            raster.description = file.summary().description;
            raster.bands = file.summary().bands;
            raster.tiles.insert(tile);
            sources.emplace(tile, &file);
        }
    }
    raster.fill = [sources, bands = raster.bands.size()](TileIndex tile, std::span<float> pixels) {
        const std::size_t per_band = pixels.size() / bands;
        std::vector<float> precedence(per_band, std::numeric_limits<float>::infinity());
        for (auto [source, end] = sources.equal_range(tile); source != end; ++source) {
            const TilePiece piece = source->second->piece_of(tile);
            for (std::size_t i = 0; i < piece.pixels.size(); ++i) {
                if (const std::size_t pixel = piece.pixels[i]; piece.precedence[i] < precedence[pixel]) {
                    precedence[pixel] = piece.precedence[i];
                    for (std::size_t band = 0; band < bands; ++band) {
                        pixels[band * per_band + pixel] = piece.values[band * piece.pixels.size() + i];
                    }
                }
            }
        }
    };
    return raster;
}

std::vector<FileTable> merged_tables(std::span<const DistrictFile> files,
                                     const std::vector<std::string>& fields, TableChoice chosen,
                                     Observer& observer) {
    const auto ranks = std::make_shared<const std::vector<std::uint32_t>>(ranks_of(files));
    std::vector<FileTable> tables;
    for (const SubjectKind kind : {SubjectKind::sensor, SubjectKind::roof, SubjectKind::building}) {
        if (const auto source = std::make_shared<RowSource>(files, kind, fields, observer);
            source->rows() > 0) {
            tables.push_back(merged_table(source, kind, ranks));
        }
    }
    const bool lists_buildings =
        std::ranges::any_of(files, [](const DistrictFile& file) { return file.summary().lists_buildings; });
    arrange_tables(tables, chosen, lists_buildings ? SubjectKind::building : SubjectKind::sensor);
    return tables;
}

Totals merged_totals(std::span<const DistrictFile> files) {
    Totals totals;
    for (const DistrictFile& file : files) {
        for (const auto& [name, value] : file.summary().totals) {
            totals[name] += value;
        }
    }
    return totals;
}

std::vector<std::string> merged_caveats(std::span<const DistrictFile> files, Totals totals) {
    std::vector<std::string> caveats;
    for (const auto& [name, sentence] :
         {std::pair(district_counts::cut_buildings, cut_subjects_caveat),
          {district_counts::unmeasured_buildings, unmeasured_subjects_caveat}}) {
        std::vector<std::string> examples;
        for (const DistrictFile& file : files) {
            if (const auto some = file.summary().examples.find(name); some != file.summary().examples.end()) {
                std::ranges::copy(some->second, std::back_inserter(examples));
            }
        }
        // Only the first few are named, and the rest are counted.
        examples.resize(std::llround(totals[name]));
        if (!examples.empty()) {
            caveats.push_back(fmt::format(fmt::runtime(sentence), counted(examples.size(), "building"),
                                          list_some(examples, district_counts::most_examples)));
        }
    }
    return caveats;
}

void tell_of_districts(std::span<const DistrictFile> files, Observer& observer) {
    for (const Kindred& notes : distinct(files, &DistrictSummary::notes)) {
        observer.note(notes.first);
    }
    for (const Kindred& warnings : distinct(files, &DistrictSummary::warnings)) {
        std::string text = warnings.first;
        if (!warnings.are_identical || warnings.count < files.size()) {
            text += fmt::format(" That is for the district at {}, with its surroundings.", warnings.place);
            text += warnings.count > 1
                        ? fmt::format(" In all, {} districts have such a warning.", grouped(warnings.count))
                        : "";
        }
        observer.warning(text);
    }
}

}  // namespace sunfield
