#pragma once

#include "growth/scenario.h"
#include "pipeline/pipeline.h"

namespace sunfield {

/// Grows the scenarios of a project, and writes the outputs that need no renderer.
class GrowthRun {
public:
    /// Throws InputError for an output or a setting that cannot be used, before any data is read. The options
    /// and the spec must outlive it.
    GrowthRun(const GrowthOptions& options, const ProjectSpec& spec, Pipeline& pipeline, Observer& observer);

    void write_files() const;

    /// Returns the outputs that are pictures or films.
    [[nodiscard]] std::vector<std::filesystem::path> pictures() const;

    /// Returns the project with all that the first scenario invents added to it.
    [[nodiscard]] ProjectSpec grown_project() const;

    /// Returns the first and the last year of that scenario, as `history.years` takes them.
    [[nodiscard]] std::string years() const;
    [[nodiscard]] std::string last_year() const;

    [[nodiscard]] GrowthResult result() const;

private:
    [[nodiscard]] bool writes(std::string_view endings) const;
    void check_outputs() const;

    const GrowthOptions& options_;
    const ProjectSpec& spec_;
    Summary summary_;
    std::vector<GrowthScenario> scenarios_;
};

}  // namespace sunfield
