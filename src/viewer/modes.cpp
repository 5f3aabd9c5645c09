#include "viewer/check/check_mode.h"
#include "viewer/inspect_mode.h"
#include "viewer/learn/learn_mode.h"
#include "viewer/mode.h"
#include "viewer/rays/rays_mode.h"

namespace triscope {

std::vector<std::unique_ptr<Mode>> make_modes(Viewer& viewer) {
    std::vector<std::unique_ptr<Mode>> modes;
    modes.push_back(std::make_unique<InspectMode>(viewer));
    modes.push_back(std::make_unique<CheckMode>(viewer));
    modes.push_back(std::make_unique<RaysMode>(viewer));
    modes.push_back(std::make_unique<learn::LearnMode>(viewer));
    return modes;
}

}  // namespace triscope
