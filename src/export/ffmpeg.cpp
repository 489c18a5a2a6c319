#include "export/ffmpeg.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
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

}  // namespace

NamelessFile nameless_file() {
    // Unlike tmpfile, this heeds TMPDIR.
    std::string name = std::filesystem::temp_directory_path() / "sunfield-XXXXXX";
    std::FILE* file = fdopen(mkostemp(name.data(), O_CLOEXEC), "w+");
    if (file == nullptr) {
        fail("{}: a temporary file could not be made. Name another folder in TMPDIR.", name);
    }
    unlink(name.c_str());
    return {file, std::fclose};
}

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, const std::vector<NamelessFile>& files) {
    // Unlike a pipe, a socket pair can be written without a signal when its reader has died.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        fail("ffmpeg could not be started: {}.", reason(errno));
    }
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complaints_.get()), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(complaints_.get()), STDERR_FILENO);
    // In two moves, since a file's number here may be the one that another is to get.
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, fileno(files[i].get()), spare_descriptors + i);
    }
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, spare_descriptors + i, first_file + i);
    }
    arguments.insert(arguments.begin(), {"ffmpeg", "-hide_banner", "-loglevel", "error", "-nostdin", "-y"});
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers[i] = arguments[i].data();
    }
    const int error = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        fail(
            "this kind of film needs the program ffmpeg, which could not be started: {}. Install the package "
            "ffmpeg, or write numbered frames, as with -o frames/%04d.png.",
            reason(error));
    }
    input_ = ends[0];
}

Ffmpeg::~Ffmpeg() {
    if (process_ != 0) {
        close(input_);
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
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
    std::string said(600, '\0');
    said.resize(std::max<ssize_t>(pread(fileno(complaints_.get()), said.data(), said.size(), 0), 0));
    // It can report a full disk and still exit with 0.
    if (status != 0 || said.find("No space left") != std::string::npos) {
        fail(
            "ffmpeg failed, so no film was written. Numbered frames, as with -o frames/%04d.png, do not need "
            "it. It said: {}",
            said.empty() ? "nothing" : trim(said));
    }
}

}  // namespace sunfield
