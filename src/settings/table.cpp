#include "settings/table.h"

#include "settings/section.h"

namespace sunfield {
namespace {

constexpr Range anywhere{-500000, 500000};

void add_place_and_time(std::vector<Setting>& rows) {
    Section(rows, "site.", &Settings::site, Stage::import)
        .add("origin", &SiteSettings::origin,
             "Latitude and longitude of x = y = 0. Automatic: the centre of the buildings.")
        .add("around", &SiteSettings::around, {1, 200000}, "m",
             "Latitude, longitude and radius: read only the footprints that reach into this circle.");
    Section(rows, "import.", &Settings::import, Stage::import)
        .add("crs", &ImportSettings::crs,
             "Coordinate system of a lone input, or of those among several that name none.")
        .add("layer", &ImportSettings::layer, "Layer to read from files that hold several.")
        .add("encoding", &ImportSettings::encoding,
             "Code page, such as windows-1252, of a lone input or of those among several that name none.")
        .add("height_field", &ImportSettings::height_field,
             "Field to try for heights before the known names.")
        .choice("height_unit", &ImportSettings::height_unit, height_unit_names(),
                "What a bare number in the height field means. Automatic: what its name says, else metres.")
        .add("storey_height", &ImportSettings::storey_height_m, {1, 20}, "m", "Height of one storey.")
        .add("default_height", &ImportSettings::default_height_m, {0.1, 1000}, "m",
             "Height of a building with neither height nor storeys.");
    Section(rows, "sun.", &Settings::sun)
        .add("time", &SunSettings::time,
             "ISO 8601, such as 2026-06-21T15:00: true solar time unless it has an offset or a zone. Empty: "
             "a mid-afternoon.")
        .add("zone", &SunSettings::zone,
             "Time zone, such as Europe/Zurich or +01:00, which makes the time clock time.")
        .add("azimuth", &SunSettings::azimuth_deg, {0, 360}, "degrees",
             "Places the sun by hand, clockwise from true north.")
        .add("altitude", &SunSettings::altitude_deg, {-90, 90}, "degrees",
             "Places the sun by hand, above the horizon.")
        .add("refraction", &SunSettings::refraction,
             "Use the apparent sun, which the air lifts by up to half a degree.")
        .add("intensity", &SunSettings::intensity, {0, 20}, "", "Multiplies direct sunlight.")
        .add("color", &SunSettings::color,
             "Colour of direct sunlight. Automatic: what the atmosphere lets through.");
    Section(rows, "sky.", &Settings::sky)
        .add("aerosols", &SkySettings::aerosols, {0, 10}, "",
             "Dust and droplets in the air: 0 is a deep blue sky, 5 a milky one.")
        .add("intensity", &SkySettings::intensity, {0, 20}, "",
             "Multiplies the brightness of the sky, and its light.")
        .add("haze", &SkySettings::haze, {0, 20}, "",
             "Multiplies how fast distant things fade into the horizon.")
        .add("ambient", &SkySettings::ambient,
             "With a colour, light is plain: this from all sides, sun.color from the sun, and no automatic "
             "exposure.")
        .add("rotation", &SkySettings::rotation_deg, {-360, 360}, "degrees",
             "Bearing of the middle of sky.image. Automatic: turned so that its sun lies toward the site's.")
        .add("night", &SkySettings::night, "Keeps the sun below the horizon, whatever the time.")
        .add("stars", &SkySettings::stars, {0, 20}, "", "Multiplies the brightness of the stars.")
        .stage(Stage::import)
        .add("image", &SkySettings::image,
             "An equirectangular image, LDR or HDR, as the background and the light.");
}

void add_view(std::vector<Setting>& rows) {
    Section(rows, "camera.", &Settings::camera)
        .choice("framing", &CameraSettings::framing, {"aerial", "street", "top"},
                "Chooses whatever the other camera settings leave automatic. The top view is orthographic, "
                "with north up.")
        .add("position", &CameraSettings::position, anywhere, "m",
             "Where the camera is: east, north and up from the origin.")
        .add("target", &CameraSettings::target, anywhere, "m", "The point in the middle of the picture.")
        .add("bearing", &CameraSettings::bearing_deg, {-360, 360}, "degrees",
             "The way the camera faces, clockwise from true north.")
        .add("pitch", &CameraSettings::pitch_deg, {0, 180}, "degrees",
             "Tilt as in web maps: 0 looks straight down, 90 at the horizon.")
        .add("distance", &CameraSettings::distance_m, {0.1, 1000000}, "m", "From the camera to the target.")
        .add("fov", &CameraSettings::fov_deg, {1, 140}, "degrees", "Vertical field of view.")
        .add("width", &CameraSettings::width_m, {1, 1000000}, "m",
             "Ground that the top view covers from west to east.")
        .add("zoom", &CameraSettings::zoom, {0.1, 100}, "",
             "Moves an automatic aerial or top view closer (above 1) or further away.")
        .add("shift", &CameraSettings::shift, {-1, 1}, "",
             "With camera.position: slides the picture up, in half-heights, and keeps verticals upright.")
        .add("eye_height", &CameraSettings::eye_height_m, {0.05, 1000}, "m",
             "Of the street view. Automatic: 1.7 m, or low over a lawn.");
    Section(rows, "picture.", &Settings::picture)
        .add("size", &PictureSettings::size, {16, 16384}, "px", "Width and height.")
        .add("exposure", &PictureSettings::exposure_ev, {-10, 10}, "stops",
             "Brightens or darkens the exposure that the sun and sky suggest.")
        .choice("tone_map", &PictureSettings::tone_map, {"agx", "neutral", "none"},
                "How bright light is fitted to a screen: AgX, Khronos PBR Neutral, or clipped.")
        .choice("transparent", &PictureSettings::transparent, {"none", "sky", "ground"},
                "Leaves out the sky, or also the ground but for the shadows on it.")
        .add("jpeg_quality", &PictureSettings::jpeg_quality, {10, 100}, "", "Quality of .jpg files.");
}

void add_surfaces(std::vector<Setting>& rows) {
    Section(rows, "buildings.", &Settings::buildings)
        .add("color", &BuildingSettings::color, "Colour of walls.")
        .add("roof_color", &BuildingSettings::roof_color, "Colour of flat roofs.")
        .add("variation", &BuildingSettings::variation, share, "",
             "How far each building's tint strays from those colours.")
        .add("error", &BuildingSettings::error_px, {0, 8}, "px",
             "Distant buildings lose corners that lie this close together. Data passes and studies have them "
             "all.")
        .add("plain_beyond", &BuildingSettings::plain_beyond_m, {0, 1000}, "m",
             "Where a pixel is wider than this, a wall has one colour, the mean of its windows. 0: nowhere.")
        .add("roughness", &BuildingSettings::roughness, {0.05, 1}, "", "From polished to matt.")
        .add("metalness", &BuildingSettings::metalness, share, "", "From stone or paint to bare metal.")
        .add("opacity", &BuildingSettings::opacity, share, "",
             "Below 1, what lies behind shows through. Shadows stay solid.")
        .add("opacity_layers", &BuildingSettings::opacity_layers, {1, 32}, "",
             "Most buildings that are seen through one another. Each costs a frame.")
        .add("own_colors", &BuildingSettings::own_colors,
             "Colours that the data or a model gives replace these.");
    Section(rows, "ground.", &Settings::ground)
        .add("color", &GroundSettings::color, "Colour of open land.")
        .add("street_color", &GroundSettings::street_color, "Colour of the ground among the buildings.")
        .add("variation", &GroundSettings::variation, share, "", "Strength of the ground's mottling.");
    Section(rows, "shading.", &Settings::shading)
        .choice("model", &ShadingSettings::model, {"pbr", "phong"}, "Physically based (GGX), or Phong.")
        .add("specular", &ShadingSettings::specular, share, "", "Phong: strength of the highlight.")
        .add("shininess", &ShadingSettings::shininess, {1, 1000}, "", "Phong: exponent of the highlight.");
    Section(rows, "edges.", &Settings::edges)
        .add("color", &EdgeSettings::color, "Colour that faces take on as they turn away from the camera.")
        .add("strength", &EdgeSettings::strength, share, "", "Share of that colour on a face seen edge-on.")
        .add("sharpness", &EdgeSettings::sharpness, {0.05, 20}, "",
             "Exponent of the cosine between the face and the view.");
    Section(rows, "outlines.", &Settings::outlines)
        .add("color", &OutlineSettings::color, "Colour of lines on creases and silhouettes.")
        .add("strength", &OutlineSettings::strength, share, "", "Opacity of the lines; 0 draws none.")
        .add("width", &OutlineSettings::width_px, {0.25, 16}, "px", "Width of the lines.");
}

void add_methods(std::vector<Setting>& rows) {
    Section(rows, "shadows.", &Settings::shadows)
        .add("enabled", &ShadowSettings::enabled, "Buildings, trees, terrain and clouds cast shadows.")
        .add("map_size", &ShadowSettings::map_size, {256, 8192}, "texels",
             "Greatest side of each shadow map.")
        .add("density", &ShadowSettings::density, {0, 16}, "",
             "Maps shrink until they have this many texels across a pixel. With 0 they never do.")
        .add("cascades", &ShadowSettings::cascades, {1, 4}, "",
             "Most maps to split the view among. Fewer are used when they would do as well.")
        .add("softness", &ShadowSettings::softness, {0, 8}, "texels",
             "Radius of the filter on shadow edges; 0 reads the map once.")
        .add("penumbra", &ShadowSettings::penumbra,
             "Light each sample from another point of the sun's disc, so that shadows blur with distance.");
    Section(rows, "occlusion.", &Settings::occlusion)
        .choice("method", &OcclusionSettings::method, {"off", "cheap", "horizon"},
                "Cheap darkens walls by a formula. Horizon measures how much sky each point sees.")
        .add("radius", &OcclusionSettings::radius_m, {1, 2000}, "m",
             "Horizon: how far to look for buildings that hide the sky.")
        .add("coarse", &OcclusionSettings::coarse,
             "Horizon: measures once for every four pixels, not for each sample of each.")
        .add("wall", &OcclusionSettings::wall, share, "", "Cheap: light that a wall loses against a roof.")
        .add("foot", &OcclusionSettings::foot, share, "", "Cheap: light lost at the foot of a building.")
        .add("foot_height", &OcclusionSettings::foot_height, {0.01, 1}, "",
             "Cheap: share of the building's height over which that loss fades.");
    Section(rows, "render.", &Settings::render)
        .add("samples", &RenderSettings::samples, {1, 1024}, "",
             "Frames averaged into a picture. Fewer than 4 are also smoothed with FXAA.")
        .add("tile", &RenderSettings::tile_px, {64, 4096}, "px",
             "Larger pictures are drawn in tiles of this size.")
        .add("seed", &RenderSettings::seed, {0, 1000000000}, "",
             "Another seed deals the buildings' tints anew.")
        .choice("device", &RenderSettings::device, {"auto", "gpu", "software"},
                "Automatic: a GPU if there is one, else Mesa's software rasteriser.")
        .add("cull", &RenderSettings::cull,
             "Triangles that cover no pixel, and buildings behind a street's walls, are not sent to the "
             "driver. The picture is the same. Automatic: on a GPU, only the second.")
        .add("edge_loss", &RenderSettings::edge_loss, share, "",
             "Buildings get less detail toward the picture's corners: at 1, an eighth.");
}

}  // namespace

const std::vector<std::string>& height_unit_names() {
    static const std::vector<std::string> names{"auto", "m", "ft", "levels", "cm", "mm", "in"};
    return names;
}

const std::vector<Setting>& setting_table() {
    static const std::vector<Setting> table = [] {
        std::vector<Setting> rows;
        Section<Settings>(rows, "", nullptr)
            .choice("look", &Settings::look, {"day", "night", "neon", "clay"},
                    "A bundle of colours and effects.")
            .choice("quality", &Settings::quality, {"fast", "balanced", "best"},
                    "A bundle of methods, from one frame to many averaged.")
            .choice("pass", &Settings::pass, {"color", "shadow", "height", "normal", "id", "layers"},
                    "What to write: the picture, or one kind of data for each pixel.")
            .add("elapsed", &Settings::elapsed_s, {0, 100000}, "s",
                 "The moment of the wind, the waves, the clouds and the band; in a film, the first.");
        add_place_and_time(rows);
        add_view(rows);
        add_surfaces(rows);
        add_city(rows);
        add_landscape(rows);
        add_methods(rows);
        add_studies(rows);
        return rows;
    }();
    return table;
}

}  // namespace sunfield
