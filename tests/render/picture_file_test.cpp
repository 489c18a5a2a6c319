#include <OpenEXR/ImfRgbaFile.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "render/gl/context.h"
#include "render/gl/driver.h"
#include "sunfield/sunfield.h"
#include "support/files.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

Project town(std::string_view size = "320x180") {
    Project project;
    project.add(project_file("examples/town.toml").string());
    project.set("picture.size", size);
    return project;
}

double mean_difference(const std::vector<float>& a, const std::vector<float>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += std::abs(a[i] - b.at(i));
    }
    return sum / static_cast<double>(a.size());
}

TEST(PictureFile, EveryFormatHoldsTheSamePicture) {
    const Scratch scratch;
    Project project = town();
    project.set("picture.tone_map", "none");
    project.set("render.samples", "4");  // With fewer, FXAA smooths all but the EXR.
    for (const char* name : {"a.png", "a.JPG", "a.tif", "a.exr"}) {
        project.render(scratch / name);
    }
    const Raster png(scratch / "a.png");
    const Raster jpeg(scratch / "a.JPG");
    const Raster tiff(scratch / "a.tif");
    EXPECT_EQ(png.format + jpeg.format + tiff.format, "PNGJPEGGTiff");
    EXPECT_EQ(png.size, glm::ivec2(320, 180));
    EXPECT_EQ(png.values, tiff.values);
    EXPECT_EQ(tiff.crs, "");
    EXPECT_LT(mean_difference(png.values, jpeg.values), 5);

    std::vector<Imf::Rgba> pixels(std::size_t{320} * 180);
    Imf::RgbaInputFile exr((scratch / "a.exr").c_str());
    exr.setFrameBuffer(pixels.data(), 1, 320);
    exr.readPixels(0, 179);
    std::vector<float> encoded;
    float brightest = 0;
    for (const Imf::Rgba& pixel : pixels) {
        for (const float linear : {pixel.r, pixel.g, pixel.b}) {
            brightest = std::max(brightest, linear);
            encoded.push_back(255 * (1.055F * std::pow(std::min(linear, 1.F), 1 / 2.4F) - 0.055F));
        }
    }
    EXPECT_GT(brightest, 1);
    EXPECT_LT(share_differing(png.values, encoded, 1.5), 1e-3);
}

TEST(PictureFile, IsTheSameEveryTimeUntilTheSeedChanges) {
    const Scratch scratch;
    town().render(scratch / "first.png");
    Project project = town();
    project.set("render.seed", "2");
    project.render(scratch / "other.png");
    project.set("render.seed", "1");
    project.render(scratch / "again.png");
    EXPECT_TRUE(read_file(scratch / "first.png") == read_file(scratch / "again.png"));
    EXPECT_FALSE(read_file(scratch / "first.png") == read_file(scratch / "other.png"));
}

TEST(PictureFile, CanBe16000PixelsWide) {
    const Scratch scratch;
    Project project = town("16000x100");
    project.set("quality", "fast");
    project.set("camera.fov", "1");
    project.render(scratch / "wide.png");
    const Raster wide(scratch / "wide.png");
    EXPECT_EQ(wide.size, glm::ivec2(16000, 100));
    EXPECT_GT(std::ranges::min(wide.values), 0);
}

struct Reference {
    const char* name;
    const char* settings;
};

class LooksAsBefore : public testing::TestWithParam<Reference> {};

// To accept a change, look at the picture that a failure names, and copy it to tests/pictures.
TEST_P(LooksAsBefore, OnTheExampleTown) {
    Project project = town("480x270");
    project.set("render.device", "software");
    for (const std::string_view pair : split(GetParam().settings, " ")) {
        project.set(split(pair, "=").at(0), split(pair, "=").at(1));
    }
    const std::string name = std::string(GetParam().name) + ".png";
    const std::filesystem::path made =
        std::filesystem::path(SUNFIELD_PROGRAM).parent_path().parent_path() / name;
    project.render(made);
    // The pictures are those of Debian 12's Mesa. On a later one, the lake's ripples fall differently.
    const gl::Context context(Device::software);
    const gl::Context::Current current(context);
    EXPECT_LT(share_differing(Raster(made).values, Raster(project_file("tests/pictures") / name).values, 5),
              gl::driver_name().find("LLVM 15.") != std::string::npos ? 0.002 : 0.03)
        << made;
}

INSTANTIATE_TEST_SUITE_P(
    Picture, LooksAsBefore,
    testing::Values(Reference{"day", "look=day"}, Reference{"fast", "quality=fast"},
                    Reference{"sunset", "sun.azimuth=280 sun.altitude=3 camera.position=620,-160,520"}),
    [](const auto& test) { return test.param.name; });

class RealFootprints : public testing::TestWithParam<const char*> {};

TEST_P(RealFootprints, FillAWellExposedPictureWithNoSettings) {
    SKIP_WITHOUT_SHARED();
    const Scratch scratch;
    Project project;
    project.add((shared_file("data/buildings") / GetParam()).string());
    project.set("picture.size", "480x270");
    project.render(scratch / "color.png");
    project.set("pass", "id");
    project.render(scratch / "id.tif");
    const std::vector<float> ids = Raster(scratch / "id.tif").values;
    EXPECT_GT(std::ranges::count_if(ids, [](float id) { return id >= 0; }), ids.size() / 10);
    std::vector<float> values = Raster(scratch / "color.png").values;
    std::ranges::sort(values);
    EXPECT_NEAR(values[values.size() / 2], 140, 40);
    EXPECT_GT(values[values.size() * 99 / 100] - values[values.size() / 100], 100);
}

INSTANTIATE_TEST_SUITE_P(Picture, RealFootprints,
                         testing::Values("cape_town_salt_river_utm34s.geojson", "lower_manhattan.geojson",
                                         "midtown_feet.shp.zip", "new_york.geojson.zip", "suzhou.geojson"),
                         [](const auto& test) { return std::string(split(test.param, ".").front()); });

}  // namespace
}  // namespace sunfield::test
