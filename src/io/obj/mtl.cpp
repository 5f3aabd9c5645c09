#include "io/obj/mtl.h"

#include <algorithm>

#include "io/limits.h"
#include "io/mesh_parts.h"
#include "io/text_file.h"

namespace triscope {
namespace {

struct TextureMap {
    std::string file;
    dvec2 scale{1};
    dvec2 offset{0};
    bool clamp = false;
};

/// A material as its statements give it.
struct MtlEntry {
    std::string name;
    std::optional<dvec3> diffuse;
    std::optional<double> dissolve;
    double transparency = 0;
    TextureMap color_map, opacity_map;
};

bool at_number(Tokenizer& in) {
    std::string word(in.peek());
    std::replace(word.begin(), word.end(), ',', '.');
    return parse_double(word).has_value();
}

TextureMap read_texture_map(Tokenizer& in) {
    TextureMap map;
    // The last word is the file's, whatever it looks like.
    while (in.peek().starts_with('-') && in.count_words() > 2) {
        const std::string option = lowercase(in.word());
        if (!at_number(in)) {
            if (is_keyword(in.word(), "on") && option == "-clamp") map.clamp = true;
            continue;
        }
        const int most =
            option == "-s" || option == "-o" || option == "-t" ? 3 : 1 + (option == "-mm");
        for (int i = 0; i < most && at_number(in) && in.count_words() > 1; ++i) {
            const double value = in.number();
            if (option == "-s" && i < 2) map.scale[i] = value;
            if (option == "-o" && i < 2) map.offset[i] = value;
        }
    }
    map.file = in.rest();
    return map;
}

void read_mtl_statement(Tokenizer& in, MtlEntry& entry) {
    if (in.accept("kd")) {
        if (in.accept("spectral") || in.accept("xyz")) return;
        dvec3 color(in.number());
        if (in.more()) color = {color.r, in.number(), in.number()};
        entry.diffuse = color;
    } else if (in.accept("d")) {
        in.accept("-halo");
        entry.dissolve = in.number();
    } else if (in.accept("tr")) {
        entry.transparency = in.number();
    } else if (in.accept("map_kd")) {
        entry.color_map = read_texture_map(in);
    } else if (in.accept("map_d")) {
        entry.opacity_map = read_texture_map(in);
    }
}

Material material_of_entry(const MtlEntry& entry) {
    Material material{entry.name};
    const bool textured = !entry.color_map.file.empty();
    // Maya writes "Kd 0 0 0" when a texture stands in for the colour.
    const bool unset = !entry.diffuse || (textured && *entry.diffuse == dvec3(0));
    // Exporters disagree on which way Tr runs, and none means "Tr 1" to be invisible.
    const double alpha =
        entry.dissolve.value_or(entry.transparency < 1 ? 1 - entry.transparency : 1);
    material.base_color = dvec4(unset ? dvec3(textured ? 1 : 0.8) : *entry.diffuse, alpha);
    if (alpha < 1) material.alpha_mode = AlphaMode::blend;
    if (alpha >= 1 && !entry.opacity_map.file.empty()) material.alpha_mode = AlphaMode::cutout;

    const TextureMap& map = textured ? entry.color_map : entry.opacity_map;
    material.uv_to_image =
        flip_v() * dmat3(map.scale.x, 0, 0, 0, map.scale.y, 0, map.offset.x, map.offset.y, 1);
    if (map.clamp) material.wrap_x = material.wrap_y = Wrap::clamp;
    return material;
}

}  // namespace

void MaterialLibrary::read(std::string_view names) {
    if (names.empty() || std::count(statements_.begin(), statements_.end(), names) > 0) return;
    if (statements_.size() == max_names) {
        import_.warn(fmt::format("material libraries past the limit of {} are left out",
                                 with_commas(max_names)));
        return;
    }
    statements_.emplace_back(names);
    // The format separates names by blanks, but exporters write one name with blanks in it.
    try {
        read_file(import_.find(names, FileUse::appearance));
    } catch (const Error& error) {
        const size_t split = lowercase(names).find(".mtl ");
        if (split != std::string::npos) {
            read(names.substr(0, split + 4));
            read(names.substr(names.find_first_not_of(' ', split + 4)));
            return;
        }
        complete_ = false;
        import_.warn(fmt::format("material library {}", error.what()));
    }
}

void MaterialLibrary::read_file(const std::filesystem::path& path) {
    const Buffer<char> text = read_words(InputFile(path));
    std::vector<MtlEntry> entries;
    for (Tokenizer in({as_text(text)}); in.next_line();) {
        try {
            if (in.accept("newmtl"))
                entries.push_back({std::string(in.rest())});
            else if (!entries.empty())
                read_mtl_statement(in, entries.back());
        } catch (const Error& error) {
            import_.warn(fmt::format("{}: {}", path.filename().string(), error.what()));
        }
    }

    const std::filesystem::path folder = path.parent_path();
    for (const MtlEntry& entry : entries) {
        if (!ids_.emplace(entry.name, import_.scene.materials.size()).second) continue;
        Material& material = import_.scene.materials.emplace_back(material_of_entry(entry));
        const std::string& color = entry.color_map.file;
        const std::string& opacity = entry.opacity_map.file;
        if (color.empty() && opacity.empty()) continue;
        const auto [known, is_new] = image_ids_.emplace(
            fmt::format("{}\n{}\n{}", folder.string(), color, opacity), import_.images.size());
        material.image = known->second;
        if (!is_new) continue;
        ImageSource& image = import_.images.emplace_back();
        image.name = color.empty() ? opacity : color;
        if (!color.empty()) image.bytes = import_.image_file(color, folder);
        if (!opacity.empty()) image.opacity = import_.image_file(opacity, folder);
    }
}

uint32_t MaterialLibrary::id_of(const std::string& name) {
    const auto [known, is_new] = ids_.emplace(name, import_.scene.materials.size());
    if (is_new) {
        import_.scene.materials.push_back(material_of_entry({name}));
        if (complete_ && !statements_.empty())
            import_.warn(
                fmt::format("material {} is in no material library", quoted_excerpt(name)));
    }
    return known->second;
}

}  // namespace triscope
