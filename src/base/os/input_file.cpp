#include "base/os/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "base/error.h"
#include "base/parallel.h"

namespace triscope {

// O_NONBLOCK keeps a named pipe from blocking here before it can be refused.
InputFile::InputFile(const std::filesystem::path& path)
    : path_(path), descriptor_(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC)) {
    if (descriptor_ < 0)
        fail("cannot open {}: {}", path.string(), std::generic_category().message(errno));
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
        close(descriptor_);
        fail("cannot open {}: it is {}", path.string(),
             S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    }
    size_ = static_cast<uint64_t>(status.st_size);
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::read(uint64_t offset, std::span<char> bytes) const {
    while (!bytes.empty()) {
        const ssize_t got = pread(descriptor_, bytes.data(), bytes.size(), offset);
        if (got == 0) fail("{} was truncated while it was being read", path_.string());
        if (got < 0 && errno == EINTR) continue;
        if (got < 0)
            fail("cannot read {}: {}", path_.string(), std::generic_category().message(errno));
        bytes = bytes.subspan(got);
        offset += got;
    }
}

Buffer<char> InputFile::read_all() const {
    Buffer<char> bytes(size_);
    parallel_for(size_, size_t{4} << 20, [&](size_t begin, size_t end) {
        read(begin, std::span(bytes).subspan(begin, end - begin));
    });
    return bytes;
}

}  // namespace triscope
