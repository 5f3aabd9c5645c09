#include "viewer/check/coloring.h"

#include "base/error.h"

namespace triscope {
namespace {

void add_rectangle(Drawing& drawing, const dvec2& min, const dvec2& max, Rgba color) {
    drawing.polygon({min, {max.x, min.y}, max, {min.x, max.y}}, color);
}

/// A strip of the colours, with three values under it.
void add_ramp(Drawing& drawing, const ColorField& field, const dvec2& min, const dvec2& max,
              const Palette& palette) {
    constexpr int steps = 48;
    for (int i = 0; i < steps; ++i)
        add_rectangle(drawing, {std::lerp(min.x, max.x, 1.0 * i / steps), min.y},
                      {std::min(std::lerp(min.x, max.x, (i + 1.6) / steps), max.x), max.y},
                      ramp((i + 0.5) / steps));
    // Enough digits to tell the ends apart, as survey coordinates need.
    const double spread =
        std::abs(field.high - field.low) / std::max(std::abs(field.low), std::abs(field.high));
    const int digits =
        spread > 0 ? 3 + static_cast<int>(std::clamp(-std::log10(spread), 0.0, 12.0)) : 6;
    for (const double fraction : {0.0, 1.0, 0.5}) {
        const std::string text = fmt::format("{:.{}g}", field.value_at(fraction), digits);
        const double inset = (0.5 - fraction) * 7.2 * static_cast<double>(text.size());
        if (fraction != 0.5 || digits < 6)
            drawing.label({std::lerp(min.x, max.x, fraction) + inset, max.y + 11}, text,
                          palette.text, dvec2(0), false);
    }
}

}  // namespace

Rgba level_color(const ColorField& field, int level, const Palette& palette) {
    if (level == ColorField::no_level) return Rgba(0);
    return field.categories ? palette.series[level % palette.series.size()]
                            : ramp((level + 0.5) / ColorField::level_count);
}

std::string category_text(const ColorField& field, int level) {
    const auto& names = field.names[level];
    if (names.empty()) return {};
    return names[0] + (names.size() > 1 ? ", " + names[1] : "") + (names.size() > 2 ? ", …" : "");
}

Drawing histogram_drawing(const ColorField& field, const dvec2& size, const Palette& palette) {
    Drawing drawing{.size = size};
    std::array<uint64_t, ColorField::level_count / levels_in_bar> bars{};
    for (int level = 0; level < ColorField::level_count; ++level)
        bars[level / levels_in_bar] += field.counts[level];
    const double floor = size.y - 34, width = size.x / bars.size();
    // Heights go by the square root, so that a few outliers still show beside the bulk.
    const double tallest = std::sqrt(std::ranges::max(bars));
    for (size_t i = 0; i < bars.size(); ++i) {
        if (bars[i] == 0) continue;
        const double height = std::max(2.0, floor * std::sqrt(bars[i]) / tallest);
        add_rectangle(drawing, {i * width + 0.5, floor - height}, {(i + 1) * width - 0.5, floor},
                      faded(palette.muted, 0.8));
    }
    add_ramp(drawing, field, {0, floor + 3}, {size.x, floor + 13}, palette);
    return drawing;
}

void Coloring::add_commands(Commands& commands) {
    commands.add(
        "color-by", {Param::choice({"none", "face", "vertex"}), Param::text("column").optional()},
        "Colour the mesh by a column of the face or vertex table", [this](const Args& args) {
            std::optional<Source> chosen;
            if (args.text(0) != "none") {
                chosen = {args.text(0) == "face" ? Domain::face : Domain::vertex,
                          args.has(1) ? args.text(1) : ""};
                std::string names;
                for (const Source& known : sources_)
                    if (known.domain == chosen->domain) names += " " + known.name;
                if (std::ranges::count(sources_, *chosen) == 0)
                    fail("the {} columns to colour by are:{}", args.text(0), names);
            }
            if (chosen != source_) range_.reset();
            source_ = chosen;
        });
    commands.add(
        "color-range", {Param::numbers("low,high", 2).optional()},
        "Spread the colours over these values, or else over all",
        [this](const Args& args) { args.has(0) ? set_range(args.pair(0)) : clear_range(); });
    for (const int end : {0, 1})
        commands.add(end == 0 ? "color-low" : "color-high", {Param::number("value")},
                     "Move one end of the colours' range", [this, end](const Args& args) {
                         if (!field()) fail("colour the mesh by a column first");
                         dvec2 range(field()->low, field()->high);
                         range[end] = args.number(0);
                         set_range(range);
                     });
}

void Coloring::set_range(const dvec2& range) {
    if (!(range.x < range.y)) fail("the low end must be below the high end");
    range_ = range;
}

void Coloring::reset() {
    painted_.reset();
    list_sources();
    if (!source_ || std::ranges::count(sources_, *source_) > 0) return;
    source_.reset();
    range_.reset();
}

void Coloring::list_sources() {
    const auto& scene = viewer_.model().scene;
    sources_.clear();
    if (scene->triangle_count() > 0) sources_.push_back({Domain::face, "component"});
    for (const Domain domain : {Domain::face, Domain::vertex}) {
        // Meshes with the same kinds of data have the same columns, and a scene may have many.
        uint64_t seen = 0;
        for (uint32_t i = 0; i < scene->meshes.size(); ++i) {
            const Mesh& mesh = scene->meshes[i];
            const uint64_t shape = uint64_t{1}
                                   << (mesh.normals.empty() + 2 * mesh.uvs.empty() +
                                       4 * mesh.colors.empty() + 8 * mesh.all_triangles() +
                                       16 * mesh.materials.empty());
            if ((std::exchange(seen, seen | shape) & shape) != 0 && mesh.properties.empty())
                continue;
            for (const TableColumn& column : make_table(scene, nullptr, i, domain).columns)
                if (column.type != TableColumn::Type::list &&
                    std::ranges::count(sources_, Source{domain, column.name}) == 0)
                    sources_.push_back({domain, column.name});
        }
    }
}

void Coloring::update(const std::shared_ptr<const Report>& report) {
    if (!source_) return painted_.reset();
    const Key key{*source_, range_, source_->name == "component" ? report : nullptr,
                  &viewer_.palette()};
    const auto paint = [scene = viewer_.model().scene](const Key& k, Progress& progress) {
        Painted painted{
            make_field(scene, k.report, k.source.domain, k.source.name, k.range, progress)};
        painted.paint.kind = k.source.domain == Domain::face ? Paint::Kind::mesh_triangles
                                                             : Paint::Kind::mesh_vertices;
        painted.paint.indices = std::move(painted.field.levels);
        for (int level = 0; level <= ColorField::no_level; ++level)
            painted.paint.palette.push_back(level_color(painted.field, level, *k.palette));
        return painted;
    };
    painted_.want(viewer_, key, paint, 0, "Colouring");
}

void Coloring::decorate(Frame& frame) const {
    if (const auto& painted = painted_.value()) frame.paint = {painted, &painted->paint};
}

void Coloring::draw(Overlay& overlay) const {
    const ColorField* shown = field();
    if (!shown) return;
    Drawing& drawing = overlay.drawing();
    const Palette& palette = overlay.palette();
    const dvec2 corner(14, 14);
    const std::string title =
        fmt::format("{} {}{}", shown->domain == Domain::face ? "face" : "vertex", shown->name,
                    shown->logarithmic ? " (log)" : "");
    if (!shown->categories) {
        add_rectangle(drawing, corner, corner + dvec2(220, 62), faded(palette.plate, 0.85));
        drawing.label(corner + dvec2(110, 14), title, palette.text, dvec2(0), false);
        return add_ramp(drawing, *shown, corner + dvec2(10, 27), corner + dvec2(210, 37), palette);
    }
    dvec2 at = corner + dvec2(6, 10);
    drawing.label(at - dvec2(10, 0), title, palette.text, {1, 0});
    for (int level = 0; level < ColorField::category_levels; ++level) {
        if (shown->counts[level] == 0) continue;
        at.y += 24;
        drawing.dot(at, level_color(*shown, level, palette), 6);
        drawing.label(at + dvec2(4, 0), category_text(*shown, level), palette.text, {1, 0});
    }
}

}  // namespace triscope
