// Avenues that meet at a square, blocks with courtyards, a few towers, and houses that thin out toward the
// fields. Every shape is a convex polygon cut from a larger one.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/random.h"
#include "examples/examples.h"

namespace sunfield::examples {
namespace {

constexpr double storey_m = 3.2;
constexpr dvec2 town_radii(560, 520);
constexpr dvec2 tower_quarter(95, 190);
constexpr dvec2 for_sale(-130, -172);

class Town {
public:
    explicit Town(Map& map) : map_(map) {
        const std::vector<double> avenues{8, 62, 118, 171, 232, 283, 325, 368};
        for (std::size_t i = 0; i + 1 < avenues.size(); ++i) {
            Ring sector = beyond(disc({}, 720, 14), {}, -left_of(direction_at(avenues[i], 0)), 11);
            sector = beyond(sector, {}, left_of(direction_at(avenues[i + 1], 0)), 11);
            const dvec2 outward = direction_at((avenues[i] + avenues[i + 1]) / 2, 0);
            divide(between(sector, {}, outward, 62, 235), outward);
            divide(beyond(sector, {}, outward, 262), outward);
            plant_avenue(direction_at(avenues[i], 0));
        }
        add_hall();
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
        if (size_of(block) < 700 || std::ranges::any_of(widened(block, 4), is_park) ||
            is_park(middle(block)) || middle(block).y < -290) {
            return;
        }
        if (contains({{widened(block, 7)}}, for_sale)) {
            propose_tower(block);
        }
        const double remoteness = glm::length(middle(block) / town_radii) + random_.between(-0.06, 0.06);
        if (glm::distance(middle(block), tower_quarter) < 135 && size_of(block) > 3000 && towers_ < 6) {
            lay_streets(block, "paving");
            add_tower(block);
        } else if (remoteness < 0.8) {
            lay_streets(block, "paving");
            line_with_houses(block, glm::mix(6.5, 3.0, remoteness / 0.8), 0);
        } else if (remoteness < 1.12) {
            lay_streets(block, "lawn");
            line_with_houses(block, 2.2, 7);
        }
    }

    void lay_streets(const Ring& block, const char* inside) {
        map_.cover(widened(block, 7.2), "road");
        map_.cover(widened(block, 3.2), "paving");
        map_.cover(widened(block, 0.5), inside);
    }

    void plant_avenue(dvec2 outward) {
        // The country road that it becomes gives way to the park.
        Ring road{outward * 55.0};
        while (road.size() < 90 && !is_park(road.back() + outward * 20.0)) {
            const double past_town = std::max(static_cast<double>(road.size()) - 27, 0.0);
            road.push_back(road.back() +
                           20.0 * glm::normalize(outward + left_of(outward) * 0.7 * std::sin(past_town / 6)));
        }
        map_.land.add_line(road, R"("kind":"road","width":7)");
        for (int step = 7; step < 46; ++step) {
            if (const dvec2 place = outward * (11.0 * step) + left_of(outward) * (step % 2 == 0 ? 6.5 : -6.5);
                !is_park(place)) {
                map_.plant(place, random_.between(11, 14), false);
            }
        }
    }

    void plant_yard(const Ring& yard) {
        if (size_of(yard) < 200) {
            return;
        }
        map_.cover(yard, "lawn");
        map_.spaces.add_area(yard, fmt::format(R"("name":"Courtyard {}")", ++yards_));
        for (const dvec2 corner : yard) {
            if (random_.chance(std::min(size_of(yard) / 1200, 0.85))) {
                map_.plant(glm::mix(middle(yard), corner, random_.between(0.25, 0.7)), random_.between(9, 17),
                           random_.chance(0.12));
            }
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
                        0, std::max(height, 6.4) + 2, "house", random_.chance(0.6) ? "gabled" : "hipped");
                }
            }
            yard = beyond(yard, block[i], left_of(along), depth_m);
        }
        plant_yard(yard);
    }

    void add_house(const Ring& plan, dvec2 along, double height) {
        if (size_of(plan) < 25) {
            return;
        }
        if (random_.chance(0.72)) {
            const double eaves_m = height + random_.between(0, 0.9);
            add(plan, 0, eaves_m + 3.5, "apartments", plan.size() == 4 ? "gabled" : "hipped",
                glm::degrees(std::atan2(along.y, -along.x)));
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

    /// What the example study puts in place of a block.
    void propose_tower(const Ring& block) {
        const dvec2 along = glm::normalize(edge(block, longest_edge(block)));
        map_.plot.add_area(widened(block, 2), R"("name":"Plot")");
        map_.proposal.add_area(block, R"("name":"Podium","height":13)");
        map_.proposal.add_area(box(middle(block), along, {46, 24}), R"("name":"Tower","height":72)");
        // The other option is a lower block around a courtyard.
        for (std::size_t i = 0; i < block.size(); ++i) {
            map_.other_proposal.add_area(
                beyond(block, block[i], -left_of(glm::normalize(edge(block, i))), -13),
                fmt::format(R"("name":"{}","height":22)", i == 0 ? "Courtyard block" : ""));
        }
    }

    /// A hall with a bell tower, in the square.
    void add_hall() {
        const dvec2 along = direction_at(80, 0);
        map_.cover(disc({}, 58, 28), "paving");
        map_.spaces.add_area(disc({}, 58, 28), R"("name":"Market Square")");
        add(box({}, along, {46, 24}), 0, 13, "hall");
        add(box({}, along, {46, 12}), 13, 23, "hall", "gabled");
        add(disc(along * 12.0, 9, 24), 13, 36, "hall", "dome");
        const dvec2 foot = along * -27.0;
        add(box(foot, along, {9, 9}), 0, 46, "hall");
        add(box(foot, along, {7, 7}), 46, 66, "hall", "pyramidal");
    }

    void add(const Ring& plan, double base_m, double top_m, const char* use, std::string_view roof = "flat",
             std::optional<double> roof_bearing = {}) {
        const double roof_m = roof == "pyramidal" ? 14 : 0;
        map_.buildings.add_area(
            plan,
            fmt::format(R"("id":{},"use":"{}","min_height":{:.1f},"height":{:.1f},"roof:shape":"{}"{}{})",
                        ++count_, use, base_m, top_m, roof,
                        roof_m > 0 ? fmt::format(R"(,"roof:height":{})", roof_m) : "",
                        roof_bearing && roof == "gabled"
                            ? fmt::format(R"(,"roof:direction":{:.2f})", glm::mod(*roof_bearing, 360.0))
                            : ""));
    }

    Map& map_;
    Random random_{7};
    std::size_t towers_ = 0;
    std::size_t yards_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

void build_town(Map& map) {
    static_cast<void>(Town(map));
}

}  // namespace sunfield::examples
