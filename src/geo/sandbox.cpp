#include "geo/sandbox.h"

#include "core/worker_thread.h"
#include "platform/platform.h"

namespace sunfield {

void run_offline(const std::function<void(bool sealed)>& work) {
    run_on_worker([&] { work(platform::seal_this_thread()); });
}

}  // namespace sunfield
