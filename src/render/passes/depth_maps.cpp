#include "render/passes/depth_maps.h"

#include <algorithm>
#include <array>
#include <utility>

namespace sunfield {
namespace {

/// In drafts, an outdated far map is redrawn once in this many pictures.
constexpr std::size_t turns = 4;

/// Returns whether the drawn map holds all the needed part of the wanted one, which may be offset by some
/// texels.
bool covers(const Cascade& drawn, const Cascade& wanted, int map_size) {
    if (drawn.texel_m != wanted.texel_m) {
        return false;
    }
    const glm::dvec2 aside = (wanted.corner - drawn.corner) / drawn.texel_m * (2.0 / map_size);
    return drawn.needed.distance(wanted.needed.min + aside) == 0 &&
           drawn.needed.distance(wanted.needed.max + aside) == 0;
}

/// Sets the scissor around a part of a map, which is given as x and y of clip space. Returns its texels.
std::size_t confine_to(const Box2& part, int map_size) {
    const glm::ivec2 low = glm::floor((part.min + 1.0) * (map_size / 2.0));
    const glm::ivec2 high = glm::ceil((part.max + 1.0) * (map_size / 2.0));
    glScissor(low.x, low.y, high.x - low.x, high.y - low.y);
    return static_cast<std::size_t>(high.x - low.x) * (high.y - low.y);
}

}  // namespace

void DepthMaps::draw(const Frame& frame, const GpuScene& gpu_scene, const CascadeRequest& request) {
    const Cascades wanted = fit_cascades(frame.view, frame.scene, request);
    for (std::size_t map = 0; map < wanted.maps.size(); ++map) {
        draw_one(frame, gpu_scene, wanted, map);
    }
}

void DepthMaps::draw_one(const Frame& frame, const GpuScene& gpu_scene, const Cascades& wanted,
                         std::size_t map) {
    const auto light_of = [](const Cascades& one) {
        return std::tie(one.axes, one.top_m, one.bottom_m, one.map_size);
    };
    if (light_of(wanted) != light_of(cascades_) || std::ssize(wanted.maps) > maps_.layers()) {
        forget();
    }
    if (std::exchange(edition_, gpu_scene.buildings.edition()) != gpu_scene.buildings.edition()) {
        outdate();
    }
    cascades_ = wanted;
    turn_ += map == 0 ? 1 : 0;
    Cascade& drawn = drawn_.at(map);
    const Cascade& asked = wanted.maps[map];
    const bool may_lag = frame.is_draft && map > 0;
    const bool is_due = is_outdated_.at(map) && (!may_lag || turn_ % turns == map);
    const bool is_in_place = drawn.corner == asked.corner && drawn.texel_m == asked.texel_m;
    if (!is_due && (is_in_place || may_lag) && covers(drawn, asked, wanted.map_size)) {
        return;
    }
    // A map that has not moved is likely to stay in place, so it is worth drawing in full.
    const bool is_kept = may_lag ? drawn.texel_m == asked.texel_m : is_in_place && !is_due;
    drawn = asked;
    drawn.needed = is_kept ? Box2{{-1, -1}, {1, 1}} : asked.needed;
    is_outdated_.at(map) = false;
    const bool spans = content_ == Content::spans;
    const int layers = std::max(static_cast<int>(wanted.maps.size()), maps_.layers());
    if (layers != maps_.layers() || maps_.size().x != wanted.map_size) {
        maps_.allocate(spans ? span_format_ : GL_DEPTH_COMPONENT32F, glm::ivec2(wanted.map_size),
                       spans ? GL_NEAREST : GL_LINEAR, layers);
        written_.fill(whole_target());
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, wanted.map_size, wanted.map_size);
    maps_.bind();
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE,
                    spans ? GL_NONE : GL_COMPARE_REF_TO_TEXTURE);
    (spans ? glEnable : glDisable)(GL_BLEND);
    glBlendEquation(GL_MIN);
    glEnable(GL_SCISSOR_TEST);
    draw_layer(frame, gpu_scene, static_cast<int>(map));
    glDisable(GL_SCISSOR_TEST);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
}

void DepthMaps::draw_layer(const Frame& frame, const GpuScene& gpu_scene, int layer) {
    const bool spans = content_ == Content::spans;
    glFramebufferTextureLayer(GL_FRAMEBUFFER, spans ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                              maps_.name(), 0, layer);
    const Cascade& map = drawn_.at(layer);
    // A view reads a small part of a map that is fitted to a sphere. The rest is kept clear, by clearing only
    // what was drawn last, which is much of the cost of a shadow on a software rasteriser.
    const Box2 stale = std::exchange(written_.at(layer), map.needed);
    if (!stale.empty()) {
        frame.counts.cleared_texels +=
            confine_to(stale.size().x * stale.size().y < 1.6 ? stale : whole_target(), cascades_.map_size);
        if (spans) {
            constexpr std::array<GLfloat, 4> nothing{1e4F, 0};
            glClearBufferfv(GL_COLOR, 0, nothing.data());
        } else {
            glClear(GL_DEPTH_BUFFER_BIT);
        }
    }
    if (map.needed.empty()) {
        return;
    }
    confine_to(map.needed, cascades_.map_size);
    const glm::dmat4 clip_from_world = cascades_.clip_from_world(map);
    const char* fragment = spans ? "span.frag.glsl" : "depth.frag.glsl";
    gpu_scene.buildings.draw(frame, frame.programs.use("depth.vert.glsl", fragment),
                             {.clip_from_world = clip_from_world,
                              .size = glm::ivec2(cascades_.map_size),
                              .faces = spans ? BuildingMeshes::Faces::all : BuildingMeshes::Faces::front,
                              .needed = map.needed,
                              .with_glass = frame.settings.import.glass_transmittance < 0.5});
    if (gpu_scene.raised_ways.exist()) {
        glEnable(GL_DEPTH_TEST);
        gpu_scene.raised_ways.draw(frame, frame.programs.use("depth.vert.glsl", fragment), clip_from_world,
                                   glm::ivec2(cascades_.map_size), map.needed);
    }
    if (!frame.scene.prop_groups.empty()) {
        gpu_scene.props.draw(frame, frame.programs.use("prop.vert.glsl", fragment, {{"SHADED", false}}),
                             {clip_from_world, std::sqrt(map.texel_m.x * map.texel_m.y),
                              (spans ? 4 : 0.9) / frame.settings.trees.detail, !spans, map.needed});
    }
    // Leaves finer than the picture can show would be wasted.
    const double texel_m =
        std::max(std::sqrt(map.texel_m.x * map.texel_m.y), 0.5 * frame.view.metres_per_pixel(map.far_m / 2));
    gpu_scene.trees.draw(frame, fragment,
                         {clip_from_world,
                          {cascades_.axes[2], 0},
                          {std::max(texel_m, 0.04), 0},
                          spans ? 150.0 : 30.0,
                          map.needed});
}

void DepthMaps::bind(const Frame& frame, gl::Program& program) const {
    const glm::dvec3 anchor = frame.view.anchor() * cascades_.axes;
    glm::mat4 windows(0);
    glm::vec3 ends(1e30F);
    for (int i = 0; i < std::ssize(cascades_.maps); ++i) {
        const Cascade& map = cascades_.maps[i];
        const glm::dvec2 size_m = map.texel_m * static_cast<double>(cascades_.map_size);
        windows[i] = glm::vec4(1.0 / size_m, (glm::dvec2(anchor) - drawn_.at(i).corner) / size_m);
        if (i + 1 < std::ssize(cascades_.maps)) {
            ends[i] = static_cast<float>(map.far_m);
        }
    }
    const double range_m = cascades_.top_m - cascades_.bottom_m;
    program.set("u_maps", maps_);
    program.set("u_map_axes", glm::mat3(cascades_.axes));
    program.set("u_map_windows", windows);
    program.set("u_map_depth", glm::vec2(-1 / range_m, (cascades_.top_m - anchor.z) / range_m));
    program.set("u_map_size", static_cast<double>(cascades_.map_size));
    program.set("u_map_ends", ends);
}

}  // namespace sunfield
