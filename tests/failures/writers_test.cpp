#include <sys/resource.h>

#include <csignal>

#include "base/os/signals.h"
#include "failures/program.h"
#include "viewer/viewer.h"

namespace triscope {
namespace {

/// While it lives, no file may grow past a few bytes, as on a full disk.
class FullDisk {
public:
    FullDisk() {
        report_write_failures();
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit few{8, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &few);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit before_{};
};

class Writers : public Program {
protected:
    /// Expects `write` to return a message for a full disk, a missing folder and a folder in the
    /// file's place, and to leave an older file whole and alone in its folder.
    void expect_safe(const std::string& name,
                     const std::function<std::string(const std::string&)>& write) const {
        SCOPED_TRACE(name);
        const std::filesystem::path old = folder.write("to/" + name, "old");
        EXPECT_THAT(write(old), AllOf(HasSubstr("cannot write"), HasSubstr("File too large")));
        EXPECT_EQ(folder.read("to/" + name), "old");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(old.parent_path()), {}), 1);
        EXPECT_THAT(write(old / name), HasSubstr("Not a directory"));
        std::filesystem::remove(old);
        std::filesystem::create_directory(old);
        EXPECT_THAT(write(old), HasSubstr("Is a directory"));
        std::filesystem::remove(old);
    }
};

TEST_F(Writers, OfTheCommandLineLeaveTheOldFileWhole) {
    const std::pair<const char*, std::string> writers[]{
        {"hits.csv", "cast one.obj --rays rays.csv"},
        {"hits.npy", "cast one.obj --rays rays.csv"},
        {"view.png", "render one.obj --size 320x240"}};
    for (const auto& writer : writers)
        expect_safe(writer.first, [&](const std::string& path) {
            const auto outcome = run(writer.second + " --output " + shell_word(path),
                                     "export MESA_SHADER_CACHE_DISABLE=true; ulimit -f 2;");
            EXPECT_EQ(outcome.status, 2);
            return outcome.err;
        });
}

TEST_F(Writers, OfTheViewerLeaveTheOldFileWhole) {
    Viewer viewer;
    const auto run_and_wait = [&](const std::string& line) {
        viewer.run(line);
        viewer.settle();
    };
    run_and_wait(command("open", (folder.path() / "one.obj").string()));
    for (const char* line : {"click-at 0.25,0.25,0", "pin", "mode check", "check-list faces"})
        run_and_wait(line);
    for (const std::string writer :
         {"save-bookmark", "export-table", "export-pins", "learn-svg plane"})
        expect_safe(writer, [&](const std::string& path) -> std::string {
            try {
                const FullDisk full;
                run_and_wait(writer + " " + argument(path));
            } catch (const Error& error) {
                return error.what();
            }
            return "it was written";
        });
}

TEST_F(Writers, OfSettingsLeaveTheOldFileWhole) {
    const std::string old = R"({"format": "triscope-settings", "version": 1, "scale": 2})";
    SettingsFile file(folder.write("settings.json", old));
    const auto save = [&] {
        const FullDisk full;
        file.save({.dark = false});
    };
    EXPECT_THROW(save(), Error);
    EXPECT_EQ(folder.read("settings.json"), old);
}

TEST_F(Writers, ToStandardOutputReportAFullDiskAndAClosedPipe) {
    ASSERT_EQ(folder.run("mkfifo pipe").status, 0);
    for (const std::string arguments :
         {"--help", "--version", "commands", "lessons", "info one.obj", "check one.obj",
          "pick one.obj --ray 0,0,1,0,0,-1", "explain one.obj --ray 0,0,1,0,0,-1",
          "cast one.obj --rays rays.csv --output hits.csv"}) {
        const auto full = run(arguments + " >/dev/full");
        EXPECT_EQ(full.status, 2) << arguments;
        EXPECT_THAT(full.err, HasSubstr("cannot write to standard output: No space"));
        const auto closed = run(arguments + " >&4", "exec 3<>pipe 4>pipe 3<&-;");
        EXPECT_EQ(closed.status, 2) << arguments;
        EXPECT_THAT(closed.err, HasSubstr("Broken pipe"));
    }
}

}  // namespace
}  // namespace triscope
