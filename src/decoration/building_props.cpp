#include <algorithm>
#include <cmath>

#include "decoration/dress_buildings.h"
#include "material/building_material.h"
#include "mesh/walls.h"
#include "site/roof_plan.h"

namespace sunfield {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr Srgb wall_color{0};
constexpr std::array<Srgb, 3> plant_colors{{{0xb8bab9}, {0x94979a}, {0xcfcfca}}};
constexpr std::array<Srgb, 3> chimney_colors{{{0x8a5c4c}, {0x9a958e}, {0x6e6a68}}};
constexpr std::array<Srgb, 5> awning_colors{{{0x7e2f2c}, {0x2f4f42}, {0x2c3a54}, {0xd8d0bc}, {0x3a3a3c}}};

/// One edge of a footprint.
struct Edge {
    dvec2 from;
    dvec2 to;
    WallRole role;
    WallPlace wall;

    [[nodiscard]] double length_m() const { return glm::distance(from, to); }
    [[nodiscard]] dvec2 along() const { return (to - from) / length_m(); }
    [[nodiscard]] dvec2 out() const { return {along().y, -along().x}; }
};

/// Fits the props of one polygon of a building.
class Fitter {
public:
    Fitter(Workshop& shop, const Wardrobe& wardrobe, const Scene& scene, std::size_t index,
           std::size_t polygon)
        : shop_(shop),
          index_(static_cast<std::uint32_t>(index)),
          building_(shop.site.buildings[index]),
          described_(scene.buildings[index]),
          type_(wardrobe.types[index]),
          dress_(wardrobe.dresses[index]),
          plan_(building_.footprint[polygon]),
          foot_z_(building_.contact(polygon).ground_m - building_.contact(polygon).drop_m),
          top_z_(foot_z_ + building_.contact(polygon).top_m),
          dice_(shop.dice_at(plan_[0][0], 2)) {
        std::vector<WallPlace> walls;
        for (const Ring& ring : plan_) {
            find_walls(ring, walls);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                edges_.push_back({ring[i], ring[(i + 1) % ring.size()],
                                  wardrobe.trimmings[index].roles[polygon][edges_.size()], walls[i]});
            }
        }
    }

    void fit() {
        const RoofShape shape = building_.roof.shape;
        if (type_ == BuildingType::structure || girth_m(plan_) < 1.2) {
            return;
        }
        if (shape == RoofShape::flat) {
            add_parapets();
            add_plant();
        } else if ((shape == RoofShape::gabled || shape == RoofShape::hipped) && has_rooms()) {
            add_chimneys();
        }
        // Without a stated rise, the eaves of a shaped roof are not known here.
        if (has_rooms() && (shape == RoofShape::flat || building_.roof.height_m > 0)) {
            fit_facades();
        }
    }

private:
    [[nodiscard]] bool has_rooms() const {
        return type_ >= BuildingType::house && type_ <= BuildingType::civic;
    }
    [[nodiscard]] double eaves_z() const {
        return top_z_ - (building_.roof.shape == RoofShape::flat ? 0 : building_.roof.height_m);
    }

    [[nodiscard]] double clearance_m(dvec2 place) const {
        double least_m = contains({plan_}, place) ? 1e9 : 0;
        for (const Edge& edge : edges_) {
            least_m = std::min(least_m, distance_to_segment(place, edge.from, edge.to));
        }
        return least_m;
    }

    /// Returns a random place on the roof that lies at least that far from its edges, if one is soon found.
    std::optional<dvec2> place_on_roof(const TurnedBox& box, double margin_m) {
        for (int attempt = 0; attempt < 6; ++attempt) {
            const dvec2 share{dice_.between(-1, 1), dice_.between(-1, 1)};
            const dvec2 place =
                box.centre + box.along * (share.x * box.half.x) + box.across() * (share.y * box.half.y);
            if (clearance_m(place) > margin_m) {
                return place;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] TurnedBox box_along_longest_wall() const {
        return box_along(plan_[0], std::ranges::max(edges_, {}, &Edge::length_m).along());
    }

    void add_parapets() {
        const bool is_low = top_z_ - foot_z_ < 4.5;
        const dvec2 section =
            is_low ? dvec2(0.15, 0.12) : dvec2(0.35, type_ == BuildingType::house ? 0.3 : 0.7);
        for (const Edge& edge : edges_) {
            const dvec2 inset = edge.out() * (-section.x / 2);
            shop_.stretch(PropKind::box, {edge.from + inset, top_z_}, {edge.to + inset, top_z_}, section,
                          wall_color, index_);
        }
    }

    void add_plant() {
        const double area_m2 = area({plan_});
        if (area_m2 < 70 || top_z_ - foot_z_ < 5 || type_ == BuildingType::worship || edges_.size() > 400) {
            return;
        }
        const TurnedBox box = box_along_longest_wall();
        const auto add = [&](PropKind kind, dvec3 size, Srgb color) {
            if (const std::optional<dvec2> place = place_on_roof(box, glm::length(dvec2(size)) / 2 + 0.6)) {
                shop_.put(kind, {*place, top_z_}, box.along, size, color, index_);
            }
        };
        for (int n = 0; has_rooms() && top_z_ - foot_z_ > 11 && n <= std::min(area_m2 / 900, 5.0); ++n) {
            const double side_m = std::clamp(std::sqrt(area_m2) / 5, 2.5, 7.0);
            add(PropKind::box,
                {side_m * dice_.between(1, 1.7), side_m * dice_.between(0.7, 1), dice_.between(2.2, 3.2)},
                wall_color);
        }
        for (int n = 0; n < std::min(area_m2 / (has_rooms() ? 110 : 260), 30.0); ++n) {
            const dvec3 size{dice_.between(1, 3.6), dice_.between(0.9, 1.8), dice_.between(0.6, 1.4)};
            add(PropKind::plant, size, pick(plant_colors, dice_));
        }
        if (has_rooms() && dice_.chance(shop_.style.tanks)) {
            const bool is_tall = top_z_ - foot_z_ > 20;
            add(PropKind::tank, is_tall ? dvec3(3.4, 3.4, 6) : dvec3(1.4, 1.4, 2.4),
                is_tall ? Srgb{0x7a6652} : Srgb{0xc8c8c4});
        }
    }

    void add_chimneys() {
        if (!dice_.chance(shop_.style.chimneys) || building_.is_part) {
            return;
        }
        const TurnedBox box = ridge_box(plan_[0], building_.roof);
        const bool is_plain = is_boxy(plan_, box);
        const Srgb color = pick(chimney_colors, dice_);
        const double foot_z = top_z_ - std::max<double>(building_.roof.height_m, 2.5);
        for (int n = 0; n < std::clamp(area({plan_}) / 170, 1.0, 14.0); ++n) {
            const double reach_m =
                std::max(box.half.x - (building_.roof.shape == RoofShape::hipped ? box.half.y : 1), 0.0);
            const dvec2 share{dice_.between(-1, 1), dice_.between(-0.25, 0.25)};
            const std::optional<dvec2> place = is_plain ? box.centre + box.along * (share.x * reach_m) +
                                                              box.across() * (share.y * box.half.y)
                                                        : place_on_roof(box, 0.42 * girth_m(plan_));
            if (place && clearance_m(*place) > 0.6) {
                shop_.put(PropKind::chimney, {*place, foot_z}, box.along,
                          {type_ == BuildingType::house ? 0.75 : dice_.between(0.9, 2), 0.55,
                           top_z_ - foot_z + (is_plain ? 0.7 : 0.1)},
                          color, index_);
            }
        }
    }

    void fit_facades() {
        const RegionalStyle& style = shop_.style;
        const MaterialSettings settings(shop_.settings);
        const BuildingMaterial material =
            dressed(building_material(described_.appearance, tint_of(described_.group_id),
                                      described_.whole_top_m, settings),
                    dress_, described_.appearance, settings);
        const bool has_balconies =
            type_ == BuildingType::flats && material.wall != WallMaterial::glass &&
            dress_.facade != FacadeKind::period &&
            dice_.chance(style.balconies * (dress_.facade == FacadeKind::usual ? style.long_balconies : 1));
        const bool are_long = dice_.chance(style.long_balconies);
        const double longest_m = std::ranges::max(edges_, {}, &Edge::length_m).length_m();
        const double base_z = foot_z_ + building_.base_m;
        for (const Edge& edge : edges_) {
            const dvec2 room(edge.wall.length_m - 0.6, eaves_z() - base_z - 0.5);
            const dvec2 count = windows_in_wall(room + dvec2(0.6, 0.5), material, described_);
            if (edge.role == WallRole::party) {
                continue;
            }
            if (dress_.facade == FacadeKind::period && building_.roof.shape == RoofShape::flat) {
                const dvec2 out = edge.out() * 0.22;
                shop_.stretch(PropKind::box, {edge.from + out, eaves_z() - 0.4},
                              {edge.to + out, eaves_z() - 0.4}, {0.44, 0.38}, wall_color, index_);
            }
            if (count.x < 2 || count.y < 2) {
                continue;
            }
            if (has_balconies && edge.length_m() > std::max(7.0, 0.55 * longest_m) &&
                shop_.survey.building_at((edge.from + edge.to) / 2.0 + 3.0 * edge.out()) == nullptr) {
                add_balconies(edge, count, room / count, base_z, are_long);
            }
            if (edge.role == WallRole::shops && material.wall != WallMaterial::glass) {
                add_awnings(edge, count, room / count, base_z);
            }
        }
    }

    /// Returns the foot of the middle of some bays, or nothing if they are not all on this edge.
    static std::optional<dvec2> middle_of(const Edge& edge, double bay_m, int first, int bays) {
        const double from_m = 0.3 + first * bay_m - edge.wall.start_m;
        if (from_m < 0 || from_m + bays * bay_m > edge.length_m()) {
            return std::nullopt;
        }
        return edge.from + edge.along() * (from_m + bays * bay_m / 2);
    }

    void add_balconies(const Edge& edge, glm::ivec2 count, dvec2 cell_m, double base_z, bool are_long) {
        constexpr double depth_m = 1.3;
        const int bays = are_long && edge.wall.start_m == 0
                             ? std::min(count.x, static_cast<int>(edge.length_m() / cell_m.x))
                             : 1;
        for (int first = bays > 1 ? 0 : 1; first + bays <= count.x; first += bays > 1 ? bays : 3) {
            const std::optional<dvec2> middle = middle_of(edge, cell_m.x, first, bays);
            for (int row = 1; middle && row < count.y; ++row) {
                if (const double z = base_z + row * cell_m.y; z > shop_.site.terrain.z(*middle) + 2.2) {
                    shop_.put(PropKind::balcony, {*middle + edge.out() * (depth_m / 2), z - 0.1},
                              -edge.along(), {bays * cell_m.x - 0.2, depth_m, 1.1}, wall_color, index_);
                }
            }
        }
    }

    void add_awnings(const Edge& edge, glm::ivec2 count, dvec2 cell_m, double base_z) {
        constexpr double depth_m = 1.2;
        for (int first = 0; first + 2 <= count.x; first += 3) {
            const std::optional<dvec2> middle = middle_of(edge, cell_m.x, first, 2);
            const double z = base_z + 0.8 * cell_m.y - 0.55;
            if (middle && dice_.chance(0.3) && z > shop_.site.terrain.z(*middle) + 1.9) {
                shop_.put(PropKind::awning, {*middle + edge.out() * (depth_m / 2), z}, -edge.along(),
                          {2 * cell_m.x - 0.4, depth_m, 0.6}, pick(awning_colors, dice_), index_);
            }
        }
    }

    Workshop& shop_;
    std::uint32_t index_;
    const Building& building_;
    const SceneBuilding& described_;
    BuildingType type_;
    const Dress& dress_;
    const Polygon& plan_;
    double foot_z_;
    double top_z_;
    Random dice_;
    std::vector<Edge> edges_;
};

}  // namespace

void add_building_props(const Wardrobe& wardrobe, const Scene& scene, Workshop& shop) {
    for (std::size_t index = 0; index < shop.site.buildings.size(); ++index) {
        const Building& building = shop.site.buildings[index];
        shop.years = building.years;
        // A proposal is shown as its author drew it.
        if (!building.shell && building.phase == Phase::lasting) {
            for (std::size_t polygon = 0; polygon < building.footprint.size(); ++polygon) {
                Fitter(shop, wardrobe, scene, index, polygon).fit();
            }
        }
    }
    shop.years = {};
}

}  // namespace sunfield
