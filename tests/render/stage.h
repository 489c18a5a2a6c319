#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "render/gl/context.h"
#include "render/renderer.h"
#include "site/site.h"

namespace sunfield::test {

[[nodiscard]] Site site_of(const std::vector<Box3>& boxes);

/// Returns repeatable boxes of many heights on a street grid around the origin, `blocks` to a side.
[[nodiscard]] std::vector<Box3> grid_town(int blocks);

/// Returns a site with one level of terrain, `side_m` square around the origin, shaped by `elevation`.
[[nodiscard]] Site terrain_site(double side_m, double cell_m,
                                const std::function<double(glm::dvec2)>& elevation);

/// Returns a site with level ground that counts as landscape.
[[nodiscard]] Site flat_site(double side_m = 400);

[[nodiscard]] Polygon rectangle(glm::dvec2 low, glm::dvec2 high);

/// Parses settings from KEY=VALUE pairs with spaces between them.
[[nodiscard]] Settings settings_of(std::string_view text);

/// Returns settings for one sample of white, blank buildings with nothing but shading, followed by `more`.
[[nodiscard]] std::string plain(std::string_view more);

/// Returns the distance at which a ray enters a box, in lengths of `direction`, or nothing if it misses.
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

    /// Returns the pixel that shows a point, counting from the top left as the image does.
    [[nodiscard]] glm::ivec2 pixel_of(glm::dvec3 point) const;
};

/// Returns the fraction of values that differ by more than `tolerance`.
[[nodiscard]] double share_changed(const Take& a, const Take& b, double tolerance);

/// Renders a site directly, with no files in between. The settings must place the sun by hand.
class Stage {
public:
    explicit Stage(Scene scene, Presentation presentation = {});
    explicit Stage(const Site& site);
    explicit Stage(const std::vector<Box3>& boxes) : Stage(site_of(boxes)) {}

    /// Renders one picture. Colour passes in `display` encoding come back as floats from 0 to 255.
    [[nodiscard]] Take take(std::string_view settings, Encoding encoding = Encoding::numbers);
    [[nodiscard]] RenderStats stats(std::string_view settings);

    bool is_draft = false;  ///< Whether the pictures that follow are rendered as drafts.

private:
    Scene scene_;
    Presentation presentation_;
    gl::Context context_{Device::automatic};
    gl::Context::Current current_{context_};
    Renderer renderer_;
};

}  // namespace sunfield::test
