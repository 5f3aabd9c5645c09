#include "ui/panels.h"

namespace triscope {

std::unique_ptr<Panels> make_panels([[maybe_unused]] std::string_view mode) {
    return std::make_unique<Panels>();
}

}  // namespace triscope
