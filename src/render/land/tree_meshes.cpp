#include "render/land/tree_meshes.h"

#include <bit>

#include "core/random.h"
#include "material/tree_models.h"
#include "render/instances.h"

namespace sunfield {
namespace {

constexpr int variants = 3;
constexpr int most_limbs = 200;

/// The ratio of the leaves' total area to the crown's silhouette, chosen so that a little sky shows through.
constexpr double leafiness = 2.6;

std::uint64_t dice_of(const Tree& tree) {
    return scramble(std::bit_cast<std::uint64_t>(tree.place.x) +
                    scramble(std::bit_cast<std::uint64_t>(tree.place.y)));
}

int model_of(const Tree& tree) {
    return static_cast<int>(tree.kind) * variants + static_cast<int>(dice_of(tree) % variants);
}

/// Instances keyed by their number of leaves and their model. The most leaves come first, since those trees
/// are nearest.
using Batches = std::map<std::pair<int, int>, std::vector<glm::vec4>, std::greater<>>;

Batches gather(const Frame& frame, const TreeMeshes::Viewer& viewer) {
    const Frustum frustum = frustum_within(viewer.clip_from_world, viewer.needed);
    // With very little detail, a few wider trees stand for many small ones.
    const double thinned_below = std::max(2 / frame.settings.trees.detail - 5, 1e-9);
    // As a shortcut, a shadow's outline is also coarser than the tree's own.
    const double outline_detail =
        std::clamp(frame.settings.trees.detail, 0.4, 1.0) *
        (frame.settings.render.shortcuts ? std::min(9 / viewer.leaf_texels, 1.0) : 1);
    Batches batches;
    for (const Grove& grove : frame.scene.groves) {
        if (!frustum.may_show(grove.bounds)) {
            continue;
        }
        for (const PlantedTree& planted : grove.trees) {
            const Tree& tree = planted.tree;
            const double texel_m =
                viewer.texel_m.x +
                viewer.texel_m.y * glm::distance(planted.bounds().centre(), glm::dvec3(viewer.place));
            const double texels = 0.55 * tree.crown_m * tree.height_m / (texel_m * texel_m);
            // Below a pixel or so, a tree shrinks away and leaves only the colour of the woodland floor.
            const double presence = glm::smoothstep(0.3, 1.0, texels);
            const std::uint64_t dice = dice_of(tree);
            const double kept = std::clamp(texels / thinned_below, 0.125, 1.0);
            if (presence == 0 || static_cast<double>(dice >> 40U & 1023U) >= 1024 * kept ||
                !frustum.may_show(planted.bounds())) {
                continue;
            }
            const double wanted = 3 + 1.5 * std::sqrt(texels * outline_detail) +
                                  frame.settings.trees.detail * leafiness * texels / viewer.leaf_texels;
            const double leaves = std::min<double>(wanted, TreeModel::most_leaves);
            std::vector<glm::vec4>& batch =
                batches[{batch_size(leaves, TreeModel::most_leaves), model_of(tree)}];
            batch.emplace_back(planted.foot() - frame.view.anchor(), leaves);
            batch.emplace_back(tree.crown_m * presence / std::sqrt(kept), tree.height_m * presence,
                               static_cast<double>(dice >> 8U & 1023U) / 1024,
                               static_cast<double>(dice >> 24U & 1023U) / 1024);
        }
    }
    return batches;
}

std::vector<GLuint> repeated(const std::vector<int>& indices, int vertices, int count) {
    std::vector<GLuint> all;
    for (int i = 0; i < count; ++i) {
        for (const int index : indices) {
            all.push_back(i * vertices + index);
        }
    }
    return all;
}

}  // namespace

TreeMeshes::TreeMeshes(const Scene& scene) {
    const auto load = [](const Part& part, const std::vector<TreeVertex>& vertices,
                         const gl::Buffer& indices) {
        glBindVertexArray(part.layout.name());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name());
        gl::fill(GL_ARRAY_BUFFER, part.vertices, vertices);
        gl::float_attribute(0, 3, GL_FLOAT, sizeof(TreeVertex), 0);
        gl::float_attribute(1, 4, GL_BYTE, sizeof(TreeVertex), offsetof(TreeVertex, normal_light));
        gl::float_attribute(2, 4, GL_BYTE, sizeof(TreeVertex), offsetof(TreeVertex, axis_breadth));
        glBindVertexArray(0);
    };
    if (scene.groves.empty()) {
        return;
    }
    constexpr int ring = 2 * TreeModel::limb_sides;
    std::vector<int> tube;
    for (int i = 0; i < ring; i += 2) {
        tube.insert(tube.end(), {i, (i + 2) % ring, i + 1, i + 1, (i + 2) % ring, (i + 3) % ring});
    }
    glBindVertexArray(0);
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, leaf_indices_, repeated({0, 1, 2, 0, 2, 3}, 4, TreeModel::most_leaves));
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, limb_indices_, repeated(tube, ring, most_limbs));
    for (const Grove& grove : scene.groves) {
        for (const PlantedTree& planted : grove.trees) {
            if (const int number = model_of(planted.tree); !models_.contains(number)) {
                const TreeModel grown = grow_tree(planted.tree.kind, number + 1);
                Model& model = models_[number];
                load(model.leaves, grown.leaves, leaf_indices_);
                load(model.limbs, grown.limbs, limb_indices_);
                model.limb_count = std::min(static_cast<int>(grown.limbs.size()) / ring, most_limbs);
                model.heart_outline = {grown.heart, grown.outline};
            }
        }
    }
}

void TreeMeshes::draw(const Frame& frame, std::string_view fragment, const Viewer& viewer) const {
    if (models_.empty()) {
        return;
    }
    const Settings& settings = frame.settings;
    gl::Program& program = frame.programs.use("tree.vert.glsl", fragment, {{"IS_TREE", true}});
    frame.bind_projection(program, viewer.clip_from_world, frame.view.anchor());
    frame.bind_wind(program);
    program.set("u_anchor", glm::vec2(frame.view.anchor()));
    program.set("u_viewer", glm::vec4(viewer.place - glm::dvec4(frame.view.anchor(), 0) * viewer.place.w));
    program.set("u_tint_variation", settings.trees.variation);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    for (const auto& [key, instances] : gather(frame, viewer)) {
        const auto [leaves, number] = key;
        const Model& model = models_.at(number);
        const auto draw_part = [&, &all = instances](const Part& part, glm::vec4 color, int triangles) {
            program.set("u_color", color);
            program.set("u_translucency", color.a * settings.grass.translucency);
            glBindVertexArray(part.layout.name());
            set_instances(instances_, all, 3, 2);
            frame.draw_triangles(triangles, GL_UNSIGNED_INT, all.size() / 2);
        };
        const Srgb color = number < variants ? settings.trees.broadleaf_color : settings.trees.conifer_color;
        program.set("u_heart", glm::vec3(model.heart_outline.x, leafiness, model.heart_outline.y));
        // A bare tree's leaves are drawn as twigs.
        const bool is_bare = frame.are_trees_bare && number < variants;
        program.set("u_bare", is_bare ? 1.0 : 0.0);
        draw_part(model.leaves, {is_bare ? 1.5F * settings.trees.bark_color.linear() : color.linear(), 1},
                  2 * leaves);
        if (const int limbs = std::min(is_bare ? 2 + leaves / 4 : (leaves + 20) / 45, model.limb_count);
            limbs > 0) {
            draw_part(model.limbs, {settings.trees.bark_color.linear(), 0},
                      2 * TreeModel::limb_sides * limbs);
        }
    }
}

}  // namespace sunfield
