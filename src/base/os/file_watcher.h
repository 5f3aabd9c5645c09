#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

namespace triscope {

/// Notices when a file is rewritten or replaced, and uses no CPU until then.
class FileWatcher {
public:
    /// `wake` is called from another thread after each change. Throws Error.
    FileWatcher(const std::filesystem::path& path, std::function<void()> wake);
    ~FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;

    /// Whether a writer has finished with the file since the last call.
    bool take_change() { return changed_.exchange(false); }
    /// Whether a writer has changed the file and has not finished.
    bool being_written() const { return being_written_; }

private:
    void watch();

    std::string name_;
    std::function<void()> wake_;
    int events_ = -1;
    int stop_ = -1;
    std::atomic<bool> changed_ = false;
    std::atomic<bool> being_written_ = false;
    std::thread thread_;
};

}  // namespace triscope
