#pragma once

#include <gmock/gmock.h>

#include "base/error.h"
#include "io/load.h"
#include "support/scratch_folder.h"

namespace triscope {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// A folder to write model files in and load them from.
class Loading : public testing::Test {
protected:
    Scene load(const std::string& name, std::string_view bytes,
               const LoadOptions& options = {}) const {
        return load_scene(folder.write(name, bytes), options);
    }

    Mesh mesh_of(const std::string& name, std::string_view bytes) const {
        return std::move(load(name, bytes).meshes.at(0));
    }

    /// The message a file is refused with.
    std::string refusal(const std::string& name, std::string_view bytes,
                        const LoadOptions& options = {}) const {
        try {
            load(name, bytes, options);
        } catch (const Error& error) {
            return error.what();
        }
        return "it was accepted";
    }

    ScratchFolder folder;
};

inline const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

/// An image of two pixels, red then blue.
inline const std::string two_pixels("P6 2 1 255\n\xff\0\0\0\0\xff", 17);

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

}  // namespace triscope
