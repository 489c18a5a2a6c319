#include "geo/box_tree.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <bit>

namespace sunfield {

BoxTree::BoxTree(std::vector<Item> items)
    : items_(std::move(items)), nodes_(2 * std::bit_ceil((items_.size() + leaf_size - 1) / leaf_size)) {
    build(0, items_);
}

void BoxTree::build(std::size_t node, std::span<Item> items) {
    constexpr std::size_t worth_a_thread = 4096;
    Box2 centres;
    nodes_[node].items = items;
    for (const Item& item : items) {
        nodes_[node].box.add(item.box);
        centres.add(item.box.centre());
    }
    if (nodes_[node].is_leaf()) {
        return;
    }
    const int axis = centres.size().x > centres.size().y ? 0 : 1;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [&](const Item& item) { return item.box.min[axis] + item.box.max[axis]; });
    const auto build_low = [&] { build(2 * node + 1, items.first(half)); };
    const auto build_high = [&] { build(2 * node + 2, items.subspan(half)); };
    if (items.size() > worth_a_thread) {
        tbb::parallel_invoke(build_low, build_high);
    } else {
        build_low();
        build_high();
    }
}

std::vector<BoxTree::Item> point_of_each(std::span<const Building> buildings,
                                         glm::dvec2 (*point_of)(const Footprint&)) {
    std::vector<BoxTree::Item> items(buildings.size());
    tbb::parallel_for(std::size_t{0}, buildings.size(), [&](std::size_t i) {
        items[i].id = i;
        if (!buildings[i].footprint.empty()) {
            items[i].box.add(point_of(buildings[i].footprint));
        }
    });
    std::erase_if(items, [](const BoxTree::Item& item) { return item.box.empty(); });
    return items;
}

}  // namespace sunfield
