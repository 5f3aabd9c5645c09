#include "render/png.h"

#include <png.h>

#include "base/error.h"
#include "base/os/output_file.h"

namespace triscope {

void write_png(const std::filesystem::path& path, const Image& image) {
    const std::vector<glm::u8vec3> pixels(image.pixels.begin(), image.pixels.end());
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.width;
    header.height = image.height;
    header.format = PNG_FORMAT_RGB;
    header.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
    Buffer<char> bytes(size);
    if (!png_image_write_to_memory(&header, bytes.data(), &size, 0, pixels.data(), 0, nullptr)) {
        fail("cannot encode {}: {}", path.string(), header.message);
    }
    write_file(path, {bytes.data(), size});
}

}  // namespace triscope
