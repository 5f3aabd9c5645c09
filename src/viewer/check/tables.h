#pragma once

#include "check/explore/rows.h"
#include "viewer/latest.h"
#include "viewer/viewer.h"

namespace triscope {

/// The vertex table or the face table of one mesh, sorted and filtered in the background.
class TableView {
public:
    TableView(Viewer& viewer, Domain domain) : viewer_(viewer), domain_(domain) {}

    void reset();
    void clear_query() { query_ = {}; }
    /// Makes it the table of this instance's mesh, with what `report` knows.
    void attach(uint32_t instance, const std::shared_ptr<const Report>& report);
    /// Starts sorting and filtering if that is due, and finds the selection's row.
    void update();
    void selection_changed() { row_stale_ = true; }

    // These throw Error.
    void set_filter(const std::string& filter);
    void set_sort(const std::string& column, bool descending);
    /// Selects the element of a row, counted from 0 as listed, and flies to it.
    void select_row(size_t row);
    void export_csv(const std::filesystem::path& path);

    const Table& table() const { return *table_; }
    const RowQuery& query() const { return query_; }
    bool working() const { return rows_.job().running(); }
    /// Changes whenever the rows are put in another order.
    const void* listing() const { return rows_.value().get(); }
    size_t row_count() const { return rows_.value() ? rows_.value()->size() : table_->row_count; }
    uint32_t id_at(size_t row) const { return rows_.value() ? (*rows_.value())[row] : row; }
    /// The row of what is selected, if it is listed.
    std::optional<size_t> selected_row() const { return selected_row_; }

private:
    struct Key {
        std::shared_ptr<const Table> table;
        RowQuery query;

        bool operator==(const Key&) const = default;
    };

    Viewer& viewer_;
    Domain domain_;
    uint32_t instance_ = 0;
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>();
    RowQuery query_;
    Latest<Key, Buffer<uint32_t>> rows_;  ///< Without a value, every row is listed in order.
    Key located_in_;
    std::optional<size_t> selected_row_;
    bool row_stale_ = true;
    std::vector<Job> exports_;
};

/// For exports. Throws Error if `path` is one of the files that the scene was read from.
void refuse_to_overwrite_model(const Scene& scene, const std::filesystem::path& path);

}  // namespace triscope
