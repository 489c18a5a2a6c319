#pragma once

#include "settings/settings.h"
#include "study/solar/weather_year.h"
#include "trace/beam.h"

namespace sunfield {

/// Rows of tilted panels on a flat roof.
class Racks {
public:
    Racks(const SolarSettings& settings, const LocalFrame& frame);

    [[nodiscard]] bool exist() const { return normal_.z < 1; }
    [[nodiscard]] glm::vec3 normal() const { return normal_; }

    /// Returns the ground coverage ratio: the area of the panels over that of the roof.
    [[nodiscard]] double cover() const { return cover_; }

    /// Returns the fraction of a panel that the row in front leaves lit, for light from that direction.
    [[nodiscard]] float unshaded(glm::vec3 direction) const;

private:
    glm::vec3 normal_;
    double cover_;
};

/// Returns the incidence angle modifier of a glass cover: the light that it passes at that cosine, relative
/// to normal incidence.
[[nodiscard]] float through_glass(float cosine);

/// How the weather of one step warms the cells of a panel.
struct PanelWeather {
    explicit PanelWeather(const Daytime& time);

    float open_warming;   ///< The rise on an open rack, in K for each W/m2.
    float close_warming;  ///< The same for a panel that is mounted close to a surface.
    float air_c;
    float hours;
};

/// Adds what one kWp puts into the grid during that time, in kWh, as PVWatts does. `arriving` is the light on
/// the panel and `entering` what passes its cover, in W/m2. `is_close` is 1 for a panel that is mounted close
/// to a surface, and 0 on an open rack.
void add_yield(const PanelWeather& weather, const Beam::Lanes<float>& arriving,
               const Beam::Lanes<float>& entering, const Beam::Lanes<float>& is_close, float losses,
               Beam::Lanes<float>& kwh);

}  // namespace sunfield
