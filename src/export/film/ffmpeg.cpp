#include "export/film/ffmpeg.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

constexpr int first_file = 3;
constexpr int spare_descriptors = 100;

std::string reason(int error) {
    return std::generic_category().message(error);
}

std::string temporary_folder() {
    const char* named = secure_getenv("TMPDIR");
    return named != nullptr && *named != '\0' ? named : "/tmp";
}

}  // namespace

NamelessFile nameless_file() {
    // Unlike tmpfile, mkostemp lets the file go in TMPDIR.
    std::string name = temporary_folder() + "/sunfield-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "w+");
    if (file == nullptr) {
        const std::string cause = reason(errno);
        fail(
            "{}: a film is encoded in this folder, but no file can be made there: {}. Name another in "
            "TMPDIR.",
            temporary_folder(), cause);
    }
    unlink(name.c_str());
    return {file, std::fclose};
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files) {
    // Unlike a pipe, a socket can be written to without raising SIGPIPE when its reader has died.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail("ffmpeg could not be started: {}.", reason(errno));
    }
    // This pipe is read only at the end. It drops what it cannot hold, so that ffmpeg never waits for it.
    std::array<int, 2> log{};
    if (pipe2(log.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        const std::string cause = reason(errno);
        std::ranges::for_each(ends, close);
        fail("ffmpeg could not be started: {}.", cause);
    }
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log[1], STDERR_FILENO);
    // Descriptors are moved in two steps, since one file's number may be the one that another is to get.
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, fileno(files[i].get()), spare_descriptors + i);
    }
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, spare_descriptors + i, first_file + i);
    }
    arguments.insert(arguments.begin(),
                     {"ffmpeg", "-hide_banner", "-loglevel", "level+error", "-nostdin", "-y"});
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers[i] = arguments[i].data();
    }
    const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    close(log[1]);
    if (error != 0) {
        close(ends[0]);
        close(log[0]);
        fail(
            "this kind of film needs the program ffmpeg, which could not be started: {}. Install the package "
            "ffmpeg, or write numbered frames, as with -o frames/%04d.png.",
            reason(error));
    }
    input_ = ends[0];
    complaints_ = log[0];
}

Ffmpeg::~Ffmpeg() {
    if (process_ != 0) {
        close(input_);
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(complaints_);
}

void Ffmpeg::send(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            finish();
            fail("ffmpeg stopped before the last frame.");
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
}

void Ffmpeg::finish() {
    close(input_);
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    std::string said(1U << 16U, '\0');
    said.resize(std::max<ssize_t>(read(complaints_, said.data(), said.size()), 0));
    // ffmpeg exits with 0 after some errors, such as a full disk at the end of the file, but it does log
    // them.
    const bool has_logged_error =
        said.find("[error]") != std::string::npos || said.find("[fatal]") != std::string::npos;
    if (status != 0 || has_logged_error) {
        fail(
            "ffmpeg failed, so no film was written. If the folder {} is full, name another in TMPDIR. "
            "Numbered "
            "frames, as with -o frames/%04d.png, do not need ffmpeg. It said: {}",
            temporary_folder(), said.empty() ? "nothing" : trim(std::string_view(said).substr(0, 600)));
    }
}

}  // namespace sunfield
