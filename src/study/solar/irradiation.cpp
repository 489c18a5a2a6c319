#include "study/solar/irradiation.h"

#include <algorithm>
#include <numeric>

#include "core/simd.h"
#include "study/solar/reflection.h"

namespace sunfield {
namespace {

using Floats = Beam::Lanes<float>;
using LanesByMonth = std::array<Floats, 12>;

/// Turns the fractions of a ray's light that reach the sensors into the fractions that fall on their
/// surfaces, by the cosine law. `in_rows` is 1 for a sensor that the row of panels in front can shade.
SUNFIELD_WIDE void project(const Beam& beam, glm::vec3 direction, const Floats& in_rows, float unshaded,
                           Floats& shares, Floats& cosines) {
    const auto& [east, north, up] = beam.normals();
    for (int lane = 0; lane < Beam::lanes; ++lane) {
        cosines[lane] = direction.x * east[lane] + direction.y * north[lane] + direction.z * up[lane];
        shares[lane] *= cosines[lane] * (1 + in_rows[lane] * (unshaded - 1));
    }
}

SUNFIELD_WIDE void add_scaled(const Floats& values, std::span<const float> gains, std::span<Floats> sums) {
    for (std::size_t i = 0; i < gains.size(); ++i) {
        const float gain = gains[i];
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            sums[i][lane] += gain * values[lane];
        }
    }
}

/// Accumulates the year of one block of sensors. The sky and the reflections must be added before the sun,
/// since each hour's yield needs its part of them.
class BlockYear {
public:
    BlockYear(const WeatherYear& year, const AnnualSky& light, const Racks& racks)
        : year_(year), light_(light), racks_(racks) {}

    void add_sky(const Beam& beam) {
        beam.for_each_lit([&](std::size_t ray, const Floats& lit) {
            Floats shares = lit;
            const glm::vec3 direction = light_.sky.rays[ray].direction;
            Floats cosines;
            project(beam, direction, in_rows, racks_.unshaded(direction), shares, cosines);
            add_scaled(shares, light_.sky_light[ray], diffuse_);
        });
    }

    void add_sun(const Beam& beam, float losses) {
        const float global =
            std::max(std::reduce(light_.global_horizontal.begin(), light_.global_horizontal.end()), 1e-9F);
        for (std::size_t i = 0; i < light_.sun.packets.size(); ++i) {
            for (int ray = 0; ray < light_.sun.packets[i].count; ++ray) {
                const Daytime& time = year_.times[light_.sun.packets[i].first + ray];
                const WeatherHour& hour = time.weather;
                const float now_global =
                    hour.diffuse_horizontal +
                    hour.direct_normal * std::max(static_cast<float>(time.to_sun.z), 0.F);
                std::array<Floats, 1> arriving{};
                add_scaled(diffuse_.at(time.month),
                           std::array{hour.diffuse_horizontal /
                                      std::max(light_.diffuse_horizontal.at(time.month), 1e-9F)},
                           arriving);
                add_scaled(reflected, std::array{now_global / global}, arriving);
                Floats entering = arriving[0];
                if (Floats shares; hour.direct_normal > 0 && beam.light(i, ray, shares)) {
                    add_beam(beam, time, shares, arriving[0], entering);
                }
                add_yield(time, arriving[0], entering, is_close, losses, yield_.at(time.month));
            }
        }
    }

    [[nodiscard]] Irradiation of(std::size_t lane) const {
        const float global =
            std::max(std::reduce(light_.global_horizontal.begin(), light_.global_horizontal.end()), 1e-9F);
        Irradiation found{.reflected = reflected[lane]};
        for (std::size_t month = 0; month < 12; ++month) {
            found.beam += beam_.at(month)[lane];
            found.diffuse += diffuse_.at(month)[lane];
            found.by_month.at(month) = beam_.at(month)[lane] + diffuse_.at(month)[lane] +
                                       reflected[lane] * light_.global_horizontal.at(month) / global;
            found.yield.at(month) = yield_.at(month)[lane];
        }
        return found;
    }

    Floats in_rows{};
    Floats is_close{};
    Floats reflected{};

private:
    void add_beam(const Beam& beam, const Daytime& time, Floats& shares, Floats& arriving, Floats& entering) {
        const float direct = time.weather.direct_normal;
        Floats cosines;
        project(beam, time.to_sun, in_rows, racks_.unshaded(time.to_sun), shares, cosines);
        add_scaled(shares, std::array{direct * time.hours / 1000}, {&beam_.at(time.month), 1});
        add_scaled(shares, std::array{direct}, {&arriving, 1});
        float passed = 0;
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            passed = lane > 0 && cosines[lane] == cosines[lane - 1] ? passed : through_glass(cosines[lane]);
            entering[lane] += direct * shares[lane] * passed;
        }
    }

    const WeatherYear& year_;
    const AnnualSky& light_;
    const Racks& racks_;
    LanesByMonth beam_{};
    LanesByMonth diffuse_{};
    LanesByMonth yield_{};
};

bool is_mounted_close(const Sensor& sensor, PanelMount mount, const Racks& racks) {
    const bool lies_on_building = sensor.building != no_building && !is_on_rack(sensor, racks);
    return mount == PanelMount::automatic ? lies_on_building : mount == PanelMount::close;
}

/// Measures the year at the sensors of a part of the site.
class YearTracer {
public:
    YearTracer(const SensorTracer& tracer, WeatherYear year, const Settings& settings, const Racks& racks)
        : tracer_(tracer),
          solar_(settings.solar),
          racks_(racks),
          year_(std::move(year)),
          light_(year_, Foliage(settings.study, tracer.casters().scene().origin),
                 std::ranges::any_of(tracer.casters().crowns(), &Crown::is_deciduous)),
          reflection_(tracer.casters(), year_, light_, settings.study.albedo,
                      static_cast<int>(std::clamp(2e6 / (tracer.expected_sensors() + 1), 64.0, 16384.0))) {}

    void operator()(SensorTracer::Block block, ByScenario<BlockMeasurements<Irradiation>>& found) const {
        BlockYear own(year_, light_, racks_);
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            const Sensor& sensor = tracer_.sensors()[block[lane]];
            own.in_rows[lane] = is_on_rack(sensor, racks_) ? 1 : 0;
            own.is_close[lane] = is_mounted_close(sensor, solar_.mount, racks_) ? 1 : 0;
            own.reflected[lane] = reflection_.at(sensor);
        }
        tracer_.trace(light_.sky, block, after_only, [&](Scenario, const Beam& beam) { own.add_sky(beam); });
        tracer_.trace(light_.sun, block, after_only, [&](Scenario, const Beam& beam) {
            own.add_sun(beam, static_cast<float>(solar_.losses));
        });
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            found.of(Scenario::after).values.at(lane) = own.of(lane);
        }
    }

private:
    const SensorTracer& tracer_;
    const SolarSettings& solar_;
    const Racks& racks_;
    WeatherYear year_;
    AnnualSky light_;
    Reflection reflection_;
};

}  // namespace

bool is_on_rack(const Sensor& sensor, const Racks& racks) {
    return racks.exist() && sensor.surface == Surface::roof && sensor.normal == racks.normal();
}

std::vector<Irradiation> irradiate(const SensorTracer& tracer, const Climate& climate,
                                   const Settings& settings, const Racks& racks) {
    auto found = tracer.measure<Irradiation>({"Tracing the year"}, [&](const LocalFrame& frame) {
        return YearTracer(tracer, climate.year_in(frame), settings, racks);
    });
    return std::move(found.of(Scenario::after).values);
}

}  // namespace sunfield
