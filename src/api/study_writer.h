#pragma once

#include "api/comparison_pictures.h"
#include "export/report/report_document.h"
#include "pipeline/pipeline.h"
#include "sunfield/study.h"

namespace sunfield {

/// Makes the files and pictures of one study. It colours the site, and starts the renderer, only when a file
/// needs that.
struct StudyWriter {
    std::string_view kind;
    const ProjectSpec& spec;
    Pipeline& pipeline;
    LazyRenderer& renderer;
    Observer& observer;

    /// Writes the options' outputs and page.
    void write_all(const StudyOptions& options) const;

    /// Throws InputError, before any tracing, if the site file names a column that the outputs could not
    /// show.
    void check_shown_column(const StudyOptions& options) const;

    /// Draws the result, with a panel for each design option. Returns the image and its view.
    [[nodiscard]] std::pair<Image, FilmPlan::Still> picture(Encoding encoding = Encoding::display) const;

    /// Returns every warning about the sites and the runs, each once.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    [[nodiscard]] std::vector<ComparedSite> compared(std::span<const ResultView> views) const;
    [[nodiscard]] std::vector<PhotoBlock> result_photos(const StudyRuns& runs) const;
    [[nodiscard]] std::vector<PhotoBlock> view_photos(const StudyRuns& runs) const;
    void write(const std::filesystem::path& output, const StudyRuns& runs,
               std::optional<std::vector<PhotoBlock>>& photos) const;
    void write_film(const std::filesystem::path& output, const StudyRuns& runs) const;
    void write_report(const std::filesystem::path& output, const StudyRuns& runs,
                      const std::vector<PhotoBlock>& photos) const;
};

}  // namespace sunfield
