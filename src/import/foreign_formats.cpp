#include "import/foreign_formats.h"

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "core/output_file.h"
#include "geo/streams.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

struct ForeignFormat {
    std::string_view endings;
    std::string_view signature;  ///< Text that lies within the first 16 bytes that are not zero, if any does.
    std::string_view name;
    std::string_view remedy;
};

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {".dwg", "", "an AutoCAD drawing (DWG)", "Save it as DXF."},
    {".skp", "\x0eSketchUp", "a SketchUp model (SKP)",
     "Export it as KMZ, which keeps its place, or as COLLADA or glTF."},
    {".rvt .rfa .rte", "", "a Revit model (RVT)", "Export it as IFC, with its shared coordinates."},
    {".3dm", "3D Geometry File", "a Rhino model (3DM)", "Export it as glTF or OBJ."},
    {".pln .pla", "", "an Archicad project (PLN)", "Save it as IFC."},
    {".vwx", "", "a Vectorworks file (VWX)", "Export it as IFC."},
    {".nwd .nwc", "", "a Navisworks model", "Export it as FBX."},
    {".blend", "BLENDER-", "a Blender file", "Export it as glTF."},
    {".max .3ds", "", "a 3ds Max model", "Export it as FBX."},
    {".usd .usda .usdc .usdz", "PXR-USDC", "a USD model", "Export it as glTF."},
    {".stp .step", "", "a STEP model", "Export it as IFC, OBJ or STL."},
    {".ifcxml .ifcx", "", "IFC in XML or JSON", "Export it as a plain .ifc file."},
    {".e57", "ASTM-E57", "an E57 scan", "Export it as classified LAS or LAZ."},
    {".ply", "", "a PLY file", "Export a mesh as glTF or OBJ, and a point cloud as LAS."},
    {".b3dm .slpk", "", "a tiled 3D scene", "Get its source as CityGML, CityJSON or a multipatch."},
    {".qgz .qgs .aprx .mxd", "", "the project of a GIS", "Name the files of its layers."},
});

}  // namespace

void refuse_foreign_format(const std::filesystem::path& path) {
    const std::string start = opening_of(path).substr(0, 16);
    // A drawing starts with its version, such as AC1032, which a table might too, but not with control codes.
    const bool is_dwg =
        start.starts_with("AC10") && std::ranges::any_of(start, [](unsigned char c) { return c < '\t'; });
    for (const ForeignFormat& format : foreign_formats) {
        const bool is_signed = !format.signature.empty() && start.find(format.signature) != std::string::npos;
        if (!start.empty() && (is_signed || is_among(is_dwg ? ".dwg" : ending_of(path), format.endings))) {
            refuse("{}: this is {}, which Sunfield does not read. {}", path.string(), format.name,
                   format.remedy);
        }
    }
}

}  // namespace sunfield
