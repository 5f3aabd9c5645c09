#pragma once

#include <optional>
#include <utility>

#include "viewer/viewer.h"

namespace triscope {

/// A value worked out in the background from a key that may keep changing, as in a drag. The last
/// value stays until the next is ready.
template <class Key, class Value>
class Latest {
public:
    /// Starts `make(key, progress)` on another thread, unless this key was the last. Work on an
    /// older key is left to finish if it has run for less than `patience` seconds, so that a key
    /// which changes every frame still gives values. `label` is as for `Jobs::start`.
    template <class Make>
    void want(Viewer& viewer, const Key& key, Make make, double patience, const char* label = "") {
        if (wanted_ == key || (job_.running() && viewer.now() < started_ + patience)) return;
        wanted_ = key;
        started_ = viewer.now();
        jobs_ = &viewer.jobs();
        job_ = jobs_->start(label, [this, key, make](Progress& progress) -> Jobs::Delivery {
            return [this, key, made = std::make_shared<const Value>(make(key, progress))] {
                jobs_->discard(std::exchange(value_, made));
                key_ = key;
            };
        });
    }

    /// Stops the work, and frees the value on another thread.
    void reset() {
        job_.cancel();
        if (value_) jobs_->discard(std::exchange(value_, nullptr));
        wanted_.reset();
        key_ = {};
    }

    /// Null until the first is ready.
    const std::shared_ptr<const Value>& value() const { return value_; }
    /// What `value` was made from.
    const Key& key() const { return key_; }
    const Job& job() const { return job_; }

private:
    Jobs* jobs_ = nullptr;
    Job job_;
    double started_ = 0;
    std::optional<Key> wanted_;
    Key key_{};
    std::shared_ptr<const Value> value_;
};

}  // namespace triscope
