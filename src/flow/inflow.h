#pragma once

#include <vector>

#include "site/inflow_table.h"

namespace sunfield {

inline constexpr float von_karman = 0.41F;

/// The square root of the k-epsilon model's C mu: the shear stress over k in a boundary layer.
inline constexpr float stress_per_energy = 0.3F;

/// The undisturbed wind that approaches a site, as functions of the height above the ground.
class Inflow {
public:
    /// Makes the neutral boundary layer of Richards and Hoxey (1993) over ground of that roughness length.
    [[nodiscard]] static Inflow logarithmic(double roughness_m, double speed_m_s, double at_height_m);

    /// Follows a measured profile, whose heights must rise.
    [[nodiscard]] static Inflow measured(const InflowTable& table);

    [[nodiscard]] double speed(double height_m) const;        ///< In m/s.
    [[nodiscard]] double energy(double height_m) const;       ///< Turbulent kinetic energy k, in m2/s2.
    [[nodiscard]] double dissipation(double height_m) const;  ///< Its rate of dissipation, in m2/s3.

    /// Returns the roughness length of the ground that would keep up the profile's lowest part.
    [[nodiscard]] double roughness_m() const { return roughness_m_; }

private:
    [[nodiscard]] double interpolated(double height_m, double InflowRow::*member) const;

    InflowTable rows_;
    double roughness_m_ = 0;
};

}  // namespace sunfield
