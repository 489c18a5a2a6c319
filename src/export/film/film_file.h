#pragma once

#include <filesystem>
#include <optional>

#include "core/image.h"
#include "export/film/ffmpeg.h"
#include "settings/settings.h"

namespace sunfield {

enum class FilmFormat { mp4, webm, gif, frames };

/// Returns the film format that a path's extension implies, or `frames` if its name has a counter such as
/// %04d. Returns nothing for a single picture.
[[nodiscard]] std::optional<FilmFormat> film_format(const std::filesystem::path& path);

/// Returns `pattern` with its %d or %04d replaced by the frame's number.
[[nodiscard]] std::filesystem::path frame_path(const std::filesystem::path& pattern, int number);

/// Tells whether a path names one file of moving pictures, and not numbered frames.
[[nodiscard]] inline bool is_video(const std::filesystem::path& path) {
    return film_format(path).value_or(FilmFormat::frames) != FilmFormat::frames;
}

/// Refuses settings that the film's format cannot hold, and fails if the format needs ffmpeg and that is not
/// installed.
void check_film(const std::filesystem::path& path, const Settings& settings);

/// Returns the size of a film's frames. MP4 and WebM are rounded up to even sides, which players need.
[[nodiscard]] glm::ivec2 film_size(FilmFormat format, glm::ivec2 wanted);

/// An MP4, WebM or GIF file, which appears only when it is finished.
class Video {
public:
    Video(std::filesystem::path path, int fps);

    /// Appends a frame, which must be an 8-bit image with the same size and channels as the first.
    void add(const Image& frame);
    void finish();

private:
    std::filesystem::path path_;
    int fps_;
    NamelessFile encoded_ = nameless_file();
    std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace sunfield
