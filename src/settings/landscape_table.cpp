#include "settings/section.h"

namespace sunfield {
namespace {

void add_terrain(std::vector<Setting>& rows) {
    Section(rows, "terrain.", &Settings::terrain, Stage::import)
        .choice("generate", &TerrainSettings::generate, {"none", "flat", "mound", "hills", "mountains"},
                "Invents a terrain for a site that has none.")
        .add("size", &TerrainSettings::size_m, {1, 200000}, "m",
             "Side of the invented terrain. Automatic: to suit its kind and the buildings.")
        .add("relief", &TerrainSettings::relief_m, {0, 9000}, "m",
             "From its lowest point to its highest. Automatic: to suit its kind and size.")
        .add("seed", &TerrainSettings::seed, {0, 1000000000}, "", "Another seed invents another terrain.")
        .add("exaggeration", &TerrainSettings::exaggeration, {0.01, 100}, "",
             "Multiplies elevations, but not the heights of buildings and trees.")
        .add("reach", &TerrainSettings::reach_m, {0, 200000}, "m",
             "How far around the buildings to read elevations. Automatic: 40 km.")
        .stage(Stage::frame)
        .add("triangle", &TerrainSettings::triangle_px, {1, 100}, "px",
             "About the longest that a side of one of its triangles looks.");
    Section(rows, "water.", &Settings::water, Stage::import)
        .choice("sea", &WaterSettings::sea, {"auto", "always", "never"},
                "Whether terrain at or below sea level is sea. Automatic: where there is a coastline, or a "
                "wide flat at exactly that level.")
        .add("sea_level", &WaterSettings::sea_level_m, {-12000, 9000}, "m", "Elevation of the sea.")
        .stage(Stage::frame)
        .add("color", &WaterSettings::color, "Colour of deep water.")
        .add("clarity", &WaterSettings::clarity_m, {0.05, 100}, "m",
             "Depth at which the bed has mostly faded.")
        .add("waves", &WaterSettings::waves, {0, 5}, "", "Multiplies the steepness of the waves.")
        .add("reflections", &WaterSettings::reflections, share, "",
             "Resolution of the mirrored site, as a share of the picture's; 0 mirrors only the sky.");
}

void add_layers(std::vector<Setting>& rows) {
    for (std::size_t layer = 0; layer < layer_names.size(); ++layer) {
        Section<LayerSettings>(rows, std::string("layers.") + layer_names.at(layer) + ".", nullptr,
                               Stage::frame, layer)
            .add("enabled", &LayerSettings::enabled, "The layer is drawn.")
            .choice(
                "rule", &LayerSettings::rule, {"none", "height", "slope", "any", "all"},
                "What gives it weight on open land: height, slope, the greater of the two, or their product.")
            .add("height", &LayerSettings::height_m, {-12000, 1000000}, "m",
                 "Elevations at which its weight is 0 and 1. Automatic: to suit the site.")
            .add("slope", &LayerSettings::slope_deg, {0, 90}, "degrees",
                 "Slopes at which its weight is 0 and 1. Automatic: to suit the site.")
            .choice("mask", &LayerSettings::mask, {"none", "red", "green", "blue", "alpha"},
                    "The channel of blend.mask that gives its weight in place of height.")
            .choice("cover", &LayerSettings::cover,
                    {"none", "water", "road", "paving", "building", "lawn", "meadow", "wood", "sand"},
                    "The land cover that it fills.")
            .add("color", &LayerSettings::color, "Its mean colour, without a colour map.")
            .add("tint", &LayerSettings::tint, "Multiplies its colour map.")
            .add("roughness", &LayerSettings::roughness, {0.05, 1}, "",
                 "From polished to matt, without a roughness map.")
            .choice("pattern", &LayerSettings::pattern,
                    {"plain", "checker", "grass", "soil", "rock", "snow", "sand", "paving", "asphalt"},
                    "Its built-in texture.")
            .add("tile", &LayerSettings::tile_m, {0.01, 100000}, "m",
                 "Width and length of one repeat of its texture.")
            .add("bumps", &LayerSettings::bumps, {0, 10}, "", "Multiplies the slopes of its normal map.")
            .stage(Stage::import)
            .add("color_map", &LayerSettings::color_map, "An sRGB image.")
            .add("normal_map", &LayerSettings::normal_map, "A linear image, with green toward its top.")
            .add("roughness_map", &LayerSettings::roughness_map, "A linear, grey image.");
    }
    std::vector<std::string> only{"all"};
    only.insert(only.end(), layer_names.begin(), layer_names.end());
    Section(rows, "blend.", &Settings::blend)
        .add("ragged", &BlendSettings::ragged, {0, 5}, "",
             "Noise in the boundaries that height and slope draw; 0 follows them exactly.")
        .add("break_tiling", &BlendSettings::break_tiling,
             "Shifts textures from patch to patch, so that no repeat shows.")
        .choice("photo", &BlendSettings::photo, {"replace", "tint"},
                "What a draped photo does to the layers' colour.")
        .add("photo_brightness", &BlendSettings::photo_brightness, {0, 4}, "",
             "Multiplies a photo that replaces the layers. A camera shows ground about twice as bright as it "
             "is.")
        .choice("view", &BlendSettings::view, {"blend", "weights", "height", "slope", "checker"},
                "For finding faults: the weights as colours, only one of the two rules, or checkers for "
                "textures.")
        .choice("only", &BlendSettings::only, only, "Shows one layer everywhere.")
        .stage(Stage::import)
        .add("mask", &BlendSettings::mask,
             "An image of weights. If it has no georeference, it is stretched over the terrain.");
}

void add_plants(std::vector<Setting>& rows) {
    Section(rows, "grass.", &Settings::grass)
        .add("enabled", &GrassSettings::enabled, "Blades grow on the grass layer.")
        .choice("model", &GrassSettings::model, {"natural", "simple"},
                "Curved and clumped in gusts, or three flat triangles in one wave.")
        .add("lawn_height", &GrassSettings::lawn_height_m, {0.01, 20}, "m",
             "Shortest and tallest blades of parks and lawns.")
        .add("meadow_height", &GrassSettings::meadow_height_m, {0.01, 20}, "m",
             "The same for all other grass.")
        .add("density", &GrassSettings::density, {0.01, 20000}, "per m2",
             "Blades of a lawn; meadows have fewer. Automatic: 4,000.")
        .add("field", &GrassSettings::field_m, {0.1, 10000}, "m",
             "Side of a square at the origin that confines the blades. Automatic: none.")
        .add("count", &GrassSettings::count, {1, 100000000}, "",
             "Blades in that square, in place of a density.")
        .add("width", &GrassSettings::width_m, {0.0005, 5}, "m",
             "Of a blade at its root. Automatic: to suit its height.")
        .add("width_variation", &GrassSettings::width_variation, share, "", "Share by which widths differ.")
        .add("waist", &GrassSettings::waist, {0, 2}, "",
             "Simple: width at half height, as a share of the root's.")
        .add("lean", &GrassSettings::lean, {0, 1.5}, "radians", "Simple: most that the upper half leans.")
        .add("color", &GrassSettings::color, "Of the tips. Automatic: the grass layer's.")
        .add("root_shade", &GrassSettings::root_shade, share, "", "Colour of the roots, as a share of that.")
        .add("clumping", &GrassSettings::clumping, share, "",
             "Natural: how much neighbouring blades share height, colour and lean.")
        .add("translucency", &GrassSettings::translucency, share, "",
             "Natural: sunlight that shines through a blade or a leaf.")
        .add("budget", &GrassSettings::budget, {1000, 100000000}, "",
             "Blades to draw for each million pixels. Distant ones are thinned and widened to keep to it.");
    Section(rows, "wind.", &Settings::wind)
        .add("bearing", &WindSettings::bearing_deg, {-360, 360}, "degrees",
             "Where the wind blows to, clockwise from north.")
        .add("strength", &WindSettings::strength, {0, 5}, "", "Multiplies the sway of grass and trees.")
        .add("frequency", &WindSettings::frequency, {0, 50}, "radians/s", "Of that sway.")
        .add("bend", &WindSettings::bend, {0, 10}, "per m",
             "Simple grass: sway for each square metre of height above the root.")
        .add("wave_number", &WindSettings::wave_number, {0, 50}, "radians/m",
             "Simple grass: change of phase along the wind.")
        .add("still_below", &WindSettings::still_below_m, {0, 20}, "m",
             "Simple grass: height up to which a blade does not move.");
    Section(rows, "trees.", &Settings::trees, Stage::import)
        .add("enabled", &TreeSettings::enabled, "Trees are planted.")
        .add("height", &TreeSettings::height_m, {1, 120}, "m", "Typical height of a tree that states none.")
        .add("wood_spacing", &TreeSettings::wood_spacing_m, {2, 200}, "m",
             "Between the trees that are scattered in woods.")
        .add("conifers", &TreeSettings::conifers, share, "",
             "Their share among trees of unknown kind. Automatic: more in woods, high up and far north.")
        .stage(Stage::frame)
        .add("broadleaf_color", &TreeSettings::broadleaf_color, "Mean colour of leaves.")
        .add("conifer_color", &TreeSettings::conifer_color, "Mean colour of needles.")
        .add("bark_color", &TreeSettings::bark_color, "Colour of trunks and branches.")
        .add("variation", &TreeSettings::variation, share, "", "How far each tree strays from those colours.")
        .add("detail", &TreeSettings::detail, {0.05, 20}, "",
             "Multiplies the number of leaves drawn for a tree of a given size in the picture. Below 0.4, "
             "distant woods are thinned too.");
}

}  // namespace

void add_landscape(std::vector<Setting>& rows) {
    add_terrain(rows);
    add_layers(rows);
    add_plants(rows);
}

}  // namespace sunfield
