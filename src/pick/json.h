#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <optional>

#include "geometry/ray.h"

// How our values are written as JSON. Non-finite numbers become null.

template <int N, class T>
struct nlohmann::adl_serializer<glm::vec<N, T>> {
    static void to_json(ordered_json& json, const glm::vec<N, T>& v) {
        json = ordered_json::array();
        for (int i = 0; i < N; ++i) json.push_back(v[i]);
    }
};

namespace triscope {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

inline void to_json(Json& json, const Ray& ray) {
    json = {{"origin", ray.origin},
            {"direction", ray.direction},
            {"tmin", ray.tmin},
            {"tmax", ray.tmax},
            {"cull_back", ray.cull_back}};
}

/// One line of ASCII, so that no name from a file can act on a terminal.
inline std::string json_line(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

}  // namespace triscope
