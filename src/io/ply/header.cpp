#include "io/ply/header.h"

#include <array>

#include "io/limits.h"

namespace triscope {
namespace {

Scalar read_ply_type(Tokenizer& in) {
    // In the order of Scalar.
    constexpr std::array<std::array<std::string_view, 2>, 10> names{{{"char", "int8"},
                                                                     {"uchar", "uint8"},
                                                                     {"short", "int16"},
                                                                     {"ushort", "uint16"},
                                                                     {"int", "int32"},
                                                                     {"uint", "uint32"},
                                                                     {"int64", "int64"},
                                                                     {"uint64", "uint64"},
                                                                     {"float", "float32"},
                                                                     {"double", "float64"}}};
    for (size_t i = 0; i < names.size(); ++i)
        if (in.accept(names[i][0]) || in.accept(names[i][1])) return static_cast<Scalar>(i);
    in.expected("a type such as float, int or uchar");
}

PlyProperty read_ply_property(Tokenizer& in) {
    PlyProperty property;
    property.is_list = in.accept("list");
    if (property.is_list) property.length_type = read_ply_type(in);
    property.type = read_ply_type(in);
    if (!in.more()) in.expected("the property's name");
    property.name = in.rest();
    return property;
}

PlyElement read_ply_element(Tokenizer& in) {
    PlyElement element{lowercase(in.word())};
    element.count = in.count("the number of elements");
    return element;
}

}  // namespace

PlyHeader read_ply_header(Tokenizer& in) {
    if (!in.next_line() || !in.accept("ply")) in.expected("the word ply");
    PlyHeader header;
    bool has_format = false;
    while (in.next_line()) {
        if (in.accept("end_header")) {
            if (!has_format) fail("line {}: expected a format line before end_header", in.line());
            return header;
        }
        if (in.accept("format")) {
            header.big_endian = in.accept("binary_big_endian");
            header.binary = header.big_endian || in.accept("binary_little_endian");
            if (!header.binary && !in.accept("ascii"))
                in.expected("ascii, binary_little_endian or binary_big_endian");
            has_format = true;
        } else if (in.accept("element")) {
            header.elements.push_back(read_ply_element(in));
            check_limit(header.elements.size(), max_names, "kinds of element");
        } else if (in.accept("property")) {
            if (header.elements.empty())
                fail("line {}: expected an element before the first property", in.line());
            header.elements.back().properties.push_back(read_ply_property(in));
            check_limit(header.elements.back().properties.size(), max_names, "properties");
        } else if (in.accept("comment")) {
            if (in.accept("texturefile")) header.texture_files.emplace_back(in.rest());
        } else if (!header.elements.empty() && !in.accept("obj_info")) {
            // Before the first element, exporters write comments without saying so.
            in.expected("element, property, comment or end_header");
        }
    }
    in.expected("end_header");
}

}  // namespace triscope
