#pragma once

#include <functional>

namespace sunfield {

/// Runs `work` on a thread that can neither open a socket nor start a program, and waits for it. GDAL follows
/// URLs and database addresses inside many formats, by several routes; the kernel closes all of them at once.
///
/// `work` is told whether the seal is in place: some emulators and old kernels have no seccomp.
void run_offline(const std::function<void(bool sealed)>& work);

}  // namespace sunfield
