#include "import/vector/read_features.h"

#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/sandbox.h"
#include "import/formats.h"
#include "import/raster/vertical_units.h"
#include "import/vector/axis_order.h"
#include "import/vector/csv.h"
#include "import/vector/drawing.h"
#include "import/vector/feature_crs.h"
#include "import/vector/geojson.h"
#include "import/vector/layers.h"
#include "import/vector/lon_lat.h"
#include "import/vector/memory_features.h"
#include "import/vector/ogr_rows.h"
#include "import/vector/osm_rows.h"
#include "import/vector/parquet.h"

namespace sunfield {
namespace {

struct Request {
    const Input& input;
    const ImportDefaults& defaults;
    const std::optional<Circle>& around;
    AttributeTable& attributes;
    Observer& observer;
    Subject subject;
    const std::optional<ParquetRows>& parquet;
};

/// Scales the elevations of the set's shells by the unit that the user stated, else by that of the vertical
/// CRS, else by the unit of the plan. `crs` may be null.
void elevations_to_metres(FeatureSet& set, CrsHandle crs, const std::string& stated_unit) {
    if (std::ranges::none_of(set.features, has_shell)) {
        return;
    }
    const double plan_unit_m =
        crs != nullptr && OSRIsProjected(crs) != 0 ? OSRGetLinearUnits(crs, nullptr) : 1;
    const double unit_m =
        metres_per(stated_unit).value_or(vertical_axis(crs).value_or(VerticalAxis{plan_unit_m}).unit_m);
    for (const Feature& feature : set.features) {
        if (has_shell(feature)) {
            feature.building.shell->for_each_place([&](glm::dvec3& point) { point.z *= unit_m; });
        }
    }
}

/// One pass over an input, from the file's rows to longitude and latitude.
class Reading {
public:
    using Solids = FeatureCollector::Solids;

    Reading(const Request& request, GdalScope& gdal)
        : request_(request),
          gdal_(gdal),
          collector_(set_, request.attributes, request.observer, request.subject) {
        set_.file = request.input.path.string();
        collector_.set_solids(request.defaults.takes_solids ? Solids::taken : Solids::flattened);
    }

    /// Tries the fast GeoJSON reader. Returns false if the input is not plain GeoJSON, after which this
    /// object must not be used again.
    bool read_plain() {
        const std::optional<std::string> path = lone_geojson(request_.input.path);
        const auto on_crs = [&](const std::string& name) {
            // A file that names an unknown CRS can still be read with a known one.
            adopt(request_.input.crs.empty() ? parse_crs(name, set_.file) : find_crs(name));
        };
        const bool done = path && request_.input.layer.empty() && request_.input.encoding.empty() &&
                          read_plain_geojson(*path, collector_, on_crs);
        gdal_.take_failure();
        return done;
    }

    void read_memory() {
        adopt(nullptr);
        read_memory_features(*request_.input.features, collector_);
    }

    /// Reads with a function that is given the collector, and a function to tell the file's CRS to.
    void read_with(const std::function<void(FeatureCollector&, const OnCrs&)>& read) {
        adopt(nullptr);
        collector_.keep_within(request_.input.crs.empty() ? std::nullopt : window_);
        read(collector_, [&](const std::string& named) {
            adopt(request_.input.crs.empty() && !named.empty() ? parse_crs(named, set_.file)
                                                               : find_crs(named));
        });
    }

    void read_layers(bool sealed) {
        const std::vector<Layer> layers = open_layers(request_.input, request_.defaults.layer, gdal_, sealed,
                                                      request_.observer, request_.subject);
        OGRLayerH first = layers.front().handle;
        Crs declared = first == nullptr ? nullptr : usable_crs(OGR_L_GetSpatialRef(first));
        if (const std::string reason = gdal_.take_failure(); !reason.empty() && first != nullptr) {
            const bool is_prj = !declared && layers.front().driver == "ESRI Shapefile";
            set_.warn(fmt::format(
                "{}. GDAL says: {}",
                is_prj ? "its .prj file may be damaged" : "some of it may be damaged, or not on this machine",
                reason));
        }
        set_.is_osm = layers.front().driver == "OSM";
        GDALDatasetH dataset = layers.front().dataset.get();
        for (int i = 0; layers.front().driver == "GPKG" && i < GDALDatasetGetLayerCount(dataset); ++i) {
            set_.layers.emplace_back(OGR_L_GetName(GDALDatasetGetLayer(dataset, i)));
        }
        const std::optional<Box2> window = adopt(std::move(declared));
        if (set_.is_osm) {
            // The window is not passed on: this reader filters nodes, and would break the buildings at its
            // edge.
            read_osm_rows(layers.front(), request_.subject, set_, gdal_, collector_);
            return;
        }
        for (const Layer& layer : layers) {
            collector_.set_encoding_is_known(knows_its_encoding(layer, request_.input));
            if (layer.text && !layer.text->warning().empty()) {
                set_.warnings.push_back(layer.text->warning());
            }
            if (layer.handle == nullptr) {
                read_footprint_table(layer.path, set_, collector_);
                continue;
            }
            if (window && OGR_L_GetGeomType(layer.handle) != wkbNone) {
                OGR_L_SetSpatialFilterRect(layer.handle, window->min.x, window->min.y, window->max.x,
                                           window->max.y);
            }
            gdal_.take_failure();
            const bool is_drawing = layer.driver == "DXF" && collector_.solids() != Solids::flattened;
            collector_.set_solids(is_drawing ? Solids::taken_as_pieces : collector_.solids());
            read_ogr_rows(layer, set_.file, gdal_, collector_);
            if (is_drawing) {
                add_meshes(layer);
            }
        }
    }

    FeatureSet finish() {
        collector_.finish();
        if (request_.input.swap_axes || has_north_first(set_, crs_.get())) {
            for (Feature& feature : set_.features) {
                for_each_point(feature.building.footprint,
                               [](glm::dvec2& point) { std::swap(point.x, point.y); });
            }
        }
        if (!crs_ && !collector_.srid().empty() && collector_.srid() != "0") {
            crs_ = parse_crs(collector_.srid(), set_.file);
        }
        if (may_take_spare_crs() && !fits(crs_.get(), set_)) {
            crs_ = parse_crs(request_.defaults.crs, set_.file);
        }
        set_.plan_in_feet = is_in_feet(crs_.get());
        elevations_to_metres(set_, crs_.get(), request_.input.height_unit);
        set_.crs = projected_wkt(crs_.get());
        to_lon_lat(set_, crs_.get());
        if (request_.around && request_.subject == Subject::buildings) {
            crop(set_, *request_.around);
        }
        return std::move(set_);
    }

private:
    void add_meshes(const Layer& drawing) {
        const std::string& layer =
            request_.input.layer.empty() ? request_.defaults.layer : request_.input.layer;
        DrawingExtras extras =
            read_drawing_extras(drawing.path, set_.file, lower(layer) == "entities" ? "" : layer);
        for (std::int64_t number = 0; std::vector<SpaceFace> & faces : extras.meshes) {
            collector_.end_row_with_faces(number++, std::move(faces));
        }
        if (!extras.warning.empty()) {
            set_.warn(extras.warning);
        }
    }

    [[nodiscard]] bool may_take_spare_crs() const {
        return !set_.is_osm && request_.input.crs.empty() && !request_.defaults.crs.empty() &&
               (!crs_ || OSRIsGeographic(crs_.get()) != 0);
    }

    /// Chooses between the file's CRS and the input's. Returns the box worth reading, in that CRS, if it is
    /// known by now.
    std::optional<Box2> adopt(Crs declared) {
        const Input& input = request_.input;
        // OpenStreetMap is in WGS 84 by definition.
        if (input.crs.empty() || set_.is_osm) {
            crs_ = std::move(declared);
        } else {
            crs_ = parse_crs(input.crs, set_.file);
            if (declared && OSRIsProjected(declared.get()) != 0 &&
                OSRIsSame(declared.get(), crs_.get()) == 0) {
                set_.warn(fmt::format("it names {} as its CRS, but {} was used as asked.",
                                      OSRGetName(declared.get()), in_quotes(input.crs)));
            }
        }
        const bool has_window = request_.around && !input.swap_axes && !may_take_spare_crs();
        window_ = has_window ? box_around(*request_.around, crs_.get()) : request_.defaults.window;
        collector_.keep_within(window_);
        return window_;
    }

    const Request& request_;
    GdalScope& gdal_;
    FeatureSet set_;
    FeatureCollector collector_;
    Crs crs_;
    std::optional<Box2> window_;
};

FeatureSet read_input(const Request& request, bool sealed) {
    GdalScope gdal;
    if (request.input.features) {
        Reading given(request, gdal);
        given.read_memory();
        return given.finish();
    }
    if (const Format* format = reader_for(request.input); format != nullptr || request.parquet) {
        Reading own(request, gdal);
        own.read_with([&](FeatureCollector& collector, const OnCrs& on_crs) {
            request.parquet ? request.parquet->read(collector, on_crs)
                            : format->read(request.input, collector, on_crs);
        });
        return own.finish();
    }
    if (Reading plain(request, gdal); plain.read_plain()) {
        return plain.finish();
    }
    Reading reading(request, gdal);
    reading.read_layers(sealed);
    return reading.finish();
}

}  // namespace

FeatureSet read_footprints(const Input& input, const ImportDefaults& defaults,
                           const std::optional<Circle>& around, AttributeTable& attributes,
                           Observer& observer, Subject subject) {
    FeatureSet set;
    observer.progress("Reading", -1);
    if (!input.features) {
        require_file(input.path);
    }
    std::optional<ParquetRows> parquet;
    if (is_parquet(input)) {
        parquet.emplace(input, around, observer);
    }
    run_offline([&](bool sealed) {
        set = read_input({input, defaults, around, attributes, observer, subject, parquet}, sealed);
    });
    return set;
}

}  // namespace sunfield
