#include <algorithm>

#include "ui/compat.h"
#include "ui/line_breaks.h"
#include "ui/painter.h"
#include "ui/widgets.h"
#include "viewer/number_text.h"

namespace triscope {
namespace {

/// No more of any one text is laid out.
constexpr size_t longest_text = 4000;

float text_width(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

/// The same, not rounded up, so that widths can be added.
float advance_of(std::string_view text) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size())
        .x;
}

/// `content` made safe, with its lines broken. ImGui would also break a number at its point.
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

bool wants_tooltip(const Ui& ui) {
    return ui.mouse_rests && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
}

float label_column(const Ui& ui) {
    return std::round(std::min(ui.px(88), 0.36F * ImGui::GetContentRegionAvail().x));
}

void rule(Ui& ui) {
    if (ImGui::GetCursorPosY() <= ImGui::GetStyle().WindowPadding.y + 1) return;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const float y = at.y + std::round(ui.px(4));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, y}, {at.x + ImGui::GetContentRegionAvail().x, y + 1}, im_color(ui.palette.border));
    gap(ui, 13);
}

}  // namespace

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

void heading(Ui& ui, std::string_view title) {
    rule(ui);
    text(ui, title, {Font::bold});
}

bool section(Ui& ui, std::string_view title, std::string_view tip, bool open_at_first) {
    rule(ui);
    const WithFont font(ui, Font::bold);
    const ImGuiID id = ImGui::GetID(title.data(), title.data() + title.size());
    bool open = ImGui::GetStateStorage()->GetBool(id, open_at_first);
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFontSize());
    ImGui::PushID(static_cast<int>(id));
    if (ImGui::InvisibleButton("section", size))
        ImGui::GetStateStorage()->SetBool(id, open = !open);
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(min, im_color(ui.palette.text),
                 fitted(ui.shown(title), size.x - ui.px(16)).c_str());
    chevron(ui, {min.x + size.x - ui.px(6), min.y + size.y / 2}, open,
            ImGui::IsItemHovered() ? ui.palette.text : ui.palette.muted);
    tooltip(ui, tip);
    return open;
}

void chevron(const Ui& ui, ImVec2 center, bool down, Rgba color) {
    const auto at = [&](double across, double along) {
        const dvec2 offset = down ? dvec2(across, along) : dvec2(along, across);
        return im_vec(from_im(center) + offset * double{ui.scale} - 0.5);
    };
    for (const double side : {-4, 4})
        ImGui::GetWindowDrawList()->AddLine(at(side, -2), at(0, 2), im_color(color), ui.px(1.4));
}

void swatch(Ui& ui, Rgba color) {
    ImGui::TextUnformatted("");  // It sits where text would, whatever else is on the line.
    const dvec2 min =
        from_im(ImGui::GetItemRectMin()) + dvec2(0, (ImGui::GetFontSize() - ui.px(11)) / 2);
    ImGui::GetWindowDrawList()->AddRectFilled(im_vec(min), im_vec(min + dvec2(ui.px(11))),
                                              im_color(color), ui.px(3));
    ImGui::SameLine(0, ui.px(17));
}

void tooltip(Ui& ui, std::string_view content) {
    if (content.empty() || !wants_tooltip(ui)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.0F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(9), ui.px(6)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(5));
    ImGui::BeginTooltip();
    {
        const WithFont font(ui, Font::small);
        ImGui::PushTextWrapPos(ui.px(380));
        put_text(ui, wrapped(ui, content, ui.px(360)), {});
        ImGui::PopTextWrapPos();
    }
    ImGui::EndTooltip();
    ImGui::PopStyleVar(3);
}

std::string key_for(const Ui& ui, std::string_view command) {
    const Binding* binding =
        ui.viewer.binding_of([&](const Binding& b) { return b.command == command; });
    return binding ? binding->key : "";
}

void command_tooltip(Ui& ui, std::string_view command, std::string_view tip) {
    if (!wants_tooltip(ui)) return;
    const Command* known = ui.viewer.commands().find(command);
    std::string content(tip.empty() && known ? known->help : tip);
    if (const std::string key = key_for(ui, command); !key.empty()) content += "  (" + key + ")";
    tooltip(ui, content);
}

void gap(Ui& ui, double points) {
    ImGui::Dummy({0, 0});
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::Dummy({0, std::round(ui.px(points))});
    ImGui::PopStyleVar();
}

void same_line_if_fits(Ui& /*ui*/, std::string_view next_label) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float needed = style.ItemSpacing.x + text_width(next_label) + 2 * style.FramePadding.x;
    if (ImGui::GetItemRectMax().x + needed <= right) ImGui::SameLine();
}

void row_label(Ui& ui, std::string_view name, const std::optional<Rgba>& color) {
    const float column = label_column(ui);
    const std::string whole = ui.shown(name);
    const std::string cut = fitted(whole, column - ui.px(3));
    put_text(ui, cut, color.value_or(ui.palette.muted));
    if (cut != whole) tooltip(ui, name);
    ImGui::SameLine(0, std::max(column - text_width(cut), 0.0F));
}

void row(Ui& ui, std::string_view name, std::string_view value, std::string_view tip) {
    ImGui::BeginGroup();
    row_label(ui, name);
    // In line with the digits of number rows, which leave room for a sign.
    paragraph(ui, (value.starts_with('-') ? "" : " ") + std::string(value), {Font::mono});
    ImGui::EndGroup();
    tooltip(ui, tip);
}

void number_row(Ui& ui, std::string_view name, std::span<const double> values,
                const std::optional<Rgba>& color, std::string_view tip) {
    row_label(ui, name, color);
    const WithFont font(ui, Font::mono);
    const float digit = text_width("0000000000") / 10;
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    const float column =
        width / static_cast<float>(values.size() == 1 ? 1 : std::max<size_t>(values.size(), 3));
    const int room = static_cast<int>(column / digit - 0.9F);
    ImGui::TextUnformatted("");
    const ImVec2 min = ImGui::GetItemRectMin();
    ImGui::SameLine(0, 0);
    ImGui::PushID(static_cast<int>(ImGui::GetCursorPosY()));
    if (ImGui::InvisibleButton("numbers", {width, ImGui::GetFontSize()}))
        ui.emit(command("copy", exact_text(values)));
    ImGui::PopID();

    for (size_t i = 0; i < values.size(); ++i) {
        // Six or so digits read best; a large coordinate needs all it can get.
        const double size = std::abs(values[i]);
        const int wanted = size >= (values.size() == 1 ? 1e3 : 1e5) ? 17 : size >= 0.01 ? 9 : 11;
        const std::string number = fitted_number(values[i], std::min(room, wanted));
        const float x = min.x + column * static_cast<float>(i) + (number[0] == '-' ? 0 : digit);
        ImGui::GetWindowDrawList()->AddText(
            {x, min.y}, im_color(ImGui::IsItemHovered() ? ui.palette.accent : ui.palette.text),
            number.c_str());
    }
    if (wants_tooltip(ui))
        tooltip(ui, std::string(tip) + (tip.empty() ? "" : "\n") + exact_text(values, "\n") +
                        "\nClick to copy");
}

double width_left(const Ui& ui) { return ImGui::GetContentRegionAvail().x / ui.scale; }

void picture(Ui& ui, const std::shared_ptr<const Image>& image, ImVec2 min, ImVec2 max) {
    if (!image || ui.picture_texture == 0) return;
    ui.picture = image;
    ImGui::GetWindowDrawList()->AddImage(texture_id(ui.picture_texture), min, max);
}

CanvasInput canvas(Ui& ui, const char* id, const Drawing& drawing) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton(id, im_vec(glm::max(drawing.size * double{ui.scale}, 1.0)));
    if (ImGui::IsItemVisible()) paint(ui, *ImGui::GetWindowDrawList(), drawing, origin, ui.scale);
    return {(from_im(ImGui::GetMousePos()) - from_im(origin)) / double{ui.scale},
            ImGui::IsItemHovered(), ImGui::IsItemActivated(),
            ImGui::IsItemActive() && ImGui::IsMousePosValid()};
}

}  // namespace triscope
