// Text in UTF-16 is read, and text in a code page is read once that page is named.
#include <fmt/format.h>
#include <iconv.h>

#include "cli/command_line.h"
#include "import/load_site.h"
#include "import/osm_extract.h"
#include "import/samples.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

/// UTF-16 gets its byte-order mark.
std::string encoded(std::string text, const std::string& encoding) {
    text.insert(0, encoding.starts_with("UTF-16") ? "\uFEFF" : "");
    std::string bytes(2 * text.size(), '\0');
    char* from = text.data();
    char* to = bytes.data();
    std::size_t unread = text.size();
    std::size_t room = bytes.size();
    iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    EXPECT_EQ(unread, 0);
    bytes.resize(bytes.size() - room);
    return bytes;
}

class Encodings : public CommandLine {
protected:
    static LoadedSite load(const std::vector<Input>& inputs, const std::string& flag = "") {
        Observer silence;
        return load_site(inputs, resolve({{"import.encoding", flag}}), {}, silence);
    }

    static void expect_building(const LoadedSite& loaded, const std::string& name) {
        const Building& building = loaded.site.buildings.at(0);
        EXPECT_EQ(building.top_m, 12.5);
        EXPECT_EQ(loaded.site.attributes.find(building.row, "name"), name);
        EXPECT_THAT(loaded.summary.warnings, IsEmpty());
    }

    static std::string table(const std::string& name, const std::string& height_field) {
        return fmt::format("name\t{}\tWKT\r\n{}\t12,5\t{}\r\n", height_field, name,
                           polygon_wkt(rectangle(0, 0)));
    }

    static std::string geojson(const std::string& name, const std::string& height_field) {
        return collection({feature(fmt::format(R"("id": 1, "name": "{}", "{}": 12.5)", name, height_field))});
    }

    fs::path shapefile(const std::string& name, const std::string& height_field, const std::string& page) {
        return convert(scratch.write("source.geojson", geojson(name, height_field)),
                       scratch / (page + ".shp"), {"-lco", "ENCODING=" + page});
    }
};

TEST_F(Encodings, Utf16IsReadByItsMark) {
    OsmExtract map;
    map.area(rectangle(0, 0), "building=yes,name=Mühle 东,height=12.5");
    const std::string xml =
        "<?xml version='1.0' encoding='UTF-16'" + map.text().substr(map.text().find("?>"));
    for (const char* order : {"UTF-16LE", "UTF-16BE"}) {
        for (const auto& [name, text] : Assignments{{"a.csv", table("Mühle 东", "Höhe")},
                                                    {"a.txt", table("Mühle 东", "Höhe")},
                                                    {"a.geojson", geojson("Mühle 东", "Höhe")},
                                                    {"a.osm", xml}}) {
            SCOPED_TRACE(name);
            const Input input{.path = scratch.write(name, encoded(text, order))};
            expect_building(load({input}), "Mühle 东");
            expect_building(load({input}, "windows-1252"), "Mühle 东");
        }
    }
    ASSERT_EQ(shell("gzip a.csv"), 0);
    expect_building(load({{.path = scratch / "a.csv.gz"}}), "Mühle 东");
}

TEST_F(Encodings, ACodePageIsReadIfNamedAndRefusedIfNot) {
    // In CP932, the second bytes of these two letters are a backslash and a vertical bar.
    for (const auto& [page, name, field] : std::vector<std::array<std::string, 3>>{
             {"CP1252", "Mühle café €", "Höhe"}, {"GBK", "磨坊学校", "高度"}, {"CP932", "表ポ", "高さ"}}) {
        const fs::path shapes = shapefile(name, field, page);
        fs::remove(scratch / (page + ".cpg"));
        for (const fs::path& file : {shapes, scratch.write("a.csv", encoded(table(name, field), page)),
                                     scratch.write("a.geojson", encoded(geojson(name, field), page))}) {
            SCOPED_TRACE(page + " " + file.filename().string());
            expect_building(load({{.path = file, .encoding = page}}), name);
            expect_building(load({{.path = file}}, page), name);
            if (page != "CP932" || file.extension() != ".geojson") {
                EXPECT_THAT(refusal_of(file),
                            AllOf(HasSubstr(file.filename().string()), HasSubstr("--encoding")));
            }
        }
    }
}

TEST_F(Encodings, TheFlagSparesInputsThatStateTheirOwn) {
    const Input owners{.path = scratch.write("t.csv", encoded("id,Eigentümer\n1,Müller\n", "CP1252")),
                       .role = "table"};
    for (const fs::path& file :
         {scratch.write("a.geojson", geojson("Mühle", "Höhe")), shapefile("Mühle", "Höhe", "UTF-8"),
          convert(scratch / "source.geojson", scratch / "a.gpkg")}) {
        SCOPED_TRACE(file.filename().string());
        const LoadedSite loaded = load({{.path = file}, owners}, "1252");
        expect_building(loaded, "Mühle");
        EXPECT_EQ(loaded.site.attributes.find(loaded.site.buildings.at(0).row, "Eigentümer"), "Müller");
        EXPECT_THAT(refusal([&] {
                        load({{.path = file}, owners});
                    }),
                    AllOf(HasSubstr("t.csv"), HasSubstr("--encoding")));
    }
}

TEST_F(Encodings, HoldForTablesPointsTreesAndWeather) {
    std::string weather = epw_text([](int, int hour) { return hour == 12 ? "300,500,100" : "0,0,0"; });
    weather.replace(weather.find("Sample"), 6, "Malmö");
    for (const std::string encoding : {"UTF-16LE", "CP1252"}) {
        SCOPED_TRACE(encoding);
        const auto input = [&](const std::string& role, const std::string& text) {
            return Input{.path = scratch.write(role + ".txt", encoded(text, encoding)), .role = role};
        };
        const Site site = load({{.path = scratch.write("a.geojson", geojson("Mill", "height"))},
                                input("table", "id;owner\n1;Müller\n"),
                                input("points", "Tür;lon;lat;z\nSüd;18,07;59,3299;1\n"),
                                input("trees", "lon,lat,Höhe\n18.0705,59.33,21\n"),
                                input("weather", weather)},
                               encoding == "CP1252" ? encoding : "")
                              .site;
        EXPECT_EQ(site.attributes.find(site.buildings.at(0).row, "owner"), "Müller");
        EXPECT_THAT(site.study_inputs.point_columns, testing::ElementsAre("Tür", "lon", "lat", "z"));
        EXPECT_EQ(site.study_inputs.point_attributes.find(0, "Tür"), "Süd");
        EXPECT_EQ(site.trees.at(0).height_m, 21);
        EXPECT_EQ(site.study_inputs.weather.value_or(Weather()).station, "Malmö");
    }
}

TEST_F(Encodings, AWrongOrUnknownNameIsToldOf) {
    const fs::path western = scratch.write("a.csv", encoded(table("café", "height"), "CP1252"));
    EXPECT_THAT(refusal_of(western, {{"import.encoding", "ansi"}}),
                HasSubstr("\"ansi\" is no known encoding"));
    EXPECT_THAT(refusal_of(western, {{"import.encoding", "GBK"}}), HasSubstr("line 2 is not text in gbk"));
    EXPECT_THAT(load({{.path = scratch.write("b.csv", table("café", "height"))}}, "latin-1").summary.warnings,
                mentions("it is sound UTF-8"));
}

TEST_F(Encodings, AreCarriedIntoASiteFile) {
    scratch.write("a.csv", encoded(table("Mühle", "Höhe"), "CP1252"));
    scratch.write("own.toml", "format = 1\n[[input]]\npath = 'a.csv'\nencoding = 'windows-1252'\n");
    for (const std::string source : {"a.csv --encoding windows-1252", "own.toml"}) {
        ASSERT_EQ(shell("sunfield init " + source +
                        " --force -o site.toml && sunfield info site.toml --building 0"),
                  0)
            << err;
        EXPECT_THAT(out, HasSubstr("Mühle"));
    }
}

}  // namespace
}  // namespace sunfield::test
