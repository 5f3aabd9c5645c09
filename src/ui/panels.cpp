#include "ui/panels.h"

#include "ui/check/check_panels.h"
#include "ui/learn/learn_panels.h"
#include "ui/rays/rays_panels.h"

namespace triscope {

std::unique_ptr<Panels> make_panels(std::string_view mode) {
    if (mode == "check") return std::make_unique<CheckPanels>();
    if (mode == "rays") return std::make_unique<RaysPanels>();
    if (mode == "learn") return std::make_unique<learn::LearnPanels>();
    return std::make_unique<Panels>();
}

}  // namespace triscope
