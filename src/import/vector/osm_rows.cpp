#include "import/vector/osm_rows.h"

#include <gdal.h>
#include <ogr_api.h>

#include <map>
#include <tuple>

#include "geo/ogr_geometry.h"
#include "import/vector/ogr_rows.h"
#include "import/vector/osm_deletions.h"
#include "import/vector/street_tags.h"

namespace sunfield {
namespace {

/// GDAL drops a closed way once it has built a relation with that way as an outer ring, whatever the way's
/// own tags. So the relations are read in one pass, and the closed ways in another that builds no relations.
class OsmReader {
public:
    OsmReader(const Layer& layer, Subject subject, FeatureSet& set, GdalScope& gdal,
              FeatureCollector& collector)
        : layer_(layer),
          wants_buildings_(subject == Subject::buildings),
          set_(set),
          gdal_(gdal),
          collector_(collector),
          deleted_(deleted_elements(layer.path)) {}

    /// Reads the named layers, which come mixed, in the order of the file. Only the areas that are elements
    /// of `area_type` are read.
    void read(const std::string& layers, OsmType area_type) {
        GDALDatasetH extract = layer_.dataset.get();
        GDALDatasetExecuteSQL(extract, ("SET interest_layers = " + layers).c_str(), nullptr, nullptr);
        OGR_L_SetAttributeFilter(layer_.handle,
                                 area_type == OsmType::way ? "osm_way_id IS NOT NULL" : "osm_id IS NOT NULL");
        GDALDatasetResetReading(extract);
        OGRLayerH source = nullptr;
        while (const Owned<OGRFeatureH, OGR_F_Destroy> feature{
            GDALDatasetGetNextFeature(extract, &source, nullptr, nullptr, nullptr)}) {
            const bool is_area = source == layer_.handle;
            const OsmType type = is_area                                 ? area_type
                                 : OGR_L_GetGeomType(source) == wkbPoint ? OsmType::node
                                                                         : OsmType::way;
            const std::string trouble = gdal_.take_failure();
            if (!deleted_.contains({type, OGR_F_GetFID(feature.get())})) {
                add(feature.get(), type, is_area, trouble);
            }
        }
        require_whole(set_.file, gdal_.take_failure());
    }

private:
    /// Identifies a ring by the kind of thing that it outlines, its number of points and its bounds.
    using RingKey = std::tuple<std::string_view, std::size_t, double, double, double, double>;

    /// The polygon and name that a way inherits from a relation of the same kind whose outer ring it is.
    struct Outlined {
        Polygon polygon;
        std::string name;
    };

    static RingKey key_of(std::string_view kind, const Ring& ring) {
        const Box2 box = bounds({{ring}});
        return {kind, ring.size(), box.min.x, box.min.y, box.max.x, box.max.y};
    }

    /// Returns the kind of feature that the row being read describes, or an empty string if it is not wanted.
    [[nodiscard]] std::string_view kind_of_row(OsmType type) const {
        const Tags tags = collector_.tags();
        if (wants_buildings_) {
            return tags.affirms("building:part") ? "part" : tags.affirms("building") ? "building" : "";
        }
        if (tags.is("natural", "coastline tree tree_row")) {
            return "coast or trees";
        }
        if (type == OsmType::node && !tags["addr:housenumber"].empty()) {
            return "address";
        }
        const std::optional<LandUse> use = use_from_tags(tags, false);
        return use ? name_of(use->kind) : fixture_from_tags(tags) ? "fixture" : "";
    }

    void add(OGRFeatureH feature, OsmType type, bool is_area, const std::string& trouble) {
        const std::int64_t id = OGR_F_GetFID(feature);
        if (wants_buildings_) {
            collector_.add_attribute(type == OsmType::way ? "osm_way_id" : "osm_id", std::to_string(id));
        }
        collector_.add_attribute("tags",
                                 OGR_F_GetFieldAsString(feature, OGR_F_GetFieldIndex(feature, "all_tags")));
        const std::string_view kind = kind_of_row(type);
        if (kind.empty()) {
            collector_.discard_row();
            return;
        }
        if (wants_buildings_ && collector_.attribute("fid").empty()) {
            collector_.add_attribute("fid", std::to_string(id));
        }
        OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
        const Footprint polygons = is_area && geometry != nullptr ? parts_of(geometry).polygons : Footprint();
        if (type == OsmType::relation) {
            for (const Polygon& polygon : polygons) {
                relation_polygons_.emplace(key_of(kind, polygon[0]),
                                           Outlined{wants_buildings_ ? polygon : Polygon(),
                                                    std::string(collector_.attribute("name"))});
            }
        }
        // Mappers often repeat a relation's tags on its outer way, which must not fill the courtyards or
        // flood the islands. A building is still kept, since it may be the way that has the height.
        const auto repeated = type == OsmType::way && polygons.size() == 1
                                  ? relation_polygons_.find(key_of(kind, polygons[0][0]))
                                  : relation_polygons_.end();
        if (repeated == relation_polygons_.end()) {
            collector_.end_row(id, geometry, trouble);
        } else if (wants_buildings_) {
            collector_.add_attribute("name",
                                     collector_.attribute("name").empty() ? repeated->second.name : "");
            collector_.end_row(id, Footprint{repeated->second.polygon});
        } else {
            collector_.discard_row();
        }
    }

    const Layer& layer_;
    bool wants_buildings_;
    FeatureSet& set_;
    GdalScope& gdal_;
    FeatureCollector& collector_;
    std::set<OsmElement> deleted_;
    std::map<RingKey, Outlined> relation_polygons_;
};

}  // namespace

void read_osm_rows(const Layer& layer, Subject subject, FeatureSet& set, GdalScope& gdal,
                   FeatureCollector& collector) {
    OsmReader reader(layer, subject, set, gdal, collector);
    reader.read(subject == Subject::buildings ? "multipolygons" : "points,lines,multipolygons",
                OsmType::relation);
    reader.read("multipolygons", OsmType::way);
    if (OGREnvelope stated;
        subject != Subject::buildings && OGR_L_GetExtent(layer.handle, &stated, FALSE) == OGRERR_NONE) {
        set.stated_bounds = {{stated.MinX, stated.MinY}, {stated.MaxX, stated.MaxY}};
    }
    gdal.take_failure();
}

}  // namespace sunfield
