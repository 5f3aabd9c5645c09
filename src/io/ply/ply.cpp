// Stanford PLY, as text or binary: which properties become which parts of the mesh.

#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/ply/records.h"
#include "io/text_file.h"

namespace triscope {
namespace {

/// The first scalar property, not yet taken, that goes by one of the blank-separated `names`.
PlyProperty* free_property(PlyElement& element, std::string_view names, bool is_list = false) {
    for (PlyProperty& property : element.properties) {
        if (property.is_list != is_list || property.sink.floats || property.sink.doubles) continue;
        Tokenizer name({names});
        for (name.next_line(); name.more();)
            if (is_keyword(property.name, name.word())) return &property;
    }
    return nullptr;
}

class PlyReader {
public:
    PlyReader(Import& import, PlyHeader header) : import_(import), header_(std::move(header)) {
        vertices_ = element("vertex");
        faces_ = element("face");
        strips_ = element("tristrips");
        edges_ = element("edge");
        if (!vertices_) fail("expected \"element vertex\" in the header, found none");
    }

    const PlyHeader& header() const { return header_; }

    /// Makes room in the mesh, and points each property at its place.
    void prepare() {
        if (!bind(mesh_.positions, *vertices_, {"x", "y", "z"}, 2, 0) && vertices_->count > 0)
            fail("expected vertex properties x and y in the header, found none");
        bind_attributes(*vertices_, Domain::vertex);
        for (PlyElement* element : {faces_, strips_}) {
            if (!element || element->count == 0) continue;
            PlyProperty* ids =
                free_property(*element, "vertex_indices vertex_index vertex_ids", true);
            if (!ids)
                fail("expected a list vertex_indices in \"element {}\", found none", element->name);
            ids->list = PlyList::vertex_ids;
        }
        if (faces_) {
            if (PlyProperty* uvs = free_property(*faces_, "texcoord texcoords", true))
                uvs->list = PlyList::uvs;
            bind_attributes(*faces_, Domain::face);
        }
        if (edges_) bind(edge_ends_, *edges_, {"vertex1", "vertex2"}, 2, 0);
    }

    Mesh finish(std::vector<PlyRecords> all) {
        const auto records = [&](const PlyElement* element) {
            return element ? std::move(all[element - header_.elements.data()]) : PlyRecords();
        };
        mesh_.vertex_lines = records(vertices_).lines;
        PlyRecords faces = records(faces_);
        if (!faces.uv_sizes.empty()) set_corner_uvs(faces);
        append_strips(records(strips_), faces);
        mesh_.corner_vertices = std::move(faces.vertex_ids);
        mesh_.face_lines = std::move(faces.lines);
        set_face_sizes(mesh_, faces.sizes);
        for (Property& property : mesh_.properties)
            if (property.domain == Domain::face) property.values.resize(mesh_.face_count(), NAN);
        for (size_t i = 0; i < edge_ends_.size(); ++i)
            mesh_.segments.insert(mesh_.segments.end(),
                                  {as_id(edge_ends_[i].x), as_id(edge_ends_[i].y)});
        for (dvec4& color : mesh_.colors.values.doubles) color /= full_color_;
        normalise_colors(mesh_.colors.values.doubles);
        assign_textures();
        return std::move(mesh_);
    }

private:
    PlyElement* element(std::string_view name) {
        for (PlyElement& element : header_.elements)
            if (element.name == name) return &element;
        return nullptr;
    }

    /// Sends properties to the components of `numbers`, if the first `needed` of them exist.
    template <int N>
    bool bind(Numbers<N>& numbers, PlyElement& element,
              const std::array<const char*, size_t{N}>& names, int needed, double absent) {
        std::array<PlyProperty*, N> found{};
        bool floats = header_.binary && N < 4;
        for (int i = 0; i < N; ++i) {
            found[i] = free_property(element, names[i]);
            if (!found[i] && i < needed) return false;
            floats = floats && (!found[i] || fits_float(found[i]->type));
        }
        if (element.count == 0) return false;
        floats ? numbers.floats.resize(element.count) : numbers.doubles.resize(element.count);
        for (int i = 0; i < N; ++i) {
            if (found[i]) {
                found[i]->sink = {floats ? &numbers.floats[0][i] : nullptr,
                                  floats ? nullptr : &numbers.doubles[0][i], N};
                if (N == 4 && size_of(found[i]->type) <= 2)
                    full_color_[i] = size_of(found[i]->type) == 1 ? 255 : 65535;
            } else {
                for (auto& value : numbers.floats) value[i] = absent;
                for (auto& value : numbers.doubles) value[i] = absent;
            }
        }
        return true;
    }

    /// Where vertices and faces both have a normal or colour, the faces' stay custom properties.
    void bind_attributes(PlyElement& element, Domain domain) {
        if (mesh_.normals.empty() && bind(mesh_.normals.values, element,
                                          {"nx normal_x", "ny normal_y", "nz normal_z"}, 3, 0))
            mesh_.normals.domain = domain;
        if (mesh_.colors.empty() && bind(mesh_.colors.values, element,
                                         {"red diffuse_red r", "green diffuse_green g",
                                          "blue diffuse_blue b", "alpha diffuse_alpha a"},
                                         3, NAN))
            mesh_.colors.domain = domain;
        if (domain == Domain::vertex)
            bind(mesh_.uvs.values, element, {"s u texture_u texture_s", "t v texture_v texture_t"},
                 2, 0);
        for (PlyProperty& property : element.properties) {
            if (property.sink.floats || property.sink.doubles || element.count == 0) continue;
            if (!property.is_list) {
                mesh_.properties.push_back({property.name, domain, Buffer<double>(element.count)});
                property.sink.doubles = mesh_.properties.back().values.data();
            } else if (property.list == PlyList::unused) {
                import_.warn(fmt::format("the {} list {} is not kept", element.name,
                                         quoted_excerpt(property.name)));
            }
        }
    }

    /// MeshLab's `texcoord` has two numbers a corner, or none for a face without them.
    void set_corner_uvs(const PlyRecords& faces) {
        Attribute<2> uvs{.domain = Domain::corner};
        uvs.values.doubles.reserve(faces.uvs.size() / 2);
        uvs.indices.reserve(faces.vertex_ids.size());
        const double* next = faces.uvs.data();
        for (size_t face = 0; face < faces.uv_sizes.size(); next += faces.uv_sizes[face++]) {
            const size_t corners = faces.sizes.empty() ? 3 : faces.sizes[face];
            const bool has_uvs = faces.uv_sizes[face] == 2 * corners;
            for (size_t i = 0; i < corners; ++i) {
                uvs.indices.push_back(has_uvs ? uvs.values.size() : no_id);
                if (has_uvs) uvs.values.doubles.emplace_back(next[2 * i], next[2 * i + 1]);
            }
        }
        if (!uvs.empty()) mesh_.uvs = std::move(uvs);
    }

    /// In a list of strips, −1 starts a new strip.
    static void append_strips(const PlyRecords& strips, PlyRecords& faces) {
        const uint32_t* next = strips.vertex_ids.data();
        const size_t count =
            strips.sizes.empty() ? strips.vertex_ids.size() / 3 : strips.sizes.size();
        faces.vertex_ids.reserve(faces.vertex_ids.size() + 3 * strips.vertex_ids.size());
        for (size_t i = 0; i < count; ++i) {
            const size_t before = faces.vertex_ids.size();
            const uint32_t* end = next + (strips.sizes.empty() ? 3 : strips.sizes[i]);
            while (next != end) {
                const uint32_t* stop = std::find(next, end, no_id);
                append_strip({next, stop}, faces.vertex_ids);
                next = stop == end ? end : stop + 1;
            }
            const size_t added = (faces.vertex_ids.size() - before) / 3;
            if (!faces.sizes.empty()) faces.sizes.insert(faces.sizes.end(), added, 3);
            if (!strips.lines.empty())
                faces.lines.insert(faces.lines.end(), added, strips.lines[i]);
        }
    }

    /// "comment TextureFile NAME" names an image, and a face's `texnumber` chooses among several.
    void assign_textures() {
        if (mesh_.uvs.empty() || header_.texture_files.empty()) return;
        for (const std::string& name : header_.texture_files) {
            import_.scene.materials.push_back(
                {.name = name,
                 .image = static_cast<uint32_t>(import_.images.size()),
                 .uv_to_image = flip_v()});
            import_.images.push_back({name, import_.image_file(name)});
        }
        mesh_.materials = {{0, 0}};
        for (const Property& property : mesh_.properties) {
            if (property.domain != Domain::face || property.name != "texnumber") continue;
            mesh_.materials.clear();
            for (size_t face = 0; face < property.values.size(); ++face) {
                const uint32_t id = as_id(property.values[face]);
                start_run(mesh_.materials, face, id < header_.texture_files.size() ? id : no_id);
            }
        }
    }

    Import& import_;
    PlyHeader header_;
    PlyElement *vertices_, *faces_, *strips_, *edges_;
    Mesh mesh_;
    Numbers<2> edge_ends_;
    dvec4 full_color_{1};  ///< The stored value that stands for 1.
};

/// The header as text with line feeds, and as long as it is in the file. Empty if it has no end.
std::string header_bytes(const Import& import) {
    for (size_t size = 1 << 12; size <= 1 << 24; size *= 16) {
        std::string head = import.head(size);
        if (head.starts_with("\xef\xbb\xbf")) head.replace(0, 3, "   ");
        blank_no_break_spaces(head);
        // The first line tells how lines end, since binary data may start with a line feed.
        const size_t first_end = head.find_first_of("\r\n");
        const bool only_cr = first_end != std::string::npos && head[first_end] == '\r' &&
                             head[first_end + 1] != '\n' && head[first_end + 1] != '\r';
        if (only_cr) std::replace(head.begin(), head.end(), '\r', '\n');
        for (Tokenizer in({head}); in.next_line();)
            if (in.accept("end_header") && (!in.at_cut() || head.size() < size))
                return head.substr(0, head.size() - in.remainder().text.size());
        if (head.size() < size || is_utf16(head)) break;
    }
    return {};
}

}  // namespace

void read_ply(Import& import) {
    if (const std::string head = header_bytes(import); !head.empty()) {
        Tokenizer in({head});
        if (PlyReader reader(import, read_ply_header(in)); reader.header().binary) {
            Mesh mesh = reader.finish(
                read_ply_binary(import, reader.header(), head.size(), [&] { reader.prepare(); }));
            import.set_only_mesh(std::move(mesh));
            return;
        }
    }
    Buffer<char> text = read_words(import.file);
    Tokenizer in({as_text(text)});
    PlyReader reader(import, read_ply_header(in));
    if (reader.header().binary) fail("the header of this binary file is not plain text");
    Mesh mesh = reader.finish(
        read_ply_text(import, reader.header(), in.remainder(), [&] { reader.prepare(); }));
    import.set_only_mesh(std::move(mesh), std::move(text));
}

}  // namespace triscope
