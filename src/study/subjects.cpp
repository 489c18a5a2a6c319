#include "study/subjects.h"

#include "site/building_names.h"

namespace sunfield {

Subjects::Subjects(const StudyContext& context)
    : spaces_(context.loaded.site.study_inputs.spaces),
      building_names_(building_names(context.loaded.site, context.settings.style.id_field)) {}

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

}  // namespace sunfield
