#include "render/land/grass_blades.h"

#include "render/instances.h"

namespace sunfield {
namespace {

constexpr int most_blades_a_tile = 16384;

/// Blades this many pixels tall have shrunk to nothing: see grass.vert.glsl.
constexpr double least_pixels = 1.2;

/// The parameters of one kind of grass: lawn or meadow.
struct Sward {
    bool is_lawn = false;
    Interval height_m;
    double width_m = 0;
    double density = 0;          ///< The number of blades per square metre.
    double visible_density = 0;  ///< The density beyond which more blades would only be hidden by others.
    double blades_per_pixel = 0;
    double tile_m = 0;
    Box2 field{glm::dvec2(-1e9), glm::dvec2(1e9)};

    [[nodiscard]] double mean_height_m() const { return (height_m.from + height_m.to) / 2; }
};

Sward sward_of(const GrassSettings& settings, bool is_lawn) {
    const Interval heights = is_lawn ? settings.lawn_height_m : settings.meadow_height_m;
    Sward sward{is_lawn, {std::min(heights.from, heights.to), std::max(heights.from, heights.to)}};
    sward.width_m = settings.width_m.value_or(0.004 + 0.009 * sward.mean_height_m());
    sward.density = settings.density.value_or(4000) / (is_lawn ? 1 : 5);
    if (settings.count) {
        sward.density = *settings.count / std::pow(settings.field_m.value_or(100), 2);
    }
    const double blade_area = 0.6 * sward.width_m * sward.mean_height_m();
    sward.visible_density = std::min(sward.density, std::max(2.0, settings.budget / 30'000.0) / blade_area);
    sward.blades_per_pixel = 0.37e-6 * settings.budget;
    sward.tile_m =
        std::min(std::sqrt(most_blades_a_tile / sward.visible_density), 80 * sward.mean_height_m());
    if (settings.field_m || settings.count) {
        const double half_m = settings.field_m.value_or(100) / 2;
        sward.field = {glm::dvec2(-half_m), glm::dvec2(half_m)};
        sward.tile_m = half_m / std::max(5.0, std::ceil(half_m / sward.tile_m));
    }
    return sward;
}

/// Returns false only if the land cover leaves no room in the tile for this kind of grass.
bool may_grow(const Sward& sward, const Scene& scene, const Ground& ground, const Box2& tile) {
    if (ground.cover() == nullptr) {
        return true;
    }
    // Several points are sampled, because the cover's distances are accurate only near its edges: at their
    // finest they stop at half a metre.
    const int probes = std::clamp(static_cast<int>(std::ceil(sward.tile_m / 0.6)), 3, 8);
    const double town = scene.streets.at(tile.centre()) / 255;
    const double slack_m = std::min(0.45, sward.tile_m / probes);
    for (int i = 0; i < probes * probes; ++i) {
        const auto depths = ground.cover()->depths_at(
            tile.min + tile.size() * (glm::dvec2(glm::ivec2(i % probes, i / probes)) + 0.5) /
                           static_cast<double>(probes));
        const auto depth = [&](CoverKind kind) { return depths.at(static_cast<std::size_t>(kind)); };
        const double taken = std::max({depth(CoverKind::water), depth(CoverKind::road),
                                       depth(CoverKind::paving), depth(CoverKind::building)});
        const auto near = [&](CoverKind kind) {
            return depth(kind) > -std::max(slack_m, 0.75 * sward.tile_m / probes);
        };
        const bool lawn =
            near(CoverKind::lawn) || (town > 0.005 && (town < 0.99 || scene.land.terrain.has_relief));
        const bool wild = near(CoverKind::meadow) || near(CoverKind::wood) ||
                          (town < 0.1 && depth(CoverKind::lawn) < slack_m);
        if (taken < slack_m && (sward.is_lawn ? lawn : wild)) {
            return true;
        }
    }
    return false;
}

struct GrassTile {
    glm::ivec2 square;
    double pixel_m;  ///< The size of a pixel at the tile's nearest point.
};

/// Returns the tiles to draw, nearest first. It subdivides a quadtree until each block is a single tile, out
/// of view or out of range.
std::vector<GrassTile> tiles_in_view(const Frame& frame, const Ground& ground, const Sward& sward,
                                     const Frustum& frustum) {
    const Landscape& land = frame.scene.land;
    const glm::dvec3 eye = frame.view.camera.eye;
    constexpr int root = 1 << 20;
    std::vector<GrassTile> tiles;
    std::vector<std::pair<glm::ivec2, int>> pending{
        {glm::ivec2(glm::dvec2(eye) / sward.tile_m) - root / 2, root}};
    while (!pending.empty()) {
        const auto [square, count] = pending.back();
        pending.pop_back();
        const Box2 plan{glm::dvec2(square) * sward.tile_m, glm::dvec2(square + count) * sward.tile_m};
        glm::dvec2 heights = land.elevations_within(plan) - glm::dvec2(land.terrain.drops_within(plan).y, 0);
        if (count <= 4) {
            heights = glm::dvec2(land.terrain.z(plan.centre())) +
                      glm::dvec2(-0.7, 0.7) * (land.terrain.has_relief ? plan.size().x : 0);
        }
        const Box3 roots{{plan.min, heights.x}, {plan.max, heights.y}};
        const double pixel_m = frame.view.metres_per_pixel(std::max(roots.distance(eye), 0.01));
        if (sward.mean_height_m() < least_pixels * pixel_m ||
            plan.grown(-1e-6).overlap(sward.field).empty() ||
            !frustum.may_show(roots.grown(sward.height_m.to))) {
            continue;
        }
        if (count > 1) {
            for (const glm::ivec2 quarter : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
                pending.emplace_back(square + quarter * (count / 2), count / 2);
            }
        } else if (may_grow(sward, frame.scene, ground, plan)) {
            tiles.push_back({square, pixel_m});
        }
    }
    std::ranges::stable_sort(tiles, {}, &GrassTile::pixel_m);
    return tiles;
}

void set_sward(gl::Program& program, const Settings& settings, const Sward& sward) {
    const GrassSettings& grass = settings.grass;
    program.set("u_tile_side", sward.tile_m);
    program.set("u_seed", settings.render.seed);
    program.set("u_is_lawn", sward.is_lawn ? 1.0 : 0.0);
    program.set("u_density", glm::vec3(sward.density, sward.visible_density, sward.blades_per_pixel));
    program.set("u_size",
                glm::vec4(sward.height_m.from, sward.height_m.to, sward.width_m, grass.width_variation));
    program.set("u_shape", glm::vec4(grass.waist, grass.lean, grass.clumping, grass.root_shade));
    program.set("u_color", grass.color ? glm::vec4(grass.color->linear(), 1) : glm::vec4(0));
    program.set("u_wave",
                glm::vec3(settings.wind.bend, settings.wind.wave_number, settings.wind.still_below_m));
    program.set("u_translucency", grass.model == GrassModel::natural ? grass.translucency : 0);
}

/// Tiles keyed by their number of blades and the segments in a blade. The most blades come first, since those
/// tiles are nearest.
using Batches = std::map<std::pair<int, int>, std::vector<glm::vec4>, std::greater<>>;

Batches batch(const Frame& frame, const Sward& sward, const std::vector<GrassTile>& tiles) {
    const double area = sward.tile_m * sward.tile_m;
    const int most =
        std::min(most_blades_a_tile, static_cast<int>(std::ceil(sward.visible_density * area - 1e-6)));
    Batches batches;
    for (const GrassTile& tile : tiles) {
        const double pixels = sward.mean_height_m() / tile.pixel_m;
        const bool simple = frame.settings.grass.model == GrassModel::simple;
        const int segments = simple ? 2 : 1 + static_cast<int>(pixels > 9) + static_cast<int>(pixels > 36);
        const int blades = batch_size(area * sward.blades_per_pixel / (tile.pixel_m * tile.pixel_m), most);
        batches[{blades, segments}].emplace_back(
            glm::dvec2(tile.square) * sward.tile_m - glm::dvec2(frame.view.anchor()), tile.square);
    }
    return batches;
}

}  // namespace

void GrassBlades::bind_shape(int segments) {
    Shape& shape = shapes_.at(segments - 1);
    glBindVertexArray(shape.layout.name());
    if (std::exchange(shape.filled, true)) {
        return;
    }
    // Each blade is a strip of triangles, with eight vertex indices reserved for it.
    std::vector<GLuint> indices;
    for (int blade = 0; blade < most_blades_a_tile; ++blade) {
        for (int triangle = 0; triangle < 2 * segments - 1; ++triangle) {
            for (int corner = 0; corner < 3; ++corner) {
                indices.push_back(8 * blade + triangle + corner);
            }
        }
    }
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, shape.indices, indices);
}

void GrassBlades::draw(const Frame& frame, const Ground& ground, const glm::dmat4& clip_from_world) {
    const Settings& settings = frame.settings;
    if (!settings.grass.enabled || ground.layers().empty() ||
        ground.layers().front().slot != static_cast<std::size_t>(LayerSlot::grass)) {
        return;
    }
    for (const bool is_lawn : {true, false}) {
        if (is_lawn && ground.cover() == nullptr) {
            continue;
        }
        const Sward sward = sward_of(settings.grass, is_lawn);
        const Batches batches =
            batch(frame, sward, tiles_in_view(frame, ground, sward, Frustum(clip_from_world)));
        if (batches.empty()) {
            continue;
        }
        const std::vector<glm::vec3> base = sides_of_base(frame);
        gl::Program& program = frame.programs.use(
            "grass.vert.glsl", "plant.frag.glsl",
            ground.defines() + gl::Defines{{"SIMPLE", settings.grass.model == GrassModel::simple},
                                           {"IS_TREE", false},
                                           {"BASE_SIDES", base.size()}});
        if (!base.empty()) {
            program.set("u_base", base);
        }
        frame.bind_view(program);
        frame.bind_projection(program, clip_from_world, frame.view.anchor());
        frame.bind_wind(program);
        ground.bind(frame, program);
        program.set("u_eye", glm::vec3(frame.view.camera.eye - frame.view.anchor()));
        set_sward(program, settings, sward);
        glEnable(GL_DEPTH_TEST);
        glDisable(GL_CULL_FACE);
        for (const auto& [key, tiles] : batches) {
            const auto [blades, segments] = key;
            program.set("u_segments", static_cast<double>(segments));
            bind_shape(segments);
            set_instances(instances_, tiles, 0, 1);
            frame.draw_triangles(static_cast<std::size_t>(blades) * (2 * segments - 1), GL_UNSIGNED_INT,
                                 tiles.size());
        }
    }
}

}  // namespace sunfield
