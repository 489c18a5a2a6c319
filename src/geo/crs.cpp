#include "geo/crs.h"

#include <cpl_vsi.h>
#include <ogr_srs_api.h>

#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

void release_crs(CrsHandle crs) {
    OSRRelease(crs);
}

Crs find_crs(const std::string& name) {
    const bool is_bare_code = name.find_first_not_of("0123456789") == std::string::npos;
    Crs crs(OSRNewSpatialReference(nullptr));
    if (OSRSetFromUserInput(crs.get(), (is_bare_code ? "EPSG:" + name : name).c_str()) != OGRERR_NONE ||
        (OSRIsGeographic(crs.get()) == 0 && OSRIsProjected(crs.get()) == 0)) {
        return nullptr;
    }
    OSRSetAxisMappingStrategy(crs.get(), OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

Crs parse_crs(const std::string& name, const std::string& file) {
    Crs crs = find_crs(name);
    if (!crs) {
        refuse("{}: {} is no map coordinate system that PROJ knows. Give one such as --crs EPSG:2056.", file,
               in_quotes(name));
    }
    return crs;
}

Crs usable_crs(CrsHandle declared) {
    if (declared == nullptr || OSRIsLocal(declared) != 0 || OSRGetName(declared) == nullptr ||
        std::string_view(OSRGetName(declared)).starts_with("Undefined")) {
        return nullptr;
    }
    return Crs(OSRClone(declared));
}

bool is_in_feet(CrsHandle crs) {
    return crs != nullptr && OSRIsProjected(crs) != 0 &&
           std::abs(OSRGetLinearUnits(crs, nullptr) - 0.3048) < 1e-4;
}

std::string projected_wkt(CrsHandle crs) {
    char* text = nullptr;
    if (crs != nullptr && OSRIsProjected(crs) != 0) {
        OSRExportToWktEx(crs, &text, std::to_array<const char*>({"FORMAT=WKT2", nullptr}).data());
    }
    const Owned<char*, VSIFree> owned(text);
    return owned ? text : "";
}

}  // namespace sunfield
