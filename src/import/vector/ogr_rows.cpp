#include "import/vector/ogr_rows.h"

#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gdal.h>
#include <ogr_api.h>

#include <map>
#include <span>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

/// Formats a list field as OpenStreetMap writes lists, with semicolons.
template <class Item>
std::string list_text(OGRFeatureH feature, int index, const Item* (*get)(OGRFeatureH, int, int*)) {
    int count = 0;
    const Item* items = get(feature, index, &count);
    return fmt::format("{}", fmt::join(std::span(items, count), ";"));
}

std::string field_text(OGRFeatureH feature, int index) {
    if (OGR_F_IsFieldSetAndNotNull(feature, index) == 0) {
        return {};
    }
    OGRFieldDefnH field = OGR_F_GetFieldDefnRef(feature, index);
    if (OGR_Fld_GetSubType(field) == OFSTBoolean) {
        return OGR_F_GetFieldAsInteger(feature, index) != 0 ? "true" : "false";
    }
    switch (OGR_Fld_GetType(field)) {
        case OFTReal: {
            const double value = OGR_F_GetFieldAsDouble(feature, index);
            return OGR_Fld_GetSubType(field) == OFSTFloat32 ? fmt::format("{}", static_cast<float>(value))
                                                            : fmt::format("{}", value);
        }
        case OFTIntegerList:
            return list_text(feature, index, OGR_F_GetFieldAsIntegerList);
        case OFTInteger64List:
            return list_text(feature, index, OGR_F_GetFieldAsInteger64List);
        case OFTRealList:
            return list_text(feature, index, OGR_F_GetFieldAsDoubleList);
        case OFTStringList: {
            char** items = OGR_F_GetFieldAsStringList(feature, index);
            return join({items, items + CSLCount(items)}, ";");
        }
        case OFTBinary:
            return {};
        default:
            return OGR_F_GetFieldAsString(feature, index);
    }
}

void add_fields(OGRFeatureH feature, const std::vector<std::string>& names, std::size_t except,
                FeatureCollector& collector) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i != except) {
            collector.add_attribute(names[i], field_text(feature, static_cast<int>(i)));
        }
    }
}

/// Finds the attributes of 3DBAG's solids in the layer of its buildings.
class PandJoin {
public:
    explicit PandJoin(const Layer& solids) {
        pand_.handle =
            is_3dbag_solids(solids) ? GDALDatasetGetLayerByName(solids.dataset.get(), "pand") : nullptr;
        if (pand_.handle == nullptr) {
            return;
        }
        names_ = field_names(pand_);
        const int key = OGR_L_FindFieldIndex(pand_.handle, id_field, TRUE);
        OGR_L_SetSpatialFilter(pand_.handle, OGR_L_GetSpatialFilter(solids.handle));
        while (const OgrFeature feature{key < 0 ? nullptr : OGR_L_GetNextFeature(pand_.handle)}) {
            rows_.emplace(field_text(feature.get(), key), OGR_F_GetFID(feature.get()));
        }
    }

    /// Adds the fields that the row being read lacks.
    void add_to(FeatureCollector& collector) const {
        const auto found = rows_.empty() ? rows_.end() : rows_.find(collector.attribute(id_field));
        const OgrFeature feature(found == rows_.end() ? nullptr
                                                      : OGR_L_GetFeature(pand_.handle, found->second));
        for (int i = 0; feature && i < std::ssize(names_); ++i) {
            if (collector.attribute(names_[i]).empty()) {
                collector.add_attribute(names_[i], field_text(feature.get(), i));
            }
        }
    }

private:
    using OgrFeature = Owned<OGRFeatureH, OGR_F_Destroy>;
    static constexpr const char* id_field = "identificatie";

    Layer pand_;
    std::vector<std::string> names_;
    std::map<std::string, std::int64_t, std::less<>> rows_;
};

}  // namespace

void require_whole(const std::string& file, const std::string& reason) {
    if (reason.find("DBF file") != std::string::npos) {
        refuse("{}: its .dbf file is damaged or incomplete. Copy or export the Shapefile again.", file);
    }
    if (!reason.empty()) {
        refuse(
            "{}: the file is damaged or incomplete, or it refers to something that is not a local file. GDAL "
            "says: {}",
            file, reason);
    }
}

void read_ogr_rows(const Layer& layer, const std::string& file, GdalScope& gdal,
                   FeatureCollector& collector) {
    const std::vector<std::string> names = field_names(layer);
    const bool is_table = OGR_L_GetGeomType(layer.handle) == wkbNone;
    const std::size_t wkt_column = is_table ? geometry_column(names).value_or(names.size()) : names.size();
    const auto xy = is_table ? point_columns(names) : std::nullopt;
    // GDAL keeps a GeoPackage's key, and the id member of a GeoJSON feature, apart from the fields.
    const std::string id_column = OGR_L_GetFIDColumn(layer.handle);
    const std::string id_name = id_column.empty() ? "fid" : id_column;
    if (OGR_L_TestCapability(layer.handle, OLCFastFeatureCount) != 0) {
        collector.expect_rows(OGR_L_GetFeatureCount(layer.handle, FALSE));
    }
    const PandJoin pand(layer);
    while (const Owned<OGRFeatureH, OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer.handle)}) {
        add_fields(feature.get(), names, wkt_column, collector);
        pand.add_to(collector);
        const std::int64_t id = OGR_F_GetFID(feature.get());
        const std::string trouble = gdal.take_failure();
        // A Shapefile that is cut short goes on giving rows, with no shapes.
        if (trouble.find("fread") != std::string::npos) {
            require_whole(file, trouble);
        }
        const bool has_wkt = wkt_column < names.size();
        const std::string wkt = has_wkt ? field_text(feature.get(), static_cast<int>(wkt_column)) : "";
        if (has_wkt && !(xy && only_says_point(wkt))) {
            collector.end_row_with_wkt(id, wkt);
        } else if (xy) {
            collector.end_row_with_point(id, field_text(feature.get(), static_cast<int>((*xy)[0])),
                                         field_text(feature.get(), static_cast<int>((*xy)[1])));
        } else {
            if (collector.attribute(id_name).empty()) {
                collector.add_attribute(id_name, std::to_string(id));
            }
            collector.end_row(id, OGR_F_GetGeometryRef(feature.get()),
                              is_table ? "there is no column named WKT" : trouble);
        }
    }
    require_whole(file, gdal.take_failure());
}

}  // namespace sunfield
