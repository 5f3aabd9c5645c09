#pragma once

#include <assimp/scene.h>

#include "base/os/child_process.h"
#include "io/import.h"

/// A function of Assimp's C interface. The library is loaded on first use and only by the child
/// process, so that no other start of the program pays for it.
#define TRISCOPE_ASSIMP(function) \
    reinterpret_cast<decltype(&(function))>(library_symbol(TRISCOPE_ASSIMP_LIBRARY, #function))

namespace triscope {

/// Runs Assimp with no post-processing, letting it read only what `import.access` allows. The
/// result lives as long as the process. Throws Error.
const aiScene& run_assimp(Import& import);

}  // namespace triscope
