#include "viewer/bookmark.h"

#include "scene/sample.h"
#include "viewer/loader.h"
#include "viewer/shared_commands.h"
#include "viewer/stored_json.h"

namespace triscope {
namespace {

constexpr StoredFormat bookmark_format{"triscope-bookmark", 1};

constexpr std::array<std::pair<const char*, bool Display::*>, 5> display_flags = {{
    {"edges", &Display::edges},
    {"grid", &Display::grid},
    {"textures", &Display::textures},
    {"tint_back", &Display::tint_back_faces},
    {"cull", &Display::cull_back},
}};

Json camera_json(const Camera& camera) {
    return {{"eye", camera.eye},
            {"target", camera.target},
            {"up", camera.up},
            {"fov", camera.fov},
            {"ortho_height", or_null(camera.ortho_height)}};
}

Json display_json(const Display& display, const Visibility& visibility) {
    Json json = {{"shading", shading_choices().at(static_cast<size_t>(display.shading))},
                 {"up", display.up == UpAxis::y ? "y" : "z"}};
    for (const auto& [name, flag] : display_flags) json[name] = display.*flag;
    json["section"] = or_null(visibility.section);
    json["hidden"] = Json::array();
    for (size_t i = 0; i < visibility.hidden.size(); ++i)
        if (visibility.hidden[i]) json["hidden"].push_back(i);
    return json;
}

Json selection_json(const Selection& selection) {
    Json json = {{"kind", selection_kinds()[static_cast<size_t>(selection.kind)]},
                 {"instance", selection.instance}};
    if (selection.kind == Selection::Kind::face) json["ids"] = {selection.face};
    if (selection.kind == Selection::Kind::triangle) json["ids"] = {selection.triangle};
    if (selection.kind == Selection::Kind::vertex) json["ids"] = {selection.vertices[0]};
    if (selection.kind == Selection::Kind::edge) json["ids"] = selection.vertices;
    return json;
}

/// What a bookmark holds, checked.
struct Bookmark {
    std::filesystem::path model;
    std::string mode;
    Camera camera;
    std::optional<Camera> mode_camera;
    Display display;
    std::optional<dvec4> section;
    std::vector<uint32_t> hidden;
    std::optional<Ray> ray;
    std::optional<Selection> selection;
    std::vector<Hit> pins;
    Json modes;
};

bool has_value(const Json& json, const char* key) {
    return json.contains(key) && !json[key].is_null();
}

uint32_t stored_id(const Json& json) {
    if (!json.is_number_unsigned() || json >= no_id) fail("{} is not an id", json.dump());
    return json.get<uint32_t>();
}

template <class Enum>
Enum stored_choice(const Json& json, const std::vector<std::string>& names) {
    const auto found = std::find(names.begin(), names.end(), json.get<std::string>());
    if (found == names.end()) fail("{} is not a known name", json.dump());
    return static_cast<Enum>(found - names.begin());
}

Camera stored_camera(const Json& json) {
    Camera camera{stored_vector<3>(json.at("eye")), stored_vector<3>(json.at("target")),
                  stored_vector<3>(json.at("up")), json.at("fov").get<double>()};
    if (has_value(json, "ortho_height")) camera.ortho_height = json["ortho_height"].get<double>();
    if (const char* fault = camera_fault(camera)) fail("{}", fault);
    return camera;
}

Ray stored_ray(const Json& json) {
    const Ray ray{stored_vector<3>(json.at("origin")), stored_vector<3>(json.at("direction")),
                  json.value("tmin", 0.0),
                  has_value(json, "tmax") ? json["tmax"].get<double>() : infinity,
                  json.value("cull_back", false)};
    if (const char* fault = ray_fault(ray)) fail("{}", fault);
    return ray;
}

Selection stored_selection(const Json& json) {
    const uint32_t id = stored_id(json.at("ids").at(0));
    return {stored_choice<Selection::Kind>(json.at("kind"), selection_kinds()),
            stored_id(json.at("instance")),
            id,
            id,
            {id, stored_id(json["ids"].back())}};
}

Hit stored_pin(const Json& json) {
    const dvec3 weights = stored_vector<3>(json.at("weights"));
    if (glm::clamp(weights, 0.0, 1.5) != weights || weights == dvec3(0))
        fail("a pin's weights lie outside its triangle");
    return {
        {json.value("t", 0.0), 0, weights.x, weights.y, weights.z, json.value("front_face", true)},
        stored_id(json.at("instance")),
        stored_id(json.at("triangle"))};
}

/// The model beside the bookmark if the two were moved together, and else where it was.
std::filesystem::path stored_model(const Json& json, const std::filesystem::path& folder) {
    const std::filesystem::path moved = folder / json.value("relative_path", "");
    std::error_code ignored;
    if (std::filesystem::is_regular_file(moved, ignored))
        return std::filesystem::canonical(std::filesystem::absolute(moved).parent_path()) /
               moved.filename();
    return folder / json.at("path").get<std::string>();
}

Bookmark stored_bookmark(const Json& json, const std::filesystem::path& folder) {
    Bookmark mark{.mode = json.at("mode"), .camera = stored_camera(json.at("camera"))};
    if (has_value(json, "model")) mark.model = stored_model(json["model"], folder);
    if (has_value(json, "mode_camera")) mark.mode_camera = stored_camera(json["mode_camera"]);
    const Json& display = json.at("display");
    mark.display.shading = stored_choice<Shading>(display.at("shading"), shading_choices());
    mark.display.up = stored_choice<UpAxis>(display.at("up"), {"y", "z"});
    for (const auto& [name, flag] : display_flags)
        mark.display.*flag = display.value(name, mark.display.*flag);
    if (has_value(display, "section")) mark.section = stored_vector<4>(display["section"]);
    for (const Json& id : display.at("hidden")) mark.hidden.push_back(stored_id(id));
    if (has_value(json, "ray")) mark.ray = stored_ray(json["ray"]);
    if (has_value(json, "selection")) mark.selection = stored_selection(json["selection"]);
    for (const Json& pin : json.at("pins")) mark.pins.push_back(stored_pin(pin));
    mark.modes = json.value("modes", Json::object());
    return mark;
}

void apply_bookmark(Viewer& viewer, const Bookmark& mark) {
    viewer.set_mode(viewer.modes().front()->name());
    const bool dark = viewer.display.dark;
    viewer.display = mark.display;
    viewer.display.dark = dark;

    Stage& model = viewer.model();
    model.visibility = {.section = mark.section};
    if (!mark.hidden.empty()) model.visibility.hidden.resize(model.scene->instances.size());
    for (const uint32_t instance : mark.hidden)
        if (instance < model.visibility.hidden.size()) model.visibility.hidden[instance] = true;
    restore_choices(model, mark.ray, mark.selection, mark.pins);
    if (model.pins.size() < mark.pins.size() || (mark.selection && !model.selection))
        viewer.notify("The model has changed: some of what the bookmark names is gone",
                      Message::Level::warning);
    viewer.select(std::optional(model.selection));
    viewer.set_camera(mark.camera);

    viewer.set_mode(mark.mode);
    for (const auto& mode : viewer.modes())
        if (mark.modes.contains(mode->name())) mode->restore(mark.modes[mode->name()]);
    // Entering or restoring a mode may have switched modes or moved the camera.
    viewer.set_mode(mark.mode);
    if (viewer.shows_model())
        viewer.set_camera(mark.camera);
    else if (mark.mode_camera)
        viewer.set_camera(*mark.mode_camera);
}

}  // namespace

void save_bookmark(const Viewer& viewer, const std::filesystem::path& path) {
    const Stage& model = viewer.model();
    const bool own_stage = !viewer.shows_model();
    Json json = {{"model", nullptr},
                 {"mode", viewer.mode().name()},
                 {"camera", camera_json(own_stage ? model.camera : viewer.camera_goal())},
                 {"mode_camera", own_stage ? camera_json(viewer.camera_goal()) : Json()},
                 {"display", display_json(viewer.display, model.visibility)},
                 {"ray", model.pick ? Json(model.pick->ray) : Json()},
                 {"selection", model.selection ? selection_json(*model.selection) : Json()},
                 {"pins", Json::array()},
                 {"modes", Json::object()}};
    if (const std::filesystem::path& file = model.scene->path; !file.empty()) {
        const auto folder = std::filesystem::absolute(path).parent_path();
        json["model"] = {{"path", file.string()},
                         {"relative_path", std::filesystem::proximate(file, folder).string()}};
    }
    for (const HitRecord& pin : model.pins)
        json["pins"].push_back({{"instance", pin.instance},
                                {"triangle", pin.triangle},
                                {"weights", pin.weights()},
                                {"t", pin.t},
                                {"front_face", pin.front_face}});
    for (const auto& mode : viewer.modes()) {
        Json part = Json::object();
        mode->save(part);
        if (!part.empty()) json["modes"][mode->name()] = std::move(part);
    }
    write_stored(path, bookmark_format, json);
}

void open_bookmark(Viewer& viewer, const std::filesystem::path& path) {
    const auto naming_file = [path](const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            fail("{}: {}", path.string(), error.what());
        }
    };
    const Json json = read_stored(path, bookmark_format);
    const auto mark = std::make_shared<Bookmark>();
    naming_file([&] {
        *mark = stored_bookmark(json, path.parent_path());
        viewer.commands().parse(command("mode", mark->mode));
    });
    const auto then = [&viewer, mark, naming_file] {
        naming_file([&] { apply_bookmark(viewer, *mark); });
    };
    if (mark->model.empty())
        viewer.loader().show(std::make_shared<Scene>(sample_scene()), then);
    else
        viewer.open(mark->model, then);
}

}  // namespace triscope
