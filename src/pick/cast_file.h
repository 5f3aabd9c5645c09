#pragma once

#include "pick/picker.h"
#include "pick/ray_file.h"

namespace triscope {

enum class HitFormat : uint8_t { csv, npy };

/// The format that a file's extension names. Throws Error if it names none.
HitFormat hit_format_of(const std::filesystem::path& path);

/// Casts each ray, with the tmin, tmax and culling of `limits`, and writes a row for it. Returns
/// how many hit.
size_t cast_to_file(const Picker& picker, const RayFile& rays, const Ray& limits,
                    const std::filesystem::path& path);

}  // namespace triscope
