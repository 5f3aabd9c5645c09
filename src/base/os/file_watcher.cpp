#include "base/os/file_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstring>

#include "base/error.h"

namespace triscope {

FileWatcher::FileWatcher(const std::filesystem::path& path, std::function<void()> wake)
    : wake_(std::move(wake)) {
    // The folder is watched, because many programs save by renaming a new file over the old.
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::weakly_canonical(path, ignored);
    name_ = file.filename();
    events_ = inotify_init1(IN_CLOEXEC);
    stop_ = eventfd(0, EFD_CLOEXEC);
    if (events_ < 0 || stop_ < 0 ||
        inotify_add_watch(events_, file.parent_path().c_str(),
                          IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO) < 0) {
        const std::string cause = std::strerror(errno);
        close(events_);
        close(stop_);
        fail("cannot watch {} for changes: {}", path.string(), cause);
    }
    thread_ = std::thread(&FileWatcher::watch, this);
}

FileWatcher::~FileWatcher() {
    eventfd_write(stop_, 1);
    thread_.join();
    close(events_);
    close(stop_);
}

void FileWatcher::watch() {
    // A writer that closes the file and opens it again within this time counts as one.
    constexpr std::chrono::milliseconds quiet_time(100);
    std::chrono::steady_clock::time_point last_event;
    bool closed = false;
    while (true) {
        std::array<pollfd, 2> waits{{{events_, POLLIN, 0}, {stop_, POLLIN, 0}}};
        const int ready = poll(waits.data(), waits.size(), closed ? quiet_time.count() : -1);
        if (waits[1].revents != 0) return;
        if (closed && std::chrono::steady_clock::now() - last_event >= quiet_time) {
            closed = false;
            being_written_ = false;
            changed_ = true;
            wake_();
        }
        if (ready <= 0) continue;

        alignas(inotify_event) std::array<char, 4096> bytes{};
        const ssize_t size = read(events_, bytes.data(), bytes.size());
        for (ssize_t offset = 0; offset < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(bytes.data() + offset);
            offset += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
            if (event->len == 0 || name_ != event->name) continue;
            being_written_ = true;
            last_event = std::chrono::steady_clock::now();
            closed = (event->mask & IN_MODIFY) == 0;
        }
    }
}

}  // namespace triscope
