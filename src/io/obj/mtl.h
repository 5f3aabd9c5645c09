#pragma once

#include <map>
#include <string>

#include "io/import.h"

namespace triscope {

/// The materials of an OBJ file. What is wrong with them is a warning and never costs the mesh.
class MaterialLibrary {
public:
    explicit MaterialLibrary(Import& import) : import_(import) {}

    /// Reads the file or files that a `mtllib` statement names.
    void read(std::string_view names);

    /// The material's place in `Scene::materials`. One that no library has is made, in plain grey.
    uint32_t id_of(const std::string& name);

private:
    void read_file(const std::filesystem::path& path);

    Import& import_;
    std::map<std::string, uint32_t> ids_;
    std::map<std::string, uint32_t> image_ids_;
    std::vector<std::string> statements_;
    bool complete_ = true;  ///< Whether every library was read.
};

}  // namespace triscope
