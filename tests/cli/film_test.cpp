#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <numeric>

#include "cli/command_line.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

class Film : public CommandLine {
protected:
    int film(const std::string& arguments) {
        return shell("sunfield render house.geojson --quality fast --size 96x64 " + arguments);
    }

    [[nodiscard]] std::vector<float> frame(int number) const {
        return Raster(scratch / fmt::format("f/{:03}.png", number)).values;
    }
};

double mean(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double mean_change(const std::vector<float>& a, std::vector<float> b) {
    std::ranges::transform(a, b, b.begin(), [](float x, float y) { return std::abs(x - y); });
    return mean(b);
}

TEST_F(Film, HasEveryFrameInAFormThatPlayersTakeAtAnySize) {
    for (const auto& [name, stream] : {std::pair{"a.mp4", "h264,98,66,yuv420p,5"},
                                       {"a.WebM", "vp9,98,66,yuv420p,5"},
                                       {"a.gif", "gif,97,65,bgra,5"}}) {
        ASSERT_EQ(shell(fmt::format("sunfield render house.geojson --quality fast --size 97x65 --orbit "
                                    "--duration 0.5 --fps 10 -o {}",
                                    name)),
                  0)
            << err;
        ASSERT_EQ(shell(fmt::format("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                                    "stream=codec_name,width,height,pix_fmt,nb_read_frames {}",
                                    name)),
                  0)
            << err;
        EXPECT_THAT(out, testing::StartsWith(stream));
    }
    EXPECT_EQ(file_count(), 4);
}

TEST_F(Film, KeepsThePicturesColours) {
    ASSERT_EQ(film("--set 'ground.color=#c04020' --duration 0.1 -o a.mp4"), 0) << err;
    ASSERT_EQ(film("--set 'ground.color=#c04020' -o still.png"), 0) << err;
    ASSERT_EQ(shell("ffmpeg -i a.mp4 -frames:v 1 first.png"), 0) << err;
    const Raster first(scratch / "first.png");
    const Raster still(scratch / "still.png");
    // A film keeps colour at half the resolution, so single pixels at an edge differ. The means of blocks
    // must not.
    constexpr int side = 16;
    for (int band = 0; band < 3; ++band) {
        for (int block = 0; block < still.size.x / side * (still.size.y / side); ++block) {
            const glm::ivec2 corner =
                side * glm::ivec2(block % (still.size.x / side), block / (still.size.x / side));
            double shift = 0;
            for (int i = 0; i < side * side; ++i) {
                const glm::ivec2 pixel = corner + glm::ivec2(i % side, i / side);
                shift +=
                    (first.at(pixel.x, pixel.y, band) - still.at(pixel.x, pixel.y, band)) / (side * side);
            }
            EXPECT_NEAR(shift, 0, 3) << band << " " << block;
        }
    }
}

TEST_F(Film, TakesItsNameAsText) {
    ASSERT_EQ(film("--duration 0.1 -o './-i $(touch b); pipe:1.mp4'"), 0) << err;
    EXPECT_GT(std::filesystem::file_size(scratch / "-i $(touch b); pipe:1.mp4"), 500);
    EXPECT_EQ(file_count(), 2);
}

TEST_F(Film, NamesAMissingFfmpegAndStillWritesFrames) {
    const std::string bare = "PATH=${PATH%%:*} sunfield render house.geojson --size 96x64 --duration 0.1 -o ";
    EXPECT_EQ(shell(bare + "a.mp4"), 1);
    EXPECT_THAT(err, HasSubstr("Install the package ffmpeg"));
    EXPECT_EQ(file_count(), 1);
    ASSERT_EQ(shell(bare + "f/%03d.png && ls f"), 0) << err;
    EXPECT_EQ(out, "001.png\n002.png\n003.png\n");
}

TEST_F(Film, KeepsTheOldFileWhenFfmpegFails) {
    scratch.write("a.mp4", "old");
    scratch.write("ffmpeg",
                  "#!/bin/sh\ncase \"$*\" in *-version*) exit 0;; esac\necho no encoder >&2\nexit 1\n");
    EXPECT_EQ(shell("chmod +x ffmpeg && PATH=$PWD:$PATH sunfield render house.geojson --size 96x64 "
                    "--duration 0.2 -o a.mp4"),
              1);
    EXPECT_THAT(err, HasSubstr("no encoder"));
    EXPECT_EQ(read_file(scratch / "a.mp4"), "old");
    EXPECT_EQ(file_count(), 3);
}

TEST_F(Film, LeavesNothingBrokenWhenInterrupted) {
    scratch.write("a.mp4", "old");
    EXPECT_EQ(shell("sunfield render house.geojson --size 96x64 --duration 3000 -o a.mp4 2>log & "
                    "until grep -qs 'Film:\\|Error' log; do sleep 0.1; done; sleep 2; kill $!; wait $!"),
              128 + SIGTERM);
    EXPECT_EQ(read_file(scratch / "a.mp4"), "old");
    EXPECT_EQ(file_count(), 3);
}

TEST_F(Film, LoopsWithoutAJumpWhenItOrbits) {
    ASSERT_EQ(film("--look neon --set band.min_height=0 --set band.width=0.3 --set clouds.coverage=0.5 --set "
                   "clouds.speed=100 "
                   "--orbit --duration 4 --fps 15 -o f/%03d.png"),
              0)
        << err;
    const double after = mean_change(frame(1), frame(2));
    EXPECT_GT(mean_change(frame(1), frame(15)), 2 * after);
    EXPECT_LT(mean_change(frame(60), frame(1)), 1.3 * std::max(after, mean_change(frame(59), frame(60))));
}

TEST_F(Film, DarkensThroughDuskWithoutAJump) {
    // At the equinox the sun sets at 18:00 solar time. A frame is one minute.
    ASSERT_EQ(film("--time 2026-03-20T17:00 --until 19:30 --duration 15.1 --fps 10 -o f/%03d.png"), 0) << err;
    std::vector<double> levels;
    for (int number = 1; number <= 151; ++number) {
        levels.push_back(mean(frame(number)));
    }
    EXPECT_GT(levels.front(), 2 * levels.back());
    EXPECT_GT(levels.back(), 5);
    for (std::size_t i = 1; i + 1 < levels.size(); ++i) {
        EXPECT_NEAR(levels[i], levels[i - 1], 3) << i;
        EXPECT_LT(levels[i], levels[i - 1] + 0.3) << i;
        EXPECT_NEAR(levels[i], (levels[i - 1] + levels[i + 1]) / 2, 0.5) << i;
    }
}

TEST_F(Film, RefusesWhatCannotBeFilmed) {
    for (const auto& [arguments, words] :
         {std::pair{"--until 2026-06-21T20:00 -o a.mp4", "--time"},
          {"--time 2026-06-21T20:00 --until 2026-06-21T19:00 -o a.mp4", "not after"},
          {"--sun 100,20 --until 20:00 -o a.mp4", "by hand"},
          {"--fps 60 -o a.gif", "--fps"},
          {"--transparent sky -o a.mp4", ".webm"},
          {"--duration 0 -o a.mp4", "film.duration"}}) {
        EXPECT_EQ(film(arguments), 2) << arguments;
        EXPECT_THAT(err, HasSubstr(words));
        EXPECT_EQ(file_count(), 1);
    }
}

TEST_F(Film, KeepsTheOldFileWhenTheNewOneDoesNotFit) {
    // This ffmpeg lifts the limit for itself, so that only the last copy meets it.
    ASSERT_EQ(
        shell(
            R"sh(mkdir bin && printf '#!/bin/sh\nulimit -f unlimited\nexec %s "$@"\n' $(command -v ffmpeg) >bin/ffmpeg && chmod +x bin/ffmpeg)sh"),
        0);
    scratch.write("a.gif", "old");
    EXPECT_EQ(shell("ulimit -S -f 40; PATH=$PWD/bin:$PATH MESA_SHADER_CACHE_DISABLE=true sunfield render "
                    "house.geojson --quality fast --size 320x200 --orbit --duration 0.5 -o a.gif"),
              1);
    EXPECT_THAT(err, HasSubstr("a.gif: could not be written"));
    EXPECT_EQ(read_file(scratch / "a.gif"), "old");
}

}  // namespace
}  // namespace sunfield::test
