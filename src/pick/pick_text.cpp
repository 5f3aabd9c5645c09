#include "pick/pick_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "pick/json.h"

namespace triscope {
namespace {

const char* normal_source(const HitRecord& hit) {
    return hit.normal_from_file ? "file" : "computed";
}

Json hit_json(const HitRecord& hit) {
    Json ties = Json::array();
    for (const Tie& tie : hit.ties)
        ties.push_back(
            {{"instance", tie.instance}, {"face", tie.face}, {"triangle", tie.triangle}});
    return {{"t", hit.t},
            {"point", hit.point},
            {"instance", hit.instance},
            {"node", hit.node},
            {"mesh", hit.mesh},
            {"face", hit.face},
            {"triangle", hit.triangle},
            {"vertices", hit.vertices},
            {"positions", hit.positions},
            {"world_positions", hit.world_positions},
            {"u", hit.u},
            {"v", hit.v},
            {"weights", hit.weights()},
            {"on", hit.on()},
            {"front_face", hit.front_face},
            {"geometric_normal", hit.geometric_normal},
            {"normal", hit.normal.value},
            {"normal_source", normal_source(hit)},
            {"uv", hit.uv ? Json(hit.uv->value) : Json()},
            {"color", hit.color ? Json(hit.color->value) : Json()},
            {"line", or_null(hit.line)},
            {"ties", ties}};
}

std::string hit_text(const HitRecord& hit) {
    std::string text = fmt::format("Face {}, triangle {}", hit.face, hit.triangle);
    if (hit.line) text += fmt::format(", line {}", *hit.line);
    const auto row = [&](std::string_view label, const std::string& value) {
        text += fmt::format("\n  {:<17}{}", label, value);
    };
    const std::string node =
        hit.node.empty() ? "" : fmt::format(", node \"{}\"", printable(hit.node));
    row("instance", fmt::format("{}, mesh {}{}", hit.instance, hit.mesh, node));
    row("t", fmt::format("{}", hit.t));
    row("point", exact_text(hit.point));
    row("on", fmt::format("{}, from the {}", hit.on(), hit.front_face ? "front" : "back"));
    row("weights w, u, v", exact_text(hit.weights()));
    for (int k = 0; k < 3; ++k)
        row(fmt::format("V{}", k),
            fmt::format("{}  (vertex {})", exact_text(hit.positions[k]), hit.vertices[k]));
    row("face normal", exact_text(hit.geometric_normal));
    row("normal", fmt::format("{}  ({})", exact_text(hit.normal.value), normal_source(hit)));
    if (hit.uv) row("texture UV", exact_text(hit.uv->value));
    if (hit.color) row("colour", exact_text(hit.color->value));
    for (const Tie& tie : hit.ties)
        row("also meets",
            fmt::format("face {}, triangle {}, instance {}", tie.face, tie.triangle, tie.instance));
    return text;
}

}  // namespace

std::string pick_json(const PickResult& result) {
    Json json = {{"ray", result.ray}, {"hits", Json::array()}};
    for (const HitRecord& hit : result.hits) json["hits"].push_back(hit_json(hit));
    if (result.pixel) json["pixel"] = *result.pixel;
    return json_line(json);
}

std::string pick_text(const PickResult& result) {
    std::string text = fmt::format("Ray from {} along {}", exact_text(result.ray.origin),
                                   exact_text(result.ray.direction));
    if (result.hits.empty()) text += "\nNo hit";
    for (const HitRecord& hit : result.hits) text += "\n\n" + hit_text(hit);
    return text;
}

std::string ray_arguments(const Ray& ray) {
    std::string text =
        fmt::format("--ray {},{}", exact_text(ray.origin, ","), exact_text(ray.direction, ","));
    if (ray.tmin != 0) text += fmt::format(" --tmin={}", ray.tmin);
    if (ray.tmax != infinity) text += fmt::format(" --tmax={}", ray.tmax);
    if (ray.cull_back) text += " --cull-back";
    return text;
}

}  // namespace triscope
