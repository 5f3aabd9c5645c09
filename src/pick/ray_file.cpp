#include "pick/ray_file.h"

#include "base/error.h"
#include "base/os/input_file.h"
#include "pick/npy.h"
#include "pick/ray_csv.h"

namespace triscope {
namespace {

template <class Work>
auto naming_file(const std::filesystem::path& path, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace

RayFile open_rays(const std::filesystem::path& path) {
    const auto file = std::make_shared<const InputFile>(path);
    if (is_npy(*file)) {
        const NpyArray array = naming_file(path, [&] { return read_npy_header(*file); });
        return {array.rows, [=](size_t begin, size_t end) {
                    return naming_file(path,
                                       [&] { return read_npy_rays(*file, array, begin, end); });
                }};
    }
    const auto rays = std::make_shared<const Buffer<RayRow>>(
        naming_file(path, [&] { return parse_csv_rays(as_text(file->read_all())); }));
    return {rays->size(), [rays](size_t begin, size_t end) {
                return Buffer<RayRow>(rays->begin() + begin, rays->begin() + end);
            }};
}

}  // namespace triscope
