#pragma once

#include "io/import.h"

namespace triscope {

/// Makes `Scene::images` from the sources that materials need, and points the materials at them.
/// An image that cannot be had is a warning, and costs only that texture.
void decode_images(Import& import);

}  // namespace triscope
