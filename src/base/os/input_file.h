#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "base/buffer.h"

namespace triscope {

/// A regular file, open for reading. It is read rather than mapped, so a file that shrinks under
/// us gives an Error and not a crash.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    ~InputFile();
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    uint64_t size() const { return size_; }

    /// Fills `bytes` from `offset`. Threads may call this at the same time.
    void read(uint64_t offset, std::span<char> bytes) const;

    Buffer<char> read_all() const;

private:
    std::filesystem::path path_;
    int descriptor_ = -1;
    uint64_t size_ = 0;
};

inline std::string_view as_text(const Buffer<char>& bytes) { return {bytes.data(), bytes.size()}; }

}  // namespace triscope
