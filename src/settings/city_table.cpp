#include "settings/section.h"

namespace sunfield {
namespace {

constexpr Range strength{0, 100};

void add_facades(std::vector<Setting>& rows) {
    Section(rows, "facades.", &Settings::facades)
        .add("windows", &FacadeSettings::windows,
             "Walls have windows and storeys, unless they have an image.")
        .choice("style", &FacadeSettings::style, {"auto", "masonry", "concrete", "glass"},
                "Automatic: by the building's material, else by its height and by lot.")
        .add("storey", &FacadeSettings::storey_m, {1, 20}, "m",
             "Usual height of a row of windows. Each wall has a whole number of them.")
        .add("bay", &FacadeSettings::bay_m, {0.5, 20}, "m", "The same for the width of a column.")
        .add("glass_color", &FacadeSettings::glass_color, "What glass reflects when seen head-on.")
        .add("reflections", &FacadeSettings::reflections, share, "",
             "Resolution of the neighbours that glass mirrors, as a share of the picture's; 0 mirrors only "
             "the sky.")
        .add("tile", &FacadeSettings::tile_m, {0.1, 10000}, "m",
             "Width and height of wall that the image covers.")
        .choice("mode", &FacadeSettings::mode, {"auto", "solid", "texture", "texture-opacity", "mix"},
                "How the image, buildings.color and buildings.opacity combine. Automatic: texture-opacity if "
                "there is an image.")
        .stage(Stage::import)
        .add("image", &FacadeSettings::image, "An sRGB image to repeat over the walls.");
    Section(rows, "roofs.", &Settings::roofs, Stage::import)
        .add("shaped", &RoofSettings::shaped, "Roofs take the shape that a field such as roof:shape names.")
        .add("pitch", &RoofSettings::pitch_deg, {1, 80}, "degrees",
             "Slope of a roof that states no height or angle.")
        .stage(Stage::frame)
        .add("color", &RoofSettings::color, "Colour of sloping roofs.");
}

void add_lights(std::vector<Setting>& rows) {
    Section(rows, "glow.", &Settings::glow)
        .choice("reference", &GlowSettings::reference, {"building", "fixed"},
                "What the two glows and the band measure heights against: each whole building, or one height "
                "for all.")
        .add("reference_height", &GlowSettings::reference_m, {1, 2000}, "m", "That one height.")
        .add("roofs", &GlowSettings::roofs, share, "", "Share of the two glows that roofs get.");
    for (const auto& [prefix, gradient] :
         {std::pair("top_glow.", &Settings::top_glow), std::pair("bottom_glow.", &Settings::bottom_glow)}) {
        Section(rows, prefix, gradient)
            .add("enabled", &Gradient::enabled, "That end of each building gives off light.")
            .add("color", &Gradient::color, "Its colour.")
            .add("fading", &Gradient::fading, {0.01, 100}, "", "A fifth of the exponent with which it fades.")
            .add("strength", &Gradient::strength, strength, "", "Multiplies it.");
    }
    Section(rows, "band.", &Settings::band)
        .add("enabled", &BandSettings::enabled, "A line of light travels up and down the walls.")
        .add("color", &BandSettings::color, "Its colour.")
        .add("strength", &BandSettings::strength, strength, "", "Multiplies it.")
        .add("width", &BandSettings::width, {0.001, 1}, "", "Half its width, as a share of the height.")
        .add("speed", &BandSettings::speed, {0, 100}, "", "At 1 it goes down and up 0.35 times a second.")
        .choice("falloff", &BandSettings::falloff, {"linear", "quadratic"}, "How it fades toward its edges.")
        .add("min_height", &BandSettings::min_height_m, {0, 2000}, "m", "Only taller buildings have it.");
    Section(rows, "lights.", &Settings::lights)
        .choice("mode", &LightSettings::mode, {"auto", "on", "off"},
                "Of windows and streets. Automatic: they come on at dusk.")
        .add("windows", &LightSettings::windows, strength, "", "Multiplies the brightness of lit windows.")
        .add("lit_share", &LightSettings::lit_share, share, "", "Of the windows. Automatic: by the hour.")
        .add("window_color", &LightSettings::window_color, "Their usual colour.")
        .add("streets", &LightSettings::streets, strength, "", "Multiplies the light of street lamps.")
        .add("street_color", &LightSettings::street_color, "Its colour.")
        .add("roads", &LightSettings::roads, strength, "", "Brightness of a glowing line along each road.")
        .add("road_color", &LightSettings::road_color, "Its colour.");
    Section(rows, "bloom.", &Settings::bloom)
        .add("strength", &BloomSettings::strength, {0, 10}, "",
             "Of the halo around bright things. Automatic: it comes with the lights and the glows.")
        .add("threshold", &BloomSettings::threshold, strength, "", "Brightness below which it fades away.");
    Section(rows, "clouds.", &Settings::clouds)
        .add("coverage", &CloudSettings::coverage, share, "",
             "About the share of the ground that lies under cloud.")
        .add("base", &CloudSettings::base_m, {50, 12000}, "m",
             "Height of their underside above the site's highest point.")
        .add("thickness", &CloudSettings::thickness_m, {100, 5000}, "m",
             "Of the layer. Thicker clouds are wider too.")
        .add("speed", &CloudSettings::speed, {0, 5000}, "m/s", "Of their drift toward wind.bearing.")
        .add("seed", &CloudSettings::seed, {0, 1000000000}, "", "Another seed gives other clouds.")
        .add("resolution", &CloudSettings::resolution, {0.1, 1}, "", "As a share of the picture's.");
}

void add_presentation(std::vector<Setting>& rows) {
    Section(rows, "style.", &Settings::style, Stage::import)
        .add("color_by", &StyleSettings::color_by, "Field that colours the buildings.")
        .add("glow_by", &StyleSettings::glow_by, "Field that makes them glow.")
        .choice("scale", &StyleSettings::scale, {"auto", "numbers", "categories"},
                "Whether those fields get a ramp or a palette.")
        .add("range", &StyleSettings::range, {-1e15, 1e15}, "",
             "Values at the two ends of the ramp. Automatic: round numbers near the least and the greatest.")
        .add("ramp", &StyleSettings::ramp,
             "heat, viridis, blues, or colours with commas between them. auto is heat for colour and viridis "
             "for glow.")
        .add("missing_color", &StyleSettings::missing_color, "Colour of a building that has no value.")
        .add("hide", &StyleSettings::hide,
             "Leaves out the buildings that meet a condition, such as height<5.")
        .add("highlight", &StyleSettings::highlight, "Picks out those that meet one, such as use=school.")
        .add("highlight_color", &StyleSettings::highlight_color, "Their colour.")
        .add("label", &StyleSettings::label,
             "Labels those that meet one. Empty: the highlighted, if style.label_by is set.")
        .add("label_by", &StyleSettings::label_by,
             "Field that holds the labels' text. Empty: name, else the id.")
        .add("id_field", &StyleSettings::id_field,
             "Field that identifies a building. Empty: id, osm_id, fid or the like.")
        .stage(Stage::frame)
        .add("legend", &StyleSettings::legend, "A styled picture explains its colours.");
    Section(rows, "caption.", &Settings::caption)
        .add("enabled", &CaptionSettings::enabled,
             "Writes the date, the time and the credits, and draws a north arrow. A title or a credit does "
             "so too.")
        .add("title", &CaptionSettings::title, "In any script.")
        .add("credit", &CaptionSettings::credit, "For data that names no source itself.")
        .add("font", &CaptionSettings::font, "Of the caption, the legend and the labels.")
        .add("scale", &CaptionSettings::scale, {0.25, 4}, "", "Multiplies the size of all three.");
    Section(rows, "film.", &Settings::film)
        .add("duration", &FilmSettings::duration_s, {0.01, 3600}, "s",
             "Automatic: to the last keyframe, else 10 s.")
        .add("fps", &FilmSettings::fps, {1, 120}, "", "Frames a second.")
        .add("until", &FilmSettings::until,
             "The sun's time in the last frame, written like sun.time, or only as 22:00.")
        .choice(
            "step", &FilmSettings::step, {"auto", "time", "day"},
            "Time runs on, or the hour stays while the date moves. Automatic: day, over more than a week.")
        .add("orbit", &FilmSettings::orbit, "The camera circles the site once.");
    Section(rows, "export.", &Settings::exported, Stage::frame)
        .add("attributes", &ExportSettings::attributes,
             "The buildings' fields that go into a page or a glTF file: all, none, or their names with "
             "commas between.")
        .add("paths", &ExportSettings::paths,
             "A page knows the paths from itself to the inputs, so that a site file saved from it names "
             "them.");
}

}  // namespace

void add_city(std::vector<Setting>& rows) {
    add_facades(rows);
    add_lights(rows);
    add_presentation(rows);
}

}  // namespace sunfield
