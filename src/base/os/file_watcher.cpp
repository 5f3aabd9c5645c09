#include "base/os/file_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstring>

#include "base/error.h"
#include "base/failure.h"

namespace triscope {

FileWatcher::FileWatcher(const std::vector<std::filesystem::path>& paths,
                         std::function<void()> wake)
    : wake_(std::move(wake)), events_(inotify_init1(IN_CLOEXEC)), stop_(eventfd(0, EFD_CLOEXEC)) {
    const auto give_up = [&](const std::filesystem::path& path, const char* cause) {
        close(events_);
        close(stop_);
        fail("cannot watch {} for changes: {}", path.string(), cause);
    };
    for (const std::filesystem::path& path : paths) {
        // The folder is watched, because many programs save by renaming a new file over the old.
        std::error_code ignored;
        const std::filesystem::path file = std::filesystem::weakly_canonical(path, ignored);
        const int folder = events_ < 0 || stop_ < 0
                               ? -1
                               : inotify_add_watch(events_, file.parent_path().c_str(),
                                                   IN_MODIFY | IN_CLOSE_WRITE | IN_MOVED_TO);
        if (folder < 0) give_up(path, std::strerror(errno));
        files_.emplace(folder, file.filename());
    }
    try {
        thread_ = std::thread(&FileWatcher::watch, this);
    } catch (const std::system_error& error) {
        give_up("the files", failure_text(error));
    }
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
    std::set<std::pair<int, std::string>> open_files;
    while (true) {
        const bool closed = being_written_ && open_files.empty();
        std::array<pollfd, 2> waits{{{events_, POLLIN, 0}, {stop_, POLLIN, 0}}};
        const int ready = poll(waits.data(), waits.size(), closed ? quiet_time.count() : -1);
        if (waits[1].revents != 0) return;
        if (closed && std::chrono::steady_clock::now() - last_event >= quiet_time) {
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
            if (event->len == 0 || !files_.contains({event->wd, event->name})) continue;
            being_written_ = true;
            last_event = std::chrono::steady_clock::now();
            open_files.erase({event->wd, event->name});
            if (event->mask & IN_MODIFY) open_files.emplace(event->wd, event->name);
        }
    }
}

}  // namespace triscope
