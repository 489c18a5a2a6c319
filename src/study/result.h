#pragma once

#include <map>

#include "study/context.h"
#include "study/result_drawings.h"
#include "study/result_table.h"
#include "study/sensors/sensors.h"
#include "study/sunlight/shadow_sheets.h"

namespace sunfield {

/// The text of a study's report.
struct ReportText {
    std::string title{};
    std::string occasion{};  ///< The time that was studied, such as the day.
    std::vector<std::string> headlines{};
    Assignments parameters{};
    std::vector<std::string> method{};
    std::string rule{};                   ///< The title of the rule that was applied, if any.
    std::string pass_mark{};              ///< A sentence that says what passes, if anything was judged.
    std::string sky{};                    ///< The sky that the figures are for, such as "Cloudless sky".
    std::vector<std::string> warnings{};  ///< What the study warned the observer of. `run_study` fills it.
    std::vector<std::string> caveats{};   ///< Those headlines that say what the figures leave out or hide.

    std::vector<std::string> omissions{};  ///< Those caveats that say what was not judged at all.

    std::vector<std::string> thresholds{};  ///< Sentences that give the limits of the result's classes.

    void add_caveat(const std::string& text) {
        headlines.push_back(text);
        caveats.push_back(text);
    }
};

/// Sums by name, from which a study words its headlines. Those of a city are the sums of its districts'.
using Totals = std::map<std::string, double, std::less<>>;

/// All that a study has found. Every file, picture and viewer of a study is made from this and the site.
struct StudyResult {
    ReportText report;
    Totals totals;

    // `measure_sensors` fills the members from here to the next blank line.
    Region region;
    Box2 focus;  ///< Pictures are framed on this part of the region.
    SensorOptions sensor_options;
    Sensors sensors;
    bool is_of_points = false;
    bool is_whole_site = false;
    /// In a comparison or under a rule, this says for each of the user's points why it has no value or no
    /// verdict.
    std::vector<std::string> point_notes;

    std::vector<ResultColumn> columns;  ///< The results at the sensors, with a row for each.
    std::vector<ResultTable> tables;  ///< The results for other subjects, with one table at most for a kind.
    SubjectKind main_table = SubjectKind::sensor;  ///< The table that a .csv or .geojson holds by default.
    std::string shown;  ///< The column that colours pictures by default. Empty means the first that can.
    std::string day;    ///< The day whose noon lights the pictures, or empty for the site's own time.
    /// The hour of a series that stands for it, as a column's time. It lights the pictures of columns that
    /// have no hour of their own.
    std::string main_hour;
    std::string filmed;                      ///< The column that a film shows by default, if not `shown`.
    std::vector<std::string> further_views;  ///< Other columns of which a report has a picture.
    bool is_of_streets =
        false;  ///< Whether it measures down in the streets, which show only from steeply above.
    bool depends_on_sun = true;  ///< Whether a diagram of the sun's paths helps to explain a sensor's value.
    std::optional<ShadowSheets> sheets;
    std::vector<ResultMap> maps;
    std::vector<Elevation> elevations;
    std::vector<ResultFigure> figures;
    std::function<ResultVolume()> volume;  ///< Returns the three-dimensional field, if the study has one.
    /// The names and guessed heights of the buildings near a place that fails, or whose verdict could turn.
    std::vector<std::pair<std::string, double>> guesses;

    /// Returns the table about that kind of subject, or one with no rows if there is none.
    [[nodiscard]] const ResultTable& table(SubjectKind kind) const;

    /// Returns the steps of the time axis: every time that a column or a row has, from the earliest.
    [[nodiscard]] std::vector<std::string> times() const;

    /// Returns the steps of the scenario axis, in the order in which the columns and rows first have them.
    [[nodiscard]] std::vector<std::string> scenarios() const;
};

/// The result for one design option under one rule.
struct StudyRun {
    std::string option;  ///< The option's name, or empty if no options are compared.
    std::string rule;    ///< The rule's name, or empty unless several are applied.
    std::shared_ptr<const LoadedScene> loaded;
    std::shared_ptr<const StudyResult> result;

    /// Returns the option and the rule, such as "A, bre-vsc". It is empty for a study's only run.
    [[nodiscard]] std::string label() const {
        return option + (option.empty() || rule.empty() ? "" : ", ") + rule;
    }
};

/// All the results of a study, by rule and then by option.
using StudyRuns = std::vector<StudyRun>;

/// Returns the headlines of all the runs, each after its run's label.
[[nodiscard]] std::vector<std::string> headlines_of(const StudyRuns& runs);

/// Throws Error, naming the column, if a study has left its result in a state that no writer could use.
void check_result(const StudyResult& result);

}  // namespace sunfield
