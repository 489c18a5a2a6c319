#pragma once

#include <functional>

#include "scene/loaded_scene.h"
#include "study/sensors/partition.h"

namespace sunfield {

/// A column of results: numbers, of which NaN means none, or else texts.
struct ResultColumn {
    std::string name;   ///< With its unit.
    std::string title;  ///< For people.
    int decimals = 2;
    std::vector<float> numbers{};
    std::function<std::string(std::size_t)> text{};

    [[nodiscard]] std::string at(std::size_t row) const;
};

[[nodiscard]] ResultColumn text_column(std::string name, std::string title, std::vector<std::string> texts);

/// Rows about buildings, or about open spaces. One may have several.
struct ResultRows {
    std::vector<std::size_t> subjects;
    std::vector<ResultColumn> columns;
    bool is_by_whole = false;  ///< A subject stands for all the parts of its building.
};

/// What any study's report says.
struct ReportText {
    std::string title;
    std::string occasion;  ///< Such as the day.
    std::vector<std::string> headlines;
    Assignments parameters;
    std::vector<std::string> method;
};

struct StudyResult {
    ReportText report;
    Region region;
    Box2 focus;  ///< Pictures are framed on this part of the region.
    SensorOptions sensor_options;
    SensorPartition partition;
    Sensors sensors;
    std::vector<ResultColumn> columns;  ///< With a row for each sensor.
    ResultRows buildings;
    ResultRows spaces;

    /// In a comparison or under a rule, this says for each of the user's points why it has no value or no
    /// verdict.
    std::vector<std::string> point_notes;
    std::vector<ResultColumn> months;  ///< With twelve rows, or none.
    std::string shown;                 ///< The name of the field that colours the pictures.
    std::string day;                   ///< The first that was studied, if any.
    ResultTable main_table = ResultTable::sensors;
    bool is_of_points = false;
    bool is_whole_site = false;
};

/// What a study is given.
struct StudyContext {
    const LoadedScene& loaded;
    const Settings& settings;
    Observer& observer;
    ShardStream shard_stream{};  ///< A shard's results go there, and its findings are left unfinished.
};

/// Each throws InputError for a job that cannot be done.
[[nodiscard]] StudyResult study_sun_hours(const StudyContext& context);
[[nodiscard]] StudyResult study_impact(const StudyContext& context);
[[nodiscard]] StudyResult study_solar(const StudyContext& context);

}  // namespace sunfield
