#include "import/geojson.h"

#include <cpl_vsi.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <ogr_api.h>

#include <algorithm>
#include <istream>
#include <streambuf>

#include "core/text.h"
#include "import/gdal.h"

namespace sunfield {
namespace {

using Json = nlohmann::ordered_json;

struct NotPlain : std::exception {};

class VirtualFileBuffer : public std::streambuf {
public:
    explicit VirtualFileBuffer(const std::string& path) : file_(VSIFOpenL(path.c_str(), "rb")) {}

protected:
    int_type underflow() override {
        const std::size_t count = file_ ? VSIFReadL(bytes_.data(), 1, bytes_.size(), file_.get()) : 0;
        setg(bytes_.data(), bytes_.data(), bytes_.data() + count);
        return count == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_[0]);
    }

private:
    Owned<VSILFILE*, VSIFCloseL> file_;
    std::vector<char> bytes_ = std::vector<char>(1U << 16U);
};

/// Null if there is no such member.
const Json& member(const Json& object, const char* name) {
    static const Json null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    if (value.is_number_float()) {
        return fmt::format("{}", value.get<double>());
    }
    if (value.is_array() && std::ranges::all_of(value, &Json::is_primitive)) {
        std::vector<std::string> items(value.size());
        std::ranges::transform(value, items.begin(), text_of);
        return join(items, ";");
    }
    return value.is_null() ? "" : value.dump();
}

bool is_list(const Json& value) {
    return value.is_array() && !value.empty();
}

/// Returns false if `rings` is anything but lists of positions.
bool add_polygon(const Json& rings, Footprint& footprint) {
    if (!is_list(rings) || !std::ranges::all_of(rings, is_list)) {
        return false;
    }
    Polygon& polygon = footprint.emplace_back();
    for (const Json& positions : rings) {
        Ring& ring = polygon.emplace_back();
        ring.reserve(positions.size());
        for (const Json& at : positions) {
            if (!at.is_array() || at.size() < 2 || !at[0].is_number() || !at[1].is_number()) {
                return false;
            }
            ring.emplace_back(at[0].get<double>(), at[1].get<double>());
        }
    }
    return true;
}

class Reader {
public:
    Reader(FeatureCollector& collector, const std::function<void(const std::string&)>& on_crs)
        : collector_(collector), on_crs_(on_crs) {}

    /// The parser's callback. Returns false for what need not be kept.
    bool visit(int depth, Json::parse_event_t event, const Json& value) {
        using Event = Json::parse_event_t;
        if (depth > 32) {
            throw NotPlain();
        }
        if (depth == 1 && event == Event::key) {
            key_ = value.get<std::string>();
        } else if (depth == 1 && event == Event::object_end && lower(key_) == "crs") {
            read_crs(value);
        } else if (depth == 2 && event == Event::object_end && lower(key_) != "crs") {
            if (key_ == "features") {
                read_feature(value);
            }
            return false;
        }
        return true;
    }

    [[nodiscard]] bool has_features() const { return count_ > 0; }

private:
    void read_crs(const Json& crs) {
        crs_ = text_of(member(member(crs, "properties"), "name"));
        if (has_features() || !(crs_.starts_with("urn:ogc:def:crs:") || crs_.starts_with("EPSG:"))) {
            throw NotPlain();
        }
    }

    void read_feature(const Json& feature) {
        const Json& properties = member(feature, "properties");
        if (!feature.contains("geometry") || !(properties.is_object() || properties.is_null()) ||
            (properties.is_null() && feature.contains("Properties"))) {
            throw NotPlain();
        }
        if (!has_features()) {
            on_crs_(crs_);
        }
        for (const auto& property : properties.items()) {
            collector_.add_attribute(property.key(), text_of(property.value()));
        }
        // Features are named and numbered as GDAL does it.
        const Json& own_id = member(feature, "id");
        const Json& id = own_id.is_number_integer() ? own_id : member(properties, "id");
        const std::int64_t number = id.is_number_integer() ? id.get<std::int64_t>() : count_;
        ++count_;
        if (own_id.is_string() && collector_.attribute("id").empty()) {
            collector_.add_attribute("id", own_id.get<std::string>());
        }
        if ((own_id.is_number_integer() || !id.is_number_integer()) && collector_.attribute("fid").empty()) {
            collector_.add_attribute("fid", std::to_string(number));
        }
        read_geometry(number, member(feature, "geometry"));
    }

    void read_geometry(std::int64_t number, const Json& geometry) {
        const std::string type = text_of(member(geometry, "type"));
        const Json& coordinates = member(geometry, "coordinates");
        Footprint footprint;
        const auto add = [&](const Json& rings) { return add_polygon(rings, footprint); };
        if ((type == "Polygon" && add(coordinates)) ||
            (type == "MultiPolygon" && is_list(coordinates) && std::ranges::all_of(coordinates, add))) {
            collector_.end_row(number, std::move(footprint));
            return;
        }
        const Owned<OGRGeometryH, OGR_G_DestroyGeometry> other(
            geometry.is_object() ? OGR_G_CreateGeometryFromJson(geometry.dump().c_str()) : nullptr);
        collector_.end_row(number, other.get(),
                           type.ends_with("Polygon") ? "its coordinates are not rings of numbers" : "");
    }

    FeatureCollector& collector_;
    const std::function<void(const std::string&)>& on_crs_;
    std::string key_;  ///< The member of the collection that the parser is in.
    std::string crs_ = "WGS84";
    std::int64_t count_ = 0;
};

}  // namespace

bool read_plain_geojson(const std::string& path, FeatureCollector& collector,
                        const std::function<void(const std::string&)>& on_crs) {
    VirtualFileBuffer buffer(path);
    std::istream stream(&buffer);
    Reader reader(collector, on_crs);
    try {
        const Json root = Json::parse(stream, [&](int depth, Json::parse_event_t event, const Json& value) {
            return reader.visit(depth, event, value);
        });
        const Json& left_over = member(root, "features");
        return reader.has_features() && member(root, "type") == "FeatureCollection" && left_over.is_array() &&
               left_over.empty();
    } catch (const Json::exception&) {
        return false;
    } catch (const NotPlain&) {
        return false;
    }
}

}  // namespace sunfield
