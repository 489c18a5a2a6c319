#include "growth/automaton.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <utility>

#include "core/blur.h"
#include "core/cells.h"

namespace sunfield {
namespace {

enum Pull : std::uint8_t { whole_town, built_wide, built_near, recent_near, recent_wide };

constexpr double near_m = 100;
constexpr double wide_m = 300;
constexpr double town_m = 800;

/// The pull of new building falls by a factor of e in this many years.
constexpr double memory_years = 10;

/// Where nothing is known of recent building, this share of every built cell is taken for it.
constexpr float assumed_recent = 0.1F;

/// The share of the seeds that a planned road draws once it is open.
constexpr double planned_road_share = 0.4;

/// A larger patch is built in phases, each of which draws the next.
constexpr double largest_phase_m2 = 1e5;

/// Tendencies are not fitted to fewer new cells than this.
constexpr std::size_t least_cells = 30;

constexpr std::array<glm::ivec2, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

std::vector<float> kernel_of(double sigma_cells) {
    const int reach = static_cast<int>(std::ceil(3 * sigma_cells));
    std::vector<float> kernel;
    for (int i = -reach; i <= reach; ++i) {
        kernel.push_back(static_cast<float>(std::exp(-0.5 * std::pow(i / sigma_cells, 2))));
    }
    const float sum = std::reduce(kernel.begin(), kernel.end());
    std::ranges::for_each(kernel, [&](float& weight) { weight /= sum; });
    return kernel;
}

/// Adds a row of weights, whose middle is at `cell`, to the grid.
void add_row(std::span<const float> kernel, float factor, glm::ivec2 cell, Grid<float>& grid) {
    const int reach = static_cast<int>(kernel.size() / 2);
    float* const row = &grid[{0, cell.y}];
    for (int x = std::max(cell.x - reach, 0); x <= std::min(cell.x + reach, grid.size.x - 1); ++x) {
        row[x] += factor * kernel[x - cell.x + reach];
    }
}

void splat(std::span<const float> kernel, glm::ivec2 cell, Grid<float>& grid) {
    const int reach = static_cast<int>(kernel.size() / 2);
    for (int y = std::max(cell.y - reach, 0); y <= std::min(cell.y + reach, grid.size.y - 1); ++y) {
        add_row(kernel, kernel[y - cell.y + reach], {cell.x, y}, grid);
    }
}

/// Returns the area of each group of cells that share edges, or of each of its phases.
std::vector<double> patches_of(const std::vector<glm::ivec2>& cells, const GrowthGrid& grid) {
    Grid<std::uint8_t> is_left = grid_like(grid.first_built, std::uint8_t{0});
    std::ranges::for_each(cells, [&](glm::ivec2 cell) { is_left[cell] = 1; });
    std::vector<double> areas_m2;
    for (const glm::ivec2 first : cells) {
        std::vector<glm::ivec2> patch;
        const auto take = [&](glm::ivec2 cell) {
            if (is_left.holds(cell) && std::exchange(is_left[cell], 0) != 0) {
                patch.push_back(cell);
            }
        };
        take(first);
        for (std::size_t next = 0; next < patch.size();) {
            const glm::ivec2 cell = patch[next++];
            std::ranges::for_each(sides, [&](glm::ivec2 side) { take(cell + side); });
        }
        const double area_m2 = static_cast<double>(patch.size()) * grid.cell_m2();
        const double phases = std::ceil(area_m2 / largest_phase_m2);
        areas_m2.insert(areas_m2.end(), static_cast<std::size_t>(phases), area_m2 / std::max(phases, 1.0));
    }
    return areas_m2;
}

}  // namespace

Grid<float> gaussian_of(const Grid<float>& grid, double sigma_m) {
    const std::vector<float> kernel = kernel_of(sigma_m / grid.cell_m);
    const int reach = static_cast<int>(kernel.size() / 2);
    Grid<float> along = grid_like(grid, 0.F);
    Grid<float> both = along;
    for_each_cell(grid, [&](glm::ivec2 cell) {
        if (grid[cell] != 0) {
            add_row(kernel, grid[cell], cell, along);
        }
    });
    for (int y = 0; y < grid.size.y; ++y) {
        for (int other = std::max(y - reach, 0); other <= std::min(y + reach, grid.size.y - 1); ++other) {
            std::transform(&along[{0, other}], &along[{0, other}] + grid.size.x, &both[{0, y}], &both[{0, y}],
                           [weight = kernel[other - y + reach]](float value, float sum) {
                               return sum + weight * value;
                           });
        }
    }
    return both;
}

Tendencies calibrate(const GrowthGrid& grid, int year) {
    Tendencies tendencies;
    const int end = grid.date_until(year);
    const int start =
        end == 0 ? 0 : std::max(grid.date_until(end - static_cast<int>(memory_years)), grid.dates.front());
    const std::vector<glm::ivec2> cells = grid.built_between(start, end);
    if (cells.size() < least_cells) {
        return tendencies;
    }
    // Expectation-maximisation finds the mixture of the pulls that best explains where the new cells lie.
    const Automaton before(grid, tendencies, start, 0.5, true);
    std::array<double, pulls> fitted = tendencies.shares;
    for (int round = 0; round < 40; ++round) {
        std::array<double, pulls> drawn{};
        for (const glm::ivec2 cell : cells) {
            std::array<double, pulls> own{};
            for (std::size_t pull = 0; pull < pulls; ++pull) {
                own.at(pull) = fitted.at(pull) * before.share_of(pull, cell);
            }
            const double sum = std::reduce(own.begin(), own.end()) + 1e-30;
            std::ranges::transform(own, drawn, drawn.begin(),
                                   [&](double one, double all) { return all + one / sum; });
        }
        const double sum = std::reduce(drawn.begin(), drawn.end()) + 1e-30;
        std::ranges::transform(drawn, fitted.begin(), [&](double one) { return one / sum; });
    }
    // What one period teaches often fails in the next, so the fit only goes half way from the defaults.
    std::ranges::transform(fitted, tendencies.shares, tendencies.shares.begin(),
                           [](double fit, double usual) { return (fit + usual) / 2; });
    tendencies.patches_m2 = patches_of(cells, grid);
    tendencies.fitted = {static_cast<std::int16_t>(start), static_cast<std::int16_t>(end)};
    return tendencies;
}

Automaton::Automaton(const GrowthGrid& grid, const Tendencies& tendencies, int year, double sprawl,
                     bool is_hindcast)
    : grid_(&grid),
      tendencies_(&tendencies),
      year_(year),
      exponent_(std::pow(3, 1 - 2 * sprawl)),
      is_hindcast_(is_hindcast),
      free_(grid.suitability),
      built_(grid_like(free_, std::uint8_t{0})),
      near_kernel_(kernel_of(near_m / free_.cell_m)),
      wide_kernel_(kernel_of(wide_m / free_.cell_m)),
      potential_(free_) {
    // The first date of a record also holds all that is older.
    const int last = grid.date_until(year);
    const bool knows_recent = last != 0 && last != grid.dates.front();
    Grid<float> recent = grid_like(free_, 0.F);
    for_each_cell(free_, [&](glm::ivec2 cell) {
        const int first = grid.first_built[cell];
        built_[cell] = grid.is_built(cell, year) ? 1 : 0;
        free_[cell] *= built_[cell] != 0 ? 0 : is_hindcast ? 1 : grid.access[cell];
        if (built_[cell] != 0) {
            recent[cell] = !knows_recent ? assumed_recent
                           : first > grid.dates.front()
                               ? static_cast<float>(std::exp((first - last) / memory_years))
                               : 0;
        }
    });
    const Grid<float> built = mapped(built_, [](std::uint8_t is) { return static_cast<float>(is); });
    fields_ = {built, gaussian_of(built, wide_m), gaussian_of(built, near_m), gaussian_of(recent, near_m),
               gaussian_of(recent, wide_m)};
    // Far from the town too, growth favours the side on which it has lately grown.
    std::ranges::transform(recent.values, built.values, fields_[whole_town].values.begin(),
                           [](float lately, float ever) { return lately + assumed_recent * ever; });
    blur(fields_[whole_town], std::max(1, static_cast<int>(town_m / free_.cell_m)));
    std::ranges::for_each(fields_[whole_town].values, [](float& value) { value = std::max(value, 1e-5F); });
    add_up_pulls();
}

double Automaton::share_of(std::size_t pull, glm::ivec2 cell) const {
    return fields_.at(pull)[cell] / sums_.at(pull);
}

void Automaton::advance_to(double year) {
    const auto fade = static_cast<float>(std::exp((year_ - year) / memory_years));
    year_ = year;
    for (const Pull pull : {recent_near, recent_wide}) {
        std::ranges::for_each(fields_.at(pull).values, [&](float& value) { value *= fade; });
    }
    add_up_pulls();
}

void Automaton::add_up_pulls() {
    std::vector<float>& potential = potential_.values;
    const auto weigh = [&](const std::vector<float>& field) {
        return std::inner_product(field.begin(), field.end(), free_.values.begin(), 1e-20);
    };
    std::ranges::fill(potential, 0);
    if (!is_hindcast_) {
        std::ranges::transform(grid_->road_pull.values, grid_->road_year.values, potential.begin(),
                               [&](float pull, int opens) { return opens <= year_ + 1 ? pull : 0; });
        const auto gain =
            static_cast<float>(planned_road_share / (1 - planned_road_share) / weigh(potential));
        std::ranges::for_each(potential, [&](float& value) { value *= gain; });
    }
    for (std::size_t pull = 0; pull < pulls; ++pull) {
        sums_.at(pull) = weigh(fields_.at(pull).values);
        std::ranges::transform(fields_.at(pull).values, potential, potential.begin(),
                               [gain = static_cast<float>(tendencies_->shares.at(pull) / sums_.at(pull))](
                                   float value, float sum) { return sum + gain * value; });
    }
    cumulative_.resize(potential.size());
    const auto count = static_cast<float>(potential.size());
    double sum = 0;
    for (std::size_t i = 0; i < potential.size(); ++i) {
        const float drawn = free_.values[i] == 0 ? 0 : count * potential[i];
        potential[i] =
            free_.values[i] * (exponent_ == 1 ? drawn : std::pow(drawn, static_cast<float>(exponent_)));
        cumulative_[i] = sum += potential[i];
    }
}

std::optional<glm::ivec2> Automaton::draw_seed(Random& random) {
    constexpr int most_misses = 40;
    for (int misses = 1; cumulative_.back() > 0; ++misses) {
        const auto drawn = std::ranges::upper_bound(cumulative_, random.between(0, cumulative_.back()));
        if (const auto i = static_cast<int>(drawn - cumulative_.begin());
            drawn != cumulative_.end() && free_.values[i] > 0) {
            return glm::ivec2(i % free_.size.x, i / free_.size.x);
        }
        if (misses % most_misses == 0) {
            add_up_pulls();
        }
    }
    return std::nullopt;
}

std::vector<glm::ivec2> Automaton::next_patch(std::size_t most_cells, Random& random) {
    const std::optional<glm::ivec2> seed = draw_seed(random);
    if (!seed) {
        return {};
    }
    const std::vector<double>& sizes_m2 = tendencies_->patches_m2;
    const double size =
        std::max(sizes_m2[random.whole(0, static_cast<int>(sizes_m2.size()) - 1)] / grid_->cell_m2(), 1.0);
    const std::size_t count = std::min(static_cast<std::size_t>(std::lround(size)), most_cells);
    std::vector<glm::ivec2> patch;
    std::priority_queue<std::tuple<double, int, int>> rim;
    rim.emplace(0, seed->x, seed->y);
    while (!rim.empty() && patch.size() < count) {
        const glm::ivec2 cell(std::get<1>(rim.top()), std::get<2>(rim.top()));
        rim.pop();
        if (std::exchange(free_[cell], 0) == 0) {
            continue;
        }
        patch.push_back(cell);
        for (const glm::ivec2 side : sides) {
            // A patch spreads toward the greater potential, and stays compact.
            if (const glm::ivec2 next = cell + side; free_.holds(next) && free_[next] > 0) {
                rim.emplace(std::log(potential_[next] + 1e-30) / exponent_ + random.between(0, 1) -
                                4 * glm::length(glm::dvec2(next - *seed)) / std::sqrt(size),
                            next.x, next.y);
            }
        }
    }
    return patch;
}

void Automaton::build(glm::ivec2 cell) {
    if (built_.holds(cell) && std::exchange(built_[cell], 1) == 0) {
        free_[cell] = 0;
        splat(near_kernel_, cell, fields_[built_near]);
        splat(near_kernel_, cell, fields_[recent_near]);
        splat(wide_kernel_, cell, fields_[recent_wide]);
    }
}

}  // namespace sunfield
