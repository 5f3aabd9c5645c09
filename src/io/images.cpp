#include "io/images.h"

#include <stb_image.h>
#include <webp/decode.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "base/parallel.h"
#include "io/limits.h"

namespace triscope {
namespace {

struct ImageFile {
    Buffer<char> bytes;
    int width = 0, height = 0;
    bool webp = false;

    const uint8_t* data() const { return reinterpret_cast<const uint8_t*>(bytes.data()); }
};

/// Learns the size, and counts it against the limits before any pixel is allocated.
ImageFile measure_image(Buffer<char> bytes, uint64_t& pixels_so_far) {
    check_limit(bytes.size(), INT32_MAX, "bytes");
    ImageFile file{std::move(bytes)};
    const int size = file.bytes.size();
    file.webp = size > 0 && WebPGetInfo(file.data(), size, &file.width, &file.height);
    if (!file.webp && !stbi_info_from_memory(file.data(), size, &file.width, &file.height, nullptr))
        fail("it is not a PNG, JPEG, WebP, TGA, BMP, GIF, PSD or PNM image that can be decoded");
    const uint64_t width = std::abs(int64_t{file.width});
    const uint64_t height = std::abs(int64_t{file.height});  // Negative in a top-down BMP.
    check_limit(std::max(width, height), max_image_side, "pixels a side");
    check_limit(pixels_so_far + width * height, max_image_pixels, "pixels in all images");
    pixels_so_far += width * height;
    return file;
}

/// A lack of memory must stop the load: a cut-out that lost its image would be picked as solid.
[[noreturn]] void fail_to_decode() {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail("the image data is damaged");
}

Image decode_image(const ImageFile& file) {
    errno = 0;
    Image image{{}, file.width, file.height};
    if (file.webp) {
        image.pixels.resize(size_t{1} * image.width * image.height);
        if (!WebPDecodeRGBAInto(file.data(), file.bytes.size(), &image.pixels[0].r,
                                4 * image.pixels.size(), 4 * image.width))
            fail_to_decode();
        return image;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(file.data(), file.bytes.size(), &image.width, &image.height, nullptr,
                              4),
        stbi_image_free);
    if (!pixels || image.width <= 0 || image.height <= 0) fail_to_decode();
    image.pixels.resize(size_t{1} * image.width * image.height);
    std::memcpy(&image.pixels[0].r, pixels.get(), 4 * image.pixels.size());
    return image;
}

/// Opacity is the mask's alpha if it has any, and else its brightness.
void apply_opacity(Image& image, const Image& mask) {
    const bool has_alpha = std::any_of(mask.pixels.begin(), mask.pixels.end(),
                                       [](const glm::u8vec4& p) { return p.a < 255; });
    if (image.pixels.empty())
        image = {
            {}, mask.width, mask.height, Buffer<glm::u8vec4>(mask.pixels.size(), glm::u8vec4(255))};
    for (size_t y = 0; y < static_cast<size_t>(image.height); ++y)
        for (size_t x = 0; x < static_cast<size_t>(image.width); ++x) {
            const glm::u8vec4 p = mask.pixels[y * mask.height / image.height * mask.width +
                                              x * mask.width / image.width];
            image.pixels[y * image.width + x].a = has_alpha ? p.a : p.g;
        }
}

struct ImageJob {
    uint32_t source = 0;
    std::optional<ImageFile> color, opacity;
    Image image;
    std::string fault;
};

void run_image_job(ImageJob& job) {
    try {
        if (job.color) job.image = decode_image(*job.color);
        // Exporters name the colour image as the mask too, whether or not it has alpha.
        if (job.opacity && !(job.color && job.color->bytes == job.opacity->bytes))
            apply_opacity(job.image, decode_image(*job.opacity));
    } catch (const Error& error) {
        job.fault = error.what();
    }
    job.color = job.opacity = std::nullopt;
}

}  // namespace

void decode_images(Import& import) {
    Scene& scene = import.scene;
    std::vector<bool> used(scene.materials.size());
    for (const Mesh& mesh : scene.meshes)
        for (const auto& run : mesh.materials)
            if (run.value != no_id) used[run.value] = true;
    std::vector<bool> needed(import.images.size());
    for (size_t i = 0; i < used.size(); ++i) {
        const Material& material = scene.materials[i];
        if (used[i] && material.image != no_id &&
            (import.options.all_images || material.alpha_mode == AlphaMode::cutout))
            needed[material.image] = true;
    }

    std::vector<ImageJob> jobs;
    uint64_t pixels = 0;
    for (uint32_t i = 0; i < needed.size(); ++i) {
        if (!needed[i]) continue;
        import.progress.report("Reading images", static_cast<float>(i) / needed.size());
        ImageSource& source = import.images[i];
        ImageJob& job =
            jobs.emplace_back(ImageJob{.source = i, .image = std::move(source.decoded)});
        try {
            if (source.bytes) job.color = measure_image(source.bytes(), pixels);
            if (source.opacity) job.opacity = measure_image(source.opacity(), pixels);
        } catch (const Error& error) {
            job.fault = error.what();
        }
    }
    parallel_for(jobs.size(), 1, [&](size_t i, size_t) {
        import.progress.report("Decoding images", static_cast<float>(i) / jobs.size());
        run_image_job(jobs[i]);
    });

    std::vector<uint32_t> ids(needed.size(), no_id);
    for (ImageJob& job : jobs) {
        job.image.name = import.images[job.source].name;
        const std::string name = fmt::format("\"{}\"", job.image.name);
        if (!job.fault.empty())
            import.warn(job.fault.starts_with('"') ? "image " + job.fault
                                                   : fmt::format("image {}: {}", name, job.fault));
        if (job.image.pixels.empty()) continue;
        ids[job.source] = scene.images.size();
        scene.images.push_back(std::move(job.image));
    }
    for (Material& material : scene.materials)
        if (material.image != no_id) material.image = ids[material.image];
}

}  // namespace triscope
