#include "settings/section.h"

namespace sunfield {
namespace {

void add_terrain(std::vector<Setting>& rows) {
    Section(rows, "terrain.", &Settings::terrain, Stage::import)
        .choice("generate", &TerrainSettings::generate, {"none", "flat", "mound", "hills", "mountains"},
                "Generates a synthetic terrain of this kind, for a site that has no elevation data.")
        .add("size", &TerrainSettings::size_m, {1, 200000}, "m",
             "Length of a side of the generated terrain. Automatic: to suit its kind and the buildings.")
        .add("relief", &TerrainSettings::relief_m, {0, 9000}, "m",
             "Height of the generated terrain from its lowest point to its highest. Automatic: to suit its "
             "kind and size.")
        .add("seed", &TerrainSettings::seed, {0, 1000000000}, "",
             "Random seed for the generated terrain. Change it for a different terrain.")
        .add("exaggeration", &TerrainSettings::exaggeration, {0.01, 100}, "",
             "Vertical exaggeration: multiplies the terrain's elevations, but not the heights of buildings "
             "and trees.")
        .add("reach", &TerrainSettings::reach_m, {0, 200000}, "m",
             "How far around the buildings to read elevation data. Automatic: 40 km.")
        .stage(Stage::frame)
        .add("triangle", &TerrainSettings::triangle_px, {1, 100}, "px",
             "Level of detail of the terrain: roughly the longest side of a triangle in the picture. Smaller "
             "values are finer and slower.");
    Section(rows, "water.", &Settings::water, Stage::import)
        .choice("sea", &WaterSettings::sea, {"auto", "always", "never"},
                "Whether terrain at or below sea level is drawn as sea. Automatic: where there is a "
                "coastline, or a wide flat area at exactly that level.")
        .add("sea_level", &WaterSettings::sea_level_m, {-12000, 9000}, "m", "Elevation of the sea's surface.")
        .stage(Stage::frame)
        .add("color", &WaterSettings::color, "Colour of deep water.")
        .add("clarity", &WaterSettings::clarity_m, {0.05, 100}, "m",
             "Clarity of the water: the depth at which its bed has mostly faded from view.")
        .add("waves", &WaterSettings::waves, {0, 5}, "", "Multiplies the steepness of the waves.")
        .add("reflections", &WaterSettings::reflections, zero_to_one, "",
             "Resolution of the site's reflection in water, as a fraction of the picture's; 0 reflects only "
             "the sky.");
}

void add_layers(std::vector<Setting>& rows) {
    for (std::size_t layer = 0; layer < layer_names.size(); ++layer) {
        Section<LayerSettings>(rows, std::string("layers.") + layer_names.at(layer) + ".", nullptr,
                               Stage::frame, layer)
            .add("enabled", &LayerSettings::enabled, "Draws this ground layer.")
            .choice("rule", &LayerSettings::rule, {"none", "height", "slope", "any", "all"},
                    "What decides where this ground layer covers open land: height, slope, the greater of "
                    "their weights (any), or their product (all).")
            .add("height", &LayerSettings::height_m, {-12000, 1000000}, "m",
                 "Elevations at which this ground layer's weight is 0 (absent) and 1 (full cover). "
                 "Automatic: to suit the site.")
            .add("slope", &LayerSettings::slope_deg, {0, 90}, "degrees",
                 "Slopes at which this ground layer's weight is 0 (absent) and 1 (full cover). Automatic: to "
                 "suit the site.")
            .choice("mask", &LayerSettings::mask, {"none", "red", "green", "blue", "alpha"},
                    "Channel of the blend.mask image that gives this ground layer's weight, in place of its "
                    "height rule.")
            .choice("cover", &LayerSettings::cover,
                    {"none", "water", "road", "paving", "building", "lawn", "meadow", "wood", "sand"},
                    "Kind of land cover that this ground layer fills.")
            .add("color", &LayerSettings::color,
                 "Average colour of this ground layer, when it has no colour map.")
            .add("tint", &LayerSettings::tint, "Colour that multiplies this ground layer's colour map.")
            .add("roughness", &LayerSettings::roughness, {0.05, 1}, "",
                 "Roughness of this ground layer, from polished to matt (1), when it has no roughness map.")
            .choice("pattern", &LayerSettings::pattern,
                    {"plain", "checker", "grass", "soil", "rock", "snow", "sand", "paving", "asphalt"},
                    "Built-in texture of this ground layer.")
            .add("tile", &LayerSettings::tile_m, {0.01, 100000}, "m",
                 "Width and length of one repeat of this ground layer's texture.")
            .add("bumps", &LayerSettings::bumps, {0, 10}, "",
                 "Bumpiness of this ground layer: multiplies the slopes of its normal map.")
            .stage(Stage::import)
            .add("color_map", &LayerSettings::color_map,
                 "Colour texture of this ground layer: an sRGB image.")
            .add("normal_map", &LayerSettings::normal_map,
                 "Normal map of this ground layer: a linear image in which green points toward the top (the "
                 "OpenGL convention).")
            .add("roughness_map", &LayerSettings::roughness_map,
                 "Roughness map of this ground layer: a linear, greyscale image.");
    }
    std::vector<std::string> only{"all"};
    only.insert(only.end(), layer_names.begin(), layer_names.end());
    Section(rows, "blend.", &Settings::blend)
        .add("ragged", &BlendSettings::ragged, {0, 5}, "",
             "Amount of noise in the boundaries between ground layers; 0 follows their height and slope "
             "rules exactly.")
        .add("break_tiling", &BlendSettings::break_tiling,
             "Shifts the ground's textures from patch to patch, so that they do not visibly repeat.")
        .choice("photo", &BlendSettings::photo, {"replace", "tint"},
                "Whether an aerial photo (orthophoto) draped on the terrain replaces the colours of the "
                "ground layers or tints them.")
        .add("photo_brightness", &BlendSettings::photo_brightness, {0, 4}, "",
             "Multiplies the brightness of an aerial photo that replaces the ground layers. Photos show the "
             "ground about twice as bright as it is.")
        .choice("view", &BlendSettings::view, {"blend", "weights", "height", "slope", "checker"},
                "Diagnostic view of the ground layers: their weights as colours, the height or slope rule "
                "alone, or checkers in place of textures.")
        .choice("only", &BlendSettings::only, only, "Shows one ground layer everywhere, to inspect it.")
        .stage(Stage::import)
        .add("mask", &BlendSettings::mask,
             "Image whose channels give the weights of ground layers (a splat map). If it is not "
             "georeferenced, it is stretched over the terrain.");
}

void add_plants(std::vector<Setting>& rows) {
    Section(rows, "grass.", &Settings::grass)
        .add("enabled", &GrassSettings::enabled, "Draws individual blades of grass on the grass layer.")
        .choice("model", &GrassSettings::model, {"natural", "simple"},
                "Model of the grass: natural blades are curved, grow in clumps and move in gusts; simple "
                "ones are three flat triangles that sway in one wave.")
        .add("lawn_height", &GrassSettings::lawn_height_m, {0.01, 20}, "m",
             "Heights of the shortest and tallest blades of grass in parks and lawns.")
        .add("meadow_height", &GrassSettings::meadow_height_m, {0.01, 20}, "m",
             "Heights of the shortest and tallest blades of grass outside parks and lawns.")
        .add("density", &GrassSettings::density, {0.01, 20000}, "per m2",
             "Density of the blades of grass on a lawn; meadows have fewer. Automatic: 4,000.")
        .add("field", &GrassSettings::field_m, {0.1, 10000}, "m",
             "Confines the blades of grass to a square with sides of this length, at the origin. Automatic: "
             "they are not confined.")
        .add("count", &GrassSettings::count, {1, 100000000}, "",
             "Number of blades of grass in the grass.field square, in place of grass.density.")
        .add("width", &GrassSettings::width_m, {0.0005, 5}, "m",
             "Width of a blade of grass at its root. Automatic: to suit its height.")
        .add("width_variation", &GrassSettings::width_variation, zero_to_one, "",
             "Fraction by which the widths of blades of grass vary.")
        .add("waist", &GrassSettings::waist, {0, 2}, "",
             "Width of a blade at half its height, as a fraction of its width at the root, when grass.model "
             "is simple.")
        .add("lean", &GrassSettings::lean, {0, 1.5}, "radians",
             "Greatest angle by which the upper half of a blade leans, when grass.model is simple.")
        .add("color", &GrassSettings::color,
             "Colour of the tips of the blades of grass. Automatic: the colour of the grass layer.")
        .add("root_shade", &GrassSettings::root_shade, zero_to_one, "",
             "Brightness of a blade of grass at its root, as a fraction of that at its tip.")
        .add("clumping", &GrassSettings::clumping, zero_to_one, "",
             "How much neighbouring blades share their height, colour and lean, when grass.model is natural.")
        .add("translucency", &GrassSettings::translucency, zero_to_one, "",
             "How much sunlight shines through a leaf or a blade of grass, when grass.model is natural.")
        .add("budget", &GrassSettings::budget, {1000, 100000000}, "",
             "Number of blades of grass to draw for each million pixels. Distant blades are thinned and "
             "widened to keep within it.");
    Section(rows, "wind.", &Settings::wind)
        .add("bearing", &WindSettings::bearing_deg, {-360, 360}, "degrees",
             "Compass direction that the wind blows toward (not from), clockwise from north. It moves grass, "
             "trees, waves and clouds.")
        .add("strength", &WindSettings::strength, {0, 5}, "",
             "Multiplies how far grass and trees sway in the wind.")
        .add("frequency", &WindSettings::frequency, {0, 50}, "radians/s",
             "How fast grass and trees sway in the wind. At 6.28 they sway once a second.")
        .add("bend", &WindSettings::bend, {0, 10}, "per m",
             "How far the wind bends a blade, when grass.model is simple: the sway is this times the square "
             "of the height above the root.")
        .add("wave_number", &WindSettings::wave_number, {0, 50}, "radians/m",
             "How fast the phase of the sway changes along the wind, when grass.model is simple. Higher "
             "values give shorter waves.")
        .add("still_below", &WindSettings::still_below_m, {0, 20}, "m",
             "Height up to which a blade does not move in the wind, when grass.model is simple.");
    Section(rows, "trees.", &Settings::trees, Stage::import)
        .add("enabled", &TreeSettings::enabled, "Includes trees in the site.")
        .add("height", &TreeSettings::height_m, {1, 120}, "m",
             "Typical height of a tree whose data gives no height.")
        .add("wood_spacing", &TreeSettings::wood_spacing_m, {2, 200}, "m",
             "Distance between the trees that are scattered over woods and forests.")
        .add("conifers", &TreeSettings::conifers, zero_to_one, "",
             "Fraction of conifers among trees of unknown kind. Automatic: more in woods, at high elevations "
             "and in the far north.")
        .stage(Stage::frame)
        .add("broadleaf_color", &TreeSettings::broadleaf_color,
             "Average colour of the leaves of broadleaf trees.")
        .add("conifer_color", &TreeSettings::conifer_color, "Average colour of the needles of conifers.")
        .add("bark_color", &TreeSettings::bark_color, "Colour of the trunks and branches of trees.")
        .add("variation", &TreeSettings::variation, zero_to_one, "",
             "How much each tree's colour varies at random from the average.")
        .add("detail", &TreeSettings::detail, {0.05, 20}, "",
             "Level of detail of trees: multiplies the number of leaves drawn for a tree of a given size in "
             "the picture. Below 0.4, distant woods are thinned too.");
}

}  // namespace

void add_landscape(std::vector<Setting>& rows) {
    add_terrain(rows);
    add_layers(rows);
    add_plants(rows);
}

}  // namespace sunfield
