#pragma once

#include "pick/picker.h"

namespace triscope {

/// What a Picker's `pick` or `pick_all` gives, for a scene that only this ray will meet. One ray
/// rarely pays for a BVH, so it usually goes to every triangle instead.
PickResult pick_once(const std::shared_ptr<const Scene>& scene, const Ray& ray, bool all);

}  // namespace triscope
