#include "import/gdal.h"

#include <cpl_conv.h>
#include <gdal.h>

#include <mutex>
#include <utility>

namespace sunfield {

GdalScope::GdalScope() {
    CPLPushErrorHandlerEx(
        [](CPLErr severity, CPLErrorNum /*code*/, const char* message) {
            std::string& failure = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
            if (severity >= CE_Failure && failure.empty()) {
                failure = message;
            }
        },
        &failure_);
    static std::once_flag registered;
    std::call_once(registered, GDALAllRegister);
    // GDAL otherwise leaves side files next to what it reads and writes.
    configure("GDAL_PAM_ENABLED", "NO");
    configure("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    failure_.clear();
}

GdalScope::~GdalScope() {
    for (const std::string& key : keys_) {
        CPLSetThreadLocalConfigOption(key.c_str(), nullptr);
    }
    CPLPopErrorHandler();
}

void GdalScope::configure(const char* key, const char* value) {
    keys_.emplace_back(key);
    CPLSetThreadLocalConfigOption(key, value);
}

std::string GdalScope::take_failure() {
    return std::exchange(failure_, {});
}

}  // namespace sunfield
