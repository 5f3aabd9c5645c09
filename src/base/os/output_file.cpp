#include "base/os/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

#include "base/error.h"

namespace triscope {
namespace {

constexpr const char* descriptor_links = "/proc/self/fd";

/// A file in `folder` that has no name yet, and so vanishes if the process is killed. Not every
/// file system has them; then the result is negative.
int open_unnamed(const std::filesystem::path& folder) {
    if (access(descriptor_links, X_OK) != 0) return -1;
    return open((folder / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
}

bool give_name(int descriptor, const std::filesystem::path& name) {
    const std::string link = fmt::format("{}/{}", descriptor_links, descriptor);
    return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : name_(path), target_(path) {
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor_ < 0) fail_with_errno();
        return;
    }
    if (exists) {
        if (access(path.c_str(), W_OK) != 0) fail_with_errno();
        target_ = std::filesystem::canonical(path);
    }
    temporary_ = target_.parent_path() / fmt::format(".triscope-{:08x}", std::random_device()());
    descriptor_ = open_unnamed(target_.parent_path());
    unnamed_ = descriptor_ >= 0;
    if (!unnamed_)
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail_with_errno();
    if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<size_t>(written));
        else if (errno != EINTR)
            fail_with_errno();
    }
}

void OutputFile::commit() {
    if (unnamed_ && !give_name(descriptor_, temporary_)) fail_with_errno();
    if (close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
    if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail_with_errno();
    temporary_.clear();
}

void OutputFile::fail_with_errno() const {
    fail("cannot write {}: {}", name_.string(), std::generic_category().message(errno));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace triscope
