// Decoration stands where it plausibly could, and never enters a figure.
#include "decoration/decorate.h"
#include "decoration/regional_style.h"
#include "import/osm_extract.h"
#include "site/cover_index.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

/// Returns a street from west to east along y = 0, with houses on the north side and a terrace on the south.
std::string suburb() {
    OsmExtract map;
    map.line({{-40, 0}, {340, 0}}, "highway=residential");
    for (int i = 0; i < 12; ++i) {
        map.area(rectangle(25.0 * i, 11, 11, 9), "building=house,height=8");
        map.area(rectangle(8.0 * i, -22, 8, 11), "building=terrace,height=9");
    }
    map.area(rectangle(150, -22, 30, 14), "building=church,height=18");
    map.area(rectangle(200, -16, 3, 4), "building=shed");
    map.area(rectangle(230, -22, 11, 9), "building=house,height=8,roof:shape=flat");
    return map.text();
}

class Suburb : public testing::Test {
protected:
    Suburb() { trial.add("buildings", file); }

    std::shared_ptr<const Scene> decorated(std::string_view settings = "") {
        const StudyContext context = trial.set(settings).context();
        site = &context.loaded.site;
        Observer silence;
        return decorate(context.loaded, context.settings, silence);
    }

    std::vector<std::uint8_t> picture(const Assignments& settings) {
        return project_of({file}, Assignments{{"picture.size", "160x90"}, {"quality", "fast"}} + settings)
            .picture()
            .bytes;
    }

    static std::vector<glm::dvec3> places_of(PropKind kind, const Scene& scene) {
        std::vector<glm::dvec3> places;
        for (const PropGroup& group : scene.prop_groups) {
            for (const Prop& prop : group.props) {
                if (prop.kind == kind) {
                    places.push_back(group.origin + glm::dvec3(prop.foot));
                }
            }
        }
        return places;
    }

    Trial trial;
    std::filesystem::path file = trial.scratch.write("a.osm", suburb());
    const Site* site = nullptr;
};

TEST_F(Suburb, GuessedRoofsKeepToAStatedHeightAndAStatedShape) {
    const std::shared_ptr<const Scene> scene = decorated();
    EXPECT_NEAR(scene->bounds.max.z, 18, 0.01);
    EXPECT_GT(std::ranges::count(scene->dresses, Roofing::metal, &Dress::roofing), 18);
    EXPECT_EQ(scene->dresses.back().roofing, Roofing::membrane);
    for (const Building& building : site->buildings) {
        EXPECT_EQ(building.roof.shape, RoofShape::flat);
    }
}

TEST_F(Suburb, ChurchesAndShedsHaveNoRowsOfWindows) {
    const std::vector<Dress> dresses = decorated()->dresses;
    EXPECT_EQ(dresses.at(0).facade, FacadeKind::house);
    EXPECT_EQ(dresses.at(24).facade, FacadeKind::church);
    EXPECT_EQ(dresses.at(25).facade, FacadeKind::blank);
}

TEST_F(Suburb, CarsStandOnTheRoadAndAllElseBesideIt) {
    const std::shared_ptr<const Scene> scene = decorated();
    for (const PropKind kind : {PropKind::car, PropKind::lamp, PropKind::hedge, PropKind::shrub}) {
        const std::vector<glm::dvec3> places = places_of(kind, *scene);
        EXPECT_FALSE(places.empty());
        for (const glm::dvec3 place : places) {
            // A lamp's arm reaches a little over the road, which is 6 m wide.
            EXPECT_EQ(std::abs(place.y) < 2.5, kind == PropKind::car) << place.x << ", " << place.y;
            EXPECT_TRUE(std::ranges::none_of(site->buildings, [&](const Building& building) {
                return contains(building.footprint, place);
            }));
        }
    }
}

TEST_F(Suburb, TheSeedAloneChangesThePlace) {
    const std::vector<glm::dvec3> first = places_of(PropKind::shrub, *decorated());
    EXPECT_EQ(places_of(PropKind::shrub, *decorated()), first);
    EXPECT_NE(places_of(PropKind::shrub, *decorated("render.seed=2")), first);
    EXPECT_THAT(places_of(PropKind::car, *decorated("decoration.cars=0")), testing::IsEmpty());
}

TEST_F(Suburb, OnlyThePlainColourPictureIsDecorated) {
    const Assignments off{{"decoration.enabled", "false"}};
    EXPECT_NE(picture({}), picture(off));
    for (const Assignment& plain : Assignments{
             {"look", "clay"}, {"pass", "shadow"}, {"pass", "height"}, {"style.color_by", "height"}}) {
        EXPECT_EQ(picture({plain}), picture(Assignments{plain} + off)) << plain.value;
    }
}

TEST_F(Suburb, AStudyAndItsPictureAreTheSameWithoutDecoration) {
    const auto studied = [&](const char* enabled) {
        Project project = project_of({file}, {{"picture.size", "160x90"},
                                              {"quality", "fast"},
                                              {"study.grid", "4"},
                                              {"decoration.enabled", enabled}});
        static_cast<void>(project.picture());
        project.study({"sun-hours", {trial.scratch / "hours.csv"}});
        return std::pair(read_file(trial.scratch / "hours.csv"),
                         project.picture({.study = "sun-hours"}).bytes);
    };
    EXPECT_TRUE(studied("true") == studied("false"));
}

TEST_F(Suburb, ExportedFootprintsKeepTheirHeightsAndSayWhereTheyCameFrom) {
    Project project = project_of({file});
    project.export_to(trial.scratch / "buildings.gpkg");
    Project again = project_of({trial.scratch / "buildings.gpkg"});
    EXPECT_THAT(again.summary().buildings.volume_m3, about(project.summary().buildings.volume_m3));
    const auto source_of = [&](std::size_t building) {
        const std::vector<Attribute> fields = again.attributes(building);
        return std::ranges::find(fields, "height_source", &Attribute::name)->value;
    };
    EXPECT_EQ(source_of(0), "stated");
    EXPECT_EQ(source_of(25), "type");
}

TEST(Decoration, BareFootprintsGetAStreetInTheGapBetweenTheirRows) {
    std::vector<std::string> blocks;
    for (int i = 0; i < 12; ++i) {
        blocks.push_back(block(rectangle(20.0 * i, 8, 18, 15), 15));
        blocks.push_back(block(rectangle(20.0 * i, -23, 18, 15), 15));
    }
    Trial trial;
    const StudyContext context = trial.draw("buildings", blocks).context();
    Observer silence;
    const Cover cover = decorate(context.loaded, context.settings, silence)->land.cover;
    const CoverIndex index(cover.shapes);
    EXPECT_EQ(index.kind_at({120, 0}), CoverKind::road);
    EXPECT_EQ(index.kind_at({129, 15}), CoverKind::building);
    EXPECT_TRUE(context.loaded.scene.land.cover.shapes.empty());
}

TEST(RegionalStyles, GoByThePlaceUnlessOneIsNamed) {
    EXPECT_EQ(regional_style({}, {60.17, 24.94}).name, "nordic");
    EXPECT_EQ(regional_style({}, {43.73, 7.42}).name, "mediterranean");
    EXPECT_TRUE(regional_style({}, {35.7, 139.7}).drives_on_left);
    EXPECT_EQ(regional_style({true, " Desert", {}}, {60.17, 24.94}).name, "desert");
    EXPECT_THAT(refusal([] {
                    static_cast<void>(regional_style({true, "mars", {}}, {}));
                }),
                testing::HasSubstr("nordic"));
}

TEST(RegionalStyles, AUsersFileChangesOnlyWhatItNames) {
    const Scratch scratch;
    const auto with = [&](const char* text) {
        return regional_style({true, "", {scratch.write("styles.toml", text).string()}}, stockholm);
    };
    const RegionalStyle changed = with("format = 1\n[nordic]\nhouse_pitch = 50\n");
    EXPECT_EQ(changed.house_pitch_deg, 50);
    EXPECT_EQ(changed.block_pitch_deg, regional_style({}, stockholm).block_pitch_deg);
    const RegionalStyle added = with("format = 1\n[town]\nwithin = [59, 18, 60, 19]\n");
    EXPECT_EQ(added.name, "town");
    EXPECT_EQ(added.boarded_houses, regional_style({}, stockholm).boarded_houses);
    EXPECT_THAT(refusal([&] { with("format = 1\n[nordic]\nbricks = [\"#8d6353\", \"#12\"]\n"); }),
                testing::HasSubstr("which \"#12\" is not"));
    EXPECT_THAT(refusal([&] { with("format = 1\n[nordic]\nhipped = 45\n"); }), testing::HasSubstr("hipped"));
}

}  // namespace
}  // namespace sunfield::test
