#include "study/heat/energy_balance.h"

#include <tbb/parallel_for.h>

#include <numeric>

#include "study/sensors/sensor_tracer.h"

namespace sunfield {
namespace {

constexpr std::size_t block_size = ReceiverViews::block_size;

/// A slab of ground ends at the deep ground's temperature. Water and metal would take on that temperature all
/// through, and so are cut off from it.
double backing_in_ground(const ThermalMaterial& material) {
    return material.conductivity > 10 ? 0 : 1e6;
}

/// The heat that the underside of a canopy passes to the air and the ground, in W/m2K.
constexpr double canopy_backing = 15;

/// Returns the light that a receiver gets from the crowns that it sees. They are diffuse spheres, which show
/// their shaded sides toward the sun and overhead.
float light_from_leaves(const ViewFactors& view, const WeatherStep& weather) {
    constexpr float crown_albedo = 0.18F;
    const float leaves = std::max(view.leaves, 0.F);
    return crown_albedo *
           (weather.beam * std::max(leaves / 4 - glm::dot(view.toward_leaves, weather.to_sun) / 3, 0.F) +
            weather.diffuse * std::max(leaves / 2 - view.toward_leaves.z / 3, 0.F));
}

/// The fraction of the sun's beam that reaches each of some places in each step of a day.
class Sunshine {
public:
    Sunshine() = default;

    Sunshine(const Sensors& places, const HeatDay& day, const Foliage& foliage, const TraceScene& casters) {
        std::vector<Ray> rays;
        std::vector<int> steps;
        for (int step = 0; step < steps_in_day; ++step) {
            if (day.steps.at(step).to_sun.z > 0) {
                rays.push_back(
                    foliage.ray(day.steps.at(step).to_sun, foliage.is_bare(date_numbered(day.number))));
                steps.push_back(step);
            }
        }
        for (int step = 0; step < steps_in_day; ++step) {
            shares_.at(step).resize(places.size());
        }
        const RaySet suns(std::move(rays));
        Observer silence;
        const SensorTracer tracer(casters, places, silence);
        static_cast<void>(tracer.measure<std::byte>({"Tracing the sun"}, [&](const LocalFrame&) {
            return [&](SensorTracer::Block block, auto&) {
                tracer.trace(suns, block, after_only, [&](Scenario, const Beam& beam) {
                    beam.for_each_lit([&](std::size_t ray, const Beam::Lanes<float>& lit) {
                        for (std::size_t lane = 0; lane < block.size(); ++lane) {
                            shares_[steps[ray]][block[lane]] =
                                static_cast<std::uint8_t>(std::lrint(255 * lit[lane]));
                        }
                    });
                });
            };
        }));
    }

    [[nodiscard]] float at(int step, std::size_t place) const {
        return static_cast<float>(shares_[step][place]) * (1.F / 255);
    }

private:
    std::array<std::vector<std::uint8_t>, steps_in_day> shares_;
};

void for_each_block(std::size_t count, const auto& work) {
    tbb::parallel_for(std::size_t{0}, (count + block_size - 1) / block_size, [&](std::size_t block) {
        work(block, block * block_size, std::min((block + 1) * block_size, count));
    });
}

/// Returns the sum of what some patches send out. Four sums run side by side, since each waits for memory.
glm::vec2 sum_of(std::span<const std::uint32_t> seen, const glm::vec2* sent) {
    std::array<glm::vec2, 4> sums{};
    std::size_t i = 0;
    for (; i + 4 <= seen.size(); i += 4) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            sums[lane] += sent[seen[i + lane]];
        }
    }
    for (; i < seen.size(); ++i) {
        sums[0] += sent[seen[i]];
    }
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/// The state of a site's surfaces. In each pair of values, x is short-wave radiation and y long-wave, in
/// W/m2.
class EnergyBalance {
public:
    explicit EnergyBalance(const HeatedSite& site)
        : site_(site),
          foliage_(site.context.settings.study, site.context.loaded.site.origin),
          count_(site.patches.all.size()),
          states_(count_),
          direct_(count_),
          arriving_(count_),
          sent_(count_ + facings),
          block_sums_((count_ + block_size - 1) / block_size) {
        for (const ThermalMaterial& material : site.materials.all()) {
            slabs_.emplace_back(material, material.depth_m, backing_in_ground(material));
            slabs_.emplace_back(material, material.thickness_m, 1 / insulation_resistance);
            slabs_.emplace_back(material, material.thickness_m, canopy_backing);
        }
        for (std::size_t i = 0; i < count_; ++i) {
            const Sensor& patch = site.patches.all[i];
            const Makeup& makeup = site.patches.makeups[i];
            const Backing backing = makeup.element == Element::ground ? earth : makeup.is_canopy ? air : room;
            traits_.push_back({patch.normal, patch.area_m2,
                               static_cast<std::uint16_t>(backings * makeup.material + backing),
                               facing_of(patch.normal, patch.building)});
        }
        means_ = {std::vector<float>(count_), std::vector<float>(count_), std::vector<float>(count_),
                  std::vector<float>(site.people.size())};
    }

    /// Starts every surface at the mean temperature of the air in the spell's first days.
    void start(const HeatSpell& spell) {
        const std::span<const HeatDay> days =
            spell.warm_up.empty() ? std::span(spell.days).first(1) : spell.warm_up;
        glm::vec2 mean(0);
        for (const HeatDay& day : days) {
            mean += glm::vec2(day.mean(&WeatherStep::air_c) + freezing_k, day.mean(&WeatherStep::island_k)) /
                    static_cast<float>(days.size());
        }
        for (std::size_t i = 0; i < count_; ++i) {
            states_[i].surface_k = mean.x + mean.y * site_.at_patches[i].island;
            states_[i].layers_k.fill(states_[i].surface_k);
            arriving_[i] = {0, black_body(states_[i].surface_k)};
        }
        last_global_ = 0;
        deep_k_ = spell.deep_ground_c + freezing_k;
    }

    /// Traces the sun of a day, and the views too if the trees have changed since the last.
    void look(const HeatDay& day) {
        const bool is_bare = foliage_.is_bare(date_numbered(day.number));
        if (!patch_views_ || is_bare != is_bare_) {
            is_bare_ = is_bare;
            trace_views();
        }
        site_.context.observer.progress("Tracing the sun", -1);
        on_patches_ = on_people_ = {};
        on_patches_ = Sunshine(site_.patches.all, day, foliage_, site_.casters);
        on_people_ = Sunshine(site_.people, day, foliage_, site_.casters);
    }

    /// Runs through one hour of a day. While the site warms up, the people are left out, and the patches
    /// exchange radiation only once an hour.
    const HourMeans& run_hour(const HeatDay& day, int hour, bool is_studied) {
        for (std::vector<float>* sums :
             {&means_.surface_c, &means_.sunlight_w_m2, &means_.sensible_w_m2, &means_.tmrt_c}) {
            std::ranges::fill(*sums, 0.F);
        }
        const float room_k = indoor_c(day) + freezing_k;
        for (int step = steps_in_hour * hour; step < steps_in_hour * (hour + 1); ++step) {
            radiate(day.steps.at(step), step);
            if (is_studied) {
                warm_people(day.steps.at(step), step);
            }
            warm_patches(day.steps.at(step), room_k, is_studied || step % steps_in_hour == 0);
            if (is_studied) {
                add_to_means(day.steps.at(step));
            }
        }
        return means_;
    }

private:
    enum Backing : std::uint8_t { earth, room, air, backings };

    struct Traits {
        glm::vec3 normal;
        float area_m2;
        std::uint16_t slab;
        Facing facing;
    };

    void trace_views() {
        const Ray through = foliage_.ray({0, 0, 1}, is_bare_);
        const auto points = static_cast<double>(site_.people.size());
        // Few points can afford many rays.
        const auto for_point = static_cast<int>(std::clamp(8e6 / (points + 1), 128.0, 4096.0));
        const auto told = [&](double from, double to) {
            return [=, this](double done) {
                site_.context.observer.progress("Tracing the views", glm::mix(from, to, done));
            };
        };
        patch_views_.emplace(
            site_.patches.all, Receiver::surface,
            [&](const Sensor& one) {
                return one.surface == Surface::point ? for_point : one.surface == Surface::facade ? 32 : 48;
            },
            site_.patches, site_.casters, through, told(0, 0.6));
        person_views_.emplace(
            site_.people, Receiver::person,
            [&](const Sensor& one) { return one.surface == Surface::point ? for_point : 128; }, site_.patches,
            site_.casters, through, told(0.6, 1));
    }

    /// Works out what each patch sends out. The first reflection of the sun is this step's, and the later
    /// ones and the temperatures are the last step's.
    void radiate(const WeatherStep& weather, int step) {
        const float brightening = std::min(weather.global() / std::max(last_global_, 1.F), 2.F);
        last_global_ = weather.global();
        for_each_block(count_, [&](std::size_t block, std::size_t from, std::size_t to) {
            std::array<glm::vec3, facings> sums{};
            for (std::size_t i = from; i < to; ++i) {
                const Traits& traits = traits_[i];
                const Slab& slab = slabs_[traits.slab];
                const ViewFactors& view = patch_views_.value()[i];
                direct_[i] = weather.beam * on_patches_.at(step, i) *
                                 std::max(glm::dot(traits.normal, weather.to_sun), 0.F) +
                             weather.diffuse * view.sky + light_from_leaves(view, weather);
                arriving_[i].x *= brightening;
                sent_[i] = {slab.albedo * (direct_[i] + arriving_[i].x),
                            glm::mix(arriving_[i].y, black_body(states_[i].surface_k), slab.emissivity)};
                sums[static_cast<std::size_t>(traits.facing)] += traits.area_m2 * glm::vec3(sent_[i], 1);
            }
            block_sums_[block] = sums;
        });
        std::array<glm::dvec3, facings> sums{};
        for (const auto& block : block_sums_) {
            std::ranges::transform(sums, block, sums.begin(),
                                   [](glm::dvec3 sum, glm::dvec3 more) { return sum + more; });
        }
        const glm::dvec3 all = std::accumulate(sums.begin(), sums.end(), glm::dvec3(0));
        std::ranges::transform(
            sums, sent_.begin() + static_cast<std::ptrdiff_t>(count_),
            [&](glm::dvec3 sum) { return glm::vec2(sum.z > 0 ? sum / sum.z : all / all.z); });
    }

    /// Returns the reflected sunlight and all the long-wave radiation that reach a receiver. Leaves are as
    /// warm as the air.
    [[nodiscard]] glm::vec2 gathered(const ReceiverViews& views, std::size_t i, const WeatherStep& weather,
                                     float air_k) const {
        const ViewFactors& view = views[i];
        const float horizon = black_body(weather.air_c + freezing_k);
        return view.ray * sum_of(views.seen_by(i), sent_.data()) +
               glm::vec2(0, view.sky * horizon - view.cold_sky * (horizon - weather.sky_long) +
                                view.leaves * black_body(air_k));
    }

    void warm_patches(const WeatherStep& weather, float room_k, bool exchanges) {
        for_each_block(count_, [&](std::size_t, std::size_t from, std::size_t to) {
            for (std::size_t i = from; i < to && exchanges; ++i) {
                arriving_[i] =
                    gathered(patch_views_.value(), i, weather, air_k(site_.at_patches[i], weather));
            }
            for (std::size_t i = from; i < to; ++i) {
                const LocalAir& local = site_.at_patches[i];
                const float outdoor_k = air_k(local, weather);
                const SurfaceLoad load{direct_[i] + arriving_[i].x,
                                       arriving_[i].y,
                                       outdoor_k,
                                       weather.vapour_hpa,
                                       convection(local, weather),
                                       traits_[i].slab % backings == air    ? outdoor_k
                                       : traits_[i].slab % backings == room ? room_k
                                                                            : deep_k_};
                slabs_[traits_[i].slab].advance(load, states_[i]);
            }
        });
        for (const auto& [under, top] : site_.patches.undersides) {
            states_[under].surface_k = states_[top].layers_k.back();
        }
    }

    void add_to_means(const WeatherStep& weather) {
        for_each_block(count_, [&](std::size_t, std::size_t from, std::size_t to) {
            for (std::size_t i = from; i < to; ++i) {
                const LocalAir& local = site_.at_patches[i];
                means_.sunlight_w_m2[i] += (direct_[i] + arriving_[i].x) / steps_in_hour;
                means_.surface_c[i] += (states_[i].surface_k - freezing_k) / steps_in_hour;
                means_.sensible_w_m2[i] += convection(local, weather) *
                                           (states_[i].surface_k - air_k(local, weather)) / steps_in_hour;
            }
        });
    }

    /// The sun's beam falls on a person's top, and on two of four sides that face the points of the compass.
    void warm_people(const WeatherStep& weather, int step) {
        const glm::vec3 sun = glm::abs(weather.to_sun);
        const float beam = weather.beam * (0.06F * sun.z + 0.22F * (sun.x + sun.y));
        for_each_block(site_.people.size(), [&](std::size_t, std::size_t from, std::size_t to) {
            for (std::size_t i = from; i < to; ++i) {
                const ViewFactors& view = person_views_.value()[i];
                const glm::vec2 arriving =
                    gathered(person_views_.value(), i, weather, air_k(site_.at_people[i], weather));
                const float sunlight = beam * on_people_.at(step, i) + weather.diffuse * view.sky +
                                       light_from_leaves(view, weather) + arriving.x;
                means_.tmrt_c[i] += radiant_temperature_c(sunlight, arriving.y) / steps_in_hour;
            }
        });
    }

    [[nodiscard]] static float air_k(const LocalAir& local, const WeatherStep& weather) {
        return weather.air_c + freezing_k + local.island * weather.island_k;
    }

    /// Returns the coefficient of heat transfer in W/m2K, after McAdams (1954).
    [[nodiscard]] static float convection(const LocalAir& local, const WeatherStep& weather) {
        return 5.7F + 3.8F * (is_gap(local.wind_ratio) ? weather.surface_wind_m_s
                                                       : local.wind_ratio * weather.wind_m_s);
    }

    const HeatedSite& site_;
    Foliage foliage_;
    std::size_t count_;
    std::vector<Slab> slabs_;  ///< For each material, one with each backing.
    std::vector<Traits> traits_;
    std::optional<ReceiverViews> patch_views_;
    std::optional<ReceiverViews> person_views_;
    bool is_bare_ = false;
    Sunshine on_patches_;
    Sunshine on_people_;

    std::vector<Slab::State> states_;
    std::vector<float> direct_;        ///< The light from the sun, the sky and the leaves.
    std::vector<glm::vec2> arriving_;  ///< The light from other patches, and all the long-wave radiation.
    std::vector<glm::vec2> sent_;      ///< What each patch sends out, and then the mean for each facing.
    /// For each block and facing, the sums of what is sent and of the area. They keep the means the same on
    /// any number of threads.
    std::vector<std::array<glm::vec3, facings>> block_sums_;
    float last_global_ = 0;
    float deep_k_ = 0;
    HourMeans means_;
};

}  // namespace

float indoor_c(const HeatDay& day) {
    return std::max(day.mean(&WeatherStep::air_c), 20.F);
}

void balance_energy(const HeatedSite& site, std::span<const HeatSpell> spells,
                    const std::function<void(const HourMeans&)>& take) {
    EnergyBalance balance(site);
    double hours = 0;
    std::ranges::for_each(spells, [&](const HeatSpell& spell) {
        hours += 24.0 * static_cast<double>(spell.warm_up.size() + spell.days.size());
    });
    int done = 0;
    const auto run_day = [&](const HeatDay& day, bool is_studied) {
        for (int hour = 0; hour < 24; ++hour) {
            site.context.observer.progress("Following the heat", done++ / hours);
            const HourMeans& means = balance.run_hour(day, hour, is_studied);
            if (is_studied) {
                take(means);
            }
        }
    };
    for (const HeatSpell& spell : spells) {
        balance.start(spell);
        for (const HeatDay& day : spell.days) {
            balance.look(day);
            for (const HeatDay& earlier :
                 &day == spell.days.data() ? std::span(spell.warm_up) : std::span<const HeatDay>()) {
                run_day(earlier, false);
            }
            run_day(day, true);
        }
    }
}

}  // namespace sunfield
