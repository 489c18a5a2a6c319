#include "render/passes/open_ground.h"

#include <algorithm>

namespace sunfield {
namespace {

/// The picture is cut into bands this high, and each is busy from one column to another.
constexpr int band_px = 16;

/// No sample of open ground may fall in a shadow, and FXAA follows an edge for 11 pixels.
constexpr int margin_px = 12;

/// A smaller share of the picture would not pay for the two further passes.
constexpr double least_open_share = 0.2;

using Columns = Box<glm::dvec1>;

bool is_bare(const Frame& frame) {
    const Scene& scene = frame.scene;
    const Settings& settings = frame.settings;
    return !scene.land.exists() && scene.groves.empty() && scene.ribbons.empty() &&
           scene.prop_groups.empty() && !frame.presentation.overlay.exists() &&
           settings.clouds.coverage == 0 && settings.outlines.strength == 0 &&
           settings.occlusion.method != OcclusionMethod::horizon;
}

/// Returns boxes that hold all the buildings. The few tiles of a small site are each split, to fit it more
/// closely.
std::vector<Box3> boxes_of(const std::vector<Tile>& tiles) {
    constexpr std::size_t few_tiles = 16;
    constexpr int cells_a_side = 6;
    std::vector<Box3> boxes;
    for (const Tile& tile : tiles) {
        if (tiles.size() > few_tiles || tile.is_shells) {
            boxes.push_back(tile.bounds);
            continue;
        }
        // The vertices of a building follow each other, and all go into the box of the first.
        std::array<Box3, std::size_t{cells_a_side} * cells_a_side> cells;
        const Box2 whole = plan(tile.bounds).grown(1);
        Box3* box = cells.data();
        for (std::size_t i = 0; i < tile.vertices.size(); ++i) {
            const glm::dvec3 place = tile.origin + glm::dvec3(tile.vertices[i].position);
            if (i == 0 || tile.vertices[i].index_tint != tile.vertices[i - 1].index_tint) {
                const glm::ivec2 cell =
                    glm::clamp((glm::dvec2(place) - whole.min) / whole.size() * double{cells_a_side}, 0.0,
                               cells_a_side - 1.0);
                box = &cells.at(cell.y * cells_a_side + cell.x);
            }
            box->add(place);
        }
        boxes.insert(boxes.end(), cells.begin(), cells.end());
    }
    std::erase_if(boxes, [](const Box3& box) { return box.empty(); });
    return boxes;
}

/// The busy columns of each band, from the bottom of the picture.
class Bands {
public:
    explicit Bands(const View& view)
        : view_(view),
          clip_from_world_(view.clip_from_world(1, 2)),
          bands_((view.size.y + band_px - 1) / band_px) {}

    /// Marks the pixels around some points as busy. Returns false if one lies behind the eye.
    bool add(const std::array<glm::dvec3, 8>& points) {
        Box2 pixels;
        for (const glm::dvec3 point : points) {
            const glm::dvec4 clip = clip_from_world_ * glm::dvec4(point, 1);
            if (clip.w < 0.1) {
                return false;
            }
            pixels.add((glm::dvec2(clip) / clip.w + 1.0) * glm::dvec2(view_.size) / 2.0);
        }
        add(pixels);
        return true;
    }

    void add(const Box2& pixels) {
        const Box2 seen = pixels.grown(margin_px).overlap({{0, 0}, view_.size - 1});
        if (seen.empty()) {
            return;
        }
        for (auto band = static_cast<int>(seen.min.y) / band_px;
             band <= static_cast<int>(seen.max.y) / band_px; ++band) {
            bands_[band].add(Columns{glm::dvec1(seen.min.x), glm::dvec1(seen.max.x)});
        }
    }

    [[nodiscard]] OpenGround parts() const {
        OpenGround parts;
        for (std::size_t band = 0; band < bands_.size(); ++band) {
            const auto add_box = [&](glm::ivec2 columns, PixelBoxes& boxes) {
                if (columns.y > columns.x) {
                    boxes.emplace_back(columns.x, band * band_px, columns.y - columns.x, band_px);
                }
            };
            const glm::ivec2 busy = whole_blocks(bands_[band], 0);
            add_box({0, busy.x}, parts.open);
            add_box(busy, parts.busy);
            add_box({busy.y, view_.size.x}, parts.open);
            Columns read = bands_[band];
            read.add(bands_[std::max<std::size_t>(band, 1) - 1]);
            read.add(bands_[std::min(band + 1, bands_.size() - 1)]);
            add_box(whole_blocks(read, 4), parts.lit);
        }
        return parts;
    }

private:
    /// Returns the first column and the one after the last, in the blocks of four that a rasteriser shades
    /// together.
    [[nodiscard]] glm::ivec2 whole_blocks(const Columns& columns, int border_px) const {
        if (columns.empty()) {
            return {0, 0};
        }
        const glm::ivec2 blocks(static_cast<int>(columns.min.x) / 4, static_cast<int>(columns.max.x) / 4 + 1);
        return glm::clamp(4 * blocks + glm::ivec2(-border_px, border_px), 0, view_.size.x);
    }

    const View& view_;
    glm::dmat4 clip_from_world_;
    std::vector<Columns> bands_;
};

}  // namespace

std::optional<OpenGround> find_open_ground(const Frame& frame) {
    const View& view = frame.view;
    if (!frame.settings.render.shortcuts || frame.settings.pass != Pass::color || !is_bare(frame) ||
        view.camera.eye.z <= 0) {
        return std::nullopt;
    }
    Bands bands(view);
    // The horizon, the sun's disc and the stars are sharp, so the sky and the ground next to it are busy.
    for (int row = 0; row <= view.size.y; row += band_px) {
        if (glm::normalize(view.ray_directions() * glm::dvec3(view.size.x / 2.0, row + band_px, 1)).z >
            -0.05) {
            bands.add(Box2{{0, row}, view.size});
            break;
        }
    }
    for (const Box3& box : boxes_of(frame.scene.tiles)) {
        std::array<glm::dvec3, 8> points = corners(box);
        if (!bands.add(points)) {
            return std::nullopt;
        }
        if (frame.has_casters()) {
            std::ranges::for_each(
                points, [&](glm::dvec3& point) { point -= frame.to_sun * (point.z / frame.to_sun.z); });
            if (!bands.add(points)) {
                return std::nullopt;
            }
        }
    }
    OpenGround parts = bands.parts();
    double open_px = 0;
    std::ranges::for_each(parts.open, [&](glm::ivec4 box) { open_px += box.z * box.w; });
    return open_px < least_open_share * view.size.x * view.size.y ? std::nullopt
                                                                  : std::optional(std::move(parts));
}

}  // namespace sunfield
