#include "import/land/classify_land.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "geo/repair.h"
#include "import/buildings/height_text.h"
#include "import/land/listed_trees.h"
#include "import/vector/field_names.h"
#include "import/vector/street_tags.h"
#include "site/cover_index.h"

namespace sunfield {
namespace {

constexpr auto kind_fields =
    std::to_array<std::string_view>({"kind", "cover", "landcover", "land_cover", "subclass", "class",
                                     "fclass", "type", "landuse", "land_use", "use", "category"});

class Sorter {
public:
    Sorter(LandLayer& layer, Land& land, std::vector<Line>& coast)
        : layer_(layer), land_(land), coast_(coast) {}

    void add(Feature& feature) {
        const Tags tags(layer_.attributes, layer_.attributes.row(feature.building.row));
        const bool is_osm = layer_.set.is_osm;
        if (layer_.subject == Subject::cover) {
            add_fixtures(feature, tags);
        }
        if (tags.is("natural", "tree tree_row") || (layer_.subject == Subject::trees && !is_osm)) {
            add_trees(feature, tags);
        } else if (layer_.subject == Subject::trees) {
            return;
        } else if (feature.shape == FeatureShape::point) {
            if (!is_osm) {
                points_.add(feature.number);
            }
        } else if (tags.is("natural", "coastline")) {
            add_coast(feature);
        } else if (const std::optional<LandUse> use = use_of(feature, tags)) {
            add_patches(feature, *use, tags);
        }
    }

    void finish() {
        FeatureSet& set = layer_.set;
        std::vector<std::string> names(unknown_words_.begin(), unknown_words_.end());
        names.resize(std::min<std::size_t>(names.size(), 12));
        const std::string named = names.empty() ? "" : ", such as " + join(names);
        if (unknown_.count > 0 && unknown_.count == set.features.size()) {
            refuse(
                "{}: none of its features has a known kind of cover{}. Give them a field named kind, or give "
                "the "
                "input a kind in a site file: water, sea, road, paving, lawn, meadow, wood or sand.",
                set.file, names.empty() ? "" : ", only " + join(names));
        }
        set.skip(unknown_, "no known kind of cover" + named);
        set.skip(points_, "a point covers no ground");
        set.skip(broken_, "no area, or rings too tangled to repair");
        set.warn(unreadable_, "with a size that is unreadable or not believable; a usual size was used");
    }

private:
    std::optional<LandUse> use_of(const Feature& feature, const Tags& tags) {
        const bool is_line = feature.shape == FeatureShape::line;
        std::optional<LandUse> use = layer_.input.kind.empty() ? use_from_tags(tags, is_line)
                                                               : use_from_word(layer_.input.kind, is_line);
        if (layer_.set.is_osm) {
            return use_from_tags(tags, is_line);
        }
        if (is_off_the_ground(tags)) {
            return std::nullopt;
        }
        for (const std::string_view field : kind_fields) {
            use = use ? use : use_from_word(tags[field], is_line);
        }
        // A material that only the user's own file of materials knows is drawn as paving.
        if (!use && !tags["material"].empty()) {
            // As a material, wood means planks and not trees.
            use = tags.is("material", "wood") ? use : use_from_word(tags["material"], is_line);
            use = use ? use : use_from_word("paving", is_line);
        }
        if (!use) {
            note_unknown(feature, tags);
        } else if (is_line) {
            use->width_m = width_of(feature, tags).value_or(use->width_m > 0 ? use->width_m : 3);
        }
        return use;
    }

    std::optional<double> width_of(const Feature& feature, const Tags& tags) {
        std::string trouble;
        const std::optional<double> own = tags.length_m("width", &trouble);
        if (!trouble.empty()) {
            unreadable_.add(feature.number, trouble);
        }
        const std::optional<Height> given = parse_height(layer_.input.width, HeightUnit::metres, 0);
        return own || layer_.input.width.empty() || !given ? own : given->metres;
    }

    void note_unknown(const Feature& feature, const Tags& tags) {
        unknown_.add(feature.number);
        const auto* const field =
            std::ranges::find_if(kind_fields, [&](std::string_view name) { return !tags[name].empty(); });
        if (field != kind_fields.end()) {
            unknown_words_.insert(in_quotes(tags[*field]));
        }
    }

    void add_trees(Feature& feature, const Tags& tags) {
        if (feature.shape == FeatureShape::area && tags.is("natural", "tree_row")) {
            close_rings(feature);
        } else if (feature.shape == FeatureShape::area) {
            repair(feature.building.footprint);
        }
        const Input plain;
        const Input& input = layer_.set.is_osm ? plain : layer_.input;
        const std::size_t first = land_.trees.size();
        if (const std::string trouble = list_trees(feature, tags, input, land_.trees); !trouble.empty()) {
            unreadable_.add(feature.number, trouble);
        }
        for (ListedTree& tree : std::span(land_.trees).subspan(first)) {
            tree.is_of_option = layer_.input.is_of_option;
            tree.is_palm = names_a_palm(tags);
        }
        if (land_.trees.size() > max_features) {
            refuse("{}: there are more than {} trees. Read a part of them with --around LAT,LON,METRES.",
                   layer_.set.file, grouped(max_features));
        }
    }

    void add_fixtures(const Feature& feature, const Tags& tags) {
        const std::optional<FixtureKind> kind = fixture_from_tags(tags);
        if (!kind || (*kind <= FixtureKind::crossing) != (feature.shape == FeatureShape::point)) {
            return;
        }
        for (const Polygon& member : feature.building.footprint) {
            Fixture& fixture = land_.streetscape.fixtures.emplace_back(
                Fixture{*kind, member[0], std::min(tags.length_m("height").value_or(0), 20.0)});
            if (feature.shape == FeatureShape::area) {
                fixture.points.push_back(member[0].front());
            }
        }
    }

    void add_way(const Line& line, const LandUse& use, const Tags& tags) {
        if (std::optional<Way> way = way_from_tags(tags, use)) {
            for (const glm::dvec2 point : line) {
                if (way->points.empty() || glm::distance(glm::dvec2(way->points.back()), point) > 0.01) {
                    way->points.emplace_back(point, 0);
                }
            }
            way->patch = land_.patches.size() - 1;
            way->years = land_.patches.back().shape.years;
            if (way->points.size() > 1) {
                land_.streetscape.ways.push_back(std::move(*way));
            }
        }
    }

    static void close_rings(Feature& feature) {
        for (Polygon& member : feature.building.footprint) {
            member[0].push_back(member[0].front());
        }
        feature.shape = FeatureShape::line;
    }

    void add_coast(Feature& feature) {
        if (feature.shape == FeatureShape::area) {
            close_rings(feature);
        }
        for (Polygon& member : feature.building.footprint) {
            Line& line = member[0];
            line.erase(std::unique(line.begin(), line.end()), line.end());
            if (line.size() > 1) {
                coast_.push_back(std::move(line));
            }
        }
    }

    /// In OpenStreetMap, `material` is what a structure is built of, and not what covers it.
    [[nodiscard]] std::string material_of(const Tags& tags) const {
        const std::string_view stated = layer_.set.is_osm ? "" : tags["material"];
        if (!stated.empty() || !tags["surface"].empty() || layer_.set.is_osm) {
            return std::string(stated.empty() ? tags["surface"] : stated);
        }
        // These kinds of cover are materials as well.
        std::string word = lower(layer_.input.kind);
        for (const std::string_view field : kind_fields) {
            word = use_from_word(word, false) ? word : tags[field];
        }
        return is_among(letters_of(word), "concrete gravel coatedasphalt palepaving") ? word : "";
    }

    void add_patches(Feature& feature, const LandUse& use, const Tags& tags) {
        Footprint& members = feature.building.footprint;
        if (feature.shape == FeatureShape::area) {
            repair(members);
        }
        if (members.empty() && !layer_.set.is_osm) {
            broken_.add(feature.number);
        }
        const bool is_of_option = layer_.input.is_of_option;
        Patch model{{.kind = use.kind, .material = material_of(tags), .is_of_option = is_of_option},
                    is_of_option       ? Stratum::option
                    : layer_.is_raster ? Stratum::raster
                                       : use.stratum,
                    use.flow};
        if (const std::optional<TreeKind> kind =
                use.kind == CoverKind::wood ? tree_kind(tags) : std::nullopt) {
            model.conifers = kind == TreeKind::conifer ? 1 : 0;
        } else if (tags.is("leaf_type", "mixed")) {
            model.conifers = 0.5;
        }
        model.outlines_a_bridge = tags.is("man_made", "bridge");
        model.shape.is_wetland = tags.is("natural", "wetland") || tags.is("kind", "wetland");
        if (!layer_.set.is_osm && tags.affirms("invented")) {
            model.shape.years = Years::since(parse_year(tags["year_built"]).value_or(0));
            model.shape.is_garden = use.kind == CoverKind::lawn;
        }
        for (Polygon& member : members) {
            CoverShape& shape = land_.patches.emplace_back(model).shape;
            if (feature.shape == FeatureShape::area) {
                shape.area = std::move(member);
            } else {
                shape.line = std::move(member[0]);
                shape.width_m = use.width_m;
                add_way(shape.line, use, tags);
            }
        }
    }

    LandLayer& layer_;
    Land& land_;
    std::vector<Line>& coast_;
    std::set<std::string> unknown_words_;
    Tally unknown_;
    Tally points_;
    Tally broken_;
    Tally unreadable_;
};

}  // namespace

void sort_land(LandLayer& layer, Land& land, std::vector<Line>& coast) {
    Sorter sorter(layer, land, coast);
    for (Feature& feature : layer.set.features) {
        sorter.add(feature);
    }
    sorter.finish();
}

void lay_cover(Land& land, Site& site, CoverSummary& summary) {
    std::vector<std::tuple<Stratum, double, std::size_t>> order;
    order.reserve(land.patches.size());
    for (const Patch& patch : land.patches) {
        // Where paths meet, the wider one shows.
        order.emplace_back(patch.stratum, patch.shape.area.empty() ? patch.shape.width_m : -area(patch.shape),
                           order.size());
    }
    std::ranges::sort(order);
    std::vector<Patch> sorted;
    std::map<CoverKind, CoverKindSummary> kinds;
    for (const auto& [stratum, size, index] : order) {
        Patch& patch = land.patches[index];
        CoverKindSummary& kind = kinds[patch.shape.kind];
        kind.kind = name_of(patch.shape.kind);
        ++(patch.shape.area.empty() ? kind.lines : kind.areas);
        kind.area_m2 += area(patch.shape);
        site.cover.shapes.push_back(std::exchange(patch.shape, {}));
        sorted.push_back(patch);
    }
    land.patches = std::move(sorted);
    for (const auto& [kind, shapes] : kinds) {
        summary.kinds.push_back(shapes);
    }
    site.cover.mapped = land.mapped;
    if (site.cover.shapes.empty() && site.terrain.levels.empty()) {
        return;
    }
    for (const Building& building : site.buildings) {
        for (std::size_t i = 0;
             building.base_m < 1 && !building.years.has_end() && i < building.footprint.size(); ++i) {
            site.cover.shapes.push_back(
                {.kind = CoverKind::building, .area = building.footprint[i], .years = building.years});
        }
    }
}

}  // namespace sunfield
