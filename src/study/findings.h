#pragma once

#include <functional>

#include "mesh/model.h"
#include "study/allotment.h"

namespace sunfield {

/// A column of results: numbers, of which NaN means none, or else texts.
struct Field {
    std::string name;   ///< With its unit.
    std::string title;  ///< For people.
    int decimals = 2;
    std::vector<float> numbers{};
    std::function<std::string(std::size_t)> text{};

    [[nodiscard]] std::string at(std::size_t row) const;
};

[[nodiscard]] Field text_field(std::string name, std::string title, std::vector<std::string> texts);

/// Rows about buildings, or about open spaces. One may have several.
struct Listing {
    std::vector<std::size_t> subjects;
    std::vector<Field> fields;
    bool is_by_whole = false;  ///< A subject stands for all the parts of its building.
};

/// What any study's report says.
struct Account {
    std::string title;
    std::string occasion;  ///< Such as the day.
    std::vector<std::string> headlines;
    Assignments parameters;
    std::vector<std::string> method;
};

struct Findings {
    Account account;
    Region region;
    Box2 focus;  ///< Pictures are framed on this part of the region.
    Placing placing;
    Allotment allotment;
    Sensors sensors;
    std::vector<Field> fields;  ///< With a row for each sensor.
    Listing buildings;
    Listing spaces;

    /// In a comparison or under a rule, this says for each of the user's points why it has no value or no
    /// verdict.
    std::vector<std::string> point_notes;
    std::vector<Field> months;  ///< With twelve rows, or none.
    std::string shown;          ///< The name of the field that colours the pictures.
    std::string day;            ///< The first that was studied, if any.
    ResultTable main_table = ResultTable::sensors;
    bool is_of_points = false;
    bool is_whole_site = false;
};

/// What a study is given.
struct Commission {
    const Model& model;
    const Settings& settings;
    Observer& observer;
    Ledger ledger{};  ///< A shard's results go there, and its findings are left unfinished.
};

/// Each throws InputError for a job that cannot be done.
[[nodiscard]] Findings study_sun_hours(const Commission& job);
[[nodiscard]] Findings study_impact(const Commission& job);
[[nodiscard]] Findings study_solar(const Commission& job);

}  // namespace sunfield
