#pragma once

#include <filesystem>
#include <map>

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

/// Colours that change in the course of a film. After such a film, the renderer must be loaded anew.
struct TimeLapse {
    /// Returns what is shown at a fraction of the film. Only its overlay may differ from the site's
    /// presentation.
    std::function<Presentation(double fraction)> presentation_at{};
    std::function<std::string(double fraction)> occasion_at{};
    /// A camera that stands still draws this many steps, and the frames between them are blends.
    int steps = 1;
};

/// Renders pictures and films of a site whose scene has been uploaded to `offscreen`.
struct FrameWriter {
    const ShownSite& shown;
    OffscreenRenderer& offscreen;
    Observer& observer;
    std::string occasion{};  ///< What a film's caption says in place of the date and time, if anything.
    TimeLapse lapse{};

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

    /// Draws a frame of the time-lapse. `drawn` keeps the steps that the next frame may need.
    [[nodiscard]] Image lapse_frame(const FilmPlan& plan, int index, std::map<int, Image>& drawn) const;
};

}  // namespace sunfield
