#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sunfield {

/// Strings of bytes, by name.
using Records = std::map<std::string, std::string, std::less<>>;

/// The folder in which the runs of one job leave their work for each other. Each file holds records that are
/// compressed separately, so that any one can be read alone.
class RecordFolder {
public:
    /// `job` describes all that the work depends on. Files of another job count as not being there.
    RecordFolder(std::filesystem::path path, std::string job)
        : path_(std::move(path)), job_(std::move(job)) {}

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// Returns "missing", "damaged" or the like, or empty text if the file is whole and of this job.
    [[nodiscard]] std::string fault_of(const std::string& file) const;

    /// Writes a file atomically, and the folder if it is not there. Several runs may write the same file at
    /// once.
    void write(const std::string& file, Records records) const;

    /// Returns one record of a file that has no fault, or empty text if it has none of that name.
    [[nodiscard]] std::string read(const std::string& file, const std::string& record) const;

private:
    std::filesystem::path path_;
    std::string job_;
};

}  // namespace sunfield
