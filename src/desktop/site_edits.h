#pragma once

#include "document/site_file.h"
#include "scene/loaded_scene.h"

namespace sunfield {

// The changes that the window can make to a site. Places are in the metres of a site with the given origin.

/// The role with which `add_file` starts a design option of its own.
inline constexpr std::string_view option_role = "option";

/// Adds a data file. An empty role is found from its content.
void add_file(const std::filesystem::path& path, const std::string& role, SiteFile& site);

/// Gives one of the site's own inputs another role, or makes a design option of it.
void set_role(std::size_t input, const std::string& role, SiteFile& site);

/// Adds a block to the design option of that name, or to the proposal if there is no such option.
void add_block(const Ring& outline, double height_m, LatLon origin, const std::string& option,
               SiteFile& site);

/// Makes the outline the area that studies measure, in place of any other.
void set_area(const Ring& outline, LatLon origin, SiteFile& site);

/// Returns the model or the drawn block that a building came from, or nothing if it came from a file of
/// footprints. `inputs` are those that the site was loaded from.
[[nodiscard]] std::optional<Input> movable_input(std::size_t building, const Site& loaded,
                                                 std::span<const Input> inputs);

/// A turn about a point, clockwise from above, and then a shift.
struct RigidMove {
    glm::dvec2 pivot{0};
    double turn_deg = 0;
    glm::dvec2 shift_m{0};

    [[nodiscard]] glm::dvec2 operator()(glm::dvec2 place) const;
};

/// Moves an input that `movable_input` has returned.
void move_input(const Input& moved, const RigidMove& move, LatLon origin, SiteFile& site);

/// Gives a building another height. `option` names the design option that `loaded` has built, if any. Throws
/// InputError if no id singles the building out.
void set_height(std::size_t building, double height_m, const Site& loaded, std::span<const Input> inputs,
                const std::string& option, SiteFile& site);

}  // namespace sunfield
