#include "learn/edits.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "learn/words.h"

namespace triscope::learn {
namespace {

using Text = std::string_view;

template <int N>
std::array<glm::vec<N, double>, 3> read_three(Text text) {
    const auto numbers = read_numbers(text, size_t{3} * N);
    std::array<glm::vec<N, double>, 3> result{};
    for (int i = 0; i < 3 * N; ++i) result[i / N][i % N] = numbers[i];
    return result;
}

template <class Vector>
std::string three_text(const std::array<Vector, 3>& v) {
    return fmt::format("({}) ({}) ({})", exact_text(v[0]), exact_text(v[1]), exact_text(v[2]));
}

bool read_switch(Text text) {
    constexpr std::array<Text, 6> words = {"off", "on", "no", "yes", "false", "true"};
    return index_of(text, words, "a switch") % 2 == 1;
}

double read_limit(Text text) {
    const std::string word = lowercase(replace_all(untypeset(text), "∞", "inf"));
    const auto value = parse_double(word);
    return value && std::isinf(*value) ? *value : read_number(text);
}

void edit_corners(Figure& figure, Text text) {
    std::vector<Triangle> triangles = figure.triangles;
    if (triangles.empty()) figure.studied = 0;
    triangles.resize(std::max<size_t>(triangles.size(), 1));
    triangles[figure.studied] = read_three<3>(text);
    set_triangles(figure, std::move(triangles));
}

void edit_add(Figure& figure, Text text) {
    if (figure.is_sample()) fail("no triangle can be added to the sample");
    std::vector<Triangle> triangles = figure.triangles;
    triangles.push_back(read_three<3>(text));
    set_triangles(figure, std::move(triangles));
}

void edit_mesh(Figure& figure, Text text) {
    index_of(text, std::array<Text, 1>{"sample"}, "a mesh");
    use_sample(figure);
}

void edit_mirrored(Figure& figure, Text text) {
    if (figure.is_sample()) fail("the sample cannot be mirrored");
    figure.mirrored = read_switch(text);
    set_triangles(figure, figure.triangles);
}

void edit_study(Figure& figure, Text text) {
    const double number = read_number(text);
    const uint64_t count = figure.scene().triangle_count();
    if (!(number >= 0 && number < static_cast<double>(count) && number == std::floor(number)))
        fail("expected a triangle's number from 0 to {}, found {}", count - 1, text);
    figure.studied = static_cast<uint32_t>(number);
}

void edit_weights(Figure& figure, Text text) {
    const dvec3 weights = read_vector(text);
    const double sum = weights[0] + weights[1] + weights[2];
    // 0.33, 0.33, 0.33 is near enough.
    if (!(std::abs(sum - 1) < 0.015))
        fail("the weights w, u and v must add up to 1, not {}", prose_number(sum));
    move_point(figure, weights / sum);
}

/// Sets u or v. The other stays, and w takes what is left.
template <int Corner>
void edit_weight(Figure& figure, Text text) {
    dvec3 weights = figure.weights().value_or(dvec3(1.0 / 3));
    weights[Corner] = read_number(text);
    weights[0] = 1 - weights[1] - weights[2];
    move_point(figure, weights);
}

void edit_colors(Figure& figure, Text text) {
    figure.values.colors = read_three<3>(text);
    for (const dvec3& color : figure.values.colors)
        if (color != glm::clamp(color, 0.0, 1.0)) fail("expected red, green and blue from 0 to 1");
}

void edit_normals(Figure& figure, Text text) {
    auto normals = read_three<3>(text);
    for (dvec3& normal : normals) {
        if (normal == dvec3(0)) fail("a normal cannot be zero");
        // Those that are unit to within rounding keep their digits.
        if (std::abs(magnitude(normal) - 1) > 0x1p-50) normal = unit(normal);
    }
    figure.values.normals = normals;
}

struct Edit {
    Text name;
    void (*apply)(Figure&, Text);
};

constexpr std::array edits = {
    Edit{"preset", [](Figure& f, Text t) { f = preset_figure(t); }},
    Edit{"corners", edit_corners},
    Edit{"v0", [](Figure& f, Text t) { move_corner(f, 0, read_vector(t)); }},
    Edit{"v1", [](Figure& f, Text t) { move_corner(f, 1, read_vector(t)); }},
    Edit{"v2", [](Figure& f, Text t) { move_corner(f, 2, read_vector(t)); }},
    Edit{"add", edit_add},
    Edit{"mesh", edit_mesh},
    Edit{"mirrored", edit_mirrored},
    Edit{"study", edit_study},
    Edit{"origin", [](Figure& f, Text t) { f.ray.origin = read_vector(t); }},
    Edit{"direction", [](Figure& f, Text t) { f.ray.direction = read_vector(t); }},
    Edit{"tmin", [](Figure& f, Text t) { f.ray.tmin = read_limit(t); }},
    Edit{"tmax", [](Figure& f, Text t) { f.ray.tmax = read_limit(t); }},
    Edit{"cull", [](Figure& f, Text t) { f.ray.cull_back = read_switch(t); }},
    Edit{"weights", edit_weights},
    Edit{"u", edit_weight<1>},
    Edit{"v", edit_weight<2>},
    Edit{"scale", [](Figure& f, Text t) { scale_figure(f, read_number(t)); }},
    Edit{"kernel", [](Figure& f, Text t) { f.kernel.kind = kernel_named(lowercase(t)); }},
    Edit{"epsilon", [](Figure& f, Text t) { f.kernel.epsilon = checked_epsilon(read_number(t)); }},
    Edit{"colors", edit_colors},
    Edit{"normals", edit_normals},
    Edit{"uvs", [](Figure& f, Text t) { f.values.uvs = read_three<2>(t); }},
};

}  // namespace

std::span<const std::string_view> edit_names() {
    static constexpr auto names = names_of(edits);
    return names;
}

void apply_edit(Figure& figure, std::string_view name, std::string_view value) {
    Figure edited = figure;
    edits[index_of(name, edit_names(), "something to set")].apply(edited, trimmed(value));
    set_ray(edited, edited.ray);
    figure = std::move(edited);
}

void apply_edits(Figure& figure, std::string_view list) {
    Figure edited = figure;
    for (const Text edit : pieces(list, ";")) {
        auto [name, value] = first_word(edit);
        if (name.ends_with(':')) name.remove_suffix(1);
        apply_edit(edited, name, value);
    }
    figure = std::move(edited);
}

std::vector<std::pair<std::string, std::string>> edits_of(const Figure& figure) {
    std::vector<std::pair<std::string, std::string>> list{{"preset", "centre"}};
    const auto add = [&](bool needed, const char* name, const auto& value) {
        if (needed) list.emplace_back(name, fmt::to_string(value));
    };
    add(figure.is_sample(), "mesh", "sample");
    for (size_t i = 0; i < figure.triangles.size(); ++i)
        add(true, i == 0 ? "corners" : "add", three_text(figure.triangles[i]));
    add(figure.mirrored, "mirrored", "on");
    add(figure.studied != 0, "study", figure.studied);

    const Ray& ray = figure.ray;
    add(true, "origin", exact_text(ray.origin));
    add(true, "direction", exact_text(ray.direction));
    add(ray.tmin != 0, "tmin", ray.tmin);
    add(ray.tmax != infinity, "tmax", ray.tmax);
    add(ray.cull_back, "cull", "on");
    add(!figure.kernel.is_exact(), "kernel", name(figure.kernel.kind));
    add(figure.kernel.epsilon != 0, "epsilon", figure.kernel.epsilon);

    const CornerValues plain;
    add(figure.values.colors != plain.colors, "colors", three_text(figure.values.colors));
    add(figure.values.normals.has_value(), "normals", three_text(corner_normals(figure)));
    add(figure.values.uvs != plain.uvs, "uvs", three_text(figure.values.uvs));
    return list;
}

}  // namespace triscope::learn
