#include "study/heat/views.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>
#include <mutex>
#include <numbers>

#include "core/random.h"

namespace sunfield {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// Returns the sine of the altitude below which that fraction of a person's radiation arrives. The four sides
/// are averaged over all the ways that they could face.
float person_sine(float fraction) {
    constexpr int count = 2048;
    static const std::array<float, count + 1> table = [] {
        const auto below = [](double z) {
            return 0.5 + 0.06 * z * std::abs(z) +
                   0.88 / std::numbers::pi * (z * std::sqrt(1 - z * z) + std::asin(z));
        };
        std::array<float, count + 1> sines{};
        for (int n = 0; n <= count; ++n) {
            double z = 0;
            for (int halving = 1; halving < 24; ++halving) {
                z += std::exp2(-halving) * (below(z) < 1.0 * n / count ? 1 : -1);
            }
            sines.at(n) = static_cast<float>(z);
        }
        return sines;
    }();
    const float place = std::min(fraction * count, count - 0.001F);
    return glm::mix(table[static_cast<int>(place)], table[static_cast<int>(place) + 1], glm::fract(place));
}

/// Gives directions that each carry the same share of a receiver's radiation. They lie on a spiral, which
/// each place turns by an angle of its own.
class Spiral {
public:
    Spiral(glm::vec3 place, glm::vec3 normal, Receiver kind, int count)
        : kind_(kind),
          count_(static_cast<float>(count)),
          axis_(kind == Receiver::person ? glm::vec3(0, 0, 1) : normal) {
        Random random(std::bit_cast<std::uint64_t>(glm::vec2(place)) + scramble(std::lround(10 * place.z)));
        const auto angle = static_cast<float>(random.between(0, full_turn));
        turn_ = {std::cos(angle), std::sin(angle)};
        offset_ = static_cast<float>(random.between(0, 1));
        aside_ = glm::normalize(
            glm::cross(axis_, std::abs(axis_.z) < 0.9F ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0)));
        across_ = glm::cross(axis_, aside_);
    }

    glm::vec3 next() {
        constexpr glm::vec2 golden(-0.737368878F, 0.675490294F);
        const float fraction = (static_cast<float>(given_++) + offset_) / count_;
        const float along = kind_ == Receiver::person ? person_sine(fraction) : std::sqrt(fraction);
        turn_ = {turn_.x * golden.x - turn_.y * golden.y, turn_.x * golden.y + turn_.y * golden.x};
        return along * axis_ +
               std::sqrt(std::max(1 - along * along, 0.F)) * (turn_.x * aside_ + turn_.y * across_);
    }

private:
    Receiver kind_;
    float count_;
    glm::vec3 axis_;
    glm::vec3 aside_{0};
    glm::vec3 across_{0};
    glm::vec2 turn_{0};
    float offset_ = 0;
    int given_ = 0;
};

/// Returns the fraction of a ray that passes the crowns within `reach_m`.
float through_crowns(const TraceScene& casters, const Ray& through, glm::vec3 from, glm::vec3 direction,
                     float reach_m) {
    const glm::vec3 inverse = Bvh::inverse_of(direction);
    float passed = 1;
    casters.crown_bvh().visit(
        [&](const Bvh::Node& node) { return passed > 0.01F && node.meets(from, inverse, reach_m); },
        [&](std::uint32_t index) {
            const Crown& crown = casters.crowns()[index];
            const glm::vec3 start = (from - crown.centre) / crown.radii;
            const glm::vec3 way = direction / crown.radii;
            const glm::vec3 nearest =
                start + way * std::clamp(-glm::dot(start, way) / glm::dot(way, way), 0.F, reach_m);
            passed *= glm::dot(nearest, nearest) >= 1 ? 1
                      : crown.is_deciduous            ? through.through_deciduous
                                                      : through.through_evergreen;
        });
    return passed;
}

/// Returns the weight of a direction in the sky's deficit of long-wave radiation, after Martin and Berdahl
/// (1984). Its mean over a level surface's sky is 1.
float coldness(float sine) {
    return std::exp(0.308F * (1.7F - 1 / std::max(sine, 0.01F)));
}

ViewFactors trace_view(const Sensor& receiver, Receiver kind, int rays, const SurfacePatches& patches,
                       const TraceScene& casters, const Ray& through, std::vector<std::uint32_t>& seen) {
    ViewFactors view{.ray = 1 / static_cast<float>(rays), .first = static_cast<std::uint32_t>(seen.size())};
    Spiral spiral(receiver.place, receiver.normal, kind, rays);
    // A ray counts whole or not at all, so what passes the crowns is gathered until it makes one.
    float owed = 0.5F;
    for (int ray = 0; ray < rays; ++ray) {
        const glm::vec3 direction = spiral.next();
        const std::optional<TriangleHit> hit = casters.hit(Scenario::after, receiver.place, direction);
        const float passed =
            through_crowns(casters, through, receiver.place, direction, hit ? hit->range_m : 1e5F);
        view.toward_leaves += (1 - passed) * view.ray * direction;
        if (!hit && direction.z > 0) {
            view.sky += passed * view.ray;
            view.cold_sky += passed * view.ray * coldness(direction.z);
        } else if (owed += passed; owed >= 1) {
            owed -= 1;
            const Facing facing = hit ? facing_of(hit->normal, hit->building) : Facing::ground;
            const std::uint32_t patch =
                hit ? patches.find(receiver.place + hit->range_m * direction + standoff_m * hit->normal,
                                   facing)
                    : SurfacePatches::none;
            seen.push_back(patch != SurfacePatches::none ? patch
                                                         : static_cast<std::uint32_t>(patches.all.size()) +
                                                               static_cast<std::uint32_t>(facing));
            ++view.count;
        }
    }
    view.leaves = 1 - view.sky - view.ray * static_cast<float>(view.count);
    return view;
}

}  // namespace

ReceiverViews::ReceiverViews(const Sensors& receivers, Receiver kind,
                             const std::function<int(const Sensor&)>& rays_from,
                             const SurfacePatches& patches, const TraceScene& casters, const Ray& through,
                             const std::function<void(double)>& progress)
    : factors_(receivers.size()), blocks_((receivers.size() + block_size - 1) / block_size) {
    std::atomic<std::size_t> finished = 0;
    std::mutex telling;
    tbb::parallel_for(std::size_t{0}, blocks_.size(), [&](std::size_t block) {
        std::vector<std::uint32_t> seen;
        for (std::size_t i = block * block_size; i < std::min((block + 1) * block_size, receivers.size());
             ++i) {
            factors_[i] =
                trace_view(receivers[i], kind, rays_from(receivers[i]), patches, casters, through, seen);
        }
        blocks_[block].assign(seen.begin(), seen.end());
        const double done = static_cast<double>(++finished) / static_cast<double>(blocks_.size());
        const std::scoped_lock lock(telling);
        progress(done);
    });
}

float sky_view_at(glm::vec3 point, const TraceScene& casters, int rays) {
    Spiral spiral(point, {0, 0, 1}, Receiver::surface, rays);
    int open = 0;
    for (int ray = 0; ray < rays; ++ray) {
        open += casters.blocks(Scenario::after, point, spiral.next()) ? 0 : 1;
    }
    return static_cast<float>(open) / static_cast<float>(rays);
}

}  // namespace sunfield
