#include "ui/ui.h"

#include <algorithm>

#include "ui/compat.h"

namespace triscope {

WithFont::WithFont(const Ui& ui, Font font) { push_font(ui.font(font), ui.font_factor); }

WithFont::~WithFont() { ImGui::PopFont(); }

std::string Ui::shown(std::string_view text) {
    std::copy_if(text.begin(), text.end(), std::back_inserter(unusual_text),
                 [](char c) { return (c & 0x80) != 0; });
    return printable(text);
}

Enlarged::Enlarged(Ui& ui, float factor) : ui_(ui), scale_before_(ui.scale) {
    if (!ui.viewer.presenting) return;
    std::swap(ui.fonts, ui.large_fonts);
    ui.font_factor = factor / most_enlargement;
    ui.scale *= factor;
    push_font(ui.font(Font::body), ui.font_factor);
    const auto grown = [&](ImVec2 size) {
        return im_vec(glm::round(from_im(size) * double{factor}));
    };
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, grown(ImGui::GetStyle().FramePadding));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, grown(ImGui::GetStyle().ItemSpacing));
}

Enlarged::~Enlarged() {
    if (!ui_.viewer.presenting) return;
    ImGui::PopStyleVar(2);
    ImGui::PopFont();
    ui_.scale = scale_before_;
    ui_.font_factor = 1;
    std::swap(ui_.fonts, ui_.large_fonts);
}

}  // namespace triscope
