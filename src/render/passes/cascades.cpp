#include "render/passes/cascades.h"

#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>
#include <cmath>

namespace sunfield {
namespace {

/// This border is kept free at each side of a map, for snapping, filtering and the bias.
constexpr int border_texels = 16;

/// Nearer than this, one map is fine enough for everything.
constexpr double first_split_m = 6;

struct Sphere {
    glm::dvec3 centre;
    double radius;
};

/// Returns a bounding sphere for a slice of the view. Every tile gets the radius of the tile in the picture's
/// corner, which needs the largest.
Sphere around_slice(const View& view, double near, double far) {
    const glm::dvec2 half = glm::dvec2(view.size) / 2.0 + 1.0;
    const double slope = view.camera.orthographic() ? 0 : glm::length(half) * view.metres_per_pixel(1);
    const double middle = std::min(far, (near + far) / 2 * (1 + slope * slope));

    // The radius is measured with a fixed camera, so that rounding cannot change it as the real one moves.
    View level = view.whole();
    level.camera.eye = {};
    level.camera.bearing_deg = level.camera.pitch_deg = 0;
    level.camera.shift = std::abs(level.camera.shift);
    const glm::dvec2 outermost =
        glm::dvec2(view.picture_size) - glm::dvec2(glm::min(view.size, view.picture_size)) / 2.0;
    double radius = 0;
    for (const glm::dvec3 corner : corners({{outermost - half, near}, {outermost + half, far}})) {
        radius =
            std::max(radius, glm::distance(level.point(corner, corner.z), level.point(outermost, middle)));
    }
    View steady = view;
    steady.jitter = {};
    return {steady.point(glm::dvec2(view.size) / 2.0, middle), radius};
}

/// Returns the box around everything that buildings and trees can shade, or hide the sky from.
Box3 receivers(const Scene& scene, const CascadeRequest& request) {
    Box3 box = scene.standing;
    const double longest_m = box.size().z / std::max(request.to_light.z, 0.002);
    box.min.z =
        std::min(box.min.z, scene.land.elevations_within(plan(box).grown(std::min(longest_m, 1000.0))).x);
    const glm::dvec2 reach = request.to_light * (box.size().z / std::max(request.to_light.z, 0.002));
    box.add({box.min - glm::dvec3(reach, 0), box.max - glm::dvec3(reach, 0)});
    const glm::dvec3 margin(request.margin_m, request.margin_m, 0);
    return {box.min - margin, box.max + margin};
}

/// Returns bounds on the depths at which a view sees a box. They do not change as the camera turns.
Box<glm::dvec1> steady_depths(const View& view, const Box3& box) {
    if (view.camera.orthographic()) {
        return view.depths_within(box);
    }
    const glm::dvec3 eye = view.camera.eye;
    double farthest = 0;
    for (const glm::dvec3 corner : corners(box)) {
        farthest = std::max(farthest, glm::distance(eye, corner));
    }
    const double longest_ray =
        std::max(glm::distance(eye, view.point({0, 0}, 1)), glm::distance(eye, view.point(view.size, 1)));
    const glm::dvec2 reach(2 * farthest * longest_ray);
    const Box3 layer{{glm::dvec2(eye) - reach, box.min.z}, {glm::dvec2(eye) + reach, box.max.z}};
    return view.depths_within(layer).overlap(
        {glm::dvec1(box.distance(eye) / longest_ray), glm::dvec1(farthest)});
}

class Fitter {
public:
    Fitter(const View& view, const Scene& scene, const CascadeRequest& request)
        : view_(view),
          request_(request),
          standing_(scene.standing),
          lowest_z_(std::min(standing_.min.z,
                             scene.land.lowest_m - scene.land.terrain.drop(scene.land.terrain.tangent_point +
                                                                           glm::dvec2(standing_.size())))) {
        const glm::dvec3 light = request.to_light;
        const bool overhead = glm::length(glm::dvec2(light)) < 1e-9;
        const glm::dvec3 across =
            overhead ? glm::dvec3(1, 0, 0) : glm::normalize(glm::dvec3(-light.y, light.x, 0));
        axes_ = {across, glm::cross(light, across), light};
        const auto add = [&](const Box3& box) {
            for (const glm::dvec3 corner : corners(box)) {
                casters_.add(corner * axes_);
            }
        };
        std::ranges::for_each(scene.tiles, add, &Tile::bounds);
        std::ranges::for_each(scene.groves, add, &Grove::bounds);
    }

    /// Splits the depths logarithmically into `count` slices, and fits a map to each.
    [[nodiscard]] Cascades split(double near, double far, int count) const {
        Cascades cascades{axes_, casters_.max.z + 1, casters_.min.z - 1, request_.map_size, {}};
        const double start = std::clamp(near, std::min(first_split_m, far / 2), far);
        for (int i = 1; i <= count; ++i) {
            const double end = start * std::pow(far / start, static_cast<double>(i) / count);
            cascades.maps.push_back(fit(near, end));
            near = end * (1 - cascade_blend);
        }
        return cascades;
    }

private:
    [[nodiscard]] Cascade fit(double near, double far) const {
        const Sphere sphere = around_slice(view_, near, far);
        const double radius = sphere.radius + request_.margin_m;
        Cascade map{.far_m = far};
        for (int axis = 0; axis < 2; ++axis) {
            // The window takes the narrowest of three bounds: the sphere, the low cylinder of it that is
            // built on, and the whole site.
            const glm::dvec3 along = axes_[axis];
            const std::array<glm::dvec2, 3> half_widths_and_centres{{
                {radius, glm::dot(along, sphere.centre)},
                {radius * glm::length(glm::dvec2(along)) + along.z * standing_.size().z / 2,
                 glm::dot(along, glm::dvec3(glm::dvec2(sphere.centre), standing_.centre().z))},
                {casters_.size()[axis] / 2, casters_.centre()[axis]},
            }};
            const glm::dvec2 narrowest =
                std::ranges::min(half_widths_and_centres, {}, [](glm::dvec2 bound) { return bound.x; });
            const double texel = 2 * narrowest.x / (request_.map_size - 2 * border_texels);
            map.texel_m[axis] = texel;
            map.corner[axis] =
                (std::round(narrowest.y / texel) - std::floor(request_.map_size / 2.0)) * texel;
        }
        const Box2 seen = seen_between(near, far).grown(request_.margin_m + view_.metres_per_pixel(far));
        const auto to_clip = [&](glm::dvec2 place, int texels) {
            return ((place - map.corner) / map.texel_m + static_cast<double>(texels)) *
                       (2.0 / request_.map_size) -
                   1.0;
        };
        map.needed = Box2{to_clip(seen.min, -border_texels), to_clip(seen.max, border_texels)}.overlap(
            {{-1, -1}, {1, 1}});
        return map;
    }

    /// Returns the light-space bounds of the part of a slice of the view that is low enough to be shaded.
    [[nodiscard]] Box2 seen_between(double near, double far) const {
        const std::array<glm::dvec3, 8> pixels = corners({{0, 0, near}, {view_.size, far}});
        Box2 seen;
        for (std::size_t edge = 0; edge < 24; ++edge) {
            const glm::dvec3 from = pixels.at(edge / 3);
            const glm::dvec3 to = pixels.at(edge / 3 ^ 1U << edge % 3);
            const glm::dvec3 a = view_.point(from, from.z);
            const glm::dvec3 b = view_.point(to, to.z);
            const double z = std::clamp(a.z, lowest_z_ - 1, standing_.max.z + 1);
            if (z == a.z || (z - a.z) * (z - b.z) <= 0) {
                seen.add(glm::dvec2(glm::mix(a, b, z == a.z ? 0 : (z - a.z) / (b.z - a.z)) * axes_));
            }
        }
        return seen;
    }

    View view_;
    CascadeRequest request_;
    Box3 standing_;
    double lowest_z_;
    glm::dmat3 axes_{1};
    Box3 casters_;
};

double coarseness(const Cascades& cascades) {
    const glm::dvec2 texel = cascades.maps.front().texel_m;
    return std::sqrt(texel.x * texel.y);
}

/// Returns the map size that gives each map the wanted density in the middle of its slice. The size changes
/// in steps, so that it holds still through small moves of the camera.
int side_for(const Cascades& cascades, const View& view, double near, double density) {
    constexpr int step = 256;
    double share = 0;
    for (const Cascade& map : cascades.maps) {
        const double pixel_m =
            view.metres_per_pixel(std::sqrt(std::max(near, first_split_m) * std::abs(map.far_m)));
        share = std::max(share, std::sqrt(map.texel_m.x * map.texel_m.y) * density / pixel_m);
        near = map.far_m;
    }
    const auto steps = static_cast<int>(std::ceil(std::min(share, 1.0) * cascades.map_size / step));
    return density > 0 ? std::min(std::max(steps, 2) * step, cascades.map_size) : cascades.map_size;
}

}  // namespace

glm::dmat4 Cascades::clip_from_world(const Cascade& map) const {
    const glm::dvec2 end = map.corner + map.texel_m * static_cast<double>(map_size);
    return glm::ortho(map.corner.x, end.x, map.corner.y, end.y, -top_m, -bottom_m) *
           glm::dmat4(glm::transpose(axes));
}

Cascades fit_cascades(const View& view, const Scene& scene, const CascadeRequest& request) {
    const Box<glm::dvec1> depths = steady_depths(view.whole(), receivers(scene, request));
    const Fitter fitter(view, scene, request);
    if (depths.empty() || depths.max.x <= 0) {
        return fitter.split(0, 1, 1);
    }
    const auto shrunk = [&](const Cascades& full, double near, double far) {
        CascadeRequest smaller = request;
        smaller.map_size = side_for(full, view, near, request.density);
        return smaller.map_size == request.map_size
                   ? full
                   : Fitter(view, scene, smaller).split(near, far, static_cast<int>(full.maps.size()));
    };
    if (view.camera.orthographic()) {
        return shrunk(fitter.split(depths.min.x, depths.max.x, 1), depths.min.x, depths.max.x);
    }

    // Depths move in steps, so that the maps keep their scale through small moves of the camera.
    constexpr double steps_per_doubling = 3;
    const auto step_of = [&](double depth) { return std::log2(std::max(depth, 0.01)) * steps_per_doubling; };
    const double near =
        depths.min.x < first_split_m ? 0 : std::exp2(std::floor(step_of(depths.min.x)) / steps_per_doubling);
    const double far = std::exp2(std::ceil(step_of(depths.max.x)) / steps_per_doubling);

    // Each map costs a pass over the buildings, so another is added only for a clearly visible gain.
    const Cascades finest = fitter.split(near, far, request.most_maps);
    const double good_enough = std::max(1.6 * coarseness(finest), view.metres_per_pixel(near));
    for (int count = 1; count < request.most_maps; ++count) {
        if (const Cascades fewer = fitter.split(near, far, count); coarseness(fewer) <= good_enough) {
            return shrunk(fewer, near, far);
        }
    }
    return shrunk(finest, near, far);
}

}  // namespace sunfield
