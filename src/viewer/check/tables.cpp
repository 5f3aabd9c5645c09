#include "viewer/check/tables.h"

#include "base/error.h"
#include "geometry/axis.h"
#include "viewer/check/elements.h"

namespace triscope {

void TableView::reset() {
    table_ = std::make_shared<const Table>();
    rows_.reset();
    located_in_ = {};
    selected_row_.reset();
    row_stale_ = true;
}

void TableView::attach(uint32_t instance, const std::shared_ptr<const Report>& report) {
    const auto& scene = viewer_.model().scene;
    instance_ = instance;
    const uint32_t mesh =
        instance < scene->instances.size() ? scene->instances[instance].mesh : no_id;
    if (table_->scene == scene && table_->mesh == mesh && table_->report == report) return;
    if (table_->mesh != mesh) reset();
    table_ = std::make_shared<const Table>(make_table(scene, report, mesh, domain_));
    // Another mesh may lack the columns that the query names.
    if (!table_->find(query_.sort)) query_ = {query_.filter};
    try {
        parse_filter(*table_, query_.filter);
    } catch (const Error&) {
        query_.filter.clear();
    }
}

void TableView::update() {
    const auto list = [](const Key& key, Progress& progress) {
        return query_rows(*key.table, key.query, progress);
    };
    if (query_ == RowQuery{})
        rows_.reset();
    else
        rows_.want(viewer_, {table_, query_}, list, 0, "Table");

    if (!std::exchange(row_stale_, false) && located_in_ == rows_.key()) return;
    located_in_ = rows_.key();
    const Stage& stage = viewer_.model();
    uint32_t id = no_id;
    if (stage.selection && stage.scene->instances[stage.selection->instance].mesh == table_->mesh) {
        const Selection& selection = *stage.selection;
        id = domain_ == Domain::face ? selection.face : selection.vertices[0];
        // A click on a face lights the row of its nearest corner.
        if (domain_ == Domain::vertex && selection.hit)
            id = selection.hit->vertices[longest_axis(selection.hit->weights())];
    }
    if (selected_row_ && *selected_row_ < row_count() && id_at(*selected_row_) == id) return;
    const auto& rows = rows_.value();
    const size_t row =
        rows && id != no_id ? std::find(rows->begin(), rows->end(), id) - rows->begin() : id;
    selected_row_ = row < row_count() ? std::optional(row) : std::nullopt;
}

void TableView::set_filter(const std::string& filter) {
    parse_filter(*table_, filter);
    query_.filter = filter;
}

void TableView::set_sort(const std::string& column, bool descending) {
    const TableColumn& chosen = table_->at(column);
    query_.sort = &chosen == table_->columns.data() && !descending ? "" : chosen.name;
    query_.descending = descending;
}

void TableView::select_row(size_t row) {
    if (row >= row_count()) fail("the table lists {}", counted(row_count(), "row"));
    viewer_.set_mode("check");
    const Scene& scene = *viewer_.model().scene;
    viewer_.model().pick.reset();
    viewer_.select((domain_ == Domain::face ? face_selection : vertex_selection)(scene, instance_,
                                                                                 id_at(row)));
    selected_row_ = row;
    fly_to_element(viewer_);
}

void TableView::export_csv(const std::filesystem::path& path) {
    if (table_->columns.empty()) fail("there is no table to export");
    refuse_to_overwrite_model(*table_->scene, path);
    std::erase_if(exports_, [](const Job& job) { return !job.running(); });
    const Key key{table_, query_};
    exports_.push_back(viewer_.jobs().start(
        "Exporting",
        [this, path, key, rows = rows_.key() == key ? rows_.value() : nullptr](
            Progress& progress) -> Jobs::Delivery {
            const auto listed = rows ? rows
                                     : std::make_shared<const Buffer<uint32_t>>(
                                           query_rows(*key.table, key.query, progress));
            write_table_csv(path, *key.table, *listed, progress);
            return [this, path, count = listed->size()] {
                viewer_.notify(fmt::format("Wrote {} to {}", counted(count, "row"), path.string()));
            };
        }));
}

void refuse_to_overwrite_model(const Scene& scene, const std::filesystem::path& path) {
    std::error_code either_missing;
    for (const std::filesystem::path& file : scene.files)
        if (std::filesystem::equivalent(file, path, either_missing))
            fail("{} is a file of the model, which is never changed", path.string());
}

}  // namespace triscope
