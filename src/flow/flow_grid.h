#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <new>
#include <vector>

#include "core/geometry.h"

namespace sunfield {

/// The cells along one axis of a flow's grid. Ghost cells beyond both ends hold the boundary's values.
class GridAxis {
public:
    /// The index of the first real cell.
    static constexpr int first = 2;

    GridAxis() = default;

    /// `faces` are the rising positions of the real cells' faces, in metres.
    explicit GridAxis(const std::vector<double>& faces);

    [[nodiscard]] int size() const { return static_cast<int>(faces_.size()) - 1; }  ///< Counts ghosts too.
    [[nodiscard]] int end() const { return size() - ghosts_after; }
    [[nodiscard]] int cells() const { return end() - first; }

    /// Returns the position of a cell's lower face.
    [[nodiscard]] double face(int cell) const { return faces_[cell]; }
    [[nodiscard]] double centre(int cell) const { return (faces_[cell] + faces_[cell + 1]) / 2; }
    [[nodiscard]] double width(int cell) const { return faces_[cell + 1] - faces_[cell]; }

    /// Returns the distance to a cell's centre from that of the cell before it.
    [[nodiscard]] double gap(int cell) const { return cell > 0 ? centre(cell) - centre(cell - 1) : width(0); }

    /// Returns the real cell that holds a position, or the nearest one.
    [[nodiscard]] int cell_at(double position) const;

    /// Returns the real cell whose centre is the last before a position, and how far toward the next centre
    /// the position lies, from 0 to 1.
    [[nodiscard]] std::pair<int, float> between_centres(double position) const;

    /// Returns the axis with its cells merged in pairs, counting from the face at position 0.
    [[nodiscard]] GridAxis halved() const;

    bool operator==(const GridAxis&) const = default;

private:
    /// The last face is solved at an outlet, and its stencil reaches two cells further.
    static constexpr int ghosts_after = 3;

    std::vector<double> faces_;
};

/// Allocates arrays on the boundaries of the cache's lines, so that no vector of a row lies across two.
template <class Value>
struct LineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t line{64};

    LineAllocator() = default;
    template <class Other>
    explicit LineAllocator(const LineAllocator<Other>&) {}

    [[nodiscard]] Value* allocate(std::size_t count) {
        return static_cast<Value*>(::operator new(count * sizeof(Value), line));
    }
    void deallocate(Value* values, std::size_t) { ::operator delete(values, line); }
    bool operator==(const LineAllocator&) const = default;
};

/// A value for each cell of a grid, ghosts included, or for one lower face of each.
using Field = std::vector<float, LineAllocator<float>>;

/// The number of floats in the vectors that the solver's loops are laid out for.
inline constexpr int vector_lanes = 8;

/// Says where the cells of a grid lie in a `Field`. A row runs along x, a slab is all the rows above one
/// another, and the slabs follow along y. So loops along x use vector instructions, and vertical lines are
/// solved within one slab, which fits in the cache.
struct FieldLayout {
    glm::ivec3 end{0};  ///< One past the last real cell on each axis.
    std::array<std::ptrdiff_t, 3> strides{};
    std::size_t size = 0;

    FieldLayout() = default;
    FieldLayout(const GridAxis& x, const GridAxis& y, const GridAxis& z);

    [[nodiscard]] int row_length() const { return static_cast<int>(strides[2]); }
    [[nodiscard]] std::ptrdiff_t index(int i, int j, int k) const {
        return i + j * strides[1] + k * strides[2];
    }
    [[nodiscard]] std::ptrdiff_t index(glm::ivec3 cell) const { return index(cell.x, cell.y, cell.z); }
};

/// A stretched Cartesian grid that follows the ground: its third axis is the height above the terrain.
struct FlowGrid {
    glm::dvec2 origin{0};     ///< The place in the site where both level axes are 0.
    glm::dvec2 x_axis{1, 0};  ///< The direction of the first axis in the site.
    std::array<GridAxis, 3> axes;

    [[nodiscard]] FieldLayout layout() const { return {axes[0], axes[1], axes[2]}; }
    [[nodiscard]] std::size_t cells() const {
        return static_cast<std::size_t>(axes[0].cells()) * axes[1].cells() * axes[2].cells();
    }

    [[nodiscard]] glm::dvec2 vector_in_grid(glm::dvec2 vector) const {
        return {glm::dot(vector, x_axis), cross(x_axis, vector)};
    }
    [[nodiscard]] glm::dvec2 vector_in_site(glm::dvec2 vector) const {
        return vector.x * x_axis + vector.y * glm::dvec2(-x_axis.y, x_axis.x);
    }
    [[nodiscard]] glm::dvec2 in_grid(glm::dvec2 place) const { return vector_in_grid(place - origin); }
    [[nodiscard]] glm::dvec2 in_site(glm::dvec2 place) const { return origin + vector_in_site(place); }

    /// Returns the box of the real cells in plan, in the grid's own axes.
    [[nodiscard]] Box2 box() const;

    [[nodiscard]] glm::dvec3 centre(glm::ivec3 cell) const {
        return {axes[0].centre(cell.x), axes[1].centre(cell.y), axes[2].centre(cell.z)};
    }
    [[nodiscard]] glm::dvec3 widths(glm::ivec3 cell) const {
        return {axes[0].width(cell.x), axes[1].width(cell.y), axes[2].width(cell.z)};
    }

    [[nodiscard]] FlowGrid halved() const {
        return {origin, x_axis, {axes[0].halved(), axes[1].halved(), axes[2].halved()}};
    }
};

/// The number of slabs that a thread takes at a time. It is fixed, so that results do not depend on the
/// number of threads.
inline constexpr int slabs_in_block = 16;

/// Calls `work` on all cores for each block of the slabs from `GridAxis::first` up to `end`.
void for_each_block(int end, const std::function<void(int from, int to)>& work);

/// Does the same for each slab.
void for_each_slab(int end, const std::function<void(int j)>& work);

/// Calls `visit` for each real cell, with its index, on all cores.
template <class Visit>
void for_each_flow_cell(const FieldLayout& layout, Visit visit) {
    for_each_slab(layout.end.y, [&](int j) {
        for (int k = GridAxis::first; k < layout.end.z; ++k) {
            for (int i = GridAxis::first; i < layout.end.x; ++i) {
                visit(glm::ivec3(i, j, k), layout.index(i, j, k));
            }
        }
    });
}

}  // namespace sunfield
