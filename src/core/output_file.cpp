#include "core/output_file.h"

#include <unistd.h>

#include <atomic>
#include <fstream>
#include <random>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

namespace fs = std::filesystem;

namespace {

std::atomic<const char*> partial_file = nullptr;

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

void check_output(const fs::path& output, const std::vector<fs::path>& inputs) {
    std::error_code missing;
    for (const fs::path& input : inputs) {
        if (fs::equivalent(output, input, missing)) {
            refuse("{}: this is one of the inputs. Choose another name for the output.", output.string());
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
    try {
        partial_file = temporary.c_str();
        write(temporary);
        fs::rename(temporary, target);
        partial_file = nullptr;
    } catch (const std::exception& error) {
        partial_file = nullptr;
        std::error_code ignored;
        fs::remove(temporary, ignored);
        if (dynamic_cast<const InputError*>(&error) != nullptr ||
            dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
            throw;
        }
        fail("{}: could not be written: {}", output.string(), error.what());
    }
}

void write_bytes(const fs::path& output, std::string_view content) {
    write_whole(output, [&](const fs::path& temporary) {
        if (!(std::ofstream(temporary, std::ios::binary) << content << std::flush)) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace sunfield
