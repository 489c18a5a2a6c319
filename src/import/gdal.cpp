#include "import/gdal.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <gdal.h>

#include <mutex>
#include <utility>

namespace sunfield {
namespace {

CPLHTTPResult* decline_fetch(const char* url, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                             void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                             void* /*data*/) {
    auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
    result->nStatus = 1;
    result->pszErrBuf = CPLStrdup("not a local file");
    CPLError(CE_Failure, CPLE_AppDefined, "%s is not a local file", url);
    return result;
}

}  // namespace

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
    CPLHTTPPushFetchCallback(decline_fetch, nullptr);
    // GDAL otherwise leaves side files next to what it reads and writes.
    configure("GDAL_PAM_ENABLED", "NO");
    configure("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    failure_.clear();
}

GdalScope::~GdalScope() {
    for (const std::string& key : keys_) {
        CPLSetThreadLocalConfigOption(key.c_str(), nullptr);
    }
    CPLHTTPPopFetchCallback();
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
