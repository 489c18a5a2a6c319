#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "platform/platform.h"

namespace sunfield {

using platform::NamelessFile;

/// Creates a file for ffmpeg to work on. Throws Error if the temporary folder is missing or read-only.
[[nodiscard]] NamelessFile nameless_file();

/// One ffmpeg process. On failure, members throw Error with ffmpeg's messages.
class Ffmpeg {
public:
    /// Starts ffmpeg. The arguments can refer to `files` as {0}, {1} and so on.
    Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files);

    /// Writes bytes to ffmpeg's standard input.
    void send(std::span<const std::uint8_t> bytes);

    /// Closes ffmpeg's standard input, and waits for it to exit.
    void finish();

private:
    platform::Process process_;
};

}  // namespace sunfield
