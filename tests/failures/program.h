#pragma once

#include "base/text.h"
#include "io/loading.h"

namespace triscope {

/// The sanitizers reserve terabytes, so no cap on memory can be set under them.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool can_cap_memory = false;
#else
constexpr bool can_cap_memory = true;
#endif

/// Runs the program in a folder of its own, which holds "one.obj" and "rays.csv".
class Program : public Loading {
protected:
    Program() {
        folder.write("one.obj", three_vertices + "f 1 2 3\n");
        std::string rays;
        for (int i = 0; i < 500; ++i) rays += "0.25,0.25,1,0,0,-1\n";
        folder.write("rays.csv", rays);
    }

    /// `before` is shell text that ends with a semicolon.
    ScratchFolder::Outcome run(const std::string& arguments, const std::string& before = {}) const {
        return folder.run(before + " timeout 100 " + shell_word(TRISCOPE_PROGRAM) + " " +
                          arguments);
    }
};

}  // namespace triscope
