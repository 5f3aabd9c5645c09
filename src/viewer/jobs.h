#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/failure.h"
#include "base/progress.h"

namespace triscope {

/// A piece of background work. Destroying or reassigning the handle cancels it without waiting, and
/// its result is then never delivered.
class Job {
public:
    Job() = default;
    Job(Job&&) = default;
    Job& operator=(Job&& other) noexcept;
    ~Job() { cancel(); }

    void cancel();
    /// True until it has been delivered, has failed or is cancelled.
    bool running() const;
    /// Null unless it is running.
    const Progress* progress() const;

private:
    friend class Jobs;
    struct Task;
    std::shared_ptr<Task> task_;
};

/// Runs slow work on other threads. All members are for the UI thread.
class Jobs {
public:
    /// Runs on the UI thread with the result.
    using Delivery = std::function<void()>;
    /// Runs on another thread, so it must own all it reads: capture shared pointers by value, and
    /// touch `this` only in the Delivery it returns. What it throws becomes an error message.
    using Work = std::function<Delivery(Progress&)>;

    /// `wake` is called from any thread when there is something to deliver.
    explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}
    /// Cancels all work and waits for it to stop.
    ~Jobs();
    Jobs(const Jobs&) = delete;
    Jobs& operator=(const Jobs&) = delete;

    /// The status bar shows `label`, such as "Checking", with progress and a Cancel button. Work
    /// with an empty label is neither shown nor stopped by `cancel_shown`.
    [[nodiscard]] Job start(std::string label, Work work);

    /// Frees something large on another thread, once its other owners have let go.
    void discard(std::shared_ptr<const void> garbage);

    /// Runs the deliveries of finished work. Returns the messages of what failed.
    std::vector<std::string> deliver();

    bool busy() const;
    /// Blocks until some running job has finished.
    void wait_for_one() const;
    void cancel_shown();

    struct Status {
        std::string label, stage;
        float fraction = 0;
    };
    std::vector<Status> shown() const;

private:
    struct Worker;
    std::function<void()> wake_;
    std::vector<std::shared_ptr<Worker>> workers_;
    std::vector<std::shared_ptr<const void>> garbage_;
    std::shared_ptr<std::atomic<int>> finished_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace triscope
