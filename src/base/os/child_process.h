#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "base/progress.h"

// Running risky work in a second copy of this program, which sends its result down a pipe.

namespace triscope {

/// The parent's side. The child is ended when this is destroyed, or when the parent dies.
class ChildProcess {
public:
    /// `arguments` includes argv[0], by which the child should know itself. Throws Error.
    explicit ChildProcess(const std::vector<std::string>& arguments);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// Fills `bytes` from the child. Throws Cancelled at once if asked to. If the child dies, or is
    /// silent for longer than `patience`, throws an Error such as "crashed (Aborted)".
    void read(std::span<char> bytes, std::chrono::seconds patience, const Progress& progress);

private:
    [[noreturn]] void fail_with_status();

    int pid_ = -1;
    int pipe_ = -1;
};

/// The child's side. It calls this first.
void become_child();

/// Ends the child if it uses more processor time than this, and fails its allocations beyond
/// `bytes`. It may be called again with more.
void limit_child(std::chrono::seconds time, uint64_t bytes);

void write_to_parent(std::span<const char> bytes);

/// Loads a shared library for good, and gives the address of a symbol in it. Throws Error.
void* library_symbol(const char* library, const char* symbol);

}  // namespace triscope
