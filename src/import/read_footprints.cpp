#include "import/read_footprints.h"

#include <cpl_conv.h>

#include "core/fail.h"
#include "core/text.h"
#include "import/crs.h"
#include "import/csv.h"
#include "import/globe.h"
#include "import/layers.h"
#include "import/offline.h"

namespace sunfield {
namespace {

std::string field_text(OGRFeatureH feature, int index, OGRFieldType type) {
    switch (type) {
        case OFTReal:
            return fmt::format("{}", OGR_F_GetFieldAsDouble(feature, index));
        case OFTBinary:
            return {};
        default:
            return OGR_F_GetFieldAsString(feature, index);
    }
}

bool is_osm_building(const FeatureCollector& collector) {
    const auto says_yes = [&](const char* tag) {
        return !collector.attribute(tag).empty() && collector.attribute(tag) != "no";
    };
    return (says_yes("building") || says_yes("building:part")) &&
           collector.attribute("location") != "underground";
}

void read_features(const Layer& layer, const std::string& file, GdalScope& gdal,
                   FeatureCollector& collector) {
    OGRFeatureDefnH schema = OGR_L_GetLayerDefn(layer.handle);
    const bool is_table = OGR_FD_GetGeomFieldCount(schema) == 0;
    const std::string id_column = OGR_L_GetFIDColumn(layer.handle);
    if (OGR_L_TestCapability(layer.handle, OLCFastFeatureCount) != 0) {
        collector.expect_rows(OGR_L_GetFeatureCount(layer.handle, FALSE));
    }
    while (const Owned<OGRFeatureH, OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer.handle)}) {
        std::string wkt;
        for (int i = 0; i < OGR_FD_GetFieldCount(schema); ++i) {
            if (OGR_F_IsFieldSetAndNotNull(feature.get(), i) == 0) {
                continue;
            }
            OGRFieldDefnH field = OGR_FD_GetFieldDefn(schema, i);
            const std::string text = field_text(feature.get(), i, OGR_Fld_GetType(field));
            if (is_table && is_geometry_column(OGR_Fld_GetNameRef(field))) {
                wkt = text;
            } else {
                collector.add_attribute(OGR_Fld_GetNameRef(field), text);
            }
        }
        const std::int64_t id = OGR_F_GetFID(feature.get());
        const std::string trouble = gdal.take_failure();
        if (is_table) {
            collector.end_row_with_wkt(id, wkt);
        } else if (layer.driver == "OSM" && !is_osm_building(collector)) {
            collector.discard_row();
        } else {
            // GDAL keeps a GeoPackage's key, and the id member of a GeoJSON feature, apart from the fields.
            if (const std::string name = id_column.empty() ? "fid" : id_column;
                collector.attribute(name).empty()) {
                collector.add_attribute(name, std::to_string(id));
            }
            collector.end_row(id, OGR_F_GetGeometryRef(feature.get()), trouble);
        }
    }
    if (const std::string reason = gdal.take_failure(); !reason.empty()) {
        refuse(
            "{}: the file is damaged or incomplete, or it refers to something that is not a local file. GDAL "
            "says: {}",
            file, reason);
    }
}

struct Request {
    const Input& input;
    const std::string& spare_crs;
    const std::optional<Circle>& around;
    AttributeTable& attributes;
    Observer& observer;
};

FeatureSet read_layer(const Layer& layer, const Request& request, GdalScope& gdal) {
    const Input& input = request.input;
    FeatureSet set;
    set.file = input.path.string();
    Crs crs = layer.handle == nullptr ? nullptr : usable_crs(OGR_L_GetSpatialRef(layer.handle));
    if (!input.crs.empty()) {
        Crs given = parse_crs(input.crs, set.file);
        if (crs && OSRIsProjected(crs.get()) != 0 && OSRIsSame(crs.get(), given.get()) == 0) {
            set.warn(fmt::format("it names {} as its CRS, but {} was used as asked.", OSRGetName(crs.get()),
                                 in_quotes(input.crs)));
        }
        crs = std::move(given);
    }

    FeatureCollector collector(set, request.attributes, request.observer);
    if (layer.handle == nullptr) {
        set.numbering = "row";
        read_footprint_table(layer.path, set.file, collector);
    } else {
        // OpenStreetMap's reader filters nodes, and would break the buildings that reach out of the box.
        if (request.around && crs && !input.swap_axes && request.spare_crs.empty() && layer.driver != "OSM") {
            if (const std::optional<Box2> box = box_around(*request.around, crs.get())) {
                OGR_L_SetSpatialFilterRect(layer.handle, box->min.x, box->min.y, box->max.x, box->max.y);
            }
            gdal.take_failure();
        }
        read_features(layer, set.file, gdal, collector);
    }
    collector.finish();

    if (input.swap_axes) {
        for (Feature& feature : set.features) {
            for_each_point(feature.building.footprint,
                           [](glm::dvec2& point) { std::swap(point.x, point.y); });
        }
    }
    if (input.crs.empty() && !request.spare_crs.empty() && !fits(crs.get(), set)) {
        crs = parse_crs(request.spare_crs, set.file);
    }
    set.plan_in_feet = is_in_feet(crs.get());
    to_lon_lat(set, crs.get());
    gdal.take_failure();
    if (request.around) {
        crop(set, *request.around);
    }
    return set;
}

}  // namespace

std::vector<FeatureSet> read_footprints(const Input& input, const std::string& spare_crs,
                                        const std::optional<Circle>& around, AttributeTable& attributes,
                                        Observer& observer) {
    std::vector<FeatureSet> sets;
    observer.progress("Reading", -1);
    run_offline([&](bool sealed) {
        GdalScope gdal;
        for (const Layer& layer : open_layers(input, gdal, sealed)) {
            sets.push_back(read_layer(layer, {input, spare_crs, around, attributes, observer}, gdal));
        }
    });
    return sets;
}

}  // namespace sunfield
