#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "export/results/result_tables.h"
#include "export/text_encoding.h"
#include "geo/checked_vsi.h"
#include "geo/crs.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

using Geometry = Owned<GeometryHandle, OGR_G_DestroyGeometry>;

OGRwkbGeometryType geometry_type_of(const FileTable& table) {
    return table.point ? wkbPoint : table.line ? wkbLineString : wkbMultiPolygon;
}

Geometry geometry_of(const FileTable& table, std::size_t row) {
    Geometry geometry(OGR_G_CreateGeometry(geometry_type_of(table)));
    for (const glm::dvec2 point : table.line ? table.line(row) : Ring()) {
        OGR_G_AddPoint_2D(geometry.get(), point.x, point.y);
    }
    if (table.point) {
        OGR_G_SetPoint_2D(geometry.get(), 0, table.point(row).x, table.point(row).y);
        return geometry;
    }
    for (const Polygon& polygon : table.area ? table.area(row) : Footprint()) {
        OGRGeometryH part = OGR_G_CreateGeometry(wkbPolygon);
        for (const Ring& ring : polygon) {
            OGRGeometryH line = OGR_G_CreateGeometry(wkbLinearRing);
            std::ranges::for_each(ring, [&](glm::dvec2 point) { OGR_G_AddPoint_2D(line, point.x, point.y); });
            OGR_G_AddGeometryDirectly(part, line);
        }
        OGR_G_CloseRings(part);
        OGR_G_AddGeometryDirectly(geometry.get(), part);
    }
    return geometry;
}

/// Says in a DXF's header which unit its coordinates are in. GDAL's template always says inches.
void state_dxf_unit(std::string& drawing, double unit_m) {
    // These are the codes of $INSUNITS for metres, feet and US survey feet. Any other unit is left unstated,
    // as 0.
    int code = 0;
    for (const auto& [known, metres] : {std::pair(6, 1.0), {2, 0.3048}, {21, 1200.0 / 3937}}) {
        code = std::abs(unit_m - metres) < 1e-9 ? known : code;
    }
    for (const auto& [variable, value] :
         {std::pair("$INSUNITS", code), {"$MEASUREMENT", code == 6 ? 1 : 0}}) {
        // The variable's name, a group code and the value take a line each.
        const std::size_t code_line = drawing.find('\n', drawing.find(variable));
        if (code_line == std::string::npos) {
            fail("the drawing's unit could not be stated.");
        }
        const std::size_t start = drawing.find('\n', code_line + 1) + 1;
        drawing.replace(start, drawing.find('\n', start) - start, fmt::format("{:6}", value));
    }
}

class LayerWriter {
public:
    LayerWriter(const std::filesystem::path& path, const std::string& driver, const Site& site)
        : driver_(driver) {
        gdal_.configure("DXF_WRITE_HATCH", "NO");
        gdal_.configure("OGR_SQLITE_JOURNAL", "MEMORY");
        // GDAL's R-tree thread would keep the spatial index in a second file, where a failed write goes
        // unseen.
        gdal_.configure("OGR_GPKG_ALLOW_THREADED_RTREE", "NO");
        const std::string local = local_crs(site.origin);
        // GeoJSON is always in degrees, and DXF never is.
        const std::string own = driver == "GeoJSON" ? "" : site.study_inputs.crs;
        crs_ = parse_crs(!own.empty() ? own : driver == "DXF" ? local : "EPSG:4326", "the site");
        transform_.reset(OCTNewCoordinateTransformation(parse_crs(local, "the site").get(), crs_.get()));
        dataset_.reset(
            GDALCreate(GDALGetDriverByName(driver.c_str()), path.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
        check(dataset_ && transform_);
    }

    void add(const FileTable& table) {
        const bool is_package = driver_ == "GPKG";
        std::array<const char*, 3> options{
            is_package ? "FID=sunfield_fid" : "RFC7946=YES",
            is_package ? "GEOMETRY_NAME=sunfield_geom" : "COORDINATE_PRECISION=8", nullptr};
        OGRLayerH layer =
            GDALDatasetCreateLayer(dataset_.get(), table.name().c_str(), crs_.get(), geometry_type_of(table),
                                   driver_ == "DXF" ? nullptr : options.data());
        check(layer != nullptr);
        for (const FileTable::Column& column :
             std::span(table.columns).first(driver_ == "DXF" ? 0 : table.columns.size())) {
            const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(
                OGR_Fld_Create(column.name.c_str(), type_of(column, table.rows)));
            check(OGR_L_CreateField(layer, field.get(), FALSE) == OGRERR_NONE);
        }
        check(!is_package || GDALDatasetStartTransaction(dataset_.get(), FALSE) == OGRERR_NONE);
        for (std::size_t row = 0; row < table.rows; ++row) {
            add_row(table, row, layer);
        }
        check(!is_package || GDALDatasetCommitTransaction(dataset_.get()) == OGRERR_NONE);
    }

    [[nodiscard]] double unit_m() const { return OSRGetLinearUnits(crs_.get(), nullptr); }

    void finish() {
        dataset_.reset();
        check(true);
    }

private:
    static OGRFieldType type_of(const FileTable::Column& column, std::size_t rows) {
        if (column.is_number && (column.decimals || column.has_fractions)) {
            return column.decimals > 0 || column.has_fractions == true ? OFTReal : OFTInteger64;
        }
        for (std::size_t row = 0; column.is_number && row < rows; ++row) {
            if (column.cell(row).find('.') != std::string::npos) {
                return OFTReal;
            }
        }
        return column.is_number ? OFTInteger64 : OFTString;
    }

    static void set_field(OGRFeatureH feature, int field, const FileTable::Column& column, std::size_t row) {
        if (column.decimals) {
            if (const double number = column.number(row); !std::isnan(number)) {
                const double scale = std::pow(10, *column.decimals);
                OGR_F_SetFieldDouble(feature, field, std::nearbyint(number * scale) / scale + 0.0);
                return;
            }
        } else if (const std::string cell = column.cell(row); !cell.empty()) {
            OGR_F_SetFieldString(feature, field, valid_text(cell).c_str());
            return;
        }
        OGR_F_SetFieldNull(feature, field);
    }

    void add_row(const FileTable& table, std::size_t row, OGRLayerH layer) {
        const Owned<OGRFeatureH, OGR_F_Destroy> feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
        const Geometry geometry = geometry_of(table, row);
        if (OGR_G_IsEmpty(geometry.get()) == 0) {
            check(OGR_G_Transform(geometry.get(), transform_.get()) == OGRERR_NONE);
            OGR_F_SetGeometry(feature.get(), geometry.get());
        } else if (driver_ == "DXF") {
            return;
        }
        if (driver_ == "DXF") {
            // DXF has no attributes, so each subject gets a layer of its name.
            std::string name = table.subject(row).name;
            if (const auto options = std::ranges::find(table.columns, "option", &FileTable::Column::name);
                options != table.columns.end()) {
                name = options->cell(row) + " " + name;
            }
            std::ranges::replace(name, ' ', '_');
            std::erase_if(name, [](char letter) {
                return std::string_view(R"(:,;<>/\"?*|=`)").find(letter) != std::string_view::npos;
            });
            OGR_F_SetFieldString(feature.get(), OGR_F_GetFieldIndex(feature.get(), "Layer"), name.c_str());
        }
        for (int i = 0; driver_ != "DXF" && i < std::ssize(table.columns); ++i) {
            set_field(feature.get(), i, table.columns[i], row);
        }
        check(OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE);
    }

    void check(bool succeeded) {
        if (const std::string failure = gdal_.take_failure(); !succeeded || !failure.empty()) {
            fail("{}", failure.empty() ? "GDAL could not write it." : failure);
        }
    }

    GdalScope gdal_;
    std::string driver_;
    Crs crs_;
    Owned<OGRCoordinateTransformationH, OCTDestroyCoordinateTransformation> transform_;
    Owned<GDALDatasetH, GDALClose> dataset_;
};

/// Writes the tables that have shapes, and returns the metres in a unit of the file's coordinates.
double write_with(const char* driver, const std::string& path, std::span<const FileTable> tables,
                  const Site& site) {
    LayerWriter writer(path, driver, site);
    for (const FileTable& table : tables) {
        if (table.point || table.area || table.line || &table == tables.data()) {
            writer.add(table);
        }
    }
    writer.finish();
    return writer.unit_m();
}

/// The drawing is made in memory. GDAL reads a DXF back to finish its header, and overruns a buffer if a full
/// disk has cut the file short.
std::string dxf_of(std::span<const FileTable> tables, const Site& site) {
    const std::string path = fmt::format("/vsimem/sunfield/{}.dxf", static_cast<const void*>(&tables));
    const Owned<const char*, VSIUnlink> removal(path.c_str());
    const double unit_m = write_with("DXF", path, tables, site);
    vsi_l_offset size = 0;
    const GByte* bytes = VSIGetMemFileBuffer(path.c_str(), &size, FALSE);
    std::string drawing(bytes, bytes + size);
    state_dxf_unit(drawing, unit_m);
    return drawing;
}

}  // namespace

void write_layers(const std::filesystem::path& path, std::span<const FileTable> tables, const Site& site) {
    if (ending_of(path) == ".dxf") {
        write_bytes(path, dxf_of(tables.first(1), site));
        return;
    }
    const bool is_package = ending_of(path) == ".gpkg";
    write_whole(path, [&](const std::filesystem::path& temporary) {
        write_with(is_package ? "GPKG" : "GeoJSON", checked_vsi_path(temporary),
                   is_package ? tables : tables.first(1), site);
    });
}

}  // namespace sunfield
