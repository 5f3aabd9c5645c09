// STL, as text or binary. Every facet has three vertices of its own, and a normal.

#include <atomic>

#include "io/binary.h"
#include "io/import.h"
#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/text_file.h"

namespace triscope {
namespace {

constexpr size_t stl_header_bytes = 84;
constexpr size_t stl_facet_bytes = 50;

/// Binary files often start with "solid" too, so the size and the bytes decide.
bool is_text_stl(const std::string& head, uint64_t size) {
    if (size >= stl_header_bytes && size == stl_header_bytes + stl_facet_bytes * word_at(&head[80]))
        return false;
    if (is_utf16(head) || lowercase(head).find("outer loop") != std::string::npos) return true;
    return std::none_of(head.begin(), head.end(), [](unsigned char c) { return c < '\t'; });
}

/// Two conventions put five bits a channel in a facet's spare word. Materialise's, known by
/// "COLOR=" in the header, has red lowest and clears the top bit. VisCAM's is the other way round.
/// `bits` are those set in any of the words.
void set_facet_colors(const Buffer<uint16_t>& words, uint16_t bits, std::string_view header,
                      Mesh& mesh) {
    const size_t mark = header.substr(0, 76).find("COLOR=");
    const bool materialise = mark != std::string_view::npos;
    if (materialise ? bits == 0 : bits < 0x8000) return;
    dvec4 fallback(0.8, 0.8, 0.8, 1);
    for (int i = 0; i < 3 && materialise; ++i)
        fallback[i] = static_cast<uint8_t>(header[mark + 6 + i]) / 255.0;
    mesh.colors.domain = Domain::face;
    mesh.colors.values.doubles.reserve(words.size());
    for (const uint16_t word : words) {
        dvec4 color = dvec4(word & 31, word >> 5 & 31, word >> 10 & 31, 31) / 31.0;
        if (!materialise) std::swap(color.r, color.b);
        mesh.colors.values.doubles.push_back((word >> 15 == 0) == materialise ? color : fallback);
    }
}

size_t binary_facet_count(Import& import, const std::string& head) {
    const uint64_t size = import.file.size();
    if (size < stl_header_bytes)
        fail("byte {}: expected a header of 84 bytes, but the file ends: it is truncated", size);
    const uint64_t declared = word_at(&head[80]);
    const uint64_t held = (size - stl_header_bytes) / stl_facet_bytes;
    if (declared > held)
        fail("byte {}: expected {}, but the file ends after {}: it is truncated", size,
             counted(declared, "facet"), with_commas(held));
    // Programs that stream their facets never come back to write the count.
    const uint64_t count = declared == 0 ? held : declared;
    check_limit(3 * count, max_elements, "vertices");
    if (count != declared)
        import.warn(
            fmt::format("the header counts no facets; the file holds {}", with_commas(held)));
    import.warn_of_excess(size - stl_header_bytes - count * stl_facet_bytes, "byte");
    return count;
}

void read_binary_stl(Import& import, const std::string& head) {
    const size_t facets = binary_facet_count(import, head);
    Mesh mesh;
    mesh.positions.floats.resize(3 * facets);
    mesh.normals.values.floats.resize(facets);
    mesh.normals.domain = Domain::face;
    Buffer<uint16_t> spare(facets);
    std::atomic<uint16_t> spare_bits = 0;
    const auto read_block = [&](const char* bytes, size_t first, size_t count) {
        glm::vec3* positions = mesh.positions.floats.data();
        glm::vec3* normals = mesh.normals.values.floats.data();
        uint16_t* words = spare.data();
        uint16_t bits = 0;
        for (size_t i = first; i < first + count; ++i, bytes += stl_facet_bytes) {
            std::memcpy(static_cast<void*>(normals + i), bytes, 12);
            std::memcpy(static_cast<void*>(positions + 3 * i), bytes + 12, 36);
            std::memcpy(words + i, bytes + 48, 2);
            bits |= words[i];
        }
        spare_bits |= bits;
    };
    import.for_each_block(import.file, stl_header_bytes, facets, stl_facet_bytes, read_block);
    mesh.corner_vertices = ids_up_to(3 * facets);
    set_facet_colors(spare, spare_bits, head, mesh);
    import.set_only_mesh(std::move(mesh));
}

/// The facets of one chunk of text.
struct StlPart {
    Buffer<dvec3> positions, normals;
    Buffer<uint32_t> vertex_lines, face_lines;
    std::vector<FaceRun<std::string_view>> solids;
    std::optional<bool> ends_solid;  ///< Whether its last statement, if any, is `endsolid`.
};

void expect_stl_word(Tokenizer& in, std::string_view keyword) {
    if (!in.more_anywhere() || !in.accept(keyword)) in.expected(keyword);
}

/// Takes `endloop` or `end loop`, and the like.
bool accept_stl_end(Tokenizer& in, std::string_view joined_up) {
    in.more_anywhere();
    if (in.accept(joined_up)) return true;
    Tokenizer ahead = in;
    if (!ahead.accept("end") || !ahead.accept(joined_up.substr(3))) return false;
    in = ahead;
    return true;
}

dvec3 read_stl_triple(Tokenizer& in) {
    dvec3 triple;
    for (int i = 0; i < 3; ++i) {
        in.more_anywhere();
        triple[i] = in.number();
    }
    return triple;
}

void read_facet(Tokenizer& in, StlPart& part) {
    part.face_lines.push_back(in.line());
    part.normals.push_back(in.accept("normal") && in.more() ? read_stl_triple(in) : dvec3(0));
    expect_stl_word(in, "outer");
    expect_stl_word(in, "loop");
    for (int i = 0; i < 3; ++i) {
        expect_stl_word(in, "vertex");
        part.vertex_lines.push_back(in.line());
        part.positions.push_back(read_stl_triple(in));
    }
    if (!accept_stl_end(in, "endloop")) in.expected("endloop after three vertices");
    if (!accept_stl_end(in, "endfacet")) in.expected("endfacet");
}

/// The rest of the line, unless the facets go on along it.
std::string_view read_solid_name(Tokenizer& in) {
    for (Tokenizer ahead = in; ahead.more(); ahead.word()) {
        if (Tokenizer facet = ahead; facet.accept("facet") && facet.accept("normal")) {
            const std::string_view name = is_keyword(in.peek(), "facet") ? "" : in.peek();
            in = ahead;
            return name;
        }
    }
    return in.rest();
}

void read_stl_chunk(const TextChunk& chunk, StlPart& part) {
    for (Tokenizer in(chunk); in.more_anywhere();) {
        part.ends_solid = false;
        if (in.accept("facet")) {
            read_facet(in, part);
        } else if (in.accept("solid")) {
            part.solids.push_back(
                {static_cast<uint32_t>(part.normals.size()), read_solid_name(in)});
        } else if (accept_stl_end(in, "endsolid")) {
            read_solid_name(in);
            part.ends_solid = true;
        } else if (in.accept("color")) {
            in.rest();
        } else {
            in.expected("solid, facet or endsolid");
        }
    }
}

void read_text_stl(Import& import) {
    Buffer<char> text = read_words(import.file);
    const auto chunks = split_text({as_text(text)}, [](std::string_view line) {
        Tokenizer in({line});
        return in.next_line() && in.accept("endfacet") && !in.more();
    });
    std::vector<StlPart> parts(chunks.size());
    const auto read_part = [&](size_t i) { read_stl_chunk(chunks[i], parts[i]); };
    import.for_each_part(chunks.size(), read_part);

    Mesh mesh;
    size_t facets = 0;
    bool ended = false;
    for (const StlPart& part : parts) {
        for (const auto& [face, name] : part.solids)
            start_run(mesh.groups, facets + face, std::string(name));
        facets += part.normals.size();
        ended = part.ends_solid.value_or(ended);
    }
    if (!ended)
        fail("line {}: expected endsolid, but the file ends after {}: it is truncated",
             last_line(chunks.back()), counted(facets, "facet"));
    if (mesh.groups.size() == 1 && mesh.groups[0].value.empty()) mesh.groups.clear();
    check_limit(3 * facets, max_elements, "vertices");
    mesh.positions.doubles = joined(parts, &StlPart::positions);
    mesh.normals = {{.doubles = joined(parts, &StlPart::normals)}, Domain::face};
    mesh.vertex_lines = joined(parts, &StlPart::vertex_lines);
    mesh.face_lines = joined(parts, &StlPart::face_lines);
    mesh.corner_vertices = ids_up_to(3 * facets);
    import.set_only_mesh(std::move(mesh), std::move(text));
}

}  // namespace

void read_stl(Import& import) {
    import.scene.up = UpAxis::z;
    const std::string head = import.head(1024);
    if (is_text_stl(head, import.file.size()))
        read_text_stl(import);
    else
        read_binary_stl(import, head);
}

}  // namespace triscope
