#pragma once

#include "study/days.h"
#include "study/tracing.h"

namespace sunfield {

/// From and to, in minutes by the study's clock.
using Spell = glm::vec2;

/// The spells of sun of every sensor on one day.
class Spells {
public:
    explicit Spells(std::size_t sensors = 0) : places_(sensors) {}

    [[nodiscard]] std::span<const Spell> of(std::size_t sensor) const {
        return {places_[sensor].first, places_[sensor].second};
    }

    /// For the sensors of a block, whose spells follow each other in `spells`. Any thread may call it.
    void keep(Tracing::Block block, std::vector<Spell> spells, std::span<const std::uint32_t> counts);

    /// Leaves a sensor with no sun.
    void clear(std::size_t sensor) { places_[sensor].second = 0; }

    /// As `Tracing::share`.
    void share(const Tracing& tracing);

private:
    std::vector<std::pair<const Spell*, std::uint32_t>> places_;
    std::vector<std::vector<Spell>> blocks_;
};

struct DayOfSun {
    std::vector<float> hours;
    Spells spells;  ///< Only if they were asked for.
};

/// Light through trees counts by its share. A spell is while at least half gets through; with a least spell,
/// only spells count.
[[nodiscard]] ByWorld<DayOfSun> trace_day(const Tracing& tracing, Date date, const Timing& timing,
                                          const Foliage& foliage, std::span<const World> worlds,
                                          bool keeps_spells, glm::dvec2 done);

/// The parts of `spells` that `others` do not cover.
[[nodiscard]] std::vector<Spell> without(std::span<const Spell> spells, std::span<const Spell> others);

/// "08:12-10:40 13:05-16:00".
[[nodiscard]] std::string spells_text(std::span<const Spell> spells);

}  // namespace sunfield
