#pragma once

#include <filesystem>

#include "api/film_plan.h"
#include "api/offscreen_renderer.h"
#include "core/shard_stream.h"
#include "site/site.h"

namespace sunfield {

/// Refuses an output that cannot be written or would replace one of `inputs`, before any work is spent on it.
void check_picture(const std::filesystem::path& output, const Settings& settings,
                   const std::vector<std::filesystem::path>& inputs);

/// The same for a film, whose numbered frames get a folder if they lack one.
void prepare_film(const std::filesystem::path& output, const Settings& settings,
                  const std::vector<std::filesystem::path>& inputs);

/// Makes pictures and films of a site whose scene is in the studio.
struct FrameWriter {
    const Site& site;
    const std::vector<std::string>& credits;
    OffscreenRenderer& offscreen;
    Observer& observer;

    /// With its caption, legend and labels.
    [[nodiscard]] Image image(const FilmPlan::Still& still, Encoding encoding) const;

    void picture(const std::filesystem::path& output, const FilmPlan::Still& still) const;
    /// A shard puts its frames in the ledger, and writes no output.
    void film(const std::filesystem::path& output, const FilmPlan& plan,
              const std::vector<std::filesystem::path>& inputs, const ShardStream& shard_stream) const;

private:
    [[nodiscard]] Image frame(const FilmPlan& plan, FilmPlan::Still still, Encoding encoding) const;
};

}  // namespace sunfield
