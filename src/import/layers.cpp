#include "import/layers.h"

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>

#include "core/fail.h"
#include "core/text.h"
#include "import/csv.h"
#include "import/feature_collector.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// GDAL's own configuration treats building parts as lines, and leaves out some tags.
const char* osm_configuration() {
    constexpr const char* path = "/vsimem/sunfield/osmconf.ini";
    static std::string text =
        "closed_ways_are_polygons=building,building:part\n"
        "[points]\n[lines]\n[multilinestrings]\n[other_relations]\n"
        "[multipolygons]\nosm_id=yes\nall_tags=yes\n";
    static std::once_flag written;
    std::call_once(written, [&] {
        VSIFCloseL(VSIFileFromMemBuffer(path, reinterpret_cast<GByte*>(text.data()), text.size(), FALSE));
    });
    return path;
}

void add_layers(const std::string& path, const std::string& file, bool sealed, std::vector<Layer>& layers) {
    if (!sealed) {
        GDALDriverH driver = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_VECTOR, nullptr, nullptr);
        if (driver != nullptr &&
            !is_any(GDALGetDriverShortName(driver), {"ESRI Shapefile", "GPKG", "FlatGeobuf", "CSV", "DXF",
                                                     "OSM", "OpenFileGDB", "GeoJSON"})) {
            refuse(
                "{}: this format can point at the network, and this system cannot seal that off (it has no "
                "seccomp). Convert the file to GeoPackage.",
                file);
        }
    }
    GDALDatasetH opened =
        GDALOpenEx(path.c_str(), GDAL_OF_VECTOR | GDAL_OF_READONLY, nullptr, nullptr, nullptr);
    const std::shared_ptr<void> dataset(Owned<GDALDatasetH, GDALClose>{opened});
    const std::string driver = dataset ? GDALGetDriverShortName(GDALGetDatasetDriver(opened)) : "";
    if (!dataset || driver == "CSV") {
        if (is_footprint_table(path) || lower(path).ends_with(".csv")) {
            layers.push_back({fs::path(path).stem().string(), path, "CSV", nullptr, nullptr});
        }
        return;
    }
    if (driver == "OSM") {
        GDALDatasetExecuteSQL(opened, "SET interest_layers = multipolygons", nullptr, nullptr);
    }
    for (int i = 0; i < GDALDatasetGetLayerCount(opened); ++i) {
        OGRLayerH layer = GDALDatasetGetLayer(opened, i);
        if (layer != nullptr &&
            (driver != "OSM" || std::string_view(OGR_L_GetName(layer)) == "multipolygons")) {
            layers.push_back({OGR_L_GetName(layer), path, driver, dataset, layer});
        }
    }
}

std::vector<std::string> data_in_archive(const std::string& root) {
    const Owned<char**, CSLDestroy> listing(VSIReadDirRecursive(root.c_str()));
    std::vector<std::string> members;
    for (char** entry = listing.get(); entry != nullptr && *entry != nullptr; ++entry) {
        const std::string name = lower(*entry);
        const bool is_side_file = is_any(fs::path(name).extension().string(),
                                         {".dbf", ".shx", ".prj", ".cpg", ".xsd", ".gfs", ".mid", ".pdf"});
        const bool is_litter =
            name.starts_with("__macosx") || fs::path(name).filename().string().starts_with('.');
        const bool is_plain_file = !name.ends_with('/') && name.find(".gdb/") == std::string::npos;
        if (name.ends_with(".gdb/") || (is_plain_file && !is_side_file && !is_litter)) {
            members.push_back(root + "/" + *entry);
        }
    }
    return members;
}

std::string first_bytes(const fs::path& path) {
    std::string bytes(4096, '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(stream.gcount());
    return bytes;
}

[[noreturn]] void refuse_unreadable(const fs::path& path, const std::string& reason) {
    const std::string file = path.string();
    const std::string start = first_bytes(path);
    if (fs::is_directory(path)) {
        refuse("{}: this is a folder. Name the footprint file inside it.", file);
    }
    if (!std::ifstream(path)) {
        refuse("{}: there is no permission to read this file.", file);
    }
    if (trim(start).empty()) {
        refuse("{}: the file is empty.", file);
    }
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        refuse("{}: the text is UTF-16. Save it as UTF-8.", file);
    }
    if (start.starts_with("LOCATION") || start.find("\"CityJSON\"") != std::string::npos ||
        (reason.empty() &&
         GDALIdentifyDriverEx(fs::absolute(path).c_str(), GDAL_OF_RASTER, nullptr, nullptr) != nullptr)) {
        refuse("{}: this version reads building footprints only, and no rasters, weather files or CityJSON.",
               file);
    }
    if (!reason.empty()) {
        refuse("{}: the file is damaged or incomplete. GDAL says: {}", file, reason);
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
    return type == wkbUnknown || type == wkbGeometryCollection || OGR_GT_IsSurface(type) != 0 ||
           OGR_GT_IsSubClassOf(type, wkbMultiSurface) != 0;
}

bool is_named_for_buildings(const Layer& layer) {
    constexpr auto words = std::to_array<std::string_view>({"building", "footprint", "bldg"});
    const std::string name = lower(layer.name);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

std::vector<Layer> choose(const std::vector<Layer>& layers, const Input& input) {
    std::vector<std::string> names(layers.size());
    std::ranges::transform(layers, names.begin(), [](const Layer& layer) { return in_quotes(layer.name); });
    const auto those = [](std::vector<Layer> from, auto wanted) {
        std::erase_if(from, [&](const Layer& layer) { return !wanted(layer); });
        return from;
    };
    if (!input.layer.empty()) {
        std::vector<Layer> named =
            those(layers, [&](const Layer& layer) { return lower(layer.name) == lower(input.layer); });
        if (named.empty()) {
            refuse("{}: there is no layer {}. It has {}.", input.path.string(), in_quotes(input.layer),
                   join(names));
        }
        return named;
    }
    // The layers of a KML file are only its folders.
    if (layers.size() == 1 ||
        std::ranges::all_of(layers, [](const Layer& layer) { return layer.driver.ends_with("KML"); })) {
        return layers;
    }
    std::vector<Layer> likely = those(layers, holds_polygons);
    if (likely.size() > 1) {
        likely = those(likely, is_named_for_buildings);
    }
    if (likely.size() != 1) {
        refuse("{}: it has several layers: {}. Say which holds the buildings with --layer.",
               input.path.string(), join(names));
    }
    return likely;
}

}  // namespace

std::vector<Layer> open_layers(const Input& input, GdalScope& gdal, bool sealed) {
    const std::string file = input.path.string();
    std::error_code missing;
    if (!fs::exists(input.path, missing)) {
        refuse("{}: there is no such file.", file);
    }
    gdal.configure("OSM_CONFIG_FILE", osm_configuration());
    gdal.configure("OGR_GEOJSON_DATE_AS_STRING", "YES");
    gdal.configure("OGR_XLSX_HEADERS", "FORCE");
    gdal.configure("OGR_ODS_HEADERS", "FORCE");
    gdal.configure("GML_DOWNLOAD_WFS_SCHEMA", "NO");

    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    const std::string path = fs::absolute(input.path).string();
    const std::string start = first_bytes(input.path);
    std::vector<Layer> layers;
    add_layers(start.starts_with("\x1F\x8B") ? "/vsigzip/" + path : path, file, sealed, layers);
    if (layers.empty() && start.starts_with("PK")) {
        gdal.take_failure();
        for (const std::string& member : data_in_archive("/vsizip/{" + path + "}")) {
            add_layers(member, file, sealed, layers);
        }
    }
    const std::string reason = gdal.take_failure();
    if (layers.empty()) {
        refuse_unreadable(input.path, reason);
    }
    return choose(layers, input);
}

}  // namespace sunfield
