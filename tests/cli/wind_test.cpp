#include <gmock/gmock.h>

#include "cli/command_line.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

class WindCommand : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("town.geojson", collection({block(rectangle(-30, 20, 30, 12), 9)}));
        scratch.write("tower.geojson", collection({block(rectangle(-8, -8, 16, 16), 30)}));
        scratch.write("kiosk.geojson", collection({block(rectangle(-4, -4, 8, 8), 4)}));
        scratch.write("site.toml",
                      "format = 1\nquality = 'fast'\npicture.size = '320x200'\nsite.origin = [59.33, "
                      "18.07]\nairflow.cell = 4\n"
                      "study.area = '-40,-40,40,40'\n[[input]]\npath = 'town.geojson'\n");
    }

    int wind(const std::string& words) { return shell("sunfield study wind site.toml " + words); }
};

TEST_F(WindCommand, OptionsShareTheirPastAndShardsChangeNothing) {
    // The point lies 20 m east of the tower's middle, which in a west wind is in its wake.
    scratch.write("points.csv", "id,lon,lat,z\nlee,18.07035,59.33,2\n");
    const std::string job =
        "--option A=kiosk.geojson --option B=tower.geojson --points points.csv --from 270,W,N,45 ";
    ASSERT_EQ(wind(job + "-o whole.csv"), 0) << err;
    const std::vector<Record> rows = records_of(scratch / "whole.csv");
    ASSERT_EQ(rows.size(), 6);
    EXPECT_EQ(rows[3].at("option") + rows[3].at("id") + rows[3].at("from_deg"), "Blee270.0");
    EXPECT_EQ(rows[0].at("speed_before_m_s"), rows[3].at("speed_before_m_s"));
    EXPECT_LT(std::stod(rows[3].at("east_m_s")), 0);
    EXPECT_GT(std::stod(rows[0].at("east_m_s")), 0);
    for (const char* part : {"--shard 1/2", "--shard 2/2", "--merge 2"}) {
        ASSERT_EQ(wind(job + "-o parts.csv " + part), 0) << err;
    }
    EXPECT_EQ(read_file(scratch / "parts.csv"), read_file(scratch / "whole.csv"));
}

TEST_F(WindCommand, WritesPicturesAFilmThatMovesAndAVolume) {
    ASSERT_EQ(wind("proposal=tower.geojson --from 270 --duration 1 --fps 2 -o a.png -o a.gif -o a.vtk -o "
                   "a.tif -o a.pdf -o a.dxf -o a.gpkg"),
              0)
        << err;
    ASSERT_EQ(wind("proposal=tower.geojson --from 270 --set airflow.streaks=none -o plain.png && ffmpeg -v "
                   "error -i a.gif -fps_mode passthrough %d.png"),
              0)
        << err;
    const auto differing = [&](const char* one, const char* other) {
        return share_differing(Raster(scratch / one).values, Raster(scratch / other).values, 30);
    };
    EXPECT_THAT(differing("a.png", "plain.png"), testing::AllOf(testing::Gt(0.005), testing::Lt(0.3)));
    EXPECT_GT(differing("1.png", "2.png"), 0.003);

    // The last array's values end the file: one big-endian float for each point, which is 1 in the open air.
    const std::string volume = read_file(scratch / "a.vtk");
    const std::size_t points = std::stoul(volume.substr(volume.find("POINTS ") + 7, 12));
    EXPECT_NE(volume.find("\nVECTORS velocity_270_before float\n"), std::string::npos);
    EXPECT_EQ(volume.size() - volume.rfind("LOOKUP_TABLE default\n"), 21 + 4 * points + 1);
    EXPECT_EQ(volume.substr(volume.size() - 5), std::string("\x3F\x80\0\0\n", 5));
}

TEST_F(WindCommand, WhatCannotBeDoneIsRefusedBeforeAnySolving) {
    for (const auto& [words, message] :
         {std::pair("--from 270 --set airflow.cell=0.1 --area -900,-900,900,900", "GiB"),
          {"--from 270 --set airflow.cell=auto --grid 0.001", "or use --grid"},
          {"", "needs a weather file"},
          {"--from 400", "from 0 to 360"},
          {"--from 90 --rule nen-8100", "Leave out one"},
          {"--rule bre-vsc", "no wind rule"},
          {"--from 90 --orbit", "no output is one"},
          {"--from 90 --date 03-21", "takes no --date"},
          {"--from 90 --show gusts", "scalar_speed_m_s"},
          {"--from 90 --set airflow.roughness=hilly", "suburb"}}) {
        EXPECT_EQ(wind(std::string(words) + " -o a.png --progress json"), 2) << words;
        EXPECT_THAT(err, testing::AllOf(HasSubstr(message), testing::Not(HasSubstr("Solving")))) << words;
    }
    EXPECT_EQ(shell("sunfield study sun-hours site.toml --from 90"), 2);
}

}  // namespace
}  // namespace sunfield::test
