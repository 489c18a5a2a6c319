#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/project.h"
#include "sunfield/study.h"

// These are the flags of the command line that stand for settings, for programs that offer the same words.

namespace sunfield {

using Flag = StudyFlag;

/// Lists the flags that say how inputs are read, which every command takes.
[[nodiscard]] std::vector<Flag> import_flags();

/// Lists the flags for pictures and films.
[[nodiscard]] std::vector<Flag> picture_flags();

/// Lists the flags of all the studies, each once.
[[nodiscard]] std::vector<Flag> study_flags();

[[nodiscard]] std::vector<Flag> growth_flags();

/// Lists all the flags that `set_flags` takes for some work, which is the name of a study, or "grow", or
/// empty for anything else.
[[nodiscard]] std::vector<Flag> flags_of(std::string_view work);

/// Changes the settings that flags stand for, exactly as the command line does. `given` has the value of each
/// flag by its name, such as "--time"; a switch has "true". Names that are not among `flags_of(work)` are
/// passed over. Throws InputError for an invalid value.
void set_flags(Project& project, const std::map<std::string, std::string>& given, std::string_view work);

}  // namespace sunfield
