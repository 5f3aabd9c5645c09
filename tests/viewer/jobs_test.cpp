#include "viewer/jobs.h"

#include <gtest/gtest.h>

#include <thread>

#include "viewer/signal.h"

namespace triscope {
namespace {

TEST(Jobs, CancellingNeitherWaitsNorDelivers) {
    Signal may_finish;
    bool delivered = false;
    Jobs jobs({});
    Job job = jobs.start("Working", [&](Progress&) {
        may_finish.take();
        return Jobs::Delivery([&] { delivered = true; });
    });
    EXPECT_EQ(jobs.shown().size(), 1U);
    job.cancel();
    jobs.deliver();
    EXPECT_FALSE(jobs.busy());
    may_finish.send();
    jobs.wait_for_one();
    jobs.deliver();
    EXPECT_FALSE(delivered);
}

TEST(Jobs, GarbageIsFreedOnAnotherThreadOnceItIsUnused) {
    std::thread::id freed_on;
    {
        Jobs jobs({});
        std::shared_ptr<int> large(new int, [&](const int* p) {
            freed_on = std::this_thread::get_id();
            delete p;
        });
        jobs.discard(large);
        jobs.deliver();
        large.reset();
        jobs.deliver();
    }
    EXPECT_NE(freed_on, std::thread::id());
    EXPECT_NE(freed_on, std::this_thread::get_id());
}

}  // namespace
}  // namespace triscope
