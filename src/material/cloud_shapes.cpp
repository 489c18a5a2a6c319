#include "material/cloud_shapes.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/geometry.h"
#include "core/random.h"

namespace sunfield {
namespace {

constexpr int side = cloud_cells.x;
constexpr std::size_t layer_cells = std::size_t{side} * side;
constexpr glm::dvec3 cell_size{cloud_period / side, cloud_period / side, 1.0 / cloud_cells.z};
constexpr double deepest = 0.1;
constexpr double farthest = 0.4;

std::size_t wrapped(int x, int y) {
    return static_cast<std::size_t>(y & (side - 1)) * side + (x & (side - 1));
}

class Heap {
public:
    explicit Heap(int seed) : random_(seed) {}

    /// Adds one cloud: a flat-bottomed mound of large spheres, with smaller ones budding from them.
    void add_cloud(double scale) {
        const double size = scale * (0.22 + 0.85 * std::pow(random_.between(0, 1), 3));
        const glm::dvec2 middle{random_.between(0, cloud_period), random_.between(0, cloud_period)};
        for (int lobe = random_.whole(5, 9) + static_cast<int>(8 * size); lobe > 0; --lobe) {
            const double out = std::sqrt(random_.between(0, 1));
            const glm::dvec2 aside =
                glm::dvec2(direction_at(random_.between(0, 360), 0)) * glm::dvec2(1.2, 0.8);
            const double radius = std::min(size * random_.between(0.28, 0.46) * (1 - 0.45 * out), 0.5);
            const double rise = 0.25 * radius + (1 - out) * size * random_.between(0, 0.9);
            const glm::dvec3 centre(middle + aside * out * size, std::min(rise, 0.88 - 1.25 * radius));
            add_sphere(centre, radius, farthest);
            add_sphere({centre.x, centre.y, 0.4 * centre.z}, radius, deepest);
            for (int bud = 0; bud < 4; ++bud) {
                const double bearing = random_.between(0, 360);
                const glm::dvec3 direction = direction_at(bearing, random_.between(0, 75));
                add_sphere(centre + direction * 0.8 * radius, radius * random_.between(0.3, 0.5), deepest);
            }
        }
    }

    [[nodiscard]] double coverage() const {
        return static_cast<double>(std::ranges::count(covered_, true)) / layer_cells;
    }

    std::vector<CloudCell> cells = std::vector(layer_cells * cloud_cells.z, CloudCell(255));

private:
    void add_sphere(glm::dvec3 centre, double radius, double margin) {
        const glm::ivec3 low = glm::floor((centre - radius - margin) / cell_size);
        const glm::ivec3 high = glm::floor((centre + radius + margin) / cell_size);
        for (int z = std::max(low.z, 0); z <= std::min(high.z, cloud_cells.z - 1); ++z) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int x = low.x; x <= high.x; ++x) {
                    const double away =
                        glm::distance((glm::dvec3(x, y, z) + 0.5) * cell_size, centre) - radius;
                    std::uint8_t& stored = cells[z * layer_cells + wrapped(x, y)].x;
                    stored = static_cast<std::uint8_t>(
                        std::clamp<double>(255 * (away + deepest) / (deepest + farthest), 0, stored));
                    if (away < -0.015) {
                        covered_[wrapped(x, y)] = true;
                    }
                }
            }
        }
    }

    Random random_;
    std::vector<bool> covered_ = std::vector(layer_cells, false);
};

}  // namespace

std::vector<CloudCell> heap_clouds(double coverage, int seed) {
    Heap heap(seed);
    while (heap.coverage() < std::min(coverage, 0.99)) {
        heap.add_cloud(1 + 1.5 * coverage * coverage);
    }
    return std::move(heap.cells);
}

void light_clouds(glm::dvec3 to_sun, std::vector<CloudCell>& cells) {
    constexpr double extinction = 16;
    const glm::dvec2 shift = glm::dvec2(to_sun) / to_sun.z * cell_size.z / cell_size.x;
    const glm::ivec2 whole = glm::floor(shift);
    const glm::vec2 part = glm::fract(shift);
    std::array<float, 256> passing{};
    for (std::size_t stored = 0; stored < passing.size(); ++stored) {
        const double depth = deepest - (deepest + farthest) * static_cast<double>(stored) / 255;
        passing.at(stored) = static_cast<float>(
            std::exp(-extinction / 4 * cell_size.z / to_sun.z * glm::smoothstep(0.0, 0.05, depth)));
    }
    std::vector<float> above(layer_cells, 1);
    std::vector<float> below(layer_cells);
    for (int z = cloud_cells.z - 1; z >= 0; --z) {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const auto row = [&](int from_y) {
                    return glm::mix(above[wrapped(x + whole.x, from_y)],
                                    above[wrapped(x + whole.x + 1, from_y)], part.x);
                };
                const float arriving = glm::mix(row(y + whole.y), row(y + whole.y + 1), part.y);
                CloudCell& cell = cells[z * layer_cells + wrapped(x, y)];
                cell.y = static_cast<std::uint8_t>(255.9F * arriving);
                below[wrapped(x, y)] = arriving * passing[cell.x];
            }
        }
        above.swap(below);
    }
}

std::vector<glm::u8vec4> make_billows() {
    Random random(11);
    std::array<glm::dvec3, 70> middles{};
    for (glm::dvec3& middle : middles) {
        middle = {random.between(0, 1), random.between(0, 1), random.between(0, 1)};
    }
    std::vector<glm::u8vec4> texels;
    for (int i = 0; i < billow_side * billow_side * billow_side; ++i) {
        const glm::dvec3 place =
            glm::dvec3(glm::ivec3(i, i / billow_side, i / (billow_side * billow_side)) % billow_side) /
            double{billow_side};
        glm::dvec3 nearest(1);
        for (const glm::dvec3 middle : middles) {
            const glm::dvec3 direction = place - middle - glm::floor(place - middle + 0.5);
            nearest = glm::dot(direction, direction) < glm::dot(nearest, nearest) ? direction : nearest;
        }
        texels.emplace_back(255.0 * glm::dvec4(0.5 + 0.5 * glm::normalize(nearest),
                                               std::min(glm::length(nearest) / 0.26, 1.0)));
    }
    return texels;
}

}  // namespace sunfield
