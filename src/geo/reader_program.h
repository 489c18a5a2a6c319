#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/observer.h"

// Some formats are read by their makers' own programs, which Debian does not package. Those run in processes
// of their own, which the kernel keeps off the network.

namespace sunfield {

struct ReaderProgram {
    std::string_view format;    ///< The name of the format, for messages.
    std::string_view library;   ///< The name of what reads it.
    std::string_view packages;  ///< The packages of conda-forge that provide that.
    std::string_view program;
};

/// One run of a reader on one file. It cannot be started on a thread of `run_offline`.
class ReaderRun {
public:
    /// Prepares to read `file`, which is unpacked if it is gzipped or alone in a zip archive, into `outputs`
    /// temporary files. These last as long as this object.
    ReaderRun(const ReaderProgram& reader, const std::filesystem::path& file, int outputs);
    ReaderRun(const ReaderRun&) = delete;
    ReaderRun& operator=(const ReaderRun&) = delete;
    ~ReaderRun();

    /// These return the paths by which the reader opens its files.
    [[nodiscard]] static std::string input_for_reader();
    [[nodiscard]] static std::string output_for_reader(int output);

    /// Runs the reader with `text` as its standard input, and returns what it printed. Throws Error, naming
    /// the format and the packages, if it is not installed, and InputError if it fails on the file.
    std::string run(std::vector<std::string> arguments, std::string_view text, Observer& observer) const;

    /// Runs a Python script, whose arguments are the input, the outputs and then `more`.
    void run_script(std::string_view script, const std::vector<std::string>& more, Observer& observer) const;

    /// Returns the path by which this process opens an output.
    [[nodiscard]] std::string output(int output) const;

private:
    struct Files;

    [[noreturn]] void fail_as_missing() const;

    ReaderProgram reader_;
    std::string file_;
    std::unique_ptr<Files> files_;
};

}  // namespace sunfield
