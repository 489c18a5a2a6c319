#pragma once

#include <algorithm>

#include "study/result.h"
#include "sunfield/study.h"

namespace sunfield {

struct SensorPlan;

/// One entry in the table of studies. The command, its help, its completion, its checks and its outputs all
/// come from these entries.
struct StudyKind {
    std::string name;     ///< The word after `sunfield study`.
    std::string summary;  ///< A sentence for the command's help.
    std::string example;  ///< The rest of a typical command, for the help.
    StudyResult (*run)(const StudyContext&) = nullptr;

    /// The study's flags, besides those that all studies take. A flag that only other studies have is
    /// refused, with `advice` as the remedy.
    std::vector<StudyFlag> flags{};
    std::string advice{};

    /// Throws InputError for any other request that the study cannot meet. It may be null.
    void (*check)(const StudyRequest&) = nullptr;

    /// Whether each run compares a proposal with the existing site by itself. If not, the existing site gets
    /// a run of its own beside those of the design options. A run under a rule always compares.
    bool compares = false;

    bool draws_sheets = false;  ///< Whether its result has sheets in place of sensors.

    bool has_film = false;    ///< Whether its result has streaks or a series of hours, for a film.
    bool has_volume = false;  ///< Whether its result has a field in three dimensions.
    bool takes_shards = true;

    /// A study that can take a large city one district at a time, without a rule, has these two. The first
    /// says where its sensors go, and the second words the city's headlines.
    SensorPlan (*plan)(const StudyContext&) = nullptr;
    std::vector<std::string> (*sum_up)(const StudyContext&, const Totals&) = nullptr;

    [[nodiscard]] bool takes_rules() const {
        return std::ranges::count(flags, "study.rule", &StudyFlag::setting) > 0;
    }

    /// Returns the extensions of the files that the study can write.
    [[nodiscard]] std::vector<std::string> extensions() const;
};

[[nodiscard]] const std::vector<StudyKind>& study_table();

/// Returns the flags that every study takes.
[[nodiscard]] const std::vector<StudyFlag>& common_study_flags();

}  // namespace sunfield
