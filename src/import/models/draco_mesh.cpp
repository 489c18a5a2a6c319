#include "import/models/draco_mesh.h"

#include <draco/compression/decode.h>

#include <stdexcept>

namespace sunfield {

DracoMesh decode_draco(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    draco::Mesh mesh;
    if (const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh); !status.ok()) {
        throw std::invalid_argument(status.error_msg_string());
    }
    DracoMesh decoded{{}, {}, mesh.num_points()};
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            decoded.indices.push_back(corner.value());
        }
    }
    for (int i = 0; i < mesh.num_attributes(); ++i) {
        const draco::PointAttribute& attribute = *mesh.attribute(i);
        const std::size_t width = attribute.num_components();
        std::vector<float>& values = decoded.attributes[attribute.unique_id()];
        values.resize(width * decoded.points);
        for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
            attribute.ConvertValue(attribute.mapped_index(point), &values[width * point.value()]);
        }
    }
    return decoded;
}

}  // namespace sunfield
