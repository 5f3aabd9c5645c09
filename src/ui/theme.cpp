#include "ui/theme.h"

#include <algorithm>

#include "base/embedded.h"
#include "ui/compat.h"

namespace triscope {
namespace {

/// Loaded from the start. Any other character is added when it is first shown.
constexpr const char* usual_symbols = "·×÷−–—±°²³½⅓¼…‘’“”•≤≥≠≈∞→←↑↓✓✗₀₁₂εΔθπ";

/// ImGui sizes a font by its line, which for Inter is this many ems.
constexpr float line_per_em = 1.21F;
constexpr float body_line = 16;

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

Theme::Theme() {
    for (ImWchar c = ' '; c <= '~'; ++c) glyphs_.AddChar(c);
    glyphs_.AddChar(0xfffd);
    glyphs_.AddText(usual_symbols);
}

bool Theme::want_glyphs(const std::string& text) {
    if (imgui_manages_fonts || text.empty()) return false;
    const ImVector<ImU32> before = glyphs_.UsedChars;
    glyphs_.AddText(text.c_str());
    glyphs_missing_ |= !std::equal(before.begin(), before.end(), glyphs_.UsedChars.begin());
    return glyphs_missing_;
}

bool Theme::apply(const Palette& palette, float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    const bool reload = scale != scale_ || glyphs_missing_;
    if (reload) {
        scale_ = scale;
        style = ImGuiStyle();
        set_sizes(style, scale);
        load_fonts();
    }
    set_colors(style, palette);
    return reload;
}

void Theme::load_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.ClearFonts();
    atlas.Clear();
    ranges_.clear();
    glyphs_.BuildRanges(&ranges_);
    glyphs_missing_ = false;

    const auto add = [&](std::string_view name, float line, float drop, bool merge) {
        const std::string_view bytes = embedded(name);
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.MergeMode = merge;
        config.OversampleH = scale_ < 1.5F ? 3 : 2;
        config.GlyphOffset.y = std::round(drop * scale_);
        return atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                          static_cast<int>(bytes.size()), std::round(line * scale_),
                                          &config, ranges_.Data);
    };
    // Each font falls back on the other family for what it lacks.
    const auto text_font = [&](std::string_view name, float line) {
        ImFont* font = add(name, line, 0, false);
        add("fonts/mono", line, 0, true);
        return font;
    };
    fonts_ = {text_font("fonts/body", body_line), text_font("fonts/bold", body_line),
              text_font("fonts/bold", 22), text_font("fonts/body", label_size * line_per_em),
              add("fonts/mono", 14, 1, false)};
    add("fonts/body", 14, 1, true);
    finish_fonts(std::round(body_line * scale_));
}

WithFont::WithFont(const Ui& ui, Font font) { push_font(ui.font(font)); }

WithFont::~WithFont() { ImGui::PopFont(); }

std::string Ui::shown(std::string_view text) {
    std::copy_if(text.begin(), text.end(), std::back_inserter(unusual_text),
                 [](char c) { return (c & 0x80) != 0; });
    return printable(text);
}

}  // namespace triscope
