#include <fmt/format.h>

#include <algorithm>

#include "cli/command_line.h"
#include "districts/layout.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

/// An origin at `stockholm` makes the metres of a study those in which the buildings are drawn.
const std::string at_stockholm = fmt::format("--set site.origin={},{} ", stockholm.lat, stockholm.lon);

constexpr float two_steps_h = 0.035F;

class Districts : public CommandLine {
protected:
    void SetUp() override {}

    /// Writes the features as city.geojson, and as an indexed file of that name.
    void index(const std::vector<std::string>& features, const std::string& name = "city.gpkg",
               const std::vector<std::string>& arguments = {}) {
        fs::remove(scratch / name);
        convert(scratch.write("city.geojson", collection(features)), scratch / name, arguments);
    }

    /// Returns two rows of houses, 18 km long. They are so close together that every line between districts
    /// cuts some, and only those in the west have a `use`.
    static std::vector<std::string> long_street() {
        std::vector<std::string> houses;
        for (int i = 0; i < 600; ++i) {
            // They are written out of order, so that an index gives them in another.
            const int plot = i * 7 % 600;
            const int pair = plot / 2;
            const double west = -9000 + 60 * pair + 17 * (plot % 2);
            houses.push_back(feature(fmt::format(R"({}"height": {}, "plot": "{}")",
                                                 west < -8000 ? R"("use": "shop", )" : "", 6 + plot * 37 % 11,
                                                 plot == 0     ? "1.1"
                                                 : plot == 599 ? "1.10"
                                                               : std::to_string(plot)),
                                     {rectangle(west, 25 * (plot % 2), 40 + 0.025 * plot, 12)}));
        }
        return houses;
    }

    /// Runs a study whole and by districts, into folders of those names.
    void study_both_ways(const std::string& command, const std::vector<std::string>& outputs) {
        for (const auto& [folder, choice] : {std::pair("whole", "false"), {"districts", "true"}}) {
            std::string line = fmt::format("mkdir -p {} && sunfield study {} --set study.districts={}",
                                           folder, command, choice);
            for (const std::string& output : outputs) {
                line += fmt::format(" -o {}/{}", folder, output);
            }
            headlines_of_whole = out;
            ASSERT_EQ(shell(line), 0) << err;
        }
        EXPECT_THAT(err, testing::ContainsRegex("studied in [0-9]+ districts"));
    }

    /// Expects the same rows in any order. Corners are rounded to floats within each tile of the mesh, and a
    /// block of
    /// sensors on the line between two squares has the sun of either. So an area can differ in its last
    /// digit, and a spell of sun by a step at each end.
    void expect_same_rows(const std::string& file) {
        std::array tables{records_of(scratch / "whole" / file), records_of(scratch / "districts" / file)};
        ASSERT_EQ(tables[0].size(), tables[1].size());
        const auto header = [&](const char* folder) {
            const std::string text = read_file(scratch / folder / file);
            return text.substr(0, text.find('\n'));
        };
        ASSERT_EQ(header("whole"), header("districts"));
        for (std::vector<Record>& rows : tables) {
            std::ranges::sort(rows, {}, [](Record row) {
                return row["building_index"] + " " + row["lon"] + row["lat"] + row["z"];
            });
        }
        for (std::size_t row = 0; row < tables[0].size(); ++row) {
            for (const auto& [name, cell] : tables[0][row]) {
                const std::string& other = tables[1][row][name];
                if (cell != other && (name.ends_with("sun_hours") || name.ends_with("area_m2"))) {
                    ASSERT_NEAR(std::stod(other), std::stod(cell), name.ends_with("m2") ? 1 : two_steps_h)
                        << name;
                } else if (name != "sunlit") {
                    ASSERT_EQ(other, cell) << name << " in row " << row;
                }
            }
        }
    }

    std::string headlines_of_whole;
};

TEST_F(Districts, GiveEveryBuildingTheRowOfAWholeStudyFromAnyIndexedFormat) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> formats{
        {"city.gpkg", {}},
        {"city.fgb", {"-t_srs", "EPSG:3006"}},
        {"city.shp", {"-t_srs", "EPSG:3011", "-lco", "SPATIAL_INDEX=YES"}}};
    for (const auto& [name, arguments] : formats) {
        index(long_street(), name, arguments);
        study_both_ways(
            "sun-hours " + name +
                " --date 03-21 --window 08:00-16:00 --grid 6 --surfaces roofs,facades --table buildings",
            {"a.csv"});
        EXPECT_EQ(out, headlines_of_whole) << name;
        expect_same_rows("a.csv");
    }
    EXPECT_FALSE(fs::exists(scratch / "districts/a.csv.districts"));
}

TEST_F(Districts, GiveEverySensorAndPixelOnce) {
    index(long_street());
    // This area cuts houses at both its ends, and no centre of a cell lies on a long wall.
    study_both_ways(
        "sun-hours city.gpkg --date 03-21 --window 08:00-16:00 --grid 7 --area=-8470,-20,8510,60 " +
            at_stockholm,
        {"a.csv", "a.tif"});
    expect_same_rows("a.csv");
    EXPECT_THAT(out, HasSubstr(headlines_of_whole.substr(0, headlines_of_whole.find(": \"") + 3)));
    const Raster whole(scratch / "whole/a.tif");
    const Raster merged(scratch / "districts/a.tif");
    ASSERT_EQ(merged.size, whole.size);
    EXPECT_EQ(merged.transform, whole.transform);
    EXPECT_THAT(merged.values, testing::Pointwise(testing::NanSensitiveFloatNear(two_steps_h), whole.values));
}

TEST_F(Districts, RankRoofsOverTheWholeCityAndKeepAttributesAsTheyWere) {
    index(long_street());
    study_both_ways("solar city.gpkg --grid 12 --table buildings", {"a.csv", "a.gpkg"});
    std::vector<Record> rows = records_of(scratch / "districts/a.csv");
    std::ranges::sort(rows, {}, [](const Record& row) { return std::stoi(row.at("rank")); });
    ASSERT_EQ(rows.size(), 600);
    double total_kwh = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_EQ(rows[i]["rank"], std::to_string(i + 1));
        EXPECT_LE(std::stod(rows[i]["annual_kwh"]),
                  std::stod(rows[std::max<std::size_t>(i, 1) - 1]["annual_kwh"]));
        total_kwh += std::stod(rows[i]["annual_kwh"]);
    }
    std::string stated = out.substr(out.find("kWp, and ") + 9);
    std::erase(stated, ',');
    EXPECT_NEAR(std::stod(stated), total_kwh, 300);  // Each row is rounded to a kWh.
    for (const Record& row : records_of(scratch / "whole/a.csv")) {
        total_kwh -= std::stod(row.at("annual_kwh"));
    }
    EXPECT_NEAR(total_kwh, 0, 1e-3 * std::stod(stated));
    EXPECT_THAT(out, HasSubstr("flat on 600 of 600 buildings"));
    ASSERT_EQ(
        shell(
            "ogrinfo -q districts/a.gpkg -sql 'SELECT COUNT(DISTINCT b.plot) AS plots, COUNT(b.use) AS uses, "
            "SUM(r.building_rank = b.rank) AS ranks FROM roofs r JOIN buildings b USING (building_index)'"),
        0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("plots (Integer) = 600"), HasSubstr("uses (Integer) = 34"),
                                    HasSubstr("ranks (Integer) = 600")));
}

TEST_F(Districts, AreShadedByATowerFarBeyondTheirMargin) {
    // At noon in midwinter the sun is 7.2 degrees high, and it moves 3.5 degrees in a quarter of an hour.
    // From the shed, the slab is 4.6 degrees to either side, and as high as the tangent of its height over 10
    // km.
    for (const auto& [height_m, hours] : {std::pair(1350, "0.00"), {1150, "0.50"}}) {
        index(
            {block(rectangle(0, 0), 3, "Shed"), block(rectangle(-800, -10'050, 1600, 50), height_m, "Slab")});
        ASSERT_EQ(shell("sunfield study sun-hours city.gpkg --date 12-21 --window 11:45-12:15 --grid 5 "
                        "--surfaces roofs --table buildings --set study.districts=true -o a.csv"),
                  0)
            << err;
        const std::vector<Record> rows = records_of(scratch / "a.csv");
        ASSERT_EQ(rows.size(), 2);
        EXPECT_THAT(
            rows,
            testing::Contains(testing::IsSupersetOf(
                {std::pair<const std::string, std::string>("label", "Shed"), {"mean_sun_hours", hours}})));
    }
}

TEST_F(Districts, TakeOnlyTheDistantBuildingsThatAreTallEnoughToShadeThem) {
    // A degree is 52 m at 3 km, and 262 m at 15 km.
    index({block(rectangle(0, 0), 10), block(rectangle(3010, 0), 50), block(rectangle(-3010, 0), 55),
           block(rectangle(0, 15'010), 255), block(rectangle(0, -15'010), 270)});
    Observer silence;
    const RecordFolder folder(scratch / "work", "job");
    const std::optional<IndexedFile> file = IndexedFile::open({scratch / "city.gpkg"}, "");
    ASSERT_TRUE(file);
    Settings settings;
    settings.site.origin = stockholm;
    const CitySurvey survey(file.value(), settings, folder, {},
                            silence);  // NOLINT(bugprone-unchecked-optional-access)
    EXPECT_THAT(
        survey.towers_around({{0, 0}, {10, 10}}),
        testing::ElementsAre(testing::Field(&Tower::height_m, 55), testing::Field(&Tower::height_m, 270)));

    // However fine the grid, no district has over a million sensors, and the shards share them evenly.
    settings.study.grid_m = 1;
    const Box2 area{{-3000, -2000}, {3000, 2000}};
    const CityLayout layout(survey, {.scope = {area, {{ring_around(area)}}}}, settings.study);
    const std::vector<int> shards = layout.shards_of(4);
    std::array<double, 4> sensors{};
    for (std::size_t i = 0; i < shards.size(); ++i) {
        const glm::dvec2 size = layout.parts()[i].district.box().size();
        EXPECT_LE(size.x * size.y, 1e6);
        sensors.at(shards[i] - 1) += size.x * size.y;
    }
    EXPECT_THAT(sensors, testing::Each(testing::DoubleNear(6e6, 3e5)));
    EXPECT_EQ(sensors[0] + sensors[1] + sensors[2] + sensors[3], 24e6);
}

TEST_F(Districts, TakeAGuessedHeightFromNeighboursThatTheyDoNotRead) {
    // The hall's neighbours make it 60 m high, so in midwinter its shadow is 475 m long. They lie beyond the
    // margin of the only district, which by itself would give the hall 10 m.
    std::vector<std::string> features{feature(R"("name": "Hall")", {rectangle(0, 0, 100, 100)})};
    for (int i = 0; i < 20; ++i) {
        features.push_back(block(rectangle(-1000 + 110 * i, -900, 100, 100), 60));
    }
    index(features);
    ASSERT_EQ(shell("sunfield study sun-hours city.gpkg --date 12-21 --window 11:55-12:05 --grid 5 "
                    "--area=30,500,70,520 --set study.districts=true -o a.tif " +
                    at_stockholm),
              0)
        << err;
    EXPECT_THAT(out, HasSubstr("gets 0.00 hours"));
}

TEST_F(Districts, ShardsMergeIntoTheSingleRunsBytesAndOnlyWhatIsLostIsDoneAgain) {
    index(long_street());
    const std::string study =
        "sunfield study sun-hours city.gpkg --date 03-21 --step 20 --grid 10 --set study.districts=true ";
    const std::string parts = study + "-o a.tif ";
    ASSERT_EQ(shell(study + "-o alone.tif -o alone.csv"), 0) << err;
    const std::string headlines = out;
    ASSERT_EQ(shell("PARALLEL_HOME=. parallel --halt now,fail=1 " + parts + "--shard {}/3 ::: 1 3"), 0)
        << err;
    EXPECT_EQ(shell(parts + "--merge 3"), 2);
    EXPECT_THAT(err, HasSubstr("missing: \"2/3\"."));
    ASSERT_EQ(shell(parts + "--shard 2/3"), 0) << err;
    EXPECT_EQ(shell(parts + "--merge 3 --window 09:00-10:00"), 2);
    EXPECT_THAT(err, HasSubstr("other settings"));
    EXPECT_EQ(shell("truncate -s -3 a.tif.shards/district-2 && " + parts + "--merge 3"), 2);
    EXPECT_THAT(err, HasSubstr("damaged"));
    EXPECT_FALSE(fs::exists(scratch / "a.tif"));

    ASSERT_EQ(shell("touch mark && for k in 1 2 3; do " + parts +
                    "--shard $k/3; done && find a.tif.shards/* -newer mark"),
              0);
    EXPECT_EQ(out, "a.tif.shards/district-2\n");
    EXPECT_THAT(err, HasSubstr("already finished"));
    ASSERT_EQ(shell(parts + "-o a.csv --merge 3 && cmp a.tif alone.tif && cmp a.csv alone.csv"), 0)
        << out << err;
    EXPECT_EQ(out, headlines);
}

TEST_F(Districts, FindBuildingsBeyondAStaleExtentAndLeaveOutStrays) {
    std::vector<std::string> features = long_street();
    features.push_back(feature_at(R"("height": 9)", R"({"type": "Polygon", "coordinates":
        [[[0, 0], [0.0001, 0], [0.0001, 0.0001], [0, 0]]]})"));
    index(features);
    ASSERT_EQ(
        shell(
            "ogrinfo city.gpkg -sql 'UPDATE gpkg_contents SET min_x = 18.06, max_x = 18.08, min_y = 59.3' && "
            "sunfield study sun-hours city.gpkg --date 03-21 --step 60 --grid 20 --surfaces roofs "
            "--table buildings --set study.districts=true -o a.csv"),
        0)
        << err;
    EXPECT_EQ(records_of(scratch / "a.csv").size(), 600);
    EXPECT_THAT(err, HasSubstr("1 of its 601 features left out"));
}

TEST_F(Districts, AreShadedByDistantTerrainAndWarnWhereItEnds) {
    // A plateau 800 m high starts 4 km south of the western houses, and so hides a sun that is 7 degrees
    // high.
    std::string grid = fmt::format("ncols 100\nnrows 100\nxllcorner {}\nyllcorner {}\ncellsize 0.002\n",
                                   stockholm.lon - 0.25, stockholm.lat - 0.1);
    for (int cell = 0; cell < 100 * 100; ++cell) {
        grid += cell / 100 < 68 ? "20 " : "820 ";
    }
    scratch.write("hill.asc", grid);
    std::vector<std::string> features{block(rectangle(40'000, 0), 5, "Far")};
    for (int i = 0; i < 3; ++i) {
        features.push_back(block(rectangle(-8000 + 30 * i, 0), 5, fmt::format("Near {}", i)));
    }
    features.push_back(block(rectangle(16'000, 0), 5, "Between"));
    index(features);
    ASSERT_EQ(shell("gdal_translate -q -a_srs EPSG:4326 hill.asc hill.tif && sunfield study sun-hours "
                    "city.gpkg hill.tif "
                    "--date 12-21 --window 11:30-12:30 --grid 5 --surfaces roofs --table buildings "
                    "--set study.districts=true -o a.csv"),
              0)
        << err;
    for (Record& row : records_of(scratch / "a.csv")) {
        EXPECT_EQ(row["mean_sun_hours"], row["label"].starts_with("Near") ? "0.00" : "1.00") << row["label"];
    }
    EXPECT_THAT(err, HasSubstr("no elevations there"));
}

TEST_F(Districts, AreRefusedWithTheCauseWhereTheyCannotServe) {
    index({block(rectangle(0, 0), 10)});
    const std::string flags = " --set study.districts=true -o a.csv";
    for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
             {"sun-hours city.geojson", "spatial index"},
             {"sun-hours city.gpkg -o a.png", "a.png cannot go by districts"},
             {"sun-hours city.gpkg --json", "JSON"},
             {"sun-hours city.gpkg spaces=city.geojson", "role spaces"},
             {"sun-hours city.gpkg --rule bre-open-space", "a rule cannot"},
             {"shadows city.gpkg", "the study shadows cannot"},
             {"sun-hours city.gpkg --height-field hieght", "Did you mean \"height\""},
             {"sun-hours city.gpkg --area=5000,5000,5100,5100 --surfaces roofs", "nowhere to put a sensor"},
             {"sun-hours city.gpkg --area=-9e4,-9e4,9e4,9e4 --grid 0.1", "Use --grid"}}) {
        EXPECT_EQ(shell(fmt::format("sunfield study {}{}", command, flags)), 2) << command;
        EXPECT_THAT(err, HasSubstr(cause)) << command;
        EXPECT_EQ(file_count(), 2) << command;
    }
    // A small city is studied whole unless the user asks.
    ASSERT_EQ(shell("sunfield study sun-hours city.gpkg --grid 5 -o a.csv"), 0) << err;
    EXPECT_THAT(err, Not(HasSubstr("district")));
}

}  // namespace
}  // namespace sunfield::test
