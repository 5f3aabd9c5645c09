#pragma once

#include <bitset>
#include <map>

#include "check/report.h"
#include "viewer/latest.h"
#include "viewer/viewer.h"

namespace triscope {

/// The check of the model, and the walk through what it found.
class Findings {
public:
    /// How many findings of a kind the window lists.
    static constexpr size_t most_listed = 100'000;
    /// How many marks of a kind an overlay draws, over all instances.
    static constexpr size_t most_drawn = 500'000;

    explicit Findings(Viewer& viewer) : viewer_(viewer) {}
    void add_commands(Commands& commands);

    /// Checks the model in the background.
    void start();
    void reset();
    void forget_weld_distance() { weld_.distance = 0; }
    void update();
    void decorate(Frame& frame) const;
    void draw(Overlay& overlay) const;
    /// Its part of the mode's part of a bookmark.
    void save(nlohmann::ordered_json& json) const;
    void restore(const nlohmann::ordered_json& json);

    /// Goes to the next finding or the one before, on into other kinds, and around.
    void step(bool forwards);
    /// Stops marking the current finding once the user has selected something else.
    void selection_changed() { marked_ = false; }

    /// Null until the check is done.
    const std::shared_ptr<const Report>& report() const { return report_.value(); }
    /// Null unless it is running.
    const Progress* progress() const { return report_.job().progress(); }
    const Weld& weld() const { return weld_; }

    /// The kind whose findings are listed: the chosen one; or else cracks, if only they keep the
    /// surface open; or else the gravest that has any.
    std::optional<Defect> kind() const;
    /// Which of them was last gone to.
    std::optional<size_t> index() const;
    /// That finding while it is marked, or null.
    const Finding* marked() const;

    /// Whether every finding of a kind is marked on the mesh.
    bool shown(Defect kind) const;
    /// Whether its overlay has more marks than are drawn.
    bool partly_drawn(Defect kind) const;
    Rgba color(Defect kind) const;

private:
    using Kinds = std::bitset<defect_kinds>;
    struct LayerKey {
        std::shared_ptr<const Report> report;
        Kinds kinds;
        Visibility visibility;
        const Palette* palette = nullptr;

        bool operator==(const LayerKey&) const = default;
    };

    struct Layers {
        std::vector<std::shared_ptr<const Layer>> list;
        Kinds cut_short;
    };

    const Report& required_report() const;
    void go_to(Defect kind, size_t index);

    Viewer& viewer_;
    Weld weld_;
    Latest<Weld, Report> report_;
    Latest<LayerKey, Layers> layers_;
    std::map<Defect, bool> chosen_;  ///< The kinds that the user has shown or hidden.
    std::optional<Defect> kind_;
    std::optional<size_t> index_;
    bool marked_ = false;
};

}  // namespace triscope
