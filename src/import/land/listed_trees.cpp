#include "import/land/listed_trees.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/text.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/height_text.h"

namespace sunfield {
namespace {

constexpr double row_spacing_m = 8;
constexpr double tallest_m = 130;
constexpr double widest_m = 80;

/// A larger polygon is a planted area, and not one crown.
constexpr double widest_crown_m2 = 1000;

constexpr std::string_view height_fields =
    "height treeheight totalheight hgt ht hoehe höhe baumhoehe hauteur altura";
constexpr std::string_view crown_fields =
    "diametercrown crowndiameter crowndiam crowndia crownwidth crownspread crown canopydiameter canopywidth "
    "spread "
    "kronendurchmesser";
constexpr std::string_view conifer_words =
    "needleleaved conifer coniferous conifers abies araucaria cedrus chamaecyparis cryptomeria cupressus "
    "juniperus "
    "larix metasequoia picea pinus pseudotsuga sequoia sequoiadendron taxodium taxus thuja tsuga cedar "
    "cypress "
    "fir hemlock juniper larch pine redwood spruce yew";

bool names_conifer(std::string_view text) {
    static const std::vector<std::string_view> known = split(conifer_words, " ");
    return std::ranges::any_of(split(text, " ,-_()"),
                               [](std::string_view word) { return std::ranges::count(known, word) > 0; });
}

/// Returns a tree's height in metres, if it has one. The field and unit that the input names take precedence
/// over the known ones.
std::optional<double> height_of(const Tags& tags, const Input& input, std::string& trouble) {
    const std::string field = input.height_field.empty() ? "height" : lower(input.height_field);
    const std::string_view text = tags[field_key(field)];
    // A unit of storeys is meant for the buildings in the same file, and is ignored for trees.
    const HeightUnit given =
        lower(input.height_unit) == "levels" ? HeightUnit::automatic : unit_named(input.height_unit);
    if (text.empty()) {
        return tags.length_m(height_fields, &trouble, given);
    }
    const HeightUnit unit = given != HeightUnit::automatic ? given : meaning_of_field(field).unit;
    const std::optional<Height> height = parse_height(text, unit, 0);
    if (!height) {
        trouble = in_quotes(field) + " is " + in_quotes(text);
    }
    return height && height->metres > 0 ? std::optional(height->metres) : std::nullopt;
}

ListedTree describe(const Tags& tags, const Input& input, std::string& trouble) {
    const auto believed = [&](std::optional<double> metres, double most, const char* what) {
        if (metres > most) {
            trouble = fmt::format("a {} of {:g} m", what, *metres);
            return std::optional<double>();
        }
        return metres;
    };
    ListedTree tree;
    tree.height_m = believed(height_of(tags, input, trouble), tallest_m, "height");
    tree.crown_m = tags.length_m(crown_fields, &trouble);
    if (const std::optional<double> radius = tags.length_m("crownradius canopyradius");
        radius && !tree.crown_m) {
        tree.crown_m = 2 * *radius;
    }
    tree.crown_m = believed(tree.crown_m, widest_m, "crown");
    // Girths are often typed in centimetres with no unit.
    if (const std::optional<double> girth = tags.length_m("circumference girth")) {
        tree.trunk_m = (*girth > 15 ? *girth / 100 : *girth) / std::numbers::pi;
    } else if (const auto around = tags.length_m("circumferencein girthin", nullptr, HeightUnit::inches)) {
        tree.trunk_m = *around / std::numbers::pi;
    }
    tree.kind = tree_kind(tags);
    return tree;
}

/// Returns evenly spaced places along a line, from end to end.
Line places_along(const Line& line, double spacing_m) {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        length += glm::distance(line[i - 1], line[i]);
    }
    const double step = length / std::max(1.0, std::round(length / spacing_m));
    Line places{line.front()};
    double owed = step;
    for (std::size_t i = 1; i < line.size() && step > 1; ++i) {
        const double part = glm::distance(line[i - 1], line[i]);
        while (owed <= part + 1e-6 && part > 0) {
            places.push_back(glm::mix(line[i - 1], line[i], owed / part));
            owed += step;
        }
        owed -= part;
    }
    if (places.size() > 1 && line.front() == line.back()) {
        places.pop_back();
    }
    return places;
}

/// Returns the points of a square lattice that lie in a polygon. A vast one gets a wider lattice.
Line places_within(const Polygon& polygon, double spacing_m) {
    const Box2 box = bounds({polygon});
    spacing_m = std::max({spacing_m, box.size().x / 300, box.size().y / 300});
    Line places;
    for (int row = 0; (row + 0.5) * spacing_m < box.size().y; ++row) {
        const double y = box.min.y + (row + 0.5) * spacing_m;
        const std::vector<double> crossings = crossings_at(polygon, y);
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            for (int n = 0; crossings[i - 1] + (n + 0.5) * spacing_m < crossings[i]; ++n) {
                places.emplace_back(crossings[i - 1] + (n + 0.5) * spacing_m, y);
            }
        }
    }
    return places;
}

}  // namespace

std::optional<TreeKind> tree_kind(const Tags& tags) {
    for (const std::string_view field :
         {"leaf_type", "genus", "species", "taxon", "common_name", "kind", "type"}) {
        const bool names_a_plant = field != "kind" && field != "type";
        if (names_conifer(tags[field])) {
            return TreeKind::conifer;
        }
        if (tags.is(field, "broadleaved broadleaf deciduous") ||
            (names_a_plant && tags.affirms(field) && !tags.is(field, "mixed unknown"))) {
            return TreeKind::broadleaf;
        }
    }
    return std::nullopt;
}

std::string list_trees(const Feature& feature, const Tags& tags, const Input& input,
                       std::vector<ListedTree>& trees) {
    std::string trouble;
    const ListedTree model = describe(tags, input, trouble);
    const double spacing_m = std::max(2.0, tags.length_m("spacing").value_or(row_spacing_m));
    for (const Polygon& member : feature.building.footprint) {
        if (feature.shape == FeatureShape::area && area({member}) > widest_crown_m2) {
            for (const glm::dvec2 place : places_within(member, spacing_m)) {
                trees.emplace_back(model).place = place;
            }
            continue;
        }
        if (feature.shape == FeatureShape::area) {
            ListedTree& tree = trees.emplace_back(model);
            tree.place = centroid({member});
            tree.crown_m =
                model.crown_m.value_or(std::min(2 * std::sqrt(area({member}) / std::numbers::pi), widest_m));
            continue;
        }
        for (const glm::dvec2 place : places_along(member[0], spacing_m)) {
            trees.emplace_back(model).place = place;
        }
    }
    return trouble;
}

}  // namespace sunfield
