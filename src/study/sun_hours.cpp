#include "study/sun_hours.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <numeric>

namespace sunfield {
namespace {

using Bits = Beam::Lanes<std::uint32_t>;

/// What crowns add to, or take from, the minutes of the spells.
Beam::Lanes<float> dappling(const Beam& beam, const Fan& fan, const SunSteps& steps,
                            const std::vector<Bits>& lit) {
    Beam::Lanes<float> minutes{};
    Beam::Lanes<float> shares{};
    for (std::size_t i = 0; i < fan.sheaves.size(); ++i) {
        for (int ray = 0; beam.is_dappled(i) && ray < fan.sheaves[i].count; ++ray) {
            const std::size_t step = fan.sheaves[i].first + ray;
            const auto length = static_cast<float>(steps.minutes[step + 1] - steps.minutes[step]);
            for (int lane = beam.light(i, ray, shares) ? 0 : Beam::lanes; lane < Beam::lanes; ++lane) {
                minutes[lane] += length * (shares[lane] - static_cast<float>(lit[i][lane] >> ray & 1U));
            }
        }
    }
    return minutes;
}

/// Calls `take` with the first step of each run of sunlit ones, and the step after its last.
void for_each_run(const Fan& fan, const std::vector<Bits>& lit, std::size_t lane, auto take) {
    std::uint32_t is_lit = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < lit.size(); ++i) {
        const Sheaf& sheaf = fan.sheaves[i];
        const std::uint32_t bits = lit[i][lane];
        for (std::uint32_t changes = (bits ^ (bits << 1U | is_lit)) & sheaf.all(); changes != 0;
             changes &= changes - 1) {
            const std::size_t step = sheaf.first + std::countr_zero(changes);
            if (is_lit != 0) {
                take(start, step);
            }
            start = step;
            is_lit ^= 1U;
        }
    }
    if (is_lit != 0) {
        take(start, fan.rays.size());
    }
}

void trace_zone(const Tracing& tracing, const Tracing::Zone& zone, const SunSteps& steps,
                double min_spell_min, std::span<const World> worlds, bool keeps_spells, glm::dvec2 done,
                ByWorld<DayOfSun>& found) {
    const Fan fan(steps.rays);
    tracing.run(zone, fan, worlds, "Tracing the sun", done,
                [&](Tracing::Block block, World world, const Beam& beam) {
                    std::vector<Bits> lit(fan.sheaves.size());
                    for (std::size_t i = 0; i < lit.size(); ++i) {
                        lit[i] = beam.sunlit(i);
                    }
                    const Beam::Lanes<float> extra =
                        min_spell_min > 0 ? Beam::Lanes<float>{} : dappling(beam, fan, steps, lit);
                    std::vector<Spell> spells;
                    Bits counts{};
                    for (std::size_t lane = 0; lane < block.size(); ++lane) {
                        double minutes = extra[lane];
                        for_each_run(fan, lit, lane, [&](std::size_t from, std::size_t to) {
                            if (const double length = steps.minutes[to] - steps.minutes[from];
                                length >= min_spell_min - 1e-3) {
                                minutes += length;
                                spells.emplace_back(steps.clock[from], steps.clock[to]);
                                ++counts[lane];
                            }
                        });
                        found.of(world).hours[block[lane]] = static_cast<float>(std::max(minutes, 0.0) / 60);
                    }
                    if (keeps_spells) {
                        found.of(world).spells.keep(block, std::move(spells), counts);
                    }
                });
}

}  // namespace

void Spells::keep(Tracing::Block block, std::vector<Spell> spells, std::span<const std::uint32_t> counts) {
    const Spell* next = spells.data();
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        places_[block[lane]] = {next, counts[lane]};
        next += counts[lane];
    }
    static std::mutex keeping;
    const std::scoped_lock lock(keeping);
    blocks_.push_back(std::move(spells));
}

void Spells::share(const Tracing& tracing) {
    tracing.for_each_shared([&](const Ledger& ledger, std::size_t part, Tracing::Block block) {
        if (places_.empty()) {
            return;
        }
        std::vector<std::uint32_t> counts;
        std::vector<Spell> spells;
        for (const std::uint32_t sensor : block) {
            counts.push_back(places_[sensor].second);
            spells.insert(spells.end(), of(sensor).begin(), of(sensor).end());
        }
        ledger.pass(part, std::span(counts));
        spells.resize(std::reduce(counts.begin(), counts.end()));
        ledger.pass(part, std::span(spells));
        if (ledger.is_merging) {
            keep(block, std::move(spells), counts);
        }
    });
}

ByWorld<DayOfSun> trace_day(const Tracing& tracing, Date date, const Timing& timing, const Foliage& foliage,
                            std::span<const World> worlds, bool keeps_spells, glm::dvec2 done) {
    ByWorld<DayOfSun> found;
    for (const World world : worlds) {
        found.of(world) = {std::vector<float>(tracing.sensors().size()),
                           Spells(keeps_spells ? tracing.sensors().size() : 0)};
    }
    for (const Tracing::Zone& zone : tracing.zones()) {
        trace_zone(tracing, zone, sun_steps(date, timing.in(zone.frame), foliage), timing.min_spell_min,
                   worlds, keeps_spells, done, found);
    }
    for (DayOfSun& day : found) {
        tracing.share(day.hours);
        day.spells.share(tracing);
    }
    return found;
}

std::vector<Spell> without(std::span<const Spell> spells, std::span<const Spell> others) {
    std::vector<Spell> left;
    for (Spell spell : spells) {
        for (const Spell other : others) {
            if (other.x < spell.y && other.y > spell.x) {
                left.emplace_back(spell.x, other.x);
                spell.x = other.y;
            }
        }
        left.push_back(spell);
    }
    std::erase_if(left, [](Spell spell) { return spell.y <= spell.x; });
    return left;
}

std::string spells_text(std::span<const Spell> spells) {
    std::string text;
    for (const Spell spell : spells) {
        text +=
            (text.empty() ? "" : " ") + time_text(std::round(spell.x)) + "-" + time_text(std::round(spell.y));
    }
    return text;
}

}  // namespace sunfield
