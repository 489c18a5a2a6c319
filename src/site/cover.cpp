#include "site/cover.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

// All lengths here are in cells, and the centre of cell (x, y) is the point (x, y).

namespace sunfield {
namespace {

constexpr int on_edge = 128;
constexpr int steps = static_cast<int>(cover_steps_per_cell);
constexpr double reach = on_edge / cover_steps_per_cell;

/// The least half-width at which a line is painted, which is half a cell's diagonal. A narrower line could
/// slip between the centres of cells, and would come out dashed.
constexpr double least_half_width = 0.72;

/// Widening a line that is thinner than this would do more harm than leaving it out.
constexpr double least_width = 0.2;

/// A set of cover kinds, with a bit for each kind and one more for bare ground.
using KindSet = std::uint16_t;
constexpr KindSet bare = 1U << cover_kinds;

/// A range of rows or columns, from `first` to `last` inclusive.
struct Run {
    int first = std::numeric_limits<int>::max();
    int last = -1;
};

Run run_between(double low, double high, int count) {
    return {static_cast<int>(std::ceil(std::clamp<double>(low, 0, count))),
            static_cast<int>(std::floor(std::clamp<double>(high, -1, count - 1)))};
}

/// Calls `visit(y, columns, distances)` for each row with cells near the segment. The distances are in steps,
/// and indexed by column.
template <class Visit>
void scan_segment(glm::dvec2 a, glm::dvec2 b, double radius, glm::ivec2 size, std::vector<int>& distances,
                  Visit visit) {
    if (std::max(a.x, b.x) < -radius || std::min(a.x, b.x) > size.x + radius) {
        return;
    }
    const double length = glm::distance(a, b);
    const glm::dvec2 along = length > 0 ? (b - a) / length : glm::dvec2(1, 0);
    const Run rows = run_between(std::min(a.y, b.y) - radius, std::max(a.y, b.y) + radius, size.y);
    const bool is_level = std::abs(along.y) < 1e-9;
    for (int y = rows.first; y <= rows.last; ++y) {
        const auto x_at = [&](double row) {
            return a.x + along.x * std::clamp((row - a.y) / along.y, 0.0, length);
        };
        const double from = is_level ? a.x : x_at(y - radius);
        const double to = is_level ? b.x : x_at(y + radius);
        const Run columns = run_between(std::min(from, to) - radius, std::max(from, to) + radius, size.x);
        const glm::dvec2 start = glm::dvec2(columns.first, y) - a;
        const auto before = static_cast<float>(-glm::dot(start, along));
        const auto beyond = static_cast<float>(glm::dot(start, along) - length);
        const auto beside = static_cast<float>(cross(start, along));
        const glm::vec2 step(along);
        for (int x = columns.first; x <= columns.last; ++x) {
            const auto i = static_cast<float>(x - columns.first);
            const float past = std::max({before - i * step.x, beyond + i * step.x, 0.F});
            const float across = beside + i * step.y;
            distances[x] = static_cast<int>(std::sqrt(past * past + across * across) * (2 * steps) + 1) / 2;
        }
        visit(y, columns, distances);
    }
}

class Canvas {
public:
    Canvas(const Box2& box, double cell_m)
        : cells_(box, cell_m, CoverCell{}),
          owners_(box, cell_m, bare),
          nearest_(box, cell_m, on_edge),
          edges_(box, cell_m, 0),
          touched_(cells_.size.y),
          crossings_(cells_.size.y),
          distances_(cells_.size.x) {}

    void paint_line(const CoverShape& shape) {
        const double width = shape.width_m / cells_.cell_m;
        const double radius = std::max(width / 2, least_half_width);
        const int on_axis = on_edge + static_cast<int>(std::lround(radius * steps));
        const auto kind = static_cast<std::size_t>(shape.kind);
        for (std::size_t i = 1; i < shape.line.size() && width >= least_width; ++i) {
            scan_segment(in_cells(shape.line[i - 1]), in_cells(shape.line[i]), radius + reach, cells_.size,
                         distances_, [&](int y, Run columns, const std::vector<int>& distances) {
                             paint_run(y, columns, kind, [&](int x) { return on_axis - distances[x]; });
                         });
        }
    }

    void paint_area(const CoverShape& shape) {
        Box2 box;
        for (const glm::dvec2 point : shape.area.front()) {
            box.add(point);
        }
        if (box.grown(reach * cells_.cell_m).overlap(cells_.box()).empty()) {
            return;
        }
        for (const Ring& ring : shape.area) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                trace_edge(in_cells(ring[i]), in_cells(ring[(i + 1) % ring.size()]));
            }
        }
        const Run rows = run_between(in_cells(box.min).y - reach, in_cells(box.max).y + reach, cells_.size.y);
        for (int y = rows.first; y <= rows.last; ++y) {
            fill_row(y, static_cast<std::size_t>(shape.kind));
        }
    }

    Grid<CoverCell>& cells() { return cells_; }
    [[nodiscard]] const Grid<KindSet>& owners() const { return owners_; }
    [[nodiscard]] const Grid<std::uint8_t>& edges() const { return edges_; }

private:
    [[nodiscard]] glm::dvec2 in_cells(glm::dvec2 point) const {
        return (point - cells_.corner) / cells_.cell_m - 0.5;
    }

    template <class ValueAt>
    void paint_run(int y, Run columns, std::size_t kind, ValueAt value_at) {
        CoverCell* const cells = &cells_[{0, y}];
        KindSet* const owners = &owners_[{0, y}];
        std::uint8_t* const edges = &edges_[{0, y}];
        const auto own_bit = static_cast<KindSet>(1U << kind);
        CoverCell whole{};
        whole.at(kind) = 255;
        for (int x = columns.first; x <= columns.last; ++x) {
            const int value = value_at(x);
            if (value >= 2 * on_edge) {
                cells[x] = whole;
            } else if (value > 0) {
                CoverCell cell = cells[x];
                const auto own = std::max(cells[x][kind], static_cast<std::uint8_t>(value));
                for (std::uint8_t& other : cell) {
                    other = std::min(other, static_cast<std::uint8_t>(2 * on_edge - value));
                }
                cells[x] = cell;
                cells[x][kind] = own;
                edges[x] = std::min(2, edges[x] + (std::abs(value - on_edge) < steps ? 1 : 0));
            }
            // One step of slack closes the gaps that rounding leaves between neighbours.
            owners[x] = value >= on_edge - 1 ? own_bit : owners[x];
        }
    }

    /// Records the edge's distance from the cells near it, and where it crosses each row.
    void trace_edge(glm::dvec2 a, glm::dvec2 b) {
        scan_segment(a, b, reach, cells_.size, distances_,
                     [&](int y, Run columns, const std::vector<int>& distances) {
                         std::uint8_t* const nearest = &nearest_[{0, y}];
                         for (int x = columns.first; x <= columns.last; ++x) {
                             nearest[x] = std::min<int>(nearest[x], distances[x]);
                         }
                         touched_[y] = {std::min(touched_[y].first, columns.first),
                                        std::max(touched_[y].last, columns.last)};
                     });
        const Run rows = run_between(std::min(a.y, b.y), std::max(a.y, b.y), cells_.size.y);
        for (int y = rows.first; y <= rows.last; ++y) {
            if ((a.y > y) != (b.y > y)) {
                const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                crossings_[y].push_back(run_between(x, x, cells_.size.x).first);
            }
        }
    }

    /// Paints one row from what `trace_edge` recorded, and clears that record.
    void fill_row(int y, std::size_t kind) {
        std::vector<int>& crossings = crossings_[y];
        std::ranges::sort(crossings);
        crossings.push_back(cells_.size.x);
        const Run touched = std::exchange(touched_[y], {});
        std::uint8_t* const nearest = &nearest_[{0, y}];
        int from = 0;
        bool inside = false;
        for (const int to : crossings) {
            if (inside) {
                paint_run(y, {from, to - 1}, kind, [=](int x) { return on_edge + nearest[x]; });
            } else {
                paint_run(y, {std::max(from, touched.first), std::min(to - 1, touched.last)}, kind,
                          [=](int x) { return on_edge - nearest[x]; });
            }
            from = to;
            inside = !inside;
        }
        crossings.clear();
        if (touched.first <= touched.last) {
            std::fill(nearest + touched.first, nearest + touched.last + 1, on_edge);
        }
    }

    Grid<CoverCell> cells_;
    Grid<KindSet> owners_;        ///< The kind at each cell's centre.
    Grid<std::uint8_t> nearest_;  ///< The distance, in steps, to the nearest edge of the area being painted.
    Grid<std::uint8_t> edges_;    ///< How many edges have come within a cell: 0, 1, or 2 for more.
    std::vector<Run> touched_;
    std::vector<std::vector<int>> crossings_;
    std::vector<int> distances_;
};

/// Dilates the sets: adds to each cell the kinds of its four neighbours, or of all eight.
void spread(Grid<KindSet>& sets, bool diagonally) {
    const int width = sets.size.x;
    std::vector<KindSet> below(&sets[{0, 0}], &sets[{0, 0}] + width);
    std::vector<KindSet> column(width);
    std::vector<KindSet> sideways(width + 2);
    for (int y = 0; y < sets.size.y; ++y) {
        KindSet* const row = &sets[{0, y}];
        const KindSet* const above = &sets[{0, std::min(y + 1, sets.size.y - 1)}];
        for (int x = 0; x < width; ++x) {
            column[x] = below[x] | row[x] | above[x];
        }
        std::copy_n(row, width, below.begin());
        std::ranges::copy(diagonally ? column : below, sideways.begin() + 1);
        for (int x = 0; x < width; ++x) {
            row[x] = column[x] | sideways[x] | sideways[x + 2];
        }
    }
}

/// Moves a value to at least `least` steps inside or outside.
void push_from_edge(std::uint8_t& value, bool inside, int least) {
    value = inside ? std::max<int>(value, on_edge + least) : std::min<int>(value, on_edge - least);
}

/// Removes the notches that appear where a seam between shapes runs out to an edge. Across a true edge, the
/// distances of two neighbouring cells add up to 0.7 or more, so a smaller sum marks a notch.
void fill_notches(Grid<CoverCell>& cells, const Grid<KindSet>& owners, const Grid<std::uint8_t>& edges) {
    constexpr int least_sum = steps * 2 / 3;
    const auto fill = [&](glm::ivec2 cell, const std::array<glm::ivec2, 4>& neighbours, unsigned kind) {
        const auto is_inside = [&](glm::ivec2 at) { return owners[at] == 1U << kind; };
        int farthest = 0;
        for (const glm::ivec2 other : neighbours) {
            if (is_inside(other) != is_inside(cell)) {
                farthest = std::max(farthest, std::abs(cells[other][kind] - on_edge));
            }
        }
        if (farthest < least_sum) {
            push_from_edge(cells[cell][kind], is_inside(cell), least_sum - farthest);
        }
    };
    for (int y = 1; y + 1 < cells.size.y; ++y) {
        const KindSet* const row = &owners[{0, y}];
        const KindSet* const below = &owners[{0, y - 1}];
        const KindSet* const above = &owners[{0, y + 1}];
        for (int x = 1; x + 1 < cells.size.x; ++x) {
            if (edges[{x, y}] < 2) {
                continue;
            }
            const unsigned met = row[x - 1] | row[x] | row[x + 1] | below[x] | above[x];
            for (unsigned rest = met == row[x] ? 0 : met & (bare - 1U); rest != 0; rest &= rest - 1) {
                fill({x, y}, {{{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}}, std::countr_zero(rest));
            }
        }
    }
}

/// Removes the false edges that painting leaves where two shapes meet, in their own kinds and in the kinds
/// that they hide. It relies on the fact that a cell cannot be much nearer to a kind's edge than to a cell on
/// the other side of that edge.
void close_seams(Grid<CoverCell>& cells, Grid<KindSet> near) {
    struct Limits {
        CoverCell low;
        CoverCell high;
    };
    for (const int radius : {1, 2, 3, 4, 5}) {
        spread(near, radius % 2 == 1);
        const int least = radius * steps - steps / 2;
        std::vector<Limits> limits(std::size_t{2} * bare);
        for (unsigned set = 0; set < limits.size(); ++set) {
            for (std::size_t kind = 0; kind < cover_kinds; ++kind) {
                limits[set].low.at(kind) = set == 1U << kind ? std::min(on_edge + least, 255) : 0;
                limits[set].high.at(kind) = (set & 1U << kind) == 0 ? std::max(on_edge - least, 0) : 255;
            }
        }
        std::ranges::transform(cells.values, near.values, cells.values.begin(),
                               [table = limits.data()](CoverCell cell, KindSet set) {
                                   const auto [low, high] = table[set];
                                   for (std::size_t kind = 0; kind < cover_kinds; ++kind) {
                                       cell[kind] = std::min(std::max(cell[kind], low[kind]), high[kind]);
                                   }
                                   return cell;
                               });
    }
}

}  // namespace

Grid<CoverCell> paint_cover(const Cover& cover, const Box2& box, double cell_m) {
    if (box.empty() || box.size().x == 0 || box.size().y == 0) {
        return {};
    }
    Canvas canvas(box, cell_m);
    for (const CoverShape& shape : cover.shapes) {
        if (shape.is_raised) {
            continue;
        }
        if (shape.area.empty()) {
            canvas.paint_line(shape);
        } else {
            canvas.paint_area(shape);
        }
    }
    fill_notches(canvas.cells(), canvas.owners(), canvas.edges());
    close_seams(canvas.cells(), canvas.owners());
    return std::move(canvas.cells());
}

}  // namespace sunfield
