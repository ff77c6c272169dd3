// A track's geometry as JSON, for the page to draw and to edit.
#pragma once

#include "solver/draw/sheet.hpp"
#include "solver/track/draft.hpp"
#include "tools/json/value.hpp"

namespace racetrack::web {

/// Each as [x, y].
json::Value of_nodes(const std::vector<Vec>& nodes);

/// What an author would edit: an outline as its file has it, or a grid's `rows`. Throws
/// `InputError` for a grid that its own format cannot hold.
json::Value editable(const Draft& draft);

/// What validation worked out: `road`, `starts` and `finish`.
json::Value worked_out(const Draft& draft);

/// A straightened picture as a data URL, and where it lies.
json::Value of_underlay(const draw::Underlay& underlay);

}  // namespace racetrack::web
