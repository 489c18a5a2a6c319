#include "import/vector/read_features.h"

#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "core/fail.h"
#include "core/text.h"
#include "geo/sandbox.h"
#include "import/formats.h"
#include "import/models/cityjson.h"
#include "import/vector/csv.h"
#include "import/vector/feature_crs.h"
#include "import/vector/geojson.h"
#include "import/vector/layers.h"
#include "import/vector/lon_lat.h"
#include "import/vector/memory_features.h"
#include "import/vector/ogr_rows.h"
#include "import/vector/osm_rows.h"

namespace sunfield {
namespace {

struct Request {
    const Input& input;
    const ImportDefaults& defaults;
    const std::optional<Circle>& around;
    AttributeTable& attributes;
    Observer& observer;
    Subject subject;
};

/// One pass over an input, from the file's rows to longitude and latitude.
class Reading {
public:
    Reading(const Request& request, GdalScope& gdal)
        : request_(request),
          gdal_(gdal),
          collector_(set_, request.attributes, request.observer, request.subject) {
        set_.file = request.input.path.string();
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

    void read_with(const Format& format) {
        const std::string named = format.read(request_.input, collector_);
        adopt(request_.input.crs.empty() && !named.empty() ? parse_crs(named, set_.file) : find_crs(named));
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
            read_ogr_rows(layer, set_.file, gdal_, collector_);
        }
    }

    FeatureSet finish() {
        collector_.finish();
        if (request_.input.swap_axes) {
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
        if (set_.is_shells) {
            elevations_to_metres(set_, crs_.get(), request_.input.height_unit);
        }
        set_.crs = projected_wkt(crs_.get());
        to_lon_lat(set_, crs_.get());
        if (request_.around && request_.subject == Subject::buildings) {
            crop(set_, *request_.around);
        }
        return std::move(set_);
    }

private:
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
        const std::optional<Box2> window =
            has_window ? box_around(*request_.around, crs_.get()) : std::nullopt;
        collector_.keep_within(window);
        return window;
    }

    const Request& request_;
    GdalScope& gdal_;
    FeatureSet set_;
    FeatureCollector collector_;
    Crs crs_;
};

FeatureSet read_input(const Request& request, bool sealed) {
    GdalScope gdal;
    if (request.input.features) {
        Reading given(request, gdal);
        given.read_memory();
        return given.finish();
    }
    if (const Format* format = reader_for(request.input);
        format != nullptr && (request.subject == Subject::buildings || !format->is_only_buildings)) {
        Reading own(request, gdal);
        own.read_with(*format);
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
    run_offline([&](bool sealed) {
        set = read_input({input, defaults, around, attributes, observer, subject}, sealed);
    });
    return set;
}

}  // namespace sunfield
