#include "flow/pressure.h"

#include <algorithm>
#include <numeric>

#include "core/simd.h"

namespace sunfield {

namespace {

using Level = PressureSolver::Level;

constexpr int first = GridAxis::first;

std::vector<double> gaps_of(const GridAxis& axis, const GridAxis& finest) {
    std::vector<double> gaps(axis.end() + 1);
    for (int face = first; face <= axis.end(); ++face) {
        gaps[face] = (face == axis.end() ? finest.centre(finest.end()) : axis.centre(face)) -
                     (face == first ? finest.centre(first - 1) : axis.centre(face - 1));
    }
    return gaps;
}

Level make_level(const GridAxis& x, const GridAxis& y, const FlowGrid& finest) {
    const FieldLayout layout(x, y, finest.axes[2]);
    const Field zeros(layout.size);
    Level level{{x, y}, {gaps_of(x, finest.axes[0]), gaps_of(y, finest.axes[1])},
                layout, {zeros, zeros, zeros},
                zeros,  zeros,
                {},     {},
                {}};
    level.colours.fill(Field(layout.row_length()));
    for (int i = first; i < x.end(); ++i) {
        level.colours.at(i % 2)[i] = 1;
    }
    return level;
}

/// Merges pairs of cells that are together at most `widest_m` wide.
GridAxis merged(const GridAxis& axis, double widest_m, std::vector<int>& parents,
                std::vector<int>& children) {
    std::vector<double> faces;
    parents.assign(axis.size() + vector_lanes, 0);
    children.assign(first, 0);
    for (int cell = first; cell < axis.end();) {
        const int count =
            cell + 1 < axis.end() && axis.width(cell) + axis.width(cell + 1) <= widest_m ? 2 : 1;
        std::fill_n(&parents[cell], count, static_cast<int>(children.size()));
        children.push_back(cell);
        faces.push_back(axis.face(cell));
        cell += count;
    }
    children.push_back(axis.end());
    faces.push_back(axis.face(axis.end()));
    return GridAxis(faces);
}

/// Relaxes a slab: first its even vertical lines, and then its odd ones.
SUNFIELD_WIDE void relax_slab(Level& level, int j) {
    const FieldLayout& layout = level.layout;
    const std::ptrdiff_t north = layout.strides[1];
    const std::ptrdiff_t up = layout.strides[2];
    const std::ptrdiff_t start = layout.index(0, j, 0);
    thread_local Field memory;
    memory.resize(std::max<std::size_t>(memory.size(), 4 * north));
    float* const inverse_pivot = memory.data();
    float* const known = inverse_pivot + north;
    float* const partial = known + north;
    float* const kept = partial + north;
    std::fill_n(partial + (first - 1) * up, up, 0.0F);
    std::fill_n(partial + layout.end.z * up, up, 0.0F);
    std::fill_n(kept, up, 0.0F);
    const float* const side = &level.coupling[0][start];
    const float* const back = &level.coupling[1][start];
    const float* const floor = &level.coupling[2][start];
    const float* const inflow = &level.inflow[start];
    float* const change = &level.change[start];
    for (std::ptrdiff_t row = first * up; row < layout.end.z * up; row += up) {
#pragma omp simd
        for (std::ptrdiff_t i = 0; i < up; ++i) {
            const std::ptrdiff_t n = row + i;
            // Flat cells are coupled vertically a million times as strongly. This form of the pivot subtracts
            // nothing, so it keeps the level coupling in single precision.
            const float excess = side[n] + side[n + 1] + back[n] + back[n + north] + floor[n] * kept[i];
            const float pivot = excess + floor[n + up];
            const float inverse = pivot > 1e-20F ? 1 / pivot : 0;
            kept[i] = excess * inverse;
            inverse_pivot[n] = inverse;
            known[n] = inflow[n] + back[n] * change[n - north] + back[n + north] * change[n + north];
        }
    }
    for (const Field& colour : level.colours) {
        const float* const is_own = colour.data();
        for (std::ptrdiff_t row = first * up; row < layout.end.z * up; row += up) {
#pragma omp simd
            for (std::ptrdiff_t n = row; n < row + up; ++n) {
                partial[n] = (known[n] + side[n] * change[n - 1] + side[n + 1] * change[n + 1] +
                              floor[n] * partial[n - up]) *
                             inverse_pivot[n];
            }
        }
        for (std::ptrdiff_t row = (layout.end.z - 1) * up; row >= first * up; row -= up) {
#pragma omp simd
            for (std::ptrdiff_t i = 0; i < up; ++i) {
                const std::ptrdiff_t n = row + i;
                const float value = partial[n] + floor[n + up] * inverse_pivot[n] * partial[n + up];
                const float old = change[n];
                partial[n] = value;
                change[n] = is_own[i] > 0 ? value : old;
            }
        }
    }
}

/// Relaxes the even slabs and then the odd ones. An odd one follows as soon as it can, while it is in the
/// cache.
void relax(Level& level) {
    for_each_block(level.layout.end.y, [&](int from, int to) {
        for (int j = from; j < to; j += 2) {
            relax_slab(level, j);
            if (j > from) {
                relax_slab(level, j - 1);
            }
        }
    });
    for_each_block(level.layout.end.y, [&](int from, int to) {
        if ((to - from) % 2 == 0) {
            relax_slab(level, to - 1);
        }
    });
}

/// Returns a slab's share of the products of `change` with `inflow`, and with the flow that it drives.
SUNFIELD_WIDE glm::dvec2 work_in_slab(const Level& level, int j) {
    const std::ptrdiff_t north = level.layout.strides[1];
    const std::ptrdiff_t up = level.layout.strides[2];
    const std::ptrdiff_t start = level.layout.index(0, j, first);
    const float* const side = &level.coupling[0][start];
    const float* const back = &level.coupling[1][start];
    const float* const floor = &level.coupling[2][start];
    const float* const inflow = &level.inflow[start];
    const float* const change = &level.change[start];
    const std::ptrdiff_t count = (level.layout.end.z - first) * up;
    float wanted = 0;
    float driven = 0;
#pragma omp simd reduction(+ : wanted, driven)
    for (std::ptrdiff_t n = 0; n < count; ++n) {
        const float own = change[n];
        const auto square = [own](float other) { return (own - other) * (own - other); };
        wanted += own * inflow[n];
        driven += side[n] * square(change[n - 1]) + back[n] * square(change[n - north]) +
                  floor[n] * square(change[n - up]);
    }
    return {wanted, driven};
}

SUNFIELD_WIDE void add_row(const float* row, float* sum, int length) {
#pragma omp simd
    for (int i = 0; i < length; ++i) {
        sum[i] += row[i];
    }
}

/// Sets each coarse cell of a row to the sum of its children in `row`, times `scale`.
void gather(const Level& coarse, const float* row, float scale, float* coarse_row) {
    const std::vector<int>& children = coarse.children[0];
    for (int i = first; i < coarse.layout.end.x; ++i) {
        const int child = children[i];
        coarse_row[i] = scale * (row[child] + (children[i + 1] > child + 1 ? row[child + 1] : 0));
    }
}

/// Calls `use` with each row of a coarse slab, and the sum of the fine rows of `values` in it.
void for_summed_rows(const Level& fine, const Field& values, const Level& coarse, int j, const auto& use) {
    Field sum(fine.layout.row_length());
    for (int k = first; k < coarse.layout.end.z; ++k) {
        std::ranges::fill(sum, 0.0F);
        for (int child = coarse.children[1][j]; child < coarse.children[1][j + 1]; ++child) {
            add_row(&values[fine.layout.index(0, child, k)], sum.data(), fine.layout.row_length());
        }
        use(coarse.layout.index(0, j, k), sum.data());
    }
}

/// Returns by how much the coupling through a coarse face falls because the centres lie further apart.
float stretch(const Level& fine, const Level& coarse, int axis, int face) {
    return static_cast<float>(fine.gaps.at(axis)[coarse.children.at(axis)[face]] /
                              coarse.gaps.at(axis)[face]);
}

void coarsen(const Level& fine, Level& coarse) {
    Field stretches(coarse.layout.end.x + 1);
    for (int i = first; i <= coarse.layout.end.x; ++i) {
        stretches[i] = stretch(fine, coarse, 0, i);
    }
    for_each_slab(coarse.layout.end.y + 1, [&](int j) {
        const float scale = stretch(fine, coarse, 1, j);
        for (int k = first; k < coarse.layout.end.z; ++k) {
            gather(coarse, &fine.coupling[1][fine.layout.index(0, coarse.children[1][j], k)], scale,
                   &coarse.coupling[1][coarse.layout.index(0, j, k)]);
        }
        if (j == coarse.layout.end.y) {
            return;
        }
        for_summed_rows(fine, fine.coupling[2], coarse, j, [&](std::ptrdiff_t start, const float* sum) {
            gather(coarse, sum, 1, &coarse.coupling[2][start]);
        });
        for_summed_rows(fine, fine.coupling[0], coarse, j, [&](std::ptrdiff_t start, const float* sum) {
            for (int i = first; i <= coarse.layout.end.x; ++i) {
                coarse.coupling[0][start + i] = stretches[i] * sum[coarse.children[0][i]];
            }
        });
    });
}

/// Gives each fine cell the change of the coarse cell that holds it.
void prolong(const Level& coarse, Level& fine) {
    for_each_slab(fine.layout.end.y, [&](int j) {
        const int* const parents = fine.parents[0].data();
        const int end = fine.layout.end.x;
        for (int k = first; k < fine.layout.end.z; ++k) {
            const float* const from = &coarse.change[coarse.layout.index(0, fine.parents[1][j], k)];
            float* const to = &fine.change[fine.layout.index(0, j, k)];
            for (int i = first; i < end; ++i) {
                to[i] = from[parents[i]];
            }
        }
    });
}

}  // namespace

PressureSolver::PressureSolver(const FlowGrid& grid) {
    levels_.push_back(make_level(grid.axes[0], grid.axes[1], grid));
    // Cells are merged if they are at most about 1.6 times as wide as the narrowest on their level.
    double widest_m = 3.2 * grid.axes[0].width(grid.axes[0].cell_at(0));
    for (; levels_.back().axes[0].cells() * levels_.back().axes[1].cells() > 1; widest_m *= 2) {
        Level& fine = levels_.back();
        std::array<std::vector<int>, 2> children;
        const GridAxis x = merged(fine.axes[0], widest_m, fine.parents[0], children[0]);
        const GridAxis y = merged(fine.axes[1], widest_m, fine.parents[1], children[1]);
        levels_.push_back(make_level(x, y, grid));
        levels_.back().children = children;
    }
}

void PressureSolver::coarsen_coupling() {
    for (std::size_t depth = 1; depth < levels_.size(); ++depth) {
        coarsen(levels_[depth - 1], levels_[depth]);
    }
}

float PressureSolver::solve() {
    cycle(0);
    std::vector<glm::dvec2> slabs(finest().layout.end.y + 1, glm::dvec2(0));
    for_each_slab(finest().layout.end.y + 1, [&](int j) { slabs[j] = work_in_slab(finest(), j); });
    const glm::dvec2 work = std::accumulate(slabs.begin(), slabs.end(), glm::dvec2(0));
    return work.y > 0 ? static_cast<float>(work.x / work.y) : 0;
}

// The change starts at zero, so the residual is the inflow itself, and all relaxing comes on the way up.
void PressureSolver::cycle(std::size_t depth) {
    Level& level = levels_[depth];
    if (depth + 1 < levels_.size()) {
        Level& coarse = levels_[depth + 1];
        for_each_slab(coarse.layout.end.y, [&](int j) {
            for_summed_rows(level, level.inflow, coarse, j, [&](std::ptrdiff_t start, const float* sum) {
                gather(coarse, sum, 1, &coarse.inflow[start]);
            });
        });
        cycle(depth + 1);
        prolong(coarse, level);
    }
    relax(level);
    relax(level);
}

}  // namespace sunfield
