#pragma once

#include <optional>

#include "material/building_material.h"
#include "render/frame.h"

namespace sunfield {

/// The buildings' materials as the two textures that `building.vert.glsl` and `window_layout.glsl` read.
class MaterialTables {
public:
    /// What the tables have to hold.
    struct Contents {
        MaterialSettings settings;
        /// Whether each building has a texel. If not, none has a look of its own, and each tint has one.
        bool is_by_building = false;
        bool has_details = false;  ///< Whether the table of windows and glows is needed.

        bool operator==(const Contents&) const = default;
    };

    /// Fills the tables, unless they already have those contents.
    void update(const Frame& frame, const Contents& contents);

    void bind(gl::Program& program) const;

private:
    std::optional<Contents> contents_;
    gl::Texture colors_;
    gl::Texture details_;
};

}  // namespace sunfield
