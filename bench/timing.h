#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace triscope {

template <class Work>
double seconds_of(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

struct Race {
    double ours = 0, theirs = 0;  ///< Median seconds.

    double speedup() const { return theirs / ours; }
};

/// Times the two in turn, so that a change in the machine's load falls on both.
template <class Ours, class Theirs>
Race race(int rounds, const Ours& ours, const Theirs& theirs) {
    std::vector<double> our_times;
    std::vector<double> their_times;
    for (int round = 0; round < rounds; ++round) {
        our_times.push_back(seconds_of(ours));
        their_times.push_back(seconds_of(theirs));
    }
    return {median(our_times), median(their_times)};
}

}  // namespace triscope
