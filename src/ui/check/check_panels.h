#pragma once

#include "ui/check/row_list.h"
#include "ui/panels.h"

namespace triscope {

class CheckMode;

/// The verdict, the summary and the kinds that were found.
void report_panel(Ui& ui, const CheckMode& mode);
/// The findings of one kind, after a row of controls that has begun.
void findings_panel(Ui& ui, const CheckMode& mode, RowList& list);
/// The vertex or face table, likewise.
void table_panel(Ui& ui, const CheckMode& mode, RowList& list);
void selection_panel(Ui& ui, const CheckMode& mode, RowList& list);
void color_panel(Ui& ui, const CheckMode& mode);
void uv_panel(Ui& ui, const CheckMode& mode);
void pins_panel(Ui& ui);

class CheckPanels : public Panels {
public:
    Layout layout(const Ui& /*ui*/) const override { return {268, 372, 224}; }
    void left(Ui& ui) override;
    void right(Ui& ui) override;
    void bottom(Ui& ui) override;

private:
    std::array<RowList, 3> lists_;  ///< By `CheckMode::List`.
    RowList neighbours_;
};

}  // namespace triscope
