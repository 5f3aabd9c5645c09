#include "check/explore/field.h"

#include <fmt/core.h>

#include <mutex>

#include "base/parallel.h"

namespace triscope {
namespace {

constexpr size_t values_a_task = 32768;

/// Fills `values` from a column, and widens `extent`: least, least above zero, greatest.
void read_column(const TableColumn& column, std::span<double> values, dvec3& extent,
                 const Progress& progress) {
    std::mutex mutex;
    parallel_for(values.size(), values_a_task, [&](size_t begin, size_t end) {
        progress.throw_if_cancelled();
        dvec3 own(infinity, infinity, -infinity);
        for (size_t i = begin; i < end; ++i) {
            const double v = values[i] = column.value(i);
            if (std::isfinite(v))
                own = {std::min(own.x, v), v > 0 ? std::min(own.y, v) : own.y, std::max(own.z, v)};
        }
        const std::scoped_lock lock(mutex);
        extent = {std::min(extent.x, own.x), std::min(extent.y, own.y), std::max(extent.z, own.z)};
    });
}

/// Notes a few names for each level, so that a legend can show them.
void name_categories(ColorField& field, const TableColumn& column, std::span<const double> values) {
    for (size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i]) || (i > 0 && values[i] == values[i - 1])) continue;
        auto& names = field.names[static_cast<uint64_t>(values[i]) % ColorField::category_levels];
        if (names.size() > 2) continue;
        std::string name = column.text ? column.text(i) : fmt::format("{}", values[i]);
        if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
}

Buffer<uint8_t> to_levels(const ColorField& field, std::span<const double> values) {
    const auto scaled = [&](double v) {
        return field.logarithmic ? std::log(std::max(v, 0.0)) : 0.5 * v;
    };
    const double start = scaled(field.low), span = scaled(field.high) - start;
    Buffer<uint8_t> levels(values.size());
    parallel_for(values.size(), values_a_task, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            if (std::isnan(values[i])) {
                levels[i] = ColorField::no_level;
            } else if (field.categories) {
                levels[i] = static_cast<uint64_t>(values[i]) % ColorField::category_levels;
            } else {
                const double fraction = span > 0 ? (scaled(values[i]) - start) / span : 0.5;
                levels[i] = static_cast<uint8_t>(std::clamp(fraction * ColorField::level_count, 0.0,
                                                            ColorField::level_count - 1.0));
            }
        }
    });
    return levels;
}

}  // namespace

double ColorField::value_at(double fraction) const {
    if (fraction <= 0 || fraction >= 1) return fraction <= 0 ? low : high;
    return logarithmic ? std::exp(std::lerp(std::log(low), std::log(high), fraction))
                       : std::lerp(low, high, fraction);
}

ColorField make_field(const std::shared_ptr<const Scene>& scene,
                      const std::shared_ptr<const Report>& report, Domain domain,
                      const std::string& name, const std::optional<dvec2>& range,
                      Progress& progress) {
    ColorField field{name, domain};
    std::vector<size_t> starts{0};
    for (const Mesh& mesh : scene->meshes)
        starts.push_back(starts.back() +
                         (domain == Domain::face ? mesh.face_count() : mesh.positions.size()));
    Buffer<double> values(starts.back());
    dvec3 extent(infinity, infinity, -infinity);
    for (uint32_t mesh = 0; mesh < scene->meshes.size(); ++mesh) {
        progress.report("Reading values", static_cast<float>(mesh) / scene->meshes.size());
        const std::span own(values.data() + starts[mesh], starts[mesh + 1] - starts[mesh]);
        const Table table = make_table(scene, report, mesh, domain);
        const TableColumn* column = table.find(name);
        if (!column) {
            std::ranges::fill(own, std::numeric_limits<double>::quiet_NaN());
            continue;
        }
        read_column(*column, own, extent, progress);
        field.logarithmic = column->type == TableColumn::Type::ratio;
        field.categories = column->type == TableColumn::Type::category;
        if (field.categories) name_categories(field, *column, own);
    }

    if (extent.x <= extent.z) {
        field.least = extent.x;
        field.greatest = extent.z;
    }
    field.low =
        range ? range->x : (field.logarithmic && extent.y < infinity ? extent.y : field.least);
    field.high = range ? range->y : field.greatest;
    field.logarithmic = field.logarithmic && field.low > 0 && field.high > 10 * field.low;
    field.levels = to_levels(field, values);
    for (const uint8_t level : field.levels)
        ++(level == ColorField::no_level ? field.missing : field.counts[level]);
    if (domain != Domain::face || std::ranges::all_of(scene->meshes, &Mesh::all_triangles))
        return field;

    Buffer<uint8_t> of_triangles;
    for (size_t i = 0; i < scene->meshes.size(); ++i)
        for (size_t t = 0, count = scene->meshes[i].triangle_count(); t < count; ++t)
            of_triangles.push_back(field.levels[starts[i] + scene->meshes[i].face_of(t)]);
    field.levels = std::move(of_triangles);
    return field;
}

}  // namespace triscope
