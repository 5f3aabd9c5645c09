// Assimp crashes, hangs and over-allocates on some files, and cannot be cancelled. So it runs in a
// second copy of this program, which sends back a scene of our own kind.

#include <cstdlib>

#include "base/os/child_process.h"
#include "io/assimp/transfer.h"
#include "io/limits.h"
#include "io/uri.h"

namespace triscope {
namespace {

/// The child's argv is this, the format, the model, and then the search paths.
constexpr std::string_view assimp_child_name = "triscope-assimp";

AssimpReply reply_as_child(std::span<char*> arguments) {
    try {
        const LoadOptions options{.search_paths = {arguments.begin() + 3, arguments.end()}};
        Import import(arguments[2], options, Progress::unwatched());
        import.scene.format = arguments[1];
        std::vector<ForeignImage> images = convert_with_assimp(import);
        return {{}, std::move(import.scene), std::move(images)};
    } catch (const std::bad_alloc&) {
        return {"Assimp cannot read the file: it asked for too much memory"};
    } catch (const std::exception& error) {
        return {error.what()};
    }
}

/// Runs before `main`, so that any program that can load a model can also be its own child.
[[gnu::constructor]] void serve_if_assimp_child(int argc, char** argv) {
    if (argc < 3 || argv[0] != assimp_child_name) return;
    become_child();
    AssimpReply reply = reply_as_child({argv, argv + argc});
    transfer(reply, write_to_parent);
    std::_Exit(0);
}

std::function<Buffer<char>()> bytes_of_picture(Import& import, ForeignPicture picture) {
    if (picture.name.empty()) return {};
    if (!picture.bytes.empty()) return [bytes = std::move(picture.bytes)] { return bytes; };
    if (picture.name.starts_with("data:"))
        return [uri = picture.name] { return data_uri_bytes(uri); };
    if (is_gltf_format(import.scene.format))
        return import.image_file(uri_file_name(picture.name, import.access.folder()));
    return import.image_file(picture.name);
}

}  // namespace

void read_with_assimp(Import& import) {
    std::vector<std::string> arguments{std::string(assimp_child_name), import.scene.format,
                                       import.scene.path};
    arguments.insert(arguments.end(), import.options.search_paths.begin(),
                     import.options.search_paths.end());
    AssimpReply reply;
    ChildProcess child(arguments);
    import.progress.report("Reading with Assimp", 0);
    try {
        // The child limits its own processor time. This is for one that stops without using any.
        const auto patience = 20 * assimp_time_limit(import.file.size());
        transfer(reply,
                 [&](std::span<char> bytes) { child.read(bytes, patience, import.progress); });
    } catch (const Error& error) {
        fail("Assimp cannot read the file: it {}", error.what());
    }
    if (!reply.error.empty()) throw Error(reply.error);
    if (!is_consistent(reply))
        fail("Assimp cannot read the file: what it made of it is inconsistent");

    reply.scene.path = import.scene.path;
    reply.scene.format = import.scene.format;
    reply.scene.file_ids = false;
    import.scene = std::move(reply.scene);
    for (ForeignImage& image : reply.images) {
        std::string name = image.color.name + image.decoded.name;
        if (name.empty()) name = image.opacity.name;
        import.images.push_back(
            {name.substr(0, 200), bytes_of_picture(import, std::move(image.color)),
             bytes_of_picture(import, std::move(image.opacity)), std::move(image.decoded)});
    }
}

}  // namespace triscope
