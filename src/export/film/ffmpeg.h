#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sunfield {

/// An unlinked temporary file, of which nothing is left however the program ends.
using NamelessFile = std::shared_ptr<std::FILE>;

/// Creates an unlinked file in the folder TMPDIR. Throws Error if that folder is missing or read-only.
[[nodiscard]] NamelessFile nameless_file();

/// One ffmpeg process, started without a shell. On failure, members throw Error with ffmpeg's messages.
class Ffmpeg {
public:
    /// Starts ffmpeg. The arguments can refer to `files` as /dev/fd/3, /dev/fd/4 and so on.
    Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    ~Ffmpeg();

    /// Writes bytes to ffmpeg's standard input.
    void send(std::span<const std::uint8_t> bytes);

    /// Closes ffmpeg's standard input, and waits for it to exit.
    void finish();

private:
    int complaints_ = -1;  ///< A pipe from ffmpeg's standard error. Unlike a file, it works on a full disk.
    int input_ = -1;
    pid_t process_ = 0;
};

}  // namespace sunfield
