#include "settings/section.h"

namespace sunfield {
namespace {

constexpr Range strength{0, 100};

void add_facades(std::vector<Setting>& rows) {
    Section(rows, "facades.", &Settings::facades)
        .add("windows", &FacadeSettings::windows,
             "Draws windows and storeys on the walls, unless they are covered by facades.image.")
        .choice("style", &FacadeSettings::style, {"auto", "masonry", "concrete", "glass"},
                "Architectural style of the facades. Automatic: from the building's material, else from its "
                "height and at random.")
        .read_by_studies()
        .add("storey", &FacadeSettings::storey_m, {1, 20}, "m",
             "Typical height of a row of windows. It is adjusted so that each wall has a whole number of "
             "rows.")
        .add("bay", &FacadeSettings::bay_m, {0.5, 20}, "m",
             "Typical width of a window bay. It is adjusted so that each wall has a whole number of bays.")
        .add("glass_color", &FacadeSettings::glass_color,
             "Colour that window glass reflects when it is seen head-on.")
        .add("reflections", &FacadeSettings::reflections, zero_to_one, "",
             "Resolution of the reflections of neighbouring buildings in glass, as a fraction of the "
             "picture's; 0 reflects only the sky.")
        .add("tile", &FacadeSettings::tile_m, {0.1, 10000}, "m",
             "Width and height of the piece of wall that one repeat of facades.image covers.")
        .choice("mode", &FacadeSettings::mode, {"auto", "solid", "texture", "texture-opacity", "mix"},
                "How facades.image, buildings.color and buildings.opacity combine on walls. Automatic: "
                "texture-opacity if there is an image.")
        .stage(Stage::import)
        .add("image", &FacadeSettings::image, "A texture (an sRGB image) to repeat over the walls.");
    Section(rows, "roofs.", &Settings::roofs, Stage::import)
        .add("shaped", &RoofSettings::shaped,
             "Gives roofs the shape, such as gabled or hipped, that a field such as roof:shape names.")
        .add("pitch", &RoofSettings::pitch_deg, {1, 80}, "degrees",
             "Slope of a pitched roof whose data gives no roof height or angle.")
        .stage(Stage::frame)
        .add("color", &RoofSettings::color, "Colour of sloping roofs.");
}

void add_decoration(std::vector<Setting>& rows) {
    Section(rows, "decoration.", &Settings::decoration)
        .add("enabled", &DecorationSettings::enabled,
             "Adds what the data does not say to pictures: regional materials, guessed roofs, gardens, road "
             "markings, cars and people. It never enters a study or a data pass.")
        .stage(Stage::style)
        .add("region", &DecorationSettings::region,
             "Name of the regional style of the buildings and streets. If it is empty, the site's position "
             "chooses one.")
        .add("styles", &DecorationSettings::styles,
             "A TOML file that changes regional styles or adds others. `sunfield styles` prints the built-in "
             "ones.")
        .add("cars", &DecorationSettings::cars, {0, 3}, "", "Multiplies the number of cars and boats.")
        .add("people", &DecorationSettings::people, {0, 5}, "", "Multiplies the number of people.")
        .add("gardens", &DecorationSettings::gardens, {0, 3}, "",
             "Multiplies the number of trees and shrubs in gardens; 0 leaves out the hedges too.")
        .add("base", &DecorationSettings::base,
             "Stands a site that has no terrain on a cut base, as a model stands on a table.");
}

void add_lights(std::vector<Setting>& rows) {
    Section(rows, "glow.", &Settings::glow)
        .choice("reference", &GlowSettings::reference, {"building", "fixed"},
                "What the top glow, bottom glow and light band measure heights against: each building's own "
                "height, or glow.reference_height for all.")
        .add("reference_height", &GlowSettings::reference_m, {1, 2000}, "m",
             "Height that the glows and the light band span on every building, when glow.reference is fixed.")
        .add("roofs", &GlowSettings::roofs, zero_to_one, "",
             "Fraction of the top and bottom glows that roofs get.");
    for (const auto& [prefix, gradient] :
         {std::pair("top_glow.", &Settings::top_glow), std::pair("bottom_glow.", &Settings::bottom_glow)}) {
        Section(rows, prefix, gradient)
            .add("enabled", &Gradient::enabled,
                 "Makes buildings glow with a gradient of light: from the top down (top_glow), or from the "
                 "foot up (bottom_glow).")
            .add("color", &Gradient::color,
                 "Colour of the glow at the top (top_glow) or foot (bottom_glow) of each building.")
            .add("fading", &Gradient::fading, {0.01, 100}, "",
                 "How quickly the glow fades along a building's height; higher values keep it shorter. The "
                 "exponent of the fade is five times this.")
            .add("strength", &Gradient::strength, strength, "",
                 "Multiplies the brightness of the glow at the top (top_glow) or foot (bottom_glow) of each "
                 "building.");
    }
    Section(rows, "band.", &Settings::band)
        .add("enabled", &BandSettings::enabled,
             "Draws a band of light that travels up and down the walls of tall buildings.")
        .add("color", &BandSettings::color, "Colour of the light band that travels along the walls.")
        .add("strength", &BandSettings::strength, strength, "",
             "Multiplies the brightness of the light band.")
        .add("width", &BandSettings::width, {0.001, 1}, "",
             "Half the width of the light band, as a fraction of the building's height.")
        .add("speed", &BandSettings::speed, {0, 100}, "",
             "Speed of the light band. At 1 it goes down and up 0.35 times a second.")
        .choice("falloff", &BandSettings::falloff, {"linear", "quadratic"},
                "How the light band fades toward its edges.")
        .add("min_height", &BandSettings::min_height_m, {0, 2000}, "m",
             "Only buildings taller than this have the light band.");
    Section(rows, "lights.", &Settings::lights)
        .choice("mode", &LightSettings::mode, {"auto", "on", "off"},
                "Whether windows and street lamps are lit. Automatic: they come on at dusk.")
        .add("windows", &LightSettings::windows, strength, "", "Multiplies the brightness of lit windows.")
        .add("lit_share", &LightSettings::lit_share, zero_to_one, "",
             "Fraction of the windows that are lit at night. Automatic: depends on the hour.")
        .add("window_color", &LightSettings::window_color, "Typical colour of the light in lit windows.")
        .add("streets", &LightSettings::streets, strength, "", "Multiplies the brightness of street lamps.")
        .add("street_color", &LightSettings::street_color, "Colour of the light from street lamps.")
        .add("roads", &LightSettings::roads, strength, "",
             "Brightness of a glowing line along each road; 0 draws none.")
        .add("road_color", &LightSettings::road_color,
             "Colour of the glowing line that lights.roads draws along each road.");
    Section(rows, "bloom.", &Settings::bloom)
        .add("strength", &BloomSettings::strength, {0, 10}, "",
             "Strength of bloom, the halo around bright things. Automatic: it comes on with the night lights "
             "and the glows.")
        .add("threshold", &BloomSettings::threshold, strength, "",
             "Brightness below which bloom, the halo around bright things, fades away.");
    Section(rows, "clouds.", &Settings::clouds)
        .add("coverage", &CloudSettings::coverage, zero_to_one, "",
             "Cloud cover: roughly the fraction of the ground that lies under cloud. 0 is a clear sky.")
        .add("base", &CloudSettings::base_m, {50, 12000}, "m",
             "Height of the cloud base above the site's highest point.")
        .add("thickness", &CloudSettings::thickness_m, {100, 5000}, "m",
             "Thickness of the cloud layer. Thicker clouds are wider too.")
        .add("speed", &CloudSettings::speed, {0, 5000}, "m/s",
             "Speed at which the clouds drift toward wind.bearing.")
        .add("seed", &CloudSettings::seed, {0, 1000000000}, "",
             "Random seed for the clouds. Change it for different clouds.")
        .add("resolution", &CloudSettings::resolution, {0.1, 1}, "",
             "Resolution at which clouds are drawn, as a fraction of the picture's.");
}

void add_presentation(std::vector<Setting>& rows) {
    Section(rows, "style.", &Settings::style, Stage::style)
        .add("color_by", &StyleSettings::color_by,
             "Attribute field to colour the buildings by, such as their use or height, as in a thematic map.")
        .add("glow_by", &StyleSettings::glow_by,
             "Attribute field whose values make the buildings glow in different colours.")
        .choice("scale", &StyleSettings::scale, {"auto", "numbers", "categories"},
                "Whether the values of style.color_by and style.glow_by are numbers on a colour ramp, or "
                "categories with a palette.")
        .add("range", &StyleSettings::range, {-1e15, 1e15}, "",
             "Values at the two ends of the colour ramp. Automatic: round numbers near the least and the "
             "greatest value.")
        .add("ramp", &StyleSettings::ramp,
             "Colour ramp for numbers: heat, viridis, blues, or colours with commas between them. auto is "
             "heat for colour and viridis for glow.")
        .add("missing_color", &StyleSettings::missing_color,
             "Colour of a building that has no value in the style.color_by field.")
        .stage(Stage::import)
        .add("hide", &StyleSettings::hide, "Hides the buildings that meet a condition, such as height<5.")
        .stage(Stage::style)
        .add("highlight", &StyleSettings::highlight,
             "Highlights the buildings that meet a condition, such as use=school.")
        .add("highlight_color", &StyleSettings::highlight_color, "Colour of highlighted buildings.")
        .add("label", &StyleSettings::label,
             "Labels the buildings that meet a condition, such as height>50. Empty: the highlighted "
             "buildings, if style.label_by is set.")
        .add("label_by", &StyleSettings::label_by,
             "Attribute field that holds the text of the buildings' labels. Empty: the name, else the id.")
        .stage(Stage::import)
        .add("id_field", &StyleSettings::id_field,
             "Attribute field that identifies each building. Empty: id, osm_id, fid or the like.")
        .stage(Stage::frame)
        .add("legend", &StyleSettings::legend, "Draws a legend on pictures whose colours stand for data.")
        .add("selected", &StyleSettings::selected, {0, 16777215}, "",
             "Index of a building to draw as a viewer does when it is selected. Save view writes it. "
             "Automatic: none.");
    Section(rows, "caption.", &Settings::caption)
        .add("enabled", &CaptionSettings::enabled,
             "Adds a caption with the date, time and credits, and a north arrow. Setting caption.title or "
             "caption.credit also turns it on.")
        .add("title", &CaptionSettings::title, "Title of the picture's caption, in any language or script.")
        .add("credit", &CaptionSettings::credit,
             "Attribution to show in the caption, for data that does not name its own source.")
        .add("font", &CaptionSettings::font, "Font family of the caption, the legend and the labels.")
        .add("scale", &CaptionSettings::scale, {0.25, 4}, "",
             "Multiplies the size of the caption, the legend and the labels.");
    Section(rows, "film.", &Settings::film)
        .add("duration", &FilmSettings::duration_s, {0.01, 3600}, "s",
             "Length of the film. Automatic: up to the last keyframe, else 10 s.")
        .add("fps", &FilmSettings::fps, {1, 120}, "", "Frame rate of the film, in frames per second.")
        .add("until", &FilmSettings::until,
             "Makes a time-lapse film that ends at this time, written like sun.time or as just a time of "
             "day, such as 22:00.")
        .choice("step", &FilmSettings::step, {"auto", "time", "day"},
                "How a time-lapse advances: time runs continuously, and day keeps the hour while the date "
                "moves. Automatic: day if it spans more than a week.")
        .add("orbit", &FilmSettings::orbit, "Makes the film's camera circle the site once.");
    Section(rows, "export.", &Settings::exported, Stage::frame)
        .add("attributes", &ExportSettings::attributes,
             "Building attributes to include in a web page or glTF file: all, none, or field names with "
             "commas between them.")
        .add("paths", &ExportSettings::paths,
             "Stores the relative paths of the input files in a web page, so that a site file saved from the "
             "page can name them.");
    Section(rows, "viewer.", &Settings::viewer)
        .add("looks", &ViewerSettings::looks,
             "Offers the looks and the wind in the window and the web page. Turn it off for a client.")
        .add("menus", &ViewerSettings::menus,
             "Offers the settings, the placing of the sun by hand and the debug views in the window and the "
             "web page. Turn it off for a client.");
}

}  // namespace

void add_city(std::vector<Setting>& rows) {
    add_facades(rows);
    add_decoration(rows);
    add_lights(rows);
    add_presentation(rows);
}

}  // namespace sunfield
