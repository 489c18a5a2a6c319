#include "document/site_file.h"
#include "import/rasters.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class Images : public testing::Test {
protected:
    static SiteImages images_of(const std::string& key, const fs::path& path) {
        return site_of({}, {{"terrain.generate", "mound"}, {key, path.string()}}).site.images;
    }

    Scratch scratch;
    /// 16 bits of grey: 200/255 in the upper half, and 40/255 in the lower.
    fs::path halves = write_raster(
        scratch / "halves.tif", {.box = {{0, 0}, {16, 8}}, .cell = 1, .type = "UInt16", .is_placed = false},
        [](glm::dvec2 place) { return 257 * (place.y > 4 ? 200 : 40); });
};

TEST_F(Images, MapsAndMasksKeepTheirValuesInRowsFromTheBottom) {
    const std::vector<glm::u8vec4> map = images_of("layers.rock.normal_map", halves).layers.at(2).normal;
    ASSERT_EQ(map.size(), LayerImages::side * LayerImages::side);
    EXPECT_EQ(map.front(), glm::u8vec4(40, 40, 40, 255));
    EXPECT_EQ(map.back(), glm::u8vec4(200, 200, 200, 255));

    const Grid<glm::u8vec4> mask = images_of("blend.mask", halves).mask;
    EXPECT_NEAR(mask.box().size().x, 8, 1e-6);
    EXPECT_EQ(mask[mask.cell_at({0, 3})].r, 200);
}

TEST_F(Images, ASkyIsLinearLightFromTheZenithDown) {
    EXPECT_NEAR(images_of("sky.image", halves).sky.pixels.front().g, 0.5776, 1e-3);
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
    const Panorama sky =
        images_of("sky.image", scratch.write("sky.hdr", header + "\x80\x40\x20\x8B\x80\x80\x80\x81")).sky;
    EXPECT_EQ(sky.pixels, (std::vector<glm::vec3>{{1024, 512, 256}, {1, 1, 1}}));
}

TEST_F(Images, ARadianceSkyMayBeCompressedInRuns) {
    // Red is listed byte by byte, green is two runs, and blue and the exponent are one run each.
    const std::string row(
        "\2\2\0\x08"
        "\x08\1\2\3\4\5\6\7\x08"
        "\x83\x10\x85\x20"
        "\x88\x40\x88\x89",
        21);
    const std::string header = "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n";
    const Panorama sky = images_of("sky.image", scratch.write("sky.hdr", header + row + row)).sky;
    ASSERT_EQ(sky.size, glm::ivec2(8, 2));
    EXPECT_EQ(sky.pixels[2], glm::vec3(6, 32, 128));
    EXPECT_EQ(sky.pixels[11], glm::vec3(8, 64, 128));
}

TEST_F(Images, APhotoLiesWhereItWasTakenAndFadesAtItsEdge) {
    const fs::path path =
        write_raster(scratch / "photo.tif", {.type = "Byte", .bands = 3},
                     [](glm::dvec2 place) { return place.x > 20 && place.y > 0 ? 250 : 30; });
    const Grid<glm::u8vec4> photo = site_of({{.path = path, .role = "photo"}}).site.images.photo;
    EXPECT_EQ(photo[photo.cell_at({24, 4})], glm::u8vec4(250, 250, 250, 255));
    EXPECT_EQ(photo[photo.cell_at({24, -4})].r, 30);
    EXPECT_EQ(photo[photo.cell_at({16, 4})].r, 30);
    EXPECT_EQ(photo[photo.cell_at({-99.5, 0})].a, 0);
}

TEST_F(Images, DamagedOnesAreRefusedByName) {
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 16\n";
    for (const fs::path& path :
         {scratch.write("a.png", "\x89PNG\r\n\x1A\nbroken"), scratch.write("a.exr", "v/1\1broken"),
          scratch.write("a.hdr", header + std::string("\2\2\0\x10\x88\1", 6)),
          scratch.write("long_run.hdr", header + std::string("\2\2\0\x10\xFF\1", 6)),
          scratch.write("b.hdr", header + "\x80\x80\x80\x81")}) {
        EXPECT_THAT(refusal([&] { images_of("sky.image", path); }),
                    AllOf(HasSubstr(path.string()), HasSubstr("damaged")));
    }
}

TEST_F(Images, LeadFromTheSiteFileAndAreNeverReplaced) {
    const fs::path site = scratch.write(
        "site.toml", "format = 1\nterrain.generate = \"mound\"\n[layers.rock]\ncolor_map = \"halves.tif\"\n");
    fs::create_directory(scratch / "work");
    Project project = project_of({site});
    project.write_site_file(scratch / "work/site.toml");
    EXPECT_THAT(read_file(scratch / "work/site.toml"), HasSubstr("\ncolor_map = \"../halves.tif\""));
    const Settings settings = resolve(read_site_file(scratch / "work/site.toml").settings);
    EXPECT_TRUE(fs::equivalent(settings.layers[2].color_map.path, halves));
    EXPECT_THAT(refusal([&] { project.render(halves); }), HasSubstr("one of the inputs"));
}

}  // namespace
}  // namespace sunfield::test
