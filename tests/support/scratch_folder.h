#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triscope {

/// A fresh temporary folder, removed with all it holds.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// Writes a file, making its folders, and returns its path.
    std::filesystem::path write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const;

    struct Outcome {
        int status = 0;
        std::string out, err;
    };
    /// Runs a shell command in the folder.
    Outcome run(const std::string& command) const;

private:
    std::filesystem::path path_;
};

}  // namespace triscope
