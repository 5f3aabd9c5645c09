// Geomview's OFF: a header, a line for each vertex, then a line for each face.

#include "io/import.h"
#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/text_file.h"

namespace triscope {
namespace {

struct OffHeader {
    bool uvs = false, colors = false, normals = false, homogeneous = false;
    size_t dimensions = 3;
    size_t vertices = 0, faces = 0;
};

/// The keyword is [ST][C][N][4][n]OFF. It may be missing, or have the first count stuck to it.
OffHeader read_off_header(Tokenizer& in) {
    OffHeader header;
    if (!in.next_line()) in.expected("the word OFF");
    const std::string keyword = lowercase(in.peek());
    if (const size_t off = keyword.find("off"); off != std::string::npos) {
        const std::string_view prefix = in.peek().substr(0, off);
        if (prefix.find_first_not_of("STCN4nstc") != std::string_view::npos)
            in.expected("the word OFF");
        for (const char c : in.peek().substr(0, off + 3)) in.take(c);
        if (in.accept("binary"))
            fail("line {}: expected text, found binary OFF, which is not read", in.line());
        const auto has = [&](const char* letters) {
            return prefix.find_first_of(letters) != std::string_view::npos;
        };
        // A small n gives a dimension, unless the whole keyword is in small letters.
        const bool small = std::string_view(prefix.data() + off, 3) == "off";
        header = {has("Ss"), has("Cc"), has(small ? "Nn" : "N"), has("4")};
        in.more_anywhere();
        if (!small && has("n")) header.dimensions = in.count("the number of dimensions");
        if (header.dimensions != 2 && header.dimensions != 3)
            fail("line {}: expected 2 or 3 dimensions, found {}", in.line(), header.dimensions);
    } else if (!parse_double(keyword)) {
        in.expected("the word OFF");
    }
    in.more_anywhere();
    header.vertices = in.count("the number of vertices");
    in.more_anywhere();
    header.faces = in.count("the number of faces");
    return header;
}

/// The colour in the next `count` numbers. NaN where there is none, or only a palette index.
dvec4 read_off_color(Tokenizer& in, size_t count) {
    dvec4 color(NAN);
    for (size_t i = 0; i < count; ++i)
        if (const double value = in.number(); count >= 3 && i < 4) color[i] = value;
    return color;
}

/// The faces of one chunk, and the colours of its vertices or faces up to the last that has one.
struct OffPart {
    Buffer<uint32_t> corners, sizes;
    Buffer<dvec4> vertex_colors, face_colors;
    size_t vertices = 0;
};

void add_off_color(Buffer<dvec4>& colors, size_t place, const dvec4& color) {
    if (std::isnan(color.r)) return;
    colors.resize(place, dvec4(NAN));
    colors.push_back(color);
}

void read_off_vertex(Tokenizer& in, const OffHeader& header, size_t id, Mesh& mesh, OffPart& part) {
    dvec3 position{in.number(), in.number(), header.dimensions == 3 ? in.number() : 0};
    if (header.homogeneous) position /= in.number();
    mesh.positions.doubles[id] = position;
    mesh.vertex_lines[id] = in.line();
    if (header.normals) mesh.normals.values.doubles[id] = {in.number(), in.number(), in.number()};
    // Colours are written without the C too.
    const size_t uv_words = header.uvs ? 2 : 0;
    const size_t color_words = std::max(in.count_words(), uv_words) - uv_words;
    add_off_color(part.vertex_colors, part.vertices++, read_off_color(in, color_words));
    if (header.uvs) mesh.uvs.values.doubles[id] = {in.number(), in.number()};
}

void read_off_face(Tokenizer& in, OffPart& part) {
    const size_t size = in.count("the number of corners");
    for (size_t i = 0; i < size; ++i) part.corners.push_back(as_id(in.integer("a vertex number")));
    add_off_color(part.face_colors, part.sizes.size(), read_off_color(in, in.count_words()));
    part.sizes.push_back(size);
}

void set_off_colors(std::vector<OffPart>& parts, Mesh& mesh) {
    // Face colours win over vertex colours, as in Geomview.
    for (const Domain domain : {Domain::face, Domain::vertex}) {
        const auto member =
            domain == Domain::face ? &OffPart::face_colors : &OffPart::vertex_colors;
        if (std::all_of(parts.begin(), parts.end(),
                        [&](const OffPart& p) { return (p.*member).empty(); }))
            continue;
        for (OffPart& part : parts)
            (part.*member)
                .resize(domain == Domain::face ? part.sizes.size() : part.vertices, dvec4(NAN));
        mesh.colors = {{.doubles = joined(parts, member)}, domain};
        normalise_colors(mesh.colors.values.doubles);
        return;
    }
}

}  // namespace

void read_off(Import& import) {
    Buffer<char> text = read_words(import.file);
    Tokenizer first_lines({as_text(text)});
    const OffHeader header = read_off_header(first_lines);
    const std::vector<RecordChunk> chunks = split_records(first_lines.remainder());
    const size_t lines = chunks.back().end;
    if (lines < header.vertices) fail_short(chunks.back(), lines, header.vertices, "vertex lines");
    if (lines < header.vertices + header.faces)
        fail_short(chunks.back(), lines - header.vertices, header.faces, "face lines");

    Mesh mesh;
    mesh.positions.doubles.resize(header.vertices);
    mesh.vertex_lines.resize(header.vertices);
    mesh.face_lines.resize(header.faces);
    if (header.normals) mesh.normals.values.doubles.resize(header.vertices);
    if (header.uvs) mesh.uvs.values.doubles.resize(header.vertices);
    std::vector<OffPart> parts(chunks.size());
    const auto read_part = [&](size_t i) {
        read_records(chunks[i], 0, header.vertices, [&](Tokenizer& in, size_t vertex) {
            read_off_vertex(in, header, vertex, mesh, parts[i]);
        });
        read_records(chunks[i], header.vertices, header.faces, [&](Tokenizer& in, size_t face) {
            mesh.face_lines[face] = in.line();
            read_off_face(in, parts[i]);
        });
    };
    import.for_each_part(chunks.size(), read_part);
    import.warn_of_excess(lines - header.vertices - header.faces, "line");
    set_off_colors(parts, mesh);
    mesh.corner_vertices = joined(parts, &OffPart::corners);
    set_face_sizes(mesh, joined(parts, &OffPart::sizes));
    import.set_only_mesh(std::move(mesh), std::move(text));
}

}  // namespace triscope
