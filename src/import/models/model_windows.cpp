#include "import/models/model_windows.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/projection.h"

namespace sunfield {
namespace {

void add_sensors(const Building& building, Site& site) {
    constexpr double standoff_m = 0.02;
    const Projection projection(site.origin);
    StudyInputs& study = site.study_inputs;
    const GroundContact contact = building.contact(0);
    for (const Shell::Window& window : building.shell->windows) {
        const glm::dvec3 place = window.centre + standoff_m * window.normal;
        const double level_m = contact.ground_m + place.z;
        const glm::dvec2 degrees = projection.to_degrees(place);
        const auto number = [](double value, int decimals) {
            return fmt::format("{:.{}f}", value, decimals);
        };
        const auto columns = std::to_array<std::pair<std::string, std::string>>(
            {{"name", fmt::format("W{}", study.points.size() + 1)},
             {"ifc_id", window.id},
             {"ifc_name", window.name},
             {"floor", window.floor},
             {"room", window.room},
             {"lon", number(degrees.x, 8)},
             {"lat", number(degrees.y, 8)},
             {"z", number(level_m - site.terrain.elevation(place), 2)},
             {"normal_east", number(window.normal.x, 4)},
             {"normal_north", number(window.normal.y, 4)},
             {"normal_up", number(window.normal.z, 4)}});
        for (const auto& [name, value] : columns) {
            study.point_attributes.add(name, value);
            if (std::ranges::count(study.point_columns, name) == 0) {
                study.point_columns.push_back(name);
            }
        }
        study.points.push_back(
            {place, std::nullopt, window.normal, study.point_attributes.commit_row(), level_m});
    }
}

}  // namespace

void add_window_sensors(const SortedInputs& inputs, std::size_t first_model, Site& site, Observer& observer) {
    const auto building_of = [&](const Input& model) -> const Building& {
        return site.buildings.at(first_model + (&model - inputs.models.data()));
    };
    for (const Input& input : inputs.windows) {
        const auto model = std::ranges::find_if(inputs.models, [&](const Input& one) {
            return std::filesystem::equivalent(one.path, input.path);
        });
        if (model == inputs.models.end()) {
            refuse(
                "{0}: its windows can be sensors only if it stands on the site. Name it as well by itself, "
                "or as proposal={0}.",
                input.path.string());
        }
        if (!building_of(*model).shell || building_of(*model).shell->windows.empty()) {
            refuse("{}: it has no IfcWindow that looks outside, so it gives no sensors.",
                   input.path.string());
        }
        add_sensors(building_of(*model), site);
    }
    for (const Input& model : inputs.models) {
        if (const Shell* shell = building_of(model).shell.get();
            inputs.windows.empty() && shell != nullptr && !shell->windows.empty()) {
            observer.note(fmt::format("{0} has {1}. To study them, add --points {0}.", model.path.string(),
                                      counted(shell->windows.size(), "window")));
        }
    }
}

}  // namespace sunfield
