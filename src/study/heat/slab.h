#pragma once

#include <algorithm>
#include <array>

#include "study/heat/physics.h"
#include "study/heat/thermal_materials.h"

namespace sunfield {

/// What the weather and the surroundings do to a surface during one step.
struct SurfaceLoad {
    float short_w_m2 = 0;  ///< The sunlight that arrives.
    float long_w_m2 = 0;
    float air_k = 0;
    float vapour_hpa = 0;
    float convection = 0;  ///< The coefficient of heat transfer to the air, in W/m2K.
    float behind_k = 0;    ///< The temperature of the room or the air behind the slab.
};

/// A slab of one material, in layers that double in thickness inward. A step is implicit, and since its
/// matrix changes only at the surface, the layers are eliminated once, from the back.
class Slab {
public:
    static constexpr int layers = 7;

    struct State {
        float surface_k = 0;
        std::array<float, layers> layers_k{};
    };

    /// `backing` is the conductance from the back of the slab to what lies behind it, in W/m2K.
    Slab(const ThermalMaterial& material, double thickness_m, double backing)
        : albedo(static_cast<float>(material.albedo)),
          emissivity(static_cast<float>(material.emissivity)),
          resistance_s_m_(static_cast<float>(material.resistance_s_m.value_or(-1))) {
        const auto thickness_of = [&](int layer) {
            return thickness_m * std::exp2(layer) / (std::exp2(layers) - 1);
        };
        const auto half_resistance = [&](int layer) {
            return layer < 0 ? 0 : thickness_of(layer) / 2 / material.conductivity;
        };
        double beyond = backing / (1 + backing * half_resistance(layers - 1));
        backing_ = static_cast<float>(beyond);
        for (int layer = layers - 1; layer >= 0; --layer) {
            const double storage = 1e6 * material.heat_capacity_mj * thickness_of(layer) / heat_step_s;
            const double link = 1 / (half_resistance(layer) + half_resistance(layer - 1));
            storage_.at(layer) = static_cast<float>(storage);
            inverse_.at(layer) = static_cast<float>(1 / (link + storage + beyond));
            follows_.at(layer) = static_cast<float>(link / (link + storage + beyond));
            beyond = link * (storage + beyond) / (link + storage + beyond);
        }
        admittance_ = static_cast<float>(beyond);
    }

    /// Advances by one step: what is absorbed equals what is radiated, convected, evaporated and conducted
    /// inward.
    void advance(const SurfaceLoad& load, State& state) const {
        // Temperatures are taken from that of the air, so that floats keep their precision.
        std::array<float, layers> stored{};
        float carried = backing_ * (load.behind_k - load.air_k);
        for (int layer = layers - 1; layer >= 0; --layer) {
            stored[layer] = storage_[layer] * (state.layers_k[layer] - load.air_k) + carried;
            carried = follows_[layer] * stored[layer];
        }
        const float gain = (1 - albedo) * load.short_w_m2 + emissivity * load.long_w_m2 + carried;
        float excess_k = state.surface_k - load.air_k;
        for (int newton = 0; newton < 2; ++newton) {
            const float surface_k = load.air_k + excess_k;
            const float radiated = emissivity * black_body(surface_k);
            const auto [evaporated, rise] = evaporation(surface_k - freezing_k, load);
            excess_k += (gain - radiated - evaporated - (load.convection + admittance_) * excess_k) /
                        (4 * radiated / surface_k + rise + load.convection + admittance_);
        }
        state.surface_k = load.air_k + excess_k;
        for (int layer = 0; layer < layers; ++layer) {
            excess_k = follows_[layer] * excess_k + inverse_[layer] * stored[layer];
            state.layers_k[layer] = load.air_k + excess_k;
        }
    }

    float albedo;
    float emissivity;

private:
    /// Returns the latent heat in W/m2, and how fast it rises with the temperature.
    [[nodiscard]] std::array<float, 2> evaporation(float surface_c, const SurfaceLoad& load) const {
        constexpr float psychrometric_hpa_k = 0.66F;
        if (resistance_s_m_ < 0) {
            return {0, 0};
        }
        const float conductance =
            air_heat_capacity /
            (psychrometric_hpa_k * (air_heat_capacity / load.convection + resistance_s_m_));
        const float saturated = saturation_hpa(surface_c);
        return {conductance * (saturated - load.vapour_hpa),
                conductance * saturated * 4283.6F / ((surface_c + 243.04F) * (surface_c + 243.04F))};
    }

    float resistance_s_m_;  ///< It is negative for a dry surface.
    float backing_ = 0;
    float admittance_ = 0;  ///< The heat that the layers take in one step, for each kelvin of the surface.
    std::array<float, layers> storage_{};  ///< Each layer's heat capacity over the time step.
    std::array<float, layers> follows_{};  ///< How far a layer follows a change of the one outside it.
    std::array<float, layers> inverse_{};
};

}  // namespace sunfield
