#include <dlfcn.h>

#include <cstdlib>
#include <mutex>
#include <typeinfo>

#include "platform/platform.h"

namespace sunfield::platform {
namespace {

/// Returns a folder of the installation that the program's libraries come from, or an empty path if that has
/// none of the name. The installation is /usr, or a conda environment, which need not have been activated.
std::filesystem::path installed(const std::filesystem::path& name) {
    // The C++ library holds the names of the built-in types.
    Dl_info library{};
    dladdr(typeid(int).name(), &library);
    std::error_code missing;
    for (std::filesystem::path folder = std::filesystem::canonical(library.dli_fname, missing);
         folder.has_relative_path(); folder = folder.parent_path()) {
        if (std::filesystem::is_directory(folder / name, missing)) {
            return folder / name;
        }
    }
    return {};
}

}  // namespace

std::filesystem::path zone_database() {
    return installed("share/zoneinfo");
}

std::string reader_program(const std::string& name) {
    const char* named = secure_getenv("SUNFIELD_READERS");
    std::error_code missing;
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe", missing);
    for (const std::filesystem::path& environment :
         {std::filesystem::path(named != nullptr ? named : ""), own.parent_path() / "readers",
          installed("conda-meta").parent_path()}) {
        if (!environment.empty() && std::filesystem::is_regular_file(environment / "bin" / name, missing)) {
            return environment / "bin" / name;
        }
    }
    return name;
}

void find_opengl_drivers() {
    // conda-forge's Mesa announces itself in a folder in which conda-forge's EGL does not look.
    static std::once_flag once;
    std::call_once(once, [] {
        const std::string own = installed("share/glvnd/egl_vendor.d");
        if (!own.empty() && !own.starts_with("/usr/share/")) {
            const std::string all = "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d:" + own;
            // NOLINTNEXTLINE(concurrency-mt-unsafe): EGL can be told in no other way.
            setenv("__EGL_VENDOR_LIBRARY_DIRS", all.c_str(), 0);
        }
    });
}

}  // namespace sunfield::platform
