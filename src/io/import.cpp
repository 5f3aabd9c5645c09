#include "io/import.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/parallel.h"
#include "io/limits.h"
#include "io/text_file.h"

namespace triscope {

Buffer<char> read_image_file(const std::filesystem::path& path) {
    const InputFile image(path);
    check_limit(image.size(), INT32_MAX, "bytes");
    return image.read_all();
}

Import::Import(const std::filesystem::path& path, const LoadOptions& load_options,
               Progress& watcher)
    : options(load_options), progress(watcher), file(path), access(path, options.search_paths) {
    scene.path = path;
    scene.files.push_back(path);
}

void Import::warn(std::string message) {
    auto& all = scene.warnings;
    if (all.size() > max_warnings || std::find(all.begin(), all.end(), message) != all.end())
        return;
    all.push_back(all.size() < max_warnings ? std::move(message) : "further warnings are left out");
}

void Import::warn_of_excess(uint64_t count, std::string_view unit) {
    // A line end after binary data is common.
    if (count > (unit == "byte" ? 2 : 0))
        warn(fmt::format("the file goes on for {} past what its header declares",
                         counted(count, unit)));
}

std::filesystem::path Import::find(std::string_view name, FileUse use,
                                   const std::filesystem::path& base) {
    std::filesystem::path path = access.find(name, use, base);
    if (std::find(scene.files.begin(), scene.files.end(), path) == scene.files.end())
        scene.files.push_back(path);
    return path;
}

std::function<Buffer<char>()> Import::image_file(std::string name, std::filesystem::path base) {
    return [this, name = std::move(name), base = std::move(base)] {
        return read_image_file(find(name, FileUse::appearance, base));
    };
}

std::string Import::head(size_t count) const {
    std::string bytes(std::min<uint64_t>(count, file.size()), 0);
    file.read(0, bytes);
    return bytes;
}

uint32_t Import::add_node(std::string_view name, uint32_t parent, size_t depth) {
    check_node_depth(depth);
    check_limit(scene.nodes.size() + 1, max_instances, "nodes");
    scene.nodes.push_back({std::string(name), parent});
    return scene.nodes.size() - 1;
}

void Import::add_instance(uint32_t mesh, uint32_t node, const dmat4& to_world) {
    check_limit(scene.instances.size() + 1, max_instances, "instances");
    if (is_placeable(to_world))
        scene.instances.push_back({mesh, node, to_world});
    else
        warn(fmt::format("node {} has a transform that is NaN or infinite, and is left out",
                         quoted_excerpt(scene.nodes[node].name)));
}

void Import::set_only_mesh(Mesh mesh, Buffer<char> text) {
    mesh.name = scene.path.stem().string();
    scene.nodes.push_back({mesh.name});
    scene.instances.emplace_back();
    scene.meshes.push_back(std::move(mesh));
    if (!options.keep_source || text.empty()) return;
    scene.source = std::move(text);
    for (const TextChunk& chunk : split_text({as_text(scene.source)}))
        scene.source_marks.push_back(
            {chunk.first_line, static_cast<size_t>(chunk.text.data() - scene.source.data())});
}

void Import::for_each_part(size_t count, const std::function<void(size_t)>& body) {
    std::atomic<size_t> done = 0;
    std::atomic<size_t> first_failed = count;
    std::exception_ptr failure;
    std::mutex mutex;
    parallel_for(count, 1, [&](size_t part, size_t) {
        if (part > first_failed) return;
        progress.report("Reading", static_cast<float>(done++) / count);
        try {
            body(part);
        } catch (const Error&) {
            const std::lock_guard lock(mutex);
            if (part > first_failed) return;
            first_failed = part;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void Import::for_each_block(const InputFile& from, uint64_t offset, size_t count, size_t stride,
                            const std::function<void(const char*, size_t, size_t)>& body) {
    const size_t block = std::max<size_t>((size_t{1} << 16) / stride, 1);
    const size_t part = 32 * block;
    for_each_part(block_count(count, part), [&](size_t i) {
        Buffer<char> bytes(std::min(block, count) * stride);
        for (size_t first = i * part; first < std::min(count, (i + 1) * part); first += block) {
            const size_t records = std::min(block, count - first);
            // The padding of the last record may be missing.
            const uint64_t start = offset + first * stride;
            from.read(start,
                      std::span(bytes).first(std::min(records * stride, from.size() - start)));
            body(bytes.data(), first, records);
        }
    });
}

}  // namespace triscope
