#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "platform/platform.h"

namespace sunfield::platform {
namespace {

constexpr int first_file = 3;
constexpr int spare_descriptors = 100;

[[noreturn]] void throw_error(int error) {
    throw std::system_error(error, std::generic_category());
}

std::string path_of_descriptor(int descriptor) {
    return "/dev/fd/" + std::to_string(descriptor);
}

}  // namespace

std::string temporary_folder() {
    const char* named = secure_getenv("TMPDIR");
    return named != nullptr && *named != '\0' ? named : "/tmp";
}

NamelessFile::NamelessFile() {
    // Unlike tmpfile, mkostemp lets the file go in TMPDIR.
    std::string name = temporary_folder() + "/sunfield-XXXXXX";
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "w+");
    if (file == nullptr) {
        throw_error(errno);
    }
    file_.reset(file, std::fclose);
    unlink(name.c_str());
}

NamelessFile::NamelessFile(const std::filesystem::path& existing) {
    std::FILE* file = std::fopen(existing.c_str(), "re");
    if (file == nullptr) {
        throw_error(errno);
    }
    file_.reset(file, std::fclose);
}

std::filesystem::path NamelessFile::path() const {
    return path_of_descriptor(fileno(file_.get()));
}

std::string Process::path_of_file(int index) {
    return path_of_descriptor(first_file + index);
}

Process::Process(std::vector<std::string> command, std::span<const NamelessFile> files) {
    // Unlike a pipe, a socket can be written to without raising SIGPIPE when its reader has died.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_error(errno);
    }
    // This pipe is read only at the end. It drops what it cannot hold, so that the program never waits for
    // it, and unlike a file it works on a full disk.
    std::array<int, 2> log{};
    if (pipe2(log.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
        const int error = errno;
        std::ranges::for_each(ends, close);
        throw_error(error);
    }
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log[1], STDERR_FILENO);
    // Descriptors are moved in two steps, since one file's number may be the one that another is to get.
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, fileno(files[i].file_.get()), spare_descriptors + i);
    }
    for (int i = 0; i < std::ssize(files); ++i) {
        posix_spawn_file_actions_adddup2(&actions, spare_descriptors + i, first_file + i);
    }
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    const int error = posix_spawnp(&id_, command.at(0).c_str(), &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    close(log[1]);
    if (error != 0) {
        close(ends[0]);
        close(log[0]);
        throw_error(error);
    }
    input_ = ends[0];
    output_ = log[0];
}

Process::~Process() {
    if (id_ != 0) {
        close(input_);
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    close(output_);
}

bool Process::send(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

bool Process::goes_on() const {
    shutdown(input_, SHUT_WR);
    // The other end of its input closes when it exits, which ends this wait early.
    pollfd hang_up{input_, 0, 0};
    poll(&hang_up, 1, 100);
    siginfo_t ended{};
    return waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0;
}

Process::Ending Process::finish() {
    close(input_);
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    std::string said(1U << 16U, '\0');
    said.resize(std::max<ssize_t>(read(output_, said.data(), said.size()), 0));
    return {status == 0, said};
}

}  // namespace sunfield::platform
