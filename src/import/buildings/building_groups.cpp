#include "import/buildings/building_groups.h"

#include <tbb/parallel_for.h>

#include <atomic>

#include "geo/box_tree.h"

namespace sunfield {
namespace {

/// A union-find structure that any number of threads may use at once. A set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {
        for (std::size_t i = 0; i < count; ++i) {
            parents_[i].store(i, std::memory_order_relaxed);
        }
    }

    std::size_t root(std::size_t member) {
        for (std::size_t parent = 0; (parent = parents_[member]) != member;) {
            const std::size_t grandparent = parents_[parent];
            if (grandparent != parent) {
                parents_[member].compare_exchange_weak(parent, grandparent);
            }
            member = grandparent;
        }
        return member;
    }

    /// Tells whether two members are in one set. While other threads are joining sets, the answer may be a
    /// false no, but never a false yes.
    bool are_joined(std::size_t a, std::size_t b) { return root(a) == root(b); }

    void join(std::size_t a, std::size_t b) {
        while ((a = root(a)) != (b = root(b))) {
            if (std::size_t high = std::max(a, b);
                parents_[high].compare_exchange_strong(high, std::min(a, b))) {
                return;
            }
        }
    }

private:
    std::vector<std::atomic<std::size_t>> parents_;
};

/// Joins features to the points that they hold. It remembers the branches of the tree whose points are all in
/// one set, so that the other members of that set can skip them.
class Joiner {
public:
    Joiner(const BoxTree& points, std::size_t count)
        : nodes_(points.nodes()), sets_(count), is_one_set_(nodes_.size()) {}

    /// Joins `holder` to the points below node `index` that its footprint contains. Returns whether all the
    /// points below that node are now known to be in one set.
    bool join(std::size_t holder, const Footprint& footprint, const Box2& box, std::size_t index = 0) {
        const BoxTree::Node& node = nodes_[index];
        const std::size_t first = node.items.front().id;
        if (node.box.overlap(box).empty() || (is_one_set_[index] && sets_.are_joined(first, holder))) {
            return is_one_set_[index];
        }
        bool is_one_set = true;
        if (node.is_leaf()) {
            for (const auto& [point, held] : node.items) {
                if (!point.overlap(box).empty() && !sets_.are_joined(held, holder) &&
                    contains(footprint, point.min)) {
                    sets_.join(held, holder);
                }
                is_one_set = is_one_set && sets_.are_joined(first, held);
            }
        } else {
            const bool low = join(holder, footprint, box, 2 * index + 1);
            const bool high = join(holder, footprint, box, 2 * index + 2);
            is_one_set = low && high && sets_.are_joined(first, node.items.back().id);
        }
        if (is_one_set) {
            is_one_set_[index] = true;
        }
        return is_one_set;
    }

    std::size_t whole_of(std::size_t building) { return sets_.root(building); }

private:
    std::span<const BoxTree::Node> nodes_;
    DisjointSets sets_;
    std::vector<std::atomic<bool>> is_one_set_;
};

}  // namespace

void find_groups(std::span<Building> buildings) {
    const BoxTree points(point_of_each(buildings, interior_point));
    Joiner joiner(points, buildings.size());
    tbb::parallel_for(std::size_t{0}, points.items().size(), [&](std::size_t i) {
        const std::size_t holder = points.items()[i].id;
        joiner.join(holder, buildings[holder].footprint, bounds(buildings[holder].footprint));
    });
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        buildings[i].group_id = joiner.whole_of(i);
    }
}

}  // namespace sunfield
