#include <nlohmann/json.hpp>

#include "json/json.h"

namespace sunfield {
namespace {

Json terrain_json(const std::optional<TerrainSummary>& terrain) {
    if (!terrain) {
        return nullptr;
    }
    return {{"min_m", terrain->min_m},     {"max_m", terrain->max_m},
            {"width_m", terrain->width_m}, {"depth_m", terrain->depth_m},
            {"cell_m", terrain->cell_m},   {"voids_filled", terrain->voids_filled}};
}

Json cover_json(const CoverSummary& cover) {
    Json kinds = Json::object();
    for (const CoverKindSummary& kind : cover.kinds) {
        kinds[kind.kind] = {{"areas", kind.areas}, {"lines", kind.lines}, {"area_m2", kind.area_m2}};
    }
    return {{"kinds", kinds}, {"sea", cover.has_sea}, {"skipped", cover.skipped}, {"bridges", cover.bridges}};
}

Json trees_json(const TreeSummary& trees) {
    return {{"count", trees.count},
            {"listed", trees.listed},
            {"scattered", trees.scattered},
            {"from_canopy", trees.from_canopy},
            {"conifers", trees.conifers},
            {"guessed_heights", trees.guessed_heights},
            {"max_height_m", trees.max_height_m},
            {"skipped", trees.skipped}};
}

}  // namespace

std::string summary_json(const Summary& summary) {
    const BuildingSummary& buildings = summary.buildings;
    Json fields = Json::array();
    for (const HeightFieldUse& use : buildings.height_fields) {
        fields.push_back({{"field", use.field}, {"unit", use.unit}, {"count", use.count}});
    }
    return json_text(
        {{"origin", {{"lat", summary.origin_lat}, {"lon", summary.origin_lon}}},
         {"extent", {{"width_m", summary.width_m}, {"depth_m", summary.depth_m}}},
         {"buildings",
          {{"count", buildings.count},
           {"footprint_area_m2", buildings.footprint_area_m2},
           {"volume_m3", buildings.volume_m3},
           {"max_height_m", buildings.max_height_m},
           {"height_field", buildings.height_fields.empty() ? "" : buildings.height_fields.front().field},
           {"height_fields", fields},
           {"guessed_heights", buildings.guessed_heights},
           {"heights_from_neighbours", buildings.heights_from_neighbours},
           {"heights_from_type", buildings.heights_from_type},
           {"raised_heights", buildings.raised_heights},
           {"buried", buildings.buried},
           {"repaired", buildings.repaired},
           {"skipped", buildings.skipped},
           {"duplicates", buildings.duplicates},
           {"replaced_outlines", buildings.replaced_outlines},
           {"shaped_roofs", buildings.shaped_roofs},
           {"flattened_roofs", buildings.flattened_roofs},
           {"hidden", buildings.hidden},
           {"attributes", buildings.attributes}}},
         {"terrain", terrain_json(summary.terrain)},
         {"cover", cover_json(summary.cover)},
         {"trees", trees_json(summary.trees)},
         {"credits", summary.credits},
         {"warnings", summary.warnings}});
}

std::string sun_json(const SunReport& sun) {
    const auto or_null = [](const std::optional<std::string>& time) { return time ? Json(*time) : Json(); };
    return json_text({{"time", sun.time},
                      {"utc", sun.utc},
                      {"is_solar_time", sun.is_solar_time},
                      {"altitude_deg", sun.altitude_deg},
                      {"apparent_altitude_deg", sun.apparent_altitude_deg},
                      {"azimuth_deg", sun.azimuth_deg},
                      {"sunrise", or_null(sun.sunrise)},
                      {"solar_noon", sun.solar_noon},
                      {"sunset", or_null(sun.sunset)},
                      {"is_polar_day", sun.is_polar_day},
                      {"is_polar_night", sun.is_polar_night}});
}

std::string settings_json() {
    const auto limit = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    Json all = Json::array();
    for (const SettingInfo& setting : settings_list()) {
        all.push_back({{"name", setting.name},
                       {"type", setting.type},
                       {"unit", setting.unit},
                       {"minimum", limit(setting.minimum)},
                       {"maximum", limit(setting.maximum)},
                       {"choices", setting.choices},
                       {"default", setting.default_value},
                       {"stage", setting.stage},
                       {"help", setting.help}});
    }
    return json_text(all);
}

}  // namespace sunfield
