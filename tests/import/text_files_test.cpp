// CSV and GeoJSON as people and their programs really save them.
#include <fmt/format.h>

#include <map>

#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

/// In `text`, {0} and {1} stand for the WKT of two squares of 100 m2.
std::string with_squares(const std::string& text) {
    return fmt::format(fmt::runtime(text), polygon_wkt(rectangle(0, 0)), polygon_wkt(rectangle(20, 0)));
}

Summary read_text(const std::string& name, const std::string& text, const Assignments& settings = {}) {
    const Scratch scratch;
    return summary_of(scratch.write(name, text), settings);
}

std::string refusal_of_text(const std::string& name, const std::string& text) {
    return refusal([&] { read_text(name, text); });
}

std::map<std::string, std::string> attributes_of(Project& project, std::size_t building) {
    std::map<std::string, std::string> found;
    for (const Attribute& attribute : project.attributes(building)) {
        found.emplace(attribute.name, attribute.value);
    }
    return found;
}

TEST(Csv, GivesOneResultHoweverItWasSaved) {
    for (const char* text : {
             "height,WKT\n12.5,\"{0}\"\n20,\"{1}\"\n",
             "\xEF\xBB\xBFHEIGHT;WKT\r\n12,5;{0}\r\n;\r\n20;{1}",
             "sep=;\nheight;wkt\n12,5;{0}\n20;{1}\n",
             "height\tgeometry\r12.5\t{0}\r20\t{1}\r",
             "Houses as WKT,\n,\n height , WKT \n\"12,5\",\"{0}\"\n20 m,\"{1}\"\n",
             "height,WKT\n12.5,\"{0}\",\nheight,WKT\n20,\"{1}\",\n",
             ",height,geometry\n7,12.5,\"{0}\"\n8,20,\"{1}\"\n",
             ",Shape,height,geom\n7,Polygon,12.5,\"{0}\"\n8,Polygon,20,\"{1}\"\n",
             "note,height,WKT\n\"two\nlines, \"\"quoted\"\"\",12.5,\"{0}\"\n,20,\"{1}\"\n",
             "height|wkt_geom\n12.5|SRID=4326;{0}\n20|SRID=4326;{1}\n",
         }) {
        const Summary summary = read_text("a.csv", with_squares(text));
        EXPECT_THAT(summary.buildings.volume_m3, about(3250)) << text;
        EXPECT_THAT(summary.warnings, IsEmpty()) << text;
    }
}

TEST(Csv, TakesItsCrsFromExtendedWkt) {
    const std::string text =
        "geom\n\"SRID=2056;POLYGON ((2600000 1200000, 2600020 1200000, 2600000 1200030, 2600000 "
        "1200000))\"\n";
    // The old observatory of Bern, where the Swiss grid starts.
    const Summary summary = read_text("a.csv", text, {{"site.around", "46.951,7.4386,100"}});
    EXPECT_THAT(summary.buildings.footprint_area_m2, about(300));
}

TEST(Csv, IsRefusedWhenItsCellsCannotBeTrusted) {
    const Assignments cases{{"WKT,height\n\"{0}\",12,5\n", "row 2 has 3 cells"},
                            {"height,WKT\n12,{0}\n", "Put quotes"},
                            {"WKT,height\n\"{0}\",7'6\"\n\"{1}\",8'2\"\n", "row 2 has a quote"},
                            {"WKT\n\"SRID=4326;{0}\"\n\"SRID=4258;{1}\"\n", "one coordinate system"},
                            {"name,height\nMill,12\n", "no column of footprints"},
                            {"WKT;H\xF6he\n{0};9\n", "not UTF-8"},
                            {"\xFF\xFEW", "not text in utf-16"}};
    for (const auto& [text, words] : cases) {
        EXPECT_THAT(refusal_of_text("a.csv", with_squares(text)), HasSubstr(words));
    }
}

TEST(Csv, WarnsOfEachRowThatMayBeMisread) {
    const Assignments cases{{"WKT,height,note\n\"{0}\",9,\n\"{1}\",12,5,\n", "row 3: 4 cells, not 3"},
                            {"WKT,name,height\n\"{0}\",a,9\n\"{1}\",\"b,12\n", "row 3: 2 cells, not 3"},
                            {"WKT;height\n{0};9\nPOLYGON ((18 59, 18;12\n", "is not WKT"},
                            {"WKT;height\n{0};9\n{1} {0};12\n", "is not WKT"},
                            {"height;WKT\n9;{0}\nTotal;\n", "row 3: its WKT is missing"}};
    for (const auto& [text, words] : cases) {
        EXPECT_THAT(read_text("a.csv", with_squares(text)).warnings, mentions(words));
    }
}

TEST(GeoJson, GivesOneResultInEveryForm) {
    const std::string house = feature(R"("height": 12.5)");
    const std::string solid =
        feature_at(R"("height": 12.5)", R"({"type": "GeometryCollection", "geometries": [
        {"type": "Point", "coordinates": [18, 59]}, {"type": "MultiPolygon", "coordinates": [[[[18.07, 59.33, 40],
        [18.070175672, 59.33, 40], [18.070175672, 59.330089766, 41], [18.07, 59.330089766, 41]]]]}]})");
    for (const std::string& text :
         {house, house + "\n" + house + "\n", "\xEF\xBB\xBF" + collection({house}), collection({solid}),
          collection({house}, "urn:ogc:def:crs:OGC:1.3:CRS84"),
          collection({house}, "urn:ogc:def:crs:EPSG::4326"),
          collection({feature(R"("height": 12.5, "area": NaN)")}),
          R"({"features": [)" + house + R"(], "crs": null, "type": "FeatureCollection"})"}) {
        const Summary summary = read_text("a.geojson", text);
        EXPECT_THAT(summary.buildings.volume_m3, about(1250)) << text;
        EXPECT_NEAR(summary.origin_lat, stockholm.lat, 1e-4) << text;
    }
}

TEST(GeoJson, MayNameItsCrsAfterItsFeatures) {
    const std::string house = feature_at("", R"({"type": "Polygon", "coordinates":
        [[[2600000, 1200000], [2600020, 1200000], [2600000, 1200030], [2600000, 1200000]]]})");
    const std::string text = R"({"type": "FeatureCollection", "features": [)" + house +
                             R"(], "crs": {"type": "name", "properties": {"name": "EPSG:2056"}}})";
    EXPECT_THAT(read_text("a.geojson", text, {{"site.around", "46.951,7.4386,100"}}).buildings.volume_m3,
                about(3000));
}

TEST(GeoJson, KeepsAttributesAsGdalReadsThem) {
    const Scratch scratch;
    const std::string house = feature(R"("name": "</b> 东方 %s", "listed": true, "ref": 9007199254740993,
        "area": 0.1, "uses": ["shop", "flat"], "void": null, "tags": {"roof:shape": "flat"})");
    const auto file = scratch.write("a.geojson", collection({R"({"id": 42, )" + house.substr(1)}));
    // Naming the layer sends the file through GDAL.
    for (const char* layer : {"", "a"}) {
        Project project = project_of({file}, {{"import.layer", layer}});
        EXPECT_THAT(attributes_of(project, 0),
                    testing::ElementsAre(Pair("area", "0.1"), Pair("fid", "42"), Pair("listed", "true"),
                                         Pair("name", "</b> 东方 %s"), Pair("ref", "9007199254740993"),
                                         Pair("roof:shape", "flat"), Pair("uses", "shop;flat")));
    }
}

TEST(GeoJson, IsRefusedWithTheCause) {
    const auto polygon = [](const std::string& ring) {
        return collection({feature_at("", R"({"type": "Polygon", "coordinates": )" + ring + "}")});
    };
    const Assignments cases{
        {"```json\n" + collection({feature("")}), "has to start with {"},
        {polygon(R"([[["18", "59"], ["18.001", "59"], ["18", "59.001"]]])"), "not rings of numbers"},
        {polygon("[[18, 59], [18.001, 59], [18, 59.001]]"), "not rings of numbers"},
        {polygon("[[[31.2, 121.4], [31.2001, 121.4], [31.2, 121.4001]]]"), "latitude first"},
        {polygon("[[[0, 0], [20, 0], [20, 30], [0, 30]]]"), "--crs"},
        {polygon("[[[1e300, 0], [20, 1e300], [-1e300, 30]]]"), "--crs"},
        {polygon(std::string(100'000, '[') + std::string(100'000, ']')), "damaged"},
        {collection({feature("")}, "EPSG:999999"), "EPSG:999999"}};
    for (const auto& [text, words] : cases) {
        EXPECT_THAT(refusal_of_text("a.geojson", text), HasSubstr(words));
    }
}

}  // namespace
}  // namespace sunfield::test
