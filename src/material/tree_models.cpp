#include "material/tree_models.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/geometry.h"
#include "core/random.h"

namespace sunfield {
namespace {

using glm::dvec3;

struct Limb {
    dvec3 from;
    dvec3 to;
    double from_radius;
    double to_radius;
};

glm::i8vec4 packed(dvec3 direction, double share) {
    return glm::round(glm::dvec4(glm::normalize(direction), std::clamp(share, 0.0, 1.0)) * 127.0);
}

dvec3 any_way(Random& random) {
    const double azimuth = random.between(0, 360);
    return direction_at(azimuth, glm::degrees(std::asin(random.between(-1, 1))));
}

void add_leaf(TreeModel& model, dvec3 position, dvec3 normal, double light, dvec3 axis, double breadth) {
    model.leaves.insert(model.leaves.end(), 4, {position, packed(normal, light), packed(axis, breadth)});
}

void add_limbs(TreeModel& model, std::vector<Limb> limbs) {
    std::ranges::stable_sort(limbs, std::greater(), &Limb::from_radius);
    for (const Limb& limb : limbs) {
        const dvec3 along = glm::normalize(limb.to - limb.from);
        const dvec3 a = glm::normalize(glm::cross(along, {0.9, 0.4, 0.01}));
        for (int side = 0; side < TreeModel::limb_sides; ++side) {
            const glm::dvec2 round = direction_at(-360.0 * side / TreeModel::limb_sides, 0);
            const dvec3 out = a * round.x + glm::cross(along, a) * round.y;
            const glm::i8vec4 axis = packed(along, 1);
            model.limbs.push_back(
                {limb.from + out * limb.from_radius, packed(out, 0.9 - 0.6 * limb.from.z), axis});
            model.limbs.push_back(
                {limb.to + (out + 0.5 * along) * limb.to_radius, packed(out, 0.9 - 0.6 * limb.to.z), axis});
        }
    }
}

/// Grows a limb part of the way toward the tufts of leaves, and forks it recursively. A limb's cross-section
/// is the sum of those that it carries.
void fork(dvec3 from, std::span<dvec3> tufts, double from_radius, Random& random, std::vector<Limb>& limbs) {
    Box3 box;
    dvec3 middle(0);
    for (const dvec3 tuft : tufts) {
        box.add(tuft);
        middle += tuft / static_cast<double>(tufts.size());
    }
    const double radius = 0.0026 * std::sqrt(tufts.size());
    if (tufts.size() == 1) {
        limbs.push_back({from, middle, radius, radius / 3});
        return;
    }
    const dvec3 to = glm::mix(from, middle, limbs.empty() ? 0.42 : 0.36) + any_way(random) * 0.014;
    limbs.push_back({from, to, from_radius, radius});
    const dvec3 size = box.size() * dvec3(1, 1, 0.8);
    const int axis = size.z > std::max(size.x, size.y) ? 2 : static_cast<int>(size.y > size.x);
    std::ranges::sort(tufts, {}, [&](dvec3 tuft) { return tuft[axis]; });
    const auto first = std::max<std::size_t>(
        1, static_cast<std::size_t>(static_cast<double>(tufts.size()) * random.between(0.35, 0.65)));
    for (const std::span<dvec3> part : {tufts.first(first), tufts.subspan(first)}) {
        fork(to, part, std::min(radius, 0.003 * std::sqrt(part.size())), random, limbs);
    }
}

TreeModel broadleaf(Random& random) {
    TreeModel model{.heart = 0.6F, .outline = 0.6F};
    const dvec3 heart(0, 0, model.heart);
    const dvec3 radii(0.43, 0.43, 0.335);
    const std::array<dvec3, 3> lobes{any_way(random), any_way(random), any_way(random)};

    // Tufts lie near the surface of a lumpy ball that is flatter below.
    std::vector<dvec3> tufts;
    for (int i = 0; i < 89; ++i) {
        const double up = 1 - 1.8 * std::fmod(0.3 + 0.7548777 * i, 1);
        const dvec3 direction =
            glm::normalize(direction_at(205.142 * i, glm::degrees(std::asin(up))) + 0.2 * any_way(random));
        double reach = (i % 5 == 4 ? 0.5 : 0.92) + random.between(-0.14, 0.1);
        for (const dvec3 lobe : lobes) {
            reach += 0.07 * std::sin(5 * glm::dot(direction, lobe));
        }
        tufts.push_back(heart + direction * radii * reach * dvec3(dvec3(1 - 0.15 * up, 1 - 0.15 * up, 1)));
    }
    for (int i = 0; i < TreeModel::most_leaves; ++i) {
        const std::size_t index = i % tufts.size();
        const dvec3 out = any_way(random);
        const double spread = 0.085 + 0.05 * std::fmod(0.618 * static_cast<double>(index), 1);
        const dvec3 position =
            tufts[index] + out * dvec3(1, 1, 0.55) * (spread * std::sqrt(random.between(0.05, 1.2)));
        const dvec3 in_crown = (position - heart) / radii;
        const double light = 0.12 + 0.55 * glm::smoothstep(0.45, 1.15, glm::length(in_crown)) +
                             0.2 * in_crown.z + 0.18 * out.z;
        add_leaf(model, position, 0.9 * in_crown + 0.6 * out + dvec3(0, 0, 0.45), light + 0.12,
                 out + any_way(random) - dvec3(0, 0, 0.6), 0.6);
    }
    std::vector<Limb> limbs;
    fork({0, 0, -0.05}, tufts, 0.034, random, limbs);
    add_limbs(model, limbs);
    return model;
}

TreeModel conifer(Random& random) {
    TreeModel model{.heart = 0.42F, .outline = 0.5F};
    const double lowest = random.between(0.12, 0.2);
    std::vector<Limb> limbs{{{0, 0, -0.05}, {0, 0, 0.98}, 0.035, 0.002}};
    constexpr int boughs = 149;
    for (int i = 0; i < boughs; ++i) {
        // Boughs grow in whorls, with more of them where the tree is wider.
        const double even = std::pow(std::fmod(0.4 + 0.7548777 * i, 1), 0.72);
        const double down = (std::round(even * 13) + random.between(-0.12, 0.12)) / 13;
        const double length = 0.03 + 0.47 * std::abs(down) * random.between(0.72, 1.05);
        const dvec3 from(0, 0, glm::mix(0.97, lowest + 0.05, down));
        const dvec3 out = direction_at(205.142 * i + random.between(-15, 15), 0);
        limbs.push_back({from, from + (out + dvec3(0, 0, 0.25 - 0.42 * down)) * length,
                         0.006 * length / 0.5 + 0.001, 0.001});
    }
    for (int i = 0; i < TreeModel::most_leaves; ++i) {
        const Limb& bough = limbs[1 + i % boughs];
        const dvec3 along = bough.to - bough.from;
        const dvec3 aside = glm::cross(along, {0, 0, 1});
        const double out = std::sqrt(random.between(0.03, 1));
        const double side = random.between(-1, 1);
        const double hang = std::pow(random.between(0, 1), 2);
        const dvec3 position = bough.from + along * out + aside * (0.3 * side * std::sin(2.9 * out)) -
                               dvec3(0, 0, 0.035 * hang + 0.012 * side * side);
        add_leaf(model, position, glm::normalize(along) + dvec3(0, 0, 0.9 - hang),
                 0.15 + 0.75 * out * out - 0.25 * hang + 0.2 * position.z,
                 glm::normalize(along + 0.9 * side * aside) - dvec3(0, 0, 0.2 + hang), 0.25);
    }
    add_limbs(model, limbs);
    return model;
}

}  // namespace

TreeModel grow_tree(TreeKind kind, std::uint64_t seed) {
    Random random(seed);
    return kind == TreeKind::conifer ? conifer(random) : broadleaf(random);
}

}  // namespace sunfield
