#include "support/scratch_folder.h"

#include <sys/wait.h>

#include <cstdlib>

#include "base/error.h"
#include "base/os/input_file.h"
#include "base/os/output_file.h"
#include "base/text.h"

namespace triscope {

ScratchFolder::ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "triscope-test-XXXXXX";
    if (!mkdtemp(pattern.data())) fail("cannot make {}", pattern);
    path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::string& name, std::string_view bytes) const {
    auto file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, bytes);
    return file;
}

std::string ScratchFolder::read(const std::string& name) const {
    return std::string(as_text(InputFile(path_ / name).read_all()));
}

ScratchFolder::Outcome ScratchFolder::run(const std::string& command) const {
    const int status = std::system(
        fmt::format("cd {} && ({}) >.out 2>.err", shell_word(path_.string()), command).c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
}

}  // namespace triscope
