#pragma once

#include <filesystem>

#include "base/error.h"
#include "pick/json.h"

// Files of ours are JSON objects that start {"format": NAME, "version": N}.

namespace triscope {

struct StoredFormat {
    const char* name = "";
    int version = 1;  ///< The newest that this program reads, and the one it writes.
};

/// Thrown for a file that a later Triscope wrote.
class NewerVersion : public Error {
public:
    using Error::Error;
};

/// Throws Error if the file cannot be read, is not JSON or is of another format.
Json read_stored(const std::filesystem::path& path, const StoredFormat& format);

/// Writes the members of `body` atomically, and never over a file of a newer version.
void write_stored(const std::filesystem::path& path, const StoredFormat& format, const Json& body);

/// Reads an array of N numbers. Throws what the JSON library throws.
template <int N>
glm::vec<N, double> stored_vector(const Json& json) {
    glm::vec<N, double> v(0);
    for (int i = 0; i < N; ++i) v[i] = json.at(i).template get<double>();
    return v;
}

}  // namespace triscope
