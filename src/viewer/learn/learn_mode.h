#pragma once

#include "explain/census.h"
#include "explain/derivation.h"
#include "explain/traversal.h"
#include "learn/course.h"
#include "viewer/latest.h"
#include "viewer/learn/diagrams.h"

namespace triscope::learn {

/// The playground, the lessons and the drill, on a stage of their own.
class LearnMode : public Mode {
public:
    explicit LearnMode(Viewer& viewer) : viewer_(viewer) {}

    std::string name() const override { return "learn"; }
    std::string help() const override {
        return "Lessons and a playground for barycentric coordinates and Möller-Trumbore";
    }

    /// What follows from the figure and its views.
    struct Findings {
        Figure figure;
        Views views;
        const Palette* palette = nullptr;

        std::shared_ptr<const Scene> scene;  ///< With the colours and normals that are shown.
        std::shared_ptr<const Paint> paint;
        OutcomeCounts counts;
        Traversal traversal;
    };

    const Course& course() const { return course_; }
    /// Whether, with no lesson open, the playground's controls show in place of the list.
    bool in_playground() const { return in_playground_; }
    /// The preset that the playground was last set up from, if any.
    const std::string& preset() const { return preset_; }
    Look look() const { return {course_.figure(), course_.views(), !course_.locked()}; }
    const Sheet& sheet() const { return sheet_; }
    const Findings& findings() const { return findings_; }

    /// The steps of the test, less those that the lesson has not come to, and which is drawn.
    std::pair<Derivation, size_t> working() const;
    /// Which step of the traversal is drawn.
    size_t box_step() const;
    /// The built-in lesson after the open one, or null.
    const LessonEntry* next_lesson() const;

    void add_commands(Commands& commands) override;
    Stage* own_stage() override { return &stage_; }
    void entered() override;
    void update() override;
    void decorate(Frame& frame) const override;
    Box extent() const override;
    void draw(Overlay& overlay) const override;
    bool marks_selection() const override { return false; }
    bool clicked(const dvec2& pixel) override;
    void dragged(const Drag& drag) override;
    std::string hint() const override;
    void save(nlohmann::ordered_json& json) const override;
    void restore(const nlohmann::ordered_json& json) override;

private:
    using WashKey = std::tuple<Camera, TestCase, const Palette*>;

    /// Brings `findings_` and the stage up to date.
    void refresh();
    /// Shows this mode, with both views fitted to the figure.
    void present();
    /// Changes the figure, and refits the views only if it has left them.
    void edit(const std::function<void(Figure&)>& change);
    void keep_in_sight();
    void move_handle(std::string_view handle, const dvec3& to, bool first);
    /// Where a ray from the camera meets the studied triangle's plane, unless it is all but edge
    /// on.
    std::optional<dvec3> on_plane(const Ray& ray) const;

    void answer(const std::function<void()>& give);
    void advance();
    void send_selection();
    void seek_leak();

    void add_lesson_commands(Commands& commands);
    void add_playground_commands(Commands& commands);
    void add_export_commands(Commands& commands);

    Viewer& viewer_;
    Course course_;
    bool in_playground_ = false;
    std::string preset_ = "centre";
    std::optional<size_t> working_step_, box_step_;
    uint64_t leak_seed_ = 0;

    Stage stage_;
    Sheet sheet_;
    /// Until the user moves it, the camera is refitted whenever the viewport changes size.
    std::optional<Camera> fitted_;
    Findings findings_;
    Latest<WashKey, std::shared_ptr<const Image>> wash_;
};

}  // namespace triscope::learn
