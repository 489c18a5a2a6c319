// City models and designs are read with the shape, the size and the level that their authors meant.
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <cstring>

#include "import/boxes.h"
#include "mesh/build_scene.h"

namespace sunfield::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

/// Returns a solid, and adds its corners to `vertices`.
Json solid(const Box3& box, const char* level, Json& vertices) {
    Json faces;
    for (std::array<int, 4> face : box_faces) {
        std::ranges::for_each(face, [&](int& corner) { corner += static_cast<int>(vertices.size()); });
        faces.push_back(Json::array({face}));
    }
    for (const glm::dvec3 corner : corners(box)) {
        vertices.push_back({corner.x, corner.y, corner.z});
    }
    return {{"type", "Solid"}, {"lod", level}, {"boundaries", Json::array({faces})}};
}

class City : public testing::Test {
protected:
    void add(const std::string& id, const Box3& box, const char* level, const std::string& parent = "") {
        Json& object = city["CityObjects"][id];
        object["type"] = parent.empty() ? "Building" : "BuildingPart";
        object["geometry"].push_back(solid(box, level, city["vertices"]));
        if (!parent.empty()) {
            object["parents"] = {parent};
        }
    }

    BuildingSummary read(const std::string& crs = "EPSG:7415", const std::string& height_unit = "") {
        city["metadata"]["referenceSystem"] = crs;
        Project project;
        project.add(Input{.path = scratch.write("a.city.json", city.dump()), .height_unit = height_unit});
        return project.summary().buildings;
    }

    Scratch scratch;
    Json city = Json::parse(R"({"type": "CityJSON", "version": "2.0", "vertices": [],
        "transform": {"scale": [1, 1, 1], "translate": [155000, 463000, 0]}})");
};

TEST_F(City, PartsTakeThePlaceOfTheBlockThatStandsForThem) {
    add("b", {{0, 0, 0}, {40, 20, 50}}, "1");
    add("tower", {{0, 0, 0}, {10, 20, 50}}, "2", "b");
    add("podium", {{10, 0, 0}, {40, 20, 5}}, "2", "b");
    EXPECT_THAT(read().volume_m3, about(10'000 + 3000));
}

TEST_F(City, AMainBodyStaysBesideItsPartsAndReplacesTheirCoarserCopies) {
    add("b", {{0, 0, 0}, {20, 20, 10}}, "2");
    add("copy", {{0, 0, 0}, {10, 20, 9}}, "1", "b");
    add("annex", {{20, 0, 0}, {30, 10, 4}}, "1", "b");
    add("upper", {{0, 0, 10}, {20, 20, 15}}, "2.2", "b");
    EXPECT_THAT(read().volume_m3, about(4000 + 400 + 2000));
}

TEST_F(City, EveryPieceCountsOnceAndAPartNeedsNoParent) {
    add("b", {{0, 0, 0}, {10, 10, 10}}, "2");
    add("b", {{0, 0, 0}, {10, 10, 10}}, "2");
    add("b", {{20, 0, 0}, {30, 10, 5}}, "2");
    add("orphan", {{50, 0, 0}, {60, 10, 2}}, "2", "elsewhere");
    EXPECT_EQ(read().count, 2);
    EXPECT_THAT(read().volume_m3, about(1000 + 500 + 200));
}

TEST_F(City, ATemplateStandsWhereItsMatrixAndReferencePointPutIt) {
    city["transform"]["scale"] = {0.5, 0.5, 0.5};
    add("b", {{0, 0, 0}, {40, 40, 20}}, "2");
    Json& templates = city["geometry-templates"];
    templates["templates"].push_back(solid({{0, 0, 0}, {5, 5, 10}}, "2", templates["vertices-templates"]));
    // It is mirrored, twice as tall, and 1 m above corner 4, which is on the roof.
    city["CityObjects"]["mast"] =
        Json::parse(R"({"type": "BuildingInstallation", "parents": ["b"], "geometry": [
        {"type": "GeometryInstance", "template": 0, "boundaries": [4],
         "transformationMatrix": [-1, 0, 0, 5,  0, 1, 0, 0,  0, 0, 2, 1,  0, 0, 0, 1]}]})");
    EXPECT_THAT(read().max_height_m, about(10 + 1 + 20));
    EXPECT_THAT(read().volume_m3, about(4000 + 500));
}

TEST_F(City, HeightsAreInTheUnitOfTheVerticalSystem) {
    add("b", {{0, 0, 0}, {20, 20, 100}}, "1");
    EXPECT_THAT(read("https://www.opengis.net/def/crs/EPSG/0/26918+6360").max_height_m, about(30.48));
    EXPECT_THAT(read("urn:ogc:def:crs,crs:EPSG::26918,crs:EPSG::6360").max_height_m, about(30.48));
    EXPECT_THAT(read("EPSG:2263+5703").max_height_m, about(100));
    EXPECT_THAT(read("EPSG:2263").max_height_m, about(30.48));
    EXPECT_THAT(read("EPSG:26918", "ft").max_height_m, about(30.48));
}

class Design : public testing::Test {
protected:
    Input obj(const std::vector<Box3>& boxes, const std::string& elevation = "", std::string text = "") {
        for (const Box3& box : boxes) {
            for (const glm::dvec3 corner : corners(box)) {
                text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
            }
            for (const auto& [a, b, c, d] : box_faces) {
                text += fmt::format("f {} {} {} {}\n", a - 8, b - 8, c - 8, d - 8);
            }
        }
        return {.path = scratch.write("a.obj", text),
                .position = "59.33,18.07",
                .elevation = elevation,
                .unit = "m",
                .up = "z"};
    }

    /// Writes a cube of 10 m, and changes its JSON by a merge patch.
    Input gltf(const std::string& patch) {
        std::vector<glm::vec3> points;
        for (const std::array<int, 4>& face : box_faces) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) {
                points.emplace_back(corners({{0, 0, 0}, {10, 10, 10}}).at(face.at(corner)));
            }
        }
        scratch.write("a.bin",
                      {reinterpret_cast<const char*>(points.data()), sizeof points[0] * points.size()});
        Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 432}], "buffers": [{"uri": "a.bin", "byteLength": 432}]})");
        json.merge_patch(Json::parse(patch));
        return {scratch.write("a.gltf", json.dump())};
    }

    static bool is_glass(const Input& model) {
        return site_of({model}).site.buildings.at(0).shell->faces.at(0).roughness < 0.1F;
    }

    static void expect_solid(const std::vector<Input>& inputs, double top_m, double volume_m3) {
        const Scene scene = build_scene(site_of(inputs).site);
        EXPECT_NEAR(scene.bounds.max.z, top_m, 0.01);
        EXPECT_THAT(measure(scene).volume_m3, about(volume_m3));
    }

    Scratch scratch;
    Box3 with_basement{{-10, -10, -6}, {10, 10, 24}};
};

TEST_F(Design, HasItsGroundFloorAtItsOwnZero) {
    expect_solid({obj({with_basement})}, 24, 400 * 24);
    EXPECT_THAT(site_of({obj({with_basement})}).summary.warnings, mentions("6.0 m are underground"));
    const Input ground{write_raster(scratch / "dem.tif", {}, [](glm::dvec2) { return 50; })};
    expect_solid({obj({with_basement}), ground}, 74, 400 * 24);
    expect_solid({obj({with_basement}, "44"), ground}, 74, 400 * 30);
}

TEST_F(Design, CoversOnlyWhatStandsAboveTheGround) {
    const Box3 garage{{-40, -40, -6}, {40, 40, -1}};
    EXPECT_THAT(area(site_of({obj({with_basement, garage})}).site.buildings.at(0).footprint), about(400));
    // Two wings in the shape of an L leave their corner open.
    const Input wings = obj({{{0, 0, -3}, {30, 10, 9}}, {{0, 10, -3}, {10, 30, 9}}});
    EXPECT_THAT(area(site_of({wings}).site.buildings.at(0).footprint), about(500));
}

TEST_F(Design, WithTooManyFloorsToMergeHasItsOutlineFromAboveAndNotItsHull) {
    std::vector<Box3> wings{{{0, 10, 0}, {10, 30, 9}}};
    for (int slice = 0; slice < 120; ++slice) {
        wings.push_back({{slice / 4.0, 0, 0}, {(slice + 1) / 4.0, 10, 9}});
    }
    EXPECT_NEAR(area(site_of({obj(wings)}).site.buildings.at(0).footprint), 500, 6);
}

TEST_F(Design, StandsOnItsLowestPointWhenItsZeroIsNoGround) {
    expect_solid({obj({{{-10, -10, -15}, {10, 10, 15}}})}, 30, 400 * 30);
    expect_solid({obj({{{-10, -10, 408}, {10, 10, 438}}})}, 30, 400 * 30);
    expect_solid({obj({{{-10, -10, -40}, {10, 10, -10}}})}, 30, 400 * 30);
}

TEST_F(Design, TakesAnElevationFromLevelGroundUnlessItIsFromTheSea) {
    expect_solid({obj({with_basement}, "-4")}, 26, 400 * 26);
    expect_solid({obj({with_basement}, "0")}, 30, 400 * 30);
    const Box3 storey{{0, 0, 0}, {10, 10, 3}};
    expect_solid({obj({storey}, "5")}, 8, 300);
    expect_solid({obj({storey}, "408.5")}, 3, 300);
    EXPECT_THAT(site_of({obj({storey}, "408.5")}).summary.warnings, mentions("count from the sea"));
    const Input tower{scratch.write("tower.geojson", collection({feature(R"("height": 60)")}))};
    expect_solid({tower, obj({storey}, "60")}, 63, 6300);
}

TEST_F(Design, HasGlassHoweverItsMaterialSaysSo) {
    for (const auto& [line, is_clear] :
         {std::pair{"d 0.2", true}, {"Tr 0.8", true}, {"d 1", false}, {"Tr 1", false}}) {
        scratch.write("a.mtl", std::string("newmtl m\nKd 0.9 0.9 0.9\n") + line + "\n");
        EXPECT_EQ(is_glass(obj({with_basement}, "", "mtllib a.mtl\nusemtl m\n")), is_clear) << line;
    }
    EXPECT_FALSE(is_glass(gltf("{}")));
    EXPECT_TRUE(is_glass(gltf(R"({"extensionsUsed": ["KHR_materials_transmission"],
        "extensionsRequired": ["KHR_materials_transmission"],
        "materials": [{"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}]})")));
}

TEST_F(Design, KeepsAMirroredCopyRightSideOut) {
    expect_solid({gltf(R"({"nodes": [{"mesh": 0, "children": [1], "scale": [1, 2, 1]},
                                     {"mesh": 0, "scale": [-1, 1, 1], "translation": [-5, 0, 0]}]})")},
                 20, 4000);
}

TEST_F(Design, IsRefusedByTheNameOfAnExtensionThatWouldChangeItsShape) {
    EXPECT_THAT(refusal_of(gltf(R"({"extensionsRequired": ["CESIUM_RTC"]})").path), HasSubstr("CESIUM_RTC"));
}

TEST_F(Design, ThatHasEachFaceTwiceIsOneSolid) {
    expect_solid({obj({{{0, 0, 0}, {10, 10, 10}}, {{0, 0, 0}, {10, 10, 10}}})}, 10, 1000);
}

TEST_F(Design, HasEachOfItsInstances) {
    const std::array<glm::vec3, 4> values{{{0, 0, 0}, {20, 0, 0}, {1, 1, 1}, {1, 5, 1}}};
    scratch.write("b.bin", {reinterpret_cast<const char*>(values.data()), sizeof values});
    expect_solid(
        {gltf(
            R"({"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "SCALE": 2}}}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"},
                      {"bufferView": 1, "byteOffset": 24, "componentType": 5126, "count": 2, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 432}, {"buffer": 1, "byteLength": 48}],
        "buffers": [{"uri": "a.bin", "byteLength": 432}, {"uri": "b.bin", "byteLength": 48}]})")},
        50, 6000);
}

TEST_F(Design, IsTheSameThroughDracoAndMeshopt) {
    const std::string plain = read_file(gltf("{}").path.replace_extension(".bin"));
    std::string packed(meshopt_encodeVertexBufferBound(36, 12), '\0');
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()), packed.size(),
                                             plain.data(), 36, 12));
    const std::string meshopt = fmt::format(
        R"({{"buffers": [{{"uri": "b.bin", "byteLength": {0}}}], "bufferViews": [{{"buffer": 1, "byteLength": 432,
        "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteLength": {0}, "byteStride": 12, "count": 36, "mode": "ATTRIBUTES"}}}}}}]}})",
        packed.size());

    draco::TriangleSoupMeshBuilder builder;
    builder.Start(12);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::size_t i = 0; i < 12; ++i) {
        builder.SetAttributeValuesForFace(position, draco::FaceIndex(i), &plain[36 * i], &plain[36 * i + 12],
                                          &plain[36 * i + 24]);
    }
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    const std::string by_draco = fmt::format(
        R"({{"buffers": [{{"uri": "b.bin", "byteLength": {0}}}], "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
        "extensionsRequired": ["KHR_draco_mesh_compression"], "accessors": [{{"componentType": 5126, "count": 8, "type": "VEC3"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}},
            "extensions": {{"KHR_draco_mesh_compression": {{"bufferView": 0, "attributes": {{"POSITION": 0}}}}}}}}]}}]}})",
        encoded.size());

    for (const auto& [bytes, patch] :
         {std::pair{packed, meshopt}, {std::string(encoded.data(), encoded.size()), by_draco}}) {
        scratch.write("b.bin", bytes);
        expect_solid({gltf(patch)}, 10, 1000);
        scratch.write("b.bin", bytes.substr(0, bytes.size() / 2));
        EXPECT_THAT(refusal_of(gltf(patch).path), HasSubstr("damaged"));
    }
}

TEST_F(Design, InMapCoordinatesKeepsItsCentimetresAndFindsItsUpwardAxis) {
    const glm::dvec3 corner = on_utm_meridian + glm::dvec3(0.13, 0.21, 400);
    Input model{scratch.write("map.obj", obj_text(loops_of({corner, corner + glm::dvec3(3.17, 2.23, 24)})))};
    EXPECT_THAT(refusal_of(model.path), HasSubstr("--crs"));
    model.crs = "EPSG:25832";
    const Summary summary = summary_alone(model);
    const double area_m2 = 3.17 * 2.23 / (0.9996 * 0.9996);
    expect_building(summary, area_m2, 24, 24 * area_m2);
    EXPECT_NEAR(summary.origin_lon, 9, 1e-4);
    EXPECT_THAT(summary.warnings, testing::IsEmpty());
}

TEST_F(Design, IsTheSameInEachFormatOfMesh) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(
        scratch.write("y.obj", obj_text(loops_of({{0, 0, 0}, {20, 24, 10}}))), aiProcess_Triangulate);
    // Assimp writes STL with y up, and FBX in centimetres.
    for (const auto& [format, name, unit, up] : {std::array{"collada", "a.dae", "", ""},
                                                 {"stl", "a.stl", "m", "y"},
                                                 {"stlb", "b.stl", "m", "y"},
                                                 {"fbxa", "a.fbx", "m", ""},
                                                 {"glb2", "a.glb", "", ""}}) {
        SCOPED_TRACE(name);
        ASSERT_EQ(Assimp::Exporter().Export(scene, format, scratch / name), aiReturn_SUCCESS);
        const Input model{.path = scratch / name, .unit = unit, .up = up};
        expect_building(summary_alone(model), 200, 24, 4800);
        expect_refused_when_cut(model);
    }
    EXPECT_NEAR(summary_of(scratch / "a.fbx").buildings.max_height_m, 0.24, 1e-4);
    EXPECT_NEAR(summary_of(scratch / "a.stl").buildings.max_height_m, 10, 1e-4);
}

TEST_F(Design, StandsWhereItsKmlPutsIt) {
    Assimp::Importer importer;
    Assimp::Exporter().Export(
        importer.ReadFile(scratch.write("y.obj", obj_text(loops_of({{0, 0, 0}, {20, 12, 5}}))), 0), "collada",
        scratch / "a.dae");
    const auto kml = scratch.write(
        "a.kml",
        R"(<kml><Placemark><Model><Location><longitude>18.07</longitude><latitude>59.33</latitude></Location>
        <Orientation><heading>90</heading></Orientation><Scale><z>2</z></Scale><Link><href>a.dae</href></Link></Model></Placemark></kml>)");
    const Building building = site_of({{kml}}).site.buildings.at(0);
    EXPECT_NEAR(building.top_m, 24, 1e-3);
    // Its x pointed east and its z south, and now they point south and west.
    EXPECT_LT(glm::distance(bounds(building.footprint).min, glm::dvec2(-5, -20)), 1e-3);
    expect_refused_when_cut({kml});
}

TEST(RealDesign, IsTheSameBuildingInFourFormats) {
    SKIP_WITHOUT_SHARED();
    for (const std::string name : {"macky.glb", "macky_meshopt.glb", "macky.kmz", "macky.dxf.gz"}) {
        SCOPED_TRACE(name);
        const Input model{shared_file("data/formats/models/" + name)};
        const Summary summary = summary_alone(model);
        EXPECT_NEAR(summary.buildings.max_height_m, 31.40, 0.02);
        EXPECT_NEAR(summary.buildings.footprint_area_m2, 3091.4, 31);
        EXPECT_EQ(site_of({{.path = model.path, .position = "59.33,18.07"}}).site.images.models.size(),
                  name == "macky.dxf.gz" ? 0 : 20);
        expect_refused_when_cut(model);
    }
    EXPECT_NEAR(summary_of(shared_file("data/formats/models/macky.kmz")).origin_lon, -105.272775, 1e-6);
}

}  // namespace
}  // namespace sunfield::test
