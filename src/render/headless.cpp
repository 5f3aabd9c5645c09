#include "render/headless.h"

#include <future>

#include "render/canvas.h"
#include "render/context.h"

namespace triscope {

Image headless_picture(const std::function<Frame()>& make_frame) {
    Frame frame;
    auto preparing = std::async(std::launch::async, [&] {
        frame = make_frame();
        return frame.scene ? render::prepare_scene(frame.scene, false, Progress::unwatched())
                           : render::PreparedScene{};
    });
    const HeadlessContext context;
    render::Tools tools;
    const auto scene = std::make_shared<render::LoadedScene>(preparing.get());
    return render::Canvas(tools).finished(frame, frame.scene ? scene : nullptr);
}

}  // namespace triscope
