#include "check/explore/destination.h"

#include <mutex>

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"
#include "geometry/predicates.h"

namespace triscope {
namespace {

using Goal = Destination::Kind;

[[noreturn]] void fail_to_read(std::string_view text) {
    fail("cannot go to \"{}\": try 1207, vertex 12, triangle 5, edge 3 4, line 7391 or 0.5, 1, -2",
         text);
}

/// A word, and the numbers after it as they were typed.
struct Phrase {
    std::string word, numbers;
};

std::vector<Phrase> phrases_of(const std::string& text) {
    const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
    const auto is_digit = [](char c) { return (c >= '0' && c <= '9') || c == '.'; };
    std::vector<Phrase> phrases(1);
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        // An exponent, and the f of a C float, belong to their number.
        const bool in_number = i > 0 && is_digit(text[i - 1]) && (c == 'e' || c == 'f');
        if (is_letter(c) && !in_number) {
            if (i > 0 && !is_letter(text[i - 1])) phrases.emplace_back();
            phrases.back().word += c;
        } else {
            phrases.back().numbers +=
                is_digit(c) || c == '-' || c == '+' || c == ',' || c == 'e' ? c : ' ';
        }
    }
    return phrases;
}

/// The numbers of a phrase. With `thousands`, a comma before exactly three digits groups them.
std::optional<std::vector<double>> numbers_of(std::string text, bool thousands) {
    for (size_t i = 1; thousands && i < text.size(); ++i)
        if (text[i] == ',' && text[i - 1] != ' ' &&
            std::min(text.find_first_of(" ,", i + 1), text.size()) == i + 4)
            text.erase(i, 1);
    std::vector<double> numbers;
    for (size_t at = 0; (at = text.find_first_not_of(" ,", at)) < text.size();) {
        const size_t end = text.find_first_of(" ,", at);
        const auto number = parse_double(text.substr(at, end - at));
        if (!number || !std::isfinite(*number)) return std::nullopt;
        numbers.push_back(*number);
        at = end;
    }
    return numbers;
}

uint32_t as_id(double number) {
    if (number < 0 || number >= no_id || number != std::floor(number))
        fail("{} is not an id", number);
    return static_cast<uint32_t>(number);
}

dvec3 nearest_on_triangle(const Triangle& t, const dvec3& point) {
    const dvec3 normal = unit_normal(t);
    dvec3 best = t[0];
    bool inside = normal != dvec3(0);
    for (int k = 0; k < 3; ++k) {
        const dvec3 edge = t[(k + 1) % 3] - t[k], along = unit(edge);
        const dvec3 foot =
            t[k] + along * std::clamp(glm::dot(point - t[k], along), 0.0, magnitude(edge));
        if (magnitude(foot - point) < magnitude(best - point)) best = foot;
        inside = inside && glm::dot(glm::cross(normal, along), point - t[k]) >= 0;
    }
    return inside ? point - normal * glm::dot(normal, point - t[0]) : best;
}

/// The best candidate so far. Of equals the lowest ids win, whatever the threads do.
struct Nearest {
    double distance = infinity;
    uint32_t instance = no_id, id = no_id;
    dvec3 point{0};

    void offer(const Nearest& other) {
        if (std::tie(other.distance, other.instance, other.id) < std::tie(distance, instance, id))
            *this = other;
    }
};

dvec3 step_to_box(const Box& box, const dvec3& point) {
    return glm::clamp(point, box.min, box.max) - point;
}

/// Offers `best` the point that `candidate(id, limit)` gives for each id, unless it gives none.
template <class Candidate>
void search_nearest(Nearest& best, uint32_t instance, size_t count, const dvec3& point,
                    const Candidate& candidate) {
    const Nearest start = best;
    std::mutex mutex;
    parallel_for(count, 65536, [&](size_t begin, size_t end) {
        Nearest own = start;
        for (uint32_t id = begin; id < end; ++id)
            if (const std::optional<dvec3> p = candidate(id, own.distance))
                own.offer({magnitude(*p - point), instance, id, *p});
        const std::scoped_lock lock(mutex);
        best.offer(own);
    });
}

}  // namespace

Destination parse_destination(std::string_view text) {
    // An en dash stays: it joins the ends of an edge.
    const std::string plain = replace_all(lowercase(text), "−", "-");
    Destination destination;
    int goals = 0;
    for (const auto& [word, digits] : phrases_of(plain)) {
        const auto is = [&word = word](std::string_view name) {
            return !word.empty() && name.starts_with(word);
        };
        const auto loose = numbers_of(digits, false), grouped = numbers_of(digits, true);
        if (!loose || !grouped) fail_to_read(text);
        if (loose->empty() && word.empty()) continue;
        const bool of_point =
            word.empty() || is("point") || is("at") || (is("vertex") && grouped->size() == 3);
        if (is("mesh") || is("instance")) {
            if (grouped->size() != 1) fail_to_read(text);
            (is("mesh") ? destination.mesh : destination.instance) = as_id(grouped->front());
            continue;
        }
        ++goals;
        if (of_point && loose->size() == 3) {
            destination.kind = Goal::point;
            destination.point = {(*loose)[0], (*loose)[1], (*loose)[2]};
        } else if (is("edge")) {
            const auto& ends = loose->size() == 2 ? *loose : *grouped;
            if (ends.size() != 2) fail_to_read(text);
            destination.kind = Goal::edge;
            destination.ids = {as_id(ends[0]), as_id(ends[1])};
        } else {
            if (grouped->size() != 1 ||
                !(word.empty() || is("face") || is("triangle") || is("vertex") || is("line")))
                fail_to_read(text);
            destination.kind = is("triangle") ? Goal::triangle
                               : is("vertex") ? Goal::vertex
                               : is("line")   ? Goal::line
                                              : Goal::face;
            destination.ids[0] = as_id(grouped->front());
        }
    }
    if (goals != 1) fail_to_read(text);
    return destination;
}

Destination element_on_line(const Scene& scene, uint32_t line) {
    std::optional<uint32_t> nearest;
    const auto gap = [&](uint32_t other) { return std::max(other, line) - std::min(other, line); };
    for (uint32_t i = 0; i < scene.meshes.size(); ++i) {
        const Mesh& mesh = scene.meshes[i];
        for (const Goal kind : {Goal::face, Goal::vertex}) {
            const auto& lines = kind == Goal::face ? mesh.face_lines : mesh.vertex_lines;
            const auto after = std::ranges::lower_bound(lines, line);
            if (after != lines.end() && *after == line)
                return {.kind = kind,
                        .ids = {static_cast<uint32_t>(after - lines.begin()), no_id},
                        .mesh = i};
            if (after != lines.end() && (!nearest || gap(*after) < gap(*nearest))) nearest = *after;
            if (after != lines.begin() && (!nearest || gap(after[-1]) < gap(*nearest)))
                nearest = after[-1];
        }
    }
    if (!nearest) fail("only OBJ, PLY, STL and OFF files of text have lines to go to");
    fail("line {} holds no face or vertex; the nearest that does is {}", line, *nearest);
}

Destination element_near(const Scene& scene, const dvec3& point, const Progress& progress) {
    std::vector<std::pair<double, uint32_t>> instances;  // Each after the distance to its box.
    for (uint32_t i = 0; i < scene.instances.size(); ++i)
        if (const Box box = transformed(scene.instances[i].to_world, scene.mesh_of(i).bounds);
            !box.empty() && is_finite(box.size()))
            instances.emplace_back(magnitude(step_to_box(box, point)), i);
    std::ranges::sort(instances);

    Nearest vertex, triangle;
    for (const auto& entry : instances) {
        progress.throw_if_cancelled();
        if (entry.first > vertex.distance) break;
        const uint32_t instance = entry.second;
        const Mesh& mesh = scene.mesh_of(instance);
        search_nearest(
            vertex, instance, mesh.positions.size(), point, [&](uint32_t id, double limit) {
                const dvec3 p =
                    transform_point(scene.instances[instance].to_world, mesh.positions[id]);
                return is_finite(p) && max_norm(p - point) <= limit ? std::optional(p)
                                                                    : std::nullopt;
            });
        search_nearest(
            triangle, instance, mesh.triangle_count(), point, [&](uint32_t id, double limit) {
                const auto t = scene.world_triangle(instance, id);
                const bool in_reach = t && max_norm(step_to_box(bounds(*t), point)) <=
                                               std::min(limit, vertex.distance);
                return in_reach ? std::optional(nearest_on_triangle(*t, point)) : std::nullopt;
            });
    }
    if (vertex.id == no_id) fail("there is nothing to go to");
    // Coordinates are typed with few digits, so those of a vertex will be a little off.
    const auto corners =
        triangle.id == no_id ? std::nullopt : scene.world_triangle(triangle.instance, triangle.id);
    if (!corners || vertex.distance <= triangle.distance + 0.01 * max_norm(bounds(*corners).size()))
        return {.kind = Goal::vertex,
                .ids = {vertex.id, no_id},
                .point = vertex.point,
                .instance = vertex.instance};
    return {.kind = Goal::face,
            .ids = {scene.mesh_of(triangle.instance).face_of(triangle.id), no_id},
            .point = triangle.point,
            .instance = triangle.instance};
}

}  // namespace triscope
