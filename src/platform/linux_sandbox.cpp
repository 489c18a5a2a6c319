#include <seccomp.h>

#include <cerrno>

#include "core/owned.h"
#include "platform/platform.h"

namespace sunfield::platform {

bool seal_this_thread(bool may_start_programs) {
    const Owned<scmp_filter_ctx, seccomp_release> filter(seccomp_init(SCMP_ACT_ALLOW));
    for (const int call : {SCMP_SYS(socket), SCMP_SYS(connect), SCMP_SYS(execve), SCMP_SYS(execveat)}) {
        const bool is_allowed =
            may_start_programs && (call == SCMP_SYS(execve) || call == SCMP_SYS(execveat));
        if (!is_allowed && seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EACCES), call, 0) != 0) {
            return false;
        }
    }
    return seccomp_load(filter.get()) == 0;
}

}  // namespace sunfield::platform
