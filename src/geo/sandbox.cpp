#include "geo/sandbox.h"

#include <seccomp.h>

#include <cerrno>

#include "core/owned.h"
#include "core/worker_thread.h"

namespace sunfield {
namespace {

bool seal_this_thread() {
    const Owned<scmp_filter_ctx, seccomp_release> filter(seccomp_init(SCMP_ACT_ALLOW));
    for (const int call : {SCMP_SYS(socket), SCMP_SYS(connect), SCMP_SYS(execve), SCMP_SYS(execveat)}) {
        if (seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EACCES), call, 0) != 0) {
            return false;
        }
    }
    return seccomp_load(filter.get()) == 0;
}

}  // namespace

void run_offline(const std::function<void(bool sealed)>& work) {
    run_on_worker([&] { work(seal_this_thread()); });
}

}  // namespace sunfield
