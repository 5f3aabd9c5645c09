#pragma once

#include "ui/panels.h"
#include "viewer/learn/learn_mode.h"

namespace triscope::learn {

inline const LearnMode& learn_mode(const Ui& ui) { return ui.viewer.mode<LearnMode>(); }

/// The open step: its prose, its question, and how that was answered.
class LessonPanel {
public:
    void show(Ui& ui);

private:
    void question(Ui& ui);
    void typed_answer(Ui& ui, const Reading& reading);

    std::string typed_;
    std::string typed_for_;    ///< The step that `typed_` belongs to.
    size_t answers_seen_ = 0;  ///< To scroll to the feedback on a new one.
};

/// The flat diagrams, and the numbers that the views call for.
class FigurePanel {
public:
    void show(Ui& ui);

private:
    void plane_canvas(Ui& ui, const glm::ivec2& size);
    void export_rows(Ui& ui);

    std::string grip_;  ///< The handle being dragged.
    dvec2 last_mouse_{0};
    std::string png_size_ = "1600x1200";
};

/// Fields for the ray and the corners; they only show while a prediction is awaited.
void ray_fields(Ui& ui);
void corner_fields(Ui& ui);
void history_buttons(Ui& ui);

class LearnPanels : public Panels {
public:
    Layout layout(const Ui& ui) const override;
    void left(Ui& ui) override;
    void right(Ui& ui) override { figure_.show(ui); }

private:
    LessonPanel lesson_;
    FigurePanel figure_;
};

}  // namespace triscope::learn
