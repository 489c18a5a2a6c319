#include <dlfcn.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <typeinfo>

#include "core/text.h"
#include "platform/platform.h"

namespace sunfield::platform {

void return_free_memory() {
    malloc_trim(0);
}

double process_age_ms() {
    std::string status;
    std::getline(std::ifstream("/proc/self/stat"), status);
    constexpr std::size_t start_time_after_name = 19;
    const std::string_view after_name = std::string_view(status).substr(status.rfind(')') + 2);
    const double ticks = parse_number(split(after_name, " ").at(start_time_after_name)).value_or(0);
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6 -
           ticks * 1e3 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double peak_memory_mib() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

std::filesystem::path zone_database() {
    // The C++ library lies below /usr, or below a conda environment, which need not have been activated. It
    // holds the names of the built-in types.
    Dl_info library{};
    dladdr(typeid(int).name(), &library);
    std::error_code missing;
    for (std::filesystem::path folder = std::filesystem::canonical(library.dli_fname, missing);
         folder.has_relative_path(); folder = folder.parent_path()) {
        if (std::filesystem::is_directory(folder / "share/zoneinfo", missing)) {
            return folder / "share/zoneinfo";
        }
    }
    return {};
}

}  // namespace sunfield::platform
