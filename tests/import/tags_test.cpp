// A tag means the same in every format, and in every spelling that programs and people give it.
#include <fmt/format.h>

#include <map>
#include <numbers>
#include <set>

#include "core/random.h"
#include "core/text.h"
#include "import/buildings/height_text.h"
#include "import/osm_extract.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::IsEmpty;
using testing::Not;

using Cases = std::vector<std::pair<std::string, double>>;
using TagMap = std::map<std::string, std::string>;

/// Reads one building of 16 m by 10 m with these properties.
Summary house(const std::string& properties, const Assignments& settings = {}) {
    return summary_of_features({feature(properties, {rectangle(0, 0, 16, 10)})}, settings);
}

/// A gabled or skillion roof fills half of its box.
double house_volume(double eaves_m, double ridge_m) {
    return 160 * (eaves_m + ridge_m) / 2;
}

TEST(RoofLevels, ComeOnTopOfStoreysAndWithinAStatedHeight) {
    struct Case {
        std::string properties;
        double eaves_m;
        double ridge_m;
    };
    const double by_default_pitch_m = 5 * std::tan(32 * std::numbers::pi / 180);
    for (const auto& [properties, eaves_m, ridge_m] :
         std::vector<Case>{{R"("building:levels": 2, "roof:levels": 1)", 6, 9},
                           {R"("building:levels": 2, "roof:levels": 1, "roof:height": "4 m")", 6, 10},
                           {R"("num_floors": 2, "roof_height_ft": 10)", 6, 9.048},
                           {R"("building:levels": 2, "roof:angle": "45°")", 6, 11},
                           {R"("building:levels": 2, "roof:angle": 45, "roof:orientation": "across")", 6, 14},
                           {R"("building:levels": 2, "roof:angle": 45, "roof:direction": "East")", 6, 14},
                           {R"("building:levels": 2)", 6, 6 + by_default_pitch_m},
                           {R"("building:levels": 0, "roof:levels": 2)", 0, 6},
                           {R"("height": 20, "roof:levels": 3)", 11, 20},
                           {R"("height": 20, "building:levels": 2, "roof:levels": 1)", 17, 20}}) {
        const Summary summary = house(R"("building": "house", "roof:shape": "gabled", )" + properties);
        EXPECT_THAT(summary.buildings.max_height_m, about(ridge_m)) << properties;
        EXPECT_THAT(summary.buildings.volume_m3, about(house_volume(eaves_m, ridge_m))) << properties;
        EXPECT_THAT(summary.warnings, IsEmpty()) << properties;
    }
}

TEST(RoofLevels, CountWhenTheRoofHasNoShape) {
    EXPECT_EQ(house(R"("building:levels": 2, "roof:levels": 1)").buildings.max_height_m, 9);
}

TEST(RoofLevels, AreAllOfAPartThatStartsAtItsEaves) {
    const Summary summary = house(R"("building:part": "yes", "building:levels": 4, "building:min_level": 4,
                                     "roof:shape": "pyramidal", "roof:height": 6)");
    EXPECT_EQ(summary.buildings.max_height_m, 18);
    EXPECT_THAT(summary.buildings.volume_m3, testing::DoubleNear(160 * 6 / 3.0, 1));
}

TEST(RoofLevels, AreInTheUnitOfTheHeights) {
    const Summary summary =
        house(R"("height": 40, "roof_height": 10, "roof_shape": "gabled")", {{"import.height_unit", "ft"}});
    EXPECT_THAT(summary.buildings.volume_m3, about(house_volume(9.144, 12.192)));
}

TEST(RoofLevels, AreNotASurveysHeightOfTheRoofAboveTheGround) {
    const Summary summary = house(R"("floors": 4, "roof_height": 12.8)");
    EXPECT_EQ(summary.buildings.max_height_m, 12);
    EXPECT_THAT(summary.warnings, mentions("12.8 m on 12 m"));
}

TEST(Storeys, WithACommaAreAListUnlessTheyAreAHalf) {
    for (const auto& [text, metres] : Cases{{"3,4", 12},
                                            {"4, 3", 12},
                                            {"1,2,5", 15},
                                            {"10,12", 36},
                                            {"2,5", 7.5},
                                            {"3,0", 9},
                                            {"3,33", 9.99}}) {
        EXPECT_NEAR(parse_height(text, HeightUnit::levels, 3).value_or(Height()).metres, metres, 1e-9)
            << text;
    }
    EXPECT_THAT(house(R"("building:levels": "3,4")").warnings, mentions(R"("3,4" read as 12 m)"));
    EXPECT_THAT(house(R"("building:levels": "4,5")").warnings, mentions(R"("4,5" read as 13.5 m)"));
    EXPECT_THAT(house(R"("building:levels": "2,5")").warnings, IsEmpty());
    EXPECT_THAT(house(R"("height": "3,4")").buildings.max_height_m, about(3.4));
}

TEST(FieldNames, OfOtherProgramsAndCountriesGiveHeights) {
    for (const auto& [properties, metres] :
         Cases{{R"("floors_ag": 7, "height_ag": 25.0, "floors_bg": 1, "height_bg": 3.0)", 25},
               {R"("floors_ag": 7, "floors_bg": 1)", 21},
               {R"("building": "yes", "height": null, "building_l": "20")", 60},
               {R"("height": "nan", "tags.building:levels": 5)", 15},
               {R"("height_roo": 100)", 30.48},
               {R"("NB_ETAGES": 4)", 12},
               {R"("Height\u00a0[m]": 14)", 14}}) {
        const Summary summary = house(properties);
        EXPECT_THAT(summary.buildings.max_height_m, about(metres)) << properties;
        EXPECT_THAT(summary.warnings, IsEmpty()) << properties;
    }
}

TEST(FieldNames, ThatAShapefileHasMergedOrCutDrawAWarning) {
    EXPECT_THAT(house(R"("building_l": 2, "building_1": 20)").warnings,
                mentions(R"("building_1" was not read)"));
    const Summary cut = house(R"("other_tags": "\"height\"=>\"12\",\"name\"=>\"Old m")");
    EXPECT_EQ(cut.buildings.max_height_m, 12);
    EXPECT_THAT(cut.warnings, mentions("cut short"));
}

TEST(Canopies, AreSlabs) {
    for (const auto& [properties, top_m] :
         Cases{{R"("building": "roof")", 4.5},
               {R"("building": "Carport", "building:levels": 0)", 4.5},
               {R"("building": "roof", "height": "5")", 5},
               {R"("building": "roof", "min_height": 6)", 6.4},
               {R"("building:part": "roof", "height": 8)", 8},
               {R"("subtype": "outbuilding", "class": "roof", "height": 5)", 5},
               {R"("fclass": "building", "type": "roof")", 4.5}}) {
        const Summary summary = house(properties);
        EXPECT_THAT(summary.buildings.max_height_m, about(top_m)) << properties;
        EXPECT_THAT(summary.buildings.volume_m3, about(160 * 0.4)) << properties;
    }
}

TEST(Canopies, AreNotTheTracedRoofsOfOrdinaryBuildings) {
    const Summary summary = house(R"("class": "roof", "height": 5)");
    EXPECT_THAT(summary.buildings.volume_m3, about(800));
    EXPECT_THAT(summary.warnings, mentions("drawn with walls"));
}

TEST(Canopies, ThatArePartsKeepTheirThicknessAndTheirBuildingsWalls) {
    const std::string hall = feature(R"("building": "yes", "height": 12)", {rectangle(0, 0, 20, 10)});
    EXPECT_THAT(summary_of_features({hall, feature(R"("building:part": "roof")")}).buildings.volume_m3,
                about(100 * 12 + 100 * 0.4));
    const std::string roof = feature(R"("building:part": "roof", "height": 12)", {rectangle(0, 0, 20, 10)});
    EXPECT_THAT(summary_of_features({hall, roof}).buildings.volume_m3, about(200 * 12));
}

std::size_t count_beside_a_house(const std::string& properties) {
    return summary_of_features({feature(properties), feature(R"("building": "yes")", {rectangle(20, 0)})})
               .buildings.count -
           1;
}

TEST(Underground, AndOtherThingsAreLeftOutOfAnyFileWithAWarning) {
    for (const char* properties :
         {R"("is_underground": true, "height": 9)", R"("is_undergr": 1)", R"("Location": "Underground")",
          R"("building": "yes", "layer": -2.0)", R"("building": "yes", "level": "-1;-2")",
          R"("building": "yes", "building:levels": "0")", R"("building": "no")", R"("landuse": "grass")",
          R"("id": "way/7", "building": "nan", "barrier": "wall", "height": 2)"}) {
        EXPECT_EQ(count_beside_a_house(properties), 0) << properties;
    }
    EXPECT_THAT(summary_of_features({feature(R"("is_underground": true)"), feature("")}).warnings,
                mentions("1 feature left out: tagged as underground (feature 0)"));
}

TEST(Underground, IsNotReadIntoTheColumnsOfOtherTables) {
    for (const char* properties :
         {R"("level": -1.2)", R"("layer": "-2")", R"("floors": 0)", R"("building": 0)", R"("underground": 1)",
          R"("is_underground": false, "has_parts": false, "level": -1)",
          R"("amenity": "school", "height": 9)", R"("building": "yes", "layer": -2, "building:levels": 2)"}) {
        EXPECT_EQ(count_beside_a_house(properties), 1) << properties;
    }
    EXPECT_EQ(house(R"("landuse": "residential")").buildings.count, 1);
}

TEST(Underground, IsNotWhatATableWithNoBlanksMeansByZeroStoreys) {
    std::vector<std::string> features;
    for (const int storeys : {0, 4, 0, 0}) {
        features.push_back(feature(fmt::format(R"("building": "yes", "building_l": {})", storeys),
                                   {rectangle(20.0 * static_cast<double>(features.size()), 0)}));
    }
    const Summary summary = summary_of_features(features);
    EXPECT_EQ(summary.buildings.count, 4);
    EXPECT_EQ(summary.buildings.guessed_heights, 3);
}

/// Tagged rectangles, with what Simple 3D Buildings says that they add up to.
struct Town {
    std::vector<std::pair<Ring, TagMap>> features;
    std::size_t count = 0;
    double volume_m3 = 0;
};

/// Adds the tags of a random building, and returns its volume over each square metre of ground.
double tag_a_building(Random& random, TagMap& tags) {
    const int storeys = random.whole(2, 9);
    const int below = random.chance(0.3) ? random.whole(1, storeys - 1) : 0;
    const bool states_height = random.chance(0.5);
    tags["building"] = random.chance(0.5) ? "yes" : "house";
    tags["building:levels"] = std::to_string(storeys);
    if (below > 0) {
        tags["building:min_level"] = std::to_string(below);
    }
    double roof_m = 0;
    if (random.chance(0.6)) {
        const int roof_storeys = random.whole(1, 2);
        const bool in_metres = random.chance(0.5);
        roof_m = 3.0 * roof_storeys;
        tags["roof:shape"] = random.chance(0.5) ? "gabled" : "skillion";
        tags[in_metres ? "roof:height" : "roof:levels"] =
            fmt::format("{:g}", in_metres ? roof_m : roof_storeys);
    }
    const double top_m = 3.0 * storeys + roof_m + (states_height ? 1.5 : 0);
    if (states_height) {
        tags["height"] = fmt::format("{:g}", top_m);
    }
    return top_m - 3.0 * below - roof_m / 2;
}

Town random_town(Random& random) {
    Town town;
    for (int i = 0; i < 16; ++i) {
        const double width = random.whole(12, 20);
        const double depth = random.whole(6, 10);
        TagMap tags;
        double thickness_m = 0;
        switch (i < 2 ? 7 : random.whole(0, 9)) {
            case 0:
                tags = {{"building", "roof"}, {"height", "5"}};
                thickness_m = 0.4;
                break;
            case 1:
                tags = {{"building", "train_station"}, {"location", "underground"}, {"layer", "-2"}};
                break;
            case 2:
                tags = random.chance(0.5) ? TagMap{{"building", "no"}} : TagMap{{"landuse", "grass"}};
                break;
            case 3:
                // The part fills its outline, and so replaces it.
                town.features.emplace_back(rectangle(30.0 * i, 0, width, depth),
                                           TagMap{{"building", "yes"}, {"height", "40"}});
                ++town.count;
                tags = {{"building:part", "yes"}, {"height", "15"}, {"min_height", "4"}};
                thickness_m = 11;
                break;
            default:
                thickness_m = tag_a_building(random, tags);
        }
        town.features.emplace_back(rectangle(30.0 * i, 0, width, depth), tags);
        town.count += thickness_m > 0 ? 1 : 0;
        town.volume_m3 += width * depth * thickness_m;
    }
    return town;
}

/// SunIntervals a key such as building:levels with another separator, and perhaps in capitals.
struct Spelling {
    std::string separator = ":";
    bool in_capitals = false;
    std::string prefix{};

    [[nodiscard]] std::string operator()(const std::string& key) const {
        std::string name = prefix;
        for (const char letter : key) {
            const bool is_raised = in_capitals && letter >= 'a' && letter <= 'z';
            name +=
                letter == ':' ? separator : std::string(1, static_cast<char>(letter - (is_raised ? 32 : 0)));
        }
        return name;
    }
};

std::set<std::string> keys_of(const Town& town) {
    std::set<std::string> keys;
    for (const auto& [ring, tags] : town.features) {
        for (const auto& [key, value] : tags) {
            keys.insert(key);
        }
    }
    return keys;
}

/// Writes each tag by `form`, which gets its name and its value.
std::string listed(const TagMap& tags, const char* form, const Spelling& spelling = {}) {
    std::vector<std::string> items;
    for (const auto& [key, value] : tags) {
        items.push_back(fmt::format(fmt::runtime(form), spelling(key), value));
    }
    return join(items, ",");
}

std::string geojson_of(const Town& town, const std::function<std::string(const TagMap&)>& properties) {
    std::vector<std::string> features;
    features.reserve(town.features.size());
    for (const auto& [ring, tags] : town.features) {
        features.push_back(feature(properties(tags), {ring}));
    }
    return collection(features);
}

std::string csv_of(const Town& town, const Spelling& spelling, const std::string& blank) {
    const std::set<std::string> keys = keys_of(town);
    std::string text = "WKT";
    for (const std::string& key : keys) {
        text += ";" + spelling(key);
    }
    for (const auto& [ring, tags] : town.features) {
        text += "\n" + polygon_wkt(ring);
        for (const std::string& key : keys) {
            text += ";" + (tags.contains(key) ? tags.at(key) : blank);
        }
    }
    return text;
}

std::string overture_properties(TagMap tags) {
    std::vector<std::string> members{
        fmt::format(R"("is_underground": {})", tags.contains("location")),
        tags.contains("building:part")
            ? R"("building_id": "a")"
            : fmt::format(R"("has_parts": false, "class": "{}")", tags["building"])};
    if (tags.contains("roof:levels")) {
        tags["roof:height"] = std::to_string(3 * std::stoi(tags["roof:levels"]));
    }
    for (const auto& [key, name] : TagMap{{"height", "height"},
                                          {"min_height", "min_height"},
                                          {"building:levels", "num_floors"},
                                          {"building:min_level", "min_floor"},
                                          {"roof:height", "roof_height"},
                                          {"layer", "level"}}) {
        members.push_back(fmt::format(R"("{}": {})", name, tags.contains(key) ? tags[key] : "null"));
    }
    return join(members) + fmt::format(R"(, "roof_shape": "{}")", tags["roof:shape"]);
}

/// Returns the town in every format and spelling.
std::vector<std::filesystem::path> write_town(const Town& town, const Scratch& scratch) {
    constexpr const char* json = R"("{}": "{}")";
    OsmExtract extract;
    for (const auto& [ring, tags] : town.features) {
        extract.area(ring, listed(tags, "{}={}"));
    }
    Town buildings = town;
    std::erase_if(buildings.features, [](const auto& one) {
        return one.second.contains("landuse") || one.second == TagMap{{"building", "no"}};
    });
    const auto flat = [&](const std::string& name, const Spelling& spelling) {
        return scratch.write(
            name, geojson_of(town, [&](const TagMap& tags) { return listed(tags, json, spelling); }));
    };
    const auto nested = [&](const std::string& name, const char* form, const char* item) {
        return scratch.write(name, geojson_of(town, [&](const TagMap& tags) {
                                 return fmt::format(fmt::runtime(form), listed(tags, item));
                             }));
    };
    const auto overpass = flat("overpass.geojson", {});
    const auto underscores = flat("underscores.geojson", {"_"});
    const auto hstore = nested("hstore.geojson", R"("other_tags": "{}")", R"(\"{}\"=>\"{}\")");
    const auto overture = scratch.write("overture.geojson", geojson_of(buildings, overture_properties));
    return {scratch.write("town.osm", extract.text()),
            overpass,
            underscores,
            hstore,
            overture,
            nested("nested.geojson", R"("type": "way", "tags": {{{}}})", json),
            flat("normalised.geojson", {.prefix = "tags."}),
            convert(overpass, scratch / "town.gpkg"),
            convert(hstore, scratch / "hstore.gpkg"),
            convert(overpass, scratch / "colons.shp"),
            convert(underscores, scratch / "underscores.shp"),
            convert(flat("capitals.geojson", {"_", true}), scratch / "capitals.shp"),
            convert(overture, scratch / "overture.shp"),
            scratch.write("typed.csv", csv_of(town, {" ", true}, "")),
            scratch.write("osmnx.csv", csv_of(town, {}, "nan")),
            scratch.write("r.csv", csv_of(town, {"."}, "NA"))};
}

TEST(Tags, GiveTheSameBuildingsInEveryFormatAndSpelling) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const Town town = random_town(random);
        const Scratch scratch;
        std::optional<BuildingSummary> first;
        for (const std::filesystem::path& file : write_town(town, scratch)) {
            SCOPED_TRACE(fmt::format("seed {}, {}", seed, file.filename().string()));
            const Summary summary = summary_of(file);
            const BuildingSummary& found = summary.buildings;
            first = first.value_or(found);
            EXPECT_EQ(found.count, town.count);
            EXPECT_THAT(found.volume_m3, about(town.volume_m3));
            EXPECT_EQ(found.guessed_heights, 0);
            EXPECT_EQ(found.max_height_m, first->max_height_m);
            EXPECT_EQ(found.shaped_roofs, first->shaped_roofs);
            EXPECT_EQ(found.replaced_outlines, first->replaced_outlines);
            EXPECT_THAT(summary.warnings, Not(mentions("unreadable")));
        }
    }
}

TEST(Tags, InAJoinedTableShapeTheRoofButSetNoHeight) {
    const Scratch scratch;
    Project project = project_of(
        {scratch.write("a.geojson", collection({feature(R"("id": 7, "height": 10, "roof:height": 2)")}))});
    project.add("table=" +
                scratch.write("t.csv", "id,Roof Shape,Roof Height,Height\n7,gabled,4,30\n").string());
    const Summary summary = project.summary();
    EXPECT_THAT(summary.buildings.volume_m3, about(100 * 6 + 100 * 4 / 2.0));
    EXPECT_THAT(summary.warnings, mentions(R"("Height" does not set the heights)"));
}

TEST(Tags, OfTheLandMatchInAnySpellingToo) {
    const Scratch scratch;
    const auto cover = scratch.write(
        "cover.geojson", collection({feature(R"("Leisure": "Golf Course", "tunnel": "nan")"),
                                     feature(R"("public_tra": "platform")", {rectangle(20, 0)})}));
    const auto trees =
        scratch.write("trees.csv", "lon,lat,Leaf Type,tree_heigh\n18.0701,59.3302,needleleaved,21\n");
    Project project;
    project.add("cover=" + cover.string());
    project.add("trees=" + trees.string());
    const Summary summary = project.summary();
    EXPECT_EQ(summary.cover.kinds.size(), 2);
    EXPECT_EQ(summary.trees.conifers, 1);
    EXPECT_THAT(summary.trees.max_height_m, about(21));
}

}  // namespace
}  // namespace sunfield::test
