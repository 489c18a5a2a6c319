#pragma once

#include <optional>

#include "document/project_spec.h"
#include "import/vector/indexed_file.h"
#include "study/study_table.h"

namespace sunfield {

/// Tells whether the districts of a city can be merged into an output of that name.
[[nodiscard]] bool is_data_file(const std::filesystem::path& output);

/// Returns the file of buildings if the study is to go by districts. That is so if `study.districts` asks for
/// it, and otherwise if the city is large and nothing stands in the way. `needs_whole` names what the caller
/// wants that only a whole site can give, if anything. Throws InputError if districts are asked for and
/// cannot be had.
[[nodiscard]] std::optional<IndexedFile> city_to_divide(const StudyKind& kind, const ProjectSpec& spec,
                                                        const std::string& needs_whole, Observer& observer);

}  // namespace sunfield
