// Paths with this prefix go to a virtual file system (VSI) for GDAL, which passes every call on to the C
// library and reports those that fail.
#include "geo/checked_vsi.h"

#include <cpl_error.h>
#include <cpl_vsi.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>

#include "core/owned.h"

namespace sunfield {
namespace {

constexpr const char* prefix = "/vsisunfield/";

std::FILE* stream(void* file) {
    return static_cast<std::FILE*>(file);
}

/// Raises a GDAL error with the system's reason unless the call succeeded. Returns the status for GDAL.
int report(bool succeeded) {
    if (!succeeded) {
        CPLError(CE_Failure, CPLE_FileIO, "%s.", std::generic_category().message(errno).c_str());
    }
    return succeeded ? 0 : -1;
}

void install() {
    const Owned<VSIFilesystemPluginCallbacksStruct*, VSIFreeFilesystemPluginCallbacksStruct> calls(
        VSIAllocFilesystemPluginCallbacksStruct());
    calls->stat = [](void*, const char* name, VSIStatBufL* status, int flags) {
        return VSIStatExL(name, status, flags);
    };
    calls->unlink = [](void*, const char* name) { return unlink(name); };
    calls->open = [](void*, const char* name, const char* mode) -> void* { return std::fopen(name, mode); };
    calls->tell = [](void* file) { return static_cast<vsi_l_offset>(ftello(stream(file))); };
    calls->eof = [](void* file) { return std::feof(stream(file)); };
    calls->read = [](void* file, void* data, std::size_t size, std::size_t count) {
        return std::fread(data, size, count, stream(file));
    };
    calls->write = [](void* file, const void* data, std::size_t size, std::size_t count) {
        const std::size_t written = std::fwrite(data, size, count, stream(file));
        report(std::ferror(stream(file)) == 0);
        return written;
    };
    // Each of the remaining calls flushes the buffer, and so can be the first to find that the disk is full.
    calls->seek = [](void* file, vsi_l_offset offset, int whence) {
        return report(fseeko(stream(file), static_cast<off_t>(offset), whence) == 0);
    };
    calls->flush = [](void* file) { return report(std::fflush(stream(file)) == 0); };
    calls->truncate = [](void* file, vsi_l_offset size) {
        return report(std::fflush(stream(file)) == 0 &&
                      ftruncate(fileno(stream(file)), static_cast<off_t>(size)) == 0);
    };
    calls->close = [](void* file) {
        if (file == nullptr) {
            return 0;  // GDAL 3.13 closes some files twice, and passes null the second time.
        }
        const bool was_sound = std::ferror(stream(file)) == 0;
        return report(std::fclose(stream(file)) == 0 && was_sound);
    };
    VSIInstallPluginHandler(prefix, calls.get());
}

}  // namespace

std::string checked_vsi_path(const std::filesystem::path& path) {
    static std::once_flag installed;
    std::call_once(installed, install);
    return prefix + std::filesystem::absolute(path).string();
}

}  // namespace sunfield
