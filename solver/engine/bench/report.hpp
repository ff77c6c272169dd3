// The sections of a comparison's page, and what they share.
#pragma once

#include "solver/engine/bench/comparison.hpp"

namespace racetrack::bench {

std::string chart_sections(const Comparison& comparison);
/// It searches again.
std::string maps_section(const Comparison& comparison, const OnStep& on_step);

/// A page in the report's style, and then in `css`.
std::string report_page(std::string_view title, std::string_view css, std::string_view body);
/// The marker and the name of the contender at `index`.
std::string legend_entry(const Comparison& comparison, std::size_t index);
std::string heading(const Trial& trial);

/// Null if the contender at `index` has none on this track.
const Row* answer_of(const Comparison& comparison, const Trial& trial, std::size_t index);
std::optional<double> percent_gap(const Trial& trial, const Row& row);
/// The largest tracks that most contenders solved.
std::vector<const Trial*> showpieces(const Comparison& comparison);

}  // namespace racetrack::bench
