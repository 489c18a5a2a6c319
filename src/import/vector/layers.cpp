#include "import/vector/layers.h"

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>
#include <ogr_api.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "import/vector/csv.h"
#include "import/vector/feature_collector.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// Returns the path of an osmconf.ini in memory. GDAL's own configuration treats building parts as lines, and
/// leaves out some tags.
const char* osm_configuration() {
    constexpr const char* path = "/vsimem/sunfield/osmconf.ini";
    static std::string text =
        "closed_ways_are_polygons=building,building:part,amenity,golf,landcover,landuse,leisure,man_made,"
        "natural,"
        "place,water,waterway=riverbank,waterway=dock,aeroway=apron,aeroway=helipad,highway=platform,railway="
        "platform,public_transport\n"
        "[points]\nall_tags=yes\n[lines]\nall_tags=yes\n[multilinestrings]\n[other_relations]\n"
        "[multipolygons]\nosm_id=yes\nall_tags=yes\n";
    static std::once_flag written;
    std::call_once(written, [&] {
        VSIFCloseL(VSIFileFromMemBuffer(path, reinterpret_cast<GByte*>(text.data()), text.size(), FALSE));
    });
    return path;
}

/// These formats cannot refer to another source, except through URLs, which a GdalScope declines.
constexpr auto self_contained_drivers = std::to_array<const char*>(
    {"ESRI Shapefile", "GPKG", "FlatGeobuf", "CSV", "DXF", "OSM", "OpenFileGDB", "GeoJSON", nullptr});

/// Tells whether a file is in a text format that Sunfield converts to UTF-8 before reading it. Other formats
/// name their own encoding, or GDAL is told it.
bool is_plain_text(const std::string& path) {
    constexpr auto drivers =
        std::to_array<const char*>({"CSV", "GeoJSON", "GeoJSONSeq", "ESRIJSON", "TopoJSON", nullptr});
    return GDALIdentifyDriverEx(path.c_str(), GDAL_OF_VECTOR, drivers.data(), nullptr) != nullptr ||
           (read_bytes(path, 256).find('\0') == std::string::npos && is_feature_table(path));
}

void add_layers(std::string path, const Input& input, bool sealed, std::vector<Layer>& layers) {
    std::shared_ptr<const Utf8File> text;
    if (is_marked_utf16(path) || (!input.encoding.empty() && is_plain_text(path))) {
        text = std::make_shared<Utf8File>(path, input);
        path = text->path();
    }
    // GML's reader otherwise leaves a schema beside the file. The @ lets other drivers ignore the option.
    constexpr auto options = std::to_array<const char*>({"@WRITE_GFS=NO", nullptr});
    // Microsoft's footprints are lines of GeoJSON in a file named .csv.gz, which GDAL would open as CSV.
    constexpr auto json_drivers = std::to_array<const char*>({"GeoJSONSeq", "GeoJSON", nullptr});
    const bool is_json =
        lower(path).find(".csv") != std::string::npos && trim(read_bytes(path, 64)).starts_with("{\"");
    const char* const* drivers = is_json  ? json_drivers.data()
                                 : sealed ? nullptr
                                          : self_contained_drivers.data();
    GDALDatasetH opened =
        GDALOpenEx(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, drivers, options.data(), nullptr);
    const std::shared_ptr<void> dataset(Owned<GDALDatasetH, GDALClose>{opened});
    const std::string driver = dataset ? GDALGetDriverShortName(GDALGetDatasetDriver(opened)) : "";
    if (!dataset || driver == "CSV") {
        if (is_feature_table(path) || lower(path).ends_with(".csv")) {
            layers.push_back({fs::path(path).stem().string(), path, "CSV", text, nullptr, nullptr});
        }
        return;
    }
    for (int i = 0; i < GDALDatasetGetLayerCount(opened); ++i) {
        LayerHandle layer = GDALDatasetGetLayer(opened, i);
        if (layer != nullptr &&
            (driver != "OSM" || std::string_view(OGR_L_GetName(layer)) == "multipolygons")) {
            layers.push_back({OGR_L_GetName(layer), path, driver, text, dataset, layer});
        }
    }
}

[[noreturn]] void refuse_unreadable(const fs::path& path, const std::string& reason, bool sealed) {
    const std::string file = path.string();
    const std::string start = first_bytes(path);
    if (!sealed && reason.empty()) {
        refuse(
            "{}: this system has no seccomp to keep other formats off the network, so it reads only "
            "GeoJSON, GeoPackage, Shapefile, FlatGeobuf, File Geodatabase, DXF, OpenStreetMap and CSV.",
            file);
    }
    if (fs::is_directory(path)) {
        refuse("{}: this is a folder. Name the footprint file inside it.", file);
    }
    if (lower(path.extension().string()) == ".shp" && lower(reason).find(".shx") != std::string::npos) {
        refuse(
            "{}: its .shx file is missing or damaged. A Shapefile needs its .shx, .dbf and .prj beside it.",
            file);
    }
    if (is_zip(path)) {
        refuse(
            "{}: no footprints can be read from this zip archive. It may be incomplete, have a password, or "
            "hold another archive or several files of another kind. Unpack it, and name the files "
            "themselves.",
            file);
    }
    if (is_marked_utf16(gdal_path(path))) {
        refuse(
            "{}: the text is UTF-16, and holds no footprints. If it is a grid or a model, save it as UTF-8.",
            file);
    }
    if (start.starts_with("LOCATION")) {
        refuse("{}: this is a weather file. Name it as weather=FILE.", file);
    }
    if (!reason.empty()) {
        refuse("{}: the file is damaged or incomplete. GDAL says: {}", file, reason);
    }
    if (start.find("\"FeatureCollection\"") != std::string::npos) {
        refuse("{}: GeoJSON has to start with {{. Remove the comment or other text before that.", file);
    }
    if (start.starts_with(utf8_mark) || start.starts_with('\n') || start.starts_with('\r')) {
        refuse(
            "{}: GDAL knows no format that starts so. If it is a text grid or a drawing, save it without its "
            "byte-order mark or its empty first lines.",
            file);
    }
    refuse(
        "{}: this is no vector format that GDAL reads. Give footprints as GeoJSON, GeoPackage, Shapefile, "
        "KML, DXF, OpenStreetMap or CSV with a WKT column.",
        file);
}

bool holds_polygons(const Layer& layer) {
    if (layer.handle == nullptr) {
        return is_footprint_table(layer.path);
    }
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_L_GetGeomType(layer.handle));
    if (type == wkbNone) {
        return geometry_column(field_names(layer)).has_value();
    }
    return type == wkbUnknown || type == wkbGeometryCollection || OGR_GT_IsSurface(type) != 0 ||
           OGR_GT_IsSubClassOf(type, wkbMultiSurface) != 0;
}

bool holds_points(const Layer& layer) {
    return layer.handle == nullptr || OGR_GT_Flatten(OGR_L_GetGeomType(layer.handle)) == wkbPoint ||
           OGR_GT_Flatten(OGR_L_GetGeomType(layer.handle)) == wkbMultiPoint;
}

bool suits(const Layer& layer, Subject subject) {
    return subject == Subject::buildings ? holds_polygons(layer)
                                         : holds_points(layer) == (subject == Subject::trees);
}

bool is_named_for(const Layer& layer, Subject subject) {
    constexpr auto hints =
        std::to_array<std::string_view>({"building footprint bldg", "cover landuse land_use", "tree"});
    const std::vector<std::string_view> words = split(hints.at(static_cast<std::size_t>(subject)), " ");
    const std::string name = lower(layer.name);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

/// Filters a DXF drawing down to one of its CAD layers. GDAL gives a drawing as one layer, with the name of
/// each entity's own layer in a field.
void keep_drawing_layer(const Layer& drawing, const std::string& wanted, const std::string& file) {
    std::set<std::string> names;
    while (const Owned<OGRFeatureH, OGR_F_Destroy> entity{OGR_L_GetNextFeature(drawing.handle)}) {
        names.insert(OGR_F_GetFieldAsString(entity.get(), OGR_F_GetFieldIndex(entity.get(), "Layer")));
    }
    const auto found = std::ranges::find(names, lower(wanted), lower);
    if (found == names.end()) {
        std::vector<std::string> quoted(names.size());
        std::ranges::transform(names, quoted.begin(), in_quotes);
        refuse("{}: there is no layer {}. It has {}.", file, in_quotes(wanted), join(quoted));
    }
    const Owned<char*, VSIFree> escaped(CPLEscapeString(found->c_str(), -1, CPLES_SQL));
    OGR_L_SetAttributeFilter(drawing.handle, fmt::format("Layer = '{}'", escaped.get()).c_str());
    OGR_L_ResetReading(drawing.handle);
}

std::vector<Layer> choose(const std::vector<Layer>& layers, const std::string& wanted, Subject subject,
                          const std::string& file, Observer& observer) {
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), [](const Layer& layer) { return in_quotes(layer.name); });
    const auto those = [](std::vector<Layer> from, auto fits) {
        std::erase_if(from, [&](const Layer& layer) { return !fits(layer); });
        return from;
    };
    // The layers of a KML file are only its folders.
    const bool are_folders =
        std::ranges::all_of(layers, [](const Layer& layer) { return layer.driver.ends_with("KML"); });
    if (!wanted.empty()) {
        std::vector<Layer> named =
            those(layers, [&](const Layer& layer) { return lower(layer.name) == lower(wanted); });
        if (named.empty() && layers.size() == 1 && layers[0].driver == "DXF") {
            keep_drawing_layer(layers[0], wanted, file);
            return layers;
        }
        if (named.empty()) {
            refuse("{}: there is no layer {}. It has {}.", file, in_quotes(wanted), join(names));
        }
        if (named.size() > 1 && !are_folders) {
            refuse("{}: it has several layers named {}. Unpack it, and name one file.", file,
                   in_quotes(wanted));
        }
        return named;
    }
    if (layers.size() == 1 || are_folders) {
        return layers;
    }
    // A growth scenario's other layers are read as cover, so there is no choice to tell of.
    if (std::vector<Layer> own = those(layers,
                                       [](const Layer& layer) {
                                           return layer.name != invented_streets_layer &&
                                                  layer.name != invented_plots_layer;
                                       });
        own.size() == 1 && subject == Subject::buildings) {
        return own;
    }
    std::vector<Layer> likely = those(layers, [&](const Layer& layer) { return suits(layer, subject); });
    if (const std::vector<Layer> solids = those(layers, is_3dbag_solids); !solids.empty()) {
        likely = {std::ranges::max(solids, {}, &Layer::name)};
    }
    if (likely.size() > 1) {
        likely = those(likely, [&](const Layer& layer) { return is_named_for(layer, subject); });
    }
    if (likely.size() != 1 && subject != Subject::buildings) {
        refuse("{}: it has several layers: {}. Name one with the key layer of this input in a site file.",
               file, join(names));
    }
    if (likely.size() != 1) {
        refuse("{}: it has several layers: {}. Say which holds the buildings with --layer.", file,
               join(names));
    }
    observer.note(fmt::format("{}: reading {} of its {}. Choose another with --layer.", file,
                              in_quotes(likely[0].name), counted(layers.size(), "layer")));
    return likely;
}

}  // namespace

bool is_3dbag_solids(const Layer& layer) {
    return layer.driver == "GPKG" && is_among(layer.name, "lod12_3d lod13_3d lod22_3d");
}

std::vector<std::string> field_names(const Layer& layer) {
    OGRFeatureDefnH schema = OGR_L_GetLayerDefn(layer.handle);
    std::vector<std::string> names(OGR_FD_GetFieldCount(schema));
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(schema, static_cast<int>(i)));
    }
    return names;
}

bool knows_its_encoding(const Layer& layer, const Input& input) {
    if (!input.encoding.empty()) {
        return true;
    }
    if (layer.driver == "ESRI Shapefile") {
        // A Shapefile may cut its text in the middle of a letter, which no encoding would mend.
        const char* const stated = GDALGetMetadataItem(layer.handle, "SOURCE_ENCODING", "SHAPEFILE");
        return stated != nullptr && *stated != '\0';
    }
    return layer.driver != "CSV" && layer.driver.find("JSON") == std::string::npos;
}

std::optional<std::string> lone_geojson(const fs::path& path) {
    require_file(path);
    const std::vector<std::string> members = members_of(path);
    constexpr auto drivers = std::to_array<const char*>({"GeoJSON", nullptr});
    if (members.size() == 1 &&
        GDALIdentifyDriverEx(members[0].c_str(), GDAL_OF_VECTOR, drivers.data(), nullptr) != nullptr) {
        return members[0];
    }
    return std::nullopt;
}

std::vector<Layer> open_layers(const Input& input, const std::string& spare_layer, GdalScope& gdal,
                               bool sealed, Observer& observer, Subject subject) {
    require_file(input.path);
    gdal.configure("OSM_CONFIG_FILE", osm_configuration());
    // The faster index needs rising, positive ids, which files saved by an editor lack.
    gdal.configure("OSM_USE_CUSTOM_INDEXING",
                   first_bytes(input.path).find("OSMHeader") == std::string::npos ? "NO" : "YES");
    gdal.configure("OGR_GEOJSON_DATE_AS_STRING", "YES");
    gdal.configure("OGR_XLSX_HEADERS", "FORCE");
    gdal.configure("OGR_ODS_HEADERS", "FORCE");
    gdal.configure("GML_DOWNLOAD_WFS_SCHEMA", "NO");
    if (const std::string encoding = iconv_name(input.encoding, input.path.string()); !encoding.empty()) {
        gdal.configure("SHAPE_ENCODING", encoding.c_str());
        gdal.configure("DXF_ENCODING", encoding.c_str());
    }

    std::vector<Layer> layers;
    add_layers(gdal_path(input.path), input, sealed, layers);
    if (layers.empty() && is_zip(input.path)) {
        gdal.take_failure();
        for (const std::string& member : data_in_zip(input.path)) {
            add_layers(member, input, sealed, layers);
        }
    }
    if (layers.empty()) {
        refuse_unreadable(input.path, gdal.take_failure(), sealed);
    }
    for (const std::string& member :
         is_zip(input.path) ? data_in_zip(input.path) : std::vector<std::string>()) {
        if (subject == Subject::buildings &&
            is_among(ending_of(member), ".las .laz .ifc .parquet .tif .epw")) {
            observer.warning(
                fmt::format("{}: only its vector data is read, and not {}. Unpack it, and name each file.",
                            input.path.string(), in_quotes(fs::path(member).filename().string())));
            break;
        }
    }
    if (layers[0].driver == "ESRI Shapefile" && field_names(layers[0]).empty() &&
        subject == Subject::buildings) {
        observer.warning(input.path.string() +
                         ": its .dbf file is missing or empty, so it has no heights or other attributes.");
    }
    const bool takes_spare = input.layer.empty() && (layers.size() > 1 || layers[0].driver == "DXF");
    return choose(layers, takes_spare ? spare_layer : input.layer, subject, input.path.string(), observer);
}

}  // namespace sunfield
