#include "study/solar/reflection.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/random.h"

namespace sunfield {
namespace {

/// Returns a cosine-weighted direction about the normal, from two uniform numbers between 0 and 1.
glm::vec3 scattered(glm::vec3 normal, double turn, double u) {
    const glm::vec3 aside = glm::normalize(
        glm::cross(normal, std::abs(normal.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
    const auto angle = static_cast<float>(2 * std::numbers::pi * turn);
    const auto out = static_cast<float>(std::sqrt(u));
    return out * (std::cos(angle) * aside + std::sin(angle) * glm::cross(normal, aside)) +
           static_cast<float>(std::sqrt(1 - u)) * normal;
}

}  // namespace

Reflection::Reflection(const TraceScene& casters, const WeatherYear& year, const AnnualSky& light,
                       double albedo, int paths)
    : casters_(casters), albedo_(static_cast<float>(albedo)), paths_(paths) {
    std::vector<std::pair<glm::vec3, double>> sources;
    sources.reserve(year.times.size() + light.sky.rays.size());
    for (const Daytime& time : year.times) {
        sources.emplace_back(time.to_sun,
                             time.to_sun.z > 0 ? time.weather.direct_normal * time.hours / 1000 : 0);
    }
    for (std::size_t i = 0; i < light.sky.rays.size(); ++i) {
        sources.emplace_back(light.sky.rays[i].direction,
                             std::reduce(light.sky_light[i].begin(), light.sky_light[i].end()));
    }
    // The sources are sorted by height, so that evenly spread samples light open ground evenly.
    std::ranges::stable_sort(sources, {}, [](const auto& source) { return source.first.z; });
    const double total = std::transform_reduce(sources.begin(), sources.end(), 0.0, std::plus(),
                                               [](const auto& source) { return source.second; });
    constexpr double count = 16384;
    double sum = 0;
    for (const auto& [direction, energy] : sources) {
        sum += energy;
        directions_.resize(total > 0 ? static_cast<std::size_t>(std::lround(count * sum / total)) : 0,
                           direction);
    }
    // Direct and diffuse light seldom add up to exactly the measured global light, which is what fell on the
    // ground, so the energy is scaled toward that by up to 3%.
    double measured = 0;
    for (const Daytime& time : year.times) {
        measured += time.weather.global_horizontal * time.hours / 1000;
    }
    const double modelled = std::reduce(light.global_horizontal.begin(), light.global_horizontal.end(), 1e-9);
    energy_ = static_cast<float>(total * std::clamp(measured / modelled, 0.97, 1.03));
}

float Reflection::direct(glm::vec3 place, glm::vec3 normal, double u) const {
    const glm::vec3 direction =
        directions_[static_cast<std::size_t>(u * static_cast<double>(directions_.size()))];
    const float cosine = glm::dot(direction, normal);
    return cosine > 0 && !casters_.blocks(Scenario::after, place, direction) ? energy_ * cosine : 0;
}

float Reflection::at(const Sensor& sensor) const {
    // The samples follow a low-discrepancy (Kronecker) sequence: strides made from square roots of primes
    // step through each dimension evenly.
    constexpr std::array strides{0.6180339887, 0.4142135624, 0.7320508076,
                                 0.6457513111, 0.3166247904, 0.1231056256};
    Random random(std::bit_cast<std::uint64_t>(glm::vec2(sensor.place)) +
                  scramble(std::bit_cast<std::uint32_t>(sensor.place.z)));
    std::array<double, strides.size()> samples{};
    std::ranges::generate(samples, [&] { return random.between(0, 1); });
    const double offset = random.between(0, 1);
    // A second bounce brings little, so only some paths go on to one, and count for the others as well.
    constexpr int paths_per_second_bounce = 4;
    float sum = 0;
    for (int path = 0; path < (albedo_ > 0 && !directions_.empty() ? paths_ : 0); ++path) {
        std::ranges::transform(samples, strides, samples.begin(),
                               [](double u, double stride) { return u + stride - (u + stride < 1 ? 0 : 1); });
        glm::vec3 place = sensor.place;
        glm::vec3 direction = scattered(sensor.normal, samples[0], (path + offset) / paths_);
        float weight = albedo_;
        for (std::size_t bounce = 0; bounce < 2; ++bounce) {
            const std::optional<TriangleHit> hit = casters_.hit(Scenario::after, place, direction);
            if (!hit) {
                sum += direction.z < 0
                           ? weight * energy_ *
                                 directions_[static_cast<std::size_t>(
                                                 samples[1] * static_cast<double>(directions_.size()))]
                                     .z
                           : 0;  // A downward ray past the terrain meets open land.
                break;
            }
            place += direction * hit->range_m + hit->normal * (0.02F + 1e-5F * hit->range_m);
            sum += weight * direct(place, hit->normal, samples.at(1 + bounce));
            if (bounce > 0 || samples[5] * paths_per_second_bounce >= 1) {
                break;
            }
            weight *= albedo_ * paths_per_second_bounce;
            direction = scattered(hit->normal, samples[3], samples[4]);
        }
    }
    return sum / static_cast<float>(paths_);
}

}  // namespace sunfield
