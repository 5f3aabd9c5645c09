#pragma once

#include <string_view>

#include "explain/comparison.h"
#include "explain/derivation.h"
#include "ui/ui.h"
#include "viewer/rays/verdict_colors.h"

// Widgets that show one test. Each emits the command it is given, with a value appended; where
// that command is empty it only shows.

namespace triscope {

/// The outcome's sentence, on a card in the colour of its reason.
void outcome_card(Ui& ui, const Derivation& derivation);

/// A line a step, with its value and pass or fail. Step `current` is opened up to show its numbers,
/// margins and meaning. A click emits `command` with the step's number, counted from 1.
void step_list(Ui& ui, const Derivation& derivation, size_t current, std::string_view command,
               bool scroll_to_current = false);

/// The `uv_plot` across the panel.
void uv_plot_widget(Ui& ui, const Trace& trace);

/// A row a kernel, with disagreements lit. A click emits `command` with the kernel's name.
void kernel_table(Ui& ui, const Comparison& comparison, KernelKind chosen,
                  std::string_view command);

/// Counts by verdict and reason. A click emits `command` with the name of a Verdict or an Outcome.
void verdict_legend(Ui& ui, const OutcomeCounts& counts, const OutcomeSet& faded_out,
                    std::string_view command, std::string_view tip = {});

}  // namespace triscope
