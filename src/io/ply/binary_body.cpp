// The body of a binary PLY file: as a table if its records are of one size, or else one by one.

#include <atomic>

#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/ply/records.h"

namespace triscope {
namespace {

/// Values from a binary file, one after another.
class PlyBytes {
public:
    PlyBytes(const InputFile& file, uint64_t offset, bool big_endian)
        : file_(file), offset_(offset), big_endian_(big_endian) {}

    uint64_t offset() const { return offset_; }

    double value(Scalar type) {
        const size_t size = size_of(type);
        if (window_.size() - used_ < size) refill(size);
        const Column column{window_.data() + used_, 0, type, big_endian_};
        used_ += size;
        offset_ += size;
        return column[0];
    }

    uint32_t id(Scalar type) { return as_id(value(type)); }

    size_t length(const PlyProperty& list) {
        const uint64_t start = offset_;
        const double length = value(list.length_type);
        if (as_id(length) == no_id)
            fail("byte {}: expected the length of a list, found {}", start, length);
        if (length * size_of(list.type) > file_.size() - offset_)
            fail(
                "byte {}: expected a list of {} numbers, but the file ends at byte {}: it is "
                "truncated",
                start, length, file_.size());
        return length;
    }

private:
    void refill(size_t needed) {
        if (file_.size() - offset_ < needed)
            fail("byte {}: expected a number, but the file ends: it is truncated", offset_);
        window_.resize(std::min<uint64_t>(1 << 16, file_.size() - offset_));
        file_.read(offset_, window_);
        used_ = 0;
    }

    const InputFile& file_;
    uint64_t offset_;
    bool big_endian_;
    Buffer<char> window_;
    size_t used_ = 0;
};

/// Where each property lies in a record, if every record's lists are as long as the first's.
struct PlyLayout {
    std::vector<size_t> offsets, lengths;
    size_t stride = 0;
};

PlyLayout first_record_layout(const PlyElement& element, PlyBytes in) {
    PlyLayout layout;
    const uint64_t start = in.offset();
    for (const PlyProperty& property : element.properties) {
        layout.offsets.push_back(in.offset() - start);
        layout.lengths.push_back(property.is_list ? in.length(property) : 1);
        for (size_t i = 0; i < layout.lengths.back(); ++i) in.value(property.type);
    }
    layout.stride = in.offset() - start;
    return layout;
}

/// The usual case, column by column on all threads. Nothing if the lists turn out to vary.
std::optional<PlyRecords> read_ply_table(Import& import, const PlyElement& element,
                                         const PlyLayout& layout, uint64_t offset,
                                         bool big_endian) {
    PlyRecords out;
    for (size_t p = 0; p < element.properties.size(); ++p) {
        const size_t length = layout.lengths[p];
        if (element.properties[p].list == PlyList::vertex_ids) {
            out.vertex_ids.resize(element.count * length);
            if (length != 3) out.sizes.assign(element.count, length);
        } else if (element.properties[p].list == PlyList::uvs) {
            out.uvs.resize(element.count * length);
            out.uv_sizes.assign(element.count, length);
        }
    }
    std::atomic<bool> varies = false;
    const auto read_block = [&](const char* bytes, size_t first, size_t count) {
        for (size_t p = 0; p < element.properties.size() && !varies; ++p) {
            const PlyProperty& property = element.properties[p];
            const PlySink& sink = property.sink;
            Column column{bytes + layout.offsets[p], layout.stride, property.type, big_endian};
            if (sink.floats) column.copy(count, sink.floats + first * sink.step, sink.step);
            if (sink.doubles) column.copy(count, sink.doubles + first * sink.step, sink.step);
            if (!property.is_list) continue;

            const size_t length = layout.lengths[p];
            Buffer<uint32_t> lengths(count + 1);
            Column{column.data, column.stride, property.length_type, big_endian}.copy(
                count, lengths.data(), 1);
            lengths.back() = length;
            if (!std::equal(lengths.begin() + 1, lengths.end(), lengths.begin())) varies = true;
            column.data += size_of(property.length_type);
            for (size_t i = 0; i < length; ++i, column.data += size_of(property.type)) {
                if (property.list == PlyList::vertex_ids)
                    column.copy(count, &out.vertex_ids[first * length + i], length);
                if (property.list == PlyList::uvs)
                    column.copy(count, &out.uvs[first * length + i], length);
            }
        }
    };
    import.for_each_block(import.file, offset, element.count, layout.stride, read_block);
    return varies ? std::nullopt : std::optional(std::move(out));
}

PlyRecords read_ply_binary_element(Import& import, const PlyElement& element, uint64_t& offset,
                                   bool big_endian) {
    if (records_of(element) == 0) return {};
    PlyBytes in(import.file, offset, big_endian);
    const PlyLayout layout = first_record_layout(element, in);
    if (element.count > 1 && layout.stride <= (import.file.size() - offset) / element.count) {
        if (auto table = read_ply_table(import, element, layout, offset, big_endian)) {
            offset += layout.stride * element.count;
            return std::move(*table);
        }
    }
    PlyRecords out;
    for (size_t i = 0; i < element.count; ++i) {
        if (i % 4096 == 0) import.progress.report("Reading", static_cast<float>(i) / element.count);
        read_ply_record(in, element, i, out);
    }
    offset = in.offset();
    return out;
}

}  // namespace

std::vector<PlyRecords> read_ply_binary(Import& import, const PlyHeader& header, uint64_t offset,
                                        const PlyPrepare& prepare) {
    uint64_t least = offset;
    for (const PlyElement& element : header.elements) {
        for (const PlyProperty& property : element.properties)
            least +=
                element.count * size_of(property.is_list ? property.length_type : property.type);
        if (least > import.file.size())
            fail(
                "expected {} {} records, which reach byte {} or more, but the file ends at byte "
                "{}: it is truncated",
                with_commas(element.count), element.name, least, import.file.size());
    }
    prepare();
    std::vector<PlyRecords> all;
    all.reserve(header.elements.size());
    for (const PlyElement& element : header.elements)
        all.push_back(read_ply_binary_element(import, element, offset, header.big_endian));
    import.warn_of_excess(import.file.size() - offset, "byte");
    return all;
}

}  // namespace triscope
