#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/input_file.h"
#include "base/os/output_file.h"
#include "support/scratch_folder.h"

namespace triscope {
namespace {

TEST(OutputFile, LeavesTheOldFileWholeUntilCommitted) {
    const ScratchFolder folder;
    const auto path = folder.write("out.csv", "old");
    OutputFile(path).write("half");
    EXPECT_EQ(folder.read("out.csv"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(OutputFile, HasNothingInItsFolderThatAKillWouldLeave) {
    const ScratchFolder folder;
    const int probe = open(folder.path().c_str(), O_WRONLY | O_TMPFILE, 0600);
    if (probe < 0) GTEST_SKIP() << "this file system has no unnamed files";
    close(probe);
    OutputFile file(folder.path() / "out.csv");
    file.write("half");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(OutputFile, WritesThroughALinkAndKeepsPermissions) {
    const ScratchFolder folder;
    const auto path = folder.write("real.csv", "old");
    const auto private_to_owner =
        std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(path, private_to_owner);
    std::filesystem::create_symlink(path, folder.path() / "link.csv");
    write_file(folder.path() / "link.csv", "new");
    EXPECT_EQ(folder.read("real.csv"), "new");
    EXPECT_EQ(std::filesystem::status(path).permissions(), private_to_owner);
}

TEST(OutputFile, ReportsAFullDiskAndAMissingFolder) {
    EXPECT_THROW(write_file("/dev/full", "bytes"), Error);
    EXPECT_THROW(write_file(ScratchFolder().path() / "no/such.csv", "bytes"), Error);
}

TEST(InputFile, RefusesWhatIsNotARegularFile) {
    const ScratchFolder folder;
    ASSERT_EQ(folder.run("mkfifo pipe").status, 0);
    EXPECT_THROW(InputFile(folder.path() / "pipe").size(), Error);
    EXPECT_THROW(InputFile(folder.path()).size(), Error);
}

TEST(InputFile, ReportsAFileThatShrinks) {
    const ScratchFolder folder;
    const auto path = folder.write("mesh.obj", "v 0 0 0\n");
    const InputFile file(path);
    std::filesystem::resize_file(path, 2);
    EXPECT_THROW(file.read_all(), Error);
}

}  // namespace
}  // namespace triscope
