#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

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

}  // namespace sunfield::platform
