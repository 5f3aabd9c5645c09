#pragma once

#include <string>

#include "pick/hit_record.h"

namespace triscope {

/// The object `pick --json` and `--print-picks` print, on one line.
std::string pick_json(const PickResult& result);

/// The same for people, at full precision.
std::string pick_text(const PickResult& result);

/// The options that repeat a ray on the command line: "--ray 0,0,1,0,0,-1 --tmax=2".
std::string ray_arguments(const Ray& ray);

}  // namespace triscope
