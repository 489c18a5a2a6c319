#include "import/vector/geojson.h"

#include <cpl_vsi.h>
#include <fmt/format.h>
#include <ogr_api.h>
#include <simdjson.h>

#include <algorithm>
#include <deque>
#include <future>
#include <thread>

#include "core/text.h"
#include "import/vector/feature_batches.h"

namespace sunfield {
namespace {

using Json = simdjson::dom::element;
using List = simdjson::dom::array;
using Object = simdjson::dom::object;

struct NotPlain : std::exception {};

constexpr std::size_t deepest = 32;
constexpr std::size_t largest_frame = 16U << 20U;

/// A parsed JSON text. Its elements are valid for as long as it lives.
class Document {
public:
    explicit Document(const std::string& text) {
        if (parser_->allocate(text.size(), deepest) != simdjson::SUCCESS ||
            parser_->parse(text).get(root_) != simdjson::SUCCESS) {
            throw NotPlain();
        }
    }

    [[nodiscard]] Json root() const { return root_; }

private:
    std::unique_ptr<simdjson::dom::parser> parser_ = std::make_unique<simdjson::dom::parser>();
    Json root_;
};

/// Returns a member of an object, or JSON null if there is no such member.
Json member(Json object, std::string_view name) {
    static const Document null("null");
    Json found;
    return object[name].get(found) == simdjson::SUCCESS ? found : null.root();
}

bool has_member(Json object, std::string_view name) {
    return object[name].error() == simdjson::SUCCESS;
}

std::string text_of(Json value) {
    if (value.is_string()) {
        return std::string(std::string_view(value));
    }
    if (value.is_int64()) {
        return std::to_string(value.get_int64().value());
    }
    if (value.type() == simdjson::dom::element_type::DOUBLE) {
        return fmt::format("{}", value.get_double().value());
    }
    if (!value.is_array()) {
        return value.is_null() ? "" : simdjson::minify(value);
    }
    std::vector<std::string> items;
    for (const Json item : List(value)) {
        if (item.is_array() || item.is_object()) {
            return simdjson::minify(value);
        }
        items.push_back(text_of(item));
    }
    return join(items, ";");
}

bool is_list(Json value) {
    return value.is_array() && List(value).size() > 0;
}

/// Appends a polygon to the footprint. Returns false if `rings` is anything but lists of positions.
bool add_polygon(Json rings, Footprint& footprint) {
    if (!is_list(rings)) {
        return false;
    }
    Polygon& polygon = footprint.emplace_back();
    for (const Json positions : List(rings)) {
        if (!is_list(positions)) {
            return false;
        }
        Ring& ring = polygon.emplace_back();
        ring.reserve(List(positions).size());
        for (const Json at : List(positions)) {
            glm::dvec2& point = ring.emplace_back();
            if (at.at(0).get(point.x) != simdjson::SUCCESS || at.at(1).get(point.y) != simdjson::SUCCESS) {
                return false;
            }
        }
    }
    return true;
}

/// Returns the polygons of a well-formed Polygon or MultiPolygon, and an empty footprint for any other
/// geometry.
Footprint polygons_in(Json geometry) {
    const std::string type = text_of(member(geometry, "type"));
    const Json coordinates = member(geometry, "coordinates");
    Footprint footprint;
    bool is_sound = type == "Polygon" ? add_polygon(coordinates, footprint)
                                      : type == "MultiPolygon" && is_list(coordinates);
    if (is_sound && type == "MultiPolygon") {
        // Four or more faces in space may be a solid, which GDAL reads with its z.
        is_sound =
            List(coordinates).size() < 4 || coordinates.at(0).at(0).at(0).at(2).error() != simdjson::SUCCESS;
        for (const Json rings : List(coordinates)) {
            is_sound = is_sound && add_polygon(rings, footprint);
        }
    }
    return is_sound ? std::move(footprint) : Footprint();
}

/// A list of features with its JSON parsed and its polygons extracted, which is the work that any thread can
/// do.
struct Batch {
    explicit Batch(const std::string& text) : document(text) {
        for (const Json feature : List(document.root())) {
            footprints.push_back(polygons_in(member(feature, "geometry")));
        }
    }

    Document document;
    std::vector<Footprint> footprints;
};

std::string crs_in(Json collection) {
    std::string name = "WGS84";
    for (const auto [key, value] : Object(collection)) {
        if (lower(key) == "crs" && value.is_object()) {
            name = text_of(member(member(value, "properties"), "name"));
            if (!name.starts_with("urn:ogc:def:crs:") && !name.starts_with("EPSG:")) {
                throw NotPlain();
            }
        }
    }
    return name;
}

/// Parses batches on other threads, and hands their features to the collector in order.
class Reader {
public:
    explicit Reader(FeatureCollector& collector) : collector_(collector) {}

    void add(std::string text) {
        parsing_.push_back(std::async(std::launch::async, [all = std::move(text)] { return Batch(all); }));
        collect(std::clamp(std::thread::hardware_concurrency(), 2U, 16U));
    }

    /// Hands the oldest batches to the collector until no more than `left` are pending.
    void collect(std::size_t left) {
        for (; parsing_.size() > left; parsing_.pop_front()) {
            Batch batch = parsing_.front().get();
            if (batch.footprints.empty()) {
                throw NotPlain();
            }
            auto footprint = batch.footprints.begin();
            for (const Json feature : List(batch.document.root())) {
                read_feature(feature, std::move(*footprint++));
            }
        }
    }

private:
    void read_feature(Json feature, Footprint footprint) {
        const Json properties = member(feature, "properties");
        if (!has_member(feature, "geometry") || !(properties.is_object() || properties.is_null()) ||
            (properties.is_null() && has_member(feature, "Properties"))) {
            throw NotPlain();
        }
        if (properties.is_object()) {
            for (const auto [key, value] : Object(properties)) {
                collector_.add_attribute(key, text_of(value));
            }
        }
        // Features are named and numbered as GDAL does it.
        const Json own_id = member(feature, "id");
        const Json id = own_id.is_int64() ? own_id : member(properties, "id");
        const std::int64_t number = id.is_int64() ? id.get_int64().value() : count_;
        ++count_;
        if (own_id.is_string() && collector_.attribute("id").empty()) {
            collector_.add_attribute("id", text_of(own_id));
        }
        if ((own_id.is_int64() || !id.is_int64()) && collector_.attribute("fid").empty()) {
            collector_.add_attribute("fid", std::to_string(number));
        }
        if (!footprint.empty()) {
            collector_.end_row(number, std::move(footprint));
            return;
        }
        const Json geometry = member(feature, "geometry");
        const Owned<OGRGeometryH, OGR_G_DestroyGeometry> other(
            geometry.is_object() ? OGR_G_CreateGeometryFromJson(simdjson::minify(geometry).c_str())
                                 : nullptr);
        collector_.end_row(number, other.get(),
                           text_of(member(geometry, "type")).ends_with("Polygon")
                               ? "its coordinates are not rings of numbers"
                               : "");
    }

    FeatureCollector& collector_;
    std::deque<std::future<Batch>> parsing_;
    std::int64_t count_ = 0;
};

Document parse_frame(const std::string& text) {
    return Document(std::string(without_utf8_mark(text)));
}

}  // namespace

bool read_plain_geojson(const std::string& path, FeatureCollector& collector,
                        const std::function<void(const std::string&)>& on_crs) {
    const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "rb"));
    Reader reader(collector);
    std::string crs;
    FeatureBatches batches([&](std::string batch) {
        if (crs.empty()) {
            crs = crs_in(parse_frame(batches.frame() + "]}").root());
            on_crs(crs);
        }
        reader.add(std::move(batch));
    });
    try {
        std::vector<char> bytes(1U << 16U);
        while (const std::size_t count = file && batches.frame().size() < largest_frame
                                             ? VSIFReadL(bytes.data(), 1, bytes.size(), file.get())
                                             : 0) {
            batches.add({bytes.data(), count});
        }
        reader.collect(0);
        const Document frame = parse_frame(batches.frame());
        return !crs.empty() && text_of(member(frame.root(), "type")) == "FeatureCollection" &&
               crs_in(frame.root()) == crs;
    } catch (const NotPlain&) {
        return false;
    }
}

}  // namespace sunfield
