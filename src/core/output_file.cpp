#include "core/output_file.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <fstream>
#include <random>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

namespace fs = std::filesystem;

namespace {

std::atomic<const char*> partial_file = nullptr;

/// Flushes a file to the disk, or throws an Error. A network file system or a quota may reject the bytes only
/// at this point.
void sync_to_disk(const fs::path& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
    // EINVAL means only that this file system has nothing to flush to.
    if (!file || (fsync(fileno(file.get())) != 0 && errno != EINVAL)) {
        fail("{}.", std::generic_category().message(errno));
    }
}

/// Tells whether `side` is an Erdas file of overviews that names `raster` as the file that it describes.
bool is_erdas_file_of(const fs::path& side, const fs::path& raster) {
    std::error_code missing;
    if (!fs::is_regular_file(side, missing)) {
        return false;
    }
    std::ifstream stream(side, std::ios::binary);
    std::string text;
    if (!std::getline(stream, text, '\0') || text != "EHFA_HEADER_TAG") {
        return false;
    }
    const std::string name = raster.filename().string();
    while (std::getline(stream, text, '\0')) {
        if (text.ends_with(name)) {
            return true;
        }
    }
    return false;
}

/// Lists the sidecar files that would be stale once `output` is written. One that shares only the stem, as a
/// world file does, may belong to another file, so it counts only if an earlier output exists.
std::vector<fs::path> stale_side_files(const fs::path& output) {
    std::error_code missing;
    std::vector<fs::path> stale;
    for (const fs::path& path : {output, fs::weakly_canonical(output, missing)}) {
        for (const fs::path& side : side_files(path)) {
            if (fs::is_regular_file(side, missing) &&
                (side.string().starts_with(path.string()) || fs::exists(path, missing))) {
                stale.push_back(side);
            }
        }
    }
    return stale;
}

}  // namespace

void remove_partial_file() noexcept {
    if (const char* name = partial_file) {
        unlink(name);
    }
}

std::string ending_of(const fs::path& path) {
    const std::string ending = lower(path.extension().string());
    return ending == ".jpeg" ? ".jpg" : ending == ".tiff" ? ".tif" : ending == ".htm" ? ".html" : ending;
}

std::vector<fs::path> side_files(const fs::path& path) {
    std::vector<fs::path> files;
    for (const char* suffix : {".aux.xml", ".aux", ".AUX", ".ovr", ".OVR", ".ovr.aux.xml", ".msk", ".MSK",
                               ".msk.ovr", ".vat.dbf", ".vat.cpg", "-wal", "-shm", "-journal"}) {
        files.emplace_back(path.string() + suffix);
    }
    // The overviews in a.aux may be those of a.tif or of a.png, and only their content tells.
    for (const char* ending : {".aux", ".AUX", ".rrd", ".RRD"}) {
        if (const fs::path side = fs::path(path).replace_extension(ending);
            side != path && is_erdas_file_of(side, path)) {
            files.push_back(side);
        }
    }
    if (ending_of(path) == ".csv") {
        files.push_back(fs::path(path).replace_extension(".csvt"));  // It holds the types of the columns.
    }
    // A world file for a.tif is a.tfw or a.tifw.
    if (const std::string ending = ending_of(path);
        ending == ".tif" || ending == ".png" || ending == ".jpg") {
        const std::string small{ending[1], ending[3], 'w'};
        std::string capital = small;
        std::ranges::transform(small, capital.begin(), [](char letter) { return letter - 'a' + 'A'; });
        files.insert(files.end(), {fs::path(path).replace_extension(small),
                                   fs::path(path).replace_extension(capital), path.string() + 'w'});
    }
    return files;
}

void check_output(const fs::path& output, const std::vector<fs::path>& inputs) {
    std::error_code missing;
    const auto is_input = [&](const fs::path& file) {
        return fs::exists(file, missing) && std::ranges::any_of(inputs, [&](const fs::path& input) {
                   return fs::equivalent(file, input, missing);
               });
    };
    if (is_input(output)) {
        refuse("{}: this is one of the inputs, or a part of one. Choose another name for the output.",
               output.string());
    }
    for (const fs::path& side : stale_side_files(output)) {
        if (is_input(side)) {
            refuse("{}: its side file {} is read as an input. Choose another name for the output.",
                   output.string(), side.string());
        }
    }
    if (!output.has_filename() || (fs::exists(output, missing) && !fs::is_regular_file(output, missing))) {
        refuse("{}: this is a folder or a device. Name a file for the output.", output.string());
    }
    const fs::path folder = output.has_parent_path() ? output.parent_path() : ".";
    if (!fs::is_directory(folder, missing)) {
        refuse("{}: the folder {} does not exist. Create it first.", output.string(), folder.string());
    }
    if (access(folder.c_str(), W_OK) != 0) {
        refuse("{}: the folder {} is read-only. Choose another.", output.string(), folder.string());
    }
}

void write_whole(const fs::path& output, const std::function<void(const fs::path&)>& write) {
    const fs::path target = fs::weakly_canonical(fs::absolute(output));  // Write through a link, not over it.
    const fs::path temporary =
        target.parent_path() / fmt::format(".sunfield-{:08x}.partial", std::random_device()());
    std::vector<fs::path> stale;
    try {
        partial_file = temporary.c_str();
        write(temporary);
        sync_to_disk(temporary);
        stale = stale_side_files(output);
        fs::rename(temporary, target);
        partial_file = nullptr;
    } catch (const std::exception& error) {
        partial_file = nullptr;
        std::error_code ignored;
        fs::remove(temporary, ignored);
        if (dynamic_cast<const InputError*>(&error) != nullptr ||
            dynamic_cast<const Cancelled*>(&error) != nullptr ||
            dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
            throw;
        }
        fail("{}: could not be written: {}", output.string(), error.what());
    }
    for (const fs::path& side : stale) {
        if (std::error_code error; !fs::remove(side, error) && error) {
            fail("{}: it was written, but {} still describes the file that it replaced: {}. Remove that.",
                 output.string(), side.string(), error.message());
        }
    }
}

void write_bytes(const fs::path& output, std::string_view content) {
    write_whole(output, [&](const fs::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        file << content;
        file.close();
        if (!file) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace sunfield
