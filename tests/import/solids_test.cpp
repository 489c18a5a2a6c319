// City models, and vector data whose heights are in its geometry, give buildings of the right shape and
// place.
#include <fmt/format.h>

#include "core/text.h"
#include "import/boxes.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A block of 20 by 20 m on the map, which is 0.04% more on the ground.
const Box3 block{on_utm_meridian + glm::dvec3(0, 0, 500), on_utm_meridian + glm::dvec3(20, 20, 524)};

std::string gml_polygon(const Loop& loop, const std::string& id = "", const char* pattern = "{} {} {}") {
    return fmt::format(
        "<gml:surfaceMember><gml:Polygon gml:id='{}'><gml:exterior><gml:LinearRing><gml:posList>{}"
        "</gml:posList></gml:LinearRing></gml:exterior></gml:Polygon></gml:surfaceMember>",
        id, points_text(loop, pattern, " "));
}

std::string gml_solid(int level, const Box3& box, const char* pattern = "{} {} {}") {
    std::string faces;
    std::ranges::for_each(loops_of(box), [&](const Loop& loop) { faces += gml_polygon(loop, "", pattern); });
    return fmt::format("<bldg:lod{0}Solid><gml:Solid>{1}</gml:Solid></bldg:lod{0}Solid>", level, faces);
}

std::string city_gml(const std::string& crs, const std::string& building) {
    return fmt::format(
        "<CityModel xmlns='http://www.opengis.net/citygml/2.0'><gml:boundedBy><gml:Envelope "
        "srsName='{}'/></gml:boundedBy>"
        "<cityObjectMember><bldg:Building gml:id='b1'>{}</bldg:Building></cityObjectMember></CityModel>",
        crs, building);
}

TEST(CityGml, TakesOneLevelOfDetailWithItsSurfacesAndAttributes) {
    const Scratch scratch;
    std::string surfaces;
    std::string links;
    for (int i = 0; i < 6; ++i) {
        surfaces += fmt::format(
            "<bldg:boundedBy><bldg:{0}><bldg:lod2MultiSurface>{1}</bldg:lod2MultiSurface></bldg:{0}></"
            "bldg:boundedBy>",
            i == 0   ? "GroundSurface"
            : i == 1 ? "RoofSurface"
                     : "WallSurface",
            gml_polygon(loops_of(block)[i], fmt::format("p{}", i)));
        links += fmt::format("<gml:surfaceMember xlink:href='#p{}'/>", i);
    }
    const auto path = scratch.write(
        "a.xml", city_gml("urn:adv:crs:ETRS89_UTM32*DE_DHHN2016_NH",
                          "<gen:stringAttribute "
                          "name='use'><gen:value>mill</gen:value></"
                          "gen:stringAttribute><bldg:measuredHeight>-9999</bldg:measuredHeight>" +
                              gml_solid(1, block.grown(3)) + "<bldg:lod2Solid>" + links +
                              "</bldg:lod2Solid>" + surfaces + "<bldg:interiorRoom><bldg:Room>" +
                              gml_solid(4, block.grown(-1)) + "</bldg:Room></bldg:interiorRoom>"));
    expect_building(summary_of(path), 400, 24, 9600);
    EXPECT_THAT(summary_of(path).buildings.attributes, testing::ElementsAre("id", "use"));
    Observer silence;
    const Site site = load_site(std::array{Input{path}}, resolve({}), {}, silence).site;
    EXPECT_EQ(
        std::ranges::count(site.buildings.at(0).shell->faces, Shell::Surface::wall, &Shell::Face::surface),
        4);
    EXPECT_THAT(refusal_of(path, {{"site.around", "48.1,9,100"}}), HasSubstr("no footprint is within"));
    expect_refused_when_cut({path});
}

TEST(CityGml, ExtrudesABuildingThatHasOnlyAFootprint) {
    const Scratch scratch;
    expect_building(summary_of(scratch.write(
                        "a.gml", city_gml("EPSG:25832",
                                          "<bldg:measuredHeight>7</bldg:measuredHeight><bldg:lod0FootPrint>" +
                                              gml_polygon(loops_of(block)[0]) + "</bldg:lod0FootPrint>"))),
                    400, 7, 2800);
}

TEST(CityGml, FindsItsPlaceWithEitherAxisFirst) {
    const Scratch scratch;
    // In Tokyo only one order is on Earth, in Germany both are, and on Finland's grid only one is in Finland.
    for (const auto& [crs, corner, size, lat] :
         {std::tuple{"http://www.opengis.net/def/crs/EPSG/0/6697", glm::dvec3(139.7, 35.6, 0), 1e-4, 35.6},
          {"urn:ogc:def:crs:EPSG::4979", {9, 48, 0}, 1e-4, 48},
          {"EPSG:3879", {25'500'000, 6'673'000, 0}, 10, 60.17}}) {
        for (const char* pattern : {"{0} {1} {2}", "{1} {0} {2}"}) {
            const Summary summary = summary_of(scratch.write(
                "a.gml", city_gml(crs, gml_solid(1, {corner, corner + glm::dvec3(size, size, 9)}, pattern))));
            EXPECT_NEAR(summary.origin_lat, lat, 0.01) << crs << pattern;
            EXPECT_THAT(summary.buildings.volume_m3, about(9 * summary.buildings.footprint_area_m2));
        }
    }
}

TEST(CityGml, RefusesWhatWouldFillTheMemory) {
    const Scratch scratch;
    std::string nested;
    for (int i = 0; i < 300; ++i) {
        nested = "<a>" + nested + "</a>";
    }
    EXPECT_THAT(refusal_of(scratch.write("a.gml", city_gml("EPSG:25832", nested))), HasSubstr("nested"));
}

TEST(CityModels, HaveTheAreasAndHeightsThatWereMeasuredInThem) {
    SKIP_WITHOUT_SHARED();
    for (const auto& [name, count, area_m2, tallest_m] :
         {std::tuple{"citygml/berlin_v2.gml.gz", 1, 259.4, 4.09},
          {"citygml/berlin_v3.gml.gz", 1, 259.4, 4.09},
          {"citygml/zurich_v1.gml.gz", 4, 276.2, 17.92},
          {"citygml/plateau_53394517_v2.gml.gz", 1, 2869.1, 31.72},
          {"citygml/plateau_53394517_v3.gml.gz", 1, 2869.1, 31.72},
          {"citygml/plateau_53392642.gml.gz", 8, 37525.2, 16.01},
          {"cityjsonseq/3dbag_901.city.jsonl.gz", 52, 4601.6, 19.92}}) {
        SCOPED_TRACE(name);
        const Input input{shared_file("data/formats") / name};
        Observer silence;
        const Site site = load_site(std::array{input}, resolve({}), {}, silence).site;
        double ground_m2 = 0;
        std::ranges::for_each(site.buildings, [&](const Building& one) { ground_m2 += area(one.footprint); });
        EXPECT_EQ(site.buildings.size(), count);
        EXPECT_NEAR(ground_m2, area_m2, 0.01 * area_m2);
        EXPECT_NEAR(summary_alone(input).buildings.max_height_m, tallest_m, 0.01);
        expect_refused_when_cut(input);
    }
}

TEST(CityJsonSeq, HasABuildingOnEachLineAfterTheFirst) {
    const Scratch scratch;
    std::string text =
        R"({"type":"CityJSON","version":"2.0","transform":{"scale":[1,1,1],"translate":[500000,5316000,0]},)"
        R"("metadata":{"referenceSystem":"EPSG:25832"},"CityObjects":{},"vertices":[]})"
        "\r\n";
    for (const double west : {0, 50}) {
        const auto all = corners({{west, 0, 0}, {west + 10, 10, 6}});
        text += fmt::format(
            R"({{"type":"CityJSONFeature","CityObjects":{{"b{}":{{"type":"Building","geometry":[{{"type":"Solid","lod":2.2,)"
            R"("boundaries":[[[[0,2,3,1]],[[4,5,7,6]],[[0,1,5,4]],[[1,3,7,5]],[[3,2,6,7]],[[2,0,4,6]]]]}}]}}}},"vertices":[{}]}})"
            "\r\n",
            west, points_text({all.begin(), all.end()}, "[{},{},{}]", ",", false));
    }
    const auto path = scratch.write("a.city.jsonl", text);
    EXPECT_THAT(summary_of(path).buildings.volume_m3, about(1200));
    expect_refused_when_cut({path});
}

std::string wkt_faces(const std::vector<Loop>& loops) {
    std::vector<std::string> faces;
    std::ranges::for_each(
        loops, [&](const Loop& loop) { faces.push_back("((" + points_text(loop, "{} {} {}", ",") + "))"); });
    return "\"MULTIPOLYGON Z (" + join(faces, ",") + ")\"";
}

TEST(Solids, GiveTheirOwnHeightInEveryVectorFormatHoweverTheyAreWound) {
    const Scratch scratch;
    std::vector<Loop> loops = loops_of(block);
    std::ranges::reverse(loops[1]);
    std::ranges::reverse(loops[4]);
    const auto table = scratch.write("a.csv", "WKT,storeys\n" + wkt_faces(loops) + ",2\n");
    const Assignments in_utm{{"import.crs", "EPSG:25832"}};
    expect_building(summary_of(table, in_utm), 400, 24, 9600);
    for (const auto& [name, option] : {std::pair{"a.gpkg", "GEOMETRY_NAME=geom"},
                                       {"a.geojson", "WRITE_NAME=NO"},
                                       {"a.shp", "SHPT=MULTIPATCH"}}) {
        SCOPED_TRACE(name);
        expect_building(summary_of(convert(table, scratch / name,
                                           {"-a_srs", "EPSG:25832", "-lco", option, "-select", "storeys"})),
                        400, 24, 9600);
    }
    EXPECT_NEAR(summary_of(scratch / "a.gpkg", {{"import.height_field", "storeys"}}).buildings.max_height_m,
                6, 0.01);
}

TEST(Solids, StandBesideFootprintsThatAreOnlyDrapedOnTheGround) {
    const Scratch scratch;
    Loop draped = loops_of({block.min + 50.0, block.max + 50.0})[1];
    draped[0].z += 8;
    const Summary summary = summary_of(scratch.write("a.csv", "WKT,height\n" + wkt_faces({draped}) + ",5\n" +
                                                                  wkt_faces(loops_of(block)) + ",\n"),
                                       {{"import.crs", "EPSG:25832"}});
    EXPECT_THAT(summary.buildings.volume_m3, about(2000 + 9600));
    EXPECT_EQ(summary.buildings.guessed_heights, 0);
}

TEST(Solids, Of3dbagTakeTheBestLevelAndTheAttributesOfTheirPand) {
    const Scratch scratch;
    for (const auto& [layer, row] :
         {std::pair<std::string, std::string>{"pand", wkt_faces({loops_of(block)[0]}) + ",p1,1931"},
          {"lod22_3d", wkt_faces(loops_of(block)) + ",p1,"},
          {"lod12_3d", wkt_faces(loops_of(block.grown(1))) + ",p1,"}}) {
        convert(scratch.write("a.csv", "WKT,identificatie,bouwjaar\n" + row + "\n"), scratch / "a.gpkg",
                {"-a_srs", "EPSG:25832", "-nln", layer, "-append"});
    }
    expect_building(summary_of(scratch / "a.gpkg"), 400, 24, 9600);
    EXPECT_THAT(summary_of(scratch / "a.gpkg").buildings.attributes, testing::Contains("bouwjaar"));
}

std::string drawing_of(const std::string& entities) {
    return "0\nSECTION\n2\nENTITIES\n" + entities + "0\nENDSEC\n0\nEOF\n";
}

std::string dxf_faces(const Box3& box) {
    std::string text;
    for (const Loop& loop : loops_of(box)) {
        text += "0\n3DFACE\n8\n0\n";
        for (int i = 0; i < 4; ++i) {
            text += fmt::format("1{0}\n{1}\n2{0}\n{2}\n3{0}\n{3}\n", i, loop[i].x, loop[i].y, loop[i].z);
        }
    }
    return text;
}

TEST(Drawing, HasABuildingForEachGroupOfFacesAndForEachMesh) {
    const Scratch scratch;
    const auto all = corners({block.min + 100.0, block.min + 110.0});
    std::string mesh = "0\nMESH\n8\n0\n91\n0\n92\n8\n" +
                       points_text({all.begin(), all.end()}, "10\n{}\n20\n{}\n30\n{}\n", "", false) +
                       "93\n30\n";
    for (const auto& [a, b, c, d] : box_faces) {
        mesh += fmt::format("90\n4\n90\n{}\n90\n{}\n90\n{}\n90\n{}\n", a, b, c, d);
    }
    const Input input{
        .path = scratch.write(
            "a.dxf", drawing_of(dxf_faces(block) + dxf_faces({block.min - 50.0, block.min - 40.0}) + mesh +
                                "94\n0\n95\n0\n90\n0\n0\n3DSOLID\n8\n0\n100\nAcDbModelerGeometry\n")),
        .crs = "EPSG:25832"};
    const Summary summary = summary_alone(input);
    EXPECT_EQ(summary.buildings.count, 3);
    EXPECT_THAT(summary.buildings.volume_m3, about(9600 + 1000 + 1000));
    EXPECT_THAT(summary.warnings, mentions("ACIS"));
    expect_refused_when_cut(input);
}

TEST(Drawing, AroundItsOwnOriginIsAModelInItsOwnUnit) {
    const Scratch scratch;
    expect_building(summary_of(scratch.write(
                        "a.dxf", "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n" +
                                     drawing_of(dxf_faces({{1000, 1000, 0}, {21'000, 11'000, 9000}})))),
                    200, 9, 1800);
}

TEST(Kml, IsExtrudedFromTheGroundOrUpToAnElevation) {
    const Scratch scratch;
    const auto kml = [&](const char* mode, double top_m) {
        return Input{scratch.write(
            "a.kml",
            fmt::format(
                "<kml "
                "xmlns='http://www.opengis.net/kml/2.2'><Document><Placemark><Polygon><extrude>1</"
                "extrude><altitudeMode>{}</altitudeMode>"
                "<outerBoundaryIs><LinearRing><coordinates>{}</coordinates></LinearRing></outerBoundaryIs></"
                "Polygon></Placemark></Document></kml>",
                mode,
                points_text(loops_of({{18.07, 59.33, 0}, {18.0702, 59.3301, top_m}})[1], "{},{},{}", " ")))};
    };
    const Input terrain{write_raster(scratch / "ground.tif", {}, [](glm::dvec2) { return 100; })};
    for (const auto& [mode, top_m] : {std::pair{"relativeToGround", 24}, {"absolute", 124}}) {
        const Building building = site_of({kml(mode, top_m), terrain}).site.buildings.at(0);
        EXPECT_NEAR(building.contact(0).ground_m + building.top_m, 124, 0.01) << mode;
    }
    EXPECT_THAT(summary_alone(kml("absolute", 124)).warnings, mentions("Add an elevation model"));
}

}  // namespace
}  // namespace sunfield::test
