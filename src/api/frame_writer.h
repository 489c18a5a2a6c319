#pragma once

#include <filesystem>

#include "api/film_plan.h"
#include "api/offscreen_renderer.h"
#include "core/shard_stream.h"
#include "scene/shown_site.h"

namespace sunfield {

/// Refuses a picture's path if it cannot be written or would overwrite one of `inputs`. Call it before any
/// work is spent on the picture.
void check_picture(const std::filesystem::path& output, const Settings& settings,
                   const std::vector<std::filesystem::path>& inputs);

/// Checks a film's path as `check_picture` does, and creates the folder for numbered frames if it is missing.
void prepare_film(const std::filesystem::path& output, const Settings& settings,
                  const std::vector<std::filesystem::path>& inputs);

/// Renders pictures and films of a site whose scene has been uploaded to `offscreen`.
struct FrameWriter {
    const ShownSite& shown;
    OffscreenRenderer& offscreen;
    Observer& observer;
    std::string occasion{};  ///< What a film's caption says in place of the date and time, if anything.

    /// Renders one image, with its caption, legend and labels.
    [[nodiscard]] Image image(const FilmPlan::Still& still, Encoding encoding) const;

    void picture(const std::filesystem::path& output, const FilmPlan::Still& still) const;
    /// Renders a film. A shard writes its frames to `shard_stream` instead of to the output.
    void film(const std::filesystem::path& output, const FilmPlan& plan,
              const std::vector<std::filesystem::path>& inputs, const ShardStream& shard_stream) const;

private:
    /// If the frame `repeats_view` of the one before and has streaks of wind, only those are drawn anew.
    [[nodiscard]] Image frame(const FilmPlan& plan, FilmPlan::Still still, Encoding encoding,
                              bool repeats_view) const;
};

}  // namespace sunfield
