#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace sunfield {

/// A file with no name, so that nothing is left of it however the program ends.
using NamelessFile = std::shared_ptr<std::FILE>;

/// Makes one in the folder TMPDIR. Throws Error if that is missing or read-only.
[[nodiscard]] NamelessFile nameless_file();

/// One run of ffmpeg, started without a shell. Members throw Error with what it said.
class Ffmpeg {
public:
    /// The arguments can name the files as /dev/fd/3, /dev/fd/4 and so on.
    Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files);
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;
    ~Ffmpeg();

    /// To its standard input.
    void send(std::span<const std::uint8_t> bytes);

    /// Ends that input, and waits.
    void finish();

private:
    int complaints_ = -1;  ///< A pipe from its standard error, which a full disk cannot silence.
    int input_ = -1;
    pid_t process_ = 0;
};

}  // namespace sunfield
