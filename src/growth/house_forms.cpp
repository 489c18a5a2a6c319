#include "growth/house_forms.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "geo/polygon_ops.h"
#include "site/building_edits.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double touching_m = 0.3;
constexpr double widest_gap_m = 22;
constexpr double least_home_m2 = 50;
constexpr dvec2 largest_form_m{66, 42};

/// Finds the groups of buildings that touch, and makes forms of them.
class FormFinder {
public:
    FormFinder(const Site& site, const StreetNetwork& network, double storey_m)
        : buildings_(site.buildings), network_(network), storey_m_(storey_m), tree_(measure()) {}

    std::vector<HouseForm> find() {
        std::vector<HouseForm> forms;
        std::vector<bool> is_seen(buildings_.size());
        for (std::size_t first = 0; first < buildings_.size(); ++first) {
            if (is_seen[first] || buildings_[first].footprint.empty()) {
                continue;
            }
            Members group{first};
            is_seen[first] = true;
            for (std::size_t i = 0; i < group.size(); ++i) {
                const RoundedShape& own = boxes_[group[i]];
                tree_.for_each_in(own.bounds().grown(touching_m), [&](std::size_t other) {
                    if (!is_seen[other] && own.gap_to(boxes_[other]) < touching_m) {
                        is_seen[other] = true;
                        group.push_back(other);
                    }
                });
            }
            // The houses of a long row or of a closed block are taken one by one.
            if (!add_form(group, forms) && group.size() > 1) {
                std::ranges::for_each(group, [&](std::size_t member) { add_form({member}, forms); });
            }
        }
        return forms;
    }

private:
    std::vector<BoxTree::Item> measure() {
        std::vector<BoxTree::Item> items;
        boxes_.resize(buildings_.size());
        for (std::size_t i = 0; i < buildings_.size(); ++i) {
            if (const Footprint& footprint = buildings_[i].footprint; !footprint.empty()) {
                boxes_[i] = RoundedShape::around(tightest_box(footprint[0][0]), 0);
                items.push_back({boxes_[i].bounds(), i});
            }
        }
        return items;
    }

    [[nodiscard]] bool is_home(std::size_t index) const {
        const Building& building = buildings_[index];
        return building.type <= BuildingType::flats && area(building.footprint) >= least_home_m2 &&
               building.top_m > storey_m_ - 0.1 && !building.is_invented;
    }

    [[nodiscard]] bool can_copy(const Members& group) const {
        constexpr std::size_t most_members = 16;
        const auto is_whole = [&](std::size_t i) {
            const Building& building = buildings_[i];
            return !building.is_part && building.base_m == 0 && building.footprint.size() == 1 &&
                   (building.type <= BuildingType::flats || building.type == BuildingType::garage ||
                    building.type == BuildingType::shed) &&
                   point_count(building.footprint) <= 60;
        };
        const auto overlaps = [&](std::size_t i) {
            std::vector<const Footprint*> others;
            for (const std::size_t other : group) {
                if (other > i) {
                    others.push_back(&buildings_[other].footprint);
                }
            }
            const Footprint& own = buildings_[i].footprint;
            return !others.empty() && area(own) - area(uncovered(own, others)) > 0.01;
        };
        return group.size() <= most_members && std::ranges::all_of(group, is_whole) &&
               std::ranges::any_of(group, [&](std::size_t i) { return is_home(i); }) &&
               std::ranges::none_of(group, overlaps);
    }

    [[nodiscard]] double gap_of(const Members& group) const {
        double gap_m = widest_gap_m;
        for (const std::size_t member : group) {
            tree_.for_each_in(boxes_[member].bounds().grown(widest_gap_m), [&](std::size_t other) {
                if (std::ranges::count(group, other) == 0 &&
                    area(buildings_[other].footprint) >= least_home_m2) {
                    gap_m = std::min(gap_m, boxes_[member].gap_to(boxes_[other]));
                }
            });
        }
        return std::max(gap_m, 2.0);
    }

    /// Returns a copy of a small building that stands free within a few metres of the group, if there is one.
    [[nodiscard]] std::optional<NewBuilding> outbuilding_of(const Members& group) const {
        constexpr double reach_m = 7;
        std::optional<NewBuilding> found;
        tree_.for_each_in(boxes_[group.front()].bounds().grown(reach_m), [&](std::size_t other) {
            const Building& building = buildings_[other];
            const double gap_m = boxes_[group.front()].gap_to(boxes_[other]);
            if (gap_m > 1 && gap_m < reach_m && area(building.footprint) < least_home_m2 &&
                building.top_m < 1.5 * storey_m_ && building.base_m == 0) {
                const dvec2 size_m = glm::min(2.0 * tightest_box(building.footprint[0][0]).half, {7, 5});
                found = {{{ring_around({{0, 0}, size_m})}}, building.top_m, 1, other};
            }
        });
        return found;
    }

    bool add_form(const Members& group, std::vector<HouseForm>& forms) const {
        if (!can_copy(group)) {
            return false;
        }
        Ring corners;
        for (const std::size_t member : group) {
            for_each_point(buildings_[member].footprint, [&](dvec2 point) { corners.push_back(point); });
        }
        TurnedBox box = tightest_box(corners);
        HouseForm form{.gap_m = gap_of(group), .place = box.centre};
        if (const auto street = network_.nearest(box.centre, box.half.x + 35)) {
            // A long row keeps its long side to the street, wherever its own street is.
            const dvec2 away = box.centre - street->place;
            const bool is_end_on = box.half.x < 9 && std::abs(glm::dot(away, box.along)) >
                                                         std::abs(glm::dot(away, box.across()));
            const dvec2 back = is_end_on ? box.along : box.across();
            box = box_along(corners, dvec2(back.y, -back.x) * (glm::dot(back, away) < 0 ? -1.0 : 1.0));
            form.setback_m = std::clamp(
                street->distance_m - box.half.y - network_.roads[street->junction.road].reach_m(), 2.0, 9.0);
        }
        form.size_m = 2.0 * box.half;
        form.facing = box.across();
        if (glm::any(glm::greaterThan(form.size_m, largest_form_m))) {
            return false;
        }
        for (const std::size_t member : group) {
            const Building& building = buildings_[member];
            NewBuilding& copy = form.members.emplace_back(
                NewBuilding{building.footprint, building.top_m, storeys_of(building, storey_m_), member});
            for_each_point(copy.footprint, [&](dvec2& point) {
                point = box.half + dvec2(glm::dot(point - box.centre, box.along),
                                         glm::dot(point - box.centre, box.across()));
            });
            form.year = std::max<int>(form.year, building.years.from);
        }
        form.outbuilding = outbuilding_of(group);
        forms.push_back(std::move(form));
        return true;
    }

    const std::vector<Building>& buildings_;
    const StreetNetwork& network_;
    double storey_m_;
    std::vector<RoundedShape> boxes_;
    BoxTree tree_;
};

std::vector<HouseForm> forms_of(const Site& site, const StreetNetwork& network, double storey_m) {
    std::vector<HouseForm> forms = FormFinder(site, network, storey_m).find();
    if (forms.empty()) {
        forms.push_back(plain_form({11, 9}, 2, storey_m));
    }
    return forms;
}

std::vector<BoxTree::Item> places_of(const std::vector<HouseForm>& forms) {
    std::vector<BoxTree::Item> items;
    items.reserve(forms.size());
    for (const HouseForm& form : forms) {
        items.push_back({{form.place, form.place}, items.size()});
    }
    return items;
}

}  // namespace

HouseForm plain_form(dvec2 size_m, int storeys, double storey_m) {
    return {{{{{ring_around({{0, 0}, size_m})}}, storeys * storey_m, storeys}}, size_m};
}

HouseForms::HouseForms(const Site& site, const StreetNetwork& network, double storey_m)
    : forms_(forms_of(site, network, storey_m)), tree_(places_of(forms_)) {}

std::vector<const HouseForm*> HouseForms::nearest(dvec2 place, std::size_t count) const {
    count = std::min(count, forms_.size());
    std::vector<const HouseForm*> found;
    for (double reach_m = 60; found.size() < count; reach_m *= 1.3) {
        found.clear();
        tree_.for_each_in(Box2{place, place}.grown(reach_m),
                          [&](std::size_t i) { found.push_back(&forms_[i]); });
    }
    std::ranges::sort(
        found, {}, [&](const HouseForm* form) { return std::pair(glm::distance(form->place, place), form); });
    found.resize(count);
    return found;
}

}  // namespace sunfield
