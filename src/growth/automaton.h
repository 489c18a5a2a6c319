#pragma once

#include "core/random.h"
#include "growth/growth_grid.h"

namespace sunfield {

/// What draws new building to a cell: the town as a whole, built land at two scales, and recent building at
/// two scales.
inline constexpr std::size_t pulls = 5;

/// How a town has grown.
struct Tendencies {
    /// The share of the seeds of growth that each pull draws. No share is ever negative.
    std::array<double, pulls> shares{0.03, 0.05, 0.12, 0.35, 0.45};
    std::vector<double> patches_m2{1e4, 2e4, 3e4, 4e4, 6e4, 9e4};  ///< A patch has one of these sizes.
    Years fitted{};  ///< The period that they were fitted to, or no dates if they are the defaults.
};

/// Fits the tendencies to the last ten years or so of the record, and sees nothing after `year`.
[[nodiscard]] Tendencies calibrate(const GrowthGrid& grid, int year);

/// A cellular automaton that turns open cells into patches of built ones. Copies of it run on their own.
class Automaton {
public:
    /// Starts from the cells that are built on in a year. A hindcast is not told of streets or planned roads.
    /// The grid and the tendencies must outlive it.
    Automaton(const GrowthGrid& grid, const Tendencies& tendencies, int year, double sprawl,
              bool is_hindcast);

    /// Works out anew where growth is drawn to, after what has been built so far.
    void advance_to(double year);

    /// Draws a seed, grows it into a patch of at most that many cells, and returns them. No cell is returned
    /// twice, so there is no patch once the open land has run out.
    [[nodiscard]] std::vector<glm::ivec2> next_patch(std::size_t most_cells, Random& random);

    /// Notes that a cell has been built on, so that it draws more growth.
    void build(glm::ivec2 cell);

    /// Returns the share of one pull's seeds that fall on a cell.
    [[nodiscard]] double share_of(std::size_t pull, glm::ivec2 cell) const;

    /// Returns the relative chance that a seed falls on each cell.
    [[nodiscard]] const Grid<float>& potential() const { return potential_; }

private:
    void add_up_pulls();
    [[nodiscard]] std::optional<glm::ivec2> draw_seed(Random& random);

    const GrowthGrid* grid_;
    const Tendencies* tendencies_;
    double year_;
    double exponent_;
    bool is_hindcast_;
    Grid<float> free_;  ///< The suitability of each cell that is still to be had, and else 0.
    Grid<std::uint8_t> built_;
    std::array<Grid<float>, pulls> fields_;
    std::array<double, pulls> sums_{};
    std::vector<float> near_kernel_;
    std::vector<float> wide_kernel_;
    Grid<float> potential_;
    std::vector<double> cumulative_;
};

/// Returns the grid blurred by a Gaussian with that standard deviation. Nothing lies beyond its border.
[[nodiscard]] Grid<float> gaussian_of(const Grid<float>& grid, double sigma_m);

}  // namespace sunfield
