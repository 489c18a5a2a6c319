// What makes shaders quick to compile and to run on llvmpipe must go on working.
#include <GLES3/gl3.h>
#include <gmock/gmock.h>

#include "render/gl/driver.h"
#include "render/stage.h"

namespace sunfield::test {
namespace {

/// Returns the source of each fragment shader of the current context that holds the text.
std::vector<std::string> shaders_with(std::string_view text) {
    std::vector<std::string> found;
    for (GLuint name = 1; name < 500; ++name) {
        if (glIsShader(name) == GL_TRUE) {
            std::string source(200'000, ' ');
            GLsizei length = 0;
            glGetShaderSource(name, static_cast<GLsizei>(source.size()), &length, source.data());
            source.resize(length);
            if (source.find(text) != std::string::npos) {
                found.push_back(std::move(source));
            }
        }
    }
    return found;
}

constexpr std::string_view fast = "quality=fast picture.size=160x90 sun.azimuth=200 sun.altitude=35";

TEST(Programs, ForABareCityReadNoUniformInTheLighting) {
    Stage stage(grid_town(4));
    if (!gl::is_llvmpipe()) {
        GTEST_SKIP() << "Only llvmpipe is given its uniforms as inputs.";
    }
    static_cast<void>(stage.stats(fast));
    EXPECT_THAT(shaders_with("deferred lighting pass"),
                testing::ElementsAre(testing::Not(testing::HasSubstr("\nuniform vec"))));
}

TEST(Programs, ForALandscapeReadNoBusyUniform) {
    Site site = terrain_site(600, 10, [](glm::dvec2 place) { return 40 + 30 * std::sin(place.x / 60); });
    site.buildings = site_of(grid_town(4)).buildings;
    Stage stage(site);
    if (!gl::is_llvmpipe()) {
        GTEST_SKIP() << "Only llvmpipe is given its uniforms as inputs.";
    }
    static_cast<void>(stage.stats(fast));
    EXPECT_THAT(
        shaders_with("void draw_pixel"),
        testing::AllOf(testing::SizeIs(3), testing::Each(testing::Not(testing::HasSubstr("\nHOT ")))));
}

}  // namespace
}  // namespace sunfield::test
