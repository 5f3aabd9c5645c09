#include "ui/theme.h"

#include "ui/ui.h"

namespace triscope {
namespace {

ImVec4 im_vec4(Rgba color) { return ImGui::ColorConvertU32ToFloat4(im_color(color)); }

void set_colors(ImGuiStyle& style, const Palette& palette) {
    const auto set = [&](Rgba color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = im_vec4(color);
    };
    const auto mix = [](Rgba a, Rgba b, double share) {
        return Rgba(glm::mix(dvec4(a), dvec4(b), share));
    };
    const Rgba hovered = mix(palette.field, palette.text, 0.09);
    const Rgba pressed = mix(palette.field, palette.text, 0.17);
    const bool dark = palette.panel.g < 128;
    set(palette.text, {ImGuiCol_Text});
    set(palette.muted, {ImGuiCol_TextDisabled});
    set(palette.panel, {ImGuiCol_WindowBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(dark ? mix(palette.panel, palette.field, 0.4) : palette.plate, {ImGuiCol_PopupBg});
    set(Rgba(0), {ImGuiCol_ChildBg, ImGuiCol_MenuBarBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow,
                  ImGuiCol_TableRowBg});
    set(palette.border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderStrong});
    set(faded(palette.border, 0.6), {ImGuiCol_TableBorderLight});
    set(faded(palette.text, 0.03), {ImGuiCol_TableRowBgAlt});
    set(palette.field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    set(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                  ImGuiCol_TabHovered});
    set(pressed, {ImGuiCol_ButtonActive, ImGuiCol_ScrollbarGrab});
    set(palette.muted, {ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(faded(palette.accent, 0.24), {ImGuiCol_Header});
    set(faded(palette.accent, 0.15), {ImGuiCol_HeaderHovered});
    set(faded(palette.accent, 0.34), {ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(faded(palette.accent, 0.5), {ImGuiCol_SliderGrab});
    set(faded(palette.accent, 0.7), {ImGuiCol_SliderGrabActive});
    set(palette.accent, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram, ImGuiCol_SeparatorHovered,
                         ImGuiCol_SeparatorActive});
    set(Rgba(0, 0, 0, dark ? 130 : 70), {ImGuiCol_ModalWindowDimBg});
}

void set_sizes(ImGuiStyle& style, float scale) {
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {6, 2};
    style.ScrollbarSize = 11;
    style.GrabMinSize = 10;
    style.WindowRounding = 8;
    style.PopupRounding = 6;
    style.ChildRounding = 5;
    style.FrameRounding = 5;
    style.GrabRounding = 4;
    style.ScaleAllSizes(scale);
    style.DisabledAlpha = 0.45F;
}

}  // namespace

void apply_theme(const Palette& palette, float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle();
    set_sizes(style, scale);
    set_colors(style, palette);
}

}  // namespace triscope
