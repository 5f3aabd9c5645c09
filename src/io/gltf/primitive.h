#pragma once

#include "io/gltf/document.h"

namespace triscope {

/// The default pose that a node gives its mesh.
struct GltfPose {
    std::vector<double> morph_weights;
    std::span<const dmat4> joints;  ///< World transform × inverse bind matrix. Empty if unskinned.
    dmat4 node_to_world{1};
};

/// One primitive as a Mesh whose vertex ids are its accessors' indices.
Mesh read_primitive(GltfDocument& document, const Field& primitive, const GltfPose& pose);

/// Whether a skin would move the primitive.
inline bool has_joints(const Field& primitive) {
    return primitive["attributes"]["JOINTS_0"] && primitive["attributes"]["WEIGHTS_0"];
}

}  // namespace triscope
