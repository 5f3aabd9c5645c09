#pragma once

#include <deque>
#include <utility>

#include "learn/figure.h"

namespace triscope::learn {

/// A figure with a history.
class Playground {
public:
    explicit Playground(Figure start) : start_(start), figure_(std::move(start)) {}

    const Figure& figure() const { return figure_; }

    /// Makes a change that can be undone. With `same_gesture` it joins the one before, so that a
    /// whole drag is undone at once.
    void change(Figure to, bool same_gesture = false) {
        if (!same_gesture) gesture_saved_ = false;
        if (to == figure_) return;
        if (!gesture_saved_) undo_.push_back(std::move(figure_));
        if (undo_.size() > most_undos) undo_.pop_front();
        gesture_saved_ = true;
        redo_.clear();
        figure_ = std::move(to);
    }

    /// Changes to a figure that `reset` then goes back to.
    void restart(const Figure& start) {
        start_ = start;
        reset();
    }
    void reset() { change(start_); }
    void undo() { step(undo_, redo_); }
    void redo() { step(redo_, undo_); }

    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    bool can_reset() const { return figure_ != start_; }

private:
    static constexpr size_t most_undos = 500;

    void step(std::deque<Figure>& from, std::deque<Figure>& to) {
        if (from.empty()) return;
        to.push_back(std::exchange(figure_, std::move(from.back())));
        from.pop_back();
        gesture_saved_ = false;
    }

    Figure start_, figure_;
    std::deque<Figure> undo_, redo_;
    bool gesture_saved_ = false;
};

}  // namespace triscope::learn
