#include "pick/ray_file.h"

#include "base/error.h"
#include "base/os/input_file.h"
#include "pick/npy.h"
#include "pick/ray_csv.h"

namespace triscope {

Buffer<RayRow> read_rays(const std::filesystem::path& path) {
    const InputFile file(path);
    try {
        return is_npy(file) ? read_npy_rays(file) : parse_csv_rays(as_text(file.read_all()));
    } catch (const Error& error) {
        fail("{}: {}", path.string(), error.what());
    }
}

}  // namespace triscope
