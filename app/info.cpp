#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <set>

#include "app/load_model.h"
#include "app/options.h"
#include "app/subcommands.h"
#include "base/text.h"
#include "pick/json.h"

namespace triscope {
namespace {

/// What the meshes of a scene hold, each counted once.
struct Inventory {
    size_t vertices = 0, faces = 0, segments = 0, points = 0;
    std::vector<std::string> attributes;

    explicit Inventory(const Scene& scene) {
        std::set<std::string_view> seen;
        const auto add = [&](std::string_view name) {
            if (seen.insert(name).second) attributes.emplace_back(name);
        };
        for (const Mesh& mesh : scene.meshes) {
            vertices += mesh.positions.size();
            faces += mesh.face_count();
            segments += mesh.segments.size() / 2;
            points += mesh.points.size();
            if (!mesh.normals.empty()) add("normal");
            if (!mesh.uvs.empty()) add("uv");
            if (!mesh.colors.empty()) add("color");
            for (const Property& property : mesh.properties) add(property.name);
        }
    }
};

Json info_json(const Scene& scene) {
    const Inventory all(scene);
    const Box& box = scene.bounds;
    return {{"file", scene.path.string()},
            {"format", scene.format},
            {"ids", scene.file_ids ? "file" : "importer"},
            {"meshes", scene.meshes.size()},
            {"instances", scene.instances.size()},
            {"vertices", all.vertices},
            {"faces", all.faces},
            {"triangles", scene.triangle_count()},
            {"segments", all.segments},
            {"points", all.points},
            {"attributes", all.attributes},
            {"materials", scene.materials.size()},
            {"images", scene.images.size()},
            {"up", scene.up == UpAxis::z ? "z" : "y"},
            {"bounds", box.empty() ? Json() : Json{{"min", box.min}, {"max", box.max}}},
            {"warnings", scene.warnings}};
}

std::string info_text(const Scene& scene) {
    const Inventory all(scene);
    std::string text = printable(scene.path.string());
    const auto row = [&](const char* label, const std::string& value) {
        text += fmt::format("\n  {:<11}{}", label, printable(value));
    };
    const auto row_if_any = [&](const char* label, size_t count) {
        if (count > 0) row(label, with_commas(count));
    };
    row("format", scene.format);
    row("ids", scene.file_ids ? "the file's" : "the importer's, which may differ from the file's");
    row("meshes", with_commas(scene.meshes.size()));
    row("instances", with_commas(scene.instances.size()));
    row("vertices", with_commas(all.vertices));
    row("faces", with_commas(all.faces));
    row("triangles", with_commas(scene.triangle_count()));
    row_if_any("segments", all.segments);
    row_if_any("points", all.points);
    if (!all.attributes.empty()) row("attributes", fmt::to_string(fmt::join(all.attributes, ", ")));
    row_if_any("materials", scene.materials.size());
    row_if_any("images", scene.images.size());
    if (scene.bounds.empty()) return text;
    row("min", exact_text(scene.bounds.min));
    row("max", exact_text(scene.bounds.max));
    const dvec3 size = scene.bounds.size();
    row("size", fmt::format("{:.7g}, {:.7g}, {:.7g}", size.x, size.y, size.z));
    return text;
}

}  // namespace

Action add_info(CLI::App& app) {
    struct Arguments {
        std::vector<std::string> files;
        LoadOptions load;
        bool json = false;
    };
    const auto arguments = std::make_shared<Arguments>();
    app.description("Say what model files hold: counts, attributes, bounds and warnings");
    app.add_option("FILE", arguments->files, "Model files")->required();
    add_load_options(app, arguments->load);
    add_json_flag(app, arguments->json);

    return [arguments] {
        return report_each(arguments->files, [&](const std::string& file) {
            const Scene scene = load_model(file, arguments->load);
            return arguments->json ? json_line(info_json(scene)) : info_text(scene);
        });
    };
}

}  // namespace triscope
