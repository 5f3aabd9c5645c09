#pragma once

#include <optional>

#include "viewer/viewer.h"

namespace triscope {

/// A value worked out in the background from a key that keeps changing, as in a drag. The last
/// value stays until the next is ready.
template <class Key, class Value>
class Latest {
public:
    using Work = Value (*)(const Key&, Progress&);

    /// Work on an older key may finish if it has run for less than `patience` seconds, so that a
    /// key which changes every frame still gives values.
    void want(Viewer& viewer, const Key& key, Work work, double patience, const char* label = "") {
        if (asked_ == key || (job_.running() && viewer.now() < started_ + patience)) return;
        asked_ = key;
        started_ = viewer.now();
        job_ = viewer.jobs().start(label, [this, key, work](Progress& progress) -> Jobs::Delivery {
            return [this, key, value = work(key, progress)] { done_ = {key, value}; };
        });
    }

    /// Null until there is one.
    const Value* value() const { return done_ ? &done_->second : nullptr; }
    const Key* key() const { return done_ ? &done_->first : nullptr; }
    const Value* value_for(const Key& key) const {
        return done_ && done_->first == key ? value() : nullptr;
    }

private:
    std::optional<Key> asked_;
    std::optional<std::pair<Key, Value>> done_;
    Job job_;
    double started_ = 0;
};

}  // namespace triscope
