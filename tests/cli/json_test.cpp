#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "cli/command_line.h"
#include "core/text.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using Json = nlohmann::json;
using MachineOutput = CommandLine;

TEST_F(MachineOutput, AStudysJsonHasTheRowsOfItsCsv) {
    for (const char* study :
         {"sun-hours --table buildings", "sun-hours --table sensors", "solar", "shadows --hours 12"}) {
        ASSERT_EQ(shell(std::string("sunfield study ") + study + " house.geojson --grid 4 -o a.csv --json"),
                  0)
            << err;
        const Json json = Json::parse(out);
        const Json& rows = json.at("tables").at(json.at("main_table").get<std::string>()).at("rows");
        const std::vector<Record> records = records_of(scratch / "a.csv");
        ASSERT_EQ(rows.size(), records.size()) << study;
        for (std::size_t row = 0; row < records.size(); ++row) {
            for (const auto& [name, text] : records[row]) {
                const Json& value = rows[row].at("values").at(name);
                EXPECT_EQ(value, text.empty()        ? Json()
                                 : value.is_number() ? Json::parse(text)
                                                     : Json(text))
                    << study << ' ' << name;
            }
        }
    }
}

TEST_F(MachineOutput, AGridIsOnlyDescribedAndMergedShardsGiveTheSameJson) {
    const std::string command = "sunfield study sun-hours house.geojson --date 2026-03-21 -o a.csv --json";
    ASSERT_EQ(shell(command), 0) << err;
    const Json whole = Json::parse(out);
    EXPECT_TRUE(whole.at("tables").at("sensors").at("rows").is_null());
    EXPECT_EQ(whole.at("tables").at("sensors").at("row_count"), records_of(scratch / "a.csv").size());
    // The second shard differs only in how the result would be shown.
    ASSERT_EQ(shell(command + " --shard 1/2 && " + command + " --shard 2/2 --set style.ramp=blues && " +
                    command + " --merge 2"),
              0)
        << err;
    EXPECT_EQ(Json::parse(out), whole);
}

TEST_F(MachineOutput, ProgressAsJsonMakesEveryLineOfStandardErrorAnEvent) {
    const auto events = [&] {
        std::multimap<std::string, Json> found;
        for (const std::string_view line : split(trim(err), "\n")) {
            const Json event = Json::parse(line);
            found.emplace(event.at("type"), event);
        }
        return found;
    };
    ASSERT_EQ(shell("sunfield study sun-hours house.geojson --set style.highlight=height=1 --progress json"),
              0)
        << err;
    EXPECT_EQ(events().count("warning"), 1);
    EXPECT_GT(events().count("note"), 0);
    EXPECT_THAT(err, testing::HasSubstr(R"({"type":"progress","text":"Tracing the sun","fraction":0.0})"));
    for (const char* mistake : {"missing.geojson", "house.geojson --nonsense"}) {
        EXPECT_EQ(shell(std::string("sunfield study sun-hours --progress json ") + mistake), 2);
        EXPECT_EQ(events().count("error"), 1) << err;
    }
}

TEST_F(MachineOutput, MistypedFlagsAreRefusedBeforeAnyFileIsRead) {
    for (const char* flag :
         {"--date 31-31", "--window noon", "--area 1,2", "--surfaces lawns", "--time soon"}) {
        EXPECT_EQ(shell(std::string("sunfield study sun-hours house.geojson ") + flag), 2);
        EXPECT_THAT(err, testing::StartsWith("Error")) << flag;
    }
}

}  // namespace
}  // namespace sunfield::test
