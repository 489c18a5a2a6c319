#pragma once

#include "growth/automaton.h"
#include "growth/scenario.h"

namespace sunfield {

/// The automaton looks at the town anew this many times in a scenario.
inline constexpr int growth_steps = 6;

/// Runs the automaton many times from `start` until it has built that many cells, and returns the chance that
/// each cell is built on. Built cells, and closed ones, have the chance of the cells around them.
[[nodiscard]] Grid<float> run_many(const Automaton& start, const GrowthGrid& grid, Years period, double cells,
                                   const GrowthSettings& settings);

/// Makes the maps from the result of `run_many`. With buildings, the one to be written has cells of 10 m, is
/// 1 on built-up land, and adds up to `land_m2` over the rest. The cells are its means.
[[nodiscard]] ChanceMap map_chances(const Grid<float>& chances, const GrowthGrid& grid, const Site& start,
                                    const GrowthObstacles& obstacles, int year, double land_m2);

/// Scores the automaton on the scenario's own period if the record reaches into that, and else on the last
/// period of the record. Returns nothing if the record is too short.
[[nodiscard]] std::optional<Hindcast> hindcast(const GrowthGrid& grid, Years period,
                                               const GrowthSettings& settings);

/// Returns the figure of merit of taking as many of the highest scores as there are true cells. A tie counts
/// for what a draw would give on average.
[[nodiscard]] double figure_of_merit(std::vector<std::pair<float, bool>> scores_and_truths);

}  // namespace sunfield
