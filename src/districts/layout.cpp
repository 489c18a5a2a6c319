#include "districts/layout.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "geo/polygon_areas.h"

namespace sunfield {
namespace {

// A district is halved until it is within all of these. The first two bound its memory, and the last keeps
// its terrain fine and the Earth's curvature slight.
constexpr double most_sensors = 1e6;
constexpr double most_buildings = 25'000;
constexpr double longest_side_m = 8000;

constexpr double most_city_sensors = 2e10;
constexpr double most_cells_a_side = 1 << 30;

/// Reading and meshing a building, with its share of the margin, is taken to cost as much as tracing this
/// many sensors.
constexpr double sensors_per_building = 5;

double area_of(const Box2& box) {
    return box.empty() ? 0 : box.size().x * box.size().y;
}

}  // namespace

CityLayout::CityLayout(const CitySurvey& survey, SensorPlan plan, const StudySettings& settings)
    : options_(std::move(plan.options)) {
    choose_surfaces(settings.surfaces, options_);
    Blocks blocks;
    Box2 built;
    for (const CityBlock& block : survey.blocks()) {
        blocks.push_back(&block);
        built.add(block.extent);
    }
    Scope& scope = region_.scope;
    scope.outline = std::move(plan.scope.outline);
    const double margin_m = room_for_shadows_m(survey.tallest_m());
    scope.box = scope.outline.empty() ? built.grown(options_.ground ? margin_m : 1) : bounds(scope.outline);
    if (options_.ground && scope.outline.empty()) {
        model_.ground_margin_m = margin_m;
        if (!is_mostly_empty(scope.box, load_in(scope.box, blocks).surface_m2)) {
            model_.ground_margin_m.reset();
        }
    }
    const double surface_m2 = load_in(scope.box, blocks).surface_m2;
    if (longer_side(scope.box) > most_cells_a_side * settings.grid_m.value_or(1)) {
        refuse("--grid is too fine for a city {:.0f} km across.", longer_side(scope.box) / 1000);
    }
    // Without --grid, the spacing is the one that a study of the whole site would choose.
    plan.budget.usual = std::min(plan.budget.usual, plan.budget.most);
    plan.budget.most = most_city_sensors;
    region_ = cut_region(scope, surface_m2, settings.grid_m, plan.budget);
    model_.city = &region_;
    model_.middle = region_.scope.box.centre();
    model_.expected_sensors = std::max(surface_m2 / (region_.cell_m * region_.cell_m), 1.0);
    cut({0, 0}, static_cast<int>(std::bit_ceil<unsigned>(std::max(region_.size.x, region_.size.y))), blocks);
    if (parts_.empty()) {
        refuse_no_sensors();
    }
}

CityLayout::Load CityLayout::load_in(const Box2& box, const Blocks& blocks) const {
    const Footprint& outline = region_.scope.outline;
    const double inside_m2 =
        outline.empty() ? area_of(box) : area(intersection(outline, {{ring_around(box)}}));
    Load load;
    double built_up_m2 = 0;
    double roofs_m2 = 0;
    double walls_m2 = 0;
    for (const CityBlock* block : blocks) {
        const double share = area_of(block->extent.overlap(box)) / area_of(block->extent);
        load.buildings += share * block->buildings;
        roofs_m2 += share * block->roof_m2;
        walls_m2 += share * block->wall_m2;
        const Box2 near = block->extent.grown(model_.ground_margin_m.value_or(0));
        built_up_m2 +=
            area_of(near.overlap(box)) * std::min(CityBlock::side_m * CityBlock::side_m / area_of(near), 1.0);
    }
    const double ground_m2 = model_.ground_margin_m ? built_up_m2 : inside_m2;
    const double share_inside = inside_m2 / area_of(box);
    // Roofs mostly lie over the measured ground, and take the place of its sensors.
    load.surface_m2 =
        std::max(options_.ground ? ground_m2 : 0, options_.roofs ? share_inside * roofs_m2 : 0) +
        (options_.facades ? share_inside * walls_m2 : 0);
    return load;
}

void CityLayout::cut(glm::ivec2 first, int side, const Blocks& around) {
    Part part{.district = model_, .reach = {}};
    part.district.first = first;
    part.district.end = glm::min(first + side, region_.size);
    if (glm::any(glm::greaterThanEqual(first, region_.size))) {
        return;
    }
    const Box2 box = part.reach = part.district.box();
    Blocks blocks;
    for (const CityBlock* block : around) {
        if (!block->extent.grown(model_.ground_margin_m.value_or(0)).overlap(box).empty()) {
            blocks.push_back(block);
            part.reach.add(block->extent);
        }
    }
    const Load load = load_in(box, blocks);
    const Footprint& outline = region_.scope.outline;
    // A building may stand mostly outside the area, and still have sensors inside.
    const bool has_sensors =
        load.surface_m2 > 0 ||
        (!blocks.empty() && (outline.empty() || !intersection(outline, {{ring_around(part.reach)}}).empty()));
    if (!has_sensors) {
        return;
    }
    const double sensors = load.surface_m2 / (region_.cell_m * region_.cell_m);
    if (side > 1 &&
        (sensors > most_sensors || load.buildings > most_buildings || longer_side(box) > longest_side_m)) {
        for (const glm::ivec2 quarter : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
            cut(first + quarter * (side / 2), side / 2, blocks);
        }
        return;
    }
    part.work = sensors + sensors_per_building * load.buildings + 1;
    parts_.push_back(part);
}

std::vector<int> CityLayout::shards_of(int count) const {
    std::vector<std::size_t> order(parts_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return parts_[i].work; });
    std::vector<double> work(count);
    std::vector<int> shards(parts_.size());
    for (const std::size_t i : order) {
        const auto least = std::ranges::min_element(work);
        *least += parts_[i].work;
        shards[i] = static_cast<int>(least - work.begin()) + 1;
    }
    return shards;
}

}  // namespace sunfield
