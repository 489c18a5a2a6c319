// Every kind of input as other programs, other systems and other languages leave it.
#include <fmt/format.h>

#include <clocale>
#include <locale>
#include <map>
#include <regex>

#include "cli/command_line.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;

/// A folder with a file of each format. Each has a fraction where a decimal comma would spoil it.
class OrdinaryFiles : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("a.geojson", collection({feature(R"("height": 12.5, "name": "Mühle")")}));
        for (const char* name : {"a.shp", "a.gpkg", "a.kml", "a.gml"}) {
            convert(scratch / "a.geojson", scratch / name);
        }
        convert(scratch / "a.geojson", scratch / "a.csv", {"-lco", "GEOMETRY=AS_WKT"});
        const fs::path outline = scratch.write("outline.csv",
                                               "Layer,WKT\nA,\"LINESTRING (2683000.5 1248000, 2683020 "
                                               "1248000, 2683020 1248030.5, 2683000.5 1248000)\"\n");
        convert(outline, scratch / "a.dxf");
        scratch.write("a.osm", read_file(project_file("tests/scripts/village.osm")));
        scratch.write("a.city.json", read_file(project_file("tests/scripts/mill.city.json")));
        scratch.write("a.obj",
                      "v 0 0 0\nv 4.5 0 0\nv 0 0 6.5\nv 0 7.5 0\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
        scratch.write(
            "a.asc",
            "ncols 2\nnrows 2\nxllcorner 8.5\nyllcorner 47.5\ncellsize 0.001\n400.5 401.5\n402.5 409.5\n");
        scratch.write("a.toml",
                      "format = 1\n[[input]]\npath = \"a.geojson\"\n[[building]]\nid = 0\nheight = 7.5\n");
    }

    /// Figures that change if anything is misread.
    static std::vector<double> figures_of(const fs::path& file) {
        const bool is_drawing = file.extension() == ".dxf" || file.extension() == ".DXF";
        const Summary found = summary_of(file, {{"import.crs", is_drawing ? "EPSG:2056" : ""}});
        const double size = found.terrain ? found.terrain->max_m : found.buildings.volume_m3;
        EXPECT_GT(size, 10);
        return {size, found.width_m, found.origin_lat, found.origin_lon};
    }

    static std::string name_in(const fs::path& file) {
        for (const Attribute& attribute : project_of({file}).attributes(0)) {
            if (attribute.name == "name") {
                return attribute.value;
            }
        }
        return "";
    }

    static constexpr std::array kinds{"geojson", "shp", "gpkg",      "kml", "gml", "csv",
                                      "dxf",     "osm", "city.json", "obj", "asc", "toml"};
};

TEST_F(OrdinaryFiles, MayHaveCapitalsSpacesAndChineseInTheirPaths) {
    ASSERT_EQ(shell(R"sh(mkdir '项目 (新) 50%' && cp a.geojson '项目 (新) 50%' && for f in a.*; do
        cp $f "项目 (新) 50%/楼 #1.$(echo ${f#a.} | tr a-z A-Z)"; done)sh"),
              0)
        << err;
    for (std::string kind : kinds) {
        SCOPED_TRACE(kind);
        const std::vector<double> clean = figures_of(scratch / ("a." + kind));
        std::ranges::transform(kind, kind.begin(),
                               [](char c) { return std::toupper(c, std::locale::classic()); });
        EXPECT_EQ(figures_of(scratch / ("项目 (新) 50%/楼 #1." + kind)), clean);
    }
}

TEST_F(OrdinaryFiles, MayBeSavedByAWindowsEditor) {
    for (const std::string kind : kinds) {
        if (kind == "shp" || kind == "gpkg") {
            continue;
        }
        SCOPED_TRACE(kind);
        const fs::path clean = scratch / ("a." + kind);
        const std::string text = std::regex_replace(read_file(clean), std::regex("\n"), "\r\n") + "\r\n";
        EXPECT_EQ(figures_of(scratch.write("lines." + kind, text)), figures_of(clean));
        const fs::path marked = scratch.write("mark." + kind, "\xEF\xBB\xBF" + text);
        if (kind == "asc") {
            EXPECT_THAT(refusal_of(marked), testing::HasSubstr("byte-order mark"));
        } else {
            EXPECT_EQ(figures_of(marked), figures_of(clean));
        }
    }
}

TEST_F(OrdinaryFiles, AShapefilesNamesAreReadInTheCodePageThatItStates) {
    for (const auto& [page, name] :
         {std::pair{"CP1252", "Mühle"}, {"GBK", "东方大厦"}, {"UTF-8", "Мельница"}}) {
        const fs::path source =
            scratch.write("b.geojson", collection({feature(fmt::format(R"("name": "{}")", name))}));
        const fs::path file = convert(source, scratch / fmt::format("{}.shp", page),
                                      {"-lco", fmt::format("ENCODING={}", page)});
        EXPECT_TRUE(exists(scratch / fmt::format("{}.cpg", page)));
        EXPECT_EQ(name_in(file), name);
    }
}

/// The program never takes on the user's locale, but one that uses the library may.
TEST_F(OrdinaryFiles, AreReadAndWrittenAlikeInAGermanLocale) {
    const auto results = [&] {
        std::map<std::string, std::string> found;
        for (const std::string kind : kinds) {
            for (const double figure : figures_of(scratch / ("a." + kind))) {
                found[kind] += fmt::format("{} ", figure);
            }
        }
        scratch.write("tower.geojson", collection({feature(R"("height": 20.5)", {rectangle(0, -30)})}));
        Project project = project_of({scratch / "a.geojson", project_file("examples/town-weather.epw")},
                                     {{"picture.size", "96x64"},
                                      {"quality", "fast"},
                                      {"study.grid", "4.5"},
                                      {"camera.bearing", "20.5"}});
        project.render(scratch / "out.png");
        project.export_to(scratch / "out.glb");
        project.export_to(scratch / "out.html");
        project.write_site_file(scratch / "out.toml");
        project.study({.kind = "solar",
                       .outputs = {scratch / "out.csv", scratch / "out.geojson", scratch / "out.tif"}});
        project.add(Input{.path = scratch / "tower.geojson", .role = "proposal"});
        project.study({.kind = "shadows", .outputs = {scratch / "out.dxf"}});
        for (const char* ending : {"png", "glb", "html", "toml", "csv", "geojson", "tif", "dxf"}) {
            const std::string name = fmt::format("out.{}", ending);
            found[name] = read_file(scratch / name);
            fs::remove(scratch / name);
        }
        return found;
    };
    if (!fs::exists("/usr/share/i18n/locales/de_DE")) {
        GTEST_SKIP() << "The system has no sources of locales, which Debian's package locales holds.";
    }
    const auto plain = results();

    ASSERT_EQ(shell("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8"), 0) << err;
    // NOLINTBEGIN(concurrency-mt-unsafe): no other thread is at work.
    setenv("LOCPATH", (scratch / "").c_str(), 1);
    std::locale::global(std::locale("de_DE.UTF-8"));
    EXPECT_STREQ(std::localeconv()->decimal_point, ",");
    // NOLINTEND(concurrency-mt-unsafe)
    for (const auto& [name, result] : results()) {
        EXPECT_TRUE(result == plain.at(name)) << name;
    }
    std::locale::global(std::locale::classic());
}

}  // namespace
}  // namespace sunfield::test
