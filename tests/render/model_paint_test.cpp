// A model's textures lie the right way up and repeat, and its glass shows what is behind it and casts no
// shadow.
#include <gmock/gmock.h>

#include "render/stage.h"

namespace sunfield::test {
namespace {

/// Adds a level square around the origin, over which texture coordinates run from 0 at the north-west to 2.
void add_square(double half_m, double z, Shell::Face face, Shell& shell) {
    face.surface = Shell::Surface::painted;
    face.rings.emplace_back();
    for (const glm::dvec2 corner : ring_around({{-1, -1}, {1, 1}})) {
        face.rings[0].push_back(shell.points.size());
        shell.points.emplace_back(half_m * corner, z);
        shell.uvs.emplace_back(corner.x + 1, 1 - corner.y);
    }
    shell.faces.push_back(face);
}

/// Returns a site with a floor whose texture is red at the top left and blue elsewhere, and perhaps a pane
/// above.
Site textured_site(std::optional<float> pane_opacity) {
    Site site = site_of(std::vector<Box3>{{{-20, -20, 0}, {20, 20, 6}}});
    site.images.models.push_back({4, std::vector(16, glm::u8vec4(0, 255, 0, 255))});
    ModelTexture& texture = site.images.models.emplace_back(ModelTexture{64, {}});
    for (int i = 0; i < 64 * 64; ++i) {
        texture.pixels.push_back(i % 64 < 32 && i / 64 < 32 ? glm::u8vec4(255, 0, 0, 255)
                                                            : glm::u8vec4(0, 0, 255, 255));
    }
    Shell& shell = *(site.buildings[0].shell = std::make_shared<Shell>());
    add_square(20, 1, {.rings = {}, .color{0xffffff}, .texture = 2}, shell);
    if (pane_opacity) {
        add_square(20, 6, {.rings = {}, .color{0x202020}, .opacity = *pane_opacity}, shell);
    }
    return site;
}

constexpr const char* from_above =
    "camera.view=top sun.azimuth=180 sun.altitude=80 picture.size=160x160 quality=fast "
    "decoration.enabled=false ";

TEST(ModelPaint, ATextureStartsAtItsTopLeftAndRepeats) {
    const Take take = Stage(textured_site({})).take(from_above);
    for (const glm::dvec2 corner : {glm::dvec2(-20, 20), glm::dvec2(0, 0)}) {
        const glm::vec3 red = take.color_at({corner + glm::dvec2(5, -5), 1});
        const glm::vec3 blue = take.color_at({corner + glm::dvec2(5, -15), 1});
        EXPECT_GT(red.r, 5 * std::max(red.g, red.b));
        EXPECT_GT(blue.b, 5 * std::max(blue.r, blue.g));
    }
}

TEST(ModelPaint, TheFrontOfAFaceHidesTheBackOfItsTwin) {
    Site site = textured_site({});
    std::vector<Shell::Face>& faces = site.buildings[0].shell->faces;
    faces.insert(faces.begin(), Shell::Face(faces.front()))->texture = 1;
    std::ranges::reverse(faces.front().rings[0]);
    const glm::vec3 red = Stage(site).take(from_above).color_at({5, -5, 1});
    EXPECT_GT(red.r, 5 * red.g);
}

TEST(ModelPaint, GlassShowsItsShareOfASunlitFloor) {
    const auto red_of = [](std::optional<float> opacity, const std::string& more = "") {
        const glm::vec3 color = Stage(textured_site(opacity)).take(from_above + more).color_at({5, -5, 1});
        return color.r - color.g;
    };
    EXPECT_NEAR(red_of(0.4F) / red_of({}), 0.6, 0.08);
    EXPECT_LT(red_of(0.4F, "import.glass_transmittance=0.2") / red_of({}), 0.2);
    EXPECT_LT(red_of(1.F) / red_of({}), 0.02);
}

}  // namespace
}  // namespace sunfield::test
