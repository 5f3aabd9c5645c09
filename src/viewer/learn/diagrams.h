#pragma once

#include "viewer/learn/figure_cameras.h"
#include "viewer/learn/figure_marks.h"

// The flat pictures of a figure, for the panel and for PNG and SVG files.

namespace triscope::learn {

enum class Diagram : uint8_t { plane, uv, normal, texture };

constexpr std::array<std::string_view, 4> diagram_names = {"plane", "uv", "normal", "texture"};

/// Whether these views call for the diagram.
bool is_shown(Diagram diagram, const Look& look);

/// Its height over its width.
double diagram_aspect(Diagram diagram);

/// The triangle's plane seen square on, with its handles.
Overlay plane_overlay(const Look& look, const Sheet& sheet, const glm::ivec2& size,
                      const Palette& palette);

Drawing diagram_drawing(Diagram diagram, const Look& look, const Sheet& sheet,
                        const glm::ivec2& size, const Palette& palette);

/// What one square of a chequered image covers of the studied triangle.
struct CheckerCell {
    std::vector<dvec3> corners;  ///< As weights.
    Rgba color{255};
};
std::vector<CheckerCell> checker_cells(const Figure& figure);

/// Red, green and blue from 0 to 1 as a colour to draw with.
Rgba to_rgba(const dvec3& color);

}  // namespace triscope::learn
