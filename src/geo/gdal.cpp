#include "geo/gdal.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <gdal.h>
#include <ogr_srs_api.h>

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

/// Keeps PROJ from fetching datum grids while any scope lives. GDAL has only one switch for the whole
/// process, so the host program's own choice is put back when the last scope ends.
class ProjNetwork {
public:
    void suspend() {
        const std::scoped_lock lock(mutex_);
        if (scopes_++ == 0) {
            was_enabled_ = OSRGetPROJEnableNetwork() != 0;
            if (was_enabled_) {
                OSRSetPROJEnableNetwork(FALSE);
            }
        }
    }

    void resume() {
        const std::scoped_lock lock(mutex_);
        if (--scopes_ == 0 && was_enabled_) {
            OSRSetPROJEnableNetwork(TRUE);
        }
    }

private:
    std::mutex mutex_;
    int scopes_ = 0;
    bool was_enabled_ = false;
};

ProjNetwork proj_network;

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
    proj_network.suspend();
    // GDAL otherwise leaves sidecar files next to what it reads and writes.
    configure("GDAL_PAM_ENABLED", "NO");
    configure("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    failure_.clear();
}

GdalScope::~GdalScope() {
    for (; !earlier_options_.empty(); earlier_options_.pop_back()) {
        const auto& [key, value] = earlier_options_.back();
        CPLSetThreadLocalConfigOption(key.c_str(), value ? value->c_str() : nullptr);
    }
    proj_network.resume();
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
}

void GdalScope::configure(const char* key, const char* value) {
    const char* earlier = CPLGetThreadLocalConfigOption(key, nullptr);
    earlier_options_.emplace_back(key,
                                  earlier != nullptr ? std::optional<std::string>(earlier) : std::nullopt);
    CPLSetThreadLocalConfigOption(key, value);
}

std::string GdalScope::take_failure() {
    return std::exchange(failure_, {});
}

}  // namespace sunfield
