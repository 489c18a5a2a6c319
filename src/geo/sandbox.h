#pragma once

#include <functional>

namespace sunfield {

/// Runs `work` on a thread that the kernel keeps from opening a socket or starting a program, and waits for
/// it. GDAL follows URLs and database addresses inside many formats, by several routes; the kernel closes
/// all of them at once.
///
/// The argument `sealed` tells `work` whether the thread is so kept, which some emulators and old kernels
/// cannot do.
void run_offline(const std::function<void(bool sealed)>& work);

}  // namespace sunfield
