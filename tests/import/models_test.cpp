#include <algorithm>
#include <cstring>

#include "import/rasters.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A 10 by 20 m house: a 6 m box at level 1, and at level 2 under a roof that rises from 6 to 10 m.
const std::string city = R"({"type": "CityJSON", "version": "2.0",
  "transform": {"scale": [0.5, 0.5, 0.5], "translate": [2683000, 1248000, 400]},
  "metadata": {"referenceSystem": "https://www.opengis.net/def/crs/EPSG/0/2056"},
  "CityObjects": {
    "mill": {"type": "Building", "attributes": {"year": 1890}, "children": ["wing"]},
    "wing": {"type": "BuildingPart", "parents": ["mill"], "geometry": [
      {"type": "Solid", "lod": "2.2",
       "boundaries": [[[[0,3,2,1]], [[4,5,8,9]], [[0,1,5,4]], [[1,2,8,5]], [[2,3,9,8]], [[3,0,4,9]]]],
       "semantics": {"surfaces": [{"type": "GroundSurface"}, {"type": "RoofSurface"}, {"type": "WallSurface"}],
                     "values": [[0, 1, 2, 2, 2, null]]}},
      {"type": "Solid", "lod": "1",
       "boundaries": [[[[0,3,2,1]], [[4,5,6,7]], [[0,1,5,4]], [[1,2,6,5]], [[2,3,7,6]], [[3,0,4,7]]]]}]},
    "oak": {"type": "SolitaryVegetationObject"}},
  "vertices": [[0,0,0], [20,0,0], [20,40,0], [0,40,0], [0,0,12], [20,0,12], [20,40,12], [0,40,12],
               [20,40,20], [0,40,20]]})";

/// 4 along x, 6 along y and 10 along z, from its own origin.
const std::string box_obj =
    "v 0 0 0\nv 4 0 0\nv 4 6 0\nv 0 6 0\nv 0 0 10\nv 4 0 10\nv 4 6 10\nv 0 6 10\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

std::string with(std::string text, std::string_view old, std::string_view replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

TEST(CityJson, TakesTheBestLevelOfDetailWithItsSurfaces) {
    const Scratch scratch;
    for (const std::string& text : {city, with(city, "\"2.0\"", "\"1.1\""), "\xEF\xBB\xBF" + city}) {
        const Summary summary = summary_of(scratch.write("a.json", text));
        EXPECT_EQ(summary.buildings.count, 1);
        EXPECT_THAT(summary.buildings.max_height_m, about(10));
        EXPECT_THAT(summary.buildings.footprint_area_m2, about(200));
        EXPECT_THAT(summary.buildings.volume_m3, about(200 * 8));
        EXPECT_NEAR(summary.origin_lat, 47.378, 0.002);
        EXPECT_THAT(summary.buildings.attributes, testing::UnorderedElementsAre("id", "year"));
        EXPECT_THAT(summary.warnings, mentions("SolitaryVegetationObject"));
    }
    Observer silence;
    const Site site = load_site(std::vector<Input>{{scratch / "a.json"}}, {}, {}, silence).site;
    const std::vector<Shell::Face>& faces = site.buildings.at(0).shell->faces;
    EXPECT_EQ(std::ranges::count(faces, Shell::Surface::roof, &Shell::Face::surface), 1);
    EXPECT_EQ(std::ranges::count(faces, Shell::Surface::wall, &Shell::Face::surface), 3);
}

TEST(CityJson, SaysWhatIsWrongWithAFile) {
    const Scratch scratch;
    for (const auto& [text, words] :
         {std::pair{city.substr(0, 600), "damaged"},
          {with(city, "[4,5,8,9]", "[4,5,8,99]"), "damaged"},
          {with(city, "[4,5,8,9]", "[4,5,8,-1]"), "damaged"},
          {with(city, "[20,40,20]", "[20,40]"), "damaged"},
          {with(city, "1890", std::string(9999, '[') + std::string(9999, ']')), "nested"},
          {with(city, "referenceSystem", "title"), "--crs"}}) {
        EXPECT_THAT(refusal_of(scratch.write("a.city.json", text)),
                    testing::AllOf(HasSubstr("a.city.json"), HasSubstr(words)));
    }
}

TEST(CityJson, ReadsRealCities) {
    SKIP_WITHOUT_SHARED();
    const Summary zurich = summary_of(shared_file("data/cityjson/zurich_lod2.city.json"));
    EXPECT_EQ(zurich.buildings.count, 49);
    EXPECT_NEAR(zurich.origin_lon, 8.54, 0.05);
    const Summary dutch = summary_of(shared_file("data/cityjson/netherlands_multi_lod.city.json"),
                                     {{"import.crs", "EPSG:28992"}});
    EXPECT_EQ(dutch.buildings.count, 10);
    EXPECT_NEAR(dutch.origin_lat, 52, 1);
}

void expect_extent(const Input& model, const Box3& expected) {
    const Building building = site_of({model}).site.buildings.at(0);
    const Box2 plan = bounds(building.footprint);
    EXPECT_LT(glm::distance(plan.min, glm::dvec2(expected.min)), 0.02);
    EXPECT_LT(glm::distance(plan.max, glm::dvec2(expected.max)), 0.02);
    EXPECT_NEAR(building.top_m, expected.max.z, 0.001);
}

TEST(Model, StandsByItsPositionRotationUnitAndUpAxis) {
    const Scratch scratch;
    const auto path = scratch.write("box.obj", box_obj);
    expect_extent({.path = path, .up = "z"}, {{0, 0, 0}, {4, 6, 10}});
    // With y up, z points at the viewer, who looks north.
    expect_extent({.path = path}, {{0, -10, 0}, {4, 0, 6}});
    expect_extent({.path = path, .rotation = "90", .up = "Z"}, {{0, -4, 0}, {6, 0, 10}});
    expect_extent({.path = path, .unit = "ft", .up = "z"}, {{0, 0, 0}, {1.2192, 1.8288, 3.048}});
    expect_extent({.path = path, .position = "59.33089766,18.07", .up = "z"}, {{0, 100, 0}, {4, 106, 10}});
}

TEST(Model, OfGltfKeepsItsNodesAndColours) {
    const Scratch scratch;
    const std::array<float, 18> corners{0, 0, 0, 1, 0, 0, 0, 1, -1, 1, 0, 0, 1, 1, -1, 0, 1, -1};
    std::string bytes(sizeof corners, 0);
    std::memcpy(bytes.data(), corners.data(), bytes.size());
    scratch.write("ramp.bin", bytes);
    const Input model{
        scratch.write("ramp.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [8, 3, 5], "translation": [2, 0, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.216, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                       "min": [0, 0, -1], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"uri": "ramp.bin", "byteLength": 72}]})")};
    expect_extent(model, {{2, 0, 0}, {10, 5, 3}});
    EXPECT_EQ(site_of({model}).site.buildings.at(0).shell->faces.at(0).color, Srgb{0xff8000});
    std::filesystem::remove(scratch / "ramp.bin");
    EXPECT_THAT(refusal_of(model.path), HasSubstr("lacks a file"));
}

TEST(Model, IsDrawnAtItsOwnElevationOnTerrain) {
    const Scratch scratch;
    scratch.write("box.obj", box_obj);
    write_raster(scratch / "dem.tif", {}, [](glm::dvec2 at) { return 50 + at.x / 100; });
    Project project = project_of({scratch.write("site.toml", R"(format = 1
        pass = "height"
        picture.size = [32, 32]
        camera = {framing = "top", target = [2, 3, 0], width = 20}
        site.origin = [59.33, 18.07]
        [[input]]
        path = "dem.tif"
        [[input]]
        path = "box.obj"
        position = [59.33, 18.07]
        elevation = 55
        unit = "m"
        up = "z")")});
    EXPECT_THAT(project.summary().warnings, mentions("5.0 m above"));
    project.render(scratch / "height.tif");
    EXPECT_NEAR(Raster(scratch / "height.tif").at(16, 16), 65, 0.05);
}

TEST(Model, NamesItsMissingMaterials) {
    const Scratch scratch;
    const auto path = scratch.write("box.obj", "mtllib paints.mtl\nusemtl red\n" + std::string(box_obj));
    EXPECT_THAT(site_of({{path}}).summary.warnings, mentions("paints.mtl"));
    scratch.write("paints.mtl", "newmtl red\nKd 1 0 0\n");
    EXPECT_THAT(site_of({{path}}).summary.warnings, testing::Not(mentions("paints.mtl")));
}

TEST(Model, NamesTheBuildingsOnItsPlotUntilTheyAreRemoved) {
    const Scratch scratch;
    scratch.write("box.obj", box_obj);
    scratch.write(
        "old.csv",
        "id,height,WKT\n"
        "under,9,\"POLYGON((18.07002 59.33002,18.0702 59.33002,18.0702 59.3301,18.07002 59.3301,18.07002 "
        "59.33002))\"\n"
        "beside,9,\"POLYGON((18.0698 59.33,18.07 59.33,18.07 59.3301,18.0698 59.3301,18.0698 59.33))\"\n");
    const auto warnings = [&](const std::string& more) {
        return project_of({scratch.write("site.toml", R"(format = 1
            input = [{path = "old.csv"}, {path = "box.obj", position = [59.33, 18.07], unit = "m", up = "z"}]
            )" + more)})
            .summary()
            .warnings;
    };
    EXPECT_THAT(warnings(""), mentions("overlaps 1 building in plan: id \"under\"."));
    EXPECT_THAT(warnings("building = [{id = 'under', remove = true}]"), testing::Not(mentions("overlaps")));
}

TEST(Model, SaysWhatItHadToAssumeOrCannotUse) {
    const Scratch scratch;
    const auto path = scratch.write("box.obj", box_obj);
    EXPECT_THAT(site_of({{path}}).summary.warnings,
                testing::AllOf(mentions("no position"), mentions("no unit")));
    for (const auto& [input, words] :
         {std::pair<Input, std::string>{{.path = path, .unit = "yd"}, "ft"},
          {{.path = path, .position = "18.07,59.33"}, "Latitude comes first"},
          {{scratch.write("a.glb", "glTF and no more")}, "damaged"},
          {{scratch.write("mm.obj", with(box_obj, "v 4 6 0", "v 4 6000 0"))}, "unit"}}) {
        EXPECT_THAT(refusal([&, model = input] { static_cast<void>(site_of({model})); }), HasSubstr(words));
    }
}

TEST(Model, LeavesOutLooseEdgesAndPoints) {
    const Scratch scratch;
    const auto path = scratch.write("box.obj", box_obj + "v 50 50 50\nl 1 9\nl 2 9\np 9\n");
    expect_extent({.path = path, .up = "z"}, {{0, 0, 0}, {4, 6, 10}});
}

}  // namespace
}  // namespace sunfield::test
