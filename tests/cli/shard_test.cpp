#include <fmt/format.h>

#include "cli/command_line.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

class Shards : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("old.geojson",
                      collection({block(rectangle(0, 30, 40, 12), 20), block(rectangle(-25, 0), 9)}));
        scratch.write("new.geojson", collection({block(rectangle(10, 0, 15, 15), 25)}));
    }

    /// Runs it whole, and in three shards under GNU parallel. `made` is a pattern for what `output` names.
    void expect_same(const std::string& command, const std::string& output, const std::string& made) {
        ASSERT_EQ(
            shell(fmt::format("mkdir -p whole parts && sunfield {0} -o whole/{1} && "
                              "PARALLEL_HOME=. parallel --halt now,fail=1 sunfield {0} -o parts/{1} --shard "
                              "{{}}/3 ::: 1 2 3 && "
                              "! ls parts/{2} && sunfield {0} -o parts/{1} --merge 3 && "
                              "cd whole && for file in {2}; do cmp $file ../parts/$file || exit 1; done",
                              command, output, made)),
            0)
            << command << "\n"
            << out << err;
    }
};

TEST_F(Shards, OfAStudyMergeIntoTheSingleRunsBytes) {
    expect_same("study sun-hours old.geojson --dates 03-21,06-21 --grid 2 --sky --surfaces all", "a.csv",
                "a.csv");
    expect_same("study impact old.geojson proposal=new.geojson --grid 3 --rule en17037-high --table sensors",
                "b.csv", "b.csv");
    expect_same(
        "study impact old.geojson --option A=new.geojson --option B=new.geojson --grid 3 --rule "
        "bre-open-space,bre-vsc --table sensors",
        "e.csv", "e.csv");
    expect_same("study solar old.geojson --grid 1 ", "c.tif", "c.tif");
    expect_same("study shadows old.geojson proposal=new.geojson --grid 1", "d.geojson", "d.geojson");
}

TEST_F(Shards, WithNoSensorsOfTheirOwnMergeToo) {
    scratch.write("points.csv",
                  fmt::format("lon,lat,z\n{0},{1},30\n{0},{1},1\n", stockholm.lon, stockholm.lat));
    expect_same("study sun-hours old.geojson --date 03-21 --points points.csv", "a.csv", "a.csv");
}

TEST_F(Shards, OfAFilmMergeIntoTheSingleRunsBytes) {
    const std::string film =
        "render old.geojson --orbit --time 2026-06-21T10:00 --until 16:00 --duration 1 --fps 5 --size 96x64";
    expect_same(film, "a.mp4", "a.mp4");
    expect_same(film + " --quality fast --transparent sky", "%d.png", "?.png");
}

TEST_F(Shards, AreSkippedOnlyWhenFinishedForTheSameJob) {
    const std::string study = "sunfield study sun-hours old.geojson --date 03-21 -o a.csv ";
    ASSERT_EQ(shell(study + "--grid 4 --shard 1/2"), 0) << err;
    EXPECT_EQ(shell(study + "--grid 4 --merge 2"), 2);
    EXPECT_THAT(err, HasSubstr("missing: \"2/2"));
    EXPECT_EQ(shell(study + "--grid 5 --merge 2"), 2);
    EXPECT_THAT(err, HasSubstr("have changed since: \"1/2"));
    EXPECT_EQ(shell(study + "--grid 4 --shard 1/2 --title Mill --size 64x64 --table buildings"), 0);
    EXPECT_EQ(err, "Shard 1/2 was already finished.\n");
    EXPECT_EQ(shell(study + "--grid 5 --shard 1/2"), 0);
    EXPECT_THAT(err, HasSubstr("Finished shard 1/2"));
    EXPECT_EQ(shell("echo >> old.geojson && " + study + "--grid 5 --shard 1/2"), 0);
    EXPECT_THAT(err, HasSubstr("Finished shard 1/2"));
    EXPECT_EQ(shell("truncate -s -3 a.csv.shards/1-of-2 && " + study + "--grid 5 --shard 1/2"), 0);
    EXPECT_THAT(err, HasSubstr("Finished shard 1/2"));
    for (const char* shard : {"0/2", "3/2", "1", "a/b", "1/0", "1/2 --merge 2", "1/2 --grid 0.01"}) {
        EXPECT_EQ(shell(study + "--shard " + shard), 2) << shard;
    }
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.csv"));
}

}  // namespace
}  // namespace sunfield::test
