#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <string>

#include "core/color.h"
#include "core/geometry.h"
#include "settings/city.h"
#include "settings/history.h"
#include "settings/landscape.h"
#include "settings/study.h"

// Every setting with its default. Names, units, ranges and meanings are in table.cpp, which lists the members
// of each enum in the order given here. An empty optional is spelled "auto".

namespace sunfield {

enum class Look { day, night, neon, clay };
enum class Quality { fast, balanced, best };
enum class Pass { color, shadow, height, normal, id, layers };

struct Circle {
    LatLon centre;
    double radius_m = 0;
};

/// The height of a building of which nothing else is known.
inline constexpr double usual_height_m = 10;

struct SiteSettings {
    std::optional<LatLon> origin;
    std::optional<Circle> around;
};

enum class HeightUnit { automatic, metres, feet, levels, centimetres, millimetres, inches };

struct ImportSettings {
    std::string crs;
    std::string layer;
    std::string height_field;
    HeightUnit height_unit = HeightUnit::automatic;
    double storey_height_m = 3;
    std::optional<double> default_height_m;
    std::string encoding;
    std::string classes;
    std::string year_field;
    double glass_transmittance = 0.7;
};

struct SunSettings {
    std::string time;
    std::string zone;
    std::optional<double> azimuth_deg;
    std::optional<double> altitude_deg;
    bool refraction = true;
    double intensity = 1;
    std::optional<Srgb> color;
    bool path = false;
};

struct SkySettings {
    double aerosols = 1;
    double intensity = 1;
    double haze = 1;
    FileName image;
    std::optional<double> rotation_deg;
    std::optional<Srgb> ambient;
    bool night = false;
    double stars = 1;
};

enum class Framing { aerial, street, top, lawn };

struct CameraSettings {
    Framing framing = Framing::aerial;
    std::optional<glm::dvec3> position;
    std::optional<glm::dvec3> target;
    std::optional<double> bearing_deg;
    std::optional<double> pitch_deg;
    std::optional<double> distance_m;
    std::optional<double> fov_deg;
    std::optional<double> width_m;
    double zoom = 1;
    std::optional<double> shift;
    std::optional<double> eye_height_m;
    std::optional<LatLon> at;
    std::optional<LatLon> look_at;
    std::optional<double> lens_mm;
    std::string view;
    std::optional<double> aperture;
    std::optional<double> focus_m;

    [[nodiscard]] bool is_on_foot() const { return framing == Framing::street || framing == Framing::lawn; }
};

enum class ToneMap { agx, neutral, none };

enum class Transparency { none, sky, ground };

struct PictureSettings {
    glm::ivec2 size{1920, 1080};
    double exposure_ev = 0;
    ToneMap tone_map = ToneMap::agx;
    int jpeg_quality = 92;
    Transparency transparent = Transparency::none;
};

struct BuildingSettings {
    Srgb color{0xefe7da};
    Srgb roof_color{0xe2ded8};
    double variation = 0.8;
    double roughness = 0.7;
    double metalness = 0;
    double opacity = 1;
    int opacity_layers = 5;
    bool own_colors = true;
    double error_px = 0.25;
    double plain_beyond_m = 0;
};

struct GroundSettings {
    Srgb color{0x687684};
    Srgb street_color{0x7f868f};
    double variation = 1;
};

enum class ShadingModel { pbr, phong };

struct ShadingSettings {
    ShadingModel model = ShadingModel::pbr;
    double specular = 0.2;
    double shininess = 30;
};

struct ShadowSettings {
    bool enabled = true;
    int map_size = 3072;
    double density = 2;
    int cascades = 4;
    double softness = 1;
    bool penumbra = false;
};

enum class OcclusionMethod { off, cheap, horizon };

struct OcclusionSettings {
    OcclusionMethod method = OcclusionMethod::horizon;
    double radius_m = 150;
    bool coarse = true;
    double wall = 0.5;
    double foot = 0.4;
    double foot_height = 0.15;
    int bounce_rays = 0;
};

struct EdgeSettings {
    Srgb color{0x000000};
    double strength = 0.2;
    double sharpness = 1;
};

struct OutlineSettings {
    Srgb color{0x202428};
    double strength = 0.18;
    double width_px = 1;
};

enum class Device { automatic, gpu, software };

struct RenderSettings {
    int samples = 2;
    int tile_px = 2048;
    int seed = 1;
    Device device = Device::automatic;
    std::optional<bool> cull;
    double edge_loss = 0;
    bool shortcuts = false;
};

struct Settings {
    Look look = Look::day;
    Quality quality = Quality::balanced;
    Pass pass = Pass::color;
    double elapsed_s = 0;
    SiteSettings site;
    ImportSettings import;
    SunSettings sun;
    SkySettings sky;
    CameraSettings camera;
    PictureSettings picture;
    BuildingSettings buildings;
    FacadeSettings facades;
    RoofSettings roofs;
    DecorationSettings decoration;
    GlowSettings glow;
    Gradient top_glow{.color{0xffffaa}, .fading = 2.5};
    Gradient bottom_glow{.color{0x4466aa}, .fading = 1.8};
    BandSettings band;
    LightSettings lights;
    BloomSettings bloom;
    CloudSettings clouds;
    StyleSettings style;
    CaptionSettings caption;
    FilmSettings film;
    ExportSettings exported;
    ViewerSettings viewer;
    GroundSettings ground;
    TerrainSettings terrain;
    Layers layers = default_layers;
    BlendSettings blend;
    GrassSettings grass;
    WindSettings wind;
    TreeSettings trees;
    WaterSettings water;
    ShadingSettings shading;
    ShadowSettings shadows;
    OcclusionSettings occlusion;
    EdgeSettings edges;
    OutlineSettings outlines;
    RenderSettings render;
    ProposalSettings proposal;
    StudySettings study;
    AirflowSettings airflow;
    HeatSettings heat;
    SolarSettings solar;
    SheetSettings sheet;
    WindowSettings windows;
    ReportSettings report;
    HistorySettings history;
    GrowthSettings growth;
};

/// Returns the true elevation of a place that is drawn at `drawn_m`. Relief is exaggerated about sea level.
[[nodiscard]] inline double unexaggerated(double drawn_m, const Settings& settings) {
    const double sea_m = settings.water.sea_level_m;
    return sea_m + (drawn_m - sea_m) / settings.terrain.exaggeration;
}

}  // namespace sunfield
