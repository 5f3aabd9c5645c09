#include <algorithm>

#include "ui/line_breaks.h"
#include "ui/widgets/parts.h"

namespace triscope {
namespace {

/// No more of any one text is laid out.
constexpr size_t longest_text = 4000;

/// Not rounded up as `text_width` is, so that widths can be added.
float advance_of(std::string_view text) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

}  // namespace

float text_width(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

std::string wrapped(Ui& ui, std::string_view content, float pixels) {
    content = content.substr(0, longest_text);
    std::string lines;
    for (size_t start = 0; start <= content.size();) {
        const size_t end = std::min(content.find('\n', start), content.size());
        if (start > 0) lines += '\n';
        lines += broken_lines(ui.shown(content.substr(start, end - start)), pixels - 2, advance_of);
        start = end + 1;
    }
    return lines;
}

void put_text(const Ui& ui, const std::string& text, const std::optional<Rgba>& color) {
    ImGui::PushStyleColor(ImGuiCol_Text, im_color(color.value_or(ui.palette.text)));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
}

std::string fitted(std::string content, float pixels) {
    if (content.size() <= longest_text && text_width(content) <= pixels + 0.5F) return content;
    size_t fits = 0;
    for (size_t step = 1024; step > 0; step /= 2)
        if (fits + step < content.size() &&
            text_width(content.substr(0, fits + step) + "…") <= pixels)
            fits += step;
    while (fits > 0 && (content[fits] & 0xc0) == 0x80) --fits;
    // Part of a number would read as another, so all of it goes.
    if (const std::string_view numeric = "0123456789.e-";
        fits > 0 && numeric.find(content[fits]) != numeric.npos) {
        const size_t run = content.find_last_not_of(numeric, fits - 1) + 1;
        fits = std::min(fits, content.find_first_of("0123456789-", run));
    }
    content.resize(fits);
    return content + "…";
}

void text(Ui& ui, std::string_view content, const TextStyle& style) {
    const WithFont font(ui, style.font);
    const std::string whole = ui.shown(content.substr(0, longest_text));
    const std::string cut = fitted(whole, ImGui::GetContentRegionAvail().x);
    put_text(ui, cut, style.color);
    if (cut != whole) tooltip(ui, content);
}

void paragraph(Ui& ui, std::string_view content, const TextStyle& style) {
    const WithFont font(ui, style.font);
    ImGui::PushTextWrapPos(0);
    put_text(ui, wrapped(ui, content, ImGui::GetContentRegionAvail().x), style.color);
    ImGui::PopTextWrapPos();
}

void note(Ui& ui, std::string_view content) {
    paragraph(ui, content, {Font::small, ui.palette.muted});
}

void callout(Ui& ui, std::string_view content, Rgba color) {
    const dvec2 padding(ui.px(11), ui.px(7));
    const float width = std::max(ImGui::GetContentRegionAvail().x, ui.px(40));
    const auto wrap = static_cast<float>(width - 1.7 * padding.x);
    const std::string lines = wrapped(ui, content, wrap);
    const dvec2 min = from_im(ImGui::GetCursorScreenPos());
    const dvec2 size(width,
                     ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap).y + 2 * padding.y);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im_vec(min), im_vec(min + size), im_color(faded(color, 0.13)), ui.px(4));
    list.AddRectFilled(im_vec(min), im_vec(min + dvec2(ui.px(3), size.y)), im_color(color),
                       ui.px(1));
    list.AddText(nullptr, 0, im_vec(min + padding), im_color(ui.palette.text), lines.c_str(),
                 nullptr, wrap);
    ImGui::Dummy(im_vec(size));
}

void swatch(Ui& ui, Rgba color) {
    ImGui::TextUnformatted("");  // It sits where text would, whatever else is on the line.
    const dvec2 min =
        from_im(ImGui::GetItemRectMin()) + dvec2(0, (ImGui::GetFontSize() - ui.px(11)) / 2);
    ImGui::GetWindowDrawList()->AddRectFilled(im_vec(min), im_vec(min + dvec2(ui.px(11))),
                                              im_color(color), ui.px(3));
    ImGui::SameLine(0, ui.px(17));
}

}  // namespace triscope
