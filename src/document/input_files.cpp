#include "document/input_files.h"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <gdal.h>

#include <algorithm>
#include <set>

#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/sandbox.h"
#include "import/models/assimp_model.h"
#include "import/models/kml_models.h"
#include "import/models/model_references.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

/// These drivers parse a whole file to open it, and find all their side files by name.
constexpr auto slow_drivers =
    std::to_array<std::string_view>({"CSV", "DXF", "ESRIJSON", "GeoJSON", "GeoJSONSeq", "GML", "GPX", "KML",
                                     "LIBKML", "ODS", "OSM", "TopoJSON", "XLSX", "XYZ"});

/// Adds the files on disk that one of GDAL's names can stand for: a plain path, a member of an archive such
/// as /vsizip/a.zip/b.tif, or a part of a file such as NETCDF:"a.nc":z.
void add_local_files(std::string_view name, const fs::path& folder, Paths& found) {
    std::vector<std::string_view> pieces = split(name, ":\"{}");
    pieces.push_back(name);
    for (std::string_view piece : pieces) {
        const bool is_member = piece.starts_with("/vsi");
        while (piece.starts_with("/vsi")) {
            piece.remove_prefix(std::min(piece.find('/', 1), piece.size() - 1) + 1);
        }
        std::error_code missing;
        fs::path path = folder / piece;
        while (is_member && path.has_relative_path() && !fs::exists(path, missing)) {
            path = path.parent_path();
        }
        if (fs::is_regular_file(path, missing) || (piece == name && fs::is_directory(path, missing))) {
            found.push_back(path);
        }
    }
}

/// Adds the sources that the XML of a VRT names. GDAL's own list for a VRT would open every vector source,
/// and leaves out those of a union or a warp.
void add_vrt_sources(const CPLXMLNode* root, const fs::path& folder, Paths& found) {
    for (std::vector<const CPLXMLNode*> pending{root}; !pending.empty();) {
        const CPLXMLNode* node = pending.back();
        pending.pop_back();
        if (node == nullptr) {
            continue;
        }
        pending.insert(pending.end(), {node->psNext, node->psChild});
        const std::string name = node->eType == CXT_Element ? lower(node->pszValue) : "";
        if (name == "sourcefilename" || name == "sourcedataset" || name == "srcdatasource") {
            // Without relativeToVRT, the source of a raw band is relative to the VRT and any other is not, so
            // both places are tried.
            if (CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "1"))) {
                add_local_files(CPLGetXMLValue(node, "", ""), folder, found);
            }
            if (!CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"))) {
                add_local_files(CPLGetXMLValue(node, "", ""), {}, found);
            }
        }
    }
}

/// Adds the sidecar files of `path`. Merely reading an SQLite database changes its -shm file, and can leave
/// an empty -wal file, so those do not count.
void add_side_files(const fs::path& path, Paths& found) {
    Paths names = side_files(path);
    std::erase_if(names, [](const fs::path& name) { return name.string().ends_with("-shm"); });
    for (const char* ending : {".prj", ".PRJ", ".cpg", ".CPG", ".csvt", ".xsd", ".gfs", ".wld", ".WLD"}) {
        names.push_back(fs::path(path).replace_extension(ending));
    }
    // GDAL reads these in either letter case, but does not always list them in the right one.
    if (ending_of(path) == ".shp") {
        for (const char* ending : {".shx", ".SHX", ".dbf", ".DBF"}) {
            names.push_back(fs::path(path).replace_extension(ending));
        }
    }
    std::error_code missing;
    std::ranges::copy_if(names, std::back_inserter(found), [&](const fs::path& name) {
        return fs::is_regular_file(name, missing) && !fs::is_empty(name, missing);
    });
}

class FileLister {
public:
    explicit FileLister(bool sealed) : sealed_(sealed) { gdal_.configure("GDAL_PAM_ENABLED", "YES"); }

    /// Adds a file, and every file that it refers to, directly or through others.
    void follow(const fs::path& named) {
        for (Paths pending{named}; !pending.empty();) {
            const fs::path path = std::move(pending.back());
            pending.pop_back();
            std::error_code missing;
            const fs::path real = fs::canonical(path, missing);
            if (missing || !followed_.insert(real).second) {
                continue;
            }
            found.push_back(path);
            if (fs::is_directory(real, missing) || fs::is_regular_file(real, missing)) {
                add_side_files(path, found);
                if (fs::is_symlink(path, missing)) {
                    add_side_files(real, found);
                }
                add_parts(path, path == named, pending);
            }
        }
    }

    Paths found;

private:
    /// Adds the files that a model or dataset consists of. The sources of a VRT are datasets in their own
    /// right, and so go to `pending`.
    void add_parts(const fs::path& path, bool is_named, Paths& pending) {
        if (ending_of(path) == ".kml") {
            std::ranges::move(models_linked_from(path), std::back_inserter(pending));
        }
        if (is_model_file(path)) {
            const Paths parts = files_of_model(path);
            found.insert(found.end(), parts.begin(), parts.end());
            return;
        }
        const std::string start = first_bytes(path);
        if (start.find("VRTDataset") != std::string::npos ||
            start.find("<OGRVRTDataSource") != std::string::npos) {
            const Owned<CPLXMLNode*, CPLDestroyXMLNode> tree(CPLParseXMLFile(gdal_path(path).c_str()));
            add_vrt_sources(tree.get(), path.parent_path(), pending);
            std::error_code missing;
            if (fs::is_symlink(path, missing)) {
                add_vrt_sources(tree.get(), fs::canonical(path, missing).parent_path(), pending);
            }
            return;
        }
        // A mosaic may have thousands of GeoTIFF tiles. They are not opened, since their sidecar files are
        // known by their names.
        if (!is_zip(path) && !trim(start).starts_with('{') && (is_named || ending_of(path) != ".tif")) {
            add_dataset_files(gdal_path(path));
        }
    }

    void add_dataset_files(const std::string& name) {
        GDALDriverH driver = GDALIdentifyDriver(name.c_str(), nullptr);
        if (driver == nullptr || std::ranges::count(slow_drivers, GDALGetDriverShortName(driver)) > 0) {
            return;
        }
        // Outside the sandbox, only formats that cannot name a server are opened.
        constexpr auto self_contained = std::to_array<const char*>(
            {"ESRI Shapefile", "OpenFileGDB", "GTiff", "PNG", "JPEG", "AAIGrid", nullptr});
        const Owned<GDALDatasetH, GDALClose> dataset(
            GDALOpenEx(name.c_str(), GDAL_OF_RASTER | GDAL_OF_VECTOR | GDAL_OF_READONLY,
                       sealed_ ? nullptr : self_contained.data(), nullptr, nullptr));
        const Owned<char**, CSLDestroy> list(dataset ? GDALGetFileList(dataset.get()) : nullptr);
        for (const char* file : std::span(list.get(), CSLCount(list.get()))) {
            add_local_files(file, {}, found);
            add_side_files(file, found);
        }
    }

    GdalScope gdal_;
    bool sealed_;
    std::set<fs::path> followed_;
};

}  // namespace

std::vector<fs::path> input_files(const ProjectSpec& spec) {
    Paths files = spec.files();
    run_offline([&](bool sealed) {
        FileLister lister(sealed);
        for (const fs::path& named : std::span(files).subspan(spec.site_files().size())) {
            lister.follow(named);
        }
        // A folder lists its files in no fixed order, and a shard's fingerprint needs one.
        std::ranges::stable_sort(lister.found, {}, &fs::path::filename);
        files.insert(files.end(), lister.found.begin(), lister.found.end());
    });
    std::set<fs::path> seen;
    std::erase_if(files, [&](const fs::path& file) {
        return !seen.insert(fs::absolute(file).lexically_normal()).second;
    });
    return files;
}

}  // namespace sunfield
