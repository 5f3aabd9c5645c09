#pragma once

#include <nlohmann/json.hpp>

#include "io/loading.h"

namespace triscope {

/// A glTF document with one triangle in one node, to add to and write out.
struct GltfBuilder {
    nlohmann::json json =
        nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string buffer;

    GltfBuilder() { accessor<float>("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// Merges in a piece of JSON.
    void add(const char* text) { json.merge_patch(nlohmann::json::parse(text)); }

    size_t view(const std::string& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes + std::string(-bytes.size() % 4, 0);
        json["buffers"][0]["byteLength"] = buffer.size();
        return json["bufferViews"].size() - 1;
    }

    template <class T>
    size_t accessor(const char* type, size_t count, const std::vector<T>& values) {
        const int code =
            std::is_same_v<T, float> ? 5126 : 5120 + sizeof(T) / 2 * 2 + std::is_unsigned_v<T>;
        const size_t id = view(bytes_of(values));
        json["accessors"].push_back(
            {{"bufferView", id}, {"componentType", code}, {"type", type}, {"count", count}});
        return json["accessors"].size() - 1;
    }

    std::string glb() const {
        std::string text = json.dump();
        text.append(-text.size() % 4, ' ');
        const auto word = [](size_t value) {
            return bytes_of<uint32_t>({static_cast<uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) +
               "JSON" + text + word(buffer.size()) + word(0x004e4942) + buffer;
    }

    /// The JSON of a .gltf file whose buffer is at `uri`.
    std::string gltf(const std::string& uri) const {
        nlohmann::json copy = json;
        copy["buffers"][0]["uri"] = uri;
        return copy.dump(1);
    }
};

}  // namespace triscope
