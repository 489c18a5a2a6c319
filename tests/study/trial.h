#pragma once

#include <map>

#include "import/samples.h"
#include "load/load_scene.h"
#include "study/impact/impact_study.h"
#include "study/result.h"
#include "study/solar/solar_study.h"
#include "study/sunlight/hours_study.h"

namespace sunfield::test {

/// A sensor, in metres from `stockholm` and above the ground.
struct Spot {
    glm::dvec3 place;
    glm::dvec3 normal{0, 0, 1};
};

/// Builds the inputs and settings of a study for a test. Unless settings say otherwise, its origin is
/// `stockholm`, and its day is an equinox in true solar time with no refraction.
class Trial : Observer {
public:
    explicit Trial(std::string_view settings = "");

    /// Adds settings, given as KEY=VALUE pairs with spaces between them.
    Trial& set(std::string_view settings);
    Trial& add(const std::string& role, const std::filesystem::path& path);
    Trial& draw(const std::string& role, const std::vector<std::string>& features);
    Trial& measure_at(const std::vector<Spot>& spots);

    /// Reloads the inputs, and returns a context that is valid until the next call.
    [[nodiscard]] StudyContext context();

    /// Returns a result of the last context as a study's only run, for the writers. It must outlive the list.
    [[nodiscard]] StudyRuns only_run(const StudyResult& result) const;

    /// Returns the HTML report of such a result, without its pictures.
    [[nodiscard]] std::string report_of(const StudyResult& result) const;

    [[nodiscard]] const ProjectSpec& spec() const { return spec_; }

    Scratch scratch;
    std::vector<std::string> warnings;

private:
    void warning(std::string_view text) override { warnings.emplace_back(text); }

    ProjectSpec spec_;
    LoadedScene loaded_;
    Settings settings_;
    int files_ = 0;
};

/// Returns a feature for a building with that plan and height.
[[nodiscard]] std::string block(const Ring& plan, double height_m, const std::string& name = "Block");

/// Returns the column with that name, and throws if there is none.
[[nodiscard]] const ResultColumn& column(const std::vector<ResultColumn>& columns, std::string_view name);

/// Returns a column's text in the first row with that label.
[[nodiscard]] std::string cell(const ResultTable& table, std::string_view label, std::string_view name);

/// Returns a feature for an open space with that name.
[[nodiscard]] std::string space(const char* name, const Ring& ring);

/// One row of a CSV file, as its cells by column name.
using Record = std::map<std::string, std::string>;
[[nodiscard]] std::vector<Record> records_of(const std::filesystem::path& path);

/// Returns an EPW file for `stockholm`, whose clock is its mean solar time. `light` gives
/// "GLOBAL,DIRECT,DIFFUSE" for a day, from 0, and an hour, from 1.
[[nodiscard]] std::string epw_text(const std::function<std::string(int, int)>& light, int year = 2025);

}  // namespace sunfield::test
