#pragma once

#include <filesystem>
#include <optional>

#include "core/image.h"
#include "export/film/ffmpeg.h"
#include "settings/settings.h"

namespace sunfield {

enum class FilmFormat { mp4, webm, gif, frames };

/// From the file's ending, or a number such as %04d in its name. Empty for a single picture.
[[nodiscard]] std::optional<FilmFormat> film_format(const std::filesystem::path& path);

/// The name with its %d or %04d filled in.
[[nodiscard]] std::filesystem::path frame_path(const std::filesystem::path& pattern, int number);

/// Refuses what the format cannot hold, and fails if it needs ffmpeg and there is none.
void check_film(const std::filesystem::path& path, const Settings& settings);

/// Players need even sides.
[[nodiscard]] glm::ivec2 film_size(FilmFormat format, glm::ivec2 wanted);

/// An MP4, WebM or GIF file, which appears only when it is finished.
class Video {
public:
    Video(std::filesystem::path path, int fps);

    /// In bytes, and like the first.
    void add(const Image& frame);
    void finish();

private:
    std::filesystem::path path_;
    int fps_;
    NamelessFile encoded_ = nameless_file();
    std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace sunfield
