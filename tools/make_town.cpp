// Writes the example town as GeoJSON: avenues that meet at a square, blocks with courtyards, a few towers,
// and houses that thin out toward the fields. Every shape is a convex polygon cut from a larger one.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>

#include "core/geometry.h"
#include "core/output_file.h"
#include "core/random.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr LatLon place{47.2, 8.3};
constexpr dvec2 metres_per_degree(75'780, 111'175);
constexpr double storey_m = 3.2;
constexpr dvec2 town_radii(560, 520);
constexpr dvec2 tower_quarter(95, 190);

dvec2 left_of(dvec2 heading) {
    return {-heading.y, heading.x};
}

dvec2 middle(const Ring& ring) {
    return centroid({{ring}});
}

dvec2 edge(const Ring& ring, std::size_t i) {
    return ring[(i + 1) % ring.size()] - ring[i];
}

std::size_t longest_edge(const Ring& ring) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        best = glm::length(edge(ring, i)) > glm::length(edge(ring, best)) ? i : best;
    }
    return best;
}

/// The part of `ring` that lies at least `offset` beyond `point`, going along `normal`.
Ring beyond(const Ring& ring, dvec2 point, dvec2 normal, double offset) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const double from = glm::dot(ring[i] - point, normal) - offset;
        const double to = from + glm::dot(edge(ring, i), normal);
        if (from >= 0) {
            kept.push_back(ring[i]);
        }
        if ((from >= 0) != (to >= 0)) {
            kept.push_back(ring[i] + edge(ring, i) * (from / (from - to)));
        }
    }
    return kept;
}

Ring between(const Ring& ring, dvec2 point, dvec2 normal, double from, double to) {
    return beyond(beyond(ring, point, normal, from), point, -normal, -to);
}

Ring box(dvec2 centre, dvec2 heading, dvec2 size) {
    const dvec2 a = heading * size.x / 2.0;
    const dvec2 b = left_of(heading) * size.y / 2.0;
    return {centre - a - b, centre + a - b, centre + a + b, centre - a + b};
}

Ring disc(dvec2 centre, double radius, int sides) {
    Ring ring;
    for (int i = 0; i < sides; ++i) {
        ring.push_back(centre + dvec2(direction(-360.0 * i / sides, 0)) * radius);
    }
    return ring;
}

double size_of(const Ring& ring) {
    return ring.size() < 3 ? 0 : signed_area(ring);
}

class Town {
public:
    Town() {
        const std::vector<double> avenues{8, 62, 118, 171, 232, 283, 325, 368};
        for (std::size_t i = 0; i + 1 < avenues.size(); ++i) {
            Ring sector = beyond(disc({}, 720, 14), {}, -left_of(direction(avenues[i], 0)), 11);
            sector = beyond(sector, {}, left_of(direction(avenues[i + 1], 0)), 11);
            const dvec2 outward = direction((avenues[i] + avenues[i + 1]) / 2, 0);
            divide(between(sector, {}, outward, 62, 235), outward);
            divide(beyond(sector, {}, outward, 262), outward);
        }
        add_hall();
    }

    [[nodiscard]] std::string geojson() const {
        return fmt::format("{{\"type\":\"FeatureCollection\",\"features\":[\n{}\n]}}\n",
                           fmt::join(features_, ",\n"));
    }

private:
    /// Lays streets along and across `grain` until the pieces are the size of blocks.
    void divide(const Ring& district, dvec2 grain) {
        std::vector<Ring> pending{district};
        while (!pending.empty()) {
            const Ring land = pending.back();
            pending.pop_back();
            Box2 extent;
            for (const dvec2 point : land) {
                extent.add(dvec2(glm::dot(point, grain), glm::dot(point, left_of(grain))));
            }
            if (size_of(land) < 8500) {
                fill(land);
                continue;
            }
            const dvec2 across = extent.size().x > extent.size().y ? grain : left_of(grain);
            const dvec2 through = middle(land) + across * random_.between(-9, 9);
            pending.push_back(beyond(land, through, across, 7));
            pending.push_back(beyond(land, through, -across, 7));
        }
    }

    void fill(const Ring& block) {
        if (size_of(block) < 700) {
            return;
        }
        const double remoteness = glm::length(middle(block) / town_radii) + random_.between(-0.06, 0.06);
        if (glm::distance(middle(block), tower_quarter) < 135 && size_of(block) > 3000 && towers_ < 6) {
            add_tower(block);
        } else if (remoteness < 0.8) {
            line_with_houses(block, glm::mix(6.5, 3.0, remoteness / 0.8), 0);
        } else if (remoteness < 1.12) {
            line_with_houses(block, 2.2, 7);
        }
    }

    /// Houses along every side, wall to wall if `gap_m` is 0, which leaves a courtyard.
    void line_with_houses(const Ring& block, double storeys, double gap_m) {
        constexpr double depth_m = 12.5;
        Ring yard = block;
        for (std::size_t i = 0; i < block.size(); ++i) {
            const double length = glm::length(edge(block, i));
            if (length < 8) {
                continue;
            }
            const dvec2 along = edge(block, i) / length;
            const int lots = std::max(1, static_cast<int>(length / 18));
            for (int lot = 0; lot < lots; ++lot) {
                const double from = lot == 0 ? -depth_m : length * lot / lots;
                const double to = lot + 1 == lots ? length + depth_m : length * (lot + 1) / lots;
                const Ring plot = between(yard, block[i], along, from, to);
                const double height = storey_m * std::round(storeys + random_.between(-0.9, 0.9));
                if (gap_m == 0) {
                    add_house(between(plot, block[i], left_of(along), 0, depth_m), along, height);
                } else if (const Ring front = between(plot, block[i], left_of(along), 0, depth_m);
                           size_of(front) > 190 && random_.chance(0.8)) {
                    add(box(middle(front), along,
                            {length / lots - gap_m > 12 ? 12 : 9.5, random_.between(8, 10)}),
                        0, std::max(height, 4.5), "house");
                }
            }
            yard = beyond(yard, block[i], left_of(along), depth_m);
        }
    }

    void add_house(const Ring& plan, dvec2 along, double height) {
        if (size_of(plan) < 25) {
            return;
        }
        add(plan, 0, height + random_.between(0, 0.9), "apartments");
        if (size_of(plan) > 170 && random_.chance(0.55)) {
            add(box(middle(plan) + along * random_.between(-2, 2), along,
                    {random_.between(4, 9), random_.between(3, 5.5)}),
                height, height + 3.2, "attic");
        }
    }

    void add_tower(const Ring& block) {
        const std::array<double, 6> heights{96, 148, 74, 118, 64, 84};
        const double height = heights.at(towers_++);
        const dvec2 centre = middle(block);
        const dvec2 along = glm::normalize(edge(block, longest_edge(block)));
        Ring podium = block;
        for (std::size_t i = 0; i < block.size(); ++i) {
            podium = beyond(podium, block[i], left_of(glm::normalize(edge(block, i))), 6);
        }
        add(podium, 0, 3 * storey_m, "office");
        if (towers_ % 3 == 1) {
            add(disc(centre, 16, 96), 0, height, "office");
            add(disc(centre, 10, 96), height, height + 5, "office");
            return;
        }
        double base = 0;
        for (const dvec2 width_and_top :
             {dvec2(1, 0.68), dvec2(0.8, 0.88), dvec2(0.6, 1), dvec2(0.3, 1.04)}) {
            add(box(centre, along, dvec2(36, 28) * width_and_top.x), base, height * width_and_top.y,
                "office");
            base = height * width_and_top.y;
        }
    }

    /// A hall with a bell tower, in the square.
    void add_hall() {
        const dvec2 along = direction(80, 0);
        add(box({}, along, {46, 24}), 0, 13, "hall");
        add(box({}, along, {46, 12}), 13, 21, "hall");
        const dvec2 foot = along * -27.0;
        add(box(foot, along, {9, 9}), 0, 46, "hall");
        add(box(foot, along, {6.5, 6.5}), 46, 54, "hall");
        add(box(foot, along, {3, 3}), 54, 61, "hall");
    }

    void add(Ring plan, double base_m, double top_m, const char* use) {
        plan.push_back(plan.front());
        std::vector<std::string> points;
        for (const dvec2 point : plan) {
            const dvec2 degrees = dvec2(place.lon, place.lat) + point / metres_per_degree;
            points.push_back(fmt::format("[{:.9f},{:.9f}]", degrees.x, degrees.y));
        }
        features_.push_back(fmt::format(
            R"({{"type":"Feature","properties":{{"use":"{}","min_height":{:.1f},"height":{:.1f}}},)"
            R"("geometry":{{"type":"Polygon","coordinates":[[{}]]}}}})",
            use, base_m, top_m, fmt::join(points, ",")));
    }

    Random random_{7};
    std::size_t towers_ = 0;
    std::vector<std::string> features_;
};

}  // namespace
}  // namespace sunfield

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "Usage: make_town OUTPUT.geojson\n";
        return 2;
    }
    try {
        sunfield::write_whole(argv[1], [](const std::filesystem::path& path) {
            std::ofstream file(path);
            file.exceptions(std::ios::failbit | std::ios::badbit);
            file << sunfield::Town().geojson() << std::flush;
        });
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
