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
    void page(Ui& ui);
    bool shrink_to_fit();
    void question(Ui& ui);
    void typed_answer(Ui& ui, const Reading& reading);

    std::string place_;        ///< The step that was last shown.
    size_t answers_seen_ = 0;  ///< To scroll to the feedback on a new one.
    std::string typed_;
    std::string slide_;  ///< What `enlargement_` was found for.
    float enlargement_ = most_enlargement;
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

/// Whether a lesson is being presented: its prose is large, and of the figure's panel only what the
/// step speaks of is left.
inline bool shows_slide(const Ui& ui) {
    return ui.viewer.presenting && learn_mode(ui).course().lesson();
}

/// The weights and the verdict in large type, for under a slide's figure; and its height in points,
/// which is 0 if neither is shown.
void caption(Ui& ui);
double caption_height(const Views& views);

/// Fields for the ray and the corners, or just their numbers while a prediction is awaited.
void ray_fields(Ui& ui);
void corner_fields(Ui& ui);
void history_buttons(Ui& ui);

class LearnPanels : public Panels {
public:
    Layout layout(const Ui& ui) const override;
    void left(Ui& ui) override;
    void right(Ui& ui) override { figure_.show(ui); }
    void bottom(Ui& ui) override { caption(ui); }

private:
    LessonPanel lesson_;
    FigurePanel figure_;
};

}  // namespace triscope::learn
