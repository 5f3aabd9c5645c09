#pragma once

#include <optional>
#include <utility>

#include "viewer/jobs.h"

namespace triscope {

/// A value that a background job makes from a key. The last one stays until the next is ready.
template <class Key, class Value>
class Derived {
public:
    explicit Derived(Jobs& jobs) : jobs_(jobs) {}

    /// Starts `make(key, progress)` on another thread, unless this key was the last. A job with a
    /// label is replaced at once. One without, which follows the mouse, is left to finish first.
    template <class Make>
    void want(const Key& key, const std::string& label, Make make) {
        if (wanted_ == key || (label.empty() && job_.running())) return;
        wanted_ = key;
        job_ = jobs_.start(label, [this, key, make](Progress& progress) -> Jobs::Delivery {
            auto made = std::make_shared<const Value>(make(key, progress));
            return [this, key, made] {
                jobs_.discard(std::exchange(value_, made));
                key_ = key;
            };
        });
    }

    void reset() {
        job_.cancel();
        jobs_.discard(std::exchange(value_, nullptr));
        wanted_.reset();
        key_ = {};
    }

    /// Null until the first is ready.
    const std::shared_ptr<const Value>& value() const { return value_; }
    /// What `value` was made from.
    const Key& key() const { return key_; }
    const Job& job() const { return job_; }

private:
    Jobs& jobs_;
    Job job_;
    std::optional<Key> wanted_;
    Key key_{};
    std::shared_ptr<const Value> value_;
};

}  // namespace triscope
