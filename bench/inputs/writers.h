#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "geometry/vector.h"

namespace triscope {

struct PlainMesh {
    std::vector<glm::vec3> points;
    std::vector<glm::uvec3> faces;
};

std::string ply_bytes(const PlainMesh& mesh);
std::string obj_bytes(const PlainMesh& mesh);
std::string stl_bytes(const PlainMesh& mesh);
std::string glb_bytes(const PlainMesh& mesh, const nlohmann::json& nodes);

}  // namespace triscope
