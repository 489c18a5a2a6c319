#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <string>

#include "settings/landscape.h"

// The settings of facades, lights, styles, clouds and films, with their defaults. Their rows are in
// city_table.cpp.

namespace sunfield {

enum class FacadeStyle { automatic, masonry, concrete, glass };
enum class ColorMode { automatic, solid, texture, texture_opacity, mix };

struct FacadeSettings {
    bool windows = true;
    FacadeStyle style = FacadeStyle::automatic;
    double storey_m = 3.2;
    double bay_m = 3;
    Srgb glass_color{0x7890a0};
    double reflections = 0.5;
    FileName image;
    Interval tile_m{12, 12};
    ColorMode mode = ColorMode::automatic;
};

struct RoofSettings {
    bool shaped = true;
    double pitch_deg = 32;
    Srgb color{0xa5705a};
};

struct DecorationSettings {
    bool enabled = true;
    std::string region;
    FileName styles;
    double cars = 1;
    double people = 1;
    double gardens = 1;
    bool base = true;
};

enum class HeightReference { building, fixed };

/// The settings that the top glow, the bottom glow and the light band share.
struct GlowSettings {
    HeightReference reference = HeightReference::building;
    double reference_m = 100;
    double roofs = 0.1;
};

/// Light that fades from a building's top downward, or from its foot upward.
struct Gradient {
    bool enabled = false;
    Srgb color;
    double fading = 1;
    double strength = 1;
};

enum class Falloff { linear, quadratic };

/// A line of light that travels up and down the walls of tall buildings.
struct BandSettings {
    bool enabled = false;
    Srgb color{0x44aaff};
    double strength = 1;
    double width = 0.05;
    double speed = 1;
    Falloff falloff = Falloff::linear;
    double min_height_m = 25;
};

enum class LightsMode { automatic, on, off };

struct LightSettings {
    LightsMode mode = LightsMode::automatic;
    double windows = 1;
    std::optional<double> lit_share;
    Srgb window_color{0xffcf94};
    double streets = 1;
    Srgb street_color{0xffb866};
    double roads = 0;
    Srgb road_color{0xff7a2e};
};

struct BloomSettings {
    std::optional<double> strength;
    double threshold = 0.3;
};

struct CloudSettings {
    double coverage = 0;
    double base_m = 900;
    double thickness_m = 1000;
    double speed = 12;
    int seed = 1;
    double resolution = 0.5;
};

enum class StyleScale { automatic, numbers, categories };

struct StyleSettings {
    std::string color_by;
    std::string glow_by;
    StyleScale scale = StyleScale::automatic;
    std::optional<Interval> range;
    std::string ramp = "auto";
    Srgb missing_color{0xc4c4c4};
    std::string hide;
    std::string highlight;
    Srgb highlight_color{0xff7a1a};
    std::string label;
    std::string label_by;
    std::string id_field;
    bool legend = true;
    std::optional<int> selected;
};

struct CaptionSettings {
    bool enabled = false;
    std::string title;
    std::string credit;
    std::string font = "Inter";
    double scale = 1;
};

enum class FilmStep { automatic, time, day };

struct FilmSettings {
    std::optional<double> duration_s;
    int fps = 30;
    std::string until;
    FilmStep step = FilmStep::automatic;
    bool orbit = false;
};

struct ExportSettings {
    std::string attributes = "all";
    bool paths = true;
};

struct ViewerSettings {
    bool looks = true;
    bool menus = true;
};

/// A [[building]] table of a site file.
struct BuildingEdit {
    std::string id;
    bool remove = false;
    std::optional<double> height_m;
    std::optional<Srgb> color;
    bool highlight = false;
    std::string label;
    bool is_proposed = false;  ///< Whether a design option makes the change, which a study then compares.

    /// Whether the building may be absent, because it may belong to a proposal that has been taken away.
    bool may_miss = false;

    std::string roof{};  ///< The material of the roof in a study of heat, or empty to leave it.
    std::string walls{};

    bool operator==(const BuildingEdit&) const = default;
};

/// A [[keyframe]] table of a site file.
struct Keyframe {
    double time_s = 0;
    glm::dvec3 position{0};
    glm::dvec3 target{0};
    double fov_deg = 40;
};

}  // namespace sunfield
