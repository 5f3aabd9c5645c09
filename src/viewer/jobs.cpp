#include "viewer/jobs.h"

#include <algorithm>
#include <thread>

namespace triscope {

struct Job::Task {
    Progress progress;
    bool delivered = false;
};

struct Jobs::Worker {
    std::string label;
    std::shared_ptr<Job::Task> task = std::make_shared<Job::Task>();
    Delivery delivery;
    std::atomic<bool> done = false;
    std::jthread thread;  ///< Last, so that it is joined before the rest goes.

    bool wanted() const { return !task->progress.cancelled(); }

    void run(const Work& work) {
        try {
            delivery = work(task->progress);
        } catch (const Cancelled&) {
            task->progress.cancel();
        } catch (...) {
            delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        if (!wanted()) delivery = nullptr;  // The result is freed here, off the UI thread.
    }
};

Job& Job::operator=(Job&& other) noexcept {
    cancel();
    task_ = std::move(other.task_);
    return *this;
}

void Job::cancel() {
    if (task_) task_->progress.cancel();
}

bool Job::running() const { return task_ && !task_->delivered && !task_->progress.cancelled(); }

const Progress* Job::progress() const { return running() ? &task_->progress : nullptr; }

Jobs::~Jobs() {
    for (const auto& worker : workers_) worker->task->progress.cancel();
    workers_.clear();
}

Job Jobs::start(std::string label, Work work) {
    const auto worker = std::make_shared<Worker>();
    worker->label = std::move(label);
    worker->thread = std::jthread([this, self = worker.get(), work = std::move(work)]() mutable {
        self->run(work);
        work = nullptr;
        self->done = true;
        ++*finished_;
        finished_->notify_all();
        if (wake_) wake_();
    });
    workers_.push_back(worker);
    Job job;
    job.task_ = worker->task;
    return job;
}

void Jobs::discard(std::shared_ptr<const void> garbage) {
    if (garbage && std::find(garbage_.begin(), garbage_.end(), garbage) == garbage_.end())
        garbage_.push_back(std::move(garbage));
}

std::vector<std::string> Jobs::deliver() {
    std::vector<std::string> failures;
    // A delivery may start or cancel jobs, so the list is searched afresh each time.
    while (true) {
        const auto found = std::find_if(workers_.begin(), workers_.end(),
                                        [](const auto& worker) { return worker->done.load(); });
        if (found == workers_.end()) break;
        const std::shared_ptr<Worker> worker = *found;
        workers_.erase(found);
        worker->task->delivered = true;
        if (!worker->delivery) continue;
        try {
            if (worker->wanted()) worker->delivery();
        } catch (const std::exception& error) {
            failures.push_back(failure_text(error));
        }
        if (!worker->wanted()) discard(std::make_shared<Delivery>(std::move(worker->delivery)));
    }
    for (auto& garbage : garbage_) {
        if (garbage.use_count() > 1) continue;
        // The handle goes at once: the work still runs, but nobody waits for it.
        static_cast<void>(start("", [last = std::move(garbage)](Progress&) { return Delivery(); }));
    }
    std::erase(garbage_, nullptr);
    return failures;
}

bool Jobs::busy() const {
    return std::any_of(workers_.begin(), workers_.end(),
                       [](const auto& worker) { return worker->wanted(); });
}

void Jobs::wait_for_one() const {
    const int seen = *finished_;
    const auto is_done = [](const auto& worker) { return worker->done.load(); };
    if (!workers_.empty() && std::none_of(workers_.begin(), workers_.end(), is_done))
        finished_->wait(seen);
}

void Jobs::cancel_shown() {
    for (const auto& worker : workers_)
        if (!worker->label.empty()) worker->task->progress.cancel();
}

std::vector<Jobs::Status> Jobs::shown() const {
    std::vector<Status> statuses;
    for (const auto& worker : workers_) {
        const Progress& progress = worker->task->progress;
        if (worker->wanted() && !worker->label.empty())
            statuses.push_back({worker->label, progress.stage(), progress.fraction()});
    }
    return statuses;
}

}  // namespace triscope
