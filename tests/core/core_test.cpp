#include <fstream>

#include "core/color.h"
#include "core/output_file.h"
#include "core/text.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Text, ANumberIsTheWholeOfItsText) {
    EXPECT_EQ(parse_number(" +12.5\r"), 12.5);
    EXPECT_EQ(parse_number("-1e3"), -1000);
    for (const char* text : {"", "12,5", "12 m", "nan", "inf", "1e999", "+-5", "0x10"}) {
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
    }
}

TEST(Text, SplittingKeepsEmptyPieces) {
    EXPECT_THAT(split(" a ,,b;", ",;"), ElementsAre("a", "", "b", ""));
}

TEST(Text, CountsAreGroupedAndAgreeWithTheirNoun) {
    EXPECT_EQ(counted(1, "building"), "1 building");
    EXPECT_EQ(counted(999, "building"), "999 buildings");
    EXPECT_EQ(counted(1234567, "building"), "1,234,567 buildings");
}

TEST(Text, QuotingDropsControlCharactersAndNeverCutsALetter) {
    EXPECT_EQ(in_quotes("a\x1b[2Jb"), "\"a?[2Jb\"");
    const std::string start(59, 'x');
    EXPECT_EQ(in_quotes(start + "東京"), "\"" + start + "東...\"");
}

TEST(Geometry, ACourtyardMovesTheCentroidAwayFromIt) {
    Ring hole = rectangle(1, 1, 4, 8);
    std::ranges::reverse(hole);
    const Footprint footprint{{rectangle(0, 0), hole}};
    EXPECT_DOUBLE_EQ(area(footprint), 68);
    EXPECT_DOUBLE_EQ(centroid(footprint).x, (100 * 5 - 32 * 3) / 68.0);
    EXPECT_DOUBLE_EQ(centroid(footprint).y, 5);
    EXPECT_FALSE(contains(footprint, {3, 5}));
    EXPECT_TRUE(contains(footprint, {7, 5}));
    EXPECT_FALSE(contains(footprint, {11, 5}));
}

TEST(Geometry, TheInteriorPointOfAUIsInItsWiderArm) {
    const Footprint u{{{{0, 0}, {10, 0}, {10, 10}, {8, 10}, {8, 1}, {1, 1}, {1, 10}, {0, 10}}}};
    EXPECT_FALSE(contains(u, centroid(u)));
    EXPECT_DOUBLE_EQ(interior_point(u).x, 9);
}

TEST(Geometry, APentagramIsNotConvex) {
    const auto every = [](double step_deg) {
        Ring ring;
        for (int i = 0; i < 5; ++i) {
            ring.emplace_back(direction_at(step_deg * i + 1, 0));
        }
        return ring;
    };
    EXPECT_TRUE(is_convex(every(72)));
    EXPECT_TRUE(is_convex(every(-72)));
    EXPECT_FALSE(is_convex(every(144)));
    EXPECT_FALSE(is_convex({{0, 0}, {10, 10}, {10, 0}, {0, 10}}));
}

TEST(Geometry, AzimuthRunsClockwiseFromNorth) {
    EXPECT_LT(glm::distance(direction_at(0, 0), glm::dvec3(0, 1, 0)), 1e-12);
    EXPECT_LT(glm::distance(direction_at(90, 30), glm::dvec3(std::sqrt(0.75), 0, 0.5)), 1e-12);
}

TEST(Color, MiddleGreyReflects18Percent) {
    EXPECT_NEAR(luminance(Srgb{0x767676}.linear()), 0.18, 0.002);
    EXPECT_EQ(Srgb{0xff0000}.linear(), glm::vec3(1, 0, 0));
}

TEST(OutputFile, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const Scratch scratch;
    const fs::path output = scratch.write("out.txt", "old");
    const auto break_off = [](const fs::path& temporary) {
        std::ofstream(temporary) << "half";
        throw std::runtime_error("disk full");
    };
    EXPECT_THROW(write_whole(output, break_off), Error);
    EXPECT_EQ(read_file(output), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(output.parent_path()), {}), 1);
}

TEST(OutputFile, IsWrittenThroughALink) {
    const Scratch scratch;
    fs::create_symlink(scratch.write("real.txt", "old"), scratch / "link.txt");
    write_whole(scratch / "link.txt", [](const fs::path& temporary) { std::ofstream(temporary) << "new"; });
    EXPECT_EQ(read_file(scratch / "real.txt"), "new");
}

TEST(OutputFile, MayNotBeAnInputOrAFolderOrInAMissingFolder) {
    const Scratch scratch;
    const fs::path input = scratch.write("in.tif", "data");
    EXPECT_THAT(refusal([&] { check_output(scratch / "./in.tif", {input}); }),
                HasSubstr("one of the inputs"));
    EXPECT_THAT(refusal([&] { check_output(input.parent_path(), {}); }), HasSubstr("is a folder"));
    EXPECT_THAT(refusal([&] { check_output(scratch / "no/out.png", {}); }), HasSubstr("does not exist"));
}

}  // namespace
}  // namespace sunfield::test
