#include "import/load_study_inputs.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/projection.h"
#include "geo/repair.h"
#include "import/land/land_use_record.h"
#include "import/land/zoning_fields.h"
#include "import/vector/csv.h"
#include "import/vector/encoding.h"
#include "import/vector/feature_collector.h"
#include "import/vector/lon_lat.h"
#include "import/vector/point_fields.h"
#include "import/vector/read_features.h"
#include "import/weather/epw.h"
#include "import/weather/inflow_file.h"
#include "import/weather/station_table.h"
#include "import/weather/weather_table.h"

namespace sunfield {
namespace {

constexpr std::size_t most_points = 2'000'000;

class StudyInputReader {
public:
    StudyInputReader(const Settings& settings, Site& site, Summary& summary, Observer& observer)
        : defaults_{settings.import.crs, ""},
          site_(site),
          study_inputs_(site.study_inputs),
          summary_(summary),
          observer_(observer),
          projection_(site.origin) {}

    Footprint outline(std::span<const Input> inputs) {
        Footprint all;
        for (const Input& input : inputs) {
            AttributeTable unused;
            for (const Feature& feature : areas(input, unused).features) {
                all.insert(all.end(), feature.building.footprint.begin(), feature.building.footprint.end());
            }
        }
        repair(all);
        return all;
    }

    void add_spaces(const Input& input) {
        for (Feature& feature : areas(input, study_inputs_.space_attributes).features) {
            const std::size_t row = feature.building.row;
            std::string name;
            for (const char* field : {"name", "title", "label", "id"}) {
                name = name.empty() ? trim(study_inputs_.space_attributes.find(row, field)) : name;
            }
            study_inputs_.spaces.push_back(
                {name.empty() ? fmt::format("Space {}", study_inputs_.spaces.size() + 1) : name,
                 std::move(feature.building.footprint), row});
        }
    }

    void add_zones(const Input& input, double storey_m) {
        AttributeTable attributes;
        for (Feature& feature : areas(input, attributes).features) {
            const Tags tags(attributes, attributes.row(feature.building.row));
            const std::string where = fmt::format("{}: feature {}", input.path.string(), feature.number);
            study_inputs_.growth.zones.push_back(
                {std::move(feature.building.footprint), read_zoning(tags, storey_m, where)});
        }
    }

    void add_planned_roads(const Input& input) {
        AttributeTable attributes;
        FeatureSet set =
            read_footprints(input, defaults_, std::nullopt, attributes, observer_, Subject::cover);
        place(set);
        if (set.features.empty() || std::ranges::count(set.features, FeatureShape::line, &Feature::shape) <
                                        std::ssize(set.features)) {
            refuse("{}: planned roads must all be lines, drawn along their middles.", set.file);
        }
        for (const Feature& feature : set.features) {
            const Tags tags(attributes, attributes.row(feature.building.row));
            const std::string_view date = tags["year_built"].empty() ? tags["year"] : tags["year_built"];
            if (!date.empty() && !parse_year(date)) {
                refuse("{}: {} {} opens in {}, which is no year.", set.file, set.numbering, feature.number,
                       in_quotes(date));
            }
            for (const Polygon& line : feature.building.footprint) {
                study_inputs_.growth.roads.push_back({line.front(), parse_year(date).value_or(0)});
            }
        }
    }

    void add_parks(const LandLayer& layer) {
        for (const Feature& feature : layer.set.features) {
            const std::string_view name = trim(layer.attributes.find(feature.building.row, "name"));
            if (name.empty() || feature.shape != FeatureShape::area ||
                !is_open_space(Tags(layer.attributes, layer.attributes.row(feature.building.row)), layer)) {
                continue;
            }
            Footprint area = feature.building.footprint;
            projection_.to_metres(area);
            repair(area);
            if (!area.empty()) {
                study_inputs_.space_attributes.add("name", name);
                study_inputs_.spaces.push_back(
                    {std::string(name), area, study_inputs_.space_attributes.commit_row()});
            }
        }
    }

    void add_streets(const LandLayer& layer) {
        for (const Feature& feature : layer.set.features) {
            const std::string_view name = trim(layer.attributes.find(feature.building.row, "name"));
            const Tags tags(layer.attributes, layer.attributes.row(feature.building.row));
            const bool is_street =
                layer.set.is_osm ? !tags["highway"].empty() && tags["tunnel"].empty() : true;
            if (name.empty() || feature.shape != FeatureShape::line || !is_street) {
                continue;
            }
            Footprint lines = feature.building.footprint;
            projection_.to_metres(lines);
            for (const Polygon& line : lines) {
                study_inputs_.streets.push_back({std::string(name), line.front()});
            }
        }
    }

    void add_points(const Input& input) {
        FeatureSet set = read_footprints(input, defaults_, std::nullopt, study_inputs_.point_attributes,
                                         observer_, Subject::trees);
        if (set.skipped > 0) {
            refuse("{}\nEvery sensor needs a place, so mend or remove that row.", join(set.warnings, "\n"));
        }
        if (set.features.empty() || set.features.size() > most_points) {
            refuse("{}: sensors are points, with columns lon and lat, and there may be 1 to {} of them.",
                   set.file, grouped(most_points));
        }
        place(set);
        const PointFields fields(set, study_inputs_.point_attributes);
        for (const Feature& feature : set.features) {
            if (feature.shape != FeatureShape::point || feature.building.footprint.size() != 1) {
                refuse("{}: {} {} is not one point, which a sensor must be.", set.file, set.numbering,
                       feature.number);
            }
            study_inputs_.points.push_back(fields.read(feature));
        }
        for (std::string& warning :
             fields.warnings(std::span(study_inputs_.points).last(set.features.size()))) {
            summary_.warnings.push_back(std::move(warning));
        }
        const GdalScope gdal;
        const auto is_header = [](const std::vector<std::string>& names) {
            return point_columns(names).has_value();
        };
        for (const std::string& name :
             set.numbering == "row"
                 ? read_table(Utf8File(gdal_path(input.path), input).path(), set.file, is_header).names
                 : std::vector<std::string>()) {
            add_column(std::string(trim(name)));
        }
        std::ranges::for_each(study_inputs_.point_attributes.names(),
                              [&](const std::string& name) { add_column(name); });
    }

private:
    static bool is_open_space(const Tags& tags, const LandLayer& layer) {
        return layer.set.is_osm
                   ? tags.is("leisure", "park garden playground common pitch") ||
                         tags.is("landuse", "village_green recreation_ground") || tags.is("place", "square")
                   : lower(layer.input.kind) == "lawn" ||
                         tags.is("kind", "lawn park garden playground square");
    }

    void add_column(const std::string& name) {
        if (!name.empty() && std::ranges::count(study_inputs_.point_columns, name) == 0) {
            study_inputs_.point_columns.push_back(name);
        }
    }

    void place(FeatureSet& set) {
        require_near({&set, 1}, site_.origin);
        for (Feature& feature : set.features) {
            projection_.to_metres(feature.building.footprint);
        }
        summary_.warnings.insert(summary_.warnings.end(), set.warnings.begin(), set.warnings.end());
    }

    FeatureSet areas(const Input& input, AttributeTable& attributes) {
        FeatureSet set = read_footprints(input, defaults_, std::nullopt, attributes, observer_);
        place(set);
        std::erase_if(set.features, [](Feature& feature) {
            repair(feature.building.footprint);
            return feature.building.footprint.empty();
        });
        if (set.features.empty()) {
            refuse("{}: as {} it needs polygons, or closed lines, and has none.", set.file,
                   lower(input.role));
        }
        return set;
    }

    ImportDefaults defaults_;
    Site& site_;
    StudyInputs& study_inputs_;
    Summary& summary_;
    Observer& observer_;
    Projection projection_;
};

Weather read_year(const Input& input, std::vector<std::string>& warnings) {
    return is_station_table(input.path) ? read_station_table(input, warnings) : read_epw(input, warnings);
}

/// Numbers the spaces that share a name, so that a result can be traced to its row.
void tell_apart(std::vector<OpenSpace>& spaces) {
    std::map<std::string, std::vector<OpenSpace*>> by_name;
    for (OpenSpace& space : spaces) {
        by_name[space.name].push_back(&space);
    }
    for (const auto& [name, same] : by_name) {
        for (std::size_t i = 0; same.size() > 1 && i < same.size(); ++i) {
            same[i]->name = fmt::format("{} (#{})", name, i + 1);
        }
    }
}

}  // namespace

std::optional<LatLon> centre_of_study_inputs(const SortedInputs& inputs, const Settings& settings,
                                             Observer& observer) {
    for (const std::vector<Input>* some : {&inputs.points, &inputs.area, &inputs.boundary, &inputs.spaces}) {
        for (const Input& input : *some) {
            AttributeTable unused;
            FeatureSet set = read_footprints(input, {settings.import.crs, ""}, std::nullopt, unused, observer,
                                             Subject::trees);
            if (!set.features.empty()) {
                return centre_of(std::span(&set, 1));
            }
        }
    }
    std::vector<std::string> told_later;
    return inputs.weather.empty() || is_weather_table(inputs.weather.front().path)
               ? std::nullopt
               : std::optional(read_year(inputs.weather.front(), told_later).place);
}

void load_study_inputs(const SortedInputs& inputs, std::span<const LandLayer> land, const Settings& settings,
                       Site& site, Summary& summary, Observer& observer) {
    StudyInputReader reader(settings, site, summary, observer);
    site.study_inputs.boundary = reader.outline(inputs.boundary);
    site.study_inputs.area = reader.outline(inputs.area);
    site.study_inputs.growth.protected_land = reader.outline(inputs.protected_land);
    for (const Input& input : inputs.zones) {
        reader.add_zones(input, settings.import.storey_height_m);
    }
    for (const Input& input : inputs.roads) {
        reader.add_planned_roads(input);
    }
    if (!inputs.land_use.empty()) {
        site.study_inputs.growth.land_use = read_land_use(inputs.land_use, settings, site.origin, observer);
    }
    for (const Input& input : inputs.spaces) {
        reader.add_spaces(input);
    }
    for (const LandLayer& layer : inputs.spaces.empty() ? land : land.first(0)) {
        reader.add_parks(layer);
    }
    tell_apart(site.study_inputs.spaces);
    for (const LandLayer& layer : land) {
        reader.add_streets(layer);
    }
    for (const Input& input : inputs.points) {
        reader.add_points(input);
    }
    if (!settings.airflow.inflow.path.empty()) {
        site.study_inputs.inflow = read_inflow(settings.airflow.inflow.path);
    }
    if (inputs.weather.size() > 1) {
        refuse("{}: a site can have only one weather file.", paths_of(inputs.weather));
    }
    if (!inputs.weather.empty() && is_weather_table(inputs.weather.front().path)) {
        site.study_inputs.weather_table = read_weather_table(inputs.weather.front(), summary.warnings);
    } else if (!inputs.weather.empty()) {
        site.study_inputs.weather = read_year(inputs.weather.front(), summary.warnings);
    }
}

}  // namespace sunfield
