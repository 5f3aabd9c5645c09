// A random mesh, written in each format and spelling, reads back the same.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/loading.h"
#include "support/random.h"

namespace triscope {
namespace {

struct Sample {
    std::vector<dvec3> points;
    std::vector<std::vector<uint32_t>> faces;
};

Sample random_sample(Random& random, size_t size, bool polygons, bool floats) {
    Sample sample;
    for (size_t i = 0; i < size; ++i) {
        const dvec3 point = random.point() * std::pow(10.0, random.between(-9, 9));
        sample.points.push_back(floats ? dvec3(glm::vec3(point)) : point);
        auto& face = sample.faces.emplace_back(polygons ? 3 + random.below(12) : 3);
        for (uint32_t& id : face) id = random.below(size);
    }
    return sample;
}

/// Writes lines in a random choice of the ways that people and programs do.
class Scribe {
public:
    explicit Scribe(Random& random)
        : random_(random),
          end_(std::array{"\n", "\r\n", "\r"}[random.below(3)]),
          gap_(std::array{" ", "\t", "   ", " \u00a0"}[random.below(4)]),
          indent_(std::array{"", "  ", "\t"}[random.below(3)]),
          notation_(random.below(4)),
          comments_(random.below(2)),
          text_(random.below(2) ? "\xef\xbb\xbf" : "") {}

    std::string numbers(const dvec3& p) const {
        if (notation_ == 0) return fmt::format("{:+.17E} {:+.17E} {:+.17E}", p.x, p.y, p.z);
        const std::string plain = fmt::format("{} {} {}", p.x, p.y, p.z);
        return notation_ == 1   ? replaced(plain, ".", ",")
               : notation_ == 2 ? replaced(plain, " 0.", " .")
                                : plain;
    }

    /// Returns the number of the line.
    uint32_t line(const std::string& words) {
        if (comments_ && lines_ > 0 && random_.below(8) == 0) {
            text_ += (random_.below(2) ? "# f 1 2 3 from C:\\" : " ") + end_;
            ++lines_;
        }
        text_ += indent_ + replaced(words, " ", gap_) +
                 (comments_ && random_.below(8) == 0 ? " # note" : "") + end_;
        return ++lines_;
    }

    std::string text() { return text_.substr(0, text_.size() - random_.below(2) * end_.size()); }

    std::vector<uint32_t> face_lines;

private:
    Random& random_;
    std::string end_, gap_, indent_;
    uint32_t notation_;
    bool comments_;
    std::string text_;
    uint32_t lines_ = 0;
};

std::string ply_header_for(const Sample& sample, std::string_view format, std::string_view type) {
    return fmt::format(
        "ply\nformat {0} 1.0\nelement vertex {1}\nproperty {2} x\nproperty {2} y\nproperty {2} z\n"
        "element face {1}\nproperty list uchar int vertex_indices\nend_header\n",
        format, sample.points.size(), type);
}

void write_obj(const Sample& sample, Scribe& out, Random& random) {
    for (const dvec3& p : sample.points) out.line("v " + out.numbers(p));
    for (const auto& face : sample.faces) {
        std::string words = "f";
        for (const int64_t id : face)
            words += fmt::format(" {}", random.below(4) ? id + 1 : id - std::ssize(sample.points));
        out.face_lines.push_back(out.line(words));
    }
}

void write_rows(const std::string& header, const Sample& sample, Scribe& out) {
    for (size_t at = 0; at < header.size(); at = header.find('\n', at) + 1)
        out.line(header.substr(at, header.find('\n', at) - at));
    for (const dvec3& p : sample.points) out.line(out.numbers(p));
    for (const auto& face : sample.faces)
        out.face_lines.push_back(out.line(fmt::format("{} {}", face.size(), fmt::join(face, " "))));
}

void write_stl(const Sample& sample, Scribe& out) {
    out.line("solid random");
    for (const auto& face : sample.faces) {
        out.face_lines.push_back(out.line("FACET Normal 0 0 0"));
        out.line("outer loop");
        for (const uint32_t id : face) out.line("vertex " + out.numbers(sample.points[id]));
        out.line("endloop");
        out.line("endfacet");
    }
    out.line("endsolid");
}

template <class Scalar>
std::string binary_ply(const Sample& sample, bool big_endian) {
    std::string bytes =
        ply_header_for(sample, big_endian ? "binary_big_endian" : "binary_little_endian",
                       sizeof(Scalar) == 4 ? "float" : "float64");
    const auto put = [&](auto value) {
        const std::string word = bytes_of(std::vector{value});
        bytes += big_endian ? std::string(word.rbegin(), word.rend()) : word;
    };
    for (const dvec3& p : sample.points)
        for (int axis = 0; axis < 3; ++axis) put(static_cast<Scalar>(p[axis]));
    for (const auto& face : sample.faces) {
        put(static_cast<uint8_t>(face.size()));
        for (const uint32_t id : face) put(id);
    }
    return bytes;
}

std::string binary_stl(const Sample& sample) {
    std::string bytes = fmt::format("{:80}", "solid or not") +
                        bytes_of<uint32_t>({static_cast<uint32_t>(sample.faces.size())});
    for (const auto& f : sample.faces)
        bytes += bytes_of<glm::vec3>(
                     {{0, 0, 1}, sample.points[f[0]], sample.points[f[1]], sample.points[f[2]]}) +
                 std::string(2, 0);
    return bytes;
}

void expect_same(const Scene& scene, const Sample& sample) {
    EXPECT_THAT(scene.warnings, IsEmpty());
    const Mesh& mesh = scene.meshes.at(0);
    const bool stl = scene.format == "stl";
    ASSERT_EQ(mesh.positions.size(), (stl ? 3 : 1) * sample.points.size());
    ASSERT_EQ(mesh.face_count(), sample.faces.size());
    for (uint32_t f = 0; f < sample.faces.size(); ++f) {
        const auto ids = mesh.face_vertices(f);
        ASSERT_EQ(ids.size(), sample.faces[f].size());
        for (size_t k = 0; k < ids.size(); ++k) {
            ASSERT_EQ(ids[k], stl ? 3 * f + k : sample.faces[f][k]);
            ASSERT_EQ(mesh.positions[ids[k]], sample.points[sample.faces[f][k]]);
        }
    }
}

class RoundTrip : public Loading {
protected:
    void text_round(const std::string& format, uint64_t seed, size_t size) {
        SCOPED_TRACE(fmt::format("{} seed {}", format, seed));
        Random random(seed);
        const Sample sample = random_sample(random, size, format != "stl" && seed % 2 == 0, false);
        Scribe out(random);
        if (format == "obj") write_obj(sample, out, random);
        if (format == "ply") write_rows(ply_header_for(sample, "ascii", "float"), sample, out);
        if (format == "off") write_rows(fmt::format("OFF\n{0} {0} 0\n", size), sample, out);
        if (format == "stl") write_stl(sample, out);
        const Scene scene = load("mesh." + format, out.text(), {.keep_source = true});
        expect_same(scene, sample);
        const auto& lines = scene.meshes[0].face_lines;
        EXPECT_EQ(std::vector(lines.begin(), lines.end()), out.face_lines);
        const std::string last(source_line(scene, lines.back()));
        EXPECT_THAT(last, testing::ContainsRegex(
                              format == "obj" ? "^\\s*f\\s"
                              : format == "stl"
                                  ? "FACET"
                                  : fmt::format("\\s{}( # note)?$", sample.faces.back().back())));
    }
};

TEST_F(RoundTrip, TextInEverySpelling) {
    for (const char* format : {"obj", "ply", "off", "stl"})
        for (uint64_t seed = 0; seed < 40; ++seed) text_round(format, seed, 1 + seed);
}

TEST_F(RoundTrip, TextOfSeveralChunks) {
    for (const char* format : {"obj", "ply", "off"}) text_round(format, 100, 14000);
    text_round("stl", 101, 5000);
}

TEST_F(RoundTrip, Binary) {
    for (uint64_t seed = 0; seed < 13; ++seed) {
        Random random(seed);
        const Sample sample =
            random_sample(random, seed < 12 ? 1 + 5 * seed : 50000, seed % 2 == 1, true);
        expect_same(load("mesh.ply", binary_ply<float>(sample, seed % 3 == 1)), sample);
        if (seed % 2 == 0) expect_same(load("mesh.STL", binary_stl(sample)), sample);
        const Sample precise = random_sample(random, 20, seed % 2 == 1, false);
        expect_same(load("mesh.ply", binary_ply<double>(precise, seed % 3 == 1)), precise);
    }
}

}  // namespace
}  // namespace triscope
