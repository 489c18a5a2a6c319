#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <optional>
#include <string>

#include "core/color.h"

// The settings of the landscape, with their defaults. Their rows are in landscape_table.cpp.

namespace sunfield {

/// The path of a file, or empty for none. In a site file, it is relative to that file's folder.
struct FileName {
    std::string path;
};

/// Two numbers, of which either may be the greater.
struct Interval {
    double from = 0;
    double to = 0;
};

enum class Landform { none, flat, mound, hills, mountains };

struct TerrainSettings {
    Landform generate = Landform::none;
    std::optional<double> size_m;
    std::optional<double> relief_m;
    int seed = 1;
    double exaggeration = 1;
    std::optional<double> reach_m;
    double triangle_px = 7;
};

enum class LayerRule { none, height, slope, any, all };
enum class MaskChannel { none, red, green, blue, alpha };
enum class LayerCover { none, water, road, paving, building, lawn, meadow, wood, sand };
enum class Pattern { plain, checker, grass, soil, rock, snow, sand, paving, asphalt };

struct LayerSettings {
    bool enabled = false;
    Srgb color{0x808080};
    double roughness = 0.9;
    Pattern pattern = Pattern::plain;
    Interval tile_m{4, 4};
    LayerRule rule = LayerRule::none;
    LayerCover cover = LayerCover::none;
    std::optional<Interval> height_m{};
    std::optional<Interval> slope_deg{};
    MaskChannel mask = MaskChannel::none;
    double bumps = 1;
    FileName color_map{};
    FileName normal_map{};
    FileName roughness_map{};
    Srgb tint{0xffffff};
};

/// The names of the ground layers, from the bottom up. Each layer covers those before it.
inline constexpr auto layer_names = std::to_array({"grass", "soil", "rock", "snow", "sand", "extra1",
                                                   "extra2", "extra3", "extra4", "extra5", "paving", "road"});
enum class LayerSlot { grass = 0, soil = 1, rock = 2, snow = 3, sand = 4, paving = 10, road = 11 };
using Layers = std::array<LayerSettings, layer_names.size()>;

inline const Layers default_layers{{
    {true, {0x5f6e45}, 0.95, Pattern::grass, {2.5, 2.5}},
    {true, {0x7d7460}, 0.95, Pattern::soil, {3, 3}, LayerRule::slope},
    {true, {0x797875}, 0.7, Pattern::rock, {14, 14}, LayerRule::any},
    {true, {0xf2f4f8}, 0.6, Pattern::snow, {9, 9}, LayerRule::all},
    {true, {0xbfb29b}, 0.95, Pattern::sand, {3, 3}, LayerRule::none, LayerCover::sand},
    {},
    {},
    {},
    {},
    {},
    {true, {0x9a9893}, 0.85, Pattern::paving, {4.8, 4.8}, LayerRule::none, LayerCover::paving},
    {true, {0x636569}, 0.85, Pattern::asphalt, {3, 3}, LayerRule::none, LayerCover::road},
}};

enum class PhotoMode { replace, tint };
enum class GroundView { blend, weights, height, slope, checker };

struct BlendSettings {
    double ragged = 1;
    bool break_tiling = true;
    FileName mask;
    PhotoMode photo = PhotoMode::replace;
    double photo_brightness = 0.5;
    GroundView view = GroundView::blend;
    int only = 0;  ///< The index of the only layer to show, plus one; 0 shows them all.
};

enum class GrassModel { natural, simple };

struct GrassSettings {
    bool enabled = true;
    GrassModel model = GrassModel::natural;
    Interval lawn_height_m{0.05, 0.12};
    Interval meadow_height_m{0.3, 0.8};
    std::optional<double> density;
    std::optional<int> count;
    std::optional<double> field_m;
    std::optional<double> width_m;
    double waist = 2.0 / 3;
    double width_variation = 0.3;
    double lean = 0.2;
    std::optional<Srgb> color;
    double root_shade = 0.5;
    double clumping = 0.6;
    double translucency = 0.5;
    int budget = 300'000;
};

struct WindSettings {
    double bearing_deg = 116.565;
    double strength = 1;
    double bend = 0.07;
    double frequency = 2;
    double wave_number = 0.06;
    double still_below_m = 0.1;
};

struct TreeSettings {
    bool enabled = true;
    double height_m = 12;
    double wood_spacing_m = 8;
    std::optional<double> conifers;
    Srgb broadleaf_color{0x566b3c};
    Srgb conifer_color{0x3b4f39};
    Srgb bark_color{0x5e5347};
    double variation = 1;
    double detail = 1;
};

enum class Sea { automatic, always, never };

struct WaterSettings {
    Sea sea = Sea::automatic;
    double sea_level_m = 0;
    Srgb color{0x183f52};
    double clarity_m = 2.2;
    double waves = 1;
    double reflections = 1;
};

}  // namespace sunfield
