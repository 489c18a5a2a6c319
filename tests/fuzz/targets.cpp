#include "fuzz/targets.h"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <stdexcept>

#include "decoration/regional_style.h"
#include "document/site_file.h"
#include "document/site_file_edit.h"
#include "geo/time_zone.h"
#include "import/buildings/height_text.h"
#include "import/load_site.h"
#include "import/models/plain_gltf.h"
#include "import/raster/xyz_grid.h"
#include "import/vector/drawing.h"
#include "import/weather/epw.h"
#include "import/weather/station_table.h"
#include "import/weather/weather_table.h"
#include "mesh/build_scene.h"
#include "scene/bundle_bytes.h"
#include "site/attribute_query.h"
#include "study/heat/thermal_materials.h"
#include "study/impact/rule.h"
#include "sunfield/error.h"

namespace sunfield::test {
namespace {

using Path = std::filesystem::path;

void ensure(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

void try_height(const std::string& text, const Path&) {
    const std::optional<Height> height = parse_height(text, HeightUnit::automatic, 3);
    if (!height) {
        throw InputError("unreadable");
    }
    ensure(height->metres >= 0 && height->metres <= max_height_m, "a height is within its range");
}

/// A time, and a zone on the next line.
void try_time(const std::string& text, const Path&) {
    const std::size_t cut = std::min(text.find('\n'), text.size());
    const Moment moment =
        parse_moment(text.substr(0, cut), text.substr(std::min(cut + 1, text.size())), {47, 8});
    ensure(std::isfinite(moment.instant.unix_s) && !moment.format(moment.midday()).empty(),
           "a moment can be told");
    static_cast<void>(moment.calendar());
}

void try_site_file(const std::string&, const Path& file) {
    const Assignments chosen = read_site_file(file).settings;
    static_cast<void>(resolve(chosen));
    static_cast<void>(as_toml(chosen));
}

void try_weather(const std::string&, const Path& file) {
    std::vector<std::string> warnings;
    const Weather weather = read_epw(file, warnings);
    ensure(weather.hours.size() == 8760 || weather.hours.size() == 8784, "weather is for a year");
    for (const WeatherHour& hour : weather.hours) {
        ensure(hour.direct_normal >= 0 && hour.direct_normal < 2000, "radiation is within its range");
    }
}

void try_weather_table(const std::string&, const Path& file) {
    std::vector<std::string> warnings;
    double end_s = -1e300;
    for (const WeatherRecord& record : read_weather_table({.path = file}, warnings).records) {
        ensure(record.end_s > record.start_s && record.start_s >= end_s, "records follow each other");
        end_s = record.end_s;
    }
}

void try_materials(const std::string&, const Path& file) {
    const ThermalMaterials materials(file.string());
    for (const ThermalMaterial& material : materials.all()) {
        ensure(material.conductivity > 0 && material.heat_capacity_mj > 0, "a material can be solved");
    }
}

void try_buildings(const std::string&, const Path& file) {
    Observer silence;
    const Scene scene =
        build_scene(load_site(std::array{Input{.path = file}}, resolve({}), {}, silence).site);
    ensure(std::isfinite(measure(scene).volume_m3), "buildings have a volume");
}

void try_xyz(const std::string&, const Path& file) {
    const GdalScope gdal;
    const XyzGrid grid(file.string(), "a");
}

void try_station_table(const std::string&, const Path& file) {
    std::vector<std::string> warnings;
    ensure(read_station_table({file}, warnings).hours.size() >= 8760, "weather is for a year");
}

void try_gltf(const std::string& text, const Path& file) {
    const GdalScope gdal;
    static_cast<void>(make_plain(text, {file.string(), "a"}));
}

void try_drawing(const std::string&, const Path& file) {
    const GdalScope gdal;
    static_cast<void>(read_drawing_extras(file.string(), "a", ""));
}

void try_scene(const std::string& text, const Path&) {
    static_cast<void>(measure(*unpack_bundle(text).scene));
}

void try_dates(const std::string& text, const Path&) {
    for (const Date date : parse_dates(text, 2026, "dates")) {
        ensure(parse_dates(date.text(), 2026, "dates") == std::vector{date},
               "a date is read as it is written");
    }
}

void try_year(const std::string& text, const Path&) {
    const std::optional<int> year = parse_year(text);
    if (!year) {
        throw InputError("no year");
    }
    ensure(*year >= earliest_year && *year <= latest_year, "a year is within its range");
}

void try_styles(const std::string&, const Path& file) {
    ensure(!regional_style({true, "", {file.string()}}, {47, 8}).house_walls.empty(), "a style has colours");
}

void try_window(const std::string& text, const Path&) {
    const glm::dvec2 window = parse_window(text, "window");
    ensure(window.x >= 0 && window.x < window.y && window.y <= 1440, "a window lies within its day");
}

void try_rule(const std::string&, const Path& file) {
    StudySettings settings;
    settings.rule_file.path = file.string();
    const Rule rule = chosen_rule(settings).value();
    ensure(rule.needs.value_or(0) >= 0 && rule.share.value_or(0) <= 1,
           "a rule's numbers are within their ranges");
}

void try_condition(const std::string& text, const Path&) {
    Site site;
    site.buildings.emplace_back().top_m = 12;
    site.attributes.add("use", "school");
    site.attributes.commit_row();
    ensure(buildings_that_meet(site, text, "condition").size() == 1, "a condition judges each building");
}

void try_site_file_edit(const std::string& text, const Path& file) {
    const Path site = Path(file).replace_extension(".toml");
    std::ofstream(site, std::ios::binary) << text;
    ProjectSpec spec;
    spec.add(site.string());
    const std::string edited =
        saved_view_text(spec, {{"camera.bearing", "40"}, {"look", "neon"}}, site.parent_path());
    std::ofstream(site, std::ios::binary) << edited;
    Settings settings;
    try {
        settings = resolve(read_site_file(site).settings);
    } catch (const Error&) {
        ensure(false, "a saved view can be read");
    }
    ensure(settings.camera.bearing_deg == 40 && settings.look == Look::neon,
           "a saved view holds its changes");
}

std::string weather_seed() {
    namespace chrono = std::chrono;
    std::string text =
        "LOCATION,Sample,-,SWE,Made,0,59.33,18.07,1,10\nDATA PERIODS,1,1,Data,Sunday,1/1,12/31\n";
    for (int hour = 0; hour < 7000; ++hour) {
        const chrono::year_month_day date(chrono::sys_days(chrono::year(2025) / 1 / 1) +
                                          chrono::days(hour / 24));
        text += fmt::format("1,{},{},{},0,,9,,,,,,,70,40,50,,,,,,2\n", static_cast<unsigned>(date.month()),
                            static_cast<unsigned>(date.day()), hour % 24 + 1);
    }
    return text;
}

std::string station_seed() {
    std::string text = "Latitude,Longitude,Time Zone\n47,8,1\nMonth,Day,Hour,GHI,DHI\n";
    for (int hour = 0; hour < 12 * 28 * 24; ++hour) {
        text += fmt::format("{},{},{},70,50\n", hour / 24 / 28 + 1, hour / 24 % 28 + 1, hour % 24);
    }
    return text;
}

constexpr const char* citygml_seed =
    "<CityModel xmlns='/citygml/'><m><Building id='a' "
    "srsName='EPSG:25832'><name>b</name><boundedBy><RoofSurface>"
    "<lod2MultiSurface><Polygon id='p'><LinearRing><posList>5e5 5e6 1 500009 5e6 1 5e5 5000009 7 5e5 5e6 "
    "1</posList>"
    "</LinearRing></Polygon></lod2MultiSurface></RoofSurface></boundedBy><lod2Solid "
    "href='#p'/></Building></m></CityModel>";

constexpr const char* gltf_seed = R"({"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"extensions":
{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5121,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":9}],
"buffers":[{"uri":"data:;base64,AAAAAQAAAAEA"}]})";

std::string scene_seed() {
    Site site;
    Building& house = site.buildings.emplace_back();
    house.footprint = {{ring_around({{0, 0}, {4, 3}})}};
    house.top_m = 5;
    SceneBundle bundle;
    const auto scene = std::make_shared<Scene>(build_scene(site));
    scene->streets = Grid<std::uint8_t>({{0, 0}, {2, 2}}, 1, 0);
    bundle.scene = scene;
    bundle.attributes.add("name", "Mill");
    bundle.attributes.commit_row();
    bundle.settings = {{"look", "clay"}};
    return pack_bundle(bundle);
}

constexpr const char* site_seed = R"(format = 1
look = "night"
[[input]]
path = "."
height_unit = "ft"
[site]
origin = [47.2, 8.3]
around = "47,8,500"
[sun]
time = 2026-04-21T17:30:00
[camera]
position = [320, -560, 545]
[picture]
size = "64x48"
[buildings]
color = "#f4e9d6"
)";

constexpr const char* city_seed =
    R"({"type":"CityJSON","transform":{"scale":[1,1,1],"translate":[2683000,1248000,400]},
"metadata":{"referenceSystem":"EPSG:2056"},"CityObjects":{"a":{"type":"Building","attributes":{"n":1},"children":["b"]},
"b":{"type":"BuildingPart","parents":["a"],"geometry":[{"type":"Solid","lod":"2","boundaries":[[[[0,2,1]],[[0,1,3]],
[[1,2,3]],[[2,0,3]]]],"semantics":{"surfaces":[{"type":"RoofSurface"}],"values":[[null,0,0,0]]}}]}},
"vertices":[[0,0,0],[9,0,0],[0,9,0],[3,3,9]]})";

constexpr const char* geojson_seed =
    R"({"type":"FeatureCollection","features":[{"type":"Feature","id":1,"properties":
{"height":"12 m","min_height":2,"tags":{"roof:shape":"hipped","roof:height":3}},"geometry":{"type":"Polygon",
"coordinates":[[[8,47],[8.0004,47],[8.0004,47.0001],[8.0002,47.0002],[8,47.0003],[8,47]]]}}]})";

constexpr const char* table_seed =
    "Mills\nname;levels;roof:shape;WKT\n\"A;b\";2,5;gabled;POLYGON ((8 47, 8.0002 47, 8.0002 47.0001, 8 "
    "47))\n";

}  // namespace

bool FuzzTarget::accepts(const std::string& text, const Path& file) const {
    std::ofstream(file, std::ios::binary) << text;
    try {
        parse(text, file);
        return true;
    } catch (const Error&) {
        return false;
    }
}

const std::vector<FuzzTarget>& fuzz_targets() {
    static const std::vector<FuzzTarget> targets{
        {"heights", {"12,5 m", "7'6\"", "3 floors", "2;5", "1250 cm"}, try_height},
        {"times", {"2026-06-21T18:30\nEurope/Zurich", "2026-03-21", "2026-12-21 09:00:30+05:30"}, try_time},
        {"settings", {site_seed}, try_site_file},
        {"edits", {site_seed}, try_site_file_edit},
        {"dates", {"03-21,2026-06-21", "12-29..01-02", "2024/02/29 to 03-01"}, try_dates},
        {"years", {"1.3.1965", "late C19", "19650301", "1,965"}, try_year},
        {"styles",
         {"format = 1\n[town]\nwithin = [46, 7, 48, 9]\nhouse_walls = ['#ffffff']\nhipped = 0.5\n"},
         try_styles},
        {"windows", {"08:00-16:00", "9 am to 3 pm"}, try_window},
        {"rules", {describe_rules("gb50180-2h"), describe_rules("bre-apsh")}, try_rule},
        {"conditions", {"height>=10; use=school|college", "use!=shop"}, try_condition},
        {"weather", {weather_seed()}, try_weather},
        {"weather-tables",
         {"time;air_c;rh_pct;ghi\n2026-06-21T10:00+02:00;20,5;50;600\n2026-06-21 10:30+02:00;21;;-999\n",
          "start,end,air_c\n2026-06-21,2026-06-21T01:00,9\n2026-06-21T01:00,2026-06-21T02:00,8\n"},
         try_weather_table},
        {"materials",
         {"format = 1\n[asphalt]\nalbedo = 0.2\nresistance = 'none'\nground = ['road']\n"},
         try_materials},
        {"cityjson", {city_seed}, try_buildings},
        {"citygml", {citygml_seed}, try_buildings},
        {"xyz", {"x y z\n8 47 400\n8.001 47 401\n8 47.001 402\n8.001 47.001 403\n"}, try_xyz},
        {"station-tables", {station_seed()}, try_station_table},
        {"gltf", {gltf_seed}, try_gltf},
        {"drawings",
         {"0\nSECTION\n2\nENTITIES\n0\nMESH\n92\n3\n10\n1\n10\n2\n20\n3\n10\n0\n93\n4\n90\n3\n90\n0\n90\n1\n9"
          "0\n2\n0\nEOF\n"},
         try_drawing},
        {"footprints", {geojson_seed, table_seed}, try_buildings},
        {"scene", {scene_seed()}, try_scene}};
    return targets;
}

}  // namespace sunfield::test
