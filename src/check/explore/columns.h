#pragma once

#include <functional>

#include "check/report.h"
#include "scene/scene.h"

namespace triscope {

/// One thing that every vertex, or every face, of a mesh has. Threads may share it.
struct TableColumn {
    enum class Type : uint8_t {
        id,        ///< A whole number that only names something.
        category,  ///< A whole number that many rows share.
        number,
        ratio,  ///< A positive number that may span orders of magnitude.
        list,   ///< Text of several numbers. It sorts by the first.
    };
    std::string name;  ///< Unique in its table, and one word.
    std::string help;
    Type type = Type::number;
    std::function<double(uint32_t)> value;      ///< NaN where a row has none.
    std::function<std::string(uint32_t)> text;  ///< If set, what is shown in place of the value.

    bool whole() const { return type == Type::id || type == Type::category; }
};

/// The vertices or the faces of a mesh, a row each.
struct Table {
    std::shared_ptr<const Scene> scene;    ///< Kept alive for the columns.
    std::shared_ptr<const Report> report;  ///< The same. It may be null.
    uint32_t mesh = 0;
    Domain domain = Domain::face;
    size_t row_count = 0;
    std::vector<TableColumn> columns;

    /// The column of this name, or null. Letter case matters only if it has to.
    const TableColumn* find(std::string_view name) const;
    /// The same, throwing an Error that lists the names.
    const TableColumn& at(std::string_view name) const;
};

/// With a report that kept its marks, faces also have their component.
Table make_table(std::shared_ptr<const Scene> scene, std::shared_ptr<const Report> report,
                 uint32_t mesh, Domain domain);

}  // namespace triscope
