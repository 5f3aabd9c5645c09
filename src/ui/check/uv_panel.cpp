#include <fmt/core.h>

#include "scene/texture.h"
#include "ui/check/check_panels.h"
#include "ui/compat.h"
#include "ui/painter.h"
#include "ui/widgets.h"
#include "viewer/check/check_mode.h"

namespace triscope {
namespace {

/// Turns what the mouse does to the last item into commands.
void steer_uv_view(Ui& ui, const UvView& view, const UvWindow& window, const dvec2& origin) {
    const ImGuiIO& io = ImGui::GetIO();
    const dvec2 under = window.to_uv((from_im(io.MousePos) - origin) / double{ui.scale});
    const bool dragged =
        io.MouseDragMaxDistanceSqr[0] > io.MouseDragThreshold * io.MouseDragThreshold;
    if (ImGui::IsItemActive() && dragged && from_im(io.MouseDelta) != dvec2(0))
        ui.emit(command("uv-look",
                        view.center() - from_im(io.MouseDelta) / double{ui.scale} * window.step(),
                        view.span()));
    if (!ImGui::IsItemHovered()) return;
    if (ImGui::IsItemDeactivated() && !dragged) ui.emit(command("uv-pick", under));
    if (io.MouseWheel == 0) return;
    const double factor = std::pow(0.8, std::clamp(io.MouseWheel, -10.0F, 10.0F));
    ui.emit(command("uv-look", glm::mix(under, view.center(), factor), view.span() * factor));
}

void uv_canvas(Ui& ui, const UvView& view) {
    const int side = static_cast<int>(std::clamp(width_left(ui), 16.0, 900.0));
    const float pixels = std::round(ui.px(side));
    if (const int wanted = std::clamp(static_cast<int>(pixels), 16, 4096);
        wanted != view.resolution())
        ui.emit(command("uv-resolution", wanted));

    // A window of its own, which keeps the wheel from scrolling the panel.
    ImGui::SetNextWindowContentSize({pixels, pixels + 1});
    if (begin_child("uv", {pixels, pixels}, false, ImGuiWindowFlags_NoScrollbar)) {
        const dvec2 origin = from_im(ImGui::GetWindowPos());
        const UvWindow window = view.window(side);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(im_vec(origin), im_vec(origin + double{pixels}),
                           im_color(ui.palette.field));
        if (view.picture()) {
            // It is stretched to its place in the view while the next is being drawn.
            const UvWindow& drawn = view.picture_window();
            const auto placed = [&](const dvec2& at) {
                return im_vec(origin + glm::clamp(window.to_pixel(drawn.to_uv(at)), -1e5, 1e5) *
                                           (pixels / static_cast<double>(side)));
            };
            picture(ui, view.picture(), placed(dvec2(0)), placed(drawn.size));
        }
        paint(ui, list, view.marks(side), im_vec(origin), ui.scale);
        ImGui::InvisibleButton("canvas", {pixels, pixels});
        steer_uv_view(ui, view, window, origin);
        tooltip(ui, "Click to select the face there, drag to pan, and turn the wheel to zoom");
    }
    end_child();
}

}  // namespace

void uv_panel(Ui& ui, const CheckMode& mode) {
    const auto& layout = mode.uv.layout();
    if (!layout) return note(ui, "This mesh has no texture coordinates.");
    const auto& selection = ui.viewer.model().selection;
    const Image* image = layout->image();
    uv_canvas(ui, mode.uv);
    button(ui, "Fit all", "uv-frame all");
    ImGui::SameLine();
    button(ui, "Fit face", "uv-frame selection",
           {.enabled = selection && selection->face != no_id});
    ImGui::SameLine();
    button(ui, "Fly there", "frame", {.enabled = selection.has_value()});
    note(ui, fmt::format(
                 "{} · V runs {}",
                 image ? fmt::format("{} · {} × {}", image->name.empty() ? "Image" : image->name,
                                     image->width, image->height)
                       : "No texture",
                 layout->scene->uv_origin_top ? "down" : "up"));
    if (!selection || !selection->hit || !selection->hit->uv)
        return note(ui, "Click the mesh or the layout to see the same point in both.");

    const dvec2 uv = selection->hit->uv->value;
    number_row(ui, "Texture UV", uv, {}, "Interpolated, in the file's own convention");
    if (!image) return;
    const glm::ivec2 texel = texel_at(*layout->material, *image, uv);
    const Rgba color = image->pixels[size_t{1} * texel.y * image->width + texel.x];
    row(ui, "Texel", fmt::format("{}, {}", texel.x, texel.y),
        "Column and row of the image, from 0 at its top left");
    row(ui, "RGBA", fmt::format("{}, {}, {}, {}", color.r, color.g, color.b, color.a),
        "The texel as stored, from 0 to 255");
    ImGui::SameLine();
    swatch(ui, {color.r, color.g, color.b, 255});
    ImGui::NewLine();
}

}  // namespace triscope
