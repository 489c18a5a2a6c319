#include <algorithm>

#include "core/blur.h"
#include "core/cells.h"
#include "core/hull.h"
#include "decoration/streets.h"

namespace sunfield {
namespace {

using glm::dvec2;

/// Above this value of the mask of built-up land, the ground is drawn paved.
constexpr double most_garden_mask = 150;

constexpr double deepest_garden_m = 16;
constexpr double panel_m = 2.4;

constexpr std::array<Srgb, 4> leaf_colors{{{0x4a6136}, {0x3e5532}, {0x586c3a}, {0x61703e}}};
constexpr std::array<Srgb, 3> fence_colors{{{0x7d6650}, {0x8f8678}, {0xcfccc4}}};

/// Lowers the mask wherever most of the built ground is that of houses and low flats.
void keep_suburbs_green(const Wardrobe& wardrobe, const Site& site, Grid<std::uint8_t>& streets) {
    Grid<float> balance = grid_like(streets, 0.F);
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        const Building& building = site.buildings[i];
        if (building.footprint.empty()) {
            continue;
        }
        const std::vector<std::vector<WallRole>>& roles = wardrobe.trimmings[i].roles;
        const bool is_detached = roles.empty() || std::ranges::count(roles[0], WallRole::party) == 0;
        const BuildingType type = wardrobe.types[i];
        const double area_m2 = area(building.footprint);
        const bool has_garden =
            type == BuildingType::house || type == BuildingType::garage || type == BuildingType::shed ||
            (type == BuildingType::flats && building.top_m < (is_detached ? 17 : 13) && area_m2 < 700);
        if (const glm::ivec2 cell = balance.cell_at(centroid(building.footprint)); balance.holds(cell)) {
            balance[cell] += static_cast<float>(has_garden ? area_m2 : -area_m2);
        }
    }
    blur(balance, std::max(1, static_cast<int>(30 / balance.cell_m)));
    for_each_cell(streets, [&](glm::ivec2 cell) {
        const double suburban = glm::smoothstep(0.0, 0.03, balance[cell] / (balance.cell_m * balance.cell_m));
        const double own = streets[cell];
        streets[cell] =
            static_cast<std::uint8_t>(glm::mix(own, std::min(own, 0.8 * most_garden_mask), suburban));
    });
}

/// Paves a drive from a house or a garage to the nearest road, and may leave a car on it.
void add_drive(Workshop& shop, const Building& building, bool is_garage) {
    const dvec2 middle = centroid(building.footprint);
    const std::optional<Survey::NearWay> road = shop.survey.nearest_way(middle, 28, [](const Way& way) {
        return way.is_road() && way.kind != WayKind::highway && way.piers.empty();
    });
    if (!road || road->gap_m < 1) {
        return;
    }
    const dvec2 out = glm::normalize(dvec2(road->station.place) - middle);
    double open_m = 0;
    for (int step = 1; step < road->gap_m; ++step) {
        const Building* other = shop.survey.building_at(middle + out * static_cast<double>(step));
        if (other != nullptr && other != &building) {
            return;
        }
        open_m += other == nullptr ? 1 : 0;
    }
    const dvec2 gate = middle + out * road->gap_m;
    shop.undercoat.push_back({.kind = CoverKind::paving,
                              .line = {middle, gate},
                              .width_m = is_garage ? 3.2 : 1.4,
                              .years = shop.years});
    if (is_garage && open_m > 7 && shop.dice_at(middle, 9).chance(0.4 * shop.settings.decoration.cars)) {
        park_car(shop, shop.on_ground(gate - out * (open_m - 2.6)), -out);
    }
    for (int step = 1; step < road->gap_m; ++step) {
        shop.claim(middle + out * static_cast<double>(step), 1);
    }
}

/// The plot of one house: a rectangle that reaches to the streets, and half way to the neighbours.
class Garden {
public:
    Garden(Workshop& shop, const Building& house)
        : shop_(shop),
          house_(house),
          box_(tightest_box(house.footprint[0][0])),
          dice_(shop.dice_at(box_.centre, 10)) {
        for (int axis = 0; axis < 2; ++axis) {
            plot_.min[axis] = -reach_m(axis, -1);
            plot_.max[axis] = reach_m(axis, 1);
        }
    }

    void enclose() {
        const bool is_hedged = dice_.chance(shop_.style.hedges);
        const bool is_walled = !is_hedged && dice_.chance(0.6 - shop_.style.hedges);
        const dvec2 section = is_hedged ? dvec2{dice_.between(0.6, 0.95), dice_.between(1.1, 1.9)}
                                        : dvec2{is_walled ? 0.22 : 0.05, dice_.between(0.9, 1.4)};
        const Srgb color = is_walled
                               ? Srgb{0xc4bfb4}
                               : pick(is_hedged ? std::span<const Srgb>(leaf_colors) : fence_colors, dice_);
        const Ring corners = ring_around(plot_);
        std::vector<std::pair<dvec2, dvec2>> panels;
        for (std::size_t side = 0; side < corners.size(); ++side) {
            const dvec2 from = at(corners[side]);
            const dvec2 to = at(corners[(side + 1) % corners.size()]);
            const Polyline line = subdivided(on_the_ground(std::array{from, to}), panel_m);
            for (std::size_t i = 1; i < line.size(); ++i) {
                if (is_green(line[i - 1]) && is_green(line[i]) &&
                    !shop_.is_claimed((line[i - 1] + line[i]) / 2.0)) {
                    panels.emplace_back(line[i - 1], line[i]);
                }
            }
        }
        for (const auto& [from, to] : panels) {
            shop_.claim((from + to) / 2.0, 1);
            shop_.stretch(is_hedged   ? PropKind::hedge
                          : is_walled ? PropKind::box
                                      : PropKind::fence,
                          shop_.on_ground(from), shop_.on_ground(to), section, color);
        }
    }

    void plant() {
        const double free_m2 = plot_.size().x * plot_.size().y - 4 * box_.half.x * box_.half.y;
        const double density = shop_.settings.decoration.gardens;
        for (int n = 0; n < std::min(density * free_m2 / 38, 40.0); ++n) {
            const dvec2 place =
                at({dice_.between(plot_.min.x, plot_.max.x), dice_.between(plot_.min.y, plot_.max.y)});
            const bool is_tree = n % 3 == 1;
            const double size_m =
                is_tree ? 4 + 7 * std::pow(dice_.between(0, 1), 2) : dice_.between(1.1, 2.8);
            if (!has_room(place, is_tree ? 0.33 * size_m : 0.4 * size_m) || !shop_.claim(place, 1)) {
                continue;
            }
            if (is_tree) {
                const bool is_conifer = dice_.chance(0.15) && shop_.style.palms == 0;
                shop_.site.trees.push_back({place, static_cast<float>(size_m),
                                            static_cast<float>(size_m * (is_conifer ? 0.45 : 0.8)),
                                            is_conifer ? TreeKind::conifer : TreeKind::broadleaf, false,
                                            shop_.years});
            } else {
                const dvec2 ahead = direction_at(dice_.between(0, 360), 0);
                shop_.put(PropKind::shrub, shop_.on_ground(place), ahead, glm::dvec3(1.1, 0.95, 0.8) * size_m,
                          pick(leaf_colors, dice_, 0.2));
            }
        }
    }

    /// Paves a terrace on the side with the most room.
    void add_terrace() {
        const dvec2 room_before = -plot_.min - box_.half;
        const dvec2 room_after = plot_.max - box_.half;
        const dvec2 room = glm::max(room_before, room_after);
        const int axis = room.x > room.y ? 0 : 1;
        if (room[axis] > 7 && dice_.chance(0.7)) {
            dvec2 middle(0);
            middle[axis] = (box_.half[axis] + 1) * (room_after[axis] > room_before[axis] ? 1 : -1);
            Ring outline = ring_around(Box2{middle, middle}.grown(dice_.between(1.8, 2.6)));
            std::ranges::for_each(outline, [&](dvec2& corner) { corner = at(corner); });
            shop_.undercoat.push_back({.kind = CoverKind::paving, .area = {outline}, .years = shop_.years});
            shop_.claim(at(middle), 2);
        }
    }

private:
    [[nodiscard]] dvec2 at(dvec2 local) const {
        return box_.centre + box_.along * local.x + box_.across() * local.y;
    }
    [[nodiscard]] bool is_green(dvec2 place) const { return !shop_.survey.cover_at(place); }

    [[nodiscard]] bool has_room(dvec2 place, double radius_m) const {
        return shop_.holds(place) && shop_.survey.is_green(place) &&
               std::ranges::all_of(ring_around(Box2{place, place}.grown(0.8 * radius_m)),
                                   [&](dvec2 corner) { return shop_.survey.is_free(corner); });
    }

    [[nodiscard]] double reach_m(int axis, double side) const {
        constexpr double step_m = 0.5;
        const double wall_m = box_.half[axis];
        for (int step = 1; step * step_m < 2 * deepest_garden_m; ++step) {
            dvec2 local(0);
            local[axis] = side * (wall_m + step * step_m);
            const Building* other = shop_.survey.building_at(at(local));
            if (other != nullptr && other->group_id != house_.group_id && other->top_m > 4.5) {
                return wall_m + step * step_m / 2;
            }
            if (other == nullptr && !is_green(at(local))) {
                return wall_m + std::clamp(step * step_m - 0.9, 0.0, deepest_garden_m + 4);
            }
        }
        return wall_m + deepest_garden_m * 0.7;
    }

    Workshop& shop_;
    const Building& house_;
    TurnedBox box_;
    Random dice_;
    Box2 plot_;  ///< The plot in the axes of `box_`.
};

}  // namespace

void plant_gardens(const Wardrobe& wardrobe, Workshop& shop, Grid<std::uint8_t>& streets) {
    keep_suburbs_green(wardrobe, shop.site, streets);
    std::vector<std::size_t> suburban;
    for (std::size_t i = 0; i < shop.site.buildings.size(); ++i) {
        const Building& building = shop.site.buildings[i];
        if (!building.footprint.empty() && !building.is_part && building.phase != Phase::replaced &&
            (building.phase == Phase::lasting || building.is_invented) &&
            building.footprint[0][0].size() < 100 &&
            streets.at(building.footprint[0][0][0]) < most_garden_mask + 40) {
            suburban.push_back(i);
        }
    }
    for (const std::size_t i : suburban) {
        shop.years = Years::since(shop.site.buildings[i].years.from);
        if (wardrobe.types[i] == BuildingType::house || wardrobe.types[i] == BuildingType::garage) {
            add_drive(shop, shop.site.buildings[i], wardrobe.types[i] == BuildingType::garage);
        }
    }
    for (const std::size_t i : suburban) {
        shop.years = Years::since(shop.site.buildings[i].years.from);
        const bool is_house = wardrobe.types[i] == BuildingType::house;
        if (shop.settings.decoration.gardens > 0 && (is_house || wardrobe.types[i] == BuildingType::flats)) {
            Garden garden(shop, shop.site.buildings[i]);
            if (is_house) {
                garden.add_terrace();
                garden.enclose();
            }
            garden.plant();
        }
    }
    shop.years = {};
}

}  // namespace sunfield
