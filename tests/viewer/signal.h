#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace triscope {

/// Lets one thread wait for another.
class Signal {
public:
    void send() {
        const std::lock_guard lock(mutex_);
        sent_ = true;
        changed_.notify_all();
    }

    /// Returns false if none came in time.
    bool take(std::chrono::milliseconds patience = std::chrono::minutes(1)) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, patience, [&] { return sent_; });
        return std::exchange(sent_, false);
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool sent_ = false;
};

}  // namespace triscope
