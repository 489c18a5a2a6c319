// GLU's sweep-line tessellator needs no OpenGL context, and accepts holes that touch each other or the outer
// ring, which the constrained triangulation in GEOS 3.11 does not always do. It keeps its edges in a linked
// list, though, so large polygons go to our own sweep.
#include "mesh/triangulate.h"

#include <GL/glu.h>

#include <memory>
#include <span>

#include "core/fail.h"
#include "geo/plane_sweep.h"

namespace sunfield {
namespace {

struct Job {
    std::vector<glm::dvec3> points;
    std::vector<std::uint32_t> indices;
    GLenum error = 0;
};

void on_vertex(void* point, void* data) {
    Job& job = *static_cast<Job*>(data);
    job.indices.push_back(static_cast<std::uint32_t>(static_cast<glm::dvec3*>(point) - job.points.data()));
}

/// Serves as GLU's combine callback, and picks the nearest existing point. The rings of a valid polygon meet
/// only at points that one of them already has.
void on_meeting(const GLdouble* where, void** near, const GLfloat* /*weights*/, void** chosen,
                void* /*job*/) {
    const glm::dvec3 meeting(where[0], where[1], 0);
    const auto distance = [&](void* point) {
        return glm::distance(*static_cast<glm::dvec3*>(point), meeting);
    };
    *chosen = near[0];
    for (void* point : std::span(near, 4)) {
        if (point != nullptr && distance(point) < distance(*chosen)) {
            *chosen = point;
        }
    }
}

void on_error(GLenum error, void* job) {
    static_cast<Job*>(job)->error = error;
}

/// Asking for edge flags makes GLU give separate triangles, never strips or fans.
void on_edge_flag(GLboolean /*flag*/) {}

using Tessellator = std::unique_ptr<GLUtesselator, decltype(&gluDeleteTess)>;

Tessellator make_tessellator() {
    Tessellator tessellator(gluNewTess(), gluDeleteTess);
    gluTessCallback(tessellator.get(), GLU_TESS_VERTEX_DATA, reinterpret_cast<_GLUfuncptr>(on_vertex));
    gluTessCallback(tessellator.get(), GLU_TESS_COMBINE_DATA, reinterpret_cast<_GLUfuncptr>(on_meeting));
    gluTessCallback(tessellator.get(), GLU_TESS_ERROR_DATA, reinterpret_cast<_GLUfuncptr>(on_error));
    gluTessCallback(tessellator.get(), GLU_TESS_EDGE_FLAG, reinterpret_cast<_GLUfuncptr>(on_edge_flag));
    gluTessNormal(tessellator.get(), 0, 0, 1);
    return tessellator;
}

}  // namespace

std::vector<std::uint32_t> triangulate(const Polygon& polygon) {
    Job job;
    if (polygon.size() == 1 && is_convex(polygon[0])) {
        for (std::uint32_t i = 2; i < polygon[0].size(); ++i) {
            job.indices.insert(job.indices.end(), {0, i - 1, i});
        }
        return job.indices;
    }

    for (const Ring& ring : polygon) {
        for (const glm::dvec2 point : ring) {
            job.points.emplace_back(point, 0);
        }
    }
    if (std::optional<SweptPolygon> swept =
            job.points.size() > points_worth_a_sweep ? sweep(polygon) : std::nullopt) {
        return std::move(swept->triangles);
    }
    thread_local const Tessellator tessellator = make_tessellator();
    glm::dvec3* point = job.points.data();
    gluTessBeginPolygon(tessellator.get(), &job);
    for (const Ring& ring : polygon) {
        gluTessBeginContour(tessellator.get());
        for (std::size_t i = 0; i < ring.size(); ++i, ++point) {
            gluTessVertex(tessellator.get(), &point->x, point);
        }
        gluTessEndContour(tessellator.get());
    }
    gluTessEndPolygon(tessellator.get());
    if (job.error != 0) {
        fail("the roof at x = {:.1f} m, y = {:.1f} m could not be triangulated (GLU error {}).",
             job.points[0].x, job.points[0].y, job.error);
    }
    return std::move(job.indices);
}

}  // namespace sunfield
