#include "export/gltf.h"

#include "core/fail.h"

namespace sunfield {

void write_gltf(const std::filesystem::path& output, const GltfSource& /*source*/, Observer& /*observer*/) {
    fail("{}: glTF cannot be written yet.", output.string());
}

}  // namespace sunfield
