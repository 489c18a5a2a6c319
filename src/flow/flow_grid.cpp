#include "flow/flow_grid.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace sunfield {

GridAxis::GridAxis(const std::vector<double>& faces) : faces_(faces) {
    for (int ghost = 0; ghost < first; ++ghost) {
        faces_.insert(faces_.begin(), 2 * faces_[0] - faces_[1]);
    }
    for (int ghost = 0; ghost < ghosts_after; ++ghost) {
        faces_.push_back(2 * faces_.back() - faces_[faces_.size() - 2]);
    }
}

int GridAxis::cell_at(double position) const {
    const auto after = std::ranges::upper_bound(faces_, position);
    return std::clamp(static_cast<int>(after - faces_.begin()) - 1, first, end() - 1);
}

std::pair<int, float> GridAxis::between_centres(double position) const {
    const int holder = cell_at(position);
    const int cell = std::clamp(holder - (position < centre(holder) ? 1 : 0), first, end() - 2);
    return {cell, static_cast<float>(std::clamp((position - centre(cell)) / gap(cell + 1), 0.0, 1.0))};
}

GridAxis GridAxis::halved() const {
    const int zero = cell_at(1e-6);
    std::vector<double> faces{face(first)};
    for (int cell = first + 2; cell < end() - 1; ++cell) {
        if ((cell - zero) % 2 == 0) {
            faces.push_back(face(cell));
        }
    }
    faces.push_back(face(end()));
    return GridAxis(faces);
}

FieldLayout::FieldLayout(const GridAxis& x, const GridAxis& y, const GridAxis& z)
    : end(x.end(), y.end(), z.end()) {
    const std::ptrdiff_t vectors = (x.size() + vector_lanes - 1) / vector_lanes;
    strides = {1, vectors * vector_lanes * z.size(), vectors * vector_lanes};
    size = strides[1] * y.size();
}

Box2 FlowGrid::box() const {
    return {{axes[0].face(GridAxis::first), axes[1].face(GridAxis::first)},
            {axes[0].face(axes[0].end()), axes[1].face(axes[1].end())}};
}

void for_each_block(int end, const std::function<void(int, int)>& work) {
    const int blocks = (end - GridAxis::first + slabs_in_block - 1) / slabs_in_block;
    tbb::parallel_for(0, blocks, [&](int block) {
        const int from = GridAxis::first + block * slabs_in_block;
        work(from, std::min(from + slabs_in_block, end));
    });
}

void for_each_slab(int end, const std::function<void(int)>& work) {
    for_each_block(end, [&](int from, int to) {
        for (int j = from; j < to; ++j) {
            work(j);
        }
    });
}

}  // namespace sunfield
