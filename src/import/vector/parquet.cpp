#include "import/vector/parquet.h"

#include <cpl_string.h>
#include <nlohmann/json.hpp>
#include <ogr_api.h>

#include "core/fail.h"
#include "geo/files.h"
#include "geo/streams.h"
#include "import/scripts/reader_script.h"
#include "import/vector/feature_crs.h"

namespace sunfield {
namespace {

constexpr ReaderProgram arrow{"Parquet", "Apache Arrow", "pyarrow", "python3"};
constexpr std::size_t longest_row = 1U << 28U;

void end_row(std::int64_t number, const std::string& shape, FeatureCollector& collector) {
    if (shape.find('(') != std::string::npos) {
        collector.end_row_with_wkt(number, shape);
        return;
    }
    int size = 0;
    const Owned<GByte*, VSIFree> wkb(CPLHexToBinary(shape.c_str(), &size));
    OGRGeometryH parsed = nullptr;
    OGR_G_CreateFromWkbEx(wkb.get(), nullptr, &parsed, size);
    const Owned<OGRGeometryH, OGR_G_DestroyGeometry> geometry(parsed);
    collector.end_row(number, parsed, parsed == nullptr ? "its geometry is missing, or is not WKB" : "");
}

}  // namespace

bool is_parquet(const Input& input) {
    return !input.features && first_bytes(input.path).starts_with("PAR1");
}

ParquetRows::ParquetRows(const Input& input, const std::optional<Circle>& around, Observer& observer)
    : run_(arrow, input.path, 1) {
    const GdalScope gdal;
    std::vector<std::string> window;
    if (const std::optional<Box2> box =
            around && input.crs.empty() ? box_around(*around, nullptr) : std::nullopt) {
        for (const double side : {box->min.x, box->min.y, box->max.x, box->max.y}) {
            window.push_back(fmt::format("{}", side));
        }
    }
    run_.run_script(reader_script("parquet_rows.py"), window, observer);
}

void ParquetRows::read(FeatureCollector& collector, const OnCrs& on_crs) const {
    collector.set_encoding_is_known(true);
    for_each_line(run_.output(0), collector.set().file, longest_row, [&](std::string_view line) {
        const auto row = nlohmann::ordered_json::parse(line);
        if (row.is_string()) {
            on_crs(row.get<std::string>());
            return true;
        }
        for (const auto& attribute : row.at(2).items()) {
            collector.add_attribute(attribute.key(), attribute.value().get<std::string>());
        }
        end_row(row.at(0), row.at(1), collector);
        return true;
    });
}

}  // namespace sunfield
