#include "base/os/child_process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "base/error.h"

namespace triscope {
namespace {

constexpr int pipe_to_parent = 3;

void lower_limit(int resource, uint64_t value) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = std::min<rlim_t>(value, limit.rlim_max);
    setrlimit(resource, &limit);
}

}  // namespace

// The program is run afresh, because a bare fork of a process with threads may inherit their locks.
ChildProcess::ChildProcess(const std::vector<std::string>& arguments) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments)
        argv.push_back(const_cast<char*>(argument.c_str()));
    argv.push_back(nullptr);

    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
        fail("cannot make a pipe: {}", std::generic_category().message(errno));
    fcntl(ends[0], F_SETPIPE_SZ, 1 << 20);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], pipe_to_parent);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    const int error = posix_spawn(&pid_, "/proc/self/exe", &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    pipe_ = ends[0];
    if (error == 0) return;
    close(pipe_);
    fail("cannot start a process: {}", std::generic_category().message(error));
}

ChildProcess::~ChildProcess() {
    close(pipe_);
    if (pid_ < 0) return;
    kill(pid_, SIGKILL);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void ChildProcess::read(std::span<char> bytes, std::chrono::seconds patience,
                        const Progress& progress) {
    // Time is counted in waits, so that none passes while the machine sleeps.
    constexpr std::chrono::milliseconds wait(10);
    for (std::chrono::milliseconds waited(0); !bytes.empty();) {
        progress.throw_if_cancelled();
        pollfd request{pipe_, POLLIN, 0};
        if (poll(&request, 1, wait.count()) <= 0) {
            if ((waited += wait) > patience) fail("hung, and was stopped");
            continue;
        }
        const ssize_t got = ::read(pipe_, bytes.data(), bytes.size());
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) fail_with_status();
        bytes = bytes.subspan(got);
    }
}

void ChildProcess::fail_with_status() {
    int status = 0;
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) continue;
    pid_ = -1;
    if (!WIFSIGNALED(status)) fail("gave up with status {}", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGXCPU) fail("took too long, and was stopped");
    if (WTERMSIG(status) == SIGKILL) fail("was killed, perhaps for lack of memory");
    fail("crashed ({})", strsignal(WTERMSIG(status)));
}

void become_child() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // If the parent died before that, nobody reads the pipe.
    pollfd request{pipe_to_parent, POLLOUT, 0};
    if (poll(&request, 1, 0) < 0 || (request.revents & (POLLERR | POLLNVAL))) _exit(1);
    std::signal(SIGXCPU, SIG_DFL);
    lower_limit(RLIMIT_CORE, 0);
}

void limit_child(std::chrono::seconds time, [[maybe_unused]] uint64_t bytes) {
    lower_limit(RLIMIT_CPU, time.count());
    // The sanitizers reserve terabytes, and then no limit can be set.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    const uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    lower_limit(RLIMIT_DATA, std::min(bytes, installed / 4 * 3));
#endif
}

void write_to_parent(std::span<const char> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(pipe_to_parent, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) _exit(1);
        if (written > 0) bytes = bytes.subspan(written);
    }
}

void* library_symbol(const char* library, const char* symbol) {
    void* handle = dlopen(library, RTLD_LAZY);
    void* address = handle ? dlsym(handle, symbol) : nullptr;
    if (!address) fail("cannot load {}", dlerror());
    return address;
}

}  // namespace triscope
