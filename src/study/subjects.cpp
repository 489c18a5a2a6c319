#include "study/subjects.h"

#include <algorithm>
#include <unordered_map>

#include "core/cells.h"
#include "core/text.h"
#include "geo/box_tree.h"
#include "site/building_names.h"

namespace sunfield {

namespace {

/// Finds the named street that passes nearest to a place.
class StreetFinder {
public:
    explicit StreetFinder(const std::vector<Street>& streets) : streets_(streets), tree_(items_of(streets)) {}

    /// Returns words such as "by Mill Lane", or nothing if no street is near.
    [[nodiscard]] std::string words_for(glm::dvec2 place) const {
        double nearest_m = 80;
        std::string words;
        tree_.for_each_in(Box2{place, place}.grown(nearest_m), [&](std::size_t street) {
            const std::vector<glm::dvec2>& line = streets_[street].line;
            for (std::size_t i = 1; i < line.size(); ++i) {
                if (const double apart_m = distance_to_segment(place, line[i - 1], line[i]);
                    apart_m < nearest_m) {
                    nearest_m = apart_m;
                    words = "by " + streets_[street].name;
                }
            }
        });
        return words;
    }

private:
    static std::vector<BoxTree::Item> items_of(const std::vector<Street>& streets) {
        std::vector<BoxTree::Item> items;
        items.reserve(streets.size());
        for (const Street& street : streets) {
            items.push_back({bounds({{street.line}}), items.size()});
        }
        return items;
    }

    const std::vector<Street>& streets_;
    BoxTree tree_;
};

}  // namespace

Subjects::Subjects(const StudyContext& context)
    : site_(context.loaded.site),
      spaces_(context.loaded.site.study_inputs.spaces),
      building_names_(building_names(context.loaded.site, context.settings.style.id_field)) {}

ResultColumn Subjects::whereabouts(std::span<const ResultRow> rows) const {
    const std::vector<std::string> addresses = building_addresses(site_);
    const StreetFinder streets(site_.study_inputs.streets);
    std::vector<std::string> texts(rows.size());
    std::ranges::transform(rows, texts.begin(), [&](const ResultRow& row) -> std::string {
        if (!row.building) {
            return "";
        }
        if (const std::string& address = addresses[*row.building]; !address.empty()) {
            return row.name.starts_with(address) ? "" : address;
        }
        const Footprint& footprint = site_.buildings[*row.building].footprint;
        const bool is_number = row.name.starts_with("Building ") ||
                               row.name.find_first_not_of("0123456789") == std::string::npos;
        return is_number && !footprint.empty() ? streets.words_for(centroid(footprint)) : "";
    });
    return text_column("whereabouts", "Where", std::move(texts), ColumnRole::identity);
}

std::string point_name(const StudyInputs& study_inputs, std::size_t point) {
    for (const char* column : {"name", "window", "id"}) {
        if (const std::string_view name =
                study_inputs.point_attributes.find(study_inputs.points[point].row, column);
            !name.empty()) {
            return std::string(name);
        }
    }
    return std::to_string(point + 1);
}

std::vector<std::string> distinct_point_names(const StudyInputs& study_inputs) {
    std::vector<std::string> names(study_inputs.points.size());
    const auto extend_repeats = [&](const auto& extended) {
        std::unordered_map<std::string, int> uses;
        std::ranges::for_each(names, [&](const std::string& name) { ++uses[name]; });
        for (std::size_t i = 0; i < names.size(); ++i) {
            names[i] = names[i].empty() || uses[names[i]] > 1 ? extended(i) : names[i];
        }
    };
    extend_repeats([&](std::size_t i) { return point_name(study_inputs, i); });
    extend_repeats([&](std::size_t i) {
        const std::string_view property =
            trim(study_inputs.point_attributes.find(study_inputs.points[i].row, "property"));
        return property.empty() ? names[i] : fmt::format("{}, {}", property, names[i]);
    });
    extend_repeats([&](std::size_t i) { return fmt::format("{} (#{})", names[i], i + 1); });
    return names;
}

}  // namespace sunfield
