#pragma once

#include "api/lazy_renderer.h"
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

    /// Draws the result, with the settings in `more` overriding all others. Returns the image and its view.
    [[nodiscard]] std::pair<Image, FilmPlan::Still> picture(const Assignments& more = {},
                                                            Encoding encoding = Encoding::display) const;

private:
    void write(const std::filesystem::path& output, const StudyResult& result) const;
    void write_report(const std::filesystem::path& output, const StudyResult& result) const;
};

}  // namespace sunfield
