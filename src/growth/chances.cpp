#include "growth/chances.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/distance_field.h"

namespace sunfield {
namespace {

constexpr double fine_cell_m = 10;

/// Land counts as built-up unless it lies in a square of this many fine cells that holds no building's
/// middle.
constexpr int open_square = 4;

/// Only what is built already has a chance of 1.
constexpr float nearly_certain = 0.999F;

/// A hindcast needs at least this many new cells.
constexpr std::size_t least_new_cells = 20;

/// Sets every cell that has a set one within `open_square` cells along both axes, in the direction of `step`.
void smear(Grid<std::uint8_t>& mask, int step) {
    for (const glm::ivec2 offset : {glm::ivec2(step, 0), {0, step}}) {
        const Grid<std::uint8_t> before = mask;
        for_each_cell(mask, [&](glm::ivec2 cell) {
            for (int n = 1; n < open_square && before.holds(cell + n * offset); ++n) {
                mask[cell] |= before[cell + n * offset];
            }
        });
    }
}

/// Returns 1 for the cells that are neither built-up nor under a building.
Grid<std::uint8_t> open_land(const Site& site, const Box2& box) {
    Grid<std::uint8_t> mask(box, fine_cell_m, 0);
    std::vector<CoverShape> footprints;
    for (const Building& building : site.buildings) {
        for (const Polygon& polygon : building.footprint) {
            footprints.push_back({CoverKind::building, polygon});
            if (const glm::ivec2 cell = mask.cell_at(centroid({polygon})); mask.holds(cell)) {
                mask[cell] = 1;
            }
        }
    }
    smear(mask, 1);
    std::ranges::for_each(mask.values, [](std::uint8_t& value) { value ^= 1U; });
    smear(mask, -1);
    const CoverIndex index(footprints);
    for_each_cell(
        mask, [&](glm::ivec2 cell) { mask[cell] = index.shape_at(mask.centre_of(cell)) ? 0 : mask[cell]; });
    return mask;
}

/// Scales the odds of all the chances alike, so that they add up to `sum`.
void scale_to(double sum, std::vector<float>& chances) {
    for (int round = 0; round < 12; ++round) {
        const auto gain = static_cast<float>(sum / std::accumulate(chances.begin(), chances.end(), 1e-9));
        std::ranges::for_each(
            chances, [&](float& chance) { chance = gain * chance / (1 + (gain - 1) * chance + 1e-20F); });
    }
}

/// Gives each cell that is no gap the mean of the fine cells in it that have any chance.
void take_means(const Grid<float>& fine, Grid<float>& cells) {
    Grid<glm::vec2> sums = grid_like(cells, glm::vec2(0));
    for_each_cell(fine, [&](glm::ivec2 cell) {
        if (const glm::ivec2 coarse = cells.cell_at(fine.centre_of(cell));
            fine[cell] > 0 && cells.holds(coarse)) {
            sums[coarse] += glm::vec2(fine[cell], 1);
        }
    });
    for_each_cell(cells, [&](glm::ivec2 cell) {
        cells[cell] = is_gap(cells[cell]) ? no_value : sums[cell].x / std::max(sums[cell].y, 1.F);
    });
}

/// Returns minus the distance from each cell to the nearest built one. Close by it is exact, so that ties are
/// true.
Grid<float> nearness_to_built(const GrowthGrid& grid, int year) {
    constexpr int reach = 4;
    Grid<float> nearness =
        mapped(grid.first_built, [&](int first) { return first > 0 && first <= year ? 1.F : -1.F; });
    to_signed_distance(nearness);
    for_each_cell(nearness, [&](glm::ivec2 cell) {
        float least = reach + 1 - nearness[cell];
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                if (const glm::ivec2 other = cell + glm::ivec2(x, y);
                    nearness.holds(other) && grid.is_built(other, year)) {
                    least = std::min(least, glm::length(glm::vec2(x, y)));
                }
            }
        }
        nearness[cell] = -least;
    });
    return nearness;
}

/// Returns the period to hold back from the end of the record, which starts after its first date if it can.
Years last_period(const GrowthGrid& grid, Years period) {
    const int end = grid.date_until(period.from);
    const auto count = std::ranges::upper_bound(grid.dates, end) - grid.dates.begin();
    if (count < 2) {
        return {};
    }
    const int start = std::max(grid.date_until(end - std::clamp(period.until - period.from, 10, 20)),
                               grid.dates[count > 2 ? 1 : 0]);
    return {static_cast<std::int16_t>(start), static_cast<std::int16_t>(end)};
}

}  // namespace

Grid<float> run_many(const Automaton& start, const GrowthGrid& grid, Years period, double cells,
                     const GrowthSettings& settings) {
    // The sums are whole numbers, so that they do not depend on which thread makes which run.
    constexpr float whole = 1 << 20;
    tbb::enumerable_thread_specific<Grid<std::int64_t>> sums(grid_like(grid.first_built, std::int64_t{0}));
    tbb::parallel_for(0, settings.runs, [&](int run) {
        Automaton automaton = start;
        Random random(scramble(settings.seed) + run + 1);
        double built = 0;
        for (int step = 1; step <= growth_steps; ++step) {
            // A run adds the chance that each step gives a cell, which is far less noisy than whether it was
            // hit.
            const std::vector<float>& potential = automaton.potential().values;
            const auto gain = static_cast<float>(cells / growth_steps /
                                                 std::accumulate(potential.begin(), potential.end(), 1e-20));
            std::vector<std::int64_t>& own = sums.local().values;
            std::ranges::transform(potential, own, own.begin(), [&](float value, std::int64_t sum) {
                return sum + static_cast<std::int64_t>(whole * std::min(gain * value, 1.F));
            });
            if (step == growth_steps) {
                break;
            }
            for (bool has_room = true; has_room && built < cells * step / growth_steps;) {
                const std::vector<glm::ivec2> patch = automaton.next_patch(
                    static_cast<std::size_t>(cells * step / growth_steps - built) + 1, random);
                std::ranges::for_each(patch, [&](glm::ivec2 cell) { automaton.build(cell); });
                built += static_cast<double>(patch.size());
                has_room = !patch.empty();
            }
            automaton.advance_to(
                glm::mix<double>(period.from, period.until, static_cast<double>(step) / growth_steps));
        }
    });
    Grid<std::int64_t> all = grid_like(grid.first_built, std::int64_t{0});
    for (const Grid<std::int64_t>& own : sums) {
        std::ranges::transform(own.values, all.values, all.values.begin(), std::plus());
    }
    Grid<float> shares = mapped(all, [&](std::int64_t sum) {
        return static_cast<float>(sum) / whole / static_cast<float>(settings.runs);
    });
    // A patch spreads from its seed, which a blur over the free cells stands for.
    const double sigma_m = std::max(75.0, 0.5 * shares.cell_m);
    const Grid<float> weights = gaussian_of(
        mapped(start.potential(), [](float potential) { return potential > 0 ? 1.F : 0.F; }), sigma_m);
    shares = gaussian_of(shares, sigma_m);
    std::ranges::transform(
        shares.values, weights.values, shares.values.begin(),
        [](float share, float weight) { return weight > 0 ? std::min(share / weight, nearly_certain) : 0; });
    return shares;
}

ChanceMap map_chances(const Grid<float>& chances, const GrowthGrid& grid, const Site& start,
                      const GrowthObstacles& obstacles, int year, double land_m2) {
    ChanceMap map{chances, {}};
    for_each_cell(chances, [&](glm::ivec2 cell) {
        map.cells[cell] = grid.is_built(cell, year)   ? no_value
                          : grid.open_share[cell] > 0 ? chances[cell]
                                                      : 0;
    });
    if (bounds(start.buildings).empty()) {
        map.written = map.cells;
        for_each_cell(chances, [&](glm::ivec2 cell) {
            map.written[cell] = grid.first_built[cell] == LandUseRecord::closed ? no_value
                                : is_gap(map.cells[cell])                       ? 1
                                                                                : map.cells[cell];
        });
    } else {
        const Grid<std::uint8_t> open = open_land(start, chances.box());
        map.written = grid_like(open, 0.F);
        tbb::parallel_for(0, open.size.y, [&](int y) {
            for (glm::ivec2 cell(0, y); cell.x < open.size.x; ++cell.x) {
                map.written[cell] = open[cell] != 0 && obstacles.is_buildable(open.centre_of(cell)) ? 1 : 0;
            }
        });
        // A scrap of open land, such as the back gardens inside a block, has no room for a plot and its
        // drive.
        const Grid<float> room = gaussian_of(map.written, 25);
        for_each_cell(room, [&](glm::ivec2 cell) {
            map.written[cell] *=
                chances.at<float>(open.centre_of(cell)) * glm::smoothstep(0.15F, 0.6F, room[cell]);
        });
        scale_to(land_m2 / (fine_cell_m * fine_cell_m), map.written.values);
        take_means(map.written, map.cells);
        std::ranges::transform(open.values, map.written.values, map.written.values.begin(),
                               [](std::uint8_t is_open, float chance) {
                                   return is_open != 0 ? std::min(chance, nearly_certain) : 1;
                               });
    }
    return map;
}

double figure_of_merit(std::vector<std::pair<float, bool>> scores_and_truths) {
    std::ranges::sort(scores_and_truths, std::greater());
    const std::ptrdiff_t truths =
        std::ranges::count(scores_and_truths, true, &std::pair<float, bool>::second);
    if (truths == 0) {
        return 0;
    }
    const auto tied = std::ranges::equal_range(scores_and_truths, scores_and_truths[truths - 1].first,
                                               std::greater(), &std::pair<float, bool>::first);
    const auto hits_in = [](auto first, auto last) {
        return static_cast<double>(std::count_if(first, last, [](const auto& one) { return one.second; }));
    };
    const auto drawn = static_cast<double>(truths - (tied.begin() - scores_and_truths.begin()));
    const double hits = hits_in(scores_and_truths.begin(), tied.begin()) +
                        hits_in(tied.begin(), tied.end()) * drawn / static_cast<double>(tied.size());
    return hits / (2 * static_cast<double>(truths) - hits);
}

std::optional<Hindcast> hindcast(const GrowthGrid& grid, Years period, const GrowthSettings& settings) {
    Years scored{period.from, static_cast<std::int16_t>(grid.date_until(period.until))};
    if (grid.built_between(scored.from, scored.until).size() < least_new_cells) {
        scored = last_period(grid, period);
    }
    const std::size_t new_cells =
        scored.is_dated() ? grid.built_between(scored.from, scored.until).size() : 0;
    if (new_cells < least_new_cells) {
        return std::nullopt;
    }
    const auto score = [&](const Grid<float>& scores) {
        std::vector<std::pair<float, bool>> candidates;
        for_each_cell(scores, [&](glm::ivec2 cell) {
            if (!grid.is_built(cell, scored.from) && grid.first_built[cell] != LandUseRecord::closed &&
                lies_in(grid.recorded, scores.centre_of(cell))) {
                candidates.emplace_back(scores[cell], grid.is_built(cell, scored.until));
            }
        });
        return figure_of_merit(std::move(candidates));
    };
    const Grid<float> nearness = nearness_to_built(grid, scored.from);
    const int recent_from = std::max(grid.date_until(scored.from) - 10, grid.dates.front());
    const Grid<float> recent = mapped(
        grid.first_built, [&](int year) { return year > recent_from && year <= scored.from ? 1.F : 0.F; });
    const Tendencies tendencies = calibrate(grid, scored.from);
    const Automaton start(grid, tendencies, scored.from, 0.5, true);
    return Hindcast{scored.from,
                    scored.until,
                    grid.first_built.cell_m,
                    new_cells,
                    score(run_many(start, grid, scored, static_cast<double>(new_cells), settings)),
                    score(grid_like(nearness, 0.F)),
                    score(nearness),
                    score(gaussian_of(recent, 100))};
}

}  // namespace sunfield
