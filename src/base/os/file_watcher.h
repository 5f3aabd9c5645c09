#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <set>
#include <thread>
#include <vector>

namespace triscope {

/// Notices when any of some files is rewritten or replaced, and uses no CPU until then.
class FileWatcher {
public:
    /// `wake` is called from another thread after each change. Throws Error.
    FileWatcher(const std::vector<std::filesystem::path>& paths, std::function<void()> wake);
    ~FileWatcher();
    FileWatcher(const FileWatcher&) = delete;
    FileWatcher& operator=(const FileWatcher&) = delete;

    /// Whether a writer has finished with a file since the last call.
    bool take_change() { return changed_.exchange(false); }
    /// Whether a writer has changed a file and has not finished.
    bool being_written() const { return being_written_; }

private:
    void watch();

    std::set<std::pair<int, std::string>> files_;  ///< Each one's folder watch and name.
    std::function<void()> wake_;
    int events_ = -1;
    int stop_ = -1;
    std::atomic<bool> changed_ = false;
    std::atomic<bool> being_written_ = false;
    std::thread thread_;
};

}  // namespace triscope
