#include "settings/table.h"

#include "settings/section.h"

namespace sunfield {
namespace {

constexpr Range anywhere{-500000, 500000};

void add_place_and_time(std::vector<Setting>& rows) {
    Section(rows, "site.", &Settings::site, Stage::import)
        .add("origin", &SiteSettings::origin,
             "Latitude and longitude of the site's origin, from which positions in metres are measured. "
             "Automatic: the centre of the buildings.")
        .add("around", &SiteSettings::around, {1, 200000}, "m",
             "Crops the site to a circle, given as latitude, longitude and radius. Only the footprints that "
             "reach into the circle are read.");
    Section(rows, "import.", &Settings::import, Stage::import)
        .add("crs", &ImportSettings::crs,
             "Coordinate system (CRS) of the input, such as EPSG:2056. With several inputs, it applies only "
             "to those that name none.")
        .add("layer", &ImportSettings::layer,
             "Name of the layer to read from files that hold several, such as a GeoPackage.")
        .add("encoding", &ImportSettings::encoding,
             "Text encoding (code page) of the input, such as windows-1252. With several inputs, it applies "
             "only to those that name none.")
        .add("classes", &ImportSettings::classes,
             "Meanings of the values in a raster of land cover, as kinds of cover or materials: "
             "1=asphalt,5=lawn,9=none. Empty: the classes of UMEP and of ESA WorldCover.")
        .add("height_field", &ImportSettings::height_field,
             "Attribute field that holds the buildings' heights. It is tried before the usual field names.")
        .choice("height_unit", &ImportSettings::height_unit, height_unit_names(),
                "Unit of a height that is written as a bare number. Automatic: the unit that the field's "
                "name suggests, else metres.")
        .add("year_field", &ImportSettings::year_field,
             "Attribute field that holds the year in which each building was built. It is tried before "
             "year_built, start_date and the like.")
        .add("storey_height", &ImportSettings::storey_height_m, {1, 20}, "m",
             "Floor-to-floor height of one storey, used to turn a number of storeys into a height.")
        .add("glass_transmittance", &ImportSettings::glass_transmittance, {0, 1}, "",
             "Share of the sun's and the sky's light that one pane of a 3D model's glass lets through in a "
             "study. From a half upward, glass casts no shadow in pictures.")
        .add("default_height", &ImportSettings::default_height_m, {0.1, 1000}, "m",
             "Height given to a building whose data has neither a height nor a number of storeys. Automatic: "
             "estimated from its type, its footprint and similar neighbours, or else 10 m.");
    Section(rows, "sun.", &Settings::sun)
        .add("time", &SunSettings::time,
             "Date and time in ISO 8601, such as 2026-06-21T15:00. It is true solar time unless it has an "
             "offset or sun.zone is set. Empty: a mid-afternoon.")
        .read_by_studies()
        .add("zone", &SunSettings::zone,
             "Time zone, such as Europe/Zurich or +01:00. With a zone, times are local clock time instead of "
             "solar time.")
        .read_by_studies()
        .add("azimuth", &SunSettings::azimuth_deg, {0, 360}, "degrees",
             "Places the sun by hand at this compass direction, clockwise from true north. Automatic: from "
             "the date and time.")
        .add("altitude", &SunSettings::altitude_deg, {-90, 90}, "degrees",
             "Places the sun by hand at this elevation angle above the horizon. Automatic: from the date and "
             "time.")
        .add("refraction", &SunSettings::refraction,
             "Uses the sun's apparent position, which atmospheric refraction lifts by up to half a degree.")
        .read_by_studies()
        .add("path", &SunSettings::path,
             "Draws the sun's arc on that day and at the solstices over the picture, with the hours.")
        .add("intensity", &SunSettings::intensity, {0, 20}, "",
             "Multiplies the brightness of direct sunlight.")
        .add("color", &SunSettings::color,
             "Colour of direct sunlight. Automatic: what the atmosphere lets through.");
    Section(rows, "sky.", &Settings::sky)
        .add("aerosols", &SkySettings::aerosols, {0, 10}, "",
             "Amount of dust and droplets in the air (turbidity): 0 gives a deep blue sky, 5 a milky one.")
        .add("intensity", &SkySettings::intensity, {0, 20}, "",
             "Multiplies the brightness of the sky and of the light that it casts.")
        .add("haze", &SkySettings::haze, {0, 20}, "",
             "Multiplies the haze that makes distant things fade into the horizon.")
        .add("ambient", &SkySettings::ambient,
             "Replaces daylight with plain ambient light of this colour from all sides, plus sun.color from "
             "the sun. It also turns off automatic exposure.")
        .add("rotation", &SkySettings::rotation_deg, {-360, 360}, "degrees",
             "Compass bearing of the middle of the sky.image panorama. Automatic: turned so that the "
             "panorama's sun lies toward the site's sun.")
        .add("night", &SkySettings::night,
             "Makes it night by keeping the sun below the horizon, whatever the time.")
        .add("stars", &SkySettings::stars, {0, 20}, "", "Multiplies the brightness of the stars.")
        .stage(Stage::import)
        .add("image", &SkySettings::image,
             "An equirectangular panorama (an HDRI or an ordinary image) to use as the background and as the "
             "source of light.");
}

void add_view(std::vector<Setting>& rows) {
    Section(rows, "camera.", &Settings::camera)
        .choice("framing", &CameraSettings::framing, {"aerial", "street", "top", "lawn"},
                "Kind of view, which fills in the camera settings that are left automatic. The top view is "
                "an orthographic plan with north up, and the lawn view lies low over grass.")
        .add("position", &CameraSettings::position, anywhere, "m",
             "Position of the camera: east, north and up from the site's origin.")
        .add("target", &CameraSettings::target, anywhere, "m",
             "Point that the camera looks at, in the middle of the picture: east, north and up from the "
             "site's origin.")
        .add("bearing", &CameraSettings::bearing_deg, {-360, 360}, "degrees",
             "Compass direction that the camera faces, clockwise from true north.")
        .add("pitch", &CameraSettings::pitch_deg, {0, 180}, "degrees",
             "Tilt of the camera, as in web maps: 0 looks straight down, 90 at the horizon.")
        .add("distance", &CameraSettings::distance_m, {0.1, 1000000}, "m",
             "Distance from the camera to its target.")
        .add("fov", &CameraSettings::fov_deg, {1, 140}, "degrees", "Vertical field of view of the camera.")
        .add("width", &CameraSettings::width_m, {1, 1000000}, "m",
             "Width of the ground that the top view covers, from west to east.")
        .add("zoom", &CameraSettings::zoom, {0.1, 100}, "",
             "Moves an automatic aerial or top view closer (above 1) or further away.")
        .add("shift", &CameraSettings::shift, {-1, 1}, "",
             "Vertical lens shift, used with camera.position: slides the picture up by this many "
             "half-heights, and keeps verticals upright.")
        .add(
            "eye_height", &CameraSettings::eye_height_m, {0.05, 1000}, "m",
            "Height of the camera above the ground, at camera.at or in the street and lawn views. Automatic: "
            "1.7 m, or in the lawn view 0.5 m.")
        .add("at", &CameraSettings::at,
             "Latitude and longitude at which the camera stands, in place of camera.position.")
        .add("look_at", &CameraSettings::look_at,
             "Latitude and longitude that a camera at camera.at faces. Automatic: camera.bearing, else the "
             "proposal, else the middle of the site.")
        .add("lens", &CameraSettings::lens_mm, {8, 600}, "mm",
             "Focal length of the lens on a full-frame camera, whose picture is 36 mm along its longer side. "
             "It replaces camera.fov.")
        .add(
            "aperture", &CameraSettings::aperture, {0.001, 64}, "",
            "The lens's f-number, which blurs what is out of focus. Values far below 1 make a town look like "
            "a model. Automatic: everything is sharp.")
        .add("focus", &CameraSettings::focus_m, {0.1, 1e6}, "m",
             "Distance at which camera.aperture leaves things sharp. Automatic: that of the middle of the "
             "picture.")
        .add("view", &CameraSettings::view, "Name of a [[view]] in the site file, whose camera is used.");
    Section(rows, "picture.", &Settings::picture)
        .add("size", &PictureSettings::size, {16, 16384}, "px", "Width and height of the picture or film.")
        .add("exposure", &PictureSettings::exposure_ev, {-10, 10}, "stops",
             "Exposure compensation: brightens or darkens the picture from the exposure that the sun and sky "
             "suggest.")
        .choice("tone_map", &PictureSettings::tone_map, {"agx", "neutral", "none"},
                "Tone mapping, which fits bright light to a screen: AgX, Khronos PBR Neutral, or none, which "
                "clips.")
        .choice("transparent", &PictureSettings::transparent, {"none", "sky", "ground"},
                "Makes the background transparent: the sky, or both the sky and the ground, of which only "
                "the shadows remain.")
        .add("jpeg_quality", &PictureSettings::jpeg_quality, {10, 100}, "",
             "Quality of .jpg pictures. Higher values give larger files.");
}

void add_surfaces(std::vector<Setting>& rows) {
    Section(rows, "buildings.", &Settings::buildings)
        .add("color", &BuildingSettings::color, "Colour of the buildings' walls.")
        .add("roof_color", &BuildingSettings::roof_color, "Colour of flat roofs.")
        .add("variation", &BuildingSettings::variation, zero_to_one, "",
             "How much each building's colour varies at random from the wall and roof colours.")
        .add("error", &BuildingSettings::error_px, {0, 8}, "px",
             "Level of detail: distant buildings lose corners that lie this close together in the picture. "
             "Data passes and studies keep every corner.")
        .add("plain_beyond", &BuildingSettings::plain_beyond_m, {0, 1000}, "m",
             "Where a pixel covers more than this width, a distant wall is drawn in one average colour, "
             "without windows. 0 turns this off.")
        .add("roughness", &BuildingSettings::roughness, {0.05, 1}, "",
             "Roughness of the buildings' surfaces, from polished to matt (1).")
        .add("metalness", &BuildingSettings::metalness, zero_to_one, "",
             "How metallic the buildings look, from stone or paint (0) to bare metal (1).")
        .add("opacity", &BuildingSettings::opacity, zero_to_one, "",
             "Opacity of the buildings. Below 1 they are transparent, but their shadows stay solid.")
        .add("opacity_layers", &BuildingSettings::opacity_layers, {1, 32}, "",
             "Greatest number of transparent buildings that can be seen through one another. Each takes "
             "about as long to draw as a frame.")
        .add("own_colors", &BuildingSettings::own_colors,
             "Uses the colours that the data or a 3D model gives, in place of buildings.color and the roof "
             "colours.");
    Section(rows, "ground.", &Settings::ground)
        .add("color", &GroundSettings::color, "Colour of the open ground away from the buildings.")
        .add("street_color", &GroundSettings::street_color, "Colour of the ground among the buildings.")
        .add("variation", &GroundSettings::variation, zero_to_one, "",
             "Strength of the mottled variation in the ground's colour.");
    Section(rows, "shading.", &Settings::shading)
        .choice("model", &ShadingSettings::model, {"pbr", "phong"},
                "Shading model for surfaces: physically based (GGX), or Phong.")
        .add("specular", &ShadingSettings::specular, zero_to_one, "",
             "Strength of the specular highlight, when shading.model is phong.")
        .add("shininess", &ShadingSettings::shininess, {1, 1000}, "",
             "Exponent of the specular highlight, when shading.model is phong. Higher values give a smaller "
             "highlight.");
    Section(rows, "edges.", &Settings::edges)
        .add("color", &EdgeSettings::color,
             "Colour that the faces of buildings take on as they turn away from the camera.")
        .add("strength", &EdgeSettings::strength, zero_to_one, "",
             "How much of edges.color a building's face takes on when it is seen edge-on.")
        .add("sharpness", &EdgeSettings::sharpness, {0.05, 20}, "",
             "Exponent of the cosine between a face and the view. Higher values spread edges.color onto "
             "faces that are turned less far away.");
    Section(rows, "outlines.", &Settings::outlines)
        .add("color", &OutlineSettings::color,
             "Colour of the outlines that are drawn along creases and silhouettes.")
        .add("strength", &OutlineSettings::strength, zero_to_one, "",
             "Opacity of the outlines along creases and silhouettes; 0 draws none.")
        .add("width", &OutlineSettings::width_px, {0.25, 16}, "px",
             "Width of the outlines along creases and silhouettes.");
}

void add_methods(std::vector<Setting>& rows) {
    Section(rows, "shadows.", &Settings::shadows)
        .add("enabled", &ShadowSettings::enabled,
             "Draws the shadows that buildings, trees, terrain and clouds cast.")
        .add("map_size", &ShadowSettings::map_size, {256, 8192}, "texels",
             "Greatest resolution of each shadow map. Larger maps give sharper shadows and need more memory.")
        .add("density", &ShadowSettings::density, {0, 16}, "",
             "Shadow maps shrink, to save time, until they have this many texels across a pixel of the "
             "picture. 0 keeps them at full size.")
        .add("cascades", &ShadowSettings::cascades, {1, 4}, "",
             "Greatest number of cascaded shadow maps that the view is split among. Fewer are used when they "
             "would do as well.")
        .add("softness", &ShadowSettings::softness, {0, 8}, "texels",
             "Radius of the filter that softens the edges of shadows; 0 reads the shadow map only once.")
        .add("penumbra", &ShadowSettings::penumbra,
             "Lights each of render.samples from a different point of the sun's disc, so that shadows blur "
             "with distance as real ones do.");
    Section(rows, "occlusion.", &Settings::occlusion)
        .choice("method", &OcclusionSettings::method, {"off", "cheap", "horizon"},
                "Method of ambient occlusion: cheap darkens walls by a formula, and horizon measures how "
                "much sky each point sees.")
        .add("radius", &OcclusionSettings::radius_m, {1, 2000}, "m",
             "How far the horizon method of ambient occlusion looks for buildings that hide the sky.")
        .add("coarse", &OcclusionSettings::coarse,
             "Speeds up the horizon method of ambient occlusion by measuring once for every four pixels, not "
             "for every sample of each pixel.")
        .add("bounce", &OcclusionSettings::bounce_rays, {0, 256}, "",
             "Number of rays at each point that gather light bounced off the buildings and the ground in the "
             "picture. With 0, one average colour stands for them all.")
        .add("wall", &OcclusionSettings::wall, zero_to_one, "",
             "Fraction of light that a wall loses compared with a roof, in the cheap method of ambient "
             "occlusion.")
        .add("foot", &OcclusionSettings::foot, zero_to_one, "",
             "Fraction of light lost at the foot of a building, in the cheap method of ambient occlusion.")
        .add("foot_height", &OcclusionSettings::foot_height, {0.01, 1}, "",
             "Fraction of a building's height over which the darkening at its foot fades, in the cheap "
             "method of ambient occlusion.");
    Section(rows, "render.", &Settings::render)
        .add("samples", &RenderSettings::samples, {1, 1024}, "",
             "Number of frames averaged into each picture, for anti-aliasing. With fewer than 4, edges are "
             "also smoothed with FXAA.")
        .add("tile", &RenderSettings::tile_px, {64, 4096}, "px",
             "Size of the tiles in which a large picture is drawn, piece by piece.")
        .add("seed", &RenderSettings::seed, {0, 1000000000}, "",
             "Random seed for the variation among buildings and blades of grass. Change it for different "
             "tints and facades.")
        .read_by_studies()
        .choice("device", &RenderSettings::device, {"auto", "gpu", "software"},
                "Device that draws the pictures. Automatic: a GPU if there is one, else Mesa's software "
                "rasteriser.")
        .add("cull", &RenderSettings::cull,
             "Saves time by skipping triangles that cover no pixel, and buildings hidden behind a street's "
             "walls. The picture is the same. Automatic: a GPU skips only the buildings.")
        .add("edge_loss", &RenderSettings::edge_loss, zero_to_one, "",
             "Saves time by drawing buildings in less detail toward the picture's corners. At 1, the corners "
             "get an eighth of the detail.")
        .add("shortcuts", &RenderSettings::shortcuts,
             "Saves time by lighting open, bare ground coarsely, leaving out the ground's textures sooner "
             "with distance, giving the shadows of "
             "trees "
             "coarser outlines, and mirroring the site only around the main water.");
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
                    "Visual style: a preset of colours and effects. Any setting that you choose yourself "
                    "overrides it.")
            .choice("quality", &Settings::quality, {"fast", "balanced", "best"},
                    "Preset that trades speed for picture quality, from one quick frame to many averaged. "
                    "Any setting that you choose yourself overrides it.")
            .choice("pass", &Settings::pass, {"color", "shadow", "height", "normal", "id", "layers"},
                    "Render pass to write: the colour picture, or data for each pixel (shadow, height, "
                    "normal, building id or ground layers).")
            .add("elapsed", &Settings::elapsed_s, {0, 100000}, "s",
                 "Animation time of the wind, the waves, the clouds and the light band. In a film, it is the "
                 "time of the first frame.");
        add_place_and_time(rows);
        add_view(rows);
        add_surfaces(rows);
        add_city(rows);
        add_landscape(rows);
        add_methods(rows);
        add_studies(rows);
        add_history(rows);
        return rows;
    }();
    return table;
}

}  // namespace sunfield
