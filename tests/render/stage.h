#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "render/gl/context.h"
#include "render/renderer.h"
#include "site/site.h"

namespace sunfield::test {

[[nodiscard]] Site site_of(const std::vector<Box3>& boxes);

/// Seeded boxes of many heights on a street grid, `blocks` to a side, around the origin.
[[nodiscard]] std::vector<Box3> grid_town(int blocks);

/// A site with one level of terrain, `side_m` square around the origin, from a function of the place.
[[nodiscard]] Site terrain_site(double side_m, double cell_m,
                                const std::function<double(glm::dvec2)>& elevation);

/// Level ground that counts as landscape.
[[nodiscard]] Site flat_site(double side_m = 400);

[[nodiscard]] Polygon rectangle(glm::dvec2 low, glm::dvec2 high);

/// `text` is KEY=VALUE pairs with spaces between them.
[[nodiscard]] Settings settings_of(std::string_view text);

/// Settings for one sample of white, blank buildings, with nothing but shading; then `more`.
[[nodiscard]] std::string plain(std::string_view more);

/// The distance along a ray at which it enters a box, in lengths of `direction_at`.
[[nodiscard]] std::optional<double> entry(const Box3& box, glm::dvec3 from, glm::dvec3 direction);

/// A rendering in floats, and the rays that made it.
struct Take {
    Image image;
    View view;
    glm::dvec3 to_sun;

    [[nodiscard]] float at(glm::ivec2 pixel, int channel = 0) const {
        return image.floats.at(image.offset(pixel.x, pixel.y) + channel);
    }
    [[nodiscard]] glm::vec3 color(glm::ivec2 pixel) const {
        return {at(pixel, 0), at(pixel, 1), at(pixel, 2)};
    }
    [[nodiscard]] glm::vec3 centre() const { return color(image.size / 2); }

    [[nodiscard]] glm::vec3 color_at(glm::dvec3 point) const { return color(pixel_of(point)); }

    /// Counting from the top left, as the image does.
    [[nodiscard]] glm::ivec2 pixel_of(glm::dvec3 point) const;
};

/// The share of values that differ by more than `tolerance`.
[[nodiscard]] double share_changed(const Take& a, const Take& b, double tolerance);

/// A site in front of the renderer, with no files in between. The sun has to be placed by hand.
class Stage {
public:
    explicit Stage(const Site& site);
    explicit Stage(const std::vector<Box3>& boxes) : Stage(site_of(boxes)) {}

    /// Colour passes in `display` encoding come back as floats from 0 to 255.
    [[nodiscard]] Take take(std::string_view settings, Encoding encoding = Encoding::numbers);
    [[nodiscard]] RenderStats stats(std::string_view settings);

    bool is_draft = false;  ///< Of the shots that follow.

private:
    Scene scene_;
    gl::Context context_{Device::automatic};
    gl::Context::Current current_{context_};
    Renderer renderer_;
};

}  // namespace sunfield::test
