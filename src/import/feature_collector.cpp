#include "import/feature_collector.h"

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "core/text.h"
#include "import/gdal.h"
#include "import/nested_tags.h"

namespace sunfield {
namespace {

using Geometry = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

Ring points_of(OGRGeometryH line) {
    Ring ring(OGR_G_GetPointCount(line));
    if (!ring.empty()) {
        OGR_G_GetPoints(line, &ring[0].x, sizeof(glm::dvec2), &ring[0].y, sizeof(glm::dvec2), nullptr, 0);
    }
    return ring;
}

void gather(OGRGeometryH geometry, Footprint& polygons, Footprint& closed_lines) {
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
    const int members = OGR_G_GetGeometryCount(geometry);
    if (type == wkbPolygon || type == wkbTriangle) {
        Polygon polygon;
        for (int i = 0; i < members; ++i) {
            polygon.push_back(points_of(OGR_G_GetGeometryRef(geometry, i)));
        }
        if (!polygon.empty() && !polygon[0].empty()) {
            polygons.push_back(std::move(polygon));
        }
    } else if (type == wkbLineString) {
        if (Ring ring = points_of(geometry); ring.size() > 3 && ring.front() == ring.back()) {
            closed_lines.push_back({std::move(ring)});
        }
    } else if (type == wkbCurvePolygon || type == wkbCompoundCurve || type == wkbCircularString) {
        if (const Geometry straight(OGR_G_GetLinearGeometry(geometry, 0, nullptr)); straight) {
            gather(straight.get(), polygons, closed_lines);
        }
    } else {
        for (int i = 0; i < members; ++i) {
            gather(OGR_G_GetGeometryRef(geometry, i), polygons, closed_lines);
        }
    }
}

}  // namespace

bool is_geometry_column(std::string_view name) {
    constexpr auto names =
        std::to_array<std::string_view>({"geometry", "geom", "the_geom", "shape", "footprint", "polygon"});
    const std::string word = lower(trim(name));
    return std::ranges::find(names, word) != names.end() || word.starts_with("wkt") || word.ends_with("wkt");
}

FeatureCollector::FeatureCollector(FeatureSet& set, AttributeTable& attributes, Observer& observer)
    : set_(set), attributes_(attributes), observer_(observer) {}

void FeatureCollector::add_attribute(std::string_view name, std::string_view value) {
    if (!add_nested_tags(value, attributes_)) {
        attributes_.add(trim(name), value);
    }
}

std::string_view FeatureCollector::attribute(std::string_view name) const {
    for (const AttributeTable::Entry& entry : attributes_.open_row()) {
        if (attributes_.names()[entry.name] == name) {
            return attributes_.value(entry);
        }
    }
    return {};
}

void FeatureCollector::end_row(std::int64_t number, OGRGeometryH geometry, std::string_view trouble) {
    if (rows_++ % 4096 == 0) {
        observer_.progress("Reading", static_cast<double>(rows_) / static_cast<double>(expected_rows_));
    }
    Footprint polygons;
    Footprint lines;
    if (geometry != nullptr) {
        gather(geometry, polygons, lines);
    }
    if (polygons.empty() && lines.empty()) {
        no_polygon_.add(number, trouble);
        discard_row();
        return;
    }
    std::vector<Feature>& list = polygons.empty() ? closed_lines_ : set_.features;
    Feature& feature = list.emplace_back();
    feature.number = number;
    feature.building.footprint = std::move(polygons.empty() ? lines : polygons);
    feature.building.row = attributes_.commit_row();
    if (feature.building.row >= max_features) {
        refuse("{}: there are more than {} footprints. Read a part of them with --around LAT,LON,METRES.",
               set_.file, grouped(max_features));
    }
    if (point_count(feature.building.footprint) > max_footprint_points) {
        refuse("{}: {} {} has more than {} points. Simplify it, or split it into single buildings.",
               set_.file, set_.numbering, number, grouped(max_footprint_points));
    }
}

void FeatureCollector::end_row_with_wkt(std::int64_t number, std::string_view wkt) {
    std::string text(trim(wkt));
    if (text.empty() && attributes_.open_row().empty()) {
        return;  // An empty row of a spreadsheet is no feature.
    }
    char* cursor = text.data();
    OGRGeometryH parsed = nullptr;
    OGR_G_CreateFromWkt(&cursor, nullptr, &parsed);
    const Geometry geometry(parsed);
    end_row(number, parsed, geometry || text.empty() ? "" : in_quotes(text) + " is not WKT");
}

void FeatureCollector::discard_row() {
    attributes_.discard_row();
}

void FeatureCollector::finish() {
    // CAD drawings outline their buildings with closed lines. Among polygons, such a line is something else.
    if (set_.features.empty()) {
        set_.features = std::move(closed_lines_);
    } else {
        for (const Feature& line : closed_lines_) {
            no_polygon_.add(line.number);
        }
    }
    set_.skip(no_polygon_, "no polygon");
}

}  // namespace sunfield
