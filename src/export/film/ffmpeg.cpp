#include "export/film/ffmpeg.h"

#include <algorithm>
#include <system_error>
#include <utility>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

platform::Process start(std::vector<std::string> arguments, const std::vector<NamelessFile>& files) {
    for (int i = 0; i < std::ssize(files); ++i) {
        std::ranges::replace(arguments, fmt::format("{{{}}}", i), platform::Process::path_of_file(i));
    }
    arguments.insert(arguments.begin(),
                     {"ffmpeg", "-hide_banner", "-loglevel", "level+error", "-nostdin", "-y"});
    try {
        return {std::move(arguments), files};
    } catch (const std::system_error& error) {
        fail(
            "this kind of film needs the program ffmpeg, which could not be started: {}. Install the package "
            "ffmpeg, or write numbered frames, as with -o frames/%04d.png.",
            error.code().message());
    }
}

}  // namespace

NamelessFile nameless_file() {
    try {
        return {};
    } catch (const std::system_error& error) {
        fail(
            "{}: a film is encoded in this folder, but no file can be made there: {}. Name another in "
            "TMPDIR.",
            platform::temporary_folder(), error.code().message());
    }
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files)
    : process_(start(std::move(arguments), files)) {}

void Ffmpeg::send(std::span<const std::uint8_t> bytes) {
    if (!process_.send(bytes)) {
        finish();
        fail("ffmpeg stopped before the last frame.");
    }
}

void Ffmpeg::finish() {
    const auto [has_succeeded, said] = process_.finish();
    // ffmpeg exits with 0 after some errors, such as a full disk at the end of the file, but it does log
    // them.
    const bool has_logged_error =
        said.find("[error]") != std::string::npos || said.find("[fatal]") != std::string::npos;
    if (!has_succeeded || has_logged_error) {
        fail(
            "ffmpeg failed, so no film was written. If the folder {} is full, name another in TMPDIR. "
            "Numbered frames, as with -o frames/%04d.png, do not need ffmpeg. It said: {}",
            platform::temporary_folder(),
            said.empty() ? "nothing" : trim(std::string_view(said).substr(0, 600)));
    }
}

}  // namespace sunfield
