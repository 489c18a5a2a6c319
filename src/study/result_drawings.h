#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/color.h"
#include "core/geometry.h"
#include "study/result_column.h"

namespace sunfield {

/// The shapes of one class on a map, in the site's metres.
struct MapLayer {
    std::string name;
    Srgb color;
    Footprint areas{};
    std::vector<glm::dvec2> dots{};
    bool is_outline = false;  ///< Whether the areas are drawn as contour lines, over their fill.
};

/// A mark on a map, such as a building's rank.
struct MapLabel {
    glm::dvec2 place{0};
    std::string text;
    std::string name{};  ///< The name of what it marks, for the title of a plan of that alone.
    Box2 extent{};       ///< The ground that such a plan must show.
    std::vector<std::pair<glm::dvec2, std::string>>
        parts{};  ///< The marks that only such a plan has room for.
};

/// A plan that is drawn to scale over the site, in reports and DXF files.
struct ResultMap {
    std::string title;
    Box2 box;                ///< The part of the site that matters.
    std::string scenario{};  ///< "before" is drawn on the existing site, and beside the map that follows it.
    std::vector<MapLayer> layers{};  ///< The layers, from the bottom up.
    std::vector<MapLabel> labels{};
    bool is_on_roofs = false;              ///< Whether the layers lie over the buildings, and not under them.
    std::optional<Srgb> proposal_color{};  ///< A colour for the proposal, if the layers have its usual one.
};

/// A chart or a diagram for a report. Its coordinates are millimetres from its top left corner.
struct ResultFigure {
    struct Area {
        Footprint shapes;
        Srgb color;
        bool operator==(const Area&) const = default;
    };
    struct Line {
        std::vector<glm::dvec2> points;
        Srgb color;
        double width_mm = 0.2;
        bool operator==(const Line&) const = default;
    };
    struct Text {
        glm::dvec2 centre;
        std::string words;
        double size_mm = 2.3;
        bool is_bold = false;
        bool operator==(const Text&) const = default;
    };

    std::string title;
    std::string caption;
    glm::dvec2 size_mm{0};
    std::vector<Area> areas{};  ///< The areas are drawn first, then the lines, and then the texts.
    std::vector<Line> lines{};
    std::vector<Text> texts{};
    std::vector<ResultClass> key{};

    bool operator==(const ResultFigure&) const = default;
};

/// Values on a structured grid of points in space.
struct ResultVolume {
    glm::ivec3 size{0};
    std::vector<glm::vec3>
        places;  ///< The points in the site's metres, with the first axis changing fastest.
    std::vector<ResultColumn> columns;
};

/// A facade as seen from outside, with its windows. Lengths are in metres, from its left end and its ground.
struct Elevation {
    struct Pane {
        Box2 box;
        Srgb color;
        std::string number;  ///< What is written in it, which may be nothing.
        std::string floor;
    };

    std::string property;
    std::string title;  ///< Which of the property's walls it is.
    Box2 box;
    std::vector<Box2> walls{};  ///< Rectangles that together make up the wall.
    std::vector<Pane> panes{};
    bool is_proposed = false;
};

}  // namespace sunfield
