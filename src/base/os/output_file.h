#pragma once

#include <filesystem>
#include <string_view>

namespace triscope {

/// Writes a file whole or not at all: until `commit` succeeds, an older file at the path stays as
/// it was. A pipe or device is written directly. Failures throw Error.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail_with_errno() const;

    std::filesystem::path name_;       ///< As the user gave it.
    std::filesystem::path target_;     ///< With links followed.
    std::filesystem::path temporary_;  ///< Empty once committed, and when writing directly.
    int descriptor_ = -1;
    bool unnamed_ = false;  ///< Whether the file gets the name `temporary_` only in `commit`.
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace triscope
