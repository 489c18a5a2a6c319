#include "site/cover_index.h"

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

constexpr std::size_t edges_per_band = 16;
constexpr std::size_t most_bands = 1024;

bool crosses_eastward(glm::dvec2 point, glm::dvec2 a, glm::dvec2 b) {
    return (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
}

template <class Visit>
void for_each_edge(const Polygon& polygon, Visit visit) {
    for (const Ring& ring : polygon) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            visit(ring[i], ring[(i + 1) % ring.size()]);
        }
    }
}

}  // namespace

Box2 bounds(const CoverShape& shape) {
    Box2 box;
    for (const glm::dvec2 point : shape.area.empty() ? shape.line : shape.area.front()) {
        box.add(point);
    }
    return box.grown(shape.width_m / 2);
}

double area(const CoverShape& shape) {
    double sum = 0;
    for (const Ring& ring : shape.area) {
        sum += signed_area(ring);
    }
    for (std::size_t i = 1; i < shape.line.size(); ++i) {
        sum += shape.width_m * glm::distance(shape.line[i - 1], shape.line[i]);
    }
    return sum;
}

CoverIndex::CoverIndex(std::span<const CoverShape> shapes) : shapes_(shapes), bands_(shapes.size()) {
    Box2 all;
    for (const CoverShape& shape : shapes) {
        all.add(bounds(shape));
    }
    if (all.empty()) {
        return;
    }
    const double cells_a_side = std::clamp(2 * std::sqrt(static_cast<double>(shapes.size())), 1.0, 1024.0);
    pieces_ = {all.grown(1), (std::max(all.size().x, all.size().y) + 2) / cells_a_side, {}};
    for (std::uint32_t i = 0; i < shapes.size(); ++i) {
        const CoverShape& shape = shapes[i];
        if (!shape.area.empty()) {
            add_area(i);
        }
        for (std::uint32_t end = 1; end < shape.line.size(); ++end) {
            Box2 box{shape.line[end], shape.line[end]};
            box.add(shape.line[end - 1]);
            add({i, end}, box.grown(shape.width_m / 2));
        }
    }
}

std::optional<std::size_t> CoverIndex::shape_at(glm::dvec2 point) const {
    if (!pieces_.holds(pieces_.cell_at(point))) {
        return std::nullopt;
    }
    const std::vector<Piece>& near = pieces_[pieces_.cell_at(point)];
    const auto top =
        std::find_if(near.rbegin(), near.rend(), [&](Piece piece) { return holds(piece, point); });
    return top == near.rend() ? std::nullopt : std::optional<std::size_t>(top->shape);
}

std::optional<CoverKind> CoverIndex::kind_at(glm::dvec2 point) const {
    const std::optional<std::size_t> shape = shape_at(point);
    return shape ? std::optional(shapes_[*shape].kind) : std::nullopt;
}

std::size_t CoverIndex::Bands::band_at(double y) const {
    const double share = (y - box.min.y) / box.size().y;
    return std::min(static_cast<std::size_t>(std::max(share, 0.0) * static_cast<double>(edges.size())),
                    edges.size() - 1);
}

void CoverIndex::add(Piece piece, const Box2& box) {
    const glm::ivec2 first = pieces_.cell_at(box.min);
    const glm::ivec2 last = pieces_.cell_at(box.max);
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            pieces_[{x, y}].push_back(piece);
        }
    }
}

void CoverIndex::add_area(std::uint32_t shape) {
    const Polygon& polygon = shapes_[shape].area;
    Bands& bands = bands_[shape];
    bands.box = bounds(shapes_[shape]);
    add({shape, 0}, bands.box);
    std::size_t count = 0;
    for (const Ring& ring : polygon) {
        count += ring.size();
    }
    if (count < 2 * edges_per_band) {
        return;
    }
    bands.edges.resize(std::min(count / edges_per_band, most_bands));
    for_each_edge(polygon, [&](glm::dvec2 a, glm::dvec2 b) {
        for (std::size_t i = bands.band_at(std::min(a.y, b.y)); i <= bands.band_at(std::max(a.y, b.y)); ++i) {
            bands.edges[i].push_back({a, b});
        }
    });
}

bool CoverIndex::holds(Piece piece, glm::dvec2 point) const {
    const CoverShape& shape = shapes_[piece.shape];
    if (shape.area.empty()) {
        return distance_to_segment(point, shape.line[piece.end - 1], shape.line[piece.end]) <=
               shape.width_m / 2;
    }
    const Bands& bands = bands_[piece.shape];
    if (Box2{point, point}.overlap(bands.box).empty()) {
        return false;
    }
    bool inside = false;
    const auto count = [&](glm::dvec2 a, glm::dvec2 b) { inside = inside != crosses_eastward(point, a, b); };
    if (bands.edges.empty()) {
        for_each_edge(shape.area, count);
    } else {
        for (const auto& [a, b] : bands.edges[bands.band_at(point.y)]) {
            count(a, b);
        }
    }
    return inside;
}

}  // namespace sunfield
