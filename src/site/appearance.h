#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/geometry.h"

namespace sunfield {

/// Shaders know these by their numbers.
enum class WallMaterial : std::uint8_t { unknown, masonry, concrete, glass, blank };

/// What the data, or a style, says that a building looks like.
struct Appearance {
    std::optional<Srgb> wall{};
    std::optional<Srgb> roof{};
    Srgb glow{};  ///< Black for none.
    WallMaterial material = WallMaterial::unknown;
    bool is_styled = false;    ///< The two colours stand for data, and win over any look.
    std::uint8_t storeys = 0;  ///< From the ground up; 0 if unknown.
};

enum class RoofShape : std::uint8_t { flat, gabled, hipped, pyramidal, skillion, dome };

/// It takes up the top of its building's height.
struct Roof {
    RoofShape shape = RoofShape::flat;
    bool ridge_across = false;  ///< The ridge runs the short way.
    float height_m = 0;         ///< If 0, it follows from the pitch.
    float pitch_deg = 0;
    std::optional<float> direction_deg{};  ///< The way that water runs off it.
};

/// A building that comes as surfaces, not as a footprint and a height.
struct Shell {
    enum class Surface : std::uint8_t { unknown, wall, roof, ground, painted };

    struct Face {
        std::vector<std::vector<std::uint32_t>>
            rings;  ///< The outer one, anticlockwise from outside, then holes.
        Surface surface = Surface::unknown;
        Srgb color{};  ///< If it is painted.
        float roughness = 0.7F;
    };

    std::vector<glm::dvec3> points;  ///< With z above the level that the building is seated at.
    std::vector<Face> faces;
    std::optional<double> elevation_m;  ///< Of that level, if the file or the user says.
    bool is_survey = false;  ///< It shows what stands there, so its walls are meant to meet the ground.
};

struct Legend {
    struct Entry {
        Srgb color;
        std::string text;
    };

    std::string title;        ///< Empty if there is no legend.
    std::vector<Entry> ramp;  ///< Evenly spaced, from the least value. Only some have a text.
    std::vector<Entry> swatches;
};

struct Label {
    std::size_t building = 0;
    std::string text;
};

}  // namespace sunfield
