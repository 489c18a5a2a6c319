#include "growth/lay_plots.h"

#include <algorithm>
#include <set>

namespace sunfield {
namespace {

using glm::dvec2;

/// Neighbouring plots are this far apart, so that they do not count as touching.
constexpr double hair_m = 0.04;
constexpr double least_garden_m = 3.5;

/// A plot takes in a leftover strip of up to this width.
constexpr double widest_sliver_m = 13;

/// Where zoning allows this many storeys, blocks of flats take the place of houses.
constexpr int least_block_storeys = 4;

/// The weight of a form as a model falls by a factor of e for each of these spans of its age.
constexpr double fashion_years = 15;

/// A rectangle in the axes of a plot: x runs along the street, and y away from it.
struct PlotFrame {
    dvec2 origin;
    dvec2 along;
    Box2 box;

    [[nodiscard]] dvec2 at(dvec2 local) const {
        return origin + along * local.x + dvec2(-along.y, along.x) * local.y;
    }

    [[nodiscard]] RoundedShape shape() const {
        return RoundedShape::around({at(box.centre()), along, box.size() / 2.0 - hair_m}, 0);
    }
};

class PlotLayer {
public:
    PlotLayer(const Quarter& quarter, const ZoningMap& zoning, Random& random, StreetNetwork& network)
        : quarter_(quarter),
          zoning_(zoning),
          random_(random),
          network_(network),
          obstacles_(network.obstacles) {}

    /// Lines one side of a street with plots whose forms are drawn from `models`. The left side is 1.
    void line(std::size_t road, double side, std::span<const HouseForm* const> models) {
        const Road& own = network_.roads[road];
        double until_reserve_m = random_.between(50, 130);
        for (double along_m = 0; along_m < own.length_m() - 8;) {
            const dvec2 probe = own.at(along_m + 4).aside(side * (own.reach_m() + 9));
            if (!is_for_plots(own, probe) || obstacles_.touch(RoundedShape::disc(probe, 3.5), by_anything)) {
                along_m += 1.5;
                continue;
            }
            if (until_reserve_m < 0 && reserve({road, along_m + own.reach_m() + 0.5}, side)) {
                until_reserve_m = random_.between(110, 170);
                continue;
            }
            double width_m = 0;
            for (int attempt = 0; attempt < 3 && width_m == 0; ++attempt) {
                const HouseForm& model = *models[random_.whole(0, static_cast<int>(models.size()) - 1)];
                width_m = try_plot({road, along_m}, side, suited(model, probe));
            }
            along_m += width_m > 0 ? width_m : 1.5;
            until_reserve_m -= width_m;
        }
    }

    /// Lets each plot take in the narrow strips that are left behind it and beside it, and returns the plots.
    std::vector<PlannedPlot> finish() {
        for (const double share : {0.5, 1.0}) {
            for (std::size_t i = 0; i < plots_.size(); ++i) {
                widen(i, {{0, 0}, {0, 1}}, share);
                widen(i, {{0, 0}, {1, 0}}, share);
                widen(i, {{-1, 0}, {0, 0}}, share);
            }
        }
        for (PlannedPlot& plot : plots_) {
            const std::array<dvec2, 4>& corners = obstacles_[plot.obstacle].shape.corners;
            plot.outline.assign(corners.begin(), corners.end());
        }
        std::ranges::stable_sort(plots_, {}, [](const PlannedPlot& plot) {
            return std::pair(plot.frontage.road, plot.frontage.along_m);
        });
        return std::move(plots_);
    }

private:
    /// A new street has plots on both its sides wherever it runs through the quarter.
    [[nodiscard]] bool is_for_plots(const Road& road, dvec2 place) const {
        constexpr double margin_m = 32;
        return quarter_.holds(place) ||
               (road.built_m == 0 && std::ranges::any_of(ring_around(Box2{place, place}.grown(margin_m)),
                                                         [&](dvec2 near) { return quarter_.holds(near); }));
    }

    /// Leaves a gap for a later street, if there is free land behind the plots.
    bool reserve(Junction junction, double side) {
        const Road& road = network_.roads[junction.road];
        const Station station = road.at(junction.along_m);
        const double depth_m = road.reach_m() + quarter_.plot_depth_m;
        const dvec2 beyond = station.aside(side * (depth_m + 35));
        if (junction.along_m > road.length_m() - 40 || !obstacles_.is_buildable(beyond) ||
            obstacles_.touch(RoundedShape::disc(beyond, 30), by_street) ||
            obstacles_.touch(
                RoundedShape::band(station.aside(side * 2 * road.reach_m()), beyond, road.reach_m()),
                by_barrier | by_boundary | by_property)) {
            return false;
        }
        network_.reserve(junction, side * station.left(), depth_m + widest_sliver_m);
        return true;
    }

    /// Returns the model, or a block of flats if zoning calls for far more than the model has.
    HouseForm suited(const HouseForm& model, dvec2 place) {
        HouseForm block =
            plain_form({3.0 * random_.whole(7, 13), random_.between(12, 15)}, 1, zoning_.storey_m());
        const double plot_m2 = (block.size_m.x + 12) * (block.setback_m + block.size_m.y + quarter_.garden_m);
        const int allowed =
            zoning_.storeys(zoning_.at({&place, 1}), block.size_m.x * block.size_m.y, plot_m2).value_or(0);
        if (allowed < least_block_storeys ||
            std::ranges::max(model.members, {}, &NewBuilding::storeys).storeys >= allowed - 1) {
            return model;
        }
        block.gap_m = std::max(12.0, 0.4 * allowed * zoning_.storey_m());
        block.members[0].storeys = allowed - (random_.chance(0.3) ? 1 + allowed / 10 : 0);
        block.members[0].height_m = block.members[0].storeys * zoning_.storey_m();
        return block;
    }

    [[nodiscard]] bool fits(const PlotFrame& frame, std::size_t own = GrowthObstacles::no_id) const {
        const RoundedShape shape = frame.shape();
        return !obstacles_.touch(shape, by_anything, own) &&
               obstacles_.is_buildable(frame.at(frame.box.centre())) &&
               std::ranges::all_of(shape.corners,
                                   [&](dvec2 corner) { return obstacles_.is_buildable(corner); });
    }

    /// Returns the width of the plot, or 0 if there is no room for it.
    double try_plot(Junction start, double side, const HouseForm& form) {
        const Road& road = network_.roads[start.road];
        const double width_m = form.size_m.x + form.gap_m;
        if (start.along_m + width_m > road.length_m() + (road.end ? 0 : 0.3 * width_m)) {
            return 0;
        }
        const dvec2 from = road.at(start.along_m).place;
        const dvec2 ahead = glm::normalize(dvec2(road.at(start.along_m + width_m).place) - from);
        const dvec2 out = dvec2(-ahead.y, ahead.x) * side;
        // On the inside of a bend the street bulges toward the plot.
        double bulge_m = 0;
        for (const double share : {-0.1, 0.25, 0.5, 0.75, 1.1}) {
            bulge_m = std::max(bulge_m,
                               glm::dot(dvec2(road.at(start.along_m + share * width_m).place) - from, out));
        }
        PlotFrame frame{from + ahead * (side > 0 ? 0 : width_m) + out * (road.reach_m() + bulge_m + 0.15),
                        ahead * side,
                        {}};
        const double built_depth_m = form.setback_m + form.size_m.y;
        const double garden_m = std::max(quarter_.plot_depth_m - built_depth_m, 0.6 * quarter_.garden_m);
        for (const double behind_m : {garden_m, 0.6 * garden_m, least_garden_m}) {
            frame.box = {{0, 0}, {width_m, built_depth_m + behind_m}};
            if (fits(frame)) {
                return add_plot({start.road, std::min(start.along_m + width_m, road.length_m())}, frame, form)
                           ? width_m
                           : 0;
            }
        }
        return 0;
    }

    /// Returns the form's outbuilding in a far corner of the garden, if it has one and there is room.
    static std::optional<NewBuilding> outbuilding_on(const PlotFrame& frame, const HouseForm& form,
                                                     bool is_left) {
        constexpr double margin_m = 1;
        std::optional<NewBuilding> shed = form.outbuilding;
        if (!shed) {
            return std::nullopt;
        }
        const dvec2 corner = frame.box.max - bounds(shed->footprint).size() - margin_m;
        if (corner.x < margin_m || corner.y < form.setback_m + form.size_m.y + 2 * margin_m) {
            return std::nullopt;
        }
        for_each_point(shed->footprint, [&](dvec2& point) {
            point = frame.at(point + dvec2(is_left ? margin_m : corner.x, corner.y));
        });
        return shed;
    }

    /// Returns false if zoning allows nothing of that form.
    bool add_plot(Junction frontage, const PlotFrame& frame, const HouseForm& form) {
        PlannedPlot plot{frontage, 0, form.members};
        const bool is_mirrored = random_.chance(0.5);
        const dvec2 corner(form.gap_m * random_.between(0.35, 0.65), form.setback_m);
        Ring corners;
        double footprint_m2 = 0;
        for (NewBuilding& building : plot.buildings) {
            for_each_point(building.footprint, [&](dvec2& point) {
                point = frame.at(corner + dvec2(is_mirrored ? form.size_m.x - point.x : point.x, point.y));
                corners.push_back(point);
            });
            for (Ring& ring : is_mirrored ? building.footprint[0] : std::span<Ring>()) {
                std::ranges::reverse(ring);
            }
            footprint_m2 += area(building.footprint);
        }
        if (const std::optional<NewBuilding> shed = outbuilding_on(frame, form, is_mirrored)) {
            plot.buildings.push_back(*shed);
            footprint_m2 += area(shed->footprint);
        }
        const Zoning zoning = zoning_.at(corners);
        if (const std::optional<int> allowed =
                zoning_.storeys(zoning, footprint_m2, frame.box.size().x * frame.box.size().y)) {
            if (*allowed < 1) {
                return false;
            }
            for (NewBuilding& building : plot.buildings) {
                // A roof that comes on top of storeys might break the limit, so every height is stated.
                building.storeys = std::min(building.storeys, *allowed);
                building.height_m =
                    std::min({building.height_m, (building.storeys + 0.9) * zoning_.storey_m(),
                              zoning.height_m.value_or(1e9)});
                building.model.reset();
            }
        }
        plot.obstacle = obstacles_.add({frame.shape(), by_property}, 3 * widest_sliver_m);
        plots_.push_back(std::move(plot));
        frames_.push_back(frame);
        return true;
    }

    /// Moves one side of a plot by a share of the way to what lies beyond it, if that is near.
    void widen(std::size_t index, const Box2& sides, double share) {
        PlotFrame& frame = frames_[index];
        const auto moved = [&](double by_m) {
            return PlotFrame{frame.origin,
                             frame.along,
                             {frame.box.min + sides.min * by_m, frame.box.max + sides.max * by_m}};
        };
        const std::size_t own = plots_[index].obstacle;
        double free_m = 0;
        double blocked_m = widest_sliver_m;
        if (fits(moved(blocked_m), own) || !fits(moved(0.4), own)) {
            return;
        }
        for (int round = 0; round < 5; ++round) {
            const double middle_m = (free_m + blocked_m) / 2;
            (fits(moved(middle_m), own) ? free_m : blocked_m) = middle_m;
        }
        frame = moved(share * free_m);
        obstacles_.reshape(own, frame.shape());
    }

    const Quarter& quarter_;
    const ZoningMap& zoning_;
    Random& random_;
    StreetNetwork& network_;
    GrowthObstacles& obstacles_;
    std::vector<PlannedPlot> plots_;
    std::vector<PlotFrame> frames_;
};

/// Draws one of the models. The newer are the likelier.
const HouseForm& draw_model(std::span<const HouseForm* const> models, Random& random) {
    const int newest = std::ranges::max(models, {}, &HouseForm::year)->year;
    std::vector<double> sums;
    for (const HouseForm* model : models) {
        sums.push_back((sums.empty() ? 0 : sums.back()) + 0.1 +
                       std::exp((model->year - newest) / fashion_years));
    }
    return *models[std::ranges::lower_bound(sums, random.between(0, sums.back())) - sums.begin()];
}

}  // namespace

std::vector<PlannedPlot> lay_plots(const Quarter& quarter, std::span<const HouseForm* const> models,
                                   const HouseForms& forms, const ZoningMap& zoning, Random& random,
                                   StreetNetwork& network) {
    constexpr std::size_t forms_of_a_street = 14;
    std::set<std::size_t> roads;
    for (const std::size_t piece : network.obstacles.near(quarter.land.box().grown(50), by_street)) {
        roads.insert(network.obstacles[piece].road);
    }
    PlotLayer layer(quarter, zoning, random, network);
    for (const std::size_t road : roads) {
        // Each street takes after one corner of the town, which gives it a character of its own.
        const std::vector<const HouseForm*> own =
            forms.nearest(draw_model(models, random).place, forms_of_a_street);
        layer.line(road, 1, own);
        layer.line(road, -1, own);
    }
    return layer.finish();
}

}  // namespace sunfield
