#pragma once

#include "check/explore/field.h"
#include "viewer/latest.h"
#include "viewer/viewer.h"

namespace triscope {

/// Paints the model by a column of its tables.
class Coloring {
public:
    struct Source {
        Domain domain = Domain::face;
        std::string name;

        bool operator==(const Source&) const = default;
    };

    explicit Coloring(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    void reset();
    void clear_range() { range_.reset(); }
    void update(const std::shared_ptr<const Report>& report);
    void decorate(Frame& frame) const;
    /// The legend.
    void draw(Overlay& overlay) const;

    /// What the model can be coloured by.
    const std::vector<Source>& sources() const { return sources_; }
    const std::optional<Source>& source() const { return source_; }
    const std::optional<dvec2>& range() const { return range_; }
    /// What is painted, without its levels; null if nothing is yet.
    const ColorField* field() const {
        return painted_.value() ? &painted_.value()->field : nullptr;
    }

private:
    struct Key {
        Source source;
        std::optional<dvec2> range;
        std::shared_ptr<const Report> report;
        const Palette* palette = nullptr;

        bool operator==(const Key&) const = default;
    };
    struct Painted {
        ColorField field;
        Paint paint;
    };

    void list_sources();
    void set_range(const dvec2& range);

    Viewer& viewer_;
    std::vector<Source> sources_;
    std::optional<Source> source_;
    std::optional<dvec2> range_;
    Latest<Key, Painted> painted_;
};

Rgba level_color(const ColorField& field, int level, const Palette& palette);

/// "3, 11, …": the values that have a level of a field of categories.
std::string category_text(const ColorField& field, int level);

/// Bars for how many elements have each colour, over the colours and their values.
Drawing histogram_drawing(const ColorField& field, const dvec2& size, const Palette& palette);

/// The levels in each bar of it.
constexpr int levels_in_bar = 5;

}  // namespace triscope
