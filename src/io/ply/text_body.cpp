// The body of a text PLY file: a record a line on all threads, or else wrapped anyhow.

#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/ply/records.h"
#include "io/text_file.h"

namespace triscope {
namespace {

/// Values from text: from one line, or from as many as it takes if `wrapped`.
struct PlyWords {
    Tokenizer& in;
    bool wrapped = false;

    Tokenizer& next() const {
        if (wrapped) in.more_anywhere();
        return in;
    }
    double value(Scalar /*type*/) const { return next().number(); }
    uint32_t id(Scalar /*type*/) const { return as_id(next().integer("a vertex number")); }
    size_t length(const PlyProperty& /*list*/) const {
        return next().count("the length of a list");
    }
};

std::vector<PlyRecords> read_ply_lines(Import& import, const PlyHeader& header,
                                       const TextChunk& body) {
    const std::vector<RecordChunk> chunks = split_records(body);
    std::vector<PlyRecords> all;
    size_t first = 0;
    for (const PlyElement& element : header.elements) {
        const size_t count = records_of(element);
        std::vector<PlyRecords> parts(chunks.size());
        const auto read_part = [&](size_t i) {
            read_records(chunks[i], first, count, [&](Tokenizer& in, size_t index) {
                PlyWords words{in};
                read_ply_record(words, element, index, parts[i]);
                parts[i].lines.push_back(in.line());
                if (in.more()) in.expected(fmt::format("the end of {} {}", element.name, index));
            });
        };
        import.for_each_part(chunks.size(), read_part);
        if (first + count > chunks.back().end)
            fail_short(chunks.back(), chunks.back().end - first, count, element.name + " lines");
        all.push_back({joined(parts, &PlyRecords::vertex_ids), joined(parts, &PlyRecords::sizes),
                       joined(parts, &PlyRecords::uvs), joined(parts, &PlyRecords::uv_sizes),
                       joined(parts, &PlyRecords::lines)});
        first += count;
    }
    import.warn_of_excess(chunks.back().end - first, "line");
    return all;
}

/// Reads records whatever lines they lie on. Nothing unless they use the text up exactly.
std::optional<std::vector<PlyRecords>> read_ply_wrapped(Import& import, const PlyHeader& header,
                                                        const TextChunk& body) {
    std::vector<PlyRecords> all;
    Tokenizer in(body);
    PlyWords words{in, true};
    try {
        for (const PlyElement& element : header.elements) {
            PlyRecords& records = all.emplace_back();
            for (size_t i = 0; i < records_of(element); ++i) {
                import.progress.throw_if_cancelled();
                records.lines.push_back(words.next().line());
                read_ply_record(words, element, i, records);
            }
        }
    } catch (const Error&) {
        return std::nullopt;
    }
    return in.more_anywhere() ? std::nullopt : std::optional(std::move(all));
}

}  // namespace

std::vector<PlyRecords> read_ply_text(Import& import, const PlyHeader& header,
                                      const TextChunk& body, const PlyPrepare& prepare) {
    // A number takes a digit and a blank at the least.
    uint64_t least = 0;
    for (const PlyElement& element : header.elements)
        least += 2 * element.count * element.properties.size();
    if (least > body.text.size() + 1) {
        read_ply_lines(import, header, body);  // With no sinks yet, to find where it falls short.
        fail("line {}: the header declares more than the file holds", body.first_line);
    }
    prepare();
    try {
        return read_ply_lines(import, header, body);
    } catch (const Error&) {
        if (auto wrapped = read_ply_wrapped(import, header, body)) return std::move(*wrapped);
        throw;
    }
}

}  // namespace triscope
