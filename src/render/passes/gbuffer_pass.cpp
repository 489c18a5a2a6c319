#include "render/passes/gbuffer_pass.h"

#include <glm/gtc/matrix_access.hpp>

#include <algorithm>
#include <array>

#include "render/passes/depth_ranges.h"

namespace sunfield {
namespace {

constexpr std::array<GLuint, 4> nothing{};

/// Clears the G-buffer, which is bound, or at least the part that the frame covers. llvmpipe clears texels of
/// this size one by one, and copies them faster.
void clear_surfaces(const Frame& frame, const gl::Texture& surfaces) {
    if (!gl::is_llvmpipe()) {
        glClearBufferuiv(GL_COLOR, 0, nothing.data());
        return;
    }
    constexpr int rows = 16;
    const glm::ivec2 size = surfaces.size();
    const std::vector<glm::uvec4> zeros(static_cast<std::size_t>(size.x) * rows, glm::uvec4(0));
    surfaces.bind();
    for (const glm::ivec4 box : frame.covered ? *frame.covered : PixelBoxes{{0, 0, size}}) {
        for (int y = box.y, end = std::min(box.y + box.w, size.y); y < end; y += rows) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, box.x, y, box.z, std::min(rows, end - y), GL_RGBA_INTEGER,
                            GL_UNSIGNED_INT, zeros.data());
        }
    }
}

/// Marks the stencil wherever `draw` draws, so that the costly shader of the ground can be confined to there.
void mark_ground(const auto& draw) {
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    draw();
    glDisable(GL_STENCIL_TEST);
}

void cover_where_marked(const Frame& frame, bool is_marked, bool behind_all) {
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, is_marked ? 1 : 0, 1);
    glStencilMask(0);  // A driver tests the stencil before it shades only if nothing can be written to it.
    frame.cover_target(behind_all);
    glStencilMask(~0U);
    glDisable(GL_STENCIL_TEST);
}

void write_emission(bool wanted) {
    constexpr std::array<GLenum, 2> both{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(wanted ? 2 : 1, both.data());
}

/// Draws the near, detailed buildings first, and then those whose shaders are cheaper. A software rasteriser
/// runs all of a shader on every pixel, so there the roofs have one of their own, which knows nothing of
/// windows.
void draw_buildings(const Frame& frame, const GpuScene& gpu_scene, const glm::dmat4& clip_from_world,
                    const gl::Texture* in_front, bool with_glass) {
    using Part = BuildingMeshes::Part;
    const Facades& facades = gpu_scene.facades;
    const bool sees_all = facades.are_see_through() || frame.view.camera.eye != gpu_scene.buildings.eye();
    const auto draw = [&](FacadeDetail program, Part part, const auto& is_wanted) {
        const auto wants = [&](const TileLod& lod) {
            return is_wanted(facades.possible(lod.facades)) && (sees_all || !lod.is_hidden);
        };
        if (std::ranges::any_of(gpu_scene.buildings.details(), wants)) {
            gpu_scene.buildings.draw(frame, facades.use(frame, in_front, program),
                                     {.clip_from_world = clip_from_world,
                                      .size = frame.view.size,
                                      .faces = facades.are_see_through() ? BuildingMeshes::Faces::outward
                                                                         : BuildingMeshes::Faces::front,
                                      .wants = wants,
                                      .with_glass = with_glass,
                                      .prefers_fronts = true,
                                      .part = part});
        }
    };
    const bool splits = gpu_scene.buildings.can_split() && facades.have_windows();
    if (splits) {
        const std::size_t before = frame.counts.triangles;
        draw(FacadeDetail::roofs, Part::roofs, [](FacadeDetail own) { return own != FacadeDetail::plain; });
        frame.counts.roof_triangles += frame.counts.triangles - before;
    }
    for (const FacadeDetail detail : {FacadeDetail::full, FacadeDetail::flat, FacadeDetail::plain}) {
        draw(detail, splits && detail != FacadeDetail::plain ? Part::walls : Part::all,
             [&](FacadeDetail own) { return own == detail; });
    }
}

/// Draws only the depth of the nearest decorated buildings, a little further away than they are. In a street
/// they hide most of what is drawn, and their own shader is too costly to run on walls that others will
/// cover.
void draw_occluders(const Frame& frame, const GpuScene& gpu_scene, const glm::dmat4& clip_from_world) {
    const BuildingMeshes& buildings = gpu_scene.buildings;
    if (!buildings.can_split() || !frame.scene.is_decorated || buildings.atlas() != nullptr ||
        gpu_scene.facades.are_see_through()) {
        return;
    }
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 64);
    const auto is_near = [](const TileLod& lod) {
        return lod.facades == FacadeDetail::full && !lod.is_hidden;
    };
    const std::size_t before = frame.counts.triangles;
    buildings.draw(frame, frame.programs.use("depth.vert.glsl", "depth.frag.glsl"),
                   {.clip_from_world = clip_from_world, .size = frame.view.size, .wants = is_near});
    frame.counts.occluder_triangles += frame.counts.triangles - before;
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/// Draws the raised ways and the props.
void draw_scenery(const Frame& frame, const GpuScene& gpu_scene, const glm::dmat4& clip_from_world) {
    const Facades& facades = gpu_scene.facades;
    glEnable(GL_DEPTH_TEST);
    if (!frame.scene.prop_groups.empty()) {
        gl::Program& program = frame.programs.use("prop.vert.glsl", "prop.frag.glsl",
                                                  {{"SHADED", true}, {"EMISSION", facades.emit()}});
        facades.bind_for_props(frame, program);
        gpu_scene.props.draw(
            frame, program,
            {clip_from_world, 0, (frame.is_prepass ? 1.2 : 0.35) / frame.settings.trees.detail,
             !facades.are_see_through()});
    }
    if (gpu_scene.raised_ways.exist()) {
        gl::Program& program =
            frame.programs.use("ribbon.vert.glsl", "ribbon.frag.glsl",
                               {{"RAISED", true}, {"RELIEF", false}, {"EMISSION", facades.emit()}});
        const auto color_of = [&](LayerSlot slot) {
            return frame.settings.layers.at(static_cast<std::size_t>(slot)).color.linear();
        };
        program.set("u_asphalt", color_of(LayerSlot::road));
        program.set("u_flags", color_of(LayerSlot::paving));
        program.set("u_grass", color_of(LayerSlot::grass));
        program.set("u_noise", facades.noise());
        gpu_scene.raised_ways.draw(frame, program, clip_from_world, frame.view.size);
    }
}

/// Returns false if every ground texture repeats at too small a scale to be seen from this view.
bool shows_detail(const Frame& frame, const Ground& ground) {
    const glm::dvec3 eye = frame.view.camera.eye;
    double tile_m = 0;
    for (const GroundLayer& layer : ground.layers()) {
        tile_m = std::max({tile_m, layer.settings.tile_m.from, layer.settings.tile_m.to});
    }
    const double least_repeat_px = frame.settings.render.shortcuts ? 24 : 4;
    const double seen_within_m = tile_m / least_repeat_px / frame.view.metres_per_pixel(1);
    if (frame.view.camera.orthographic()) {
        return seen_within_m > 1;
    }
    const double top = frame.scene.land.elevations_within(Box2{eye, eye}.grown(seen_within_m)).y;
    return !frame.is_prepass && eye.z - top < seen_within_m;
}

/// Returns either no ripples or exactly `Ripple::most`, so that one extra shader variant serves any number.
std::vector<glm::vec4> ripples_of(const Frame& frame) {
    std::vector<glm::vec4> ripples;
    if (frame.selection != nullptr && !frame.selection->ripples.empty() && !frame.is_prepass) {
        for (const Ripple& ripple : frame.selection->ripples) {
            ripples.emplace_back(ripple.place - glm::dvec2(frame.view.anchor()), 1 / ripple.reach_m,
                                 ripple.age);
        }
        ripples.resize(Ripple::most, glm::vec4(0, 0, 1, 1));
    }
    return ripples;
}

}  // namespace

void GBufferPass::clear(const Frame& frame) {
    surfaces_.bind(GL_RGBA32UI, frame.view.size);
    clear_surfaces(frame, surfaces_.texture());
}

void GBufferPass::draw_objects(const Frame& frame, GpuScene& gpu_scene, Layer layer) {
    const Facades& facades = gpu_scene.facades;
    if (layer == Layer::next) {
        std::swap(surfaces_, in_front_);
    }
    if (facades.emit()) {
        emission_.allocate(GL_RGBA16F, frame.view.size);
    }
    depth_.allocate(GL_DEPTH24_STENCIL8, frame.view.size);
    surfaces_.bind(GL_RGBA32UI, frame.view.size);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                           facades.emit() ? emission_.name() : 0, 0);
    clear_surfaces(frame, surfaces_.texture());
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);

    const View& view = frame.view;
    const Pass pass = frame.settings.pass;
    const glm::dvec4 viewer =
        view.camera.orthographic() ? glm::dvec4(-view.camera.axes()[2], 0) : glm::dvec4(view.camera.eye, 1);
    const glm::dvec2 pixel_m(view.metres_per_pixel(0), view.metres_per_pixel(1) - view.metres_per_pixel(0));
    in_depth_ranges(frame, [&](const glm::dmat4& clip_from_world) {
        if (pass == Pass::color && !frame.is_prepass) {
            if (layer == Layer::nearest) {
                draw_occluders(frame, gpu_scene, clip_from_world);
            }
            gpu_scene.grass.draw(frame, gpu_scene.ground, clip_from_world);
        }
        if (pass != Pass::layers) {
            gpu_scene.trees.draw(frame, "plant.frag.glsl", {clip_from_world, viewer, pixel_m, 9});
        }
        if (pass != Pass::layers) {
            write_emission(facades.emit());
            draw_scenery(frame, gpu_scene, clip_from_world);
            write_emission(false);
        }
        if (!frame.scene.tiles.empty() && layer != Layer::behind_all) {
            write_emission(facades.emit());
            draw_buildings(frame, gpu_scene, clip_from_world,
                           layer == Layer::next ? &in_front_.texture() : nullptr,
                           layer != Layer::behind_glass);
            write_emission(false);
        }
    });
}

void GBufferPass::draw_paint(const Frame& frame, const GpuScene& gpu_scene) {
    paint_.bind(GL_RGBA8, frame.view.size);
    glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
    if (frame.is_prepass) {
        return;  // It reads blank paint, which spares a second variant of the ground's shader.
    }
    gl::Program& program = frame.programs.use(
        "ribbon.vert.glsl", "ribbon.frag.glsl",
        {{"RAISED", false}, {"RELIEF", frame.scene.land.terrain.has_relief}, {"EMISSION", false}});
    program.set("u_terrain_depths", terrain_depths_.texture());
    program.set("u_noise", gpu_scene.facades.noise());
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gpu_scene.paint.draw(frame, program, frame.view.clip_from_world(0.1, 1e5), frame.view.size);
    glDisable(GL_BLEND);
}

void GBufferPass::draw_floor(const Frame& frame) {
    const Base& base = frame.scene.base;
    std::vector<glm::vec3> corners;
    for (const glm::dvec2 corner : base.outline) {
        corners.emplace_back(corner - glm::dvec2(frame.view.anchor()), 0);
    }
    // This projection has its near plane a centimetre from the eye, and no far one.
    const glm::dmat4 usual = frame.view.clip_from_world(1, 2);
    const glm::dmat4 clip_from_world = glm::row(usual, 2, glm::row(usual, 3) - glm::dvec4(0, 0, 0, 0.02));
    frame.bind_projection(frame.programs.use("depth.vert.glsl", "depth.frag.glsl"), clip_from_world,
                          frame.view.anchor());
    glBindVertexArray(base_layout_.name());
    gl::fill(GL_ARRAY_BUFFER, base_corners_, corners);
    gl::float_attribute(0, 3, GL_FLOAT, sizeof(glm::vec3), 0);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    mark_ground([&] { glDrawArrays(GL_TRIANGLE_FAN, 0, static_cast<GLsizei>(corners.size())); });
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    const std::vector<glm::vec3> sides = sides_of_base(frame);
    gl::Program& program = frame.programs.use_on_screen("floor.frag.glsl", {{"BASE_SIDES", sides.size()}});
    frame.bind_view(program);
    program.set("u_base", sides);
    program.set("u_base_light", glm::vec4(frame.daylight.to_sun, base.depth_m));
    cover_where_marked(frame, false, true);
}

void GBufferPass::draw_ground(const Frame& frame, GpuScene& gpu_scene) {
    Ground& ground = gpu_scene.ground;
    const bool has_relief = frame.scene.land.terrain.has_relief;
    if (has_relief) {
        terrain_depths_.bind(GL_R32UI, frame.view.size);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D, depth_.name(), 0);
        glClearBufferuiv(GL_COLOR, 0, nothing.data());
        gl::Program& program = frame.programs.use("terrain.vert.glsl", "terrain.frag.glsl",
                                                  {{"RELIEF", true}, {"ONE_TERRAIN_GRID", false}});
        ground.bind_terrain(frame, program);
        mark_ground([&] {
            in_depth_ranges(frame, [&](const glm::dmat4& clip_from_world) {
                gpu_scene.terrain.draw(frame, program, clip_from_world);
            });
        });
    }

    const bool has_paint = gpu_scene.paint.exist();
    if (has_paint) {
        draw_paint(frame, gpu_scene);
    }
    const Settings& settings = frame.settings;
    const bool has_base = frame.transparency() != Transparency::ground && !frame.scene.base.outline.empty();
    const GroundTextures* textures = shows_detail(frame, ground) ? &ground.textures(settings) : nullptr;
    const std::vector<glm::vec4> ripples = ripples_of(frame);
    surfaces_.bind(GL_RGBA32UI, frame.view.size);
    if (has_base) {
        draw_floor(frame);
    }
    gl::Program& program = frame.programs.use_on_screen(
        "ground.frag.glsl",
        ground.defines() + gl::Defines{{"DETAIL", textures != nullptr},
                                       {"RIPPLES", ripples.size()},
                                       {"PAINT", has_paint},
                                       {"BUMPS", textures != nullptr && textures->has_bumps()},
                                       {"SHOW_WEIGHTS", settings.blend.view != GroundView::blend &&
                                                            settings.blend.view != GroundView::checker}});
    frame.bind_view(program);
    ground.bind(frame, program);
    if (textures != nullptr) {
        textures->bind(program);
    }
    program.set("u_paint", paint_.texture());
    if (!ripples.empty()) {
        program.set("u_ripples", ripples);
    }
    program.set("u_translucency", settings.grass.enabled && settings.grass.model == GrassModel::natural
                                      ? settings.grass.translucency
                                      : 0);
    program.set("u_terrain_depths", terrain_depths_.texture());
    program.set("u_water", glm::vec4(settings.water.color.linear(), 1 / settings.water.clarity_m));
    program.set("u_waves",
                glm::vec4(settings.water.waves, glm::dvec2(direction_at(settings.wind.bearing_deg, 0)),
                          settings.elapsed_s));
    if (has_relief || has_base) {
        cover_where_marked(frame, true, !has_relief);
    } else {
        frame.cover_target(true);
    }
}

void GBufferPass::bind(const Frame& frame, gl::Program& program) const {
    frame.bind_view(program);
    program.set("u_surfaces", surfaces_.texture());
    program.set("u_emission", emission_);
}

}  // namespace sunfield
