#include "render/headless.h"

#include <future>

#include "render/canvas.h"
#include "render/context.h"

namespace triscope {

Image headless_picture(const std::function<Frame()>& make_frame) {
    const std::shared_future<Frame> making = std::async(std::launch::async, make_frame);
    auto preparing = std::async(std::launch::async, [making] {
        const std::shared_ptr<const Scene>& scene = making.get().scene;
        return scene ? render::prepare_scene(*scene, render::Detail::still, Progress::unwatched())
                     : render::PreparedScene{};
    });
    const HeadlessContext context;
    render::Tools tools;
    render::Canvas canvas(tools);
    const Frame& frame = making.get();
    canvas.reserve(frame);
    const auto scene = std::make_shared<render::LoadedScene>(preparing.get());
    return canvas.finished(frame, frame.scene ? scene : nullptr);
}

}  // namespace triscope
