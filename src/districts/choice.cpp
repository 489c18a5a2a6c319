#include "districts/choice.h"

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "import/buildings/load_buildings.h"
#include "import/scans/point_clouds.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

/// A smaller city is read whole in a few seconds and under half a GiB.
constexpr std::size_t least_buildings = 250'000;

/// Names what keeps a study from going by districts, apart from its file of buildings, or returns empty text.
std::string obstacle_in(const StudyKind& kind, const SiteFile& site, const Settings& settings) {
    if (kind.sum_up == nullptr) {
        return "the study " + kind.name;
    }
    for (const Input& input : site.inputs) {
        const std::string role = role_of(input);
        if (!is_among(role, "buildings terrain trees weather area boundary photo")) {
            return fmt::format("an input in the role {}", role);
        }
        if (is_point_cloud(input)) {
            return "LiDAR";
        }
    }
    const bool changes_buildings = std::ranges::any_of(site.edits, [](const BuildingEdit& edit) {
        return edit.remove || edit.height_m || !edit.roof.empty() || !edit.walls.empty();
    });
    for (const auto& [applies, name] :
         {std::pair(kind.takes_rules() && settings.study.has_rule(), "a rule"),
          {!site.options.empty(), "design options"},
          {changes_buildings, "a [[building]] that is changed"},
          {settings.site.around.has_value(), "--around"},
          {settings.history.year || settings.history.real_until, "another year"},
          {settings.terrain.generate != Landform::none, "generated terrain"}}) {
        if (applies) {
            return name;
        }
    }
    return "";
}

}  // namespace

bool is_data_file(const std::filesystem::path& output) {
    return is_among(ending_of(output), ".tif .csv .gpkg .geojson");
}

std::optional<IndexedFile> city_to_divide(const StudyKind& kind, const ProjectSpec& spec,
                                          const std::string& needs_whole, Observer& observer) {
    const SiteFile site = spec.whole();
    const Settings settings = resolve(site.settings);
    const std::optional<bool> asked = settings.study.districts;
    if (asked == false || (!asked && (kind.sum_up == nullptr || settings.site.around))) {
        return std::nullopt;
    }
    const SortedInputs inputs = sort_by_role(with_encoding(site.inputs, settings.import.encoding));
    std::optional<IndexedFile> file;
    if (inputs.buildings.size() == 1 && IndexedFile::may_be(inputs.buildings.front())) {
        Observer silence;
        file = IndexedFile::open(lone_buildings(inputs, settings.import, silence), settings.import.crs);
    }
    if (!asked && (!file || file->features() < least_buildings)) {
        return std::nullopt;
    }
    const std::string obstacle = needs_whole.empty() ? obstacle_in(kind, site, settings) : needs_whole;
    if (!obstacle.empty() && asked) {
        refuse("study.districts is true, but {} cannot go by districts.", obstacle);
    }
    if (!obstacle.empty()) {
        observer.note(
            fmt::format("The whole city is read at once, since {} cannot go by districts.", obstacle));
        return std::nullopt;
    }
    if (!file) {
        refuse(
            "study.districts needs all the buildings in one file that has a spatial index and a coordinate "
            "system. "
            "Make one with: ogr2ogr -lco FID=fid -unsetFid city.gpkg FILE");
    }
    return file;
}

}  // namespace sunfield
