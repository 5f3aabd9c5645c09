#include "io/assimp/transfer.h"

#include "io/limits.h"

namespace triscope {
namespace {

class Wire {
public:
    explicit Wire(const std::function<void(std::span<char>)>& move) : move_(move) {}

    template <class... Values>
    void operator()(Values&... values) {
        (carry(values), ...);
    }

private:
    template <class T>
    void carry(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            move_({reinterpret_cast<char*>(&value), sizeof value});
        } else {
            using Item = typename T::value_type;
            uint64_t size = value.size();
            carry(size);
            check_limit(size, max_file_bytes / sizeof(Item), "items");
            value.resize(size);
            if constexpr (std::is_trivially_copyable_v<Item>)
                move_({reinterpret_cast<char*>(value.data()), size * sizeof(Item)});
            else
                for (Item& item : value) carry(item);
        }
    }

    template <int N>
    void carry(Numbers<N>& numbers) {
        (*this)(numbers.floats, numbers.doubles);
    }
    void carry(Mesh& m) {
        (*this)(m.name, m.positions, m.unposed_positions, m.corner_vertices, m.face_starts,
                m.normals.values, m.uvs.values, m.colors.values, m.materials, m.segments, m.points);
    }
    void carry(Node& node) { (*this)(node.name, node.parent); }
    void carry(Material& m) {
        (*this)(m.name, m.base_color, m.image, m.uv_to_image, m.wrap_x, m.wrap_y, m.alpha_mode,
                m.alpha_cutoff);
    }
    void carry(ForeignImage& i) {
        (*this)(i.color.name, i.color.bytes, i.opacity.name, i.opacity.bytes, i.decoded.name,
                i.decoded.width, i.decoded.height, i.decoded.pixels);
    }
    void carry(std::filesystem::path& path) {
        std::string text = path.string();
        carry(text);
        path = text;
    }

    const std::function<void(std::span<char>)>& move_;
};

template <int N>
bool has_count(const Numbers<N>& numbers, size_t count) {
    return numbers.empty() ||
           (numbers.size() == count && (numbers.floats.empty() || numbers.doubles.empty()));
}

bool is_consistent_mesh(const Mesh& mesh, size_t materials) {
    const size_t count = mesh.positions.size();
    const size_t corners = mesh.corner_vertices.size();
    const auto& starts = mesh.face_starts;
    return count <= max_elements && corners <= max_elements && has_count(mesh.positions, count) &&
           has_count(mesh.unposed_positions, count) && has_count(mesh.normals.values, count) &&
           has_count(mesh.uvs.values, count) && has_count(mesh.colors.values, count) &&
           (starts.empty() ? corners % 3 == 0
                           : starts[0] == 0 && starts.back() == corners &&
                                 std::is_sorted(starts.begin(), starts.end())) &&
           std::all_of(mesh.materials.begin(), mesh.materials.end(),
                       [&](const auto& run) { return run.value < materials; });
}

}  // namespace

void transfer(AssimpReply& reply, const std::function<void(std::span<char>)>& move) {
    Scene& s = reply.scene;
    Wire wire(move);
    wire(reply.error, s.up, s.linear_colors, s.uv_origin_top, s.meshes, s.nodes, s.instances,
         s.materials, s.warnings, s.files, reply.images);
}

bool is_consistent(const AssimpReply& reply) {
    const Scene& scene = reply.scene;
    bool good = true;
    for (const Mesh& mesh : scene.meshes) good &= is_consistent_mesh(mesh, scene.materials.size());
    for (size_t i = 0; i < scene.nodes.size(); ++i)
        good &= scene.nodes[i].parent == no_id || scene.nodes[i].parent < i;
    for (const Instance& instance : scene.instances)
        good &= instance.mesh < scene.meshes.size() && instance.node < scene.nodes.size() &&
                is_placeable(instance.to_world);
    for (const Material& material : scene.materials)
        good &= material.image == no_id || material.image < reply.images.size();
    for (const ForeignImage& image : reply.images)
        good &=
            image.decoded.width >= 0 && image.decoded.height >= 0 &&
            image.decoded.pixels.size() == size_t{1} * image.decoded.width * image.decoded.height;
    return good;
}

}  // namespace triscope
