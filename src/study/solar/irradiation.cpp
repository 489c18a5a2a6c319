#include "study/solar/irradiation.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/simd.h"
#include "study/solar/reflection.h"

namespace sunfield {
namespace {

using Floats = Beam::Lanes<float>;
using LanesByMonth = std::array<Floats, 12>;

/// Accumulates the year of one block of sensors. The sky and the reflections must be added before the sun,
/// since each hour's yield needs its part of them.
class BlockYear {
public:
    BlockYear(const WeatherYear& year, const AnnualSky& light, const Racks& racks)
        : year_(year), light_(light), racks_(racks) {}

    SUNFIELD_WIDE void add_sky(const Beam& beam) {
        for (std::size_t i = 0; i < light_.sky.packets.size(); ++i) {
            const RayPacket& packet = light_.sky.packets[i];
            for (int ray = 0; ray < packet.count; ++ray) {
                if (Floats shares; beam.light(i, ray, shares)) {
                    project(beam, light_.sky.rays[packet.first + ray].direction, shares);
                    for (std::size_t month = 0; month < 12; ++month) {
                        add_scaled(shares, light_.sky_light[packet.first + ray][month], diffuse_[month]);
                    }
                }
            }
        }
    }

    SUNFIELD_WIDE void add_sun(const Beam& beam, std::span<const PanelWeather> weathers, float losses) {
        const float global =
            std::max(std::reduce(light_.global_horizontal.begin(), light_.global_horizontal.end()), 1e-9F);
        std::size_t step = 0;
        for (std::size_t i = 0; i < light_.sun.packets.size(); ++i) {
            const RayPacket& packet = light_.sun.packets[i];
            for (int ray = 0; ray < packet.count; ++ray) {
                Sunshine sunshine{};
                if (beam.light(i, ray, sunshine.arriving)) {
                    follow(beam, light_.sun.rays[packet.first + ray].direction, sunshine);
                }
                for (; step < light_.sun_ends[packet.first + ray]; ++step) {
                    add_step(year_.times[step], weathers[step], sunshine, global, losses);
                }
            }
        }
        for (const Sunshine none{}; step < year_.times.size(); ++step) {
            add_step(year_.times[step], weathers[step], none, global, losses);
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

    Floats in_rows{};  ///< 1 for a sensor that the row of panels in front can shade.
    Floats is_close{};
    Floats reflected{};

private:
    [[gnu::always_inline]] static void add_scaled(const Floats& values, float gain, Floats& sums) {
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            sums[lane] += gain * values[lane];
        }
    }

    /// Turns the fractions of a ray's light that reach the sensors into the fractions that fall on their
    /// surfaces, by the cosine law and the shade of the row of panels in front.
    [[gnu::always_inline]] void project(const Beam& beam, glm::vec3 direction, Floats& shares) const {
        const auto& [east, north, up] = beam.normals();
        const float lost = racks_.exist() ? racks_.unshaded(direction) - 1 : 0;
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            shares[lane] *= (direction.x * east[lane] + direction.y * north[lane] + direction.z * up[lane]) *
                            (1 + in_rows[lane] * lost);
        }
    }

    /// The fractions of the direct light that fall on each surface, and that pass a panel's cover.
    struct Sunshine {
        Floats arriving;
        Floats entering;
    };

    /// Takes the sunshine that reaches the sensors onto their surfaces and through the glass.
    [[gnu::always_inline]] void follow(const Beam& beam, glm::vec3 to_sun, Sunshine& sunshine) const {
        const auto& [east, north, up] = beam.normals();
        project(beam, to_sun, sunshine.arriving);
        float cosine = 2;
        float passed = 0;
        for (int lane = 0; lane < Beam::lanes; ++lane) {
            const float own = glm::dot(to_sun, {east[lane], north[lane], up[lane]});
            passed = std::exchange(cosine, own) == own ? passed : through_glass(own);
            sunshine.entering[lane] = sunshine.arriving[lane] * passed;
        }
    }

    /// `global` is the whole year's light on open level ground.
    [[gnu::always_inline]] void add_step(const Daytime& time, const PanelWeather& weather,
                                         const Sunshine& sunshine, float global, float losses) {
        const float direct = time.weather.direct_normal;
        const float diffuse = time.weather.diffuse_horizontal;
        Floats arriving{};
        add_scaled(diffuse_.at(time.month),
                   diffuse / std::max(light_.diffuse_horizontal.at(time.month), 1e-9F), arriving);
        add_scaled(reflected, (diffuse + direct * std::max(static_cast<float>(time.to_sun.z), 0.F)) / global,
                   arriving);
        Floats entering = arriving;
        add_scaled(sunshine.arriving, direct, arriving);
        add_scaled(sunshine.entering, direct, entering);
        add_scaled(sunshine.arriving, direct * time.hours / 1000, beam_.at(time.month));
        add_yield(weather, arriving, entering, is_close, losses, yield_.at(time.month));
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
          weathers_(year_.times.begin(), year_.times.end()),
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
            own.add_sun(beam, weathers_, static_cast<float>(solar_.losses));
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
    std::vector<PanelWeather> weathers_;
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
