#include "import/models/face_sides.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/geometry.h"

namespace sunfield {
namespace {

/// A group of all the faces that have the same corners, in either winding order.
struct Sheet {
    Corners ring;
    Corners forward;  ///< The indices of the faces that are wound as `ring` is.
    Corners backward;
    /// The sheets that share an edge with this one alone, and whether their rings run along it in the same
    /// direction.
    std::vector<std::pair<std::uint32_t, bool>> neighbours;
    bool has_open_edge = false;
    bool has_branching_edge = false;

    [[nodiscard]] bool is_twinned() const { return !forward.empty() && !backward.empty(); }
};

std::vector<Sheet> sheets_of(std::span<const glm::dvec3> points, std::vector<Corners> faces) {
    const Corners welded = weld(points);
    std::vector<bool> is_backward;
    for (Corners& ring : faces) {
        std::ranges::for_each(ring, [&](std::uint32_t& corner) { corner = welded[corner]; });
        std::ranges::rotate(ring, std::ranges::min_element(ring));
        is_backward.push_back(ring[1] > ring.back());
        if (is_backward.back()) {
            std::reverse(ring.begin() + 1, ring.end());
        }
    }
    Corners order(faces.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](const std::uint32_t& i) { return std::tie(faces[i], i); });
    std::vector<Sheet> sheets;
    for (const std::uint32_t face : order) {
        if (sheets.empty() || sheets.back().ring != faces[face]) {
            sheets.emplace_back().ring = std::move(faces[face]);
        }
        (is_backward[face] ? sheets.back().backward : sheets.back().forward).push_back(face);
    }
    return sheets;
}

/// Links the sheets along their edges, and returns the connected components.
std::vector<Corners> link(std::vector<Sheet>& sheets) {
    struct Edge {
        std::pair<std::uint32_t, std::uint32_t> ends;
        std::uint32_t sheet;
        bool ascends;
    };
    std::vector<Edge> edges;
    for (std::uint32_t sheet = 0; sheet < sheets.size(); ++sheet) {
        const Corners& ring = sheets[sheet].ring;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (const std::uint32_t next = ring[(i + 1) % ring.size()]; next != ring[i]) {
                edges.push_back({std::minmax(ring[i], next), sheet, ring[i] < next});
            }
        }
    }
    std::ranges::sort(edges, {}, &Edge::ends);
    Corners parents(sheets.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](std::uint32_t sheet) {
        while (parents[sheet] != sheet) {
            sheet = parents[sheet] = parents[parents[sheet]];
        }
        return sheet;
    };
    for (auto first = edges.begin(); first != edges.end();) {
        const auto end =
            std::find_if(first, edges.end(), [&](const Edge& edge) { return edge.ends != first->ends; });
        for (auto edge = first; edge != end; ++edge) {
            Sheet& sheet = sheets[edge->sheet];
            parents[root(edge->sheet)] = root(first->sheet);
            sheet.has_open_edge = sheet.has_open_edge || end - first == 1;
            sheet.has_branching_edge = sheet.has_branching_edge || end - first > 2;
            if (end - first == 2) {
                const Edge& other = edge == first ? first[1] : first[0];
                sheet.neighbours.emplace_back(other.sheet, other.ascends == edge->ascends);
            }
        }
        first = end;
    }
    std::vector<Corners> pieces(sheets.size());
    for (std::uint32_t sheet = 0; sheet < sheets.size(); ++sheet) {
        pieces[root(sheet)].push_back(sheet);
    }
    std::erase(pieces, Corners());
    return pieces;
}

class SideChooser {
public:
    SideChooser(std::span<const glm::dvec3> points, std::vector<Corners> faces)
        : points_(points),
          sides_(faces.size(), Side::kept),
          sheets_(sheets_of(points, std::move(faces))),
          pieces_(link(sheets_)),
          ways_(sheets_.size()) {}

    std::vector<Side> choose() {
        for (const Corners& piece : pieces_) {
            drop_twins(piece);
        }
        turn_solids_outward();
        return std::move(sides_);
    }

    /// Turns each patch of neighbours that disagree to face one way, which is out or up, and then chooses.
    std::vector<Side> orient() {
        for (const Corners& piece : pieces_) {
            const double level = box_of(piece).min.z;
            for (const std::uint32_t start : piece) {
                if (ways_[start] == 0) {
                    make_agree(spread_from(start), level);
                }
            }
        }
        std::ranges::fill(ways_, 0);
        return choose();
    }

private:
    void make_agree(const Corners& patch, double level) {
        Corners against;
        for (const std::uint32_t i : patch) {
            if (!sheets_[i].is_twinned() && (ways_[i] > 0) != sheets_[i].backward.empty()) {
                against.push_back(i);
            }
        }
        const double before = volume_of(patch, level);
        reverse(against);
        // A patch of only walls has no volume, and keeps the way that most of its faces had.
        const bool has_volume = std::abs(before) + std::abs(volume_of(patch, level)) > 1e-3;
        if (has_volume ? volume_of(patch, level) < 0 : 2 * against.size() > patch.size()) {
            Corners single;
            std::ranges::copy_if(patch, std::back_inserter(single),
                                 [&](std::uint32_t i) { return !sheets_[i].is_twinned(); });
            reverse(single);
        }
    }

    [[nodiscard]] Box3 box_of(const Corners& piece) const {
        Box3 box;
        for (const std::uint32_t sheet : piece) {
            for (const std::uint32_t corner : sheets_[sheet].ring) {
                box.add(points_[corner]);
            }
        }
        return box;
    }

    /// Returns six times the signed volume of the cone from `apex` to the sheet's ring.
    [[nodiscard]] double cone(const Sheet& sheet, glm::dvec3 apex) const {
        const auto arm = [&](std::size_t i) { return points_[sheet.ring[i]] - apex; };
        double volume = 0;
        for (std::size_t i = 2; i < sheet.ring.size(); ++i) {
            volume += glm::dot(arm(0), glm::cross(arm(i - 1), arm(i)));
        }
        return volume;
    }

    /// Propagates a consistent winding from a sheet across the edges that only two sheets share. Returns the
    /// sheets that it reaches.
    Corners spread_from(std::uint32_t start) {
        Corners patch{start};
        ways_[start] = 1;
        for (std::size_t next = 0; next < patch.size(); ++next) {
            const int way = ways_[patch[next]];
            for (const auto& [neighbour, runs_alike] : sheets_[patch[next]].neighbours) {
                if (ways_[neighbour] == 0) {
                    ways_[neighbour] = runs_alike ? -way : way;
                    patch.push_back(neighbour);
                }
            }
        }
        return patch;
    }

    void drop_twins(const Corners& piece) {
        const bool is_two_sided =
            std::ranges::all_of(piece, [&](std::uint32_t i) { return sheets_[i].is_twinned(); });
        // Where two solids touch, each has a face of its own, and more than two sheets meet at its edges.
        const auto is_doubled = [&](const Sheet& sheet) {
            return sheet.is_twinned() &&
                   (!sheet.has_branching_edge || (is_two_sided && sheet.forward.size() == 1));
        };
        // The apex is just above the floor, which may be missing, and below a flat canopy, which faces the
        // sky.
        const Box3 box = box_of(piece);
        const glm::dvec3 apex(glm::dvec2(box.min + box.max) / 2.0,
                              box.min.z + 1e-3 * box.size().z - 1e-6 * glm::length(box.size()));
        for (const std::uint32_t start : piece) {
            if (ways_[start] != 0 || !is_doubled(sheets_[start])) {
                continue;
            }
            const Corners patch = spread_from(start);
            double volume = 0;
            for (const std::uint32_t i : patch) {
                volume += ways_[i] * cone(sheets_[i], apex);
            }
            for (const std::uint32_t i : patch) {
                if (Sheet& sheet = sheets_[i]; is_doubled(sheet)) {
                    Corners& inward = ways_[i] * volume < 0 ? sheet.forward : sheet.backward;
                    std::ranges::for_each(inward, [&](std::uint32_t face) { sides_[face] = Side::dropped; });
                    inward.clear();
                }
            }
        }
    }

    /// Returns the signed volume between the faces and a level, to which walls add nothing.
    [[nodiscard]] double volume_of(const Corners& piece, double level) const {
        double volume = 0;
        for (const std::uint32_t index : piece) {
            const Sheet& sheet = sheets_[index];
            const auto count = static_cast<double>(std::ssize(sheet.forward) - std::ssize(sheet.backward));
            const glm::dvec3 a = points_[sheet.ring[0]];
            for (std::size_t i = 2; i < sheet.ring.size(); ++i) {
                const glm::dvec3 b = points_[sheet.ring[i - 1]];
                const glm::dvec3 c = points_[sheet.ring[i]];
                volume += count * glm::cross(b - a, c - a).z * (a.z + b.z + c.z - 3 * level);
            }
        }
        return volume / 6;
    }

    void reverse(const Corners& piece) {
        for (const std::uint32_t i : piece) {
            std::swap(sheets_[i].forward, sheets_[i].backward);
            for (const Corners* faces : {&sheets_[i].forward, &sheets_[i].backward}) {
                for (const std::uint32_t face : *faces) {
                    sides_[face] = sides_[face] == Side::kept ? Side::reversed : Side::kept;
                }
            }
        }
    }

    /// Reverses the solids that are inside out. The whole model is judged first, since it may be open below
    /// or made of loose faces.
    void turn_solids_outward() {
        Corners all(sheets_.size());
        std::iota(all.begin(), all.end(), 0);
        const Box3 whole = box_of(all);
        if (volume_of(all, whole.min.z) < -1e-6 * std::pow(glm::length(whole.size()), 3)) {
            reverse(all);
        }
        std::vector<Box3> outward;
        std::vector<const Corners*> inward;
        for (const Corners& piece : pieces_) {
            if (std::ranges::none_of(piece, [&](std::uint32_t i) { return sheets_[i].has_open_edge; })) {
                if (volume_of(piece, whole.min.z) < 0) {
                    inward.push_back(&piece);
                } else {
                    outward.push_back(box_of(piece));
                }
            }
        }
        for (const Corners* piece : inward) {
            const Box3 box = box_of(*piece);
            const auto surrounds = [&](const Box3& other) {
                return glm::min(other.min, box.min) == other.min && glm::max(other.max, box.max) == other.max;
            };
            if (std::ranges::none_of(outward, surrounds)) {
                reverse(*piece);
            }
        }
    }

    std::span<const glm::dvec3> points_;
    std::vector<Side> sides_;
    std::vector<Sheet> sheets_;
    std::vector<Corners> pieces_;
    /// Each sheet's winding relative to its neighbours, as 1 or -1. It is 0 until they have been compared.
    std::vector<int> ways_;
};

}  // namespace

Corners weld(std::span<const glm::dvec3> points) {
    Corners order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::tuple(points[i].x, points[i].y, points[i].z); });
    Corners first(points.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        first[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? first[order[i - 1]] : order[i];
    }
    return first;
}

std::vector<Side> orient_faces(std::span<const glm::dvec3> points, std::vector<Corners> faces) {
    return SideChooser(points, std::move(faces)).orient();
}

std::vector<Side> choose_sides(std::span<const glm::dvec3> points, std::vector<Corners> faces) {
    const auto is_finite = [](glm::dvec3 point) { return std::isfinite(point.x + point.y + point.z); };
    if (faces.empty() || !std::ranges::all_of(points, is_finite)) {
        return {faces.size(), Side::kept};
    }
    return SideChooser(points, std::move(faces)).choose();
}

}  // namespace sunfield
