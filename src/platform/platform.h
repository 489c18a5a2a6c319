#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

// This is all that Sunfield needs of the operating system beyond standard C++ and a few calls of POSIX. The
// files linux_*.cpp implement it, and a port to another system writes its own. Failures throw
// std::system_error.

namespace sunfield::platform {

/// Keeps the calling thread, for the rest of its life, from opening a socket or starting a program. If it may
/// start programs, they cannot open a socket either. Returns false if the system cannot, as under some
/// emulators and old kernels.
[[nodiscard]] bool seal_this_thread(bool may_start_programs = false);

/// Hands the memory that the program has freed back to the system.
void return_free_memory();

/// Returns the time since the process started, including the time that loading its libraries took.
[[nodiscard]] double process_age_ms();

/// Returns the most memory that the process has had resident.
[[nodiscard]] double peak_memory_mib();

/// Returns the folder of IANA's compiled time zones that was installed with the program's libraries, or an
/// empty path if there is none.
[[nodiscard]] std::filesystem::path zone_database();

/// Lets EGL find the drivers that were installed with the program's libraries. Call it before EGL is used.
void find_opengl_drivers();

/// Returns the path of a program that reads a format for Sunfield. It is looked for in the conda environment
/// that SUNFIELD_READERS names, in one called `readers` beside the running program, and in the one that the
/// program's libraries come from. If none has it, the name is returned, for a search of the path.
[[nodiscard]] std::string reader_program(const std::string& name);

/// Returns the folder that the user has chosen for temporary files, whether it exists or not.
[[nodiscard]] std::string temporary_folder();

/// A file in the temporary folder, of which nothing is left however the program ends. Copies share the file.
class NamelessFile {
public:
    NamelessFile();

    /// Opens an existing file for reading instead, so that another program gets it without its name, which
    /// that might take for an option, a pattern or an address.
    explicit NamelessFile(const std::filesystem::path& existing);

    /// Returns a path by which this process can open the file.
    [[nodiscard]] std::filesystem::path path() const;

private:
    friend class Process;
    std::shared_ptr<std::FILE> file_;
};

/// Another program, started without a shell. It is killed if it still runs when this is destroyed.
class Process {
public:
    struct Ending {
        bool has_succeeded = false;
        std::string said;  ///< The start of what it wrote to its standard output and standard error.
    };

    /// Returns the path by which the program can open the file with that index among its `files`.
    [[nodiscard]] static std::string path_of_file(int index);

    /// Starts the program that the first of `command` names, which is looked for on the path.
    Process(std::vector<std::string> command, std::span<const NamelessFile> files);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Writes bytes to the program's standard input. Returns false if it no longer reads them.
    [[nodiscard]] bool send(std::span<const std::uint8_t> bytes) const;

    /// Closes the program's standard input, waits up to a tenth of a second, and tells whether it still runs.
    [[nodiscard]] bool goes_on() const;

    /// Closes the program's standard input, and waits for it to exit.
    Ending finish();

private:
    int id_ = 0;
    int input_ = -1;
    int output_ = -1;
};

}  // namespace sunfield::platform
