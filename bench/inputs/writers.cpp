#include "bench/inputs/writers.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "geometry/box.h"

namespace triscope {
namespace {

template <class T>
std::string_view raw(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class T>
std::string_view raw(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace

std::string ply_bytes(const PlainMesh& mesh) {
    std::string bytes = fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty float x\n"
        "property float y\nproperty float z\nelement face {}\n"
        "property list uchar int vertex_indices\nend_header\n",
        mesh.points.size(), mesh.faces.size());
    bytes += raw(mesh.points);
    for (const glm::uvec3& face : mesh.faces) bytes.append(1, '\3').append(raw(face));
    return bytes;
}

std::string obj_bytes(const PlainMesh& mesh) {
    std::string bytes;
    for (const glm::vec3& p : mesh.points) bytes += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
    for (const glm::uvec3& f : mesh.faces)
        bytes += fmt::format("f {} {} {}\n", f.x + 1, f.y + 1, f.z + 1);
    return bytes;
}

std::string stl_bytes(const PlainMesh& mesh) {
    std::string bytes(80, ' ');
    bytes += raw(static_cast<uint32_t>(mesh.faces.size()));
    for (const glm::uvec3& face : mesh.faces) {
        const glm::vec3 a = mesh.points[face.x], b = mesh.points[face.y], c = mesh.points[face.z];
        const glm::vec3 normal = unit(glm::cross(b - a, c - a));
        bytes.append(raw(std::array{normal, a, b, c})).append(2, '\0');
    }
    return bytes;
}

std::string glb_bytes(const PlainMesh& mesh, const nlohmann::json& nodes) {
    Box box;
    for (const glm::vec3& point : mesh.points) box.extend(point);
    const size_t point_bytes = raw(mesh.points).size();
    const size_t all_bytes = point_bytes + raw(mesh.faces).size();
    std::vector<size_t> roots(nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::string json = fmt::format(
        R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[{}]}}],"nodes":{},)"
        R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}}]}}],)"
        R"("buffers":[{{"byteLength":{}}}],"bufferViews":[{{"buffer":0,"byteLength":{}}},)"
        R"({{"buffer":0,"byteOffset":{},"byteLength":{}}}],"accessors":[)"
        R"({{"bufferView":0,"componentType":5126,"type":"VEC3","count":{},)"
        R"("min":[{},{},{}],"max":[{},{},{}]}},)"
        R"({{"bufferView":1,"componentType":5125,"type":"SCALAR","count":{}}}]}})",
        fmt::join(roots, ","), nodes.dump(), all_bytes, point_bytes, point_bytes,
        all_bytes - point_bytes, mesh.points.size(), box.min.x, box.min.y, box.min.z, box.max.x,
        box.max.y, box.max.z, 3 * mesh.faces.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');

    std::string bytes = "glTF";
    bytes += raw(glm::uvec3(2, 28 + json.size() + all_bytes, json.size()));
    bytes.append("JSON")
        .append(json)
        .append(raw(static_cast<uint32_t>(all_bytes)))
        .append("BIN\0", 4);
    return bytes.append(raw(mesh.points)).append(raw(mesh.faces));
}

}  // namespace triscope
