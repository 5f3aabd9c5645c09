#include "io/obj/chunk.h"

#include <array>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "io/mesh_parts.h"

namespace triscope {
namespace {

enum class Statement : uint8_t { vertex, uv, normal, face, other };

Statement statement_of(std::string_view keyword) {
    if (is_keyword(keyword, "v")) return Statement::vertex;
    if (is_keyword(keyword, "f") || is_keyword(keyword, "fo")) return Statement::face;
    if (is_keyword(keyword, "vt")) return Statement::uv;
    if (is_keyword(keyword, "vn")) return Statement::normal;
    return Statement::other;
}

/// OBJ counts from 1, or backwards from the last of the `so_far` items.
uint32_t id_of_reference(int64_t reference, size_t so_far) {
    const uint64_t id = reference < 0 ? so_far + reference : reference - 1;
    return std::min<uint64_t>(id, no_id);
}

class ObjChunkParser {
public:
    ObjChunkParser(const TextChunk& chunk, const ObjCounts& before, Mesh& mesh, ObjExtras& extras)
        : in_(chunk, Tokenizer::Lines::continued),
          first_vertex_(before.vertices),
          at_(before),
          mesh_(mesh),
          extras_(extras) {}

    void parse() {
        while (in_.next_line()) {
            switch (const std::string_view keyword = in_.word(); statement_of(keyword)) {
                case Statement::vertex: vertex(); break;
                case Statement::face: face(); break;
                case Statement::normal:
                    mesh_.normals.values.doubles[at_.normals++] = triple();
                    break;
                case Statement::uv:
                    mesh_.uvs.values.doubles[at_.uvs++] = {in_.number(),
                                                           in_.more() ? in_.number() : 0};
                    break;
                case Statement::other: other(keyword); break;
            }
        }
    }

private:
    dvec3 triple() { return {in_.number(), in_.number(), in_.number()}; }

    void vertex() {
        mesh_.positions.doubles[at_.vertices] = triple();
        mesh_.vertex_lines[at_.vertices] = in_.line();
        // One more number is a weight for curves; three or four are a colour.
        dvec4 more(NAN);
        int count = 0;
        while (count < 4 && in_.more()) more[count++] = in_.number();
        if (count >= 3) {
            extras_.colors.resize(at_.vertices - first_vertex_, dvec4(NAN));
            extras_.colors.push_back(more);
        }
        ++at_.vertices;
    }

    /// Reads v, v/vt, v//vn or v/vt/vn: always one whole word, as the first pass counted.
    std::array<uint32_t, 3> corner() {
        std::array<uint32_t, 3> ids{no_id, no_id, no_id};
        int64_t reference = 0;
        if (!in_.digits(reference)) in_.expected("a vertex number");
        ids[0] = id_of_reference(reference, at_.vertices);
        if (in_.take('/')) {
            if (in_.digits(reference))
                ids[1] = attribute_id(reference, at_.uvs, mesh_.uvs.values.size(), "vt");
            if (in_.take('/') && in_.digits(reference))
                ids[2] = attribute_id(reference, at_.normals, mesh_.normals.values.size(), "vn");
        }
        if (!in_.at_word_end()) in_.expected("a corner such as 7, 7/2 or 7/2/5 to end");
        return ids;
    }

    uint32_t attribute_id(int64_t reference, size_t so_far, size_t total, const char* kind) {
        const uint32_t id = id_of_reference(reference, so_far);
        if (id < total) return id;
        warn_of_missing(kind, reference);
        return no_id;
    }

    [[gnu::noinline]] void warn_of_missing(const char* kind, int64_t reference) {
        if (std::exchange(warned_of_attribute_, true)) return;
        extras_.warnings.push_back(
            fmt::format("line {}: there is no {} {}; corners that name a missing one go without",
                        in_.line(), kind, reference));
    }

    [[gnu::flatten]] void face() {
        const size_t first = at_.corners;
        if (!mesh_.face_starts.empty()) mesh_.face_starts[at_.faces] = first;
        mesh_.face_lines[at_.faces++] = in_.line();
        for (; in_.more(); ++at_.corners) {
            const auto [vertex, uv, normal] = corner();
            mesh_.corner_vertices[at_.corners] = vertex;
            if (!mesh_.uvs.indices.empty()) mesh_.uvs.indices[at_.corners] = uv;
            if (!mesh_.normals.indices.empty()) mesh_.normals.indices[at_.corners] = normal;
            extras_.uses_uvs |= uv != no_id;
            extras_.uses_normals |= normal != no_id;
        }
        if (at_.corners - first < 3 && in_.at_cut()) in_.expected("a vertex number");
    }

    void other(std::string_view word) {
        const std::string keyword = lowercase(word);
        const auto face = static_cast<uint32_t>(at_.faces);
        if (keyword == "usemtl") {
            extras_.materials.push_back({face, in_.rest()});
        } else if (keyword == "g") {
            extras_.groups.push_back({face, in_.rest()});
        } else if (keyword == "o") {
            extras_.objects.push_back({face, in_.rest()});
        } else if (keyword == "mtllib") {
            extras_.libraries.push_back(in_.rest());
        } else if (keyword == "p") {
            while (in_.more()) extras_.points.push_back(corner()[0]);
        } else if (keyword == "l") {
            std::vector<uint32_t> line;
            while (in_.more()) line.push_back(corner()[0]);
            append_polyline(line, extras_.segments);
        } else if (keyword != "s") {
            unknown(keyword);
        }
    }

    void unknown(const std::string& keyword) {
        // To pass over a damaged vertex or face would shift every later id.
        const size_t start = std::min(keyword.find_first_not_of("\xef\xbb\xbf"), keyword.size());
        const size_t end = keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", start);
        if (statement_of(keyword.substr(start, end - start)) != Statement::other)
            fail("line {}: expected a keyword and then a space, found {}", in_.line(),
                 quoted_excerpt(keyword));
        for (const char* harmless : {"mg", "vp", "usemap", "maplib", "lod", "bevel", "c_interp",
                                     "d_interp", "shadow_obj", "trace_obj"})
            if (keyword == harmless) return;
        if (std::exchange(warned_of_keyword_, true)) return;
        const bool free_form = keyword == "cstype" || keyword == "curv" || keyword == "surf";
        extras_.warnings.push_back(
            free_form
                ? fmt::format("line {}: free-form curves and surfaces are not read", in_.line())
                : fmt::format("line {}: {} is not an OBJ statement; such lines are passed over",
                              in_.line(), quoted_excerpt(keyword)));
    }

    Tokenizer in_;
    size_t first_vertex_;
    ObjCounts at_;
    Mesh& mesh_;
    ObjExtras& extras_;
    bool warned_of_attribute_ = false, warned_of_keyword_ = false;
};

}  // namespace

[[gnu::flatten]] ObjCounts count_statements(const TextChunk& chunk) {
    ObjCounts counts;
    for (Tokenizer in(chunk, Tokenizer::Lines::continued); in.next_line();) {
        const Statement statement = statement_of(in.word());
        counts.vertices += statement == Statement::vertex;
        counts.uvs += statement == Statement::uv;
        counts.normals += statement == Statement::normal;
        if (statement != Statement::face) continue;
        const size_t corners = in.count_words();
        ++counts.faces;
        counts.corners += corners;
        counts.polygons |= corners != 3;
    }
    return counts;
}

void parse_statements(const TextChunk& chunk, const ObjCounts& before, Mesh& mesh,
                      ObjExtras& extras) {
    ObjChunkParser(chunk, before, mesh, extras).parse();
}

}  // namespace triscope
