#include "pick/cast_file.h"

#include <fmt/compile.h>

#include <atomic>
#include <cstring>

#include "base/error.h"
#include "base/os/output_file.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "pick/npy.h"

namespace triscope {
namespace {

/// One row of the output, as it lies in a .npy file.
struct [[gnu::packed]] HitRow {
    uint8_t hit = 0;
    double t = infinity;
    int32_t instance = -1, face = -1, triangle = -1;
    double u = 0, v = 0;
};
constexpr std::string_view hit_row_fields =
    "[('hit', '|u1'), ('t', '<f8'), ('instance', '<i4'), ('face', '<i4'), ('triangle', '<i4'), "
    "('u', '<f8'), ('v', '<f8')]";

/// No row is longer in either format.
constexpr size_t longest_hit_row = 128;

HitRow row_of(const Scene& scene, const Hit& hit) {
    if (hit.instance == no_id) return {};
    const auto id = [](uint32_t value) { return static_cast<int32_t>(value); };
    const uint32_t face = scene.mesh_of(hit.instance).face_of(hit.triangle);
    return {1, hit.t, id(hit.instance), id(face), id(hit.triangle), hit.u, hit.v};
}

char* append_row(char* out, const HitRow& row, HitFormat format) {
    if (format == HitFormat::npy)
        return static_cast<char*>(std::memcpy(out, &row, sizeof row)) + sizeof row;
    // The unary plus copies a packed field, to which no reference can bind.
    return fmt::format_to(out, FMT_COMPILE("{},{},{},{},{},{},{}\n"), +row.hit, +row.t,
                          +row.instance, +row.face, +row.triangle, +row.u, +row.v);
}

}  // namespace

HitFormat hit_format_of(const std::filesystem::path& path) {
    const std::string extension = lowercase(path.extension().string());
    if (extension == ".npy") return HitFormat::npy;
    if (extension != ".csv") fail("the output must end in .csv or .npy: {}", path.string());
    return HitFormat::csv;
}

size_t cast_to_file(const Picker& picker, const RayFile& rays, const Ray& limits,
                    const std::filesystem::path& path) {
    const HitFormat format = hit_format_of(path);
    OutputFile file(path);
    file.write(format == HitFormat::npy
                   ? npy_header(hit_row_fields, fmt::format("({},)", rays.count))
                   : "hit,t,instance,face,triangle,u,v\n");

    const Visibility everything;
    const HitFilter filter = visible_only(picker.scene(), everything);
    constexpr size_t block = 1024;
    std::atomic<size_t> hit_count = 0;
    const auto cast_block = [&](size_t begin, size_t end) {
        Buffer<Ray> batch;
        batch.reserve(end - begin);
        for (const RayRow& row : rays.read(begin, end)) batch.push_back(ray_of(row, limits));
        Buffer<Hit> hits(batch.size());
        nearest_hits(picker.world(), batch, hits, filter);

        Buffer<char> bytes(hits.size() * longest_hit_row);
        char* out = bytes.data();
        for (const Hit& hit : hits) out = append_row(out, row_of(picker.scene(), hit), format);
        bytes.resize(out - bytes.data());
        hit_count +=
            std::count_if(hits.begin(), hits.end(), [](auto& h) { return h.instance != no_id; });
        return bytes;
    };
    parallel_in_order(rays.count, block, cast_block,
                      [&](const Buffer<char>& bytes) { file.write(as_text(bytes)); });
    file.commit();
    return hit_count;
}

}  // namespace triscope
