#include "decoration/dress_buildings.h"

#include <algorithm>
#include <cmath>

#include "core/edges.h"
#include "site/roof_plan.h"

namespace sunfield {
namespace {

using enum BuildingType;

/// A taller building is a tower, which keeps the facade that it has without decoration.
constexpr double tallest_block_m = 36;

constexpr std::array<Srgb, 4> hall_walls{{{0xb9bab8}, {0xcfcdc6}, {0x9fa5aa}, {0xbdb4a2}}};
constexpr std::array<Srgb, 3> stone_walls{{{0xc4b8a2}, {0xb5ab9a}, {0xd0c6b2}}};
constexpr std::array<Srgb, 2> church_roofs{{{0x55585e}, {0x66645f}}};

/// The sums of a building's walls by their roles.
struct Frontage {
    double all_m = 0;
    double party_m = 0;
    double longest_party_m = 0;
    glm::dvec2 along_party{0};  ///< The direction of the longest party wall.
};

/// A stated colour is the better guide to whether a wall is of brick.
WallFinish finish_in(glm::vec3 color) {
    return color.r > 1.8F * color.b && luminance(color) < 0.25F ? WallFinish::brick : WallFinish::plaster;
}

class Dresser {
public:
    Dresser(Workshop& shop, Building& building, double whole_top_m)
        : shop_(shop),
          style_(shop.style),
          building_(building),
          plan_(*std::ranges::max_element(building.footprint, {},
                                          [](const Polygon& one) { return signed_area(one[0]); })),
          area_m2_(area(building.footprint)),
          top_m_(whole_top_m),
          dice_(shop.dice_at(shop.site.buildings[building.group_id].footprint.empty()
                                 ? glm::dvec2(static_cast<double>(building.group_id), 0)
                                 : shop.site.buildings[building.group_id].footprint[0][0][0])),
          type_(likely_type()) {}

    [[nodiscard]] BuildingType type() const { return type_; }

    Dress dress(Trimming& trimming) {
        Dress dress = choose_walls();
        if (!building_.shell) {
            trimming.roles = find_roles();
            guess_roof();
        }
        choose_roofing(dress);
        const RoofShape shape = building_.roof.shape;
        if (!building_.is_part && (shape == RoofShape::gabled || shape == RoofShape::hipped)) {
            trimming.overhang_m = type_ == garage || type_ == shed ? 0.25 : 0.5;
        }
        return dress;
    }

private:
    [[nodiscard]] bool is_low() const { return type_ == house || type_ == garage || type_ == shed; }

    void choose_roofing(Dress& dress) {
        const bool is_pitched = building_.roof.shape != RoofShape::flat;
        dress.roofing = !is_pitched && !building_.shell ? Roofing::membrane
                        : type_ == worship              ? Roofing::slate
                        : type_ == hall                 ? Roofing::metal
                        : is_low()                      ? style_.house_roofing
                                                        : style_.block_roofing;
        dress.roof = pick(dress.roofing == Roofing::membrane || type_ == hall ? std::span(style_.flat_roofs)
                          : type_ == worship ? std::span<const Srgb>(church_roofs)
                          : is_low()         ? std::span(style_.house_roofs)
                                             : std::span(style_.block_roofs),
                          dice_, 0.16);
    }

    /// Tells whether this is a slender tower that stands by a place of worship.
    [[nodiscard]] bool is_belfry() const {
        if (area_m2_ > 130 || top_m_ < 2 * std::sqrt(area_m2_) || top_m_ < 12) {
            return false;
        }
        const glm::dvec2 middle = centroid({plan_});
        for (int n = 0; n < 40; ++n) {
            const Building* other =
                shop_.survey.building_at(middle + glm::dvec2(direction_at(137.5 * n, 0)) * (4 + 0.5 * n));
            if (other != nullptr && other->type == worship) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] BuildingType likely_type() const {
        if (building_.type == unknown && is_belfry()) {
            return worship;
        }
        if (building_.type != unknown || building_.is_part) {
            return building_.type == unknown ? flats : building_.type;
        }
        if (top_m_ < 4.2 && area_m2_ < 70) {
            return area_m2_ > 14 ? garage : shed;
        }
        if (top_m_ < 12.5 && area_m2_ < 240) {
            return house;
        }
        return top_m_ < 8.5 && girth_m(plan_) > 9 ? hall : flats;
    }

    [[nodiscard]] FacadeKind facade_kind(bool is_period, bool is_curtained) const {
        if (is_low()) {
            return type_ == house    ? FacadeKind::house
                   : type_ == garage ? FacadeKind::garage
                                     : FacadeKind::blank;
        }
        const WallMaterial stated = building_.appearance.material;
        if (stated == WallMaterial::glass || stated == WallMaterial::blank ||
            (stated != WallMaterial::masonry && (top_m_ > tallest_block_m || (is_curtained && !is_period)))) {
            return FacadeKind::usual;
        }
        return is_period && stated != WallMaterial::concrete ? FacadeKind::period : FacadeKind::block;
    }

    [[nodiscard]] double chance_of_period() const {
        return style_.period * (type_ == commercial ? 0.7 : type_ == civic ? 1.3 : 1);
    }

    Dress choose_walls() {
        const double brick_dice = dice_.between(0, 1);
        const bool is_period = dice_.chance(chance_of_period());
        const bool is_curtained = dice_.chance(type_ == commercial ? 0.7 : 0.12);
        Dress dress{.has_shutters = dice_.chance(style_.shutters) && (type_ == house || is_period)};
        const double on_towers = glm::mix(1.0, 0.25, glm::smoothstep(30.0, 70.0, top_m_));
        const bool is_brick = brick_dice < (is_low() ? style_.brick_houses : style_.brick_blocks * on_towers);
        dress.wall = pick(is_brick   ? style_.bricks
                          : is_low() ? style_.house_walls
                                     : style_.block_walls,
                          dice_);
        dress.finish = is_brick                                          ? WallFinish::brick
                       : is_low() && dice_.chance(style_.boarded_houses) ? WallFinish::boards
                                                                         : WallFinish::plaster;
        if (type_ == worship) {
            dress = {FacadeKind::church,
                     is_brick ? WallFinish::brick : WallFinish::stone,
                     {},
                     false,
                     is_brick ? dress.wall : pick(stone_walls, dice_)};
        } else if (type_ == hall || type_ == structure) {
            dress = {type_ == hall ? FacadeKind::hall : FacadeKind::blank,
                     WallFinish::panels,
                     {},
                     false,
                     pick(hall_walls, dice_)};
        } else {
            dress.facade = facade_kind(is_period, is_curtained);
            dress.has_shutters = dress.has_shutters && dress.facade != FacadeKind::usual;
        }
        if (building_.appearance.wall && type_ != worship) {
            dress.finish = finish_in(building_.appearance.wall->linear());
        }
        return dress;
    }

    /// A neighbour makes a party wall if it covers most of the wall's height, or is a block of the same row.
    [[nodiscard]] bool abuts(glm::dvec2 place) const {
        const Building* other = shop_.survey.building_at(place);
        return other != nullptr && other->group_id != building_.group_id &&
               other->top_m > 0.45 * building_.top_m;
    }

    [[nodiscard]] WallRole role_of(glm::dvec2 from, glm::dvec2 to) const {
        const glm::dvec2 out = glm::normalize(glm::dvec2(to.y - from.y, from.x - to.x));
        if (top_m_ < tallest_block_m && abuts(glm::mix(from, to, 0.3) + 0.4 * out) &&
            abuts(glm::mix(from, to, 0.7) + 0.4 * out)) {
            return WallRole::party;
        }
        const glm::dvec2 middle = (from + to) / 2.0;
        const std::optional<Survey::NearWay> near = shop_.survey.nearest_way(
            middle + 3.0 * out, type_ == house || type_ == garage ? 16 : 8, [&](const Way& way) {
                return way.kind == WayKind::mall || (way.is_road() && way.kind != WayKind::highway &&
                                                     (way.kind != WayKind::lane || type_ == garage));
            });
        if (!near || building_.base_m > 1 ||
            glm::dot(glm::normalize(glm::dvec2(near->station.place) - middle + 1e-9), out) < 0.72) {
            return WallRole::plain;
        }
        const bool is_busy = near->way->kind == WayKind::main_street || near->way->kind == WayKind::mall;
        const bool may_trade = type_ == commercial || (type_ == flats && top_m_ > 8);
        const double chance =
            (is_busy ? 0.9 : 0.3 * glm::smoothstep(12.0, 20.0, top_m_)) * (near->gap_m < 5 ? 1 : 0);
        return may_trade && (type_ == commercial || shop_.dice_at(plan_[0][0], 1).chance(chance))
                   ? WallRole::shops
                   : WallRole::street;
    }

    std::vector<std::vector<WallRole>> find_roles() {
        std::vector<std::vector<WallRole>> roles;
        for (const Polygon& polygon : building_.footprint) {
            roles.emplace_back();
            for (const Ring& ring : polygon) {
                for (std::size_t i = 0; i < ring.size(); ++i) {
                    const glm::dvec2 along = ring[(i + 1) % ring.size()] - ring[i];
                    const WallRole role = roles.back().emplace_back(role_of(ring[i], ring[i] + along));
                    const double length_m = glm::length(along);
                    frontage_.all_m += length_m;
                    frontage_.party_m += role == WallRole::party ? length_m : 0;
                    if (role == WallRole::party && length_m > frontage_.longest_party_m) {
                        frontage_.longest_party_m = length_m;
                        frontage_.along_party = along;
                    }
                }
            }
        }
        return roles;
    }

    [[nodiscard]] double chance_of_pitch() const {
        const double girth = girth_m(plan_);
        switch (type_) {
            case house:
                // Rows of town houses are roofed as the blocks around them are.
                return frontage_.party_m > 0.45 * frontage_.all_m && top_m_ > 9
                           ? std::min(1.3 * style_.pitched_blocks, 1.0)
                           : style_.pitched_houses;
            case garage:
            case shed:
                return (type_ == shed ? 0.6 : 0.2) * style_.pitched_houses;
            case worship:
                return std::min(2 * style_.pitched_houses, 1.0);
            case hall:
                return girth < 12 ? 0.5 * style_.pitched_houses : 0;
            case structure:
                return 0;
            default:
                return style_.pitched_blocks * (1 - glm::smoothstep(15.0, 24.0, girth)) *
                       (1 - glm::smoothstep(22.0, 32.0, top_m_));
        }
    }

    [[nodiscard]] double pitch_deg() const {
        return type_ == worship ? 50
               : type_ == hall  ? 12
               : type_ == house ? style_.house_pitch_deg
                                : style_.block_pitch_deg * (top_m_ < 5 ? 0.7 : 1);
    }

    void guess_roof() {
        const bool is_pitched = dice_.chance(chance_of_pitch()) || building_.roof.height_m > 1;
        const bool is_hipped = dice_.chance(style_.hipped) && type_ != worship && type_ != hall;
        const double variation = dice_.between(0.88, 1.1);
        if (!is_pitched || building_.roof.is_stated || building_.is_part || building_.is_canopy ||
            building_.base_m > 0 || !shop_.settings.roofs.shaped || building_.phase == Phase::proposed ||
            point_count(building_.footprint) > 150) {
            return;
        }
        Roof roof{is_hipped ? RoofShape::hipped : RoofShape::gabled};
        if (frontage_.longest_party_m > 4 && frontage_.party_m < 0.8 * frontage_.all_m) {
            // The ridge of a row runs from party wall to party wall.
            roof = {.shape = RoofShape::gabled,
                    .direction_deg = static_cast<float>(azimuth_of(frontage_.along_party))};
        }
        const TurnedBox box = ridge_box(plan_[0], roof);
        const double run_m = is_boxy(plan_, box) ? box.half.y : 0.75 * girth_m(plan_);
        double rise_m =
            std::min(run_m * std::tan(glm::radians(pitch_deg() * variation)), type_ == worship ? 10.0 : 4.8);
        // Storeys count to the eaves, so their roof comes on top. A stated height includes it.
        const bool is_estimate = building_.height_is_storeys || building_.height_is_guess;
        const bool has_own_rise = building_.roof.height_m > 0;
        rise_m = has_own_rise ? building_.roof.height_m : rise_m;
        const double lift_m = has_own_rise                  ? 0
                              : building_.height_is_storeys ? rise_m
                              : is_estimate                 ? std::max(rise_m + 2.7 - building_.top_m, 0.0)
                                                            : 0;
        building_.top_m += lift_m;
        std::ranges::for_each(building_.contacts, [&](GroundContact& contact) { contact.top_m += lift_m; });
        rise_m = std::min(rise_m, building_.top_m - 2.3);
        if (rise_m > 0.4) {
            roof.height_m = static_cast<float>(rise_m);
            building_.roof = roof;
        }
    }

    const Workshop& shop_;
    const RegionalStyle& style_;
    Building& building_;
    const Polygon& plan_;  ///< The largest polygon of the footprint.
    double area_m2_;
    double top_m_;  ///< The top of the whole building.
    Random dice_;
    BuildingType type_;
    Frontage frontage_;
};

/// A canopy of unknown height beside a raised track covers a platform, so it rises with the track.
void lift_platform_canopy(Building& canopy, const Survey& survey) {
    const std::optional<Survey::NearWay> track =
        survey.nearest_way(centroid(canopy.footprint), 8, std::mem_fn(&Way::is_track));
    const double lift_m = track ? track->station.place.z : 0;
    if (lift_m > 1 && canopy.base_m < lift_m + 3) {
        const double rise_m = lift_m + 4.5 - canopy.base_m;
        canopy.base_m += rise_m;
        canopy.top_m += rise_m;
        std::ranges::for_each(canopy.contacts, [&](GroundContact& contact) { contact.top_m += rise_m; });
    }
}

/// Draws a building's walls in a little if it overlaps another, as a tower does its church. Walls of two
/// colours that lie in one plane would show through each other in stripes.
void part_from_overlap(Building& building, const Survey& survey) {
    constexpr double inset_m = 0.05;
    for (Polygon& polygon : building.footprint) {
        const Ring ring = polygon[0];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::size_t next = (i + 1) % ring.size();
            const glm::dvec2 along = ring[next] - ring[i];
            const glm::dvec2 inward = glm::normalize(glm::dvec2(-along.y, along.x));
            const glm::dvec2 middle = ring[i] + along / 2.0;
            const Building* const inside = survey.building_at(middle + 0.2 * inward);
            if (glm::length(along) > 0.5 && inside != nullptr && inside->group_id != building.group_id &&
                survey.building_at(middle - 0.2 * inward) == nullptr) {
                polygon[0][i] += inset_m * inward;
                polygon[0][next] += inset_m * inward;
            }
        }
    }
}

}  // namespace

double girth_m(const Polygon& polygon) {
    return 2 * area({polygon}) / std::max(perimeter(polygon), 1e-6);
}

Wardrobe dress_buildings(Workshop& shop) {
    std::vector<Building>& buildings = shop.site.buildings;
    std::vector<double> whole_tops(buildings.size());
    for (const Building& building : buildings) {
        whole_tops[building.group_id] = std::max(whole_tops[building.group_id], building.top_m);
    }
    Wardrobe wardrobe{std::vector(buildings.size(), unknown), std::vector<Dress>(buildings.size()),
                      std::vector<Trimming>(buildings.size())};
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].footprint.empty()) {
            if (buildings[i].is_canopy && buildings[i].height_is_guess) {
                lift_platform_canopy(buildings[i], shop.survey);
            }
            part_from_overlap(buildings[i], shop.survey);
            Dresser dresser(shop, buildings[i], whole_tops[buildings[i].group_id]);
            wardrobe.types[i] = dresser.type();
            wardrobe.dresses[i] = dresser.dress(wardrobe.trimmings[i]);
        }
    }
    return wardrobe;
}

}  // namespace sunfield
