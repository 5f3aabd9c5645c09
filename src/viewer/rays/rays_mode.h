#pragma once

#include "viewer/rays/surveys.h"

namespace triscope {

/// Holds one ray still, and shows why each triangle was hit or rejected.
class RaysMode : public Mode {
public:
    explicit RaysMode(Viewer& viewer) : viewer_(viewer) {}

    std::string name() const override { return "rays"; }
    std::string help() const override {
        return "Freeze a ray and see why every triangle was hit or rejected";
    }

    const RaysState& state() const { return state_; }
    /// Null without a ray or a picker.
    const RayFindings* findings() const { return findings_ ? &*findings_ : nullptr; }
    const RaySurveys& surveys() const { return surveys_; }
    /// The ray, triangle and kernel being explained.
    std::optional<TestCase> test() const;
    /// Which step of the test, and of the traversal, is shown.
    size_t step() const;
    size_t traversal_step() const;
    /// What the last search for a leak found, until the ray or the kernel changes.
    const std::string& leak_result() const { return leak_result_; }
    bool seeking_leak() const { return leak_job_.running(); }

    void add_commands(Commands& commands) override;
    void scene_changed(bool reloaded) override;
    void picked() override;
    void selection_changed() override;
    void entered() override { refresh(); }
    void update() override;
    void decorate(Frame& frame) const override;
    void draw(Overlay& overlay) const override;
    Box extent() const override;
    bool marks_selection() const override { return false; }
    void dragged(const Drag& drag) override;
    std::string hint() const override;
    void save(nlohmann::ordered_json& json) const override;
    void restore(const nlohmann::ordered_json& json) override;

private:
    /// Brings `findings_` up to date.
    void refresh();
    /// These throw an Error that says what is missing.
    const RayFindings& current_findings();
    const TriangleReport& current_report();

    /// Takes a new ray, held where it hits or passes the model. Throws Error if it is not valid.
    void hold(const Ray& ray);
    /// Changes the ray, or else the one through the middle of the view.
    void edit_ray(const std::function<void(Ray&)>& change);
    void choose(std::optional<TriangleId> id);
    void show_step(size_t step);
    /// Flies to the triangle if it is a speck or out of sight.
    void bring_near(const TestCase& test);
    void advance(int by);
    void look(std::string_view at);
    void seek_leak();

    void add_ray_commands(Commands& commands);
    void add_view_commands(Commands& commands);
    void add_kernel_commands(Commands& commands);
    void draw_subject(Overlay& overlay, const RayFindings& findings) const;

    Viewer& viewer_;
    RaysState state_;
    std::optional<RayFindings> findings_;
    RaySurveys surveys_;
    Job leak_job_;
    uint64_t leak_seed_ = 0;
    std::string leak_result_;
};

}  // namespace triscope
