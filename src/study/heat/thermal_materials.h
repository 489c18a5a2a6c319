#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/color.h"

namespace sunfield {

/// Returns a file of `data/heat` that the build embeds.
[[nodiscard]] std::string_view heat_source(std::string_view name);

/// The part of a site that a material covers. One word may stand for another material in each.
enum class Element : std::uint8_t { ground, walls, roofs };

inline constexpr std::array element_names{"ground", "walls", "roofs"};

/// One material of a heat study. `data/heat/materials.toml` explains its properties.
struct ThermalMaterial {
    std::string name;
    double albedo = 0;
    double emissivity = 0;
    double heat_capacity_mj = 0;
    double conductivity = 0;
    std::optional<double> resistance_s_m{};  ///< It is empty for a dry surface.
    double thickness_m = 0.2;
    double depth_m = 0.635;
    bool is_green = false;
    Srgb color{0xc060c0};
};

/// The index of a material among `ThermalMaterials::all`.
using MaterialId = std::uint8_t;

/// The built-in materials, with the changes and additions of the user's file.
class ThermalMaterials {
public:
    /// `path` may be empty. Throws InputError, which names the line, for a mistake in the file.
    explicit ThermalMaterials(const std::string& path);

    [[nodiscard]] const std::vector<ThermalMaterial>& all() const { return all_; }
    [[nodiscard]] const ThermalMaterial& operator[](MaterialId id) const { return all_[id]; }

    /// Returns the material that a word stands for on an element, or that has that name. Case and punctuation
    /// do not matter.
    [[nodiscard]] std::optional<MaterialId> find(std::string_view word, Element element) const;

    /// Does the same for a word that the user typed, and tries the other elements too. If nothing has it,
    /// throws an InputError that starts with `what`.
    [[nodiscard]] MaterialId named(std::string_view word, Element element, std::string_view what) const;

private:
    void read(std::string_view text, const std::string& file);

    std::vector<ThermalMaterial> all_;
    std::map<std::string, MaterialId> by_name_;
    std::array<std::map<std::string, MaterialId>, element_names.size()> by_word_;
};

}  // namespace sunfield
