#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/geometry.h"

namespace sunfield {

/// The material of a building's walls.  `FacadeStyle` has the same numeric values.
enum class WallMaterial : std::uint8_t { unknown, masonry, concrete, glass, blank };

/// The look of a building, as its data or a style states it.
struct Appearance {
    std::optional<Srgb> wall{};
    std::optional<Srgb> roof{};
    Srgb glow{};  ///< The colour that the building glows in; black for no glow.
    WallMaterial material = WallMaterial::unknown;
    bool is_styled = false;    ///< Whether `wall` and `roof` encode data, and so override any look.
    std::uint8_t storeys = 0;  ///< The number of storeys above the ground, or 0 if it is unknown.
    bool is_marked = false;    ///< Whether `roof` marks the building as invented, and so shows in any look.

    bool operator==(const Appearance&) const = default;
};

enum class RoofShape : std::uint8_t { flat, gabled, hipped, pyramidal, skillion, dome };

/// A building's roof. It takes up the top part of the building's height, and does not add to it.
struct Roof {
    RoofShape shape = RoofShape::flat;
    bool ridge_across = false;  ///< Whether the ridge runs along the shorter side of the plan.
    float height_m = 0;         ///< The rise from eaves to ridge, or 0 to derive it from the pitch.
    float pitch_deg = 0;
    std::optional<float> direction_deg{};  ///< The compass direction in which water runs off.
    bool is_stated = false;                ///< Whether the data names its shape.
};

/// The geometry of a building that comes as 3D surfaces, not as a footprint and a height.
struct Shell {
    enum class Surface : std::uint8_t { unknown, wall, roof, ground, painted };

    struct Face {
        /// Indices into `points`: the outer ring, anticlockwise as seen from outside, and then the holes.
        std::vector<std::vector<std::uint32_t>> rings;
        Surface surface = Surface::unknown;
        Srgb color{};  ///< The colour of a `Surface::painted` face.
        float roughness = 0.7F;
        /// One more than the index in `SiteImages::models` of the texture that multiplies `color`, or 0.
        std::uint16_t texture = 0;
        float opacity = 1;        ///< How much of what lies behind it a picture hides. Below 1, it is glass.
        float transmittance = 0;  ///< The share of light that it lets through in a study.
    };

    /// A window that a design names as one.
    struct Window {
        glm::dvec3 centre;  ///< The middle of its outer side.
        glm::dvec3 normal;
        std::string id;
        std::string name;
        std::string floor;
        std::string room;
    };

    /// The vertices, with z measured from the level that the building stands on.
    std::vector<glm::dvec3> points;
    std::vector<Face> faces;
    std::optional<double> elevation_m;  ///< The elevation of that level, if the file or the user states it.
    /// Whether it records an existing building, whose walls are meant to meet the ground.
    bool is_survey = false;
    std::vector<glm::vec2> uvs{};  ///< Texture coordinates from the top left, for each point or for none.
    std::vector<Window> windows{};
    /// The area that it covers from above. It is 0 if the upward faces add up to that, as a plain solid's do.
    double covered_m2 = 0;
    bool counts_from_ground =
        false;  ///< Whether the file's z is a height above the ground, and no elevation.
    bool is_wound_at_random = false;  ///< Whether its format says nothing of which side of a face is outside.

    /// Calls `visit` on every point, and on the centre of every window.
    void for_each_place(const auto& visit) {
        for (glm::dvec3& point : points) {
            visit(point);
        }
        for (Window& window : windows) {
            visit(window.centre);
        }
    }
};

struct Legend {
    struct Entry {
        Srgb color;
        std::string text;
    };

    std::string title;  ///< The title, which is empty if there is no legend.
    /// The colour ramp in even steps from the lowest value. Only some entries have a text.
    std::vector<Entry> ramp;
    std::vector<Entry> swatches;
};

struct Label {
    std::size_t building = 0;
    std::string text;
};

}  // namespace sunfield
