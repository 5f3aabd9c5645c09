#pragma once

#include <atomic>
#include <exception>

namespace triscope {

/// Thrown out of work whose Progress was cancelled.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Shared between long work and whoever waits for it. Every member may be called from any thread.
class Progress {
public:
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    const char* stage() const { return stage_; }
    float fraction() const { return fraction_; }

    /// Says that `stage`, a string literal, is `fraction` done. Throws Cancelled if it should stop.
    void report(const char* stage, float fraction) {
        stage_ = stage;
        fraction_ = fraction;
        throw_if_cancelled();
    }

    void throw_if_cancelled() const {
        if (cancelled_) throw Cancelled();
    }

    /// For work that nobody watches or cancels.
    static Progress& unwatched() {
        static Progress progress;
        return progress;
    }

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<const char*> stage_ = "";
    std::atomic<float> fraction_ = 0;
};

}  // namespace triscope
