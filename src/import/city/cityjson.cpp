#include "import/city/cityjson.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/streams.h"
#include "import/city/city_pieces.h"
#include "import/city/cityjson_shell.h"
#include "import/models/json_values.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

constexpr std::size_t largest_text = std::size_t{1} << 30U;

/// Records the parents and children of city objects. A file may state a link at either end, and an extract
/// may lack one end.
class Families {
public:
    explicit Families(const Json& objects) : objects_(objects) {
        for (const auto& [id, object] : objects.get_ref<const Json::object_t&>()) {
            for (const Json& child : json_member(object, "children")) {
                link(id, json_text(child));
            }
            for (const Json& parent : json_member(object, "parents")) {
                link(json_text(parent), id);
            }
        }
    }

    [[nodiscard]] bool has_parent(const std::string& id) const { return adopted_.contains(id); }

    /// Returns the object, and then all its descendants.
    [[nodiscard]] std::vector<const Json*> family_of(const std::string& id) const {
        std::vector<const Json*> family;
        std::set<std::string> seen{id};
        for (std::vector<std::string> pending{id}; !pending.empty();) {
            family.push_back(&objects_.at(pending.back()));
            const auto [first, last] = children_.equal_range(pending.back());
            pending.pop_back();
            for (auto child = first; child != last; ++child) {
                if (seen.insert(child->second).second) {
                    pending.push_back(child->second);
                }
            }
        }
        return family;
    }

private:
    void link(const std::string& parent, const std::string& child) {
        if (parent != child && objects_.contains(parent) && objects_.contains(child) &&
            json_text(json_member(objects_.at(parent), "type")).starts_with("Building")) {
            children_.emplace(parent, child);
            adopted_.insert(child);
        }
    }

    const Json& objects_;
    std::multimap<std::string, std::string> children_;
    std::set<std::string> adopted_;
};

class CityReader {
public:
    CityReader(FeatureCollector& collector, const OnCrs& on_crs) : collector_(collector), on_crs_(on_crs) {}

    /// Reads a whole CityJSON text, or one line of a sequence. The lines after the first have only their own
    /// objects and vertices.
    void read(std::string_view text) {
        Json parsed = Json::parse(text);
        if (city_.is_object() && json_member(parsed, "type") == "CityJSONFeature") {
            city_["CityObjects"] = std::move(parsed.at("CityObjects"));
            city_["vertices"] = std::move(parsed.at("vertices"));
        } else if (json_member(parsed, "type") == "CityJSONFeature") {
            refuse("{}: this CityJSON sequence lacks its first line, which says where its buildings lie.",
                   collector_.set().file);
        } else {
            city_ = std::move(parsed);
            on_crs_(
                short_crs_name(json_text(json_member(json_member(city_, "metadata"), "referenceSystem"))));
        }
        add_buildings();
    }

    void finish() {
        collector_.set().skip(shapeless_, "no surfaces at level of detail 1 or above");
        collector_.set().warn(others_, "that are no buildings, and are not drawn");
    }

private:
    void add_buildings() {
        const Families families(city_.at("CityObjects"));
        for (const auto& [id, object] : city_.at("CityObjects").get_ref<const Json::object_t&>()) {
            const std::string type = json_text(json_member(object, "type"));
            ++number_;
            if ((type != "Building" && type != "BuildingPart") || families.has_parent(id)) {
                if (!type.starts_with("Building")) {
                    others_.add(number_, in_quotes(type));
                }
                continue;
            }
            Shell shell = read_city_shell(city_, families.family_of(id));
            if (shell.faces.empty()) {
                shapeless_.add(number_, in_quotes(id));
                continue;
            }
            collector_.attributes().add("id", id);
            for (const auto& attribute : json_member(object, "attributes").items()) {
                collector_.attributes().add(attribute.key() == "id" ? "attributes:id" : attribute.key(),
                                            json_text(attribute.value()));
            }
            collector_.end_row_with_shell(number_, std::move(shell));
        }
    }

    FeatureCollector& collector_;
    const OnCrs& on_crs_;
    Json city_;
    Tally shapeless_;
    Tally others_;
    std::int64_t number_ = 0;
};

/// Tells whether a file's first line is a whole JSON value, as it is in a sequence and in most other files.
bool has_a_value_a_line(std::string_view line) {
    return trim(line).ends_with('}') && (line.size() > 1U << 24U || Json::accept(line));
}

}  // namespace

bool is_cityjson(const Input& input) {
    const std::string start = opening_of(input.path);
    const auto has = [&](const char* word) { return start.find(word) != std::string::npos; };
    return start.find('{') < 64 && (has("\"CityJSON\"") || has("\"CityObjects\"")) &&
           !has("\"FeatureCollection\"");
}

void read_cityjson(const Input& input, FeatureCollector& collector, const OnCrs& on_crs) {
    FeatureSet& set = collector.set();
    set.numbering = "object";
    set.axis_order = AxisOrder::likely_east_first;
    CityReader reader(collector, on_crs);
    std::optional<bool> is_by_line;
    std::string whole;
    std::size_t lines = 0;
    try {
        for_each_line(members_of(input.path).front(), set.file, largest_text, [&](std::string_view line) {
            ++lines;
            line =
                trim(line.substr(line.starts_with('\x1E') ? 1 : 0));  // A record separator may start a line.
            if (line.empty()) {
                return true;
            }
            is_by_line = is_by_line ? *is_by_line : has_a_value_a_line(line);
            if (*is_by_line) {
                reader.read(line);
            } else if (whole.append(line).size() > largest_text) {
                refuse("{}: a CityJSON file may be 1 GB at most. Convert it to CityJSONSeq.", set.file);
            }
            return true;
        });
        if (!whole.empty()) {
            reader.read(whole);
        }
        reader.finish();
    } catch (const std::range_error&) {
        refuse("{}: its values are nested over {} deep, so it is no sound CityJSON.", set.file,
               deepest_json_nesting);
    } catch (const std::length_error&) {
        refuse("{}: a building may have {} faces at most. Export it at a lower level of detail.", set.file,
               grouped(most_faces_in_a_building));
    } catch (const Json::exception& error) {
        refuse("{}: this CityJSON is damaged or incomplete{}. Download or export it again. {}", set.file,
               is_by_line == true ? fmt::format(" in line {}", lines) : "",
               in_quotes(split(error.what(), "]").back()));
    }
}

}  // namespace sunfield
