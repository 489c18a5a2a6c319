#include "material/prop_models.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.h"

namespace sunfield {
namespace {

using glm::vec2;
using glm::vec3;

constexpr float turn = 2 * std::numbers::pi_v<float>;

struct Coat {
    Srgb color{0xffffff};
    bool is_tinted = true;
    Stuff stuff = Stuff::matt;
};

constexpr Coat own;
constexpr Coat darker{{0xa0a0a0}};
constexpr Coat lacquer{{0xffffff}, true, Stuff::lacquer};
constexpr Coat leaves{{0xffffff}, true, Stuff::leaves};
constexpr Coat glass{{0x39444c}, false, Stuff::glass};
constexpr Coat black{{0x242426}, false};
constexpr Coat white{{0xecece8}, false};

/// A closed line of points, anticlockwise as seen from where a loft is heading.
using Loop = std::vector<vec3>;

Loop rectangle(vec2 low, vec2 high, float z) {
    return {{low, z}, {high.x, low.y, z}, {high, z}, {low.x, high.y, z}};
}

Loop ellipse(vec3 centre, vec2 radii, int sides = 8) {
    Loop loop;
    for (int i = 0; i < sides; ++i) {
        const float angle = turn * (static_cast<float>(i) + 0.5F) / static_cast<float>(sides);
        loop.push_back(centre + vec3(radii * vec2(std::cos(angle), std::sin(angle)), 0));
    }
    return loop;
}

/// Returns the plan of a car at one height: a rectangle from `back` to `front` with its corners cut.
Loop rounded(float back, float front, float half, float z) {
    const float cut = 0.045F;
    return {{back, -0.72F * half, z},  {back + cut, -half, z},   {front - cut, -half, z},
            {front, -0.68F * half, z}, {front, 0.68F * half, z}, {front - cut, half, z},
            {back + cut, half, z},     {back, 0.72F * half, z}};
}

class Modeller {
public:
    /// Adds a convex face. Without a `normal` it is flat.
    void face(const Loop& points, const Coat& coat, vec3 normal = vec3(0)) {
        if (normal == vec3(0)) {
            normal = glm::cross(points[2] - points[0], points.back() - points[1]);
        }
        const std::size_t first = model.vertices.size();
        for (std::size_t i = 0; i < points.size(); ++i) {
            add_vertex(points[i], normal, coat);
            if (i >= 2) {
                add_triangle(first, first + i - 1, first + i);
            }
        }
    }

    /// Joins each loop to the next with flat faces.
    void loft(const std::vector<Loop>& loops, const Coat& coat, bool has_top = true) {
        for (std::size_t level = 1; level < loops.size(); ++level) {
            const Loop& low = loops[level - 1];
            const Loop& high = loops[level];
            for (std::size_t i = 0; i < low.size(); ++i) {
                const std::size_t next = (i + 1) % low.size();
                face({low[i], low[next], high[next], high[i]}, coat);
            }
        }
        if (has_top) {
            face(loops.back(), coat);
        }
    }

    /// Joins the loops with a smooth skin.
    void skin(const std::vector<Loop>& loops, const Coat& coat) {
        const std::size_t first = model.vertices.size();
        const std::size_t sides = loops.front().size();
        for (std::size_t level = 0; level < loops.size(); ++level) {
            for (std::size_t i = 0; i < sides; ++i) {
                const std::size_t next = (i + 1) % sides;
                const vec3 up =
                    loops[std::min(level + 1, loops.size() - 1)][i] - loops[level > 0 ? level - 1 : 0][i];
                add_vertex(loops[level][i],
                           glm::cross(loops[level][next] - loops[level][(i + sides - 1) % sides], up), coat);
                if (const std::size_t row = first + level * sides; level > 0) {
                    add_triangle(row - sides + i, row - sides + next, row + next);
                    add_triangle(row - sides + i, row + next, row + i);
                }
            }
        }
        face(loops.back(), coat);
    }

    void box(vec3 low, vec3 high, const Coat& coat = own, bool has_floor = false) {
        loft({rectangle(low, high, low.z), rectangle(low, high, high.z)}, coat);
        if (has_floor) {
            face({low, {low.x, high.y, low.z}, {high.x, high.y, low.z}, {high.x, low.y, low.z}}, coat);
        }
    }

    /// Adds a face that shows from both sides.
    void sheet(const Loop& points, const Coat& coat) {
        face(points, coat);
        face({points.rbegin(), points.rend()}, coat);
    }

    /// Says that all so far is the model for a distant view.
    void end_coarse() { model.coarse_indices = model.indices.size(); }

    PropModel model;

private:
    void add_vertex(vec3 position, vec3 normal, const Coat& coat) {
        model.vertices.push_back(
            {position,
             {glm::round(127.F * glm::normalize(normal + 1e-9F)), coat.stuff},
             {glm::round(255.F * glm::sqrt(coat.color.linear())), coat.is_tinted ? 255 : 0}});
    }

    void add_triangle(std::size_t a, std::size_t b, std::size_t c) {
        for (const std::size_t index : {a, b, c}) {
            model.indices.push_back(static_cast<std::uint16_t>(index));
        }
    }
};

void kerb(Modeller& m) {
    m.face({{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, -0.5, 1}, {-0.5, -0.5, 1}}, darker);
    m.face(rectangle({-0.5, -0.5}, {0.5, 0.5}, 1), own);
    // The pavement is not raised, so the kerb's back is lit as if it were level with it.
    m.face({{0.5, 0.5, 1}, {0.5, 0.7, 0}, {-0.5, 0.7, 0}, {-0.5, 0.5, 1}}, own, {0, 0, 1});
}

void bars(Modeller& m, int count, float width, vec2 heights, float y, const Coat& coat) {
    for (int i = 0; i < count; ++i) {
        const float x = (static_cast<float>(i) + 0.5F) / static_cast<float>(count) - 0.5F;
        m.sheet({{x - width, y, heights.x},
                 {x + width, y, heights.x},
                 {x + width, y, heights.y},
                 {x - width, y, heights.y}},
                coat);
    }
}

void fence(Modeller& m, bool is_boarded) {
    m.box({-0.5, -0.5, is_boarded ? 0.6 : 0.95}, {0.5, 0.5, is_boarded ? 0.8 : 1});
    m.box({-0.5, -0.5, 0.15}, {0.5, 0.5, is_boarded ? 0.35 : 0.19});
    m.end_coarse();
    m.box({-0.5, -0.7, 0}, {-0.475, 0.7, 1});
    bars(m, 16, is_boarded ? 0.021F : 0.004F, {0.05, 0.98}, 0.55F, own);
    m.model.boldness = is_boarded ? 0.5F : 0.12F;
}

/// Strews small leaves over the faces so far, which breaks up their outline in a near view.
void add_leaves(Modeller& m, int count, vec3 size) {
    m.end_coarse();
    Random random(5);
    const auto any = [&](float low, float high) { return static_cast<float>(random.between(low, high)); };
    for (int n = 0; n < count; ++n) {
        const std::size_t first =
            3 * static_cast<std::size_t>(random.whole(0, static_cast<int>(m.model.coarse_indices / 3) - 1));
        const auto corner = [&](std::size_t i) { return m.model.vertices[m.model.indices[first + i]]; };
        const float across = any(0, 1);
        const float down = std::sqrt(any(0, 1));
        const vec3 place =
            glm::mix(corner(0).position, glm::mix(corner(1).position, corner(2).position, across), down);
        const vec3 normal = vec3(corner(0).normal_stuff) / 127.F;
        const vec3 a = size * vec3{any(-1, 1), any(-1, 1), any(-1, 1)};
        const vec3 b = size * (normal + vec3{any(-0.7F, 0.7F), any(-0.7F, 0.7F), any(-0.3F, 0.7F)});
        m.face({place - a, place + a, place + b}, leaves, normal + vec3(0, 0, 0.4));
        m.face({place + a, place - a, place + b}, leaves, normal + vec3(0, 0, 0.4));
    }
}

void hedge(Modeller& m) {
    m.loft({rectangle({-0.5, -0.45}, {0.5, 0.45}, -0.1F), rectangle({-0.5, -0.5}, {0.5, 0.5}, 0.82F),
            rectangle({-0.5, -0.3}, {0.5, 0.3}, 0.97F)},
           leaves);
    add_leaves(m, 420, {0.028, 0.085, 0.05});
}

void shrub(Modeller& m) {
    Random random(2);
    std::vector<Loop> loops;
    for (const vec2 level : {vec2(0.3, -0.05), vec2(0.48, 0.33), vec2(0.38, 0.72), vec2(0.14, 0.95)}) {
        for (vec3& point : loops.emplace_back(ellipse({0, 0, level.y}, vec2(level.x), 6))) {
            point *= static_cast<float>(random.between(0.86, 1.1));
        }
    }
    m.skin(loops, leaves);
    add_leaves(m, 420, vec3(0.06));
}

/// Adds a palm's frond: a narrow blade if it is coarse, and else the leaflets on both sides of that.
void add_frond(Modeller& m, float angle, float rise, bool is_fine) {
    const int joints = is_fine ? 14 : 4;
    const vec3 out(std::cos(angle), std::sin(angle), 0);
    const vec3 aside(-out.y, out.x, 0);
    const auto rib = [&](float along) {
        return vec3(0, 0, 0.82F + along * (0.24F * rise - 0.13F * along)) +
               out * (along * (0.5F - 0.2F * rise * rise));
    };
    for (int joint = 0; joint < joints; ++joint) {
        const vec2 span = vec2(joint, joint + 1) / static_cast<float>(joints);
        const vec2 width = (is_fine ? 0.075F : 0.024F) * glm::sin(0.5F + 2.5F * span);
        if (!is_fine) {
            m.sheet({rib(span.x) - aside * width.x, rib(span.y) - aside * width.y,
                     rib(span.y) + aside * width.y, rib(span.x) + aside * width.x},
                    leaves);
            continue;
        }
        for (const float side : {-1.F, 1.F}) {
            m.sheet({rib(span.x), rib(span.y),
                     rib(span.y + 0.05F) + aside * (side * width.y) - vec3(0, 0, 0.012)},
                    leaves);
        }
    }
}

void palm(Modeller& m) {
    m.skin({ellipse({0, 0, -0.03}, vec2(0.05), 5), ellipse({0.02, 0, 0.4}, vec2(0.034), 5),
            ellipse({0, 0, 0.82}, vec2(0.04), 5)},
           {{0x7c6c58}, false});
    constexpr int fronds = 26;
    for (const bool is_fine : {false, true}) {
        for (int frond = 0; frond < fronds; ++frond) {
            const auto number = static_cast<float>(frond);
            add_frond(m, 2.4F * number, 1.1F - 1.5F * number / fronds, is_fine);
        }
        if (!is_fine) {
            m.end_coarse();
        }
    }
}

void lamp(Modeller& m) {
    m.skin({ellipse({-0.45, 0, -0.02}, {0.06, 0.27}, 5), ellipse({-0.45, 0, 0.98}, {0.03, 0.14}, 5)}, own);
    m.box({-0.45, -0.1, 0.975}, {0.1, 0.1, 0.987}, own, true);
    m.box({0.05, -0.5, 0.98}, {0.5, 0.5, 1});
    m.box({0.08, -0.45, 0.968}, {0.47, 0.45, 0.98}, {{0xe8e6de}, false, Stuff::lantern}, true);
    m.model.boldness = 0.22F;
}

void bench(Modeller& m) {
    m.box({-0.5, -0.3, 0.47}, {0.5, 0.5, 0.53});
    m.box({-0.5, -0.5, 0.62}, {0.5, -0.4, 1});
    m.end_coarse();
    for (const float x : {-0.42F, 0.39F}) {
        m.box({x, -0.48, 0}, {x + 0.03F, -0.38, 0.9}, black);
        m.box({x, 0.35, 0}, {x + 0.03F, 0.45, 0.47}, black);
    }
    m.model.boldness = 0.5F;
}

void vehicle(Modeller& m, bool is_van) {
    const float waist = is_van ? 0.56F : 0.62F;
    const vec2 cabin = is_van ? vec2(0.1, 0.36) : vec2(-0.45, 0.24);
    const Loop roof = is_van ? rounded(0.1F, 0.22F, 0.45F, 0.93F) : rounded(-0.34F, 0.06F, 0.38F, 0.97F);
    m.skin({rounded(-0.49F, 0.49F, 0.48F, 0.13F), rounded(-0.5F, 0.5F, 0.5F, 0.75F * waist),
            rounded(-0.48F, is_van ? 0.44F : 0.4F, 0.47F, waist)},
           lacquer);
    m.loft({rounded(cabin.x, cabin.y, 0.46F, waist), roof}, glass, false);
    m.face(roof, lacquer);
    if (is_van) {
        m.box({-0.49, -0.47, waist}, {0.15, 0.47, 1}, lacquer);
    }
    m.end_coarse();
    m.face(rectangle({-0.48, -0.48}, {0.48, 0.48}, 0.025F), {{0x18181a}, false});
    const float radius = is_van ? 0.165F : 0.215F;
    for (const float side : {-1.F, 1.F}) {
        for (const float x : {-0.3F, 0.31F}) {
            const auto ring = [&](float y, float scale) {
                Loop loop = ellipse(vec3(0), vec2(0.076F, radius) * scale, 12);
                std::ranges::for_each(loop, [&](vec3& point) {
                    point = {x - side * point.x, side * y, radius + point.y};
                });
                return loop;
            };
            m.loft({ring(0.38F, 1), ring(0.51F, 1)}, black);
            m.face(ring(0.515F, 0.6F), {{0x9a9c9e}, false});
        }
        const vec2 lights(side * 0.26F - 0.1F, side * 0.26F + 0.1F);
        m.box({0.47, lights.x, 0.66F * waist}, {0.503, lights.y, 0.8F * waist}, white);
        m.box({-0.503, lights.x, 0.7F * waist}, {-0.47, lights.y, 0.86F * waist}, {{0x8a1c1a}, false});
        if (!is_van) {
            m.loft({rectangle({-0.14, side * 0.455F - 0.012F}, {-0.115, side * 0.455F + 0.012F}, waist),
                    rectangle({-0.145, side * 0.375F - 0.012F}, {-0.125, side * 0.375F + 0.012F}, 0.97F)},
                   lacquer, false);
        }
    }
    m.box({0.47, -0.24, 0.17}, {0.502, 0.24, 0.55F * waist}, black);
}

void person(Modeller& m) {
    const Coat trousers{{0x343a46}, false};
    const Coat skin{{0xb98f74}, false};
    for (const float side : {-1.F, 1.F}) {
        m.skin({ellipse({0.3F * side, 0.16F * side, 0}, {0.1, 0.1}, 5),
                ellipse({0.17F * side, 0.16F * side, 0.27}, {0.1, 0.12}, 5),
                ellipse({0, 0.15F * side, 0.52}, {0.15, 0.18}, 5)},
               trousers);
    }
    m.skin({ellipse({0, 0, 0.47}, {0.2, 0.37}, 6), ellipse({0, 0, 0.62}, {0.18, 0.33}, 6),
            ellipse({0, 0, 0.8}, {0.2, 0.42}, 6), ellipse({0, 0, 0.85}, {0.09, 0.14}, 6)},
           own);
    m.skin({ellipse({0.02, 0, 0.85}, {0.07, 0.08}, 6), ellipse({0.03, 0, 0.9}, {0.15, 0.15}, 6),
            ellipse({0.02, 0, 0.95}, {0.16, 0.16}, 6)},
           skin);
    m.end_coarse();
    m.skin({ellipse({-0.01, 0, 0.935}, {0.17, 0.175}, 6), ellipse({0, 0, 0.98}, {0.15, 0.15}, 6),
            ellipse({0, 0, 1}, {0.07, 0.07}, 6)},
           {{0x3a2e26}, false});
    for (const float side : {-1.F, 1.F}) {
        m.skin({ellipse({-0.2F * side, 0.46F * side, 0.46}, {0.06, 0.06}, 5),
                ellipse({-0.12F * side, 0.46F * side, 0.63}, {0.08, 0.09}, 5),
                ellipse({0, 0.38F * side, 0.81}, {0.1, 0.11}, 5)},
               own);
    }
    m.model.boldness = 0.7F;
}

void boat(Modeller& m, bool has_mast) {
    const auto outline = [](float scale, float bow, float z) {
        return Loop{{-0.5, -0.42F * scale, z},       {0, -0.5F * scale, z},
                    {0.6F * bow, -0.33F * scale, z}, {bow, 0, z},
                    {0.6F * bow, 0.33F * scale, z},  {0, 0.5F * scale, z},
                    {-0.5, 0.42F * scale, z}};
    };
    const float deck = has_mast ? 0.085F : 0.42F;
    m.loft({outline(0.85F, 0.42F, -0.02F), outline(1, 0.5F, deck)}, lacquer, false);
    m.face(outline(1, 0.5F, deck), {{0xd9d2c2}, false});
    const float top = has_mast ? 0.125F : 0.72F;
    m.loft({rectangle({-0.22, -0.33}, {0.24, 0.33}, deck), rectangle({-0.22, -0.29}, {0.1, 0.29}, top)},
           glass, false);
    m.box({-0.28, -0.31, top}, {0.11, 0.31, has_mast ? top + 0.005F : top + 0.06F}, white);
    if (has_mast) {
        m.box({0.08, -0.02, top}, {0.092, 0.02, 1}, white);
        m.box({-0.3, -0.04, 0.18}, {0.08, 0.04, 0.2}, {{0x34496a}, false});
    }
}

void tank(Modeller& m) {
    m.box({-0.3, -0.3, 0}, {0.3, 0.3, 0.3}, black);
    m.skin({ellipse({0, 0, 0.3}, vec2(0.48)), ellipse({0, 0, 0.84}, vec2(0.48))}, own);
    m.skin({ellipse({0, 0, 0.84}, vec2(0.52)), ellipse({0, 0, 1}, vec2(0.02))}, darker);
}

/// The wall is at y = -0.5.
void balcony(Modeller& m) {
    const Coat panel{{0x7c868c}, false, Stuff::lacquer};
    m.box({-0.5, -0.5, 0}, {0.5, 0.5, 0.3}, own, true);
    m.sheet({{-0.5, 0.48, 0.3}, {0.5, 0.48, 0.3}, {0.5, 0.48, 0.92}, {-0.5, 0.48, 0.92}}, panel);
    m.end_coarse();
    for (const float x : {-0.499F, 0.499F}) {
        m.sheet({{x, -0.5, 0.3}, {x, 0.48, 0.3}, {x, 0.48, 0.92}, {x, -0.5, 0.92}}, panel);
    }
    m.box({-0.5, 0.45, 0.95}, {0.5, 0.5, 1}, white);
}

void build(PropKind kind, Modeller& m) {
    switch (kind) {
        case PropKind::kerb:
            kerb(m);
            break;
        case PropKind::hedge:
            hedge(m);
            break;
        case PropKind::fence:
        case PropKind::railing:
            fence(m, kind == PropKind::fence);
            break;
        case PropKind::shrub:
            shrub(m);
            break;
        case PropKind::palm:
            palm(m);
            break;
        case PropKind::lamp:
            lamp(m);
            break;
        case PropKind::bench:
            bench(m);
            break;
        case PropKind::car:
        case PropKind::van:
            vehicle(m, kind == PropKind::van);
            break;
        case PropKind::person:
            person(m);
            break;
        case PropKind::boat:
        case PropKind::yacht:
            boat(m, kind == PropKind::yacht);
            break;
        case PropKind::chimney:
            m.box({-0.5, -0.5, 0}, {0.5, 0.5, 0.97});
            m.end_coarse();
            m.box({-0.56, -0.6, 0.97}, {0.56, 0.6, 1}, {{0x5a5856}, false}, true);
            break;
        case PropKind::plant:
            m.box({-0.5, -0.5, 0}, {0.5, 0.5, 0.92});
            m.end_coarse();
            m.box({-0.4, -0.35, 0.92}, {0.1, 0.35, 1}, darker);
            break;
        case PropKind::tank:
            tank(m);
            break;
        case PropKind::balcony:
            balcony(m);
            break;
        case PropKind::awning:
            m.sheet({{-0.5, -0.5, 1}, {0.5, -0.5, 1}, {0.5, 0.5, 0.3}, {-0.5, 0.5, 0.3}}, own);
            m.sheet({{-0.5, 0.5, 0}, {0.5, 0.5, 0}, {0.5, 0.5, 0.3}, {-0.5, 0.5, 0.3}}, own);
            break;
        default:
            m.box({-0.5, -0.5, 0}, {0.5, 0.5, 1}, own, true);
    }
}

}  // namespace

PropModel make_prop(PropKind kind) {
    Modeller modeller;
    build(kind, modeller);
    if (modeller.model.coarse_indices == 0) {
        modeller.end_coarse();
    }
    return std::move(modeller.model);
}

}  // namespace sunfield
